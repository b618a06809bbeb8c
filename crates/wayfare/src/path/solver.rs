//! Picks the quickest exact way to answer a query, and falls back from one to the next.

use super::cells::CellSearch;
use super::goals::Goals;
use super::index::{Engine, Landmarks, Meeting};
use super::jump::{JumpSearch, Scanner};
use super::legs::{Leg, bends, follow};
use super::metric::{Length, Metric};
use super::nearest::closest_reachable;
use super::{Path, Progress, Query};
use crate::grid::{Footing, Revision, Surface};
use crate::{Cell, Corners, Grid};

#[derive(Clone)]
pub(super) struct Solver {
    /// The latest answer.
    pub(super) path: Path,
    goals: Goals,
    legs: Vec<Leg>,
    /// One for each body size and corner rule that has been asked for.
    jumps: Vec<((u8, Corners), JumpSearch)>,
    cells: CellSearch,
    meeting: Meeting,
    stand_ins: Vec<Cell>,
}

/// Where a query is asked.
pub(super) struct Job<'a> {
    pub(super) grid: &'a Grid,
    pub(super) surface: Surface<'a>,
    pub(super) start: Cell,
}

impl Job<'_> {
    #[inline]
    fn landmarks(&self) -> Option<&Landmarks> {
        match self.grid.index_for(self.surface.movement)? {
            Engine::Landmarks(landmarks) => Some(landmarks),
            Engine::Hubs(_) => None,
        }
    }
}

/// How far a query has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Task {
    stage: Stage,
    /// Whether the goals have given way to the reachable cells nearest to them.
    pub(super) settles: bool,
    /// How often an edit has made it start again.
    restarts: u8,
    /// Whether jumping met too many corners, so that stepping takes less memory and time.
    is_swamped: bool,
    /// Whether landmarks have guided its steps, which an edit then makes unsound.
    trusts_index: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Fresh,
    Jumping(usize),
    Stepping,
}

impl Task {
    /// Jumping is quickest but starts again at any edit. Stepping can be repaired, so a search
    /// that edits keep overtaking turns to that, and is not put off for ever.
    fn is_harried(self) -> bool {
        self.restarts > 2
    }

    fn restarted(self) -> Self {
        Self {
            restarts: self.restarts.saturating_add(1),
            ..Self::default()
        }
    }
}

impl Solver {
    pub(super) fn new() -> Self {
        const USUAL_TURNS: usize = 1024;
        Self {
            path: Path {
                waypoints: Vec::with_capacity(USUAL_TURNS),
                length: 0,
            },
            goals: Goals::new(),
            legs: Vec::with_capacity(USUAL_TURNS),
            jumps: Vec::new(),
            cells: CellSearch::default(),
            meeting: Meeting::default(),
            stand_ins: Vec::with_capacity(Goals::FEW),
        }
    }

    /// The task to go on with, given the grid's revision when it was paused.
    pub(super) fn resume(&mut self, job: &Job<'_>, task: Task, paused_at: Revision) -> Task {
        let can_repair = task.stage == Stage::Stepping && !task.settles && !task.trusts_index;
        let goes_on = job.grid.edits_since(paused_at).is_some_and(|edits| {
            edits.len() == 0 || can_repair && self.cells.repair(job.surface, edits, &self.goals)
        });
        if goes_on { task } else { task.restarted() }
    }

    /// Works until the query is answered or its budget is spent.
    #[inline]
    pub(super) fn pursue(&mut self, job: &Job<'_>, query: &Query<'_>, task: &mut Task) -> Progress {
        let mut budget = query.budget;
        loop {
            // Without a footing there are no labels, so the search must find the nearest cell too.
            let footing = job.surface.unpriced().filter(|_| !task.is_harried());
            let tracks_nearest = query.or_nearest && footing.is_none();
            let progress = match (task.stage, footing) {
                (Stage::Fresh, _) => {
                    if !task.settles {
                        self.goals.set(query.goals().iter().copied());
                    }
                    let Some(progress) = footing.and_then(|footing| self.look_up(job, footing))
                    else {
                        task.stage =
                            self.begin(job, footing.filter(|_| !task.is_swamped), tracks_nearest);
                        continue;
                    };
                    progress
                }
                (Stage::Jumping(which), Some(footing)) => {
                    let progress = self.jump(which, job, footing, &mut budget);
                    if progress == Progress::Working && self.jumps[which].1.is_swamped() {
                        self.jumps.swap_remove(which);
                        (task.stage, task.is_swamped) = (Stage::Fresh, true);
                        continue;
                    }
                    progress
                }
                _ => match self.step(job, task, &mut budget) {
                    Progress::Working => Progress::Working,
                    Progress::Exhausted if !tracks_nearest => Progress::Exhausted,
                    ended => {
                        if self.cells.trace(job.surface, &mut self.path).is_none() {
                            *task = task.restarted();
                            continue;
                        }
                        task.settles |= ended == Progress::Exhausted;
                        Progress::Found
                    }
                },
            };
            let (Progress::Exhausted, Some(footing)) = (progress, footing) else {
                return progress;
            };
            let movement = job.surface.movement;
            if task.stage != Stage::Fresh {
                footing.label(movement.squeezes()); // The next such query is refused at once.
            }
            if !query.or_nearest {
                return progress;
            }
            let goals = self.goals.cells();
            closest_reachable(footing, movement, job.start, goals, &mut self.stand_ins);
            self.goals.set(self.stand_ins.iter().copied());
            (task.stage, task.settles) = (Stage::Fresh, true);
        }
    }

