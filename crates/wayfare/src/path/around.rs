//! The eight neighbours of a cell, read in the few instructions that a search can afford.

use crate::grid::{Footing, Steps, Surface};
use crate::{Cell, Cost, Direction};

/// Where a search reads costs: straight from a table, or through a walker's prices.
pub(super) trait Ground: Copy {
    /// Which neighbours of a cell are open, and what each costs. `index` is the cell's.
    fn around(self, cell: Cell, index: usize) -> (Steps, [Cost; 8]);
}

impl Ground for &Footing {
    #[inline(always)]
    fn around(self, cell: Cell, index: usize) -> (Steps, [Cost; 8]) {
        let block = block(self.costs(), index, self.stride());
        (
            self.open().rows.around(cell),
            each_way(|way| pick(block, way)),
        )
    }
}

impl Ground for Surface<'_> {
    #[inline(always)]
    fn around(self, cell: Cell, _: usize) -> (Steps, [Cost; 8]) {
        let mut costs = [Cost::WALL; 8];
        for way in Direction::ALL {
            costs[way as usize] = self.cost(cell.step(way));
        }
        (
            Steps::from_flags(each_way(|way| !costs[way as usize].is_wall())),
            costs,
        )
    }
}

/// The three rows of three around an index.
#[inline(always)]
pub(super) fn block<T>(table: &[T], index: usize, stride: usize) -> [&[T]; 3] {
    // Sums of 32-bit numbers cannot overflow here, which spares half of the bounds checks.
    let (corner, stride) = ((index - stride - 1) as u32 as usize, stride as u32 as usize);
    let row = |first: usize| &table[first..first + 3];
    [row(corner), row(corner + stride), row(corner + 2 * stride)]
}

#[inline(always)]
pub(super) fn pick<T: Copy>(block: [&[T]; 3], way: Direction) -> T {
    block[(way.offset().y + 1) as usize][(way.offset().x + 1) as usize]
}

/// Spelt out, because `map` on an array of eight is left as a call that takes longer than all
/// the rest of an expansion.
#[inline(always)]
pub(super) fn each_way<T>(value: impl Fn(Direction) -> T) -> [T; 8] {
    let value = |way: usize| value(Direction::ALL[way]);
    [
        value(0),
        value(1),
        value(2),
        value(3),
        value(4),
        value(5),
        value(6),
        value(7),
    ]
}
