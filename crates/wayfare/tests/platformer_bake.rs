//! The built-in controller, and properties of the bake on seeded random levels.

mod side_view;

use side_view::oracle::standing_times;
use side_view::skater::Skater;
use side_view::{any_cell, has_arrived, named, replay, scattered, sprinter, trips};
use wayfare::platformer::{
    Actor, BakeError, Buttons, Character, Contact, Controller, Edge, Edges, JumpGraph, Material,
    Mover, NoRoute, Preferences, Terrain, Tile, View,
};
use wayfare::{Cell, Point, Random, Rect};

const TILES: [Tile; 7] = [
    Tile::SOLID,
    Tile::SOLID,
    Tile::ONE_WAY,
    Tile::LADDER,
    Tile::ROPE,
    Tile::HAZARD,
    Tile::SLOPE_UP,
];

fn any_edit(terrain: &mut Terrain, random: &mut Random) {
    let corner = Point::new(random.fraction() * 360.0, random.fraction() * 170.0);
    let rect = Rect::new(
        corner.x,
        corner.y,
        4.0 + random.fraction() * 30.0,
        3.0 + random.fraction() * 20.0,
    );
    let door = Material::Door {
        exit: terrain.feet_in(any_cell(random)),
        seconds: 0.5,
        automatic: random.chance(0.5),
    };
    let materials = [
        Material::Solid,
        Material::OneWay,
        Material::Ladder,
        Material::Spring {
            velocity: Point::new(0.0, -500.0),
        },
        door,
    ];
    let (shape, mover) = (
        terrain.shapes().next().map(|shape| shape.0),
        terrain.movers().next().map(|mover| mover.0),
    );
    match (random.below(10), shape, mover) {
        (0 | 1, ..) => {
            _ = terrain
                .add_rect(rect, *random.pick(&materials).unwrap())
                .unwrap()
        }
        (2, Some(shape), _) => _ = terrain.remove_shape(shape),
        (3, _, None) => {
            _ = terrain.add_mover(Mover::new(rect, &[Point::new(40.0, -20.0)], 40.0).unwrap())
        }
        (3, _, Some(mover)) => _ = terrain.remove_mover(mover),
        (4..=6, ..) => terrain.set_tile(any_cell(random), Tile::EMPTY).unwrap(),
        _ => terrain
            .set_tile(any_cell(random), *random.pick(&TILES).unwrap())
            .unwrap(),
    }
}

#[track_caller]
fn assert_same(edited: &JumpGraph, fresh: &JumpGraph) {
    assert!(edited.platforms().eq(fresh.platforms()));
    assert_eq!(edited.links().len(), fresh.links().len());
    edited
        .links()
        .iter()
        .zip(fresh.links())
        .for_each(|(edited, fresh)| assert_eq!(edited, fresh));
}

#[test]
fn an_edited_graph_equals_a_fresh_bake() {
    for (seed, name) in (0..).zip(["hero", "walker", "heavy", "walker", "ninja"]) {
        let mut random = Random::new(seed);
        let mut graph = JumpGraph::bake(scattered(&mut random, &TILES), named(name)).unwrap();
        for round in 0..8 {
            if round % 2 == 0 {
                graph.edit(|terrain| any_edit(terrain, &mut random));
            } else {
                // A second edit comes while the first is half baked.
                graph.edit_later(|terrain| any_edit(terrain, &mut random));
                graph.work(3000);
                graph.edit_later(|terrain| any_edit(terrain, &mut random));
                while !graph.work(3000) {}
            }
            assert_same(
                &graph,
                &JumpGraph::bake(graph.terrain().clone(), named(name)).unwrap(),
            );
        }
        let other = scattered(&mut random, &TILES);
        graph.edit(|terrain| *terrain = other.clone());
        assert_same(&graph, &JumpGraph::bake(other, named(name)).unwrap());
    }
}

