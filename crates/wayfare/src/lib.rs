//! Movement AI for 2D games. Hand it a level and a character: it finds the way and drives the
//! character there.
//!
//! ```
//! use wayfare::Grid;
//!
//! let grid = Grid::from_fn(40, 25, |cell| cell.x != 20 || cell.y == 3)?;
//! let path = grid.path((1, 1), (38, 22))?;
//! println!("{:?}", path.waypoints());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To move | Use |
//! | --- | --- |
//! | One character across a map seen from above | [`grid`], [`path`] |
//! | Many toward one goal, or away from a threat | [`field`] |
//! | Monsters that see, chase and never collide | [`sight`], [`crowd`] |
//! | A character over platforms, by real jumps | [`platformer`], [`fit`] |
//! | A body that follows its head | [`snake`], [`worm`] |
//!
//! The library has no files, clock, threads or engine in it, and the same calls give the same
//! results on every target. Cells count from the top left and y points down. The `serde` feature
//! saves whatever is under way, and the `wayfare-levels` crate reads level files.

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
pub use grid::{Corners, Cost, Diagonal, Grid, GridError, Movement, Walker, Ways};
pub use path::{NoPath, Path, Searcher};
pub use random::Random;
