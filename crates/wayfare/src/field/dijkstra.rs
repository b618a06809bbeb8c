//! The general way to spread a field: Dijkstra's algorithm, backwards from the goals.

use std::hint::select_unpredictable;

use super::buckets::{Batch, Buckets};
use super::labels::{Labels, length};
use super::plan::Plan;
use super::window::Packed;
use crate::grid::Steps;
use crate::{Cell, Cost, Direction, Movement};

#[derive(Clone, Debug, Default)]
pub(super) struct Dijkstra {
    /// Those that the queue's front has passed are final.
    pub(super) labels: Labels<u64>,
    pub(super) queue: Buckets,
    /// How many of the plan's seeds have joined the queue.
    sown: usize,
}

/// Where a run may spread.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// To any cell in range.
    Range,
    /// Only to cells that already have a label.
    Labelled,
}

impl Dijkstra {
    pub(super) fn start(&mut self, plan: &Plan, cost_range: (u8, u8)) {
        self.labels.forget(plan.window.room);
        self.queue.reset(cost_range, plan.queue_room());
        self.sown = 0;
    }

    /// Spreads from the plan's seeds until the budget is spent, and tells whether that is all.
    /// `ground` is asked once about each cell, as it is settled.
    #[inline]
    pub(super) fn run(
        &mut self,
        plan: &Plan,
        movement: Movement,
        budget: &mut usize,
        mut ground: impl FnMut(Cell) -> (Cost, Steps),
    ) -> bool {
        while *budget > 0 {
            let next = plan.seeds.get(self.sown);
            if let Some(seed) =
                next.filter(|seed| seed.label < self.queue.end_of(self.queue.front()))
            {
                let index = plan.window.index(seed.cell.cell());
                let old = self.labels.get(index).unwrap_or(u64::MAX);
                self.labels.set(index, Some(seed.label.min(old)));
                let unqueued = old >= self.queue.end_of(seed.label);
                self.queue.push(seed.label, [(seed.cell, unqueued)]);
                self.sown += 1;
                *budget -= 1;
            } else if next.is_none() && self.queue.is_empty() {
                return true;
            } else {
                let until = next.map(|seed| seed.label);
                self.settle(plan, movement, Extent::Range, until, budget, &mut ground);
            }
        }
        self.sown == plan.seeds.len() && self.queue.is_empty()
    }

    /// Settles cells until the front reaches the bucket of `until`, or else the queue is empty, or
    /// until the budget is spent.
    #[inline]
    pub(super) fn settle(
        &mut self,
        plan: &Plan,
        movement: Movement,
        extent: Extent,
        until: Option<u64>,
        budget: &mut usize,
        ground: &mut impl FnMut(Cell) -> (Cost, Steps),
    ) {
        let (window, base) = (plan.window, self.labels.base);
        let (values, queue) = (&mut self.labels.values[..], &mut self.queue);
        // Less the base, an unreached cell's value wraps round to above every label. Left as it
        // is, it lies below them all.
        let (bias, limit) = match extent {
            Extent::Range => (base, plan.limit),
            Extent::Labelled => (0, u64::MAX),
        };
        let (mut batch, mut highest) = (Batch::default(), self.labels.highest);
        while *budget > 0 && !(queue.is_empty() && until.is_none()) {
            let until = until.unwrap_or(u64::MAX);
            queue.move_up(until);
            if until < queue.end_of(queue.front()) {
                break;
            }
            // A cell that was improved into an earlier bucket has left an entry behind.
            let cells = queue.take(*budget, &mut batch);
            let mut fresh = 0;
            for slot in 0..cells.len() {
                cells[fresh] = cells[slot];
                fresh += usize::from(
                    values[window.index(Packed(cells[slot]).cell())] >= base + queue.front(),
                );
            }
            *budget -= fresh;

            for cell in cells[..fresh].iter().copied().map(Packed) {
                let index = window.index(cell.cell());
                let label = values[index] - base;
                let (cost, steps) = ground(cell.cell());
                for first in [Direction::North, Direction::NorthEast] {
                    let label = label + length(movement, first) * u64::from(cost.get());
                    if label > limit || steps.0 & Steps::STRAIGHT.0 << first as u8 == 0 {
                        continue;
                    }
                    highest = highest.max(label);
                    let (ours, later) = (base - bias + label, base - bias + queue.end_of(label));
                    let mut onward = [(cell, false); 4];
                    for (turn, onward) in (0..).zip(&mut onward) {
                        let direction = first.turned(2 * turn);
                        let value = &mut values[window.step(index, direction)];
                        let old = select_unpredictable(
                            steps.contains(direction),
                            value.wrapping_sub(bias),
                            0,
                        );
                        *value = select_unpredictable(ours < old, base + label, *value);
                        *onward = (cell.step(direction), old >= later);
                    }
                    queue.push(label, onward);
                }
            }
        }
        self.labels.highest = highest;
    }
}
