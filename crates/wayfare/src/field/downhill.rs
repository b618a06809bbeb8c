//! Reads a step off a field. A step starts a cheapest path if the label falls by just what it costs.

use super::Distances;
use super::labels::lengths;
use super::spread::Method;
use crate::grid::Steps;
use crate::{Cell, Cost, Direction};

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
        let best = self.falls(cell) & self.steps(cell).0;
        let straight = best & Steps::STRAIGHT.0;
        Steps(if straight != 0 { straight } else { best }).next()
    }

    /// The directions in which the label of a cell that has one falls by just the cost of a step.
    /// The values of unreached cells lie too far below to be mistaken for that.
    #[inline(always)]
    fn falls(&self, cell: Cell) -> u8 {
        let (field, window, mut falls) = (self.field, self.field.plan.window, 0);
        let index = window.index(cell);
        if let Method::FourWay = field.method {
            let values = &field.four_way.labels.values;
            for step in Direction::STRAIGHT {
                falls |=
                    u8::from(values[window.step(index, step)] + 1 == values[index]) << step as u8;
            }
        } else {
            let values = &field.dijkstra.labels.values;
            for step in Direction::ALL {
                let there = values[window.step(index, step)];
                falls |=
                    u8::from(there + self.step_cost(cell, step) == values[index]) << step as u8;
            }
        }
        falls
    }

    #[inline(always)]
    fn step_cost(&self, cell: Cell, step: Direction) -> u64 {
        let cost = match self.field.method {
            Method::EightWay => self.footing.cost_range().0,
            _ => self.cost(cell.step(step)).map_or(0, Cost::get),
        };
        lengths(self.movement)[usize::from(step.is_diagonal())] * u64::from(cost)
    }

    /// The best step off a threat's own cell, whose label owes nothing to its neighbours.
    #[cold]
    fn way_out(&self, threat: Cell) -> Option<Direction> {
        let danger = |step: Direction| {
            let there = self.field.label(threat.step(step))?;
            let danger = there + self.step_cost(threat, step);
            (there < self.field.flight.peak).then_some((danger, step.is_diagonal(), step))
        };
        Some(self.steps(threat).filter_map(danger).min()?.2)
    }
}
