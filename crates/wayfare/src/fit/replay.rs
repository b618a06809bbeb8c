//! Runs the built-in controller along a recording.

use super::recording::{Recording, Step};
use crate::Point;
use crate::platformer::{Character, CharacterState, Contact, Controller, Motion, Terrain, View};

/// Before each step the body is put in one of these two places, as the recording says.
const ON_FLOOR: Point = Point::new(512.0, 1024.0);
const IN_AIR: Point = Point::new(512.0, 512.0);

/// By how much the replay outran the recording in a step, on each axis that says anything.
pub(super) type Miss = [Option<f32>; 2];

#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    character: Character,
    stage: &'a Terrain,
    state: CharacterState,
}

/// A floor under an empty sky.
pub(super) fn stage() -> Terrain {
    Terrain::from_fn(2, 3, 512.0, |cell| cell.y == 2).expect("its size is fixed")
}

impl<'a> Replay<'a> {
    pub fn new(recording: &Recording, character: &Character, stage: &'a Terrain) -> Self {
        let character = Character {
            width: 8.0,
            height: 8.0,
            safe_fall: None,
            ..*character
        };
        let first = recording.steps[0];
        let motion = Motion {
            position: if recording.starts_on_ground {
                ON_FLOOR
            } else {
                IN_AIR
            },
            velocity: Point::ZERO,
            contact: Contact::Air,
        };
        let mut state = character.state(motion, &View::new(stage, 0.0));
        // A recording may begin in mid-run. One that begins in mid-air is vague until it lands.
        let speed = first.moved.x * recording.rate;
        if speed.abs() > recording.speeds.x / 2.0 && character.acceleration.is_some() {
            state.motion.velocity.x = speed;
        }
        Self {
            character,
            stage,
            state,
        }
    }

    pub fn step(&mut self, step: &Step) -> Miss {
        let motion = &mut self.state.motion;
        let was_standing = motion.contact.is_standing();
        motion.position = if step.lands { ON_FLOOR } else { IN_AIR };
        if step.lands {
            motion.velocity.y = motion.velocity.y.max(0.0);
        }
        let view = View::new(self.stage, 0.0);
        self.character
            .advance(&mut self.state, step.buttons, &view, step.seconds);

        let motion = &mut self.state.motion;
        let moved = motion.velocity * step.seconds;
        let down = match (step.lands, was_standing) {
            // On the ground, all that can be wrong is a jump that the recording did not make.
            (true, true) => Some(moved.y),
            (false, _) if !(step.bumps || step.is_vague) => Some(moved.y - step.moved.y),
            _ => None,
        };
        if step.stops {
            motion.velocity.x = 0.0;
        }
        if step.lands || step.bumps {
            motion.velocity.y = 0.0;
        }
        if step.lands {
            motion.contact = Contact::Floor;
        }
        [(!step.stops).then_some(moved.x - step.moved.x), down]
    }

    pub fn is_standing(&self) -> bool {
        self.state.motion.contact.is_standing()
    }
}

/// The root mean square of the distance between a recording and its replay, and the first sample
/// at which they have parted.
pub(super) fn compare(
    recording: &Recording,
    character: &Character,
    stage: &Terrain,
) -> (f32, Option<usize>) {
    let mut replay = Replay::new(recording, character, stage);
    let (mut drift, mut squares, mut parts_at) = ([0.0; 2], 0.0, None);
    for (sample, step) in (1..).zip(&recording.steps) {
        for (total, miss) in drift.iter_mut().zip(replay.step(step)) {
            *total = miss.map_or(0.0, |miss| *total + miss);
        }
        let distance = Point::from(drift).length();
        squares += f64::from(distance * distance);
        if distance > 1.0 + 2.0 * recording.rounding {
            parts_at.get_or_insert(sample);
        }
        if step.lands {
            drift[1] = 0.0;
        }
    }
    (
        (squares / recording.steps.len() as f64).sqrt() as f32,
        parts_at,
    )
}
