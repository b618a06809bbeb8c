//! What a pilot reports.

use crate::platformer::{NoRoute, ShapeId};

/// What a pilot is doing, or why it is not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Status {
    /// It has no order.
    #[default]
    Idle,
    /// It is on its way.
    Moving,
    /// It is at a door, and waits for the game to take it through.
    AtDoor(ShapeId),
    /// It stands at its goal. On a patrol or while roaming, this lasts for one tick.
    Arrived,
    /// It stands as near to its goal as it can get.
    Nearest,
    /// It stays where it is, and tries again when anything changes.
    NoRoute(NoRoute),
    /// The graph has a route, but not one that works in the real world.
    Stuck,
    /// The character is dead. The order still stands, for when it comes back.
    Dead,
}
