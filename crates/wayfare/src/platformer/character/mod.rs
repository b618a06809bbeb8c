//! The built-in controller and the numbers that describe it.

mod collide;
mod controller;
#[cfg(feature = "serde")]
mod file;
mod state;
mod step;
mod travel;

pub use state::CharacterState;

/// The built-in controller, in pixels and seconds. Its fields are the keys of a character file.
///
/// ```
/// use wayfare::platformer::Character;
///
/// let frog = Character { air_jumps: 1, ..Character::default() }.with_jump(80.0, 0.4);
/// assert_eq!(frog.gravity.round(), 1000.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "file::File", into = "file::File"))]
pub struct Character {
    /// Ticks a second, usually 60. The bake takes time in proportion.
    pub tick_rate: f32,
    /// The width of the box.
    pub width: f32,
    /// The height of the box.
    pub height: f32,
    /// The top speed on foot.
    pub run_speed: f32,
    /// Toward the wanted speed, on the ground. `None` is instant.
    pub acceleration: Option<f32>,
    /// The same in the air. `None` is instant, and 0 is no control in the air.
    pub air_acceleration: Option<f32>,
    /// Pixels a second, gained each second.
    pub gravity: f32,
    /// The fastest fall. `None` is no limit.
    pub max_fall_speed: Option<f32>,
    /// The upward speed at take-off. 0 cannot jump.
    pub jump_speed: f32,
    /// Multiplies upward speed once, when jump is let go. `None` is a fixed jump.
    pub jump_cut: Option<f32>,
    /// How long after leaving a ledge a jump still works.
    pub coyote_time: f32,
    /// How long before a landing a press of jump still counts.
    pub jump_buffer: f32,
    /// The speed on ladders and ropes. `None` cannot climb.
    pub climb_speed: Option<f32>,
    /// Further jumps, at `jump_speed`, between landings.
    pub air_jumps: u8,
    /// The fastest fall while pushing against a wall. `None` does not slide.
    pub wall_slide_speed: Option<f32>,
    /// Jumping off walls.
    pub wall_jump: Option<WallJump>,
    /// A burst of level flight, once between landings.
    pub dash: Option<Dash>,
    /// The greatest drop that it survives, from the top of its flight. `None` is any.
    pub safe_fall: Option<f32>,
    /// The highest lip that it walks over, usually 2.
    pub step_height: f32,
    /// The steepest ground that it walks on, as rise over run, usually 2. It slides off steeper.
    pub max_slope: f32,
}

/// A jump away from a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct WallJump {
    /// The speed away from the wall.
    pub speed_x: f32,
    /// The upward speed.
    pub speed_y: f32,
    /// How long left and right are ignored afterwards, usually [`WallJump::USUAL_LOCK`].
    #[cfg_attr(feature = "serde", serde(default = "file::usual_lock"))]
    pub lock: f32,
}

impl WallJump {
    /// Long enough that the push is felt even with instant control.
    pub const USUAL_LOCK: f32 = 0.1;
}

/// Level flight in the direction faced, which ends at `run_speed`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Dash {
    /// Pixels a second.
    pub speed: f32,
    /// Seconds.
    pub duration: f32,
}

