//! Narrows a field to the cells that matter to one character, as A* narrows a search.

use super::labels::lengths;
use crate::{Cell, Movement, Ways};

/// Admits the cells through which a way from a goal to one cell might cost no more than a bound.
///
/// Every cheapest path from an admitted cell keeps to admitted cells, so its label is exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub(super) cell: Cell,
    pub(super) bound: u64,
    /// The least that a straight step costs, and what a diagonal one costs beyond that.
    straight: u64,
    surcharge: u64,
}

impl Focus {
    pub(super) fn new(cell: Cell, bound: u64, movement: Movement, cheapest: u8) -> Self {
        let [straight, diagonal] = lengths(movement).map(|length| length * u64::from(cheapest));
        let surcharge = match movement.moves {
            Ways::Four => straight,
            Ways::Eight => diagonal - straight,
        };
        Self {
            cell,
            bound,
            straight,
            surcharge,
        }
    }

    /// What some steps along one axis cost over open ground: if it is the longer axis of the
    /// way, and if it is the shorter. Of the two ways to pair these, the true one costs more.
    #[inline]
    pub(super) fn along_axis(&self, steps: u32) -> [u64; 2] {
        let steps = u64::from(steps);
        [steps * self.straight, steps * self.surcharge]
    }

    /// No way from a cell to the focus costs less.
    #[inline]
    pub(super) fn estimate(&self, cell: Cell) -> u64 {
        let (across, down) = (cell.x.abs_diff(self.cell.x), cell.y.abs_diff(self.cell.y));
        self.along_axis(across.max(down))[0] + self.along_axis(across.min(down))[1]
    }

    #[inline]
    pub(super) fn admits(&self, cell: Cell, label: u64) -> bool {
        label + self.estimate(cell) <= self.bound
    }
}
