//! Tests of the readers, in one program so that they link once.

mod fuzz;
mod inventory;
mod ldtk;
mod limits;
mod objects;
mod public_data;
mod rules;
mod shapes;
mod support;
mod text;
mod tiled;
