//! Each game's scripted run must end in the state on record, on every target.
//!
//! After a change that is meant to alter how anything moves, record the new states with
//! `WAYFARE_BLESS=1 cargo test -p wayfare-scenes --test golden`.

use std::collections::BTreeMap;

use wayfare_scenes::games::Game;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden.json");

#[test]
fn scripted_games_end_as_recorded() {
    let hash = |name| {
        (
            name,
            format!("{:016x}", Game::scripted(name).unwrap().hash()),
        )
    };
    let hashes: BTreeMap<&str, String> = Game::names().map(hash).collect();
    if std::env::var_os("WAYFARE_BLESS").is_some() {
        std::fs::write(
            RECORD,
            serde_json::to_string_pretty(&hashes).unwrap() + "\n",
        )
        .unwrap();
    }
    let record = std::fs::read_to_string(RECORD).unwrap();
    assert_eq!(
        hashes,
        serde_json::from_str(&record).unwrap(),
        "if that is intended: WAYFARE_BLESS=1 cargo test -p wayfare-scenes --test golden"
    );
}
