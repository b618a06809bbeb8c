//! A character runs a route in each published game, from the game's own files.

mod support;

use serde_json::Value;
use support::{data, wayfare};

/// Runs a route, checks that it arrives, and gives the feet and the buttons at each frame.
#[track_caller]
fn run(file: &str, rules: &str, flags: &str) -> Vec<(f64, f64, String)> {
    let root = env!("CARGO_MANIFEST_DIR");
    let (file, rules) = (
        data(file),
        format!("{root}/../wayfare-levels/tests/rules/{rules}.toml"),
    );
    let mut arguments = vec!["route", &file, "--rules", &rules, "--json"];
    arguments.extend(flags.split(' '));
    let run = wayfare(&arguments);
    let report = run.json();
    assert_eq!(
        (run.status, &report["status"]),
        (0, &"arrived".into()),
        "{}",
        run.stderr
    );
    let frame = |frame: &Value| {
        let [x, y] = ["x", "y"].map(|axis| frame[axis].as_f64().unwrap());
        (x, y, frame["buttons"].to_string())
    };
    report["frames"]
        .as_array()
        .unwrap()
        .iter()
        .map(frame)
        .collect()
}

/// Checks the height of the ground where a run ends, in the editor's pixels, and a button on the way.
#[track_caller]
fn ends_at(frames: &[(f64, f64, String)], ground: f64, button: &str) {
    let end = frames.last().unwrap();
    assert!((end.1 - ground).abs() < 0.1, "{end:?}");
    assert!(
        frames.iter().any(|frame| frame.2.contains(button)),
        "no {button}"
    );
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn nuclear_blaze() {
    let flags = "--level Level_7 --from Hero --to Exit";
    ends_at(
        &run("games/nuclear-blaze/world.ldtk", "nuclear-blaze", flags),
        560.0,
        "jump",
    );
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn melonjs() {
    let frames = |file, to| run(file, "melonjs", &format!("--from mainPlayer --to {to}"));
    let across = frames("games/melonjs/map1.tmx", "me.Trigger");
    ends_at(&across, 910.0, "jump");
    assert_eq!(across, frames("games/melonjs/map1.json", "me.Trigger"));
    // Up the polylines, which lie off the grid.
    ends_at(&frames("games/melonjs/map1.tmx", "48,14"), 536.0, "jump");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn arcade() {
    let (file, ends) = (
        "games/arcade/map_with_ladders.json",
        "--from 1,15 --to 16,1",
    );
    ends_at(&run(file, "arcade", ends), 256.0, "up");
    // Without the lift there is no way up.
    let rules = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../wayfare-levels/tests/rules/arcade.toml"
    );
    let (file, ends) = (data(file), ends.split(' '));
    let on_foot: Vec<_> = ["route", &file, "--rules", rules, "--forbid", "ride"]
        .into_iter()
        .chain(ends)
        .collect();
    assert_eq!(wayfare(&on_foot).status, 1);

    let over_lava = run(
        "games/arcade/map2_level_1.json",
        "arcade",
        "--from 1,13 --to 38,13",
    );
    ends_at(&over_lava, 1792.0, "jump");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn nez() {
    ends_at(
        &run(
            "games/nez/Platformer/tiledMap.tmx",
            "nez",
            "--from spawn --to 37,17",
        ),
        288.0,
        "jump",
    );
}

/// Its player starts in an empty void, so the run is from a checkpoint, over two pits of spikes.
#[test]
#[ignore = "needs WAYFARE_DATA"]
fn ld45() {
    ends_at(
        &run(
            "games/ld45/level_easy.tmx",
            "ld45",
            "--from 226,23 --to 276,18",
        ),
        304.0,
        "jump",
    );
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn ldtk_platformer_sample() {
    let frames = |to| {
        run(
            "ldtk/Typical_2D_platformer_example.ldtk",
            "ldtk-platformer",
            &format!("--from Player --to {to}"),
        )
    };
    ends_at(&frames("Chest"), 288.0, "right");
    ends_at(&frames("47,6"), 112.0, "jump");
    assert!(frames("44,0").iter().any(|frame| frame.2.contains("up")));
}