    /// Answers without a search where labels, a clear line or an index allow.
    #[inline]
    fn look_up(&mut self, job: &Job<'_>, footing: &Footing) -> Option<Progress> {
        let (start, movement) = (job.start, job.surface.movement);
        let goals = self.goals.cells().iter().copied();
        let goals = goals.filter(|&goal| footing.open().get(goal));
        let is_sealed = |goal| footing.known_apart(start, goal, movement.squeezes());
        if goals.clone().all(is_sealed) {
            return Some(Progress::Exhausted);
        }
        if !self.may_jump(footing) {
            return None;
        }
        let scanner = Scanner::new(footing, movement);
        if let [goal] = *self.goals.cells() {
            let mut bends = bends(start, goal, movement.moves).into_iter();
            if let Some(bend) = bends.find(|&bend| scanner.is_clear(start, bend, goal)) {
                let length = Metric::new(movement).between(start, goal);
                self.path.begin(start, at_cost(length, footing));
                self.path.line_to(bend);
                self.path.line_to(goal);
                return Some(Progress::Found);
            }
        }
        let Engine::Hubs(hubs) = job.grid.index_for(movement)? else {
            return None;
        };
        let length = hubs.route(start, goals, scanner, &mut self.meeting, &mut self.legs);
        Some(length.map_or(Progress::Exhausted, |length| {
            self.write(job, footing, length)
        }))
    }

    #[inline]
    fn may_jump(&self, footing: &Footing) -> bool {
        footing.one_cost().is_some() && self.goals.are_few()
    }

    #[inline]
    fn begin(&mut self, job: &Job<'_>, footing: Option<&Footing>, tracks_nearest: bool) -> Stage {
        let Job {
            grid,
            surface,
            start,
        } = *job;
        if !footing.is_some_and(|footing| self.may_jump(footing)) {
            self.cells
                .begin(surface, start, &self.goals, tracks_nearest);
            return Stage::Stepping;
        }
        let size = surface.movement.size;
        let kind = (size, surface.movement.corners_on_lines());
        let known = self.jumps.iter().position(|jump| jump.0 == kind);
        let which = known.unwrap_or_else(|| {
            self.jumps.push((kind, JumpSearch::default()));
            self.jumps.len() - 1
        });
        self.jumps[which].1.begin(grid, size, start);
        Stage::Jumping(which)
    }

    #[inline]
    fn jump(
        &mut self,
        which: usize,
        job: &Job<'_>,
        footing: &Footing,
        budget: &mut u64,
    ) -> Progress {
        let movement = job.surface.movement;
        let (scanner, metric) = (Scanner::new(footing, movement), Metric::new(movement));
        let (search, goals) = (&mut self.jumps[which].1, &self.goals);
        let progress = match (goals.cells(), job.landmarks()) {
            (&[goal], Some(landmarks)) => {
                let by_landmarks = landmarks.either_way(goal);
                let estimate = |cell| by_landmarks(cell).max(metric.between(cell, goal));
                search.run(scanner, metric, goals, estimate, budget)
            }
            (&[goal], _) => {
                let estimate = |cell| metric.between(cell, goal);
                search.run(scanner, metric, goals, estimate, budget)
            }
            _ => {
                let estimate = |cell| goals.estimate(metric, cell);
                search.run(scanner, metric, goals, estimate, budget)
            }
        };
        if progress != Progress::Found {
            return progress;
        }
        let length = search.trace(&mut self.legs);
        self.write(job, footing, length)
    }

    fn step(&mut self, job: &Job<'_>, task: &mut Task, budget: &mut u64) -> Progress {
        let landmarks = job.landmarks().filter(|_| !task.is_harried());
        task.trusts_index |= landmarks.is_some();
        self.cells.run(job.surface, &self.goals, landmarks, budget)
    }

    /// Makes the path out of the legs.
    #[inline]
    fn write(&mut self, job: &Job<'_>, footing: &Footing, length: Length) -> Progress {
        let movement = job.surface.movement;
        self.path.begin(job.start, at_cost(length, footing));
        let scanner = Scanner::new(footing, movement);
        follow(&mut self.path, &self.legs, scanner, movement.moves);
        Progress::Found
    }
}

/// A length on ground of cost 1, scaled to a map's one cost.
#[inline]
fn at_cost(length: Length, footing: &Footing) -> Length {
    length * Length::from(footing.cost_range().0)
}
