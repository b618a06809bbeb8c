//! A* from cell to cell, for what jumping cannot do: costs, prices and very many goals.

use super::area::{Area, Spot};
use super::found::line;
use super::goals::Goals;
use super::legs::bends;
use super::metric::{Length, Metric};
use super::queue::Queue;
use super::{Path, Progress};
use crate::grid::{Steps, Surface};
use crate::{Cell, Direction};

#[derive(Clone, Debug, Default)]
pub(super) struct CellSearch {
    marks: Vec<Mark>,
    /// The marks to clear before the next search.
    touched: Vec<u32>,
    start: Cell,
    /// The least cost of any cell, which scales the estimate.
    cheapest: Length,
    /// The cheapest goal reached.
    best: Option<(Length, Cell)>,
    /// On request, the best stand-in for a goal: its squared distance from one, and its cost.
    nearest: Option<(u64, Length, Cell)>,
    /// The edge of a flood from the goals. If that dries up they are sealed off, which is
    /// otherwise learnt only by searching the whole map, as no labels hold under a price.
    probe: Vec<Cell>,
    expansions: u32,
}

/// What is known of a cell: its length, doubled, plus 1 once it is expanded, all inverted. So
/// greater is better, and fresh memory, which costs nothing until it is written, means unreached.
type Mark = u64;

const UNREACHED: Mark = 0;
/// Unreached from the start, but flooded from the goals.
const PROBED: Mark = 1;
const EXPANSIONS_PER_PROBE: u32 = 8;

#[inline]
fn waiting(length: Length) -> Mark {
    !(length << 1)
}

#[inline]
fn expanded(length: Length) -> Mark {
    waiting(length) - 1
}

#[inline]
fn length_of(mark: Mark) -> Option<Length> {
    (mark > PROBED).then_some(!mark >> 1)
}

impl CellSearch {
    pub(super) fn begin(
        &mut self,
        surface: Surface<'_>,
        start: Cell,
        goals: &Goals,
        or_nearest: bool,
        queue: &mut Queue,
    ) {
        let layout = surface.layout();
        if self.marks.len() < layout.costs().len() {
            self.marks = vec![UNREACHED; layout.costs().len()];
            self.touched = Vec::with_capacity(self.marks.len().min(1 << 20));
        }
        for index in self.touched.drain(..) {
            self.marks[index as usize] = UNREACHED;
        }
        (self.start, self.cheapest) = (start, surface.cost_range().0.into());
        (self.best, self.expansions) = (None, 0);
        self.nearest = or_nearest.then_some((u64::MAX, 0, start));
        self.probe.clear();
        if surface.unpriced().is_none() && !or_nearest {
            for &goal in goals
                .cells()
                .iter()
                .filter(|&&goal| !surface.cost(goal).is_wall())
            {
                self.mark(layout.index(goal), PROBED);
                self.probe.push(goal);
            }
        }
        self.mark(layout.index(start), waiting(0));
        queue.push(0, Spot::new(start).to_bits());
    }

    #[inline]
    fn mark(&mut self, index: usize, mark: Mark) {
        self.marks[index] = mark;
        self.touched.push(index as u32);
    }

    pub(super) fn run(
        &mut self,
        surface: Surface<'_>,
        goals: &Goals,
        queue: &mut Queue,
        budget: &mut u64,
    ) -> Progress {
        match surface.unpriced() {
            Some(footing) => self.expand(surface, goals, queue, budget, |cell, index| {
                let stride = footing.stride();
                let block = &footing.costs()[index - stride - 1..index + stride + 2];
                let costs =
                    Direction::ALL.map(|direction| block[within_block(direction, stride)].get());
                (surface.steps(cell), costs)
            }),
            None => self.expand(surface, goals, queue, budget, |cell, _| {
                let costs =
                    Direction::ALL.map(|direction| surface.cost(cell.step(direction)).get());
                let open = Direction::ALL
                    .into_iter()
                    .filter(|&way| costs[way as usize] > 0);
                (surface.movement.allowed(open.collect()), costs)
            }),
        }
    }

