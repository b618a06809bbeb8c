//! Frees the jams that pushing and backing out cannot.
//!
//! The ground round a stalled agent is taken as a sliding puzzle, whose pieces are the agents on
//! it. If the puzzle can be solved, they act out the solution while everyone else carries on.

mod board;
mod rescuer;
mod script;
mod search;
mod solver;

pub(super) use rescuer::Rescuer;
pub(super) use script::Scripts;
