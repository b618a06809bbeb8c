//! Paths on a grid.
