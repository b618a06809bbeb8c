//! Top-down maps: cells, what they cost, edits, and the one rule for "may I step there".
//!
//! A [`Grid`] holds the map. A [`Movement`] says how a character steps across it, and a
//! [`Walker`] adds that character's own opinion of what cells cost.

mod bits;
mod cost;
mod footing;
mod journal;
mod map;
mod movement;
mod opacity;
mod regions;
#[cfg(feature = "serde")]
mod saved;
mod surface;

pub use cost::Cost;
pub use journal::Revision;
pub use map::{Grid, GridError};
pub use movement::{Corners, Diagonal, Movement, Price, Steps, Walker, Ways};

pub(crate) use bits::{BitGrid, BitRows};
pub(crate) use footing::Footing;
pub(crate) use surface::Surface;
