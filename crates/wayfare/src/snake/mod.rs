//! Snakes on a grid.
