//! Side-view navigation: where a character can go, and the buttons that take it there.
//!
//! Describe the level as a [`Terrain`] and the character as a [`Character`] or a [`Controller`] of
//! your own. Bake a [`JumpGraph`] of the two, and give each character a [`Pilot`].

mod bake;
mod character;
mod controller;
mod fingerprint;
mod flags;
mod gait;
mod graph;
mod link;
mod physics;
mod pilot;
mod platform;
mod profile;
mod program;
mod route;
mod terrain;

pub use bake::BakeError;
pub use character::{Character, CharacterError, CharacterState, Dash, WallJump};
pub use controller::{Actor, Body, Contact, Controller, Motion, Observed};
pub use flags::{Buttons, Moves};
pub use graph::JumpGraph;
pub use link::{Link, LinkId};
pub use pilot::{Pilot, Status};
pub use platform::{Platform, PlatformId, PlatformKind};
pub use route::{Goal, NoRoute, Preferences, Reach, Route, Router, Start};
pub use terrain::{
    Edge, Edges, Material, Mover, MoverId, Piece, SKIN, ShapeId, Terrain, TerrainError, Tile, View,
};
