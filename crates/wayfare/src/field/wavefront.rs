//! The quick way to spread a field where every step costs the same: breadth first.

use super::labels::{Labels, STRAIGHT};
use super::plan::Plan;
use super::window::Packed;
use crate::grid::{Footing, Steps};
use crate::{Direction, Movement, Moves};

#[derive(Clone, Debug, Default)]
pub(super) struct Wavefront {
    /// In steps.
    labels: Labels<u32>,
    /// The cells `level` steps from a goal that have yet to be expanded.
    front: Vec<Packed>,
    /// The cells one step further.
    next: Vec<Packed>,
    level: u32,
    /// The last level in range.
    last_level: u64,
    /// What one step costs.
    step: u64,
}

impl Wavefront {
    pub(super) fn start(&mut self, plan: &Plan, cost: u8) {
        let base = self.labels.base + self.level + 2;
        self.labels.forget(plan.window.room, base, 1 << 31);
        for queue in [&mut self.front, &mut self.next] {
            queue.clear();
            queue.reserve(plan.queue_room());
        }
        self.level = 0;
        self.step = STRAIGHT * u64::from(cost);
        self.last_level = plan.limit / self.step;
        for seed in &plan.seeds {
            self.labels.values[plan.window.index(seed.cell.cell())] = self.labels.base;
            self.front.push(seed.cell);
        }
    }

    /// The label at an index. It is final as soon as it is written.
    #[inline]
    pub(super) fn label(&self, index: usize) -> Option<u64> {
        let steps = self.labels.values[index].checked_sub(self.labels.base)?;
        Some(u64::from(steps) * self.step)
    }

    /// Spreads until the budget is spent, and tells whether that is all.
    pub(super) fn run(
        &mut self,
        plan: &Plan,
        footing: &Footing,
        movement: Movement,
        budget: &mut usize,
    ) -> bool {
        match movement.moves {
            Moves::Four => self.run_in(Direction::STRAIGHT, plan, footing, movement, budget),
            Moves::Eight => self.run_in(Direction::ALL, plan, footing, movement, budget),
        }
    }

    #[inline]
    fn run_in<const WAYS: usize>(
        &mut self,
        directions: [Direction; WAYS],
        plan: &Plan,
        footing: &Footing,
        movement: Movement,
        budget: &mut usize,
    ) -> bool {
        let (window, base) = (plan.window, self.labels.base);
        let values = &mut self.labels.values[..];
        while !self.front.is_empty() && u64::from(self.level) < self.last_level {
            let kept = self.front.len().saturating_sub(*budget);
            *budget -= self.front.len() - kept;
            let value = base + self.level + 1;
            for packed in self.front.drain(kept..) {
                let index = window.index(packed.cell());
                let mut unreached = 0;
                for direction in directions {
                    unreached |=
                        u8::from(values[window.step(index, direction)] < base) << direction as u8;
                }
                let steps = movement.allowed(footing.open().rows.around(packed.cell()));
                for direction in Steps(steps.0 & unreached) {
                    values[window.step(index, direction)] = value;
                    self.next.push(packed.step(direction));
                }
            }
            if kept > 0 {
                return false;
            }
            std::mem::swap(&mut self.front, &mut self.next);
            self.level += 1;
        }
        true
    }
}
