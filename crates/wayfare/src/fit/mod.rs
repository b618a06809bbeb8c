//! Matching a character to a recording.
