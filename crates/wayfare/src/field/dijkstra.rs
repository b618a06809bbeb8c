//! The general way to spread a field: Dijkstra's algorithm, backwards from the goals.

use std::hint::select_unpredictable;

use super::buckets::{Batch, Buckets};
use super::labels::{Labels, lengths};
use super::plan::{Plan, Seed};
use super::window::{Packed, Window};
use crate::grid::Steps;
use crate::{Cell, Cost, Direction, Movement};

#[derive(Clone, Debug, Default)]
pub(super) struct Dijkstra {
    /// Those that the queue's front has passed are final.
    pub(super) labels: Labels<u64>,
    pub(super) queue: Buckets,
    /// How many of the plan's seeds have joined the queue.
    sown: usize,
    /// The cells that the plan's focus has kept from spreading.
    outside: Vec<Packed>,
    /// The slack that the focus allows, and what it will next be widened by.
    slack: u64,
    widening: u64,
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
        self.outside.clear();
    }

    /// Begins with the narrowest focus that could do, as the cost of the way is not yet known.
    pub(super) fn narrow(&mut self, plan: &mut Plan, slack: u64) {
        (self.slack, self.widening) = (slack, slack);
        self.outside.reserve(plan.queue_room());
        if let Some(focus) = &mut plan.focus {
            let least = |seed: &Seed| seed.label + focus.estimate(seed.cell.cell());
            focus.bound = plan.seeds.iter().map(least).min().unwrap_or(0) + 2 * slack;
        }
    }

    /// After a run, tells whether the focus was too narrow. If so, it sets up another run, from
    /// the cells that were left outside.
    pub(super) fn widen(&mut self, plan: &mut Plan) -> bool {
        let Some(focus) = plan.focus.as_mut().filter(|_| !self.outside.is_empty()) else {
            return false;
        };
        let found = (plan.window.find(focus.cell)).and_then(|index| self.labels.get(index));
        match found.map(|label| label + self.slack) {
            Some(enough) if enough <= focus.bound => return false,
            Some(enough) => focus.bound = enough,
            None => focus.bound += self.widening,
        }
        self.widening += self.widening / 2;
        plan.seeds.clear();
        plan.seeds.reserve(self.outside.capacity());
        for cell in self.outside.drain(..) {
            let index = plan.window.index(cell.cell());
            let label = self.labels.get(index);
            plan.seeds.extend(label.map(|label| Seed { label, cell }));
            self.labels.set(index, None);
        }
        plan.seeds
            .sort_unstable_by_key(|seed| (seed.label, seed.cell.0));
        self.queue.rewind();
        self.sown = 0;
        true
    }

    /// Spreads from the plan's seeds until the budget is spent, and tells whether that is all.
    /// `ground` is asked once about each cell, as it is settled.
    #[inline]
    pub(super) fn run(
        &mut self,
        plan: &Plan,
        movement: Movement,
        budget: &mut usize,
        ground: &mut impl FnMut(Cell) -> (Cost, Steps),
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
                self.settle(plan, movement, Extent::Range, until, budget, ground);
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
        let lengths = lengths(movement);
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
            if let Some(focus) = &plan.focus {
                for slot in 0..std::mem::take(&mut fresh) {
                    let cell = Packed(cells[slot]);
                    if focus.admits(cell.cell(), values[window.index(cell.cell())] - base) {
                        cells[fresh] = cell.0;
                        fresh += 1;
                    } else {
                        self.outside.push(cell);
                    }
                }
            }

            for cell in cells[..fresh].iter().copied().map(Packed) {
                let index = window.index(cell.cell());
                let label = values[index] - base;
                let (cost, steps) = ground(cell.cell());
                let straight = label + lengths[0] * u64::from(cost.get());
                let diagonal = label + lengths[1] * u64::from(cost.get());
                let mut round = Neighbours {
                    values,
                    window,
                    cell,
                    index,
                    steps,
                    base,
                    bias,
                };
                if straight <= limit {
                    queue.push(straight, round.relax::<0>(straight, queue.end_of(straight)));
                    highest = highest.max(straight);
                }
                if diagonal <= limit && steps.0 & !Steps::STRAIGHT.0 != 0 {
                    queue.push(diagonal, round.relax::<1>(diagonal, queue.end_of(diagonal)));
                    highest = highest.max(diagonal);
                }
            }
        }
        self.labels.highest = highest;
    }
}

/// The cells round one that has just been settled.
struct Neighbours<'a> {
    values: &'a mut [u64],
    window: Window,
    cell: Packed,
    index: usize,
    steps: Steps,
    base: u64,
    /// Taken off values to compare them. Less the base, an unreached cell's value wraps round to
    /// above every label. Less 0, it lies below them all and is never improved.
    bias: u64,
}

impl Neighbours<'_> {
    /// Offers a label to every second neighbour from direction `FIRST`, without a branch, and marks
    /// those that are not yet in its bucket, which ends at `bucket_end`.
    #[inline(always)]
    fn relax<const FIRST: usize>(&mut self, label: u64, bucket_end: u64) -> [(Packed, bool); 4] {
        let origin = self.base - self.bias;
        let mut onward = [(self.cell, false); 4];
        for (turn, onward) in onward.iter_mut().enumerate() {
            let direction = Direction::ALL[FIRST + 2 * turn];
            let value = &mut self.values[self.window.step(self.index, direction)];
            let old = select_unpredictable(
                self.steps.contains(direction),
                value.wrapping_sub(self.bias),
                0,
            );
            *value = select_unpredictable(origin + label < old, self.base + label, *value);
            *onward = (self.cell.step(direction), old >= origin + bucket_end);
        }
        onward
    }
}
