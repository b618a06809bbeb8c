//! Reads a step off a field. A step starts a cheapest path if the label falls by just what it costs.

use super::Distances;
use super::labels::lengths;
use crate::{Cell, Direction};

impl Distances<'_> {
    /// The first step of a cheapest path from a cell. There is none where that path ends, or
    /// where the cell has no distance.
    ///
    /// Of equally good steps it takes a straight one before a diagonal, then the first clockwise
    /// from north.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Direction> {
        let cell = cell.into();
        let here = self.field.label(cell)?;
        if self.field.request.fleeing && here == self.field.flight.peak {
            return self.way_out(cell);
        }
        let steps = self.steps(cell);
        let falls =
            |&step: &Direction| steps.contains(step) && self.by_way_of(cell, step) == Some(here);
        (Direction::STRAIGHT.into_iter().find(falls))
            .or_else(|| Direction::DIAGONAL.into_iter().find(falls))
    }

    /// The label that a cell would have if its path began with a given step.
    #[inline(always)]
    fn by_way_of(&self, cell: Cell, step: Direction) -> Option<u64> {
        let next = cell.step(step);
        let length = lengths(self.movement)[usize::from(step.is_diagonal())];
        Some(self.field.label(next)? + length * u64::from(self.cost(next)?.get()))
    }

    /// The best step off a threat's own cell, whose label owes nothing to its neighbours.
    #[cold]
    fn way_out(&self, threat: Cell) -> Option<Direction> {
        let danger = |step: Direction| {
            let is_safer = self.field.label(threat.step(step))? < self.field.flight.peak;
            is_safer.then_some((self.by_way_of(threat, step)?, step.is_diagonal(), step))
        };
        Some(self.steps(threat).filter_map(danger).min()?.2)
    }
}
