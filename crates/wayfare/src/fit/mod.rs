//! Matching a character to a recording of a game's own.
//!
//! No level is needed. Floors, walls and ceilings are inferred from where the recording stops
//! short, and the built-in controller is replayed between them under the recorded buttons.

mod collisions;
mod keys;
mod recording;
mod replay;
mod search;

use crate::Point;
use crate::platformer::{Buttons, Character, CharacterError};
use recording::Recording;
use search::Search;

/// One frame of a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// In seconds, from any start.
    pub time: f64,
    /// Any fixed point of the body, in pixels. The y axis may point either way.
    pub position: Point,
    /// What was held. It may have produced this frame, or be about to produce the next.
    pub buttons: Buttons,
}

/// The character that matches a recording best, and how well it does.
///
/// ```
/// use wayfare::fit::{Fit, Sample};
/// use wayfare::platformer::{Actor, Buttons, Character, Terrain};
///
/// let (terrain, hero) = (Terrain::from_fn(99, 9, 16.0, |cell| cell.y == 8)?, Character::default());
/// let mut player = Actor::new(&hero, &terrain, terrain.feet_in((2, 7)));
/// let mut samples = Vec::new();
/// for frame in 0..200 {
///     let buttons = Buttons::RIGHT.when(frame > 5) | Buttons::JUMP.when(frame > 60);
///     let seen = player.observed();
///     samples.push(Sample { time: seen.time, position: seen.position, buttons });
///     player.step(&hero, &terrain, buttons);
/// }
///
/// let fit = Fit::new(&samples)?;
/// assert_eq!((fit.character.run_speed, fit.character.gravity), (130.0, 1000.0));
/// assert!(fit.undetermined.contains(&"jump_cut")); // jump was never let go
/// assert_eq!(fit.parts_at, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The best match.
    pub character: Character,
    /// The base keys that the recording does not pin down: it would match about as well if one
    /// were 1% off. `width` and `height` are always among them: a smaller body between thicker walls
    /// would make the very same recording.
    pub undetermined: Vec<&'static str>,
    /// The root mean square of the distance between the recording and its replay, in pixels. Each
    /// axis is put right wherever the recording is held still along it, as on a floor.
    pub error: f32,
    /// The first sample at which that distance is more than a pixel beyond the recording's rounding.
    pub parts_at: Option<usize>,
    /// Whether the recording's y axis was found to point up.
    pub y_up: bool,
    /// Whether each sample's buttons were found to be those that produced it, not the next.
    pub logged_after_step: bool,
}

/// Why a recording cannot be matched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// Too short or too long.
    #[error(
        "a recording needs from {least} to {most} frames, and this has {0}",
        least = Fit::MIN_SAMPLES,
        most = Fit::MAX_SAMPLES
    )]
    Length(usize),
    /// A sample is NaN or infinite, or absurdly far away.
    #[error("the time or position of frame {0} is not a usable number")]
    Number(usize),
    /// Time runs backward.
    #[error("frame {0} is earlier than the one before it")]
    Backward(usize),
    /// The frames are too close together or too far apart.
    #[error("the recording has {0:.3} frames a second, not 10 to 1000; time must be in seconds")]
    Rate(f64),
    /// There is nothing to learn from.
    #[error("the character never moves, or no button is ever pressed")]
    Idle,
    /// The starting point, or the best match, is not a usable character.
    #[error("{0}; positions must be in pixels")]
    Character(#[from] CharacterError),
}

impl Fit {
    /// The fewest samples in a recording.
    pub const MIN_SAMPLES: usize = 10;
    /// The most samples in a recording: ten minutes at 60 a second.
    pub const MAX_SAMPLES: usize = 36_000;

    /// Matches a recording. Keys that it says nothing about are left out where they can be, and
    /// are otherwise those of the built-in `hero`.
    pub fn new(samples: &[Sample]) -> Result<Self, FitError> {
        let plain = Character {
            acceleration: None,
            air_acceleration: None,
            max_fall_speed: None,
            jump_cut: None,
            coyote_time: 0.0,
            climb_speed: None,
            ..Character::default()
        };
        Self::starting_from(samples, plain)
    }

    /// Matches a recording, taking the size, the abilities and whatever else it says nothing about
    /// from `base`.
    pub fn starting_from(samples: &[Sample], base: Character) -> Result<Self, FitError> {
        base.check()?;
        let rough =
            |late| Recording::new(samples, late).map(|recording| Search::rough(recording, base));
        let (early, late) = (rough(false)?, rough(true)?);
        let logged_after_step = late.beats(&early);
        let mut search = if logged_after_step { late } else { early };
        search.finish();

        let undetermined = search.settle(&base);
        search.character.check()?;
        let (error, parts_at) =
            replay::compare(&search.recording, &search.character, &search.stage);
        Ok(Self {
            character: search.character,
            undetermined,
            error,
            parts_at,
            y_up: search.recording.y_up,
            logged_after_step,
        })
    }
}
