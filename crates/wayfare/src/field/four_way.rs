//! The quickest way to spread a field: breadth first, for 4-way moves on even ground.
//!
//! A wave that runs along a row need only turn where a wall beside it ends, as every other cell
//! above and below is reached as soon from the cell behind. So runners label the rows, one cell a
//! level, and only the cells where the wave may turn look at the map.

use std::hint::select_unpredictable;

use super::labels::Labels;
use super::plan::Plan;
use super::slots::Slots;
use crate::grid::BitRows;

#[derive(Clone, Debug, Default)]
pub(super) struct FourWay {
    /// In steps. Each is final as soon as it is written.
    pub(super) labels: Labels<u32>,
    runners: Slots<Runner>,
    /// How many runners have yet to leave this level. They come first in the list.
    running: usize,
    /// The indices of the cells in this level where the wave goes every way.
    forks: Slots<u32>,
    next_forks: Slots<u32>,
    level: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Runner {
    index: u32,
    /// 1 for east, -1 for west.
    heading: i8,
    steps_left: u8,
    /// Whether its last cell is a fork, and not a dead end.
    forks: bool,
}

/// How far one read of a row sees to either side.
const SIGHT: u32 = BitRows::WINDOW / 2;

impl FourWay {
    pub(super) fn start(&mut self, plan: &Plan) {
        self.labels.forget(plan.window.room);
        (self.level, self.running) = (0, 0);
        self.runners.reset(plan.queue_room());
        self.forks.reset(plan.queue_room());
        self.next_forks.reset(plan.queue_room());
        for seed in &plan.seeds {
            let index = plan.window.index(seed.cell.cell());
            self.labels.set(index, Some(0));
            self.forks.push(index as u32);
        }
    }

    /// Spreads until the budget is spent, and tells whether that is all.
    pub(super) fn run(&mut self, plan: &Plan, open: &BitRows, budget: &mut usize) -> bool {
        let most_steps = plan.limit / plan.cheapest_step;
        while self.runners.count + self.forks.count > 0 && u64::from(self.level) < most_steps {
            self.labels.highest = self.level + 1;
            self.move_runners(budget);
            self.fork(plan, open, budget);
            if self.running + self.forks.count > 0 {
                return false;
            }
            std::mem::swap(&mut self.forks, &mut self.next_forks);
            self.level += 1;
            self.running = self.runners.count;
        }
        true
    }

    #[inline]
    fn move_runners(&mut self, budget: &mut usize) {
        let (values, base) = (&mut self.labels.values[..], self.labels.base);
        let value = base + self.level + 1;
        let batch = self.running.min(*budget);
        (self.running, *budget) = (self.running - batch, *budget - batch);
        let mut forks = self.forks.writer(batch);
        let mut count = self.runners.count;
        let runners = self.runners.entries();
        for slot in (self.running..self.running + batch).rev() {
            let runner = &mut runners[slot];
            if runner.steps_left == 0 {
                forks.push_if(runner.forks, runner.index);
            } else {
                runner.index = runner.index.wrapping_add_signed(runner.heading.into());
                runner.steps_left -= 1;
                let ahead = &mut values[runner.index as usize];
                if *ahead < base {
                    *ahead = value;
                    continue;
                }
            }
            count -= 1;
            runners[slot] = runners[count];
        }
        self.runners.count = count;
    }

    #[inline]
    fn fork(&mut self, plan: &Plan, open: &BitRows, budget: &mut usize) {
        let (values, base) = (&mut self.labels.values[..], self.labels.base);
        let (value, window) = (base + self.level + 1, plan.window);
        let forks = self.forks.take(usize::MAX, budget);
        let mut next = self.next_forks.writer(2 * forks.len());
        let mut runners = self.runners.writer(2 * forks.len());
        for &index in forks {
            let first = open.position(window.cell(index)) - SIGHT as usize;
            let above = open.ahead(first - open.stride());
            let (row, below) = (open.ahead(first), open.ahead(first + open.stride()));
            let mut claim = |index: u32, line: u64, bit: u32| {
                let slot = &mut values[index as usize];
                let claimed = (line >> bit & 1 == 1) & (*slot < base);
                *slot = select_unpredictable(claimed, value, *slot);
                claimed
            };
            for (index, line) in [
                (index - window.stride as u32, above),
                (index + window.stride as u32, below),
            ] {
                next.push_if(claim(index, line, SIGHT), index);
            }

            let turns = above & !(above << 1) | below & !(below << 1) | 1 << (2 * SIGHT - 1);
            let steps = ((turns | !row >> 1) >> (SIGHT + 1)).trailing_zeros();
            let east = Runner {
                index: index + 1,
                heading: 1,
                steps_left: steps as u8,
                forks: turns >> (SIGHT + 1 + steps) & 1 == 1,
            };
            runners.push_if(claim(east.index, row, SIGHT + 1), east);

            let turns = above & !(above >> 1) | below & !(below >> 1) | 1 << 1;
            let steps = ((turns | !row << 1) << (64 - SIGHT)).leading_zeros();
            let west = Runner {
                index: index - 1,
                heading: -1,
                steps_left: steps as u8,
                forks: turns >> (SIGHT - 1 - steps) & 1 == 1,
            };
            runners.push_if(claim(west.index, row, SIGHT - 1), west);
        }
    }
}
