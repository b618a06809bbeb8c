//! Movement AI for 2D games.

pub mod crowd;
pub mod field;
pub mod fit;
mod geometry;
pub mod grid;
pub mod path;
pub mod platformer;
mod random;
#[cfg(feature = "serde")]
mod saved;
pub mod sight;
pub mod snake;
pub mod worm;

pub use geometry::{Cell, Direction, Point, Rect};
pub use grid::{Corners, Cost, Diagonal, Grid, GridError, Movement, Moves, Walker};
pub use path::{NoPath, Path, Searcher};
pub use random::Random;
