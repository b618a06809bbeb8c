//! `wayfare route` and `wayfare reach`.

mod support;

use serde_json::{Value, json};
use support::{Folder, sample, wayfare};
use wayfare::platformer::{Actor, Buttons};
use wayfare_levels::{Level, load_character};

const LEDGES: &str = "\
.........G..............
.......####.............
........................
........................
........................
........................
S..................T....
######......############
";

#[test]
fn the_frames_replay_through_the_controller() {
    let level = sample("tower.txt");
    let terrain = Level::load(&level).unwrap().terrain().unwrap();
    for name in [
        "hero".into(),
        "ninja".into(),
        sample("characters/runner.toml"),
    ] {
        let run = wayfare(&["route", &level, "--character", &name, "--json"]);
        let (report, character) = (run.json(), load_character(&name).unwrap());
        assert_eq!(
            (run.status, &report["status"]),
            (0, &json!("arrived")),
            "{name}"
        );
        let frames = report["frames"].as_array().unwrap();
        let mut actor = Actor::new(&character, &terrain, terrain.feet_in((1, 10)));
        for frame in frames {
            let [x, y] = ["x", "y"].map(|key| frame[key].as_f64().unwrap() as f32);
            assert_eq!(actor.observed().position, (x, y).into());
            actor.step(
                &character,
                &terrain,
                serde_json::from_value::<Buttons>(frame["buttons"].clone()).unwrap(),
            );
        }
        assert_eq!(terrain.cell_at(actor.observed().position), (38, 1).into());
        assert!(report["bake_seconds"].as_f64() > Some(0.0) && report["query_seconds"].is_f64());
    }
}

#[test]
fn falling_short_exits_with_1_and_says_why() {
    let folder = Folder::new();
    let level = folder.file("ledges.txt", LEDGES);
    let status = |more: &[&str]| {
        let run = wayfare(&[&["route", &level, "--json"], more].concat());
        (
            run.status,
            run.json()["status"].as_str().unwrap().to_owned(),
        )
    };
    assert_eq!(status(&[]), (1, "unreachable".into()));
    assert_eq!(status(&["--nearest"]), (1, "nearest".into()));
    assert_eq!(
        status(&["--from", "2,7", "--to", "T"]),
        (1, "unreachable".into())
    );
    assert_eq!(status(&["--character", "ninja"]), (0, "arrived".into()));
    assert_eq!(
        status(&["--character", "ninja", "--forbid", "air-jump,wall-jump"]),
        (1, "unreachable".into())
    );
    // Both ends are in the air.
    assert_eq!(
        status(&["--from", "3,1", "--to", "20,2"]),
        (0, "arrived".into())
    );
}

#[test]
fn bad_input_names_the_key_or_the_place() {
    let folder = Folder::new();
    let level = folder.file("low.txt", "####\nS..G\n####\n");
    let base = "width = 10\nheight = 14\nrun_speed = 90\n";
    let characters = [
        (format!("{base}gravity = 0"), "`gravity`"),
        (format!("{base}gravity = nan"), "`gravity`"),
        (format!("{base}gravity = 900\njump_sped = 300"), "jump_sped"),
        (format!("{base}jump_height = 40"), "time_to_apex"),
        (
            format!("{base}gravity = 900\ndash = {{ speed = 400, duration = -1 }}"),
            "dash.duration",
        ),
        (
            base.replace("14", "30") + "gravity = 900",
            "too big for its start, 0,1",
        ),
    ];
    for command in ["route", "reach"] {
        for (text, cause) in &characters {
            wayfare(&[
                command,
                &level,
                "--character",
                &folder.file("odd.toml", text),
            ])
            .refused(cause);
        }
        wayfare(&[command, &level, "--character", "hreo"]).refused("hero");
        wayfare(&[command, &level, "--from", "9,9"]).refused("9,9");
        wayfare(&[command, &level, "--forbid", "fly"]).refused("air-jump");
    }
}

#[test]
fn reach_checks_a_level_for_its_designer() {
    let folder = Folder::new();
    let level = folder.file("ledges.txt", LEDGES);
    assert_eq!(wayfare(&["reach", &level, "--require", "T"]).status, 0);
    let run = wayfare(&["reach", &level, "--require", "T", "--require", "G"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout
            .contains("G at 9,0 is out of reach. The closest it gets is 11,6."),
        "{}",
        run.stdout
    );

    let report = wayfare(&[
        "reach",
        &level,
        "--character",
        "ninja",
        "--require",
        "G",
        "--json",
    ])
    .json();
    let ways = report["required"][0]["needs"].as_array().unwrap();
    assert!(
        ways.contains(&json!(["air-jump"])) && !ways.contains(&json!(["dash"])),
        "{ways:?}"
    );
    assert!(
        report["reachable"]
            .as_array()
            .unwrap()
            .contains(&json!([9, 0]))
    );
}

#[test]
fn reach_lists_places_that_cannot_be_left() {
    let folder = Folder::new();
    let level = folder.file(
        "well.txt",
        format!("S.......\n{}########\n", "###..###\n".repeat(7)),
    );
    assert_eq!(
        wayfare(&["reach", &level, "--json"]).json()["traps"],
        json!([[[3, 7], [4, 7]]])
    );
    assert!(
        wayfare(&["reach", &level])
            .stdout
            .contains("never left: 2 cells from 3,7 to 4,7")
    );
    assert_eq!(
        wayfare(&["reach", &level, "--character", "ninja", "--json"]).json()["traps"],
        Value::Array(Vec::new())
    );
}

#[test]
fn both_draw_pictures() {
    let (folder, level) = (Folder::new(), sample("tower.txt"));
    for (command, name, start) in [
        ("route", "run.gif", &b"GIF89a"[..]),
        ("route", "run.svg", b"<svg"),
        ("reach", "ground.png", b"\x89PNG"),
    ] {
        assert_eq!(
            wayfare(&[command, &level, "--graph", "--picture", &folder.path(name)]).status,
            0
        );
        assert!(
            std::fs::read(folder.path(name)).unwrap().starts_with(start),
            "{name}"
        );
    }
}
