//! The quick way to spread a field for 8-way moves on even ground: a level at a time, where a
//! level is one straight step wide.
//!
//! Most cells are reached by a straight step and have only the next such step to pass on. A runner
//! labels those, one a level, and looks at no wall until the end of its line.

use std::hint::select_unpredictable;

use super::labels::{Labels, lengths};
use super::plan::Plan;
use super::pruning::{NO_HEADING, Pruning};
use super::slots::Slots;
use super::window::Packed;
use crate::grid::{BitGrid, Steps};
use crate::{Direction, Movement};

#[derive(Clone, Debug, Default)]
pub(super) struct EightWay {
    runners: Vec<Runner>,
    /// How many runners have yet to leave this level. They come first in the list.
    running: usize,
    /// The other cells to expand in this level and the two after it.
    levels: [Slots<Arrival>; 3],
    /// What a straight step costs, and a diagonal one.
    steps: [u64; 2],
    /// What each step adds to an index, wrapping round.
    strides: [usize; 8],
    /// The lowest label of the next level. All below it are final.
    pub(super) front: u64,
}

/// A cell and the way that the wave came into it.
#[derive(Clone, Copy, Debug, Default)]
struct Arrival {
    cell: Packed,
    heading: u8,
}

#[derive(Clone, Copy, Debug)]
struct Runner {
    index: u32,
    /// What a step adds to the index, wrapping round.
    stride: u32,
    last_index: u32,
    last: Arrival,
}

/// Shorter lines are not worth a runner.
const SHORTEST_RUN: u32 = 3;

/// A line that leaves the focus is cut into runs of this length, so that little is wasted on it.
const PAST_THE_FOCUS: u32 = 8;

/// The most cells expanded at once, each of which needs room for eight more.
const BATCH: usize = 64;

impl EightWay {
    pub(super) fn start(
        &mut self,
        labels: &mut Labels<u64>,
        plan: &Plan,
        movement: Movement,
        cost: u8,
    ) {
        labels.forget(plan.window.room);
        self.steps = lengths(movement).map(|length| length * u64::from(cost));
        (self.front, self.running) = (self.steps[0], 0);
        self.strides = Direction::ALL.map(|direction| plan.window.step(0, direction));
        self.runners.clear();
        self.runners.reserve(plan.queue_room());
        for level in &mut self.levels {
            level.reset(plan.queue_room() + 8 * BATCH);
        }
        for seed in &plan.seeds {
            labels.set(plan.window.index(seed.cell.cell()), Some(0));
            self.levels[0].push(Arrival {
                cell: seed.cell,
                heading: NO_HEADING,
            });
        }
    }

    /// Spreads until the budget is spent, and tells whether that is all. It is compiled twice, so
    /// that a field with no focus pays nothing for one.
    #[inline(never)]
    pub(super) fn run<const HAS_FOCUS: bool>(
        &mut self,
        labels: &mut Labels<u64>,
        plan: &Plan,
        open: &BitGrid,
        movement: Movement,
        budget: &mut usize,
    ) -> bool {
        while self.front <= plan.limit
            && (!self.runners.is_empty() || self.levels.iter().any(|level| level.count > 0))
        {
            labels.highest = self.front + self.steps[1];
            self.move_runners(labels, budget);
            while *budget > 0 && self.levels[0].count > 0 {
                self.expand::<HAS_FOCUS>(labels, plan, open, movement, budget);
            }
            let [this, next, later] = &mut self.levels;
            if self.running + this.count > 0 {
                return false;
            }
            std::mem::swap(this, next);
            std::mem::swap(next, later);
            self.front += self.steps[0];
            self.running = self.runners.len();
        }
        true
    }

    #[inline]
    fn move_runners(&mut self, labels: &mut Labels<u64>, budget: &mut usize) {
        let (values, base, step) = (&mut labels.values[..], labels.base, self.steps[0]);
        let batch = self.running.min(*budget);
        (self.running, *budget) = (self.running - batch, *budget - batch);
        let mut next = self.levels[1].writer(batch);
        for slot in (self.running..self.running + batch).rev() {
            let runner = &mut self.runners[slot];
            let value = values[runner.index as usize] + step;
            runner.index = runner.index.wrapping_add(runner.stride);
            let ahead = &mut values[runner.index as usize];
            if value - base < ahead.wrapping_sub(base) {
                *ahead = value;
                if runner.index != runner.last_index {
                    continue;
                }
                next.push_if(true, runner.last);
            }
            self.runners.swap_remove(slot);
        }
    }

    #[inline]
    fn expand<const HAS_FOCUS: bool>(
        &mut self,
        labels: &mut Labels<u64>,
        plan: &Plan,
        open: &BitGrid,
        movement: Movement,
        budget: &mut usize,
    ) {
        let (values, base, window) = (&mut labels.values[..], labels.base, plan.window);
        let ([straight, diagonal], pruning) = (self.steps, Pruning::new(movement));
        let focus = plan.focus.filter(|_| HAS_FOCUS);
        let two_levels_on = self.front + straight;
        let strides = self.strides;
        let [this, next, later] = &mut self.levels;
        let arrivals = this.take(BATCH, budget);
        let (mut next, mut later) = (
            next.writer(8 * arrivals.len()),
            later.writer(8 * arrivals.len()),
        );

        for &Arrival { cell, heading } in arrivals {
            let index = window.index(cell.cell());
            let label = values[index] - base;
            if focus.is_some_and(|focus| !focus.admits(cell.cell(), label)) {
                continue;
            }
            let around = open.rows.around(cell.cell());
            let steps = movement.allowed(around).0 & pruning.onward(heading, around);

            if (u32::from(steps) == 1 << heading) & (heading % 2 == 0) {
                let direction = Direction::ALL[usize::from(heading % 8)];
                let stride = strides[direction as usize];
                let (ahead, mut length) = (
                    index.wrapping_add(stride),
                    pruning.run_length(open, cell.cell(), direction),
                );
                if let Some(focus) = focus {
                    let end = cell.cell() + direction.offset() * length as i32;
                    if !focus.admits(end, label + straight * u64::from(length)) {
                        length = length.min(PAST_THE_FOCUS);
                    }
                }
                if length >= SHORTEST_RUN && label + straight < values[ahead].wrapping_sub(base) {
                    values[ahead] = base + label + straight;
                    let cell = Packed::new(cell.cell() + direction.offset() * length as i32);
                    self.runners.push(Runner {
                        index: ahead as u32,
                        stride: stride as u32,
                        last_index: (stride as u32)
                            .wrapping_mul(length)
                            .wrapping_add(index as u32),
                        last: Arrival { cell, heading },
                    });
                    continue;
                }
            }

            for direction in Steps(steps) {
                let label =
                    label + select_unpredictable(direction.is_diagonal(), diagonal, straight);
                let value = &mut values[index.wrapping_add(strides[direction as usize])];
                let better = label < value.wrapping_sub(base);
                *value = select_unpredictable(better, base + label, *value);
                let arrival = Arrival {
                    cell: cell.step(direction),
                    heading: direction as u8,
                };
                next.push_if(better & (label < two_levels_on), arrival);
                later.push_if(better & (label >= two_levels_on), arrival);
            }
        }
    }
}
