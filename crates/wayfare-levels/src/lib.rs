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

mod character;
mod document;
mod drawing;
mod error;
mod files;
mod format;
mod inventory;
mod ldtk;
mod level;
pub mod limits;
mod moving_ai;
mod names;
mod paint;
mod recording;
mod rules;
mod text;
mod tiled_map;

pub use character::{character_from_toml, character_to_toml, load_character};
pub use document::Document;
pub use drawing::{Form, Value};
pub use error::{Error, ErrorKind};
pub use files::{Files, decode};
pub use inventory::{Entry, Inventory, Topic};
pub use level::{Level, Object, Shape, Square};
pub use moving_ai::{Scenario, ScenarioRow};
pub use recording::{load_recording, recording_from_csv};
pub use rules::{Amount, Kind, Rule, Rules, Track, Unmatched};
