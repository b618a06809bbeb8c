//! Routes: for one aim, the steps that start a cheapest path from each cell.
//!
//! Agents with the same aim and rule share a route. Each is worked out only as far as it is
//! asked about, and the answers are exact, so how much of it is at hand never changes a move.
//!
//! `store` keeps the routes, and `budget` and `payment` decide which are found on a tick. A
//! `search` makes a `flood` where it can, and otherwise has a `survey` spread a field for a `table`.

mod budget;
mod flood;
mod payment;
mod quest;
mod route;
mod scout;
mod search;
mod sparse;
mod store;
mod survey;
mod table;

pub(super) use budget::Budget;
pub(super) use store::{RouteId, Routes};
