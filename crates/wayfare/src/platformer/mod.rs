//! Side-view navigation.
