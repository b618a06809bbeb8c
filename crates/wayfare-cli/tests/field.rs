//! `wayfare field`, as a user runs it.

mod support;

use serde_json::json;
use support::{Folder, Run, data, wayfare};

fn field(level: &str, flags: &str) -> Run {
    let folder = Folder::new();
    let file = folder.file("level.txt", level);
    wayfare(&Vec::from_iter(
        ["field", &file].into_iter().chain(flags.split_whitespace()),
    ))
}

#[test]
fn distances_are_the_cost_of_going_to_the_nearest_goal() {
    let run = field("G3.#.\n###G.", "--moves 4 --json");
    assert_eq!(run.status, 0);
    assert_eq!(
        run.json()["distances"],
        json!([[0.0, 1.0, 4.0, null, 2.0], [null, null, null, 0.0, 1.0]])
    );
    assert!(run.json()["seconds"].is_f64());
    let diagonal = field("G.\n..", "--json").json()["distances"][1][1].as_f64();
    assert!((diagonal.unwrap() - 2f64.sqrt()).abs() < 1e-12);
}

#[test]
fn weights_and_a_range_shape_the_field() {
    let run = field(
        "a......b",
        "--goal a --weight -2 --goal b --weight 0.5 --range 1.5 --json",
    );
    assert_eq!(
        run.json()["distances"],
        json!([[-2.0, -1.0, 0.0, 1.0, null, null, 1.5, 0.5]])
    );
}

#[test]
fn a_path_is_followed_and_drawn() {
    assert_eq!(
        field("S.G.", "--from S --json").json()["cells"],
        json!([[0, 0], [1, 0], [2, 0]])
    );
    assert_eq!(
        field(".SG.", "--from S --flee --json").json()["cells"],
        json!([[1, 0], [0, 0]])
    );
    let run = field("S.G..#.", "--from S");
    assert!(run.stdout.starts_with("S*G59#.\n"), "{run:?}");
    assert!(run.stdout.contains("leads to 2,0 in 2 steps"));
}

#[test]
fn falling_short_is_status_1() {
    let blocked = field(".#", "--goal 1,0 --json");
    assert_eq!(
        (blocked.status, &blocked.json()["distances"]),
        (1, &json!([[null, null]]))
    );
    let apart = field("S#G", "--from S");
    assert_eq!(apart.status, 1);
    assert!(apart.stdout.contains("no goal can be reached"));
}

#[test]
fn bad_input_is_refused() {
    field("G.", "--goal -1,0").refused("off the map");
    field("G.", "--range nan").refused("range must be a number");
    field("G.", "--weight 1 --weight 2").refused("2 weights for 1 goal");
    field("G.", "--weight 1e30").refused("weight");
    field("G.", "--flee --boldness 9").refused("boldness");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn distances_match_published_lengths() {
    for name in ["den312d", "brc202d", "random512-20-0", "maze512-1-0"] {
        let map = data(&format!("grids/{name}.map"));
        let scenario = wayfare_levels::Scenario::load(format!("{map}.scen")).unwrap();
        for row in scenario.rows.iter().step_by(scenario.rows.len() / 4) {
            let report =
                wayfare(&["field", &map, "--goal", &row.goal.to_string(), "--json"]).json();
            let found = report["distances"][row.start.y as usize][row.start.x as usize].as_f64();
            assert!(
                (found.unwrap() - row.length).abs() < 0.011 + 1e-5 * row.length,
                "{name}: {row:?}"
            );
        }
    }
}
