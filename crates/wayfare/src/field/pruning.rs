//! Which steps a wave need not try on even ground, after Harabor and Grastien's jump point search.
//!
//! A step is left out if the cell that the wave came from has a shorter way to the same place, or
//! an equal way that ends in a straight step.

use crate::grid::{BitGrid, BitRows, Steps};
use crate::{Cell, Corners, Direction, Movement};

/// The heading of a goal, from which the wave goes every way.
pub(super) const NO_HEADING: u8 = 8;

/// The steps worth trying under one movement rule.
#[derive(Clone, Copy)]
pub(super) struct Pruning {
    /// By heading, then by the open neighbours.
    onward: &'static [[u8; 256]; 9],
    cuts_corners: bool,
}

impl Pruning {
    pub(super) fn new(movement: Movement) -> Self {
        static TABLES: [[[u8; 256]; 9]; 2] = [table(false), table(true)];
        let cuts_corners = movement.corners != Corners::Never;
        let onward = &TABLES[usize::from(cuts_corners)];
        Self {
            onward,
            cuts_corners,
        }
    }

    #[inline]
    pub(super) fn onward(self, heading: u8, around: Steps) -> u8 {
        self.onward[usize::from(heading)][usize::from(around.0)]
    }

    /// How many steps a wave takes along a straight heading before it has more to do than go on,
    /// as far as one read tells. The first step must be open.
    #[inline]
    pub(super) fn run_length(self, open: &BitGrid, cell: Cell, heading: Direction) -> u32 {
        let offset = heading.offset();
        let (lines, cell) = if offset.y == 0 {
            (&open.rows, cell)
        } else {
            (&open.columns, Cell::new(cell.y, cell.x))
        };
        let position = lines.position(cell);
        let read = |position| {
            if offset.x + offset.y > 0 {
                lines.ahead(position)
            } else {
                lines.behind(position).reverse_bits()
            }
        };
        let (left, middle, right) = (
            read(position - lines.stride()),
            read(position),
            read(position + lines.stride()),
        );
        // A wall beside the line ends. The wave turns just before that if it can cut the corner.
        let openings = (left & !(left << 1)) | (right & !(right << 1));
        let stops = openings >> u32::from(self.cuts_corners) | !middle >> 1;
        (stops & !1).trailing_zeros().min(BitRows::WINDOW - 2)
    }
}

const fn table(cuts_corners: bool) -> [[u8; 256]; 9] {
    let mut table = [[u8::MAX; 256]; 9];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (heading, around) = (entry / 256, entry % 256);
        table[heading][around] = Steps(around as u8).onward(Direction::ALL[heading], cuts_corners);
        entry += 1;
    }
    table
}
