//! Bakes with the built-in controller, and then drives a body that rapier2d moves.

#[path = "../../wayfare-levels/tests/side_view_data/mod.rs"]
mod data;

use data::side_view::trips;
use data::{Tally, character, levels};
use wayfare::platformer::{JumpGraph, Pilot, Status, Terrain};
use wayfare::{Point, Random, Rect};
use wayfare_rapier_test::{Player, World};

/// Runs a pilot until it stops, in frames whose lengths `frame` draws.
fn drive(
    graph: &JumpGraph,
    world: &World,
    pilot: &mut Pilot,
    from: Point,
    mut frame: impl FnMut() -> f32,
) -> Player {
    let mut player = Player::new(*graph.controller(), from);
    while player.observed().time < 300.0 {
        let seconds = frame();
        let buttons = pilot.tick(graph, player.observed(), seconds);
        if pilot.status() != Status::Moving && player.observed().velocity.y == 0.0
            || pilot.status() == Status::Dead
        {
            break;
        }
        player.step(world, buttons, seconds);
    }
    player
}

/// Replays `count` dependable routes a level for each of three characters.
fn replay_all(levels: &[(String, Terrain)], count: usize, varies: bool) -> Tally {
    let (mut tally, mut random) = (Tally::default(), Random::new(1));
    for name in ["runner", "knight", "hero"] {
        for (level, terrain) in levels {
            let (graph, world) = (
                JumpGraph::bake(terrain.clone(), character(name)).unwrap(),
                World::new(terrain, &[]),
            );
            let is_dependable = |&(from, to): &(Point, Point)| {
                graph
                    .route(from, to)
                    .is_ok_and(|route| route.is_dependable())
            };
            for (from, to) in trips(&graph, 4 * count, 2)
                .into_iter()
                .filter(is_dependable)
                .take(count)
            {
                let mut pilot = Pilot::new();
                pilot.go_to(to);
                // A rate for the whole route, from 30 to 144 frames a second, or a new one each frame.
                let steady =
                    (varies && random.chance(0.5)).then(|| 30.0 + 114.0 * random.fraction());
                let frame = || {
                    if varies {
                        steady.unwrap_or_else(|| 30.0 + 114.0 * random.fraction())
                    } else {
                        graph.controller().tick_rate
                    }
                    .recip()
                };
                let end = drive(&graph, &world, &mut pilot, from, frame)
                    .observed()
                    .position;
                let has_arrived = pilot.status() == Status::Arrived
                    && end.distance(to) < graph.controller().width;
                tally.add(has_arrived, || {
                    format!(
                        "{name} in {level}, {from} to {to} at {steady:?}: {:?} at {end}",
                        pilot.status()
                    )
                });
            }
        }
    }
    println!(
        "{:.2}% of {} arrived\n{}",
        100.0 * tally.share(),
        tally.tries,
        tally.faults.join("\n")
    );
    tally
}

#[test]
fn crosses_a_small_level_at_any_frame_rate() {
    let rows = [
        "..........##..............",
        "",
        "......##.......#....###...",
        "...............#..........",
        "####.....###...####.....##",
    ];
    let levels = [("small".into(), Terrain::from_rows(&rows).unwrap())];
    for varies in [false, true] {
        let tally = replay_all(&levels, 20, varies);
        assert_eq!((tally.tries, tally.faults.len()), (60, 0));
    }
}

#[test]
fn learns_to_avoid_a_link_that_fails_in_the_real_world() {
    let terrain = Terrain::from_rows(&[
        "",
        "",
        "",
        "",
        "......##########",
        "",
        "",
        "",
        "#########..#########",
    ])
    .unwrap();
    // Across the pit is a pane of glass that the level does not show. The way round is over the roof.
    let world = World::new(&terrain, &[Rect::new(168.0, 80.0, 8.0, 200.0)]);
    let graph = JumpGraph::bake(terrain, character("runner")).unwrap();
    let mut pilot = Pilot::new();
    pilot.go_to((230.0, 128.0));
    let lives = [(); 12].map(|()| {
        drive(&graph, &world, &mut pilot, Point::new(100.0, 128.0), || {
            1.0 / 60.0
        });
        pilot.status()
    });
    assert_eq!(lives[0], Status::Dead);
    assert_eq!(lives[6..], [Status::Arrived; 6], "{lives:?}");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn dependable_routes_arrive_on_the_mario_levels() {
    for varies in [false, true] {
        let tally = replay_all(&levels("smb/"), 25, varies);
        assert!(tally.tries >= 1000 && tally.share() >= 0.99);
    }
}
