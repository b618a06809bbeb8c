//! The example's controller arrives every time, with nothing in the library that knows of it.

#[path = "../examples/own_controller.rs"]
#[expect(dead_code, reason = "its `main` is for running it alone")]
mod example;
mod side_view;

use example::Courier;
use side_view::{has_arrived, replay, seeds, trips};
use wayfare::Random;
use wayfare::platformer::{JumpGraph, Preferences, Terrain, Tile};

/// Ledges, pillars and spikes over a floor with pits in it.
fn scattered(seed: u64) -> Terrain {
    let mut random = Random::new(seed);
    let mut terrain = Terrain::from_fn(48, 16, 16.0, |cell| cell.y == 15).unwrap();
    for _ in 0..40 {
        let (left, y) = (random.below(44) as i32, 3 + random.below(13) as i32);
        let tile = match (y, random.below(6)) {
            (15, _) => Tile::EMPTY,
            (_, 0) => Tile::HAZARD,
            _ => Tile::SOLID,
        };
        for x in left..=left + random.below(4) as i32 {
            terrain.set_tile((x, y), tile).unwrap();
        }
    }
    terrain
}

#[test]
fn every_route_arrives() {
    for seed in seeds(8) {
        let graph = JumpGraph::bake(scattered(seed), Courier).unwrap();
        let trips = trips(&graph, 125, seed);
        assert_eq!(trips.len(), 125);
        for (from, to) in trips {
            let run = replay(&graph, &Courier, from, to);
            assert!(
                has_arrived(&graph, run, to),
                "level {seed}, {from} to {to}: {run:?}"
            );
        }
    }
}

#[test]
fn the_manual_s_program_is_the_example() {
    let read = |path: &str| {
        let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
        text.unwrap().replace('\r', "")
    };
    let manual = read("../../docs/own-controller.md");
    let blocks = manual.split("```rust").skip(1);
    let program: String = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    let example = read("examples/own_controller.rs");
    assert_eq!(program.trim(), example.split_once("\n\n").unwrap().1.trim());
}

#[test]
fn a_ledge_that_only_a_running_jump_reaches_is_found() {
    // A standing jump rises 52 px and a running one 71, and the ledge is at 64.
    let reaches_ledge = |run_up: i32| {
        let is_solid = |x, y| y == 9 || (x > run_up && y > 4);
        let terrain = Terrain::from_fn(12, 10, 16.0, |cell| is_solid(cell.x, cell.y)).unwrap();
        let (start, ledge) = (terrain.feet_in((0, 8)), terrain.feet_in((10, 4)));
        let graph = JumpGraph::bake(terrain, Courier).unwrap();
        let reach = graph.reach(start, &Preferences::default()).unwrap();
        let arrives = has_arrived(&graph, replay(&graph, &Courier, start, ledge), ledge);
        assert_eq!(arrives, reach.platforms().count() > 1);
        arrives
    };
    assert!(reaches_ledge(7) && !reaches_ledge(0));
}
