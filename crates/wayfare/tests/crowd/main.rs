//! Crowds, through their public API.

mod behaviours;
mod chaos;
mod checker;
mod classics;
mod jams;
mod random_runs;
#[path = "../reference/mod.rs"]
mod reference;
#[cfg(feature = "serde")]
mod saving;
mod stage;
mod work;
