//! Crowds, through their public API.

mod chaos;
mod checker;
mod random_runs;
#[path = "../reference/mod.rs"]
mod reference;
