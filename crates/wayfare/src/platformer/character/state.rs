//! What changes about the built-in character from tick to tick.

use crate::platformer::{Buttons, Motion, Moves};

/// A timer with less than this left has run out, whatever the rounding.
pub(super) const SPENT: f32 = 1e-4;

/// One [`Character`](super::Character) from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CharacterState {
    /// Where it is and how it moves. A game may write to this, to shove it.
    pub motion: Motion,
    pub(super) held: Buttons,
    pub(super) moves: Moves,
    pub(super) faces_left: bool,
    /// Whether letting go of jump would still cut this jump short.
    pub(super) can_cut: bool,
    pub(super) can_dash: bool,
    pub(super) air_jumps: u8,
    /// Seconds left of each grace or effect.
    pub(super) coyote: f32,
    pub(super) buffer: f32,
    pub(super) lock: f32,
    pub(super) dash: f32,
    /// The y that a fall is measured from.
    pub(super) peak: f32,
    /// The steepness of the ground underfoot.
    pub(super) slope: f32,
}

impl CharacterState {
    /// Whether the last direction pressed was left.
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    /// Whether a dash is under way.
    pub fn is_dashing(&self) -> bool {
        self.dash > SPENT
    }
}
