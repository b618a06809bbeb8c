//! Random calls in any order, with any numbers, end without a panic or a hang.

mod side_view;

use side_view::chaos::Chaos;
use side_view::named;
use wayfare::platformer::{
    Actor, Buttons, Character, Contact, Edge, Edges, Goal, Material, Mover, Moves, Observed,
    Preferences,
};
use wayfare::{Cell, Point, Random, Rect};

fn number(random: &mut Random) -> f32 {
    let odd = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        1e30,
        1e9,
        1e5,
        1e-30,
        0.0,
    ];
    match random.below(8) {
        0 => *random.pick(&odd).unwrap(),
        1 => -*random.pick(&odd).unwrap(),
        _ => random.fraction() * 200.0,
    }
}

fn point(random: &mut Random) -> Point {
    Point::new(number(random), number(random))
}

fn cell(random: &mut Random) -> Cell {
    let Point { x, y } = point(random) / 16.0;
    Cell::new(x as i32, y as i32)
}

fn observed(random: &mut Random) -> Observed {
    let contacts = [
        Contact::Air,
        Contact::Floor,
        Contact::Ladder,
        Contact::Rope,
        Contact::Dead,
    ];
    Observed {
        position: point(random),
        velocity: point(random),
        contact: *random.pick(&contacts).unwrap(),
        time: number(random).into(),
    }
}

/// Makes one call. Ids come from `old`, an earlier state of the level, and so are often stale.
fn call(chaos: &mut Chaos, old: &Chaos, random: &mut Random) {
    let ([a, b, c], amount) = ([(); 3].map(|()| point(random)), number(random));
    let (seen, cell, rect) = (
        observed(random),
        cell(random),
        Rect::new(a.x, a.y, b.x / 4.0, b.y / 8.0),
    );
    let goals = [Goal::Point(a), Goal::Cell(cell), Goal::Point(b)];
    let goals = &goals[random.below(4)..];
    let preferences = match random.below(4) {
        0 => Preferences::default().price_area(rect, amount),
        1 => Preferences::default().price(Moves::JUMP, amount).daring(),
        2 => Preferences::default().forbid_area(rect).or_nearest(),
        _ => Preferences::default(),
    };
    let materials = [
        Material::Solid,
        Material::OneWay,
        Material::Ladder,
        Material::Spring { velocity: c * -2.0 },
        Material::Door {
            exit: c,
            seconds: amount,
            automatic: random.chance(0.5),
        },
    ];
    let material = *random.pick(&materials).unwrap();
    let index = random.below(chaos.agents.len());
    let (graph, (pilot, actor)) = (&mut chaos.graph, &mut chaos.agents[index]);
    match random.below(20) {
        0 => pilot.go_to_any(goals),
        1 => pilot.follow(seen, amount),
        2 => pilot.patrol(goals.iter().copied()),
        3 => pilot.roam(1),
        4 => pilot.stop(),
        5 => pilot.set_preferences(preferences),
        6 => _ = pilot.tick(graph, seen, amount),
        7 => _ = pilot.tick(&old.graph, actor.observed(), amount),
        8 => _ = chaos.router.route(graph, seen, goals, &preferences),
        9 => {
            if let Ok(reach) = graph.reach(seen, &preferences) {
                _ = (reach.cells(), reach.nearest(a), reach.traps());
                old.graph
                    .platforms()
                    .for_each(|(id, _)| _ = (reach.contains(id), graph.cells_of(id)));
            }
        }
        10 => {
            old.graph
                .platforms()
                .for_each(|(id, _)| _ = (graph.platform(id), graph.links_from(id)));
            _ = (
                graph.platform_below(a),
                graph.terrain().tile(cell),
                graph.terrain().cell_at(a),
            );
        }
        11 => {
            let mut body = Actor::seen(graph.controller(), graph.terrain(), seen);
            body.step(
                graph.controller(),
                graph.terrain(),
                Buttons::from_bits(random.bits() as u8),
            );
        }
        12 => _ = graph.edit_later(|terrain| terrain.set_tile(cell, true)),
        13 => _ = graph.edit_later(|terrain| terrain.add_rect(rect, material)),
        14 => _ = graph.edit_later(|terrain| terrain.add_polygon(&[a, b, c], material)),
        15 => _ = graph.edit_later(|terrain| terrain.add_polyline(&[a, b], material)),
        16 => {
            if let Ok(mover) = Mover::new(rect, &[c], amount) {
                graph.edit_later(|terrain| terrain.add_mover(mover.with_pause(number(random))));
            }
        }
        17 => graph.edit_later(|terrain| {
            old.graph
                .terrain()
                .shapes()
                .for_each(|(id, _)| _ = terrain.remove_shape(id));
            old.graph
                .terrain()
                .movers()
                .for_each(|(id, _)| _ = terrain.remove_mover(id));
        }),
        18 => {
            let [left, right, top, bottom] =
                [(); 4].map(|()| *random.pick(&[Edge::Wall, Edge::Open, Edge::Fatal]).unwrap());
            graph.edit_later(|terrain| {
                terrain.set_edges(Edges {
                    left,
                    right,
                    top,
                    bottom,
                })
            });
        }
        _ => _ = graph.work(200_000),
    }
}

#[test]
fn any_calls_in_any_order_come_to_an_end() {
    for seed in side_view::seeds(4) {
        println!("seed {seed}");
        let character = named(Character::NAMES[seed as usize % 4]);
        let [mut chaos, old] = [(); 2].map(|()| Chaos::new(seed, character, 2));
        let mut random = Random::new(seed);
        for _ in 0..100 {
            call(&mut chaos, &old, &mut random);
            (0..8).for_each(|_| chaos.tick());
        }
    }
}

#[test]
fn pilots_keep_arriving_under_edits_and_shoves() {
    for (seed, name) in (0..).zip(Character::NAMES) {
        let mut chaos = Chaos::new(seed, named(name), 4);
        for _ in 0..2000 {
            chaos.meddle();
            chaos.tick();
        }
        assert!(chaos.arrivals > 5, "{name}: {}", chaos.arrivals);
    }
}