/// A level side by side with itself.
fn repeated(short: &Terrain, copies: u32) -> Terrain {
    let tile = |cell: Cell| short.tile((cell.x % short.width() as i32, cell.y));
    Terrain::from_fn(short.width() * copies, short.height(), 16.0, tile).unwrap()
}

/// In a small level nearly every platform is within reach of an edit. Here most are not.
#[test]
fn edits_along_a_wide_level_equal_a_fresh_bake() {
    for (seed, name) in [(0, "walker"), (1, "walker"), (2, "heavy")] {
        let mut random = Random::new(seed);
        let terrain = repeated(&scattered(&mut random, &TILES), 5);
        let mut graph = JumpGraph::bake(terrain, named(name)).unwrap();
        for _ in 0..3 {
            for _ in 0..10 {
                let cell = any_cell(&mut random) + Cell::new(24 * random.below(5) as i32, 0);
                let tile = if random.chance(0.4) {
                    Tile::EMPTY
                } else {
                    *random.pick(&TILES).unwrap()
                };
                graph
                    .edit_later(|terrain| terrain.set_tile(cell, tile))
                    .unwrap();
                graph.work(1 << random.below(18));
            }
            graph.work(usize::MAX);
            assert_same(
                &graph,
                &JumpGraph::bake(graph.terrain().clone(), named(name)).unwrap(),
            );
        }
    }
}

#[test]
fn edited_platforms_equal_fresh_ones() {
    for seed in 0..10 {
        let (mut random, character) = (
            Random::new(seed),
            named(["hero", "heavy"][seed as usize % 2]),
        );
        let mut graph = JumpGraph::unbaked(scattered(&mut random, &TILES), character).unwrap();
        for _ in 0..60 {
            graph.edit_later(|terrain| {
                any_edit(terrain, &mut random);
                if random.chance(0.2) {
                    let corner = terrain.feet_in(any_cell(&mut random));
                    let corners = [(); 3].map(|()| {
                        corner + Point::new(70.0 * random.fraction(), 25.0 * random.fraction())
                    });
                    terrain.add_polygon(&corners, Material::Solid).unwrap();
                }
            });
            let fresh = JumpGraph::unbaked(graph.terrain().clone(), character).unwrap();
            assert!(graph.platforms().eq(fresh.platforms()), "seed {seed}");
        }
    }
}

#[test]
fn an_edit_takes_no_more_work_in_a_longer_level() {
    let short = Terrain::from_rows(&["", "..==....#...", "", "", "#####..#####"]).unwrap();
    let [once, tenfold] = [6, 60].map(|copies| {
        let mut graph = JumpGraph::bake(repeated(&short, copies), named("hero")).unwrap();
        let (links, before) = (graph.links().len(), graph.work_done());
        graph
            .edit_later(|terrain| terrain.set_tile((35, 3), true))
            .unwrap();
        let dropped = links - graph.links().len();
        graph.work(usize::MAX);
        (dropped, graph.work_done() - before)
    });
    assert!(
        once.0 > 0 && once.0 == tenfold.0 && tenfold.1 < once.1 + once.1 / 20,
        "{once:?}, {tenfold:?}"
    );
}

#[test]
fn a_copy_from_an_earlier_edit_can_be_put_back() {
    let terrain = Terrain::from_rows(&["", "##..##"]).unwrap();
    let mut graph = JumpGraph::bake(terrain, named("hero")).unwrap();
    let (first, copy) = (graph.clone(), graph.edit(|terrain| terrain.clone()));
    graph
        .edit(|terrain| terrain.set_tile((2, 1), true))
        .unwrap();
    graph.edit(|terrain| *terrain = copy);
    assert_same(&graph, &first);
}

