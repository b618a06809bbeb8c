//! How levels and the library's results look, so that every front end shows them alike.

pub mod crowd;
pub mod field;
mod level;
pub mod path;
pub mod platformer;
pub mod snake;

pub use level::{from_above, from_side, grid, markers, movers};
