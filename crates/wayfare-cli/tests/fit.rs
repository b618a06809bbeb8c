//! `wayfare fit`, and the recordings that it reads.

mod support;

use serde_json::json;
use support::{Folder, wayfare};
use wayfare::platformer::{Actor, Buttons, Character, Terrain};

/// `hero` runs, turns, and makes a short jump and a long one.
fn recording() -> String {
    let terrain = Terrain::from_fn(99, 9, 16.0, |cell| cell.y == 8).unwrap();
    let hero = Character::default();
    let mut player = Actor::new(&hero, &terrain, terrain.feet_in((50, 7)));
    let mut text = "time,x,y,buttons\n".to_owned();
    for frame in 0..240 {
        let jumps = (50..58).contains(&frame) || (130..170).contains(&frame);
        let buttons = Buttons::toward([0.0, 1.0, -1.0][frame / 20 % 3]) | Buttons::JUMP.when(jumps);
        let (seen, names) = (
            player.observed(),
            buttons.names().collect::<Vec<_>>().join(" "),
        );
        text += &format!(
            "{:.4},{:.3},{:.3},{names}\n",
            seen.time, seen.position.x, seen.position.y
        );
        player.step(&hero, &terrain, buttons);
    }
    text
}

#[test]
fn the_character_is_printed_or_written_as_a_file_that_loads() {
    let folder = Folder::new();
    let (trace, file) = (
        folder.file("run.csv", recording()),
        folder.path("mine.toml"),
    );
    let report = wayfare(&["fit", &trace, "--output", &file, "--json"]).json();
    assert_eq!(
        report["undetermined"],
        json!(["width", "height", "max_fall_speed"])
    );
    assert_eq!(
        (&report["parts_at"], &report["frames"]),
        (&json!(null), &json!(240))
    );

    let unseen = Character {
        max_fall_speed: None,
        coyote_time: 0.0,
        climb_speed: None,
        ..Character::default()
    };
    assert_eq!(wayfare_levels::load_character(&file), Ok(unseen));
    assert_eq!(
        wayfare(&["fit", &trace]).stdout,
        std::fs::read_to_string(&file).unwrap()
    );
    let sized = wayfare(&["fit", &trace, "--character", "heavy", "--json"]).json();
    assert_eq!(
        (
            &sized["character"]["height"],
            &sized["character"]["run_speed"]
        ),
        (&json!(26.0), &json!(130.0))
    );
}

#[test]
fn a_recording_reads_the_same_as_engines_and_spreadsheets_write_it() {
    let text = recording();
    let flagged = text.lines().skip(1).map(|row| {
        let held = |name| if row.contains(name) { "True" } else { "0" };
        format!(
            "{},9,{},{},{}\n",
            held("jump"),
            row.rsplit_once(',').unwrap().0,
            held("left"),
            held("right")
        )
    });
    let variants = [
        text.replace(',', ";").replace('.', ","),
        text.replace(',', "\t").replace('\n', "\r\n"),
        text.replace(' ', ","),
        format!(
            "\u{feff}Engine 4.2 started\n\n{}\n,,,\n",
            text.replace(' ', "|").to_uppercase()
        ),
        format!(
            "Jump, Health, Time (s), X, Y, Left, Right\n{}",
            flagged.collect::<String>()
        ),
    ];
    for variant in variants {
        assert_eq!(
            wayfare_levels::recording_from_csv(&variant),
            wayfare_levels::recording_from_csv(&text)
        );
    }
}

#[test]
fn a_bad_recording_is_refused_by_line_and_cause() {
    let folder = Folder::new();
    let refused =
        |text: &str, cause| wayfare(&["fit", &folder.file("run.csv", text)]).refused(cause);
    refused(
        "time,x,y,buttons\n#VALUE!,1,2,\n",
        "\"#VALUE!\" is not a number",
    );
    refused("0,1,2,left\n", "no line names the columns");
    refused(
        "time,x,y,buttons\n0,1,2,\n0.1,1,NaN,\n",
        "run.csv:3: the y \"NaN\" is not a number",
    );
    refused("time,x,y,buttons\n0,1,2,fire\n", "\"fire\" is not a button");
    refused(
        "time,x,y,jump\n0,5,1,5,2,0\n",
        "more columns than the header",
    );
    refused(
        "time,x,y,buttons\n0,1,2,left\n",
        "run.csv: a recording needs from 10",
    );
}
