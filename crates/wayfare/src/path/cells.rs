//! A* from cell to cell, for what jumping cannot do: costs, prices and very many goals.

use std::cmp::Ordering;

use super::area::{Area, Spot};
use super::around::{Ground, block, each_way, pick};
use super::found::line;
use super::goals::Goals;
use super::index::Landmarks;
use super::legs::bends;
use super::metric::{Length, Metric, STRAIGHT};
use super::queue::Queue;
use super::{Path, Progress};
use crate::grid::{Steps, Surface};
use crate::{Cell, Direction};

#[derive(Clone, Debug, Default)]
pub(super) struct CellSearch {
    marks: Vec<Mark>,
    /// Buckets of a tenth of a step.
    queue: Queue<22, true>,
    scale: Scale,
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

/// What is known of a cell: the [`Scale`]'s origin less twice its length, plus 1 until it is
/// expanded. So greater is better, and fresh memory, which costs nothing until it is written,
/// means unreached.
type Mark = u64;

const WAITING: Mark = 1;
const EXPANSIONS_PER_PROBE: u32 = 8;

/// The marks that one search uses. They lie above all earlier ones, which so need no clearing.
#[derive(Clone, Copy, Debug, Default)]
struct Scale {
    /// Unreached from the start, but flooded from the goals. Anything less is unreached.
    probed: Mark,
    origin: Mark,
}

impl Scale {
    /// The next scale, with room for any path on a map of this many cells, if there is one.
    fn next(self, cells: usize) -> Option<Self> {
        let longest = cells as Length * Length::from(u8::MAX) * 2 * STRAIGHT;
        let origin = self.origin.checked_add(2 * longest + 4)?;
        Some(Self {
            probed: self.origin + 2,
            origin,
        })
    }

    #[inline]
    fn waiting(self, length: Length) -> Mark {
        self.origin - 2 * length + WAITING
    }

    #[inline]
    fn length(self, mark: Mark) -> Length {
        (self.origin + WAITING - mark) / 2
    }
}

impl CellSearch {
    pub(super) fn begin(
        &mut self,
        surface: Surface<'_>,
        start: Cell,
        goals: &Goals,
        or_nearest: bool,
    ) {
        let layout = surface.layout();
        let cells = layout.costs().len();
        self.queue.reset();
        self.scale = self.scale.next(cells).unwrap_or_else(|| {
            self.marks.fill(0);
            Scale::default().next(cells).unwrap_or_default()
        });
        if self.marks.len() < cells {
            self.marks = vec![0; cells];
            self.queue.reserve(cells.min(1 << 17));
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
                self.add_to_probe(goal, layout.index(goal));
            }
        }
        self.marks[layout.index(start)] = self.scale.waiting(0);
        self.queue.push(0, Spot::new(start).to_bits());
    }

    fn add_to_probe(&mut self, cell: Cell, index: usize) {
        self.marks[index] = self.scale.probed;
        self.probe.push(cell);
    }

    pub(super) fn run(
        &mut self,
        surface: Surface<'_>,
        goals: &Goals,
        landmarks: Option<&Landmarks>,
        budget: &mut u64,
    ) -> Progress {
        let (metric, cheapest) = (Metric::new(surface.movement), self.cheapest);
        // By the metric, a step adds over half its length to a key, if it adds at all. So keys can
        // be rounded down into fewer buckets, which is quicker. Landmarks make finer differences.
        let rounded = |key: Length| key >> 24 << 24;
        let key = |cell, length| rounded(length + goals.estimate(metric, cell) * cheapest);
        let direct = move |cell, goal| metric.between(cell, goal) * cheapest;
        match (surface.unpriced(), goals.cells(), landmarks) {
            (None, ..) => self.expand(surface, goals, budget, surface, key),
            (Some(footing), &[goal], Some(landmarks)) => {
                let by_landmarks = landmarks.one_way(goal);
                let key = move |cell, length| length + by_landmarks(cell).max(direct(cell, goal));
                self.expand(surface, goals, budget, footing, key)
            }
            (Some(footing), &[goal], None) => {
                let key = move |cell, length| rounded(length + direct(cell, goal));
                self.expand(surface, goals, budget, footing, key)
            }
            (Some(footing), ..) => self.expand(surface, goals, budget, footing, key),
        }
    }

