//! What the platformer's tests and its benchmark share: replays, and an oracle to hold them to.

#![allow(dead_code, reason = "each user needs a different part")]

pub mod chaos;
pub mod oracle;
pub mod skater;

use wayfare::platformer::{
    Actor, Character, Contact, Controller, Goal, JumpGraph, Pilot, PlatformKind, Preferences,
    Status, Terrain, Tile,
};
use wayfare::{Cell, Point, Random};

/// Heavy on momentum, with a variable jump.
pub fn sprinter() -> Character {
    Character {
        width: 12.0,
        height: 15.0,
        run_speed: 160.0,
        acceleration: Some(400.0),
        air_acceleration: Some(300.0),
        coyote_time: 0.0,
        climb_speed: None,
        ..Character::default()
    }
}

pub fn named(name: &str) -> Character {
    Character::named(name).expect("a built-in name")
}

/// A floor, with short runs of every kind of tile over it.
pub fn scattered(random: &mut Random, kinds: &[Tile]) -> Terrain {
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

pub fn any_cell(random: &mut Random) -> Cell {
    Cell::new(random.below(24) as i32, 1 + random.below(11) as i32)
}

/// The seeds of a property test: so many, or as many as `WAYFARE_FUZZ` says.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WAYFARE_FUZZ").map_or(usual, |count| count.parse().expect("a count"))
}

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub status: Status,
    pub end: Point,
    pub seconds: f32,
}

/// Runs a pilot until it is no longer under way. `real` moves the body, and need not be the
/// controller that was baked.
pub fn drive<C: Controller, R: Controller>(
    graph: &JumpGraph<C>,
    real: &R,
    pilot: &mut Pilot,
    actor: &mut Actor<R>,
) -> Run {
    let (tick, begun) = (real.tick_rate().recip(), actor.observed().time);
    loop {
        let seen = actor.observed();
        let buttons = pilot.tick(graph, seen, tick);
        let (status, seconds) = (pilot.status(), (seen.time - begun) as f32);
        let is_falling = matches!(status, Status::NoRoute(_)) && !seen.contact.is_standing();
        if !(matches!(status, Status::Moving | Status::AtDoor(_)) || is_falling) || seconds > 900.0
        {
            assert!(
                status != Status::Arrived || seen.contact.is_standing(),
                "arrived in the air"
            );
            assert_eq!(status == Status::Dead, seen.contact == Contact::Dead);
            return Run {
                status,
                end: seen.position,
                seconds,
            };
        }
        actor.step(real, graph.terrain(), buttons);
    }
}

/// A new pilot's run from rest.
pub fn replay<C: Controller, R: Controller>(
    graph: &JumpGraph<C>,
    real: &R,
    from: Point,
    to: impl Into<Goal>,
) -> Run {
    let mut pilot = Pilot::new();
    pilot.go_to(to);
    drive(
        graph,
        real,
        &mut pilot,
        &mut Actor::new(real, graph.terrain(), from),
    )
}

/// Pairs of random points on different platforms, with a route from the first to the second.
pub fn trips<C: Controller>(graph: &JumpGraph<C>, count: usize, seed: u64) -> Vec<(Point, Point)> {
    let mut random = Random::new(seed);
    let is_start = |kind| matches!(kind, PlatformKind::Floor | PlatformKind::Rope);
    let floors: Vec<_> = graph
        .platforms()
        .filter(|(_, platform)| is_start(platform.kind()))
        .collect();
    let inside = |point: Point| graph.terrain().bounds().contains(point);
    let draw = |_| {
        let (home, platform) = *random.pick(&floors)?;
        let from = platform.point_at(random.fraction());
        let reach = graph
            .reach(from, &Preferences::default())
            .expect("a start on a platform");
        let is_fixed = |id| {
            !matches!(
                graph.platform(id).map(|platform| platform.kind()),
                Some(PlatformKind::Moving(_))
            )
        };
        let others: Vec<_> = reach
            .platforms()
            .filter(|&id| id != home && is_fixed(id))
            .collect();
        let to = graph
            .platform(*random.pick(&others)?)?
            .point_at(random.fraction());
        (inside(from) && inside(to)).then_some((from, to))
    };
    (0..count * 20).filter_map(draw).take(count).collect()
}

/// Whether a run ended standing at a goal on a platform, give or take the room left at a ledge.
pub fn has_arrived<C: Controller>(graph: &JumpGraph<C>, run: Run, goal: Point) -> bool {
    run.status == Status::Arrived && run.end.distance(goal) <= graph.controller().body().width
}
