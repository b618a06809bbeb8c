//! Platformer graphs and routes.
