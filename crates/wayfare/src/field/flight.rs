//! Flee fields, after Brian Walker's for Brogue.
//!
//! Every cell is first measured from the threats. Each then becomes a goal, the more attractive
//! the further off it is, and the field is spread again. A cell's distance counts for more than
//! the walk to it, so far ground outweighs a near corner even where the way leads past a threat.

use super::buckets::Buckets;
use super::dijkstra::{Dijkstra, Extent};
use super::plan::Plan;
use super::window::Packed;
use crate::grid::Steps;
use crate::{Cell, Cost, Movement};

#[derive(Clone, Debug, Default)]
pub(super) struct Flight {
    stage: Stage,
    /// The cells reached, nearest to a threat first to within a bucket's width.
    cells: Vec<Packed>,
    /// How many of them have been turned into goals.
    inverted: usize,
    /// In 65,536ths.
    boldness: u64,
    /// The label of a threat's own cell, which is above all others.
    pub(super) peak: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Measuring,
    Inverting,
    Spreading,
}

/// How many buckets a cell can be out of order once it is scaled by the greatest boldness.
const DISORDER: u64 = Buckets::LOOKAHEAD - 1;

impl Flight {
    pub(super) fn start(&mut self, plan: &Plan, boldness: f64) {
        self.cells.clear();
        self.cells.reserve(plan.window.room);
        (self.stage, self.inverted) = (Stage::Measuring, 0);
        self.boldness = (boldness * 65_536.0) as u64;
    }

    /// Whether the labels behind the front are final.
    #[inline]
    pub(super) fn is_spreading(&self) -> bool {
        self.stage == Stage::Spreading
    }

    fn scaled(&self, label: u64) -> u64 {
        ((u128::from(label) * u128::from(self.boldness)) >> 16) as u64
    }

    /// Works until the budget is spent, and tells whether the field is complete.
    pub(super) fn run(
        &mut self,
        search: &mut Dijkstra,
        plan: &Plan,
        movement: Movement,
        budget: &mut usize,
        mut ground: impl FnMut(Cell) -> (Cost, Steps),
    ) -> bool {
        let index = |cell: Packed| plan.window.index(cell.cell());
        let label_threats = |search: &mut Dijkstra, label| {
            for seed in &plan.seeds {
                search.labels.set(index(seed.cell), label);
            }
        };

        if self.stage == Stage::Measuring {
            let mut recording = |cell| {
                self.cells.push(Packed::new(cell));
                ground(cell)
            };
            if !search.run(plan, movement, budget, &mut recording) {
                return false;
            }
            let farthest = self
                .cells
                .last()
                .and_then(|&cell| search.labels.get(index(cell)));
            self.peak = self.scaled(farthest.unwrap_or(0) + search.queue.width());
            self.stage = Stage::Inverting;
        }

        if self.stage == Stage::Inverting {
            for &cell in self.cells[self.inverted..].iter().take(*budget) {
                let measured = search.labels.get(index(cell));
                search.labels.set(
                    index(cell),
                    measured.map(|label| self.peak - self.scaled(label)),
                );
                self.inverted += 1;
                *budget -= 1;
            }
            if self.inverted < self.cells.len() {
                return false;
            }
            // Without a label, a threat's cell is one that no way leads through.
            label_threats(search, None);
            search.queue.rewind();
            self.stage = Stage::Spreading;
        }

        while *budget > 0 {
            let mut until = None;
            if let Some(&cell) = self.cells.last() {
                let (front, width) = (search.queue.front(), search.queue.width());
                match search
                    .labels
                    .get(index(cell))
                    .filter(|&label| label >= front)
                {
                    Some(label) if label >= front + (DISORDER + 1) * width => {
                        until = Some(label - DISORDER * width);
                    }
                    waiting => {
                        waiting.inspect(|&label| search.queue.push(label, [(cell, true)]));
                        self.cells.pop();
                        *budget -= 1;
                        continue;
                    }
                }
            } else if search.queue.is_empty() {
                label_threats(search, Some(self.peak));
                return true;
            }
            search.settle(plan, movement, Extent::Labelled, until, budget, &mut ground);
        }
        false
    }
}
