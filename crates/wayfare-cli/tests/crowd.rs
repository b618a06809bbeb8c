//! `wayfare crowd`.

mod support;

use std::collections::BTreeSet;

use serde_json::Value;
use support::{Folder, data, wayfare};

const LEVEL: &str = ".......\n###.###\n...G...\n";

fn scenario(rows: &[[i32; 4]]) -> String {
    let row = |[a, b, c, d]: &[i32; 4]| format!("0\tlevel.map\t7\t3\t{a}\t{b}\t{c}\t{d}\t0\n");
    rows.iter()
        .map(row)
        .fold("version 1\n".into(), |text, row| text + &row)
}

/// Checks a 4-way trace against the rules and the report.
fn check_trace(report: &Value) -> Vec<[i32; 2]> {
    let ticks: Vec<Vec<[i32; 2]>> = serde_json::from_value(report["positions"].clone()).unwrap();
    assert_eq!(report["ticks"], ticks.len() - 1);
    let mut last_steps = vec![0; ticks[0].len()];
    for (tick, pair) in (1..).zip(ticks.windows(2)) {
        assert_eq!(BTreeSet::from_iter(&pair[1]).len(), pair[1].len());
        let mut steps = BTreeSet::new();
        for (agent, (from, to)) in pair[0]
            .iter()
            .zip(&pair[1])
            .enumerate()
            .filter(|(_, (from, to))| from != to)
        {
            assert_eq!(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]), 1);
            assert!(steps.insert((from, to)) && !steps.contains(&(to, from)));
            last_steps[agent] = tick;
        }
    }
    assert_eq!(report["sum_of_costs"], last_steps.iter().sum::<u64>());
    ticks[ticks.len() - 1].clone()
}

#[test]
fn a_scenario_is_delivered_traced_and_animated() {
    let folder = Folder::new();
    let (level, gif) = (folder.file("level.txt", LEVEL), folder.path("run.gif"));
    let scen = folder.file(
        "level.scen",
        scenario(&[[0, 0, 6, 0], [6, 0, 0, 0], [0, 2, 0, 2], [1, 2, 6, 2]]),
    );
    let command = [
        "crowd", &level, "--scen", &scen, "--agents", "3", "--moves", "4",
    ];
    let run = wayfare(&[&command[..], &["--json", "--trace", "--picture", &gif]].concat());
    assert_eq!((run.status, &run.json()["arrived"]), (0, &3.into()));
    assert_eq!(check_trace(&run.json()), [[6, 0], [0, 0], [0, 2]]);
    assert!(std::fs::read(gif).unwrap().starts_with(b"GIF89a"));

    let short = wayfare(&[&command[..], &["--ticks", "2"]].concat());
    assert_eq!(short.status, 1);
    assert!(
        short.stdout.contains("1 of 3 agents arrived in 2 ticks"),
        "{}",
        short.stdout
    );
}

#[test]
fn a_chase_ends_when_all_have_settled() {
    let folder = Folder::new();
    let run = wayfare(&[
        "crowd",
        &folder.file("level.txt", LEVEL),
        "--chase",
        "G",
        "--agents",
        "6",
        "--json",
    ]);
    let report = run.json();
    assert_eq!(
        (run.status, &report["arrived"], &report["settled"]),
        (0, &1.into(), &5.into())
    );
    assert!(report["ticks"].as_u64().unwrap() < 30 && report.get("positions").is_none());
}

#[test]
fn a_goal_in_a_wall_is_reported_at_once() {
    let folder = Folder::new();
    let scen = folder.file("level.scen", scenario(&[[0, 0, 0, 1]]));
    let run = wayfare(&["crowd", &folder.file("level.txt", LEVEL), "--scen", &scen]);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("1 tick,") && run.stdout.contains("does not fit on its goal"),
        "{}",
        run.stdout
    );
}

#[test]
fn bad_input_is_refused() {
    let folder = Folder::new();
    let level = folder.file("level.txt", LEVEL);
    let scen = folder.file("level.scen", scenario(&[[0, 0, 6, 0], [0, 0, 5, 0]]));
    wayfare(&["crowd", &level, "--scen", &scen]).refused("0,0 is taken by agent 0");
    wayfare(&["crowd", &level, "--scen", &scen, "--agents", "3"])
        .refused("2 rows cannot give 3 agents");
    wayfare(&["crowd", &level, "--chase", "G", "--agents", "16"]).refused("room for 15 agents");
    wayfare(&["crowd", &level, "--chase", "9,9", "--agents", "1"]).refused("9,9");
    wayfare(&["crowd", &level]).refused("--scen");
}

#[test]
fn a_run_that_would_not_fit_in_memory_is_refused() {
    let folder = Folder::new();
    let open = |side: usize| folder.file("level.txt", (".".repeat(side) + "\n").repeat(side));
    wayfare(&["crowd", &open(4097), "--chase", "0,0", "--agents", "1"]).refused("not 4097 x 4097");
    let rows = (0..1100).map(|x| format!("0\tlevel.txt\t1100\t1100\t{x}\t0\t{x}\t9\t9\n"));
    let scen = folder.file(
        "level.scen",
        format!("version 1\n{}", String::from_iter(rows)),
    );
    wayfare(&["crowd", &open(1100), "--scen", &scen]).refused("887 different goals, not 1100");
}

fn run_public(map: &str, suffix: &str, agents: usize, trace: bool) -> Value {
    let (level, scen) = (
        data(&format!("crowds/{map}.map")),
        data(&format!("crowds/{map}{suffix}.scen")),
    );
    let count = agents.to_string();
    let command = [
        "crowd", &level, "--scen", &scen, "--agents", &count, "--moves", "4", "--json", "--trace",
    ];
    let run = wayfare(&command[..command.len() - usize::from(!trace)]);
    assert_eq!(
        (run.status, &run.json()["arrived"]),
        (0, &agents.into()),
        "{map}"
    );
    run.json()
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn public_deadlocks_and_mazes_are_solved() {
    for (map, agents) in [("tunnel", 4), ("tree", 3), ("connector", 6)] {
        check_trace(&run_public(map, "", agents, true));
    }
    run_public("maze-128-128-1", "-random-1", 500, false);
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn public_scenarios_cost_no_more_than_the_best_peer() {
    use wayfare::field::Field;
    // The costs are lacam0's, as multiples of the sum of the shortest distances.
    let scenarios = [
        ("random-32-32-20", "-random-1", 400, 2.96),
        ("room-64-64-8", "-random-1", 1000, 5.55),
        ("den520d", "-random-1", 1000, 1.33),
        ("brc202d", "-random-1", 1000, 1.32),
        ("Paris_1_256", "-random-1", 1000, 1.24),
        ("warehouse-20-40-10-2-2", "-10000agents-1", 10_000, 2.09),
    ];
    for (map, suffix, agents, peer) in scenarios {
        let grid = wayfare_levels::Level::load(data(&format!("crowds/{map}.map")))
            .unwrap()
            .grid();
        let rows = wayfare_levels::Scenario::load(data(&format!("crowds/{map}{suffix}.scen")))
            .unwrap()
            .rows;
        let mut field = Field::default();
        let distances = rows[..agents].iter().map(|row| {
            field.set_goals([row.goal]);
            let distances =
                field.work_until(&grid, wayfare::Movement::FOUR_WAY, row.start, usize::MAX);
            distances.unwrap().get(row.start).unwrap()
        });
        let cost = run_public(map, suffix, agents, false)["sum_of_costs"]
            .as_f64()
            .unwrap()
            / distances.sum::<f64>();
        assert!(cost <= peer * 1.05, "{map}: {cost}");
    }
}
