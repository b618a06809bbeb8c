use std::fmt;
use std::ops::{Add, Mul, Sub};

use super::Direction;

/// A square of a grid, counted from the top left. Also an offset between two squares.
///
/// Calls that take a cell also take a tuple, an array or a `mint` type.
///
/// ```
/// use wayfare::{Cell, Direction};
///
/// let cell = Cell::from((3, 4));
/// assert_eq!(cell.step(Direction::North), Cell::new(3, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing downward.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbouring cell in a direction.
    #[inline]
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    /// The square of the straight-line distance to another cell.
    #[inline]
    pub fn distance_squared(self, other: Self) -> u64 {
        let across = u64::from(self.x.abs_diff(other.x));
        let down = u64::from(self.y.abs_diff(other.y));
        (across * across).saturating_add(down * down)
    }

    /// Each coordinate reduced to -1, 0 or 1.
    #[inline]
    #[must_use]
    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }
}

// Arithmetic wraps, so that a cell far off the map stays a wrong place and never becomes a panic.

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.wrapping_mul(factor), self.y.wrapping_mul(factor))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.x, self.y)
    }
}
