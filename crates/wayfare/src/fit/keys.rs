//! The keys that are searched for, each as a plain number.

use super::recording::Recording;
use crate::platformer::Character;

/// Stands for a key that is left out: instant control, or no limit.
const ENDLESS: f32 = f32::INFINITY;

/// A key is determined if a recording can tell it from one that is off by this share.
pub(super) const DOUBT: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    RunSpeed,
    Acceleration,
    AirAcceleration,
    JumpSpeed,
    Gravity,
    MaxFallSpeed,
    JumpCut,
}

impl Key {
    pub const ALL: [Self; 7] = [
        Self::RunSpeed,
        Self::Acceleration,
        Self::AirAcceleration,
        Self::JumpSpeed,
        Self::Gravity,
        Self::MaxFallSpeed,
        Self::JumpCut,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::RunSpeed => "run_speed",
            Self::Acceleration => "acceleration",
            Self::AirAcceleration => "air_acceleration",
            Self::JumpSpeed => "jump_speed",
            Self::Gravity => "gravity",
            Self::MaxFallSpeed => "max_fall_speed",
            Self::JumpCut => "jump_cut",
        }
    }

    pub fn get(self, character: &Character) -> f32 {
        match self {
            Self::RunSpeed => character.run_speed,
            Self::Acceleration => character.acceleration.unwrap_or(ENDLESS),
            Self::AirAcceleration => character.air_acceleration.unwrap_or(ENDLESS),
            Self::JumpSpeed => character.jump_speed,
            Self::Gravity => character.gravity,
            Self::MaxFallSpeed => character.max_fall_speed.unwrap_or(ENDLESS),
            Self::JumpCut => character.jump_cut.unwrap_or(ENDLESS),
        }
    }

    /// A character with this key changed.
    pub fn set(self, mut character: Character, value: f32) -> Character {
        let optional = value.is_finite().then_some(value);
        match self {
            Self::RunSpeed => character.run_speed = value,
            Self::Acceleration => character.acceleration = optional,
            Self::AirAcceleration => character.air_acceleration = optional,
            Self::JumpSpeed => character.jump_speed = value,
            Self::Gravity => character.gravity = value,
            Self::MaxFallSpeed => character.max_fall_speed = optional,
            Self::JumpCut => character.jump_cut = optional.filter(|&share| share < 1.0),
        }
        character
    }

    /// The values that switch a behaviour off, which are preferred to any that match no better.
    pub fn extremes(self) -> &'static [f32] {
        match self {
            Self::RunSpeed | Self::Gravity => &[],
            Self::Acceleration | Self::MaxFallSpeed => &[ENDLESS],
            Self::JumpSpeed => &[0.0],
            Self::AirAcceleration | Self::JumpCut => &[0.0, ENDLESS],
        }
    }

    /// The nearest values to one that a recording should be able to tell from it.
    pub fn rivals(self, value: f32, recording: &Recording) -> [f32; 2] {
        let (least, most) = self.range(recording);
        match (value, self) {
            (0.0, _) => [least; 2],
            // Control that takes three ticks is plainly not instant.
            (ENDLESS, Self::Acceleration | Self::AirAcceleration) => [most * 0.4; 2],
            (ENDLESS, _) => [most; 2],
            _ => [value * (1.0 - DOUBT), value * (1.0 + DOUBT)],
        }
    }

    /// Values across the whole range, and the extremes.
    pub fn candidates(self, recording: &Recording) -> impl Iterator<Item = f32> + use<> {
        let (least, most) = self.range(recording);
        let ladder = std::iter::successors(Some(least), |value| Some(value * 1.25));
        let within = ladder.take_while(move |&value| value <= most);
        within.chain(self.extremes().iter().copied())
    }

    /// The least and greatest values worth trying, other than the extremes.
    fn range(self, recording: &Recording) -> (f32, f32) {
        let (run, fall) = (recording.speeds.x, recording.speeds.y);
        match self {
            Self::RunSpeed => (run / 2.0, run * 2.0),
            Self::Acceleration | Self::AirAcceleration => (run / 5.0, run * recording.rate * 0.8),
            Self::JumpSpeed | Self::MaxFallSpeed => (fall / 4.0, fall * 3.0),
            Self::Gravity => (fall / 2.0, fall * 20.0),
            Self::JumpCut => (0.1, 0.9),
        }
    }
}
