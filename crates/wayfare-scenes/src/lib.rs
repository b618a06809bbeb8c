//! Pictures as data, and Wayfare's demo games. This crate knows no screen: the `wayfare` command
//! turns a [`Picture`] into terminal text, SVG, PNG or GIF, and the playground onto a canvas.

mod colour;
pub mod draw;
pub mod games;
pub mod palette;
mod picture;
mod survey;

pub use colour::{Colour, Ink};
pub use picture::{Picture, Shape, in_cells, middle, square};
pub use survey::{Access, Survey};