    /// `key` gives a lower bound on any path to a goal that reaches a cell at some length.
    #[inline(never)]
    fn expand(
        &mut self,
        surface: Surface<'_>,
        goals: &Goals,
        budget: &mut u64,
        ground: impl Ground,
        key: impl Fn(Cell, Length) -> Length,
    ) -> Progress {
        let (layout, metric) = (surface.layout(), Metric::new(surface.movement));
        let (stride, scale) = (layout.stride(), self.scale);
        // Doubled, as in a mark.
        let step_lengths = [Cell::new(1, 0), Cell::new(1, 1)]
            .map(|step| 2 * metric.between(Cell::default(), step));
        let offsets = Direction::ALL
            .map(|way| way.offset().y as isize * stride as isize + way.offset().x as isize);
        let mut is_plain = self.best.is_none() && self.nearest.is_none() && self.probe.is_empty();
        let mut bound = self.best.map_or(Length::MAX, |best| best.0);
        while *budget > 0 {
            let Some(item) = self.queue.pop_below(bound) else {
                return if self.best.is_some() {
                    Progress::Found
                } else {
                    Progress::Exhausted
                };
            };
            let cell = Spot::from_bits(item).cell();
            let index = layout.index(cell);
            if self.marks[index] & WAITING == 0 {
                continue;
            }
            self.marks[index] -= WAITING;
            let mark = self.marks[index];
            *budget -= 1;
            if !is_plain || goals.bounds().contains(cell) {
                if self.probe_dries_up(surface) {
                    return Progress::Exhausted;
                }
                let ends = self.ends_at(cell, scale.length(mark), goals, metric);
                is_plain = self.best.is_none() && self.nearest.is_none() && self.probe.is_empty();
                bound = self.best.map_or(Length::MAX, |best| best.0);
                if ends {
                    continue;
                }
            }

            // Comparing all eight first leaves one hard branch, where there would be eight.
            let (open, costs) = ground.around(cell, index);
            let offer = |way: Direction| {
                mark - step_lengths[way as usize % 2] * Length::from(costs[way as usize].get())
            };
            let known = block(&self.marks, index, stride);
            let better = Steps::from_flags(each_way(|way| offer(way) > pick(known, way)));
            for way in Steps(surface.movement.allowed(open).0 & better.0) {
                let (next, mark) = (cell.step(way), offer(way));
                self.marks[index.wrapping_add_signed(offsets[way as usize])] = mark + WAITING;
                self.queue
                    .push(key(next, scale.length(mark)), Spot::new(next).to_bits());
            }
        }
        Progress::Working
    }

    /// Takes note of a goal or a stand-in for one, and says whether it is pointless to go on.
    fn ends_at(&mut self, cell: Cell, reached: Length, goals: &Goals, metric: Metric) -> bool {
        if self
            .best
            .is_some_and(|best| reached + goals.estimate(metric, cell) * self.cheapest >= best.0)
        {
            return true;
        }
        if goals.contains(cell) {
            self.best = Some((reached, cell));
            return true;
        }
        if let Some(nearest) = &mut self.nearest {
            let distances = goals.cells().iter().map(|goal| goal.distance_squared(cell));
            *nearest = (*nearest).min((distances.min().unwrap_or(0), reached, cell));
        }
        false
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
            match self.marks[index].cmp(&self.scale.probed) {
                Ordering::Less => self.add_to_probe(next, index),
                Ordering::Equal => {}
                Ordering::Greater => {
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
    ) -> bool {
        let (layout, metric) = (surface.layout(), Metric::new(surface.movement));
        self.probe.clear();
        let touched = edits.flat_map(|edit| Area::touched_by(edit, surface.movement.size).cells());
        for cell in touched.filter(|&cell| layout.contains(cell)) {
            if let Some(length) = self.length_at(layout.index(cell)) {
                self.marks[layout.index(cell)] = self.scale.waiting(length);
                let key = length + goals.estimate(metric, cell) * self.cheapest;
                self.queue.rewind(key);
                self.queue.push(key, Spot::new(cell).to_bits());
            }
        }
        self.cheapest <= surface.cost_range().0.into()
    }

    #[inline]
    pub(super) fn length_at(&self, index: usize) -> Option<Length> {
        let mark = self.marks[index];
        (mark > self.scale.probed).then(|| self.scale.length(mark))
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
