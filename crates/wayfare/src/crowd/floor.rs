use std::hint::select_unpredictable;

use super::body::Body;
use crate::grid::Steps;
use crate::{Cell, Direction};

/// Who stands on each cell, and who has claimed it for the coming step.
#[derive(Clone, Debug, Default)]
pub(super) struct Floor {
    width: u32,
    height: u32,
    /// For each cell, inside a frame one cell thick: its occupant's index + 1, above the bits of
    /// any claim. So untouched zeroed memory is an empty floor.
    spots: Vec<u32>,
    offsets: [i32; 8],
}

/// A claim is this flag and the direction of the step onto the cell, which leads from the claimant.
const CLAIMED: u32 = 8;
const CLAIM_BITS: u32 = 4;

/// A cell of the floor or its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u32);

impl Floor {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let stride = width as i32 + 2;
        Self {
            width,
            height,
            spots: vec![0; stride as usize * (height as usize + 2)],
            offsets: Direction::ALL.map(|step| step.offset().y * stride + step.offset().x),
        }
    }

    #[inline]
    pub(super) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    #[inline]
    pub(super) fn find(&self, cell: Cell) -> Option<Spot> {
        ((cell.x as u32) < self.width && (cell.y as u32) < self.height).then(|| self.spot(cell))
    }

    /// The spot of a cell that is known to be on the map.
    #[inline]
    pub(super) fn spot(&self, cell: Cell) -> Spot {
        Spot((cell.y + 1) as u32 * (self.width + 2) + (cell.x + 1) as u32)
    }

    #[inline]
    pub(super) fn step(&self, spot: Spot, direction: Direction) -> Spot {
        Spot(spot.0.wrapping_add_signed(self.offsets[direction as usize]))
    }

    #[inline]
    pub(super) fn occupant(&self, spot: Spot) -> Option<usize> {
        (self.spots[spot.0 as usize] as usize >> CLAIM_BITS).checked_sub(1)
    }

    #[inline]
    pub(super) fn claimant(&self, spot: Spot) -> Option<usize> {
        let bits = self.spots[spot.0 as usize];
        if bits & CLAIMED == 0 {
            return None;
        }
        self.occupant(self.step(spot, Direction::ALL[bits as usize % 8].opposite()))
    }

    /// Those of some steps that lead onto an occupied cell.
    #[inline(always)]
    pub(super) fn occupied(&self, spot: Spot, steps: u8) -> u8 {
        let those = |directions: [Direction; 4]| {
            let mut set = 0;
            for step in directions {
                set |= u8::from(self.occupant(self.step(spot, step)).is_some()) << step as u8;
            }
            set
        };
        let has_diagonals = steps & !Steps::STRAIGHT.0 != 0;
        let diagonals = if has_diagonals {
            those(Direction::DIAGONAL)
        } else {
            0
        };
        (those(Direction::STRAIGHT) | diagonals) & steps
    }

    #[inline]
    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        self.occupant(self.find(cell)?)
    }

    /// Claims a spot for whoever would enter it by a step, or drops the claim.
    #[inline]
    pub(super) fn claim(&mut self, spot: Spot, step: Option<Direction>) {
        let bits = &mut self.spots[spot.0 as usize];
        *bits = *bits >> CLAIM_BITS << CLAIM_BITS | step.map_or(0, |step| CLAIMED | step as u32);
    }

    /// Puts an agent on those of its cells that are on the map, and drops any claim to them.
    pub(super) fn enter(&mut self, body: Body, index: usize) {
        self.update(body, |spot| *spot = standing(index));
    }

    /// Takes an agent off its cells, but for any that another has already entered. Claims go too.
    pub(super) fn leave(&mut self, body: Body, index: usize) {
        self.update(body, |bits| vacate(bits, index));
    }

    /// Moves an agent by a step from its spot.
    #[inline(always)]
    pub(super) fn shift(&mut self, body: Body, spot: Spot, step: Direction, index: usize) {
        if body.size == 1 {
            let to = self.step(spot, step);
            vacate(&mut self.spots[spot.0 as usize], index);
            self.spots[to.0 as usize] = standing(index);
        } else {
            self.leave(body, index);
            self.enter(body.stepped(step), index);
        }
    }

    fn update(&mut self, body: Body, change: impl Fn(&mut u32)) {
        for cell in body.cells() {
            if let Some(spot) = self.find(cell) {
                change(&mut self.spots[spot.0 as usize]);
            }
        }
    }
}

/// The bits of a spot on which an agent stands, with no claim.
#[inline(always)]
fn standing(index: usize) -> u32 {
    (index as u32 + 1) << CLAIM_BITS
}

#[inline(always)]
fn vacate(bits: &mut u32, index: usize) {
    *bits = select_unpredictable(*bits >> CLAIM_BITS == index as u32 + 1, 0, *bits);
}
