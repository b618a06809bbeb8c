//! A character as a file gives it: most keys optional, and two ways to describe the jump.

use serde::{Deserialize, Serialize};

use super::{Character, CharacterError, Dash, HERO, WallJump};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    tick_rate: Option<f32>,
    width: f32,
    height: f32,
    run_speed: f32,
    acceleration: Option<f32>,
    air_acceleration: Option<f32>,
    gravity: Option<f32>,
    max_fall_speed: Option<f32>,
    jump_speed: Option<f32>,
    jump_height: Option<f32>,
    time_to_apex: Option<f32>,
    jump_cut: Option<f32>,
    coyote_time: Option<f32>,
    jump_buffer: Option<f32>,
    climb_speed: Option<f32>,
    air_jumps: Option<u8>,
    wall_slide_speed: Option<f32>,
    safe_fall: Option<f32>,
    step_height: Option<f32>,
    max_slope: Option<f32>,
    wall_jump: Option<WallJump>,
    dash: Option<Dash>,
}

pub(super) fn usual_lock() -> f32 {
    WallJump::USUAL_LOCK
}

fn usual_step(height: f32) -> f32 {
    HERO.step_height.min(height / 4.0)
}

impl TryFrom<File> for Character {
    type Error = CharacterError;

    fn try_from(file: File) -> Result<Self, CharacterError> {
        let character = Self {
            tick_rate: file.tick_rate.unwrap_or(HERO.tick_rate),
            width: file.width,
            height: file.height,
            run_speed: file.run_speed,
            acceleration: file.acceleration,
            air_acceleration: file.air_acceleration,
            gravity: file.gravity.unwrap_or_default(),
            max_fall_speed: file.max_fall_speed,
            jump_speed: file.jump_speed.unwrap_or_default(),
            jump_cut: file.jump_cut,
            coyote_time: file.coyote_time.unwrap_or_default(),
            jump_buffer: file.jump_buffer.unwrap_or_default(),
            climb_speed: file.climb_speed,
            air_jumps: file.air_jumps.unwrap_or_default(),
            wall_slide_speed: file.wall_slide_speed,
            wall_jump: file.wall_jump,
            dash: file.dash,
            safe_fall: file.safe_fall,
            step_height: file.step_height.unwrap_or(usual_step(file.height)),
            max_slope: file.max_slope.unwrap_or(HERO.max_slope),
        };
        let character = match (
            file.gravity,
            file.jump_speed,
            file.jump_height,
            file.time_to_apex,
        ) {
            (Some(_), _, None, None) => character,
            (None, None, Some(height), Some(time)) => {
                CharacterError::unless_within("jump_height", height, 1.0, 1e4)?;
                CharacterError::unless_within("time_to_apex", time, 0.02, 10.0)?;
                character.with_jump(height, time)
            }
            _ => {
                return Err(CharacterError::Keys(
                    "give either `gravity` (and `jump_speed`, if it jumps), or both `jump_height` and `time_to_apex`",
                ));
            }
        };
        character.check().map(|()| character)
    }
}

impl From<Character> for File {
    fn from(character: Character) -> Self {
        let unless = |value: f32, usual: f32| (value != usual).then_some(value);
        Self {
            tick_rate: Some(character.tick_rate),
            width: character.width,
            height: character.height,
            run_speed: character.run_speed,
            acceleration: character.acceleration,
            air_acceleration: character.air_acceleration,
            gravity: Some(character.gravity),
            max_fall_speed: character.max_fall_speed,
            jump_speed: Some(character.jump_speed),
            jump_height: None,
            time_to_apex: None,
            jump_cut: character.jump_cut,
            coyote_time: unless(character.coyote_time, 0.0),
            jump_buffer: unless(character.jump_buffer, 0.0),
            climb_speed: character.climb_speed,
            air_jumps: (character.air_jumps > 0).then_some(character.air_jumps),
            wall_slide_speed: character.wall_slide_speed,
            safe_fall: character.safe_fall,
            step_height: unless(character.step_height, usual_step(character.height)),
            max_slope: unless(character.max_slope, HERO.max_slope),
            wall_jump: character.wall_jump,
            dash: character.dash,
        }
    }
}