#[test]
fn long_searches_keep_to_a_budget_and_end_the_same() {
    let mut random = Random::new(1);
    let terrain = Terrain::from_fn(14, 14, 16.0, |_| random.chance(0.3)).unwrap();
    let mut graph = JumpGraph::unbaked(terrain.clone(), named("ninja")).unwrap();
    while !graph.is_baked() {
        let before = graph.work_done();
        graph.work(1000);
        assert!(graph.work_done() - before < 25_000);
    }
    assert_same(&graph, &JumpGraph::bake(terrain, named("ninja")).unwrap());
}

#[test]
fn a_shut_gate_is_not_searched_for_a_way_through() {
    let rows = ["##########", "", "", ".==....==.", "", "", "##########"];
    let [shape, tiles] = [true, false].map(|is_shape| {
        let mut graph = JumpGraph::bake(Terrain::from_rows(&rows).unwrap(), named("hero")).unwrap();
        let before = graph.work_done();
        graph.edit(|terrain| match is_shape {
            true => {
                _ = terrain
                    .add_rect(Rect::new(80.0, 16.0, 8.0, 80.0), Material::Solid)
                    .unwrap()
            }
            false => (1..6).for_each(|y| terrain.set_tile((5, y), true).unwrap()),
        });
        assert_eq!(
            graph.route((8.0, 96.0), (150.0, 96.0)),
            Err(NoRoute::Unreachable)
        );
        graph.work_done() - before
    });
    assert!(shape < tiles + tiles / 2, "{shape} against {tiles}");
}

#[cfg(feature = "serde")]
mod saving {
    use super::*;

    const FIXTURE: &str = include_str!("fixtures/terrain-v1.json");

    /// What the fixture holds.
    fn furnished() -> Terrain {
        let mut terrain = Terrain::from_rows(&["..H--=..", "^#H.../#"]).unwrap();
        let rect = |x| Rect::new(x, 4.0, 8.0, 4.0);
        let gone = terrain.add_rect(rect(0.0), Material::Solid).unwrap();
        let spring = Material::Spring {
            velocity: Point::new(0.0, -400.0),
        };
        let door = Material::Door {
            exit: Point::new(120.0, 16.0),
            seconds: 0.5,
            automatic: true,
        };
        for (x, material) in [(16.0, door), (60.0, spring), (80.0, Material::Ladder)] {
            terrain.add_rect(rect(x), material).unwrap();
        }
        terrain.remove_shape(gone);
        let ferry = Mover::new(rect(100.0), &[Point::new(0.0, -20.0)], 30.0).unwrap();
        terrain.add_mover(ferry.with_pause(0.5));
        terrain.set_edges(Edges {
            bottom: Edge::Wall,
            ..Edges::default()
        });
        terrain
    }

    #[track_caller]
    fn assert_loads_as(text: &str, terrain: Terrain) {
        let loaded: Terrain = serde_json::from_str(text).unwrap();
        assert!(loaded.shapes().eq(terrain.shapes()) && loaded.movers().eq(terrain.movers()));
        let [loaded, saved] =
            [loaded, terrain].map(|terrain| JumpGraph::bake(terrain, named("heavy")).unwrap());
        assert_same(&loaded, &saved);
    }

    #[test]
    fn a_loaded_terrain_has_the_same_ids_and_bakes_the_same() {
        for seed in 0..2 {
            let mut random = Random::new(seed);
            let mut terrain = scattered(&mut random, &TILES);
            (0..40).for_each(|_| any_edit(&mut terrain, &mut random));
            assert_loads_as(&serde_json::to_string(&terrain).unwrap(), terrain);
        }
    }

    #[test]
    fn the_first_release_s_save_still_opens() {
        assert_loads_as(FIXTURE, furnished());
    }

