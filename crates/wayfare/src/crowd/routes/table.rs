//! A route under any rule: a distance field, boiled down to a byte a cell.

use super::sparse::{Sparse, span};
use crate::Cell;
use crate::field::{BLOCK_SIDE, Block};
use crate::grid::Steps;

const SIDE: i32 = BLOCK_SIDE as i32;
/// The work of reading one block.
const BLOCK_WORK: u64 = 12;

#[inline]
fn place_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SIDE.ilog2(), cell.y >> SIDE.ilog2())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    blocks: Sparse<Block>,
    /// Whether it has the steps from every cell that has any.
    pub(super) is_complete: bool,
    /// How many drafts have gone into it, and the work that the last took.
    pub(super) drafts: u8,
    pub(super) work: u64,
}

impl Table {
    /// The best steps from a cell, or none if no field has got to it.
    #[inline(always)]
    pub(super) fn best(&self, cell: Cell) -> u8 {
        let (x, y) = (cell.x as usize % BLOCK_SIDE, cell.y as usize % BLOCK_SIDE);
        (self.blocks.get(place_of(cell))).map_or(0, |block| block[y][x])
    }

    /// Leaves a cell with no steps.
    pub(super) fn clear(&mut self, cell: Cell) {
        self.blocks.entry(place_of(cell))[cell.y as usize % BLOCK_SIDE]
            [cell.x as usize % BLOCK_SIDE] = 0;
    }

    /// Whether an edit of a cell could change what has been found for a body of some size.
    pub(super) fn borders(&self, cell: Cell, size: u8) -> bool {
        let first = place_of(cell - Cell::new(1, 1) * i32::from(size));
        let last = place_of(cell + Cell::new(1, 1));
        let is_made = |x, y| self.blocks.get(Cell::new(x, y)).is_some();
        (first.y..=last.y).any(|y| (first.x..=last.x).any(|x| is_made(x, y)))
    }

    /// Adds a draft to what it has, if it has had any.
    pub(super) fn take_in(&mut self, draft: &Draft) {
        if self.drafts == 0 {
            let first = draft.places.first().copied().unwrap_or_default();
            let bounds = draft.places.iter().copied().fold((first, first), span);
            self.blocks.reset(bounds, draft.places.len());
        }
        self.drafts = self.drafts.saturating_add(1);
        for (&place, new) in draft.places.iter().zip(&draft.blocks) {
            let block = self.blocks.entry(place).as_flattened_mut();
            for (steps, new) in block.iter_mut().zip(new.as_flattened()) {
                *steps |= new;
            }
        }
    }
}

/// The blocks of a field as they are read off it, outward from its goals.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// Where the field is known to have distances, as a list and by place.
    places: Vec<Cell>,
    is_listed: Sparse<bool>,
    /// For the first of the places.
    blocks: Vec<Block>,
}

impl Draft {
    pub(super) fn start(&mut self, goals: &[Cell]) {
        let first = goals.first().copied().map(place_of).unwrap_or_default();
        self.places.clear();
        self.blocks.clear();
        self.is_listed.reset((first, first), 0);
        goals.iter().for_each(|&goal| self.list(place_of(goal)));
    }

    #[inline]
    fn list(&mut self, place: Cell) {
        if !std::mem::replace(self.is_listed.entry(place), true) {
            self.places.push(place);
        }
    }

    /// Reads blocks until `work` comes to `limit`, and says whether that was all of them.
    #[inline]
    pub(super) fn read(
        &mut self,
        best_steps: impl Fn(Cell) -> (Block, Steps),
        work: &mut u64,
        limit: u64,
    ) -> bool {
        while let Some(&place) = self.places.get(self.blocks.len()) {
            if *work >= limit {
                return false;
            }
            *work += BLOCK_WORK;
            let (block, onward) = best_steps(place * SIDE);
            self.blocks.push(block);
            for direction in onward {
                self.list(place.step(direction));
            }
        }
        true
    }
}
