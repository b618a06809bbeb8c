use super::{Arena, Worm};
use crate::{Point, Rect};

/// Why an arena or a worm refused a call. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WormError {
    /// A side is under 1 pixel or over [`Arena::MAX_SIDE`].
    #[error("an arena cannot be {0} x {1}: each side must be from 1 to {max} pixels", max = Arena::MAX_SIDE)]
    Size(f32, f32),
    /// An obstacle has no area, or lies far outside any arena.
    #[error("an obstacle cannot run from {} to {}", .0.min, .0.max)]
    Obstacle(Rect),
    /// The arena has given out all 2³² ids.
    #[error("this arena has no ids left for more obstacles")]
    OutOfIds,
    /// One of the [`Settings`](super::Settings) is out of range.
    #[error("a worm's `{name}` must be {range}")]
    Setting {
        /// The field of [`Settings`](super::Settings).
        name: &'static str,
        /// What it may be.
        range: &'static str,
    },
    /// A point is infinite or NaN.
    #[error("{0} is not a place")]
    NotFinite(Point),
    /// A distance is negative, NaN or past [`Worm::MAX_ADVANCE`].
    #[error("a worm cannot advance {0} pixels: the distance must be from 0 to {max} dots", max = Worm::MAX_ADVANCE)]
    Distance(f32),
    /// The head would start in an obstacle or a wall.
    #[error("there is no room for the worm's head")]
    NoRoom,
    /// The arena's size or edges are not those that the worm was made for.
    #[error("this worm was made for an arena of another size or with other edges")]
    OtherArena,
}
