//! Agents that share a grid.
