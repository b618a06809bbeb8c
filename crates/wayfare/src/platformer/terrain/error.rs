//! Why terrain is refused.

use super::Terrain;
use crate::{Cell, Point};

/// Why a terrain or a part of one was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TerrainError {
    /// The level is empty or too large.
    #[error(
        "a side-view level of {0} x {1} tiles of {2} px is out of range: it needs 1 to {tiles} tiles of at least 1 px, and at most {extent} px a side",
        tiles = Terrain::MAX_TILES,
        extent = Terrain::MAX_EXTENT
    )]
    Size(u32, u32, f32),
    /// A point is NaN, infinite or too far out.
    #[error("the point {0} is not within {extent} px of the origin", extent = Terrain::MAX_EXTENT)]
    Point(Point),
    /// A shape has too few or too many points.
    #[error("this shape has {found} points, but needs from {least} to {most}", most = Terrain::MAX_POINTS)]
    PointCount {
        /// How many it has.
        found: usize,
        /// How many it needs.
        least: usize,
    },
    /// The shapes are too intricate or too large to hold.
    #[error(
        "the level's shapes are too many, too large or too intricate: they may take up {} pieces",
        Terrain::MAX_PIECES
    )]
    Intricate,
    /// A rectangle is inside out.
    #[error("the rectangle at {0} has a negative width or height")]
    InsideOut(Point),
    /// A door takes a negative or endless time.
    #[error("a door's `seconds` must be 0 or more, not {0}")]
    DoorSeconds(f32),
    /// A moving platform goes nowhere.
    #[error("a moving platform needs a width, a track with some length, and a speed above 0")]
    Track,
    /// A cell is not in the level.
    #[error("the cell {0} is outside the level")]
    Outside(Cell),
    /// A text level holds something that is not in the legend.
    #[error("{0:?} at {1} is not one of `#=H-^/\\.`, a space or a letter")]
    Symbol(char, Cell),
}
