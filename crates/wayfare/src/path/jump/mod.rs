//! Jump point search (Harabor and Grastien, 2011 and 2014), for maps of one cost.
//!
//! Among equally short paths it considers only those that take diagonal steps first, and such a
//! path turns only at the corner of a wall. So `scan` reads bit rows for the corners that lie
//! ahead, `graph` remembers what it found until an edit comes near, and `search` runs A* on that.

mod graph;
mod scan;
mod search;

pub(super) use scan::Scanner;
pub(super) use search::JumpSearch;