    /// `around` gives the steps allowed from a cell, and the cost of each neighbour.
    fn expand(
        &mut self,
        surface: Surface<'_>,
        goals: &Goals,
        queue: &mut Queue,
        budget: &mut u64,
        around: impl Fn(Cell, usize) -> (Steps, [u8; 8]),
    ) -> Progress {
        let (layout, metric) = (surface.layout(), Metric::new(surface.movement));
        let stride = layout.stride();
        let step_lengths = Direction::ALL.map(|way| metric.between(Cell::default(), way.offset()));
        while *budget > 0 {
            let bound = self.best.map_or(Length::MAX, |best| best.0);
            let Some(item) = queue.pop_below(bound) else {
                return if self.best.is_some() {
                    Progress::Found
                } else {
                    Progress::Exhausted
                };
            };
            let cell = Spot::from_bits(item).cell();
            let index = layout.index(cell);
            let mark = self.marks[index];
            if mark & 1 == 0 {
                continue;
            }
            let reached = !mark >> 1;
            self.marks[index] = expanded(reached);
            if self.best.is_some()
                && reached + goals.estimate(metric, cell) * self.cheapest >= bound
            {
                continue;
            }
            if goals.bounds().contains(cell) && goals.contains(cell) {
                self.best = Some((reached, cell));
                continue;
            }
            if let Some(nearest) = &mut self.nearest {
                let distances = goals.cells().iter().map(|goal| goal.distance_squared(cell));
                *nearest = (*nearest).min((distances.min().unwrap_or(0), reached, cell));
            }
            if !self.probe.is_empty() && self.probe_dries_up(surface) {
                return Progress::Exhausted;
            }
            *budget -= 1;

            // Comparing all eight first leaves one hard branch, where there would be eight.
            let (steps, costs) = around(cell, index);
            let corner = index - stride - 1;
            let block = &mut self.marks[corner..index + stride + 2];
            let lengths: [Length; 8] =
                std::array::from_fn(|way| reached + step_lengths[way] * Length::from(costs[way]));
            let improved = Direction::ALL.into_iter().fold(0, |improved, way| {
                let better = expanded(lengths[way as usize]) > block[within_block(way, stride)];
                improved | u8::from(better) << way as u8
            });
            for way in Steps(steps.0 & improved) {
                let (next, length) = (cell.step(way), lengths[way as usize]);
                let place = within_block(way, stride);
                block[place] = waiting(length);
                self.touched.push((corner + place) as u32);
                let key = length + goals.estimate(metric, next) * self.cheapest;
                queue.push(key, Spot::new(next).to_bits());
            }
        }
        Progress::Working
    }

    fn probe_dries_up(&mut self, surface: Surface<'_>) -> bool {
        self.expansions += 1;
        if !self.expansions.is_multiple_of(EXPANSIONS_PER_PROBE) {
            return false;
        }
        let Some(cell) = self.probe.pop() else {
            return false;
        };
        for next in surface.steps(cell).map(|way| cell.step(way)).chain([cell]) {
            let index = surface.layout().index(next);
            match self.marks[index] {
                UNREACHED => {
                    self.mark(index, PROBED);
                    self.probe.push(next);
                }
                PROBED => {}
                _ => {
                    self.probe.clear(); // The two floods have met.
                    return false;
                }
            }
        }
        self.probe.is_empty()
    }

    /// Carries a search over edits, or says that it cannot be.
    ///
    /// Cells beside an edit are expanded again, which takes in every way that has become
    /// cheaper. Lengths that have become too low can only flatter a path, and [`Self::trace`]
    /// refuses such a path.
    pub(super) fn repair(
        &mut self,
        surface: Surface<'_>,
        edits: impl Iterator<Item = Cell>,
        goals: &Goals,
        queue: &mut Queue,
    ) -> bool {
        let (layout, metric) = (surface.layout(), Metric::new(surface.movement));
        self.probe.clear();
        let touched = edits.flat_map(|edit| Area::touched_by(edit, surface.movement.size).cells());
        for cell in touched.filter(|&cell| layout.contains(cell)) {
            if let Some(length) = self.length_at(layout.index(cell)) {
                self.marks[layout.index(cell)] = waiting(length);
                let key = length + goals.estimate(metric, cell) * self.cheapest;
                queue.rewind(key);
                queue.push(key, Spot::new(cell).to_bits());
            }
        }
        self.cheapest <= surface.cost_range().0.into()
    }

    #[inline]
    pub(super) fn length_at(&self, index: usize) -> Option<Length> {
        length_of(self.marks[index])
    }

    /// Writes the path to the goal, or else to the nearest cell. It fails only if an edit has
    /// spoilt that path since it was found.
    pub(super) fn trace(&self, surface: Surface<'_>, path: &mut Path) -> Option<()> {
        let nearest = self.nearest.map(|(_, length, cell)| (length, cell));
        let (total, end) = self.best.or(nearest)?;
        let metric = Metric::new(surface.movement);
        let step_length = |from: Cell, to: Cell| {
            let cost = Length::from(surface.cost(to).get());
            let allowed = cost > 0 && surface.steps(from).contains(Direction::toward(from, to)?);
            allowed.then(|| metric.between(from, to) * cost)
        };

        // Ties are plenty, so look first for a path with a single turn.
        for bend in bends(self.start, end, surface.movement.moves) {
            let mut cells = line(self.start, bend).chain(line(bend, end));
            let walked = cells.try_fold((0, self.start), |(length, from), to| {
                Some((length + step_length(from, to)?, to))
            });
            if walked == Some((total, end)) {
                path.begin(self.start, total);
                path.line_to(bend);
                path.line_to(end);
                return Some(());
            }
        }

        path.begin(end, total);
        let (mut cell, mut length, mut heading) = (end, total, Direction::North);
        while cell != self.start {
            let mut ways = [heading]
                .into_iter()
                .chain(Direction::STRAIGHT)
                .chain(Direction::DIAGONAL);
            (heading, length) = ways.find_map(|way| {
                let before = self.length_at(surface.layout().index(cell.step(way)))?;
                (before < length && before + step_length(cell.step(way), cell)? == length)
                    .then_some((way, before))
            })?;
            cell = cell.step(heading);
            path.line_to(cell);
        }
        path.waypoints.reverse();
        Some(())
    }
}

/// Where a neighbour lies in the stretch of a table that starts at the north-west neighbour.
#[inline]
fn within_block(direction: Direction, stride: usize) -> usize {
    let offset = direction.offset();
    (offset.y + 1) as usize * stride + (offset.x + 1) as usize
}
