//! Turns what each agent wishes into steps that do not collide.
//!
//! The method is priority inheritance with backtracking (Okumura, Machida, Défago and Tamura,
//! 2019). An agent claims the cell that it wants. Whoever stands there must decide next, and
//! leave if it can. If it cannot, the first tries its next choice.

mod choice;
mod corridor;
mod mover;
mod push;

pub(super) use choice::beside;
pub(super) use mover::{Mover, Role, State, Wish};
pub(super) use push::{Guide, Resolver};
