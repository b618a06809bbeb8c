//! The plugin in apps with no window, on a clock that the tests turn.

mod game;
mod grid;
mod platformer;
