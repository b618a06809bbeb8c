//! `wayfare path`, as scripts and people use it.

mod support;

use serde_json::json;
use support::{Folder, data, sample, wayfare};

const ROOM: &str = "S.#..\n..#.G\n.....\n";

#[test]
fn each_rule_has_its_cost() {
    let folder = Folder::new();
    let level = folder.file("room.txt", ROOM);
    let root2 = 2_f64.sqrt();
    for (flags, cost) in [
        (&[][..], 3.0 + 2.0 * root2),
        (&["--moves", "4"], 7.0),
        (&["--corners", "one"], 1.0 + 3.0 * root2),
        (&["--corners", "always", "--diagonal-cost", "1"], 4.0),
        (&["--prepare", "--smooth"], 3.0 + 2.0 * root2),
    ] {
        let run = wayfare(&[&["path", &level, "--json"], flags].concat());
        let report = run.json();
        assert_eq!((run.status, &report["status"]), (0, &json!("complete")));
        assert!(
            (report["cost"].as_f64().unwrap() - cost).abs() < 1e-9,
            "{flags:?}: {report}"
        );
        let cells = report["cells"].as_array().unwrap();
        assert_eq!(
            [&cells[0], &cells[cells.len() - 1]],
            [&json!([0, 0]), &json!([4, 1])]
        );
        assert_eq!(
            report.get("waypoints").is_some(),
            flags.contains(&"--smooth")
        );
    }
}

#[test]
fn falling_short_is_status_1_and_bad_input_is_2() {
    let keep = sample("keep.txt");
    let sealed = wayfare(&["path", &keep, "--to", "T", "--json"]);
    assert_eq!(
        (sealed.status, &sealed.json()["status"]),
        (1, &json!("unreachable"))
    );
    let near = wayfare(&["path", &keep, "--to", "T", "--nearest", "--json"]);
    assert_eq!(
        (near.status, &near.json()["status"]),
        (1, &json!("nearest"))
    );
    assert_eq!(
        near.json()["cells"].as_array().unwrap().last(),
        Some(&json!([53, 12]))
    );
    let blocked = wayfare(&["path", &keep, "--to", "0,0"]);
    assert!(blocked.status == 1 && blocked.stdout.contains("the goal 0,0 is blocked"));
    wayfare(&["path", &keep, "--to", "60,0"]).refused("60,0");
}

#[test]
fn a_scenario_gives_a_cost_or_null_for_each_row() {
    let folder = Folder::new();
    let rows = "version 1\n0 room 5 3 0 0 0 2 2\n0 room 5 3 0 0 2 0 0\n";
    let (level, scenario) = (
        folder.file("room.txt", ROOM),
        folder.file("room.scen", rows),
    );
    let run = wayfare(&["path", &level, "--scen", &scenario, "--json"]);
    assert_eq!((run.status, &run.json()["costs"]), (1, &json!([2.0, null])));
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn every_row_of_every_public_scenario_has_its_published_length() {
    let mut rows = 0;
    for entry in std::fs::read_dir(data("grids")).unwrap() {
        let scenario = entry.unwrap().path().to_str().unwrap().to_owned();
        let Some(map) = scenario.strip_suffix(".scen") else {
            continue;
        };
        let text = std::fs::read_to_string(&scenario).unwrap();
        let lengths = text
            .lines()
            .skip(1)
            .filter_map(|row| row.split_whitespace().nth(8));
        let lengths: Vec<f64> = lengths.map(|length| length.parse().unwrap()).collect();
        for flags in [&[][..], &["--prepare"]] {
            let report =
                wayfare(&[&["path", map, "--scen", &scenario, "--json"], flags].concat()).json();
            let costs = report["costs"].as_array().unwrap();
            assert_eq!(costs.len(), lengths.len());
            for (row, (cost, length)) in costs.iter().zip(&lengths).enumerate() {
                let is_right = cost
                    .as_f64()
                    .is_some_and(|cost| (cost - length).abs() <= 0.011 + 1e-5 * length);
                assert!(is_right, "{map} {flags:?} row {row}: {cost}, not {length}");
            }
        }
        rows += lengths.len();
    }
    assert!(rows > 40_000);
}
