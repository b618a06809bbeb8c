//! Side-view navigation: where a character can go, and the buttons that take it there.

mod character;
mod controller;
mod flags;
mod terrain;

pub use character::{Character, CharacterError, CharacterState, Dash, WallJump};
pub use controller::{Actor, Body, Contact, Controller, Motion, Observed};
pub use flags::{Buttons, Moves};
pub use terrain::{
    Edge, Edges, Material, Mover, MoverId, Piece, SKIN, ShapeId, Terrain, TerrainError, Tile, View,
};
