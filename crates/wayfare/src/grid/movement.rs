use std::f64::consts::SQRT_2;
use std::fmt;

use super::{Cost, GridError};
use crate::{Cell, Direction};

/// How a character steps across a grid. Paths, fields and crowds all follow this one rule.
///
/// A step costs its length times the cost of the cell entered. The default is 8-way, never
/// cuts a corner, counts a diagonal as the square root of 2, and is one cell in size.
///
/// ```
/// use wayfare::{Corners, Movement};
///
/// let ogre = Movement { size: 2, ..Movement::default() };
/// let rat = Movement { corners: Corners::Always, ..Movement::default() };
/// let tank = Movement::FOUR_WAY;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Movement {
    /// Whether diagonal steps exist.
    pub moves: Ways,
    /// How many walls a diagonal step may brush past.
    pub corners: Corners,
    /// The length of a diagonal step.
    pub diagonal: Diagonal,
    /// The side of the square body in cells, from 1 to [`Movement::MAX_SIZE`]. A body is placed
    /// by its top left cell and pays for the costliest cell under it.
    pub size: u8,
}

/// The directions in which a character steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Ways {
    /// Up, down, left and right.
    Four,
    /// Diagonals too.
    Eight,
}

/// When a diagonal step may cut a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Corners {
    /// Both cells beside the step must be open.
    Never,
    /// It may pass one wall, but not squeeze between two.
    One,
    /// Only the cell entered matters.
    Always,
}

impl Corners {
    /// Bit by bit, whether a diagonal step may pass between two sides that are open or not.
    #[inline]
    pub(crate) fn pass(self, one_side: u8, other_side: u8) -> u8 {
        match self {
            Self::Never => one_side & other_side,
            Self::One => one_side | other_side,
            Self::Always => u8::MAX,
        }
    }
}

/// The length of a diagonal step, where a straight one is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Diagonal {
    /// The square root of 2, its true length.
    Root2,
    /// 1, as in most roguelikes.
    One,
}

impl Movement {
    /// The largest body, in cells a side.
    pub const MAX_SIZE: u8 = 32;

    /// The default rule.
    pub const EIGHT_WAY: Self = Self {
        moves: Ways::Eight,
        corners: Corners::Never,
        diagonal: Diagonal::Root2,
        size: 1,
    };

    /// No diagonal steps.
    pub const FOUR_WAY: Self = Self {
        moves: Ways::Four,
        ..Self::EIGHT_WAY
    };

    /// Every step counts 1, and diagonals may cut any corner.
    pub const ROGUELIKE: Self = Self {
        corners: Corners::Always,
        diagonal: Diagonal::One,
        ..Self::EIGHT_WAY
    };

    /// A walker with this rule and its own prices for cells.
    pub fn priced(self, price: Price<'_>) -> Walker<'_> {
        Walker {
            movement: self,
            price: Some(price),
        }
    }

    /// The length of one step.
    #[inline]
    pub fn step_length(self, direction: Direction) -> f64 {
        if direction.is_diagonal() && self.diagonal == Diagonal::Root2 {
            SQRT_2
        } else {
            1.0
        }
    }

    /// The rule itself: which steps are allowed, given the neighbours where the body fits.
    #[inline]
    pub(crate) fn allowed(self, open: Steps) -> Steps {
        let diagonals = match self.moves {
            Ways::Four => 0,
            Ways::Eight => (self.corners).pass(open.0.rotate_left(1), open.0.rotate_right(1)),
        };
        Steps(open.0 & (Steps::STRAIGHT.0 | diagonals))
    }

    /// The corner rule for a line that crosses cells diagonally. Under 4-way moves such a line
    /// stands for straight steps, and so cuts no corner.
    #[inline]
    pub(crate) fn corners_on_lines(self) -> Corners {
        match self.moves {
            Ways::Four => Corners::Never,
            Ways::Eight => self.corners,
        }
    }

    /// Whether cells that touch only at a corner are joined. Under every other rule a diagonal
    /// step can be replaced by two straight ones.
    #[inline]
    pub(crate) fn squeezes(self) -> bool {
        self.moves == Ways::Eight && self.corners == Corners::Always
    }

    /// Refuses a body size outside the limits.
    #[inline]
    pub fn check(self) -> Result<(), GridError> {
        match self.size {
            1..=Self::MAX_SIZE => Ok(()),
            size => Err(GridError::BodySize(size)),
        }
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::EIGHT_WAY
    }
}

/// One character's own cost for a cell, given the grid's. It may raise or lower a cost, forbid
/// a cell or open a wall. It is asked only about cells on the map, and must keep its answers
/// the same for the length of a query.
pub type Price<'a> = &'a dyn Fn(Cell, Cost) -> Cost;

/// Who is walking: a movement rule, and perhaps prices that hold for this character alone.
///
/// Calls that take a walker also take a plain [`Movement`].
///
/// ```
/// use wayfare::{Cell, Cost, Direction, Grid, Movement};
///
/// let door = Cell::new(1, 0);
/// let grid = Grid::from_fn(3, 1, |cell| cell != door)?;
/// let with_key = |cell, cost| if cell == door { Cost::new(2) } else { cost };
///
/// let rule = Movement::default();
/// assert!(grid.steps((0, 0), rule).is_empty());
/// assert!(grid.steps((0, 0), rule.priced(&with_key)).contains(Direction::East));
/// # Ok::<(), wayfare::GridError>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Walker<'a> {
    /// How it steps.
    pub movement: Movement,
    /// Its own prices, if any.
    pub price: Option<Price<'a>>,
}

impl From<Movement> for Walker<'_> {
    #[inline]
    fn from(movement: Movement) -> Self {
        Self {
            movement,
            price: None,
        }
    }
}

impl fmt::Debug for Walker<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Walker")
            .field("movement", &self.movement)
            .field("priced", &self.price.is_some())
            .finish()
    }
}

/// A set of directions. As an iterator it yields them clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steps(pub(crate) u8);

impl Steps {
    pub(crate) const STRAIGHT: Self = Self(0b0101_0101);

    /// The set whose flags, clockwise from north, are true.
    #[inline(always)]
    pub(crate) fn from_flags(flags: [bool; 8]) -> Self {
        Self(
            flags
                .iter()
                .rfold(0, |bits, &flag| bits * 2 + u8::from(flag)),
        )
    }

    /// Whether a direction is in the set.
    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether the set has no direction.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Given a cell's open neighbours: the headings that a diagonal-first shortest path over even
    /// ground may leave on, after it arrives on one (Harabor and Grastien, 2011).
    #[inline]
    pub(crate) const fn onward(self, arrival: Direction, cuts_corners: bool) -> u8 {
        // Turned so that bit 0 is straight on, bit 2 is to the right and bit 6 to the left.
        let walls = !self.0.rotate_right(arrival as u32);
        let headings = if arrival.is_diagonal() {
            0b1000_0011 | (walls & 0b1000) >> 1 | (walls & 0b10_0000) << 1
        } else if cuts_corners {
            1 | (walls & 0b100) >> 1 | (walls & 0b100_0000) << 1
        } else {
            1 | ((walls >> 3 & 1) * 0b110) | ((walls >> 5 & 1) * 0b1100_0000)
        };
        headings.rotate_left(arrival as u32)
    }
}

impl Iterator for Steps {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = Direction::ALL[std::num::NonZero::new(self.0)?.trailing_zeros() as usize];
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Steps {}

impl FromIterator<Direction> for Steps {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let bits = directions.into_iter().map(|direction| 1 << direction as u8);
        Self(bits.fold(0, |set, bit| set | bit))
    }
}
