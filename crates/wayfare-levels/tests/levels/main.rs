//! Tests of the readers, in one program so that they link once.

mod fuzz;
mod ldtk;
mod limits;
mod public_data;
mod rules;
mod shapes;
mod support;
mod survey;
mod text;
mod tiled;
