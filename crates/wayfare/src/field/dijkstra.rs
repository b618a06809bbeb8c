//! The general way to spread a field: Dijkstra's algorithm, backwards from the goals.

use super::buckets::Buckets;
use super::labels::{Labels, length};
use super::plan::Plan;
use super::window::Packed;
use crate::grid::Steps;
use crate::{Cell, Cost, Direction, Movement};

#[derive(Clone, Debug, Default)]
pub(super) struct Dijkstra {
    labels: Labels<u64>,
    pub(super) queue: Buckets,
    /// No label written in this run is higher.
    highest: u64,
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
    pub(super) fn start(&mut self, plan: &Plan, cheapest: u8) {
        let base = self.labels.base + self.highest + 1;
        self.labels.forget(plan.window.room, base, 1 << 62);
        self.queue.reset(cheapest, plan.queue_room());
        (self.highest, self.sown) = (0, 0);
    }

    /// The label at an index, which may yet fall if the front has not passed it.
    #[inline]
    pub(super) fn label(&self, index: usize) -> Option<u64> {
        self.labels.values[index].checked_sub(self.labels.base)
    }

    #[inline]
    pub(super) fn set_label(&mut self, index: usize, label: Option<u64>) {
        self.highest = self.highest.max(label.unwrap_or(0));
        self.labels.values[index] = label.map_or(0, |label| self.labels.base + label);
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
                next.filter(|seed| self.queue.same_bucket(seed.label, self.queue.front()))
            {
                let index = plan.window.index(seed.cell.cell());
                let old = self.label(index).unwrap_or(u64::MAX);
                if seed.label < old {
                    self.set_label(index, Some(seed.label));
                    if !self.queue.same_bucket(seed.label, old) {
                        self.queue.push(seed.label, seed.cell);
                    }
                }
                self.sown += 1;
                *budget -= 1;
            } else if next.is_none() && self.queue.is_empty() {
                return true;
            } else {
                let until = next.map_or(u64::MAX, |seed| seed.label);
                self.settle(plan, movement, Extent::Range, until, budget, &mut ground);
            }
        }
        self.sown == plan.seeds.len() && self.queue.is_empty()
    }

    /// Settles cells until the front reaches the bucket of `until`, or the budget is spent.
    #[inline]
    pub(super) fn settle(
        &mut self,
        plan: &Plan,
        movement: Movement,
        extent: Extent,
        until: u64,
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
        let (mut left, mut highest) = (*budget, self.highest);
        while left > 0 {
            let Some(packed) = queue.pop() else {
                if queue.is_empty() && until == u64::MAX {
                    break;
                }
                queue.move_up(until);
                if queue.same_bucket(queue.front(), until) {
                    break;
                }
                continue;
            };
            let cell = packed.cell();
            let index = window.index(cell);
            let label = values[index] - base;
            // A cell that was improved into an earlier bucket has left this entry behind.
            if label < queue.front() {
                continue;
            }
            left -= 1;
            let (cost, steps) = ground(cell);
            let mut relax = |first: Direction| {
                let label = label + length(movement, first) * u64::from(cost.get());
                if label > limit {
                    return;
                }
                highest = highest.max(label);
                let mut better = 0;
                for direction in [0, 2, 4, 6].map(|turn| first.turned(turn)) {
                    let old = values[window.step(index, direction)].wrapping_sub(bias);
                    better |= u8::from(base - bias + label < old) << direction as u8;
                }
                for direction in Steps(better & steps.0) {
                    let value = &mut values[window.step(index, direction)];
                    let old = std::mem::replace(value, base + label).wrapping_sub(base);
                    if !queue.same_bucket(label, old) {
                        queue.push(label, Packed::step(packed, direction));
                    }
                }
            };
            relax(Direction::North);
            relax(Direction::NorthEast);
        }
        (*budget, self.highest) = (left, highest);
    }
}
