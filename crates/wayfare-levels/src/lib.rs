//! Reads level files for [Wayfare](wayfare): text levels, Moving AI maps, Tiled and LDtk.
//!
//! A [`Document`] is a file as it was saved. [`Rules`] say what its contents mean, and the two
//! together give a [`Level`], which is the same whatever the format was.
//!
//! ```
//! use wayfare_levels::Level;
//!
//! let level = Level::from_text("S..#\n.#.G")?;
//! assert_eq!(level.rows(), ["...#", ".#.."]);
//! assert_eq!(level.place("G")?, (3, 1).into());
//! # Ok::<(), wayfare_levels::Error>(())
//! ```

mod document;
mod error;
mod files;
mod level;
pub mod limits;
mod moving_ai;
mod names;
mod rules;
mod text;

pub use document::Document;
pub use error::{Error, ErrorKind};
pub use files::{Files, decode};
pub use level::{Level, Square};
pub use moving_ai::{Scenario, ScenarioRow};
pub use rules::{Edge, Edges, Kind, Rule, Rules, Unmatched};
