use super::Cell;

/// One of the eight compass directions, numbered clockwise from north (up) = 0.
///
/// ```
/// use wayfare::Direction;
///
/// assert_eq!(Direction::North.turned(2), Direction::East);
/// assert_eq!(Direction::toward((0, 0).into(), (5, 9).into()), Some(Direction::SouthEast));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
    ];

    /// The four that are not diagonal, clockwise from north.
    pub const STRAIGHT: [Self; 4] = [North, East, South, West];

    /// The four diagonals, clockwise from north-east.
    pub const DIAGONAL: [Self; 4] = [NorthEast, SouthEast, SouthWest, NorthWest];

    /// The direction given by the signs of the offset between two cells, if they differ.
    #[inline]
    pub fn toward(from: Cell, to: Cell) -> Option<Self> {
        const BY_SIGN: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let column = to.x.cmp(&from.x) as i32 + 1;
        let row = to.y.cmp(&from.y) as i32 + 1;
        BY_SIGN[row as usize][column as usize]
    }

    /// The change of cell in one step.
    #[inline]
    pub const fn offset(self) -> Cell {
        const ACROSS: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const DOWN: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
        Cell::new(ACROSS[self as usize], DOWN[self as usize])
    }

    /// Turned clockwise by eighths of a circle, or anticlockwise if they are negative.
    #[inline]
    #[must_use]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(eighths) & 7) as usize]
    }

    /// Turned by half a circle.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// Whether a step changes both coordinates.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }
}
