use std::ops::BitOr;

/// What fills one square of a side-view level. Kinds combine with `|`.
///
/// ```
/// use wayfare::platformer::Tile;
///
/// let hatch = Tile::ONE_WAY | Tile::LADDER;
/// assert!(hatch.has(Tile::LADDER));
/// assert_eq!(Tile::SOLID | Tile::SLOPE_UP, Tile::SOLID);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(super) kinds: u8,
    /// A slope's height at each side, in steps of `1 / FULL` of the tile.
    heights: [u8; 2],
}

/// Divides evenly into halves, thirds, quarters, fifths, eighths and sixteenths.
const FULL: u8 = 240;
const SLOPE: u8 = 32;

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self::of(0);
    /// Blocks from every side.
    pub const SOLID: Self = Self::of(1);
    /// Its top can be stood on, jumped up through and dropped down through.
    pub const ONE_WAY: Self = Self::of(2);
    /// Can be climbed. The top of a ladder is a one-way platform.
    pub const LADDER: Self = Self::of(4);
    /// Can be crossed hand over hand, with the feet level with the bottom of the tile.
    pub const ROPE: Self = Self::of(8);
    /// Fatal to touch.
    pub const HAZARD: Self = Self::of(16);
    /// Ground that rises to the right, `/`.
    pub const SLOPE_UP: Self = Self::sloped([0, FULL]);
    /// Ground that falls to the right, `\`.
    pub const SLOPE_DOWN: Self = Self::sloped([FULL, 0]);

    const fn of(kinds: u8) -> Self {
        Self {
            kinds,
            heights: [0; 2],
        }
    }

    const fn sloped(heights: [u8; 2]) -> Self {
        Self {
            kinds: SLOPE,
            heights,
        }
    }

    /// Solid ground with these heights at its two sides, each from 0 (none) to 1 (the whole tile).
    pub fn slope(left: f32, right: f32) -> Self {
        match [left, right].map(|share| (share.clamp(0.0, 1.0) * f32::from(FULL)).round() as u8) {
            [0, 0] => Self::EMPTY,
            [FULL, FULL] => Self::SOLID,
            heights => Self::sloped(heights),
        }
    }

    /// The tile that one of `#=H-^/\.` or a space stands for in a text level.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '#' => Self::SOLID,
            '=' => Self::ONE_WAY,
            'H' => Self::LADDER,
            '-' => Self::ROPE,
            '^' => Self::HAZARD,
            '/' => Self::SLOPE_UP,
            '\\' => Self::SLOPE_DOWN,
            '.' | ' ' => Self::EMPTY,
            _ => return None,
        })
    }

    /// Whether the tile is of any kind that `other` is. All slopes are one kind.
    #[inline]
    pub const fn has(self, other: Self) -> bool {
        self.kinds & other.kinds != 0
    }

    /// The heights that [`Tile::slope`] was given, if this is a slope.
    #[inline]
    pub fn slope_heights(self) -> Option<(f32, f32)> {
        let share = |side: usize| f32::from(self.heights[side]) / f32::from(FULL);
        (self.kinds & SLOPE != 0).then(|| (share(0), share(1)))
    }
}

#[cfg(feature = "serde")]
impl Tile {
    /// As it is saved: a byte of kinds, and above that one for each of a slope's heights.
    pub(super) fn number(self) -> u32 {
        u32::from_le_bytes([self.kinds, self.heights[0], self.heights[1], 0])
    }

    pub(super) fn from_number(number: u32) -> Option<Self> {
        let [kinds, left, right, rest] = number.to_le_bytes();
        let highest = if kinds & SLOPE == 0 { 0 } else { FULL };
        (kinds < 2 * SLOPE && left.max(right) <= highest && rest == 0).then_some(Self {
            kinds,
            heights: [left, right],
        })
    }
}

impl BitOr for Tile {
    type Output = Self;

    /// Solid beats slope beats one-way, and of two slopes the second wins. The rest add up.
    fn bitor(self, other: Self) -> Self {
        let kinds = self.kinds | other.kinds;
        if kinds & Self::SOLID.kinds != 0 {
            return Self::of(kinds & !(SLOPE | Self::ONE_WAY.kinds));
        }
        match [other, self]
            .into_iter()
            .find(|tile| tile.kinds & SLOPE != 0)
        {
            Some(slope) => Self {
                kinds: kinds & !Self::ONE_WAY.kinds,
                ..slope
            },
            None => Self::of(kinds),
        }
    }
}

impl From<bool> for Tile {
    /// Solid for `true`.
    fn from(solid: bool) -> Self {
        if solid { Self::SOLID } else { Self::EMPTY }
    }
}
