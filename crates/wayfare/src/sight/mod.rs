//! Line of sight and field of view.
