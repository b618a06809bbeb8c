//! The built-in controller, and properties of the bake on seeded random levels.

mod side_view;

use side_view::oracle::standing_times;
use side_view::{has_arrived, named, replay, sprinter, trips};
use wayfare::platformer::{
    Actor, Body, Buttons, Character, Contact, Controller, Edge, Edges, JumpGraph, Material, Motion,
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

/// A floor, with short runs of every kind of tile over it.
fn scattered(random: &mut Random, kinds: &[Tile]) -> Terrain {
    let mut terrain = Terrain::from_fn(24, 12, 16.0, |cell| cell.y == 11).unwrap();
    for _ in 0..12 {
        let (tile, corner) = (*random.pick(kinds).unwrap(), any_cell(random));
        let step = if tile == Tile::LADDER {
            Cell::new(0, 1)
        } else {
            Cell::new(1, 0)
        };
        for index in 0..=random.below(4) as i32 {
            let _ = terrain.set_tile(corner + step * index, tile);
        }
    }
    terrain
}

fn any_cell(random: &mut Random) -> Cell {
    Cell::new(random.below(24) as i32, 1 + random.below(11) as i32)
}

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
    let [once, tenfold] = [2, 20].map(|copies| {
        let terrain = Terrain::from_fn(24 * copies, 12, 16.0, |cell| {
            short.tile((cell.x % 24, cell.y))
        })
        .unwrap();
        JumpGraph::bake(terrain, named("walker")).unwrap()
    });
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

/// Unlike the built-in controller in every way that matters: it knows only tiles, slides on ice
/// with friction in proportion to its speed, cannot steer in the air, and ticks 40 times a second.
struct Skater;

impl Controller for Skater {
    type State = (Motion, bool);

    fn body(&self) -> Body {
        Body::new(8.0, 12.0)
    }

    fn tick_rate(&self) -> f32 {
        40.0
    }

    fn buttons(&self) -> Buttons {
        Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP
    }

    fn state(&self, motion: Motion, view: &View) -> Self::State {
        let stands =
            motion.velocity.y == 0.0 && self.hits(motion.position + Point::new(0.0, 0.1), view);
        (
            Motion {
                contact: if stands { Contact::Floor } else { Contact::Air },
                ..motion
            },
            false,
        )
    }

    fn step(&self, (motion, was_held): &mut Self::State, buttons: Buttons, view: &View) {
        let Motion {
            position,
            velocity,
            contact,
        } = motion;
        if *contact == Contact::Floor {
            velocity.x += 0.2 * (140.0 * buttons.horizontal() - velocity.x);
            if velocity.x.abs() < 5.0 {
                velocity.x = 0.0;
            }
            if buttons.has(Buttons::JUMP) && !*was_held {
                velocity.y = -330.0;
            }
        }
        (*was_held, *contact, velocity.y) = (
            buttons.has(Buttons::JUMP),
            Contact::Air,
            (velocity.y + 20.0).min(400.0),
        );
        position.x += velocity.x / 40.0;
        if self.hits(*position, view) {
            let front = 4f32.copysign(velocity.x);
            (position.x, velocity.x) = (((position.x + front) / 16.0).round() * 16.0 - front, 0.0);
        }
        position.y += velocity.y / 40.0;
        if self.hits(*position, view) {
            let is_falling = velocity.y > 0.0;
            position.y = if is_falling {
                (position.y / 16.0).floor() * 16.0
            } else {
                ((position.y - 12.0) / 16.0).ceil() * 16.0 + 12.0
            };
            (velocity.y, *contact) = (
                0.0,
                if is_falling {
                    Contact::Floor
                } else {
                    Contact::Air
                },
            );
        }
        if view.is_out(self.body().at(*position)) {
            *contact = Contact::Dead;
        }
    }

    fn motion(&self, state: &Self::State) -> Motion {
        state.0
    }
}

impl Skater {
    fn hits(&self, feet: Point, view: &View) -> bool {
        let Rect { min, max } = self.body().at(feet);
        let corners = [min.x + 0.03, max.x - 0.03]
            .into_iter()
            .flat_map(|x| [(x, min.y + 0.03), (x, max.y - 0.03)]);
        corners.into_iter().any(|(x, y)| {
            view.tile(((x / 16.0).floor() as i32, (y / 16.0).floor() as i32))
                .has(Tile::SOLID)
        })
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
fn a_link_that_slides_off_the_goal_is_not_taken_for_ever() {
    for seed in [82, 130] {
        let terrain = scattered(&mut Random::new(seed), &[Tile::SOLID]);
        let graph = JumpGraph::bake(terrain, Skater).unwrap();
        for (from, to) in trips(&graph, 40, seed) {
            let run = replay(&graph, &Skater, from, to);
            assert!(run.seconds < 120.0, "seed {seed}, {from} to {to}: {run:?}");
        }
    }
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
