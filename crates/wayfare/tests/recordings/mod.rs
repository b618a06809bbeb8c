//! Recordings of known characters, for the tests and the benchmark of fitting.

use wayfare::fit::Sample;
use wayfare::platformer::{Actor, Buttons, Character, Terrain};
use wayfare::{Point, Random};

/// Walls, ledges, low ceilings and long drops, none of which the fit is told about.
pub const HALL: [&str; 14] = [
    "#......................................#",
    "#......................................#",
    "#......................................#",
    "#......................................#",
    "#...######.............................#",
    "#......................................#",
    "#...........====...........#####.......#",
    "#......................................#",
    "#.................###..................#",
    "#.......................====...........#",
    "#......###.........................##..#",
    "#....................#.................#",
    "#............/##\\....#.......##........#",
    "########################################",
];

pub fn runner() -> Character {
    Character {
        run_speed: 163.0,
        acceleration: Some(410.0),
        air_acceleration: Some(287.0),
        gravity: 1130.0,
        max_fall_speed: Some(305.0),
        jump_speed: 407.0,
        jump_cut: Some(0.52),
        coyote_time: 0.0,
        ..Character::default()
    }
}

/// Each button is held or left alone for a while, as a person would.
pub fn presses(seed: u64) -> impl Iterator<Item = Buttons> {
    let (mut random, mut way, mut jumps) = (Random::new(seed), Buttons::NONE, false);
    std::iter::repeat_with(move || {
        if random.chance(0.03) {
            way = *random
                .pick(&[Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT, Buttons::NONE])
                .unwrap();
        }
        jumps ^= random.chance(if jumps { 0.06 } else { 0.04 });
        way | Buttons::JUMP.when(jumps)
    })
}

pub fn record(character: &Character, presses: impl Iterator<Item = Buttons>) -> Vec<Sample> {
    let terrain = Terrain::from_rows(&HALL).unwrap();
    let mut actor = Actor::new(character, &terrain, terrain.feet_in((5, 3)));
    let frame = |buttons| {
        let seen = actor.observed();
        actor.step(character, &terrain, buttons);
        Sample {
            time: seen.time,
            position: seen.position,
            buttons,
        }
    };
    presses.map(frame).collect()
}

pub fn base_keys(character: &Character) -> [(&'static str, Option<f32>); 8] {
    [
        ("tick_rate", Some(character.tick_rate)),
        ("run_speed", Some(character.run_speed)),
        ("acceleration", character.acceleration),
        ("air_acceleration", character.air_acceleration),
        ("gravity", Some(character.gravity)),
        ("max_fall_speed", character.max_fall_speed),
        ("jump_speed", Some(character.jump_speed)),
        ("jump_cut", character.jump_cut),
    ]
}

pub fn round(samples: &mut [Sample], per_pixel: f32) {
    for Sample { time, position, .. } in samples {
        *position = Point::new(
            (position.x * per_pixel).round(),
            (position.y * per_pixel).round(),
        ) / per_pixel;
        *time = (*time * 1000.0).round() / 1000.0;
    }
}

pub fn random_character(seed: u64) -> Character {
    let mut random = Random::new(seed);
    let mut between = |least: f32, most: f32| least + random.fraction() * (most - least);
    Character {
        tick_rate: [30.0, 50.0, 60.0, 120.0][seed as usize % 4],
        run_speed: between(70.0, 260.0),
        acceleration: Some(between(300.0, 2000.0)),
        air_acceleration: Some(between(150.0, 1500.0)),
        gravity: between(600.0, 2000.0),
        max_fall_speed: Some(between(200.0, 330.0)),
        jump_speed: between(280.0, 480.0),
        jump_cut: Some(between(0.2, 0.8)),
        ..runner()
    }
}
