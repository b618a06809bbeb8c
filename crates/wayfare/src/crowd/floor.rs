use super::body::Body;
use crate::grid::Steps;
use crate::{Cell, Direction};

/// Who stands on each cell, and who has claimed it for the coming step.
#[derive(Clone, Debug, Default)]
pub(super) struct Floor {
    width: u32,
    height: u32,
    /// Occupant and claimant as index + 1, so that untouched zeroed memory is an empty floor.
    /// There is a frame one cell thick.
    spots: Vec<[u32; 2]>,
    offsets: [i32; 8],
}

/// A cell of the floor or its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u32);

impl Floor {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let stride = width as i32 + 2;
        Self {
            width,
            height,
            spots: vec![[0; 2]; stride as usize * (height as usize + 2)],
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
        (self.spots[spot.0 as usize][0] as usize).checked_sub(1)
    }

    #[inline]
    pub(super) fn claimant(&self, spot: Spot) -> Option<usize> {
        (self.spots[spot.0 as usize][1] as usize).checked_sub(1)
    }

    /// Those of some steps that lead onto an occupied cell.
    #[inline(always)]
    pub(super) fn occupied(&self, spot: Spot, steps: u8) -> u8 {
        let those = |directions: [Direction; 4]| {
            let bit = |step| u8::from(self.occupant(self.step(spot, step)).is_some()) << step as u8;
            directions.into_iter().fold(0, |set, step| set | bit(step))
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

    #[inline]
    pub(super) fn claim(&mut self, spot: Spot, index: Option<usize>) {
        self.spots[spot.0 as usize][1] = index.map_or(0, |index| index as u32 + 1);
    }

    /// Puts an agent on those of its cells that are on the map, and drops any claim to them.
    #[inline(always)]
    pub(super) fn enter(&mut self, body: Body, index: usize) {
        self.update(body, |spot| *spot = [index as u32 + 1, 0]);
    }

    /// Takes an agent off its cells, but for any that another has already entered.
    #[inline(always)]
    pub(super) fn leave(&mut self, body: Body, index: usize) {
        self.update(body, |[occupant, _]| {
            *occupant *= u32::from(*occupant != index as u32 + 1);
        });
    }

    #[inline(always)]
    fn update(&mut self, body: Body, change: impl Fn(&mut [u32; 2])) {
        let mut update = |cell| {
            if let Some(spot) = self.find(cell) {
                change(&mut self.spots[spot.0 as usize]);
            }
        };
        if body.size == 1 {
            update(body.cell);
        } else {
            body.cells().for_each(update);
        }
    }
}
