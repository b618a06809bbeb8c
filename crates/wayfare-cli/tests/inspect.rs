//! `wayfare inspect`, and the way from an editor's file to its rules.

mod support;

use serde_json::json;
use support::{Folder, wayfare};

const MAP: &str = r#"<?xml version="1.0"?>
<map width="4" height="2" tilewidth="32" tileheight="32">
 <layer name="Walls" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
 <objectgroup name="Things">
  <object name="Player" x="4" y="4" width="24" height="28"/>
  <object name="Exit" x="112" y="32"><point/></object>
 </objectgroup>
</map>"#;

#[test]
fn a_text_level_is_reported_without_its_markers() {
    let folder = Folder::new();
    let report = wayfare(&["inspect", &folder.file("a.txt", "S=G\n#G"), "--json"]).json();
    assert_eq!(
        (&report["width"], &report["height"]),
        (&json!(3), &json!(2))
    );
    assert_eq!(report["tile_size"], json!(16));
    assert_eq!(report["rows"], json!([".=.", "#.."]));
    assert_eq!(
        report["markers"],
        json!({ "S": [[0, 0]], "G": [[2, 0], [1, 1]] })
    );
}

#[test]
fn a_newcomer_is_led_from_a_map_to_its_rules() {
    let folder = Folder::new();
    let (map, rules) = (folder.file("a.tmx", MAP), folder.path("rules.toml"));
    wayfare(&["route", &map, "--character", "hero"]).refused("--save-rules");

    let listing = wayfare(&["inspect", &map]);
    assert_eq!(listing.status, 0);
    let mut lines = listing
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    assert!(
        lines.any(|words| words == ["layer", "\"Walls\"", "4"]),
        "{listing:?}"
    );
    assert!(listing.stdout.contains("layer = \"Walls\"\nis = \"solid\""));
    let unruled = wayfare(&["inspect", &map, "--json"]).json();
    assert_eq!(
        unruled["rows"],
        json!(["....", "...."]),
        "a guess is not a meaning"
    );

    assert_eq!(
        wayfare(&["inspect", &map, "--save-rules", &rules]).status,
        0
    );
    assert_eq!(
        unruled["proposed_rules"],
        std::fs::read_to_string(&rules).unwrap()
    );
    wayfare(&["inspect", &map, "--save-rules", &rules]).refused("already there");

    let ruled = wayfare(&["inspect", &map, "--rules", &rules, "--json"]);
    assert_eq!(
        (&ruled.json()["rows"], &*ruled.stderr),
        (&json!(["....", "####"]), "")
    );
    let ends = ["--from", "Player", "--to", "Exit", "--json"];
    let route = wayfare(
        &[
            &["route", &map, "--rules", &rules, "--character", "hero"],
            &ends[..],
        ]
        .concat(),
    );
    assert_eq!(route.json()["status"], "arrived");
}

#[test]
fn a_text_level_in_another_legend_gets_a_proposal_too() {
    let folder = Folder::new();
    let (level, rules) = (
        folder.file("a.txt", "--?-\n-XX-"),
        folder.path("rules.toml"),
    );
    wayfare(&["inspect", &level]).refused("a.txt:1:3: '?'");
    let report = wayfare(&["inspect", &level, "--save-rules", &rules, "--json"]).json();
    assert_eq!(report["rows"], json!(["....", ".##."]));
}

#[test]
fn a_misspelt_rule_is_reported_with_the_nearest_names() {
    let folder = Folder::new();
    let rules = folder.file("rules.toml", "[[rule]]\nlayer = 'walls'\nis = 'solid'");
    let run = wayfare(&["inspect", &folder.file("a.tmx", MAP), "--rules", &rules]);
    assert!(
        run.stderr
            .contains("no layer \"walls\" (the nearest are \"Walls\""),
        "{run:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_largest_level_loads_and_larger_ones_are_refused_within_a_gibibyte() {
    let folder = Folder::new();
    let capped = |file: &str| {
        let script = "ulimit -v 1048576 && exec \"$0\" inspect \"$1\"";
        let arguments = ["-c", script, env!("CARGO_BIN_EXE_wayfare"), file];
        let output = std::process::Command::new("sh")
            .args(arguments)
            .output()
            .unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let ragged = |side| "#".repeat(side) + &"\n#".repeat(side - 1);
    assert_eq!(
        capped(&folder.file("largest.txt", ragged(8192))),
        (Some(0), String::new())
    );

    let vast = folder.path("vast.txt");
    std::fs::File::create(&vast)
        .unwrap()
        .set_len(4 << 30)
        .unwrap();
    let claimed = MAP.replace(r#"width="4" height="2""#, r#"width="30000" height="30000""#);
    for file in [
        folder.file("wide.txt", ragged(8193)),
        folder.file("claimed.tmx", claimed),
        vast,
    ] {
        let (status, message) = capped(&file);
        assert!(
            status == Some(2) && message.contains("past the limit"),
            "{message}"
        );
    }
}
