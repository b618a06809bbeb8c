//! The colours that every picture shares: bright actors on a dark, bluish stage.

use crate::Colour;

/// The sky, and what lies around a picture.
pub const BACKGROUND: Colour = Colour::hex(0x12151f);
/// Nothing: ink of this colour shows only as its glyph, in a terminal that has no colour.
pub const CLEAR: Colour = BACKGROUND.faded(0.0);
/// Open ground seen from above.
pub const GROUND: Colour = Colour::hex(0x1c2130);
/// The costliest ground. Cheaper ground is mixed with [`GROUND`].
pub const ROUGH: Colour = Colour::hex(0x7a5c36);
/// Solids.
pub const WALL: Colour = Colour::hex(0x4b5675);
/// One-way platforms, ladders and ropes.
pub const WOOD: Colour = Colour::hex(0xb88a58);
/// Lettering.
pub const TEXT: Colour = Colour::hex(0xe6eaf5);
/// Lettering and marks that should not draw the eye.
pub const MUTED: Colour = Colour::hex(0x8e98b5);

/// An accent.
pub const RED: Colour = Colour::hex(0xf2596b);
/// An accent.
pub const ORANGE: Colour = Colour::hex(0xfa9a4b);
/// An accent.
pub const YELLOW: Colour = Colour::hex(0xffd45e);
/// An accent.
pub const GREEN: Colour = Colour::hex(0x74d97f);
/// An accent.
pub const TEAL: Colour = Colour::hex(0x45d0c4);
/// An accent.
pub const BLUE: Colour = Colour::hex(0x5ca9ff);
/// An accent.
pub const PURPLE: Colour = Colour::hex(0xab8cff);
/// An accent.
pub const PINK: Colour = Colour::hex(0xf58ad0);

/// A way that was found.
pub const PATH: Colour = YELLOW;
/// Where a way begins.
pub const START: Colour = GREEN;
/// Where a way should end.
pub const GOAL: Colour = PINK;
/// What kills.
pub const HAZARD: Colour = RED;

/// Colours for telling things apart, such as agents. They repeat after eight.
pub const fn series(index: usize) -> Colour {
    [BLUE, ORANGE, GREEN, PINK, YELLOW, TEAL, PURPLE, RED][index % 8]
}

/// A scale from near (0, light and warm) to far (1, dark and cool).
pub fn heat(share: f32) -> Colour {
    const STOPS: [u32; 5] = [0xffe08a, 0xf58f5c, 0xc2497d, 0x66308f, 0x221c56];
    let along = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f32;
    let stop = (along as usize).min(STOPS.len() - 2);
    Colour::hex(STOPS[stop]).mixed(Colour::hex(STOPS[stop + 1]), along - stop as f32)
}
