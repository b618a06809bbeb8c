//! Seeded damage to every kind of save. Each is refused, or loads and plays on with no panic, hang
//! or glut of memory. `WAYFARE_FUZZ=1000000` runs that many cases in place of the usual 500.
#![cfg(feature = "serde")]

use serde::de::DeserializeOwned;
use serde_json::Value;
use wayfare::crowd::Crowd;
use wayfare::platformer::{self, Actor, Character, JumpGraph, Terrain};
use wayfare::snake::{self, Board};
use wayfare::worm::{Arena, Worm};
use wayfare::{Grid, Movement, Random};

const AWKWARD: &str = "[0, 1, 2, -1, 7, 33, 255, 256, 65535, 100000, 2147483647, -2147483648, \
    4294967294, 4294967295, 18446744073709551615, 0.5, -0.5, 1e-30, 1e9, 3e38, -3e38, 1e300, null, true, []]";

/// The JSON pointer of every value, but for long lists of numbers, which would take all the damage.
fn places(value: &Value, place: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            let most = if items.iter().all(Value::is_number) {
                4
            } else {
                items.len()
            };
            for (index, item) in items.iter().enumerate().take(most) {
                places(item, format!("{place}/{index}"), all);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                places(field, format!("{place}/{key}"), all);
            }
        }
        _ => {}
    }
    all.push(place);
}

/// Changes one value, and says how.
fn damage(save: &mut Value, places: &[String], random: &mut Random) -> String {
    let place = random.pick(places).unwrap();
    let key = |place: &str| place.rsplit('/').next().map(str::to_owned);
    let namesakes = Vec::from_iter(places.iter().filter(|other| key(other) == key(place)));
    let namesake = save.pointer(random.pick(&namesakes).unwrap()).cloned();
    let Some(value) = save.pointer_mut(place) else {
        return String::new();
    };
    match (random.below(4), &mut *value) {
        (0, _) => *value = namesake.unwrap_or_default(),
        (1, Value::Array(items)) if !items.is_empty() => {
            drop(items.remove(random.below(items.len())))
        }
        (_, Value::Array(items)) => items.extend(random.pick(items).cloned()),
        _ => {
            let awkward: Vec<Value> = serde_json::from_str(AWKWARD).unwrap();
            *value = random.pick(&awkward).unwrap().clone();
        }
    }
    format!("{place} = {value}")
}

fn fuzz<T: DeserializeOwned>(fixture: &str, play: impl Fn(T)) {
    let whole: Value = serde_json::from_str(fixture).unwrap();
    let mut all = Vec::new();
    places(&whole, String::new(), &mut all);
    let count = std::env::var("WAYFARE_FUZZ").map_or(500, |count| count.parse().unwrap());
    let (mut survivors, mut faults) = (0, Vec::new());
    for seed in 0..count {
        let (mut save, mut random) = (whole.clone(), Random::new(seed));
        let changes = Vec::from_iter((0..=seed % 2).map(|_| damage(&mut save, &all, &mut random)));
        let mut outcome = Ok(false);
        let memory = allocation_counter::measure(|| {
            let load_and_play = || serde_json::from_value(save).map(&play).is_ok();
            outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(load_and_play));
        });
        match outcome {
            Ok(loaded) if memory.bytes_max < 256 << 20 => survivors += u64::from(loaded),
            _ => faults.push(format!("seed {seed}: {changes:?}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(survivors > count / 20, "only {survivors} loaded");
}

#[test]
fn grids() {
    fuzz(include_str!("fixtures/grid-v1.json"), |grid: Grid| {
        for cell in grid.cells() {
            _ = (grid.path((0, 0), cell), grid.sees((0, 0), cell));
            _ = grid.connected((0, 0), cell, Movement::FOUR_WAY);
        }
    });
}

#[test]
fn crowds() {
    fuzz(
        include_str!("fixtures/crowd-v1.json"),
        |(grid, mut crowd): (Grid, Crowd)| {
            (0..3).for_each(|number| crowd.set_price(number, |_, cost| cost));
            for _ in 0..12 {
                crowd.tick(&grid);
                for id in crowd.ids() {
                    let cell = crowd.cell(id).unwrap();
                    assert!(crowd.occupant(cell) == Some(id) || !grid.contains(cell));
                    crowd.position(id, 0.5).unwrap();
                }
            }
        },
    );
}

#[test]
fn platformer_pilots() {
    let terrain = Terrain::from_rows(&["", "", "...........####", "######...######"]).unwrap();
    let graph = JumpGraph::bake(terrain, Character::default()).unwrap();
    let play = |(pilot, body): &mut (platformer::Pilot, Actor), ticks| {
        for _ in 0..ticks {
            let buttons = pilot.tick(&graph, body.observed(), 1.0 / 60.0);
            body.step(graph.controller(), graph.terrain(), buttons);
            _ = (pilot.goal(), pilot.links().count());
        }
    };
    // A pilot trusts its plan only on the graph that it was made for, so these are saved afresh.
    let body = Actor::new(graph.controller(), graph.terrain(), (8.0, 48.0));
    let mut game = (platformer::Pilot::new(), body);
    game.0.patrol([(220.0, 32.0), (8.0, 48.0)]);
    for ticks in [10, 35] {
        play(&mut game, ticks);
        fuzz(&serde_json::to_string(&game).unwrap(), |mut game| {
            play(&mut game, 90)
        });
    }
}

#[test]
fn terrains() {
    fuzz(
        include_str!("fixtures/terrain-v1.json"),
        |terrain: Terrain| {
            if let Ok(mut graph) = JumpGraph::unbaked(terrain, Character::default()) {
                graph.work(2_000);
                _ = graph.route((8.0, 8.0), (100.0, 8.0));
            }
        },
    );
}

#[test]
fn snakes() {
    let fixture = include_str!("fixtures/snake-v1.json");
    fuzz(
        fixture,
        |(mut board, mut pilot, mut random): (Board, snake::Pilot, Random)| {
            for _ in 0..40 {
                for id in Vec::from_iter(board.snakes().iter().map(|snake| snake.id())) {
                    if let Some(way) = pilot.choose(&board, id).unwrap() {
                        board.steer(id, way).unwrap();
                    }
                }
                if !board.tick().is_empty() {
                    board.scatter_food(&mut random);
                }
                for snake in board.snakes() {
                    assert_eq!(snake.cells().count(), snake.length() as usize);
                }
            }
        },
    );
}

#[test]
fn worms() {
    fuzz(
        include_str!("fixtures/worm-v1.json"),
        |(arena, mut worm): (Arena, Worm)| {
            for _ in 0..20 {
                _ = (worm.advance(&arena, 7.0), worm.touch((20.0, 20.0)));
                assert!(worm.dots().all(|dot| dot.centre.is_finite()));
            }
        },
    );
}