    #[test]
    fn a_damaged_save_is_refused_with_its_cause() {
        for (good, bad, cause) in [
            (r#"{"version":1"#, r#"{"version":2"#, "version 2"),
            (r#""width":8"#, r#""width":9"#, "has 16 tiles"),
            (r#""tiles":[0"#, r#""tiles":[64"#, "64 is not a tile"),
            (r#""tile_size":16.0"#, r#""tile_size":0.0"#, "out of range"),
            (r#""left":16.0"#, r#""left":1e9"#, "not within"),
            (r#""left":16.0"#, r#""left":99.0"#, "negative width"),
            (r#""seconds":0.5"#, r#""seconds":-1.0"#, "`seconds`"),
            (r#""speed":30.0"#, r#""speed":0.0"#, "speed above 0"),
        ] {
            let error = serde_json::from_str::<Terrain>(&FIXTURE.replace(good, bad)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn levels_past_the_limits_are_refused() {
    let refusal = |terrain, character| JumpGraph::unbaked(terrain, character).unwrap_err();
    let (hero, tiny) = (
        named("hero"),
        Terrain::from_fn(9, 9, 1.0, |_| false).unwrap(),
    );
    let giant = Character {
        height: 200.0,
        ..hero
    };
    assert!(matches!(
        refusal(tiny.clone(), giant),
        BakeError::Body { .. }
    ));
    let chequered = |side| {
        Terrain::from_fn(side, side, 16.0, |cell| {
            if (cell.x + cell.y) % 2 == 0 {
                Tile::ONE_WAY
            } else {
                Tile::EMPTY
            }
        })
        .unwrap()
    };
    assert_eq!(refusal(chequered(800), hero), BakeError::Surfaces);
    assert_eq!(refusal(chequered(150), hero), BakeError::Ways);
    let mut heap = tiny;
    for _ in 0..20_000 {
        heap.add_rect(Rect::new(1.0, 1.0, 1.0, 1.0), Material::Solid)
            .unwrap();
    }
    assert_eq!(refusal(heap, hero), BakeError::Overlaps);
}

#[test]
fn an_edit_to_the_edges_is_baked_too() {
    let mut graph = JumpGraph::bake(scattered(&mut Random::new(1), &TILES), named("hero")).unwrap();
    graph.edit(|terrain| {
        terrain.set_edges(Edges {
            top: Edge::Wall,
            left: Edge::Open,
            ..Edges::default()
        })
    });
    assert_same(
        &graph,
        &JumpGraph::bake(graph.terrain().clone(), named("hero")).unwrap(),
    );
}

#[test]
fn a_bake_under_a_budget_says_so_and_ends_the_same() {
    let terrain = scattered(&mut Random::new(2), &TILES);
    let whole = JumpGraph::bake(terrain.clone(), sprinter()).unwrap();
    let mut graph = JumpGraph::unbaked(terrain, sprinter()).unwrap();
    let (from, to) = trips(&whole, 1, 1)[0];
    assert_eq!(graph.route(from, to), Err(NoRoute::StillBaking));
    let calls = (1..).find(|_| graph.work(2000)).unwrap();
    assert!(calls > 10 && graph.progress() == 1.0);
    assert_same(&graph, &whole);
}

#[test]
fn work_and_links_grow_in_step_with_the_level() {
    let short = scattered(&mut Random::new(3), &TILES);
    let [once, tenfold] =
        [2, 20].map(|copies| JumpGraph::bake(repeated(&short, copies), named("walker")).unwrap());
    assert!(
        tenfold.work_done() < 14 * once.work_done()
            && tenfold.links().len() < 14 * once.links().len()
    );
}

#[test]
fn a_ladder_to_the_top_of_the_level_is_no_trouble_to_one_who_cannot_jump() {
    let mut terrain = Terrain::from_rows(&["....", "...#", "....", "####"]).unwrap();
    terrain
        .add_rect(Rect::new(32.0, -32.0, 16.0, 80.0), Material::Ladder)
        .unwrap();
    let (graph, ledge) = (
        JumpGraph::bake(terrain, named("walker")).unwrap(),
        Point::new(56.0, 16.0),
    );
    let run = replay(&graph, graph.controller(), Point::new(8.0, 48.0), ledge);
    assert!(has_arrived(&graph, run, ledge), "{run:?}");
}

#[test]
fn a_dash_is_not_said_to_stop_on_a_rope_that_it_goes_straight_over() {
    let terrain = Terrain::from_rows(&["", ".-..-.-..-.-", "", "", "############"]).unwrap();
    let graph = JumpGraph::bake(terrain, named("ninja")).unwrap();
    for (from, to) in trips(&graph, 30, 1) {
        let run = replay(&graph, graph.controller(), from, to);
        assert!(has_arrived(&graph, run, to), "{from} to {to}: {run:?}");
    }
}

#[test]
fn every_route_arrives_on_random_levels() {
    for seed in 0..8 {
        let mut random = Random::new(100 + seed);
        let mut terrain = scattered(&mut random, &TILES);
        (0..6).for_each(|_| any_edit(&mut terrain, &mut random));
        for character in Character::NAMES.map(named).into_iter().chain([sprinter()]) {
            let graph = JumpGraph::bake(terrain.clone(), character).unwrap();
            for (from, to) in trips(&graph, 15, seed) {
                let run = replay(&graph, &character, from, to);
                assert!(
                    has_arrived(&graph, run, to),
                    "seed {seed}, {from} to {to}: {run:?} for {character:?}"
                );
            }
        }
    }
}

#[test]
fn an_unlike_controller_is_baked_and_driven_through_the_trait_alone() {
    let (mut places, mut missed) = (0, 0);
    for seed in 0..std::env::var("WAYFARE_FUZZ").map_or(50, |count| count.parse().unwrap()) {
        let graph =
            JumpGraph::bake(scattered(&mut Random::new(seed), &[Tile::SOLID]), Skater).unwrap();
        let trips = trips(&graph, 40, seed);
        for &(from, to) in &trips {
            let run = replay(&graph, &Skater, from, to);
            assert!(
                has_arrived(&graph, run, to),
                "seed {seed}, {from} to {to}: {run:?}"
            );
        }
        let cells = graph
            .reach(trips[0].0, &Preferences::default())
            .unwrap()
            .cells();
        let found = standing_times(graph.terrain(), &Skater, trips[0].0);
        (places, missed) = (
            places + found.len(),
            missed + found.keys().filter(|cell| !cells.contains(cell)).count(),
        );
    }
    println!("missed {missed} of {places}");
    assert!(
        places > 200 && missed * 200 <= places,
        "{missed} of {places}"
    );
}

#[test]
fn no_buttons_at_any_speed_put_the_body_inside_a_solid() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut terrain = scattered(
            &mut random,
            &[
                Tile::SOLID,
                Tile::SLOPE_UP,
                Tile::SLOPE_DOWN,
                Tile::ONE_WAY,
                Tile::LADDER,
            ],
        );
        let corners = [(); 3].map(|()| {
            Point::new(
                100.0 + random.fraction() * 120.0,
                40.0 + random.fraction() * 120.0,
            )
        });
        terrain.add_polygon(&corners, Material::Solid).unwrap();
        // A wall with no thickness, which nothing may pass.
        terrain
            .add_polyline(
                &[Point::new(300.0, -9000.0), Point::new(300.0, 200.0)],
                Material::Solid,
            )
            .unwrap();
        let fast = Character {
            run_speed: 100.0 + 3000.0 * random.fraction().powi(3),
            max_fall_speed: None,
            ..named("ninja")
        };
        let character = Character {
            width: 3.0 + 20.0 * random.fraction(),
            height: 4.0 + 26.0 * random.fraction(),
            ..fast
        };
        let (mut actor, mut buttons) =
            (Actor::new(&character, &terrain, (40.0, 0.0)), Buttons::NONE);
        for _ in 0..3000 {
            if random.chance(0.1) {
                buttons = Buttons::from_bits(random.bits() as u8);
            }
            let before = actor.observed();
            actor.step(&character, &terrain, buttons);
            let Rect { min, max } = character.body().at(actor.observed().position);
            let inner = Rect {
                min: min + Point::new(0.1, 0.1),
                max: max - Point::new(0.1, 0.1),
            };
            assert!(
                !View::new(&terrain, 0.0).touches(inner, Material::Solid) && min.x < 300.0,
                "seed {seed}: {buttons:?} from {before:?} to {:?}",
                actor.observed()
            );
        }
    }
}

#[test]
fn slopes_cost_a_walker_no_speed_and_no_contact() {
    let terrain =
        Terrain::from_rows(&["...../#\\.......", "..../###\\./\\...", "###############"]).unwrap();
    for run_speed in (60..400).step_by(13) {
        let walker = Character {
            run_speed: run_speed as f32,
            ..named("walker")
        };
        let mut actor = Actor::new(&walker, &terrain, (8.0, 32.0));
        while let before @ ..220.0 = actor.observed().position.x {
            actor.step(&walker, &terrain, Buttons::RIGHT);
            let seen = actor.observed();
            assert!(
                seen.contact == Contact::Floor
                    && (seen.position.x - before - walker.run_speed / 60.0).abs() < 0.01,
                "{run_speed}: {seen:?}"
            );
        }
    }
}

#[test]
fn a_jump_given_by_its_height_rises_that_far_in_that_time() {
    let terrain = Terrain::from_rows(&["#"]).unwrap();
    for tick_rate in [30.0, 60.0, 120.0] {
        let character = Character {
            tick_rate,
            ..named("hero")
        }
        .with_jump(50.0, 0.4);
        let mut actor = Actor::new(&character, &terrain, (8.0, 0.0));
        (0..(0.4 * tick_rate) as u32).for_each(|_| actor.step(&character, &terrain, Buttons::JUMP));
        assert!((actor.observed().position.y + 50.0).abs() < 0.01);
    }
}

#[test]
fn a_character_that_makes_no_sense_is_refused_by_key() {
    let hero = named("hero");
    let faulty = [
        (
            "`gravity`",
            Character {
                gravity: 0.0,
                ..hero
            },
        ),
        (
            "`run_speed`",
            Character {
                run_speed: f32::NAN,
                ..hero
            },
        ),
        (
            "`width`",
            Character {
                width: -3.0,
                ..hero
            },
        ),
        (
            "`jump_cut`",
            Character {
                jump_cut: Some(1.5),
                ..hero
            },
        ),
        (
            "`tick_rate`",
            Character {
                tick_rate: f32::INFINITY,
                ..hero
            },
        ),
    ];
    for (key, character) in faulty {
        let error = JumpGraph::bake(Terrain::from_rows(&["#"]).unwrap(), character).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}

#[test]
fn characters_at_the_limits_bake_without_panic_or_hang() {
    let (hero, terrain) = (
        named("hero"),
        Terrain::from_rows(&["", ".##..H", "", "...=.H", "#..###"]).unwrap(),
    );
    let extremes = [
        Character {
            gravity: 1.0,
            ..hero
        },
        Character {
            gravity: 1e7,
            ..hero
        },
        Character {
            run_speed: 1e5,
            acceleration: None,
            ..hero
        },
        Character {
            run_speed: 1.0,
            ..hero
        },
        Character {
            acceleration: Some(1.0),
            ..hero
        },
        Character {
            jump_speed: 1e5,
            ..hero
        },
        Character {
            width: 1.0,
            height: 1.0,
            step_height: 0.0,
            ..hero
        },
        Character {
            width: 4096.0,
            height: 4096.0,
            ..hero
        },
        Character {
            tick_rate: 10.0,
            ..hero
        },
        Character {
            max_fall_speed: Some(1.0),
            safe_fall: Some(0.0),
            ..hero
        },
    ];
    for character in extremes {
        if let Ok(graph) = JumpGraph::bake(terrain.clone(), character) {
            assert!(
                graph.work_done() < 20_000_000,
                "{} for {character:?}",
                graph.work_done()
            );
        }
    }
}
