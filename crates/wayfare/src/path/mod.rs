//! Shortest paths on a [`Grid`](crate::Grid), exact under every movement rule.
//!
//! [`Grid::path`](crate::Grid::path) answers one question. A [`Searcher`] that you keep answers
//! many, faster and without allocating, and takes a [`Query`] for everything else: several
//! goals, the nearest reachable cell, or a search that spreads over frames.
//! [`Grid::prepare`](crate::Grid::prepare) speeds up a map that rarely changes.

mod area;
mod around;
mod cells;
mod found;
mod goals;
mod index;
mod jump;
mod legs;
mod metric;
mod nearest;
mod query;
mod queue;
mod searcher;
mod smooth;
mod solver;

pub use found::Path;
pub use index::{Budget, Method, Prepared};
pub use query::{NoPath, Outcome, Query};
pub use searcher::Searcher;

pub(crate) use index::Index;

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// The budget is spent.
    Working,
    /// The best path to a goal is known.
    Found,
    /// No goal can be reached.
    Exhausted,
}