/// Why a character makes no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CharacterError {
    /// A number is NaN, or outside its range.
    #[error("`{key}` must be from {least} to {most}, not {value}")]
    Range {
        /// The key at fault.
        key: &'static str,
        /// What it was given.
        value: f32,
        /// The least that it may be.
        least: f32,
        /// The most that it may be.
        most: f32,
    },
    /// Keys are missing, or contradict each other.
    #[error("{0}")]
    Keys(&'static str),
    /// A controller does not do something that every one must.
    #[error("on flat ground, this controller {0}")]
    Behaviour(&'static str),
}

impl CharacterError {
    pub(crate) fn unless_within(
        key: &'static str,
        value: f32,
        least: f32,
        most: f32,
    ) -> Result<(), Self> {
        if (least..=most).contains(&value) {
            Ok(())
        } else {
            Err(Self::Range {
                key,
                value,
                least,
                most,
            })
        }
    }
}

const HERO: Character = Character {
    tick_rate: 60.0,
    width: 10.0,
    height: 14.0,
    run_speed: 130.0,
    acceleration: Some(1200.0),
    air_acceleration: Some(900.0),
    gravity: 1000.0,
    max_fall_speed: Some(400.0),
    jump_speed: 390.0,
    jump_cut: Some(0.45),
    coyote_time: 0.08,
    jump_buffer: 0.0,
    climb_speed: Some(70.0),
    air_jumps: 0,
    wall_slide_speed: None,
    wall_jump: None,
    dash: None,
    safe_fall: None,
    step_height: 2.0,
    max_slope: 2.0,
};

impl Default for Character {
    /// The built-in `hero`.
    fn default() -> Self {
        HERO
    }
}

impl Character {
    /// The built-in characters, all sized for 16 px tiles.
    pub const NAMES: [&str; 4] = ["hero", "walker", "heavy", "ninja"];

    /// A built-in character: `hero` jumps four tiles and climbs, `walker` climbs but cannot jump,
    /// `heavy` is two tiles tall and slow to turn, and `ninja` is `hero` with every ability.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "hero" => HERO,
            "walker" => Self {
                run_speed: 80.0,
                acceleration: None,
                air_acceleration: None,
                jump_speed: 0.0,
                jump_cut: None,
                coyote_time: 0.0,
                ..HERO
            },
            "heavy" => Self {
                width: 13.0,
                height: 26.0,
                run_speed: 110.0,
                acceleration: Some(350.0),
                air_acceleration: Some(200.0),
                jump_speed: 350.0,
                jump_cut: None,
                coyote_time: 0.0,
                climb_speed: Some(50.0),
                ..HERO
            },
            "ninja" => Self {
                air_jumps: 1,
                wall_slide_speed: Some(90.0),
                wall_jump: Some(WallJump {
                    speed_x: 180.0,
                    speed_y: 380.0,
                    lock: WallJump::USUAL_LOCK,
                }),
                dash: Some(Dash {
                    speed: 420.0,
                    duration: 0.18,
                }),
                ..HERO
            },
            _ => return None,
        })
    }

    /// Sets `gravity` and `jump_speed` so that a full jump rises `height` pixels in `time_to_apex`
    /// seconds, at the present `tick_rate`.
    #[must_use]
    pub fn with_jump(self, height: f32, time_to_apex: f32) -> Self {
        let gravity = 2.0 * height / (time_to_apex * time_to_apex);
        // Gravity acts before each move, which costs half a tick's worth of speed.
        let jump_speed = gravity * (time_to_apex + 0.5 / self.tick_rate);
        Self {
            gravity,
            jump_speed,
            ..self
        }
    }

    /// The same character in a world `factor` times as large: its jumps take as long, and clear as
    /// many of that world's tiles. The built-in ones suit 32 px tiles when scaled by 2.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        let optional = [
            &mut self.acceleration,
            &mut self.air_acceleration,
            &mut self.max_fall_speed,
            &mut self.climb_speed,
            &mut self.wall_slide_speed,
            &mut self.safe_fall,
        ];
        let lengths = [
            &mut self.width,
            &mut self.height,
            &mut self.run_speed,
            &mut self.gravity,
            &mut self.jump_speed,
            &mut self.step_height,
        ];
        (lengths.into_iter().chain(optional.into_iter().flatten()))
            .chain(
                self.wall_jump
                    .iter_mut()
                    .flat_map(|jump| [&mut jump.speed_x, &mut jump.speed_y]),
            )
            .chain(self.dash.iter_mut().map(|dash| &mut dash.speed))
            .for_each(|length| *length *= factor);
        self
    }

    /// Refuses numbers that make no sense, by key.
    pub fn check(&self) -> Result<(), CharacterError> {
        const SPEED: f32 = 1e5;
        const RATE: f32 = 1e7;
        let (wall, dash) = (self.wall_jump, self.dash);
        let ranges = [
            ("tick_rate", Some(self.tick_rate), 10.0, 1000.0),
            ("width", Some(self.width), 1.0, 4096.0),
            ("height", Some(self.height), 1.0, 4096.0),
            ("run_speed", Some(self.run_speed), 1.0, SPEED),
            ("acceleration", self.acceleration, 1.0, RATE),
            ("air_acceleration", self.air_acceleration, 0.0, RATE),
            ("gravity", Some(self.gravity), 1.0, RATE),
            ("max_fall_speed", self.max_fall_speed, 1.0, SPEED),
            ("jump_speed", Some(self.jump_speed), 0.0, SPEED),
            ("jump_cut", self.jump_cut, 0.0, 1.0),
            ("coyote_time", Some(self.coyote_time), 0.0, 1.0),
            ("jump_buffer", Some(self.jump_buffer), 0.0, 1.0),
            ("climb_speed", self.climb_speed, 1.0, SPEED),
            ("air_jumps", Some(f32::from(self.air_jumps)), 0.0, 8.0),
            ("wall_slide_speed", self.wall_slide_speed, 0.0, SPEED),
            (
                "wall_jump.speed_x",
                wall.map(|wall| wall.speed_x),
                0.0,
                SPEED,
            ),
            (
                "wall_jump.speed_y",
                wall.map(|wall| wall.speed_y),
                1.0,
                SPEED,
            ),
            ("wall_jump.lock", wall.map(|wall| wall.lock), 0.0, 1.0),
            ("dash.speed", dash.map(|dash| dash.speed), 1.0, SPEED),
            ("dash.duration", dash.map(|dash| dash.duration), 0.001, 5.0),
            ("safe_fall", self.safe_fall, 0.0, 1e6),
            ("step_height", Some(self.step_height), 0.0, self.height),
            ("max_slope", Some(self.max_slope), 0.0, 8.0),
        ];
        ranges
            .into_iter()
            .try_for_each(|(key, value, least, most)| {
                value.map_or(Ok(()), |value| {
                    CharacterError::unless_within(key, value, least, most)
                })
            })
    }
}
