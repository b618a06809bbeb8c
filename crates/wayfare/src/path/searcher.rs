use super::cells::CellSearch;
use super::goals::Goals;
use super::index::{Engine as Prepared, Meeting};
use super::jump::{JumpSearch, Scanner};
use super::legs::{Leg, bends, diagonal_part, follow};
use super::metric::{Length, Metric};
use super::nearest::closest_reachable;
use super::{NoPath, Outcome, Path, Progress, Query};
use crate::grid::{Footing, Revision, Surface};
use crate::{Cell, Corners, Grid, Movement, Walker};

impl Grid {
    /// The cheapest path between two cells under the default movement rule.
    ///
    /// For other rules, and for speed over many queries, keep a [`Searcher`].
    ///
    /// ```
    /// let grid = wayfare::Grid::from_fn(40, 25, |cell| cell.x != 20 || cell.y == 3)?;
    /// let path = grid.path((1, 1), (38, 22))?;
    /// assert!(path.cells().any(|cell| cell == (20, 3).into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, NoPath> {
        Searcher::new()
            .path(self, from, to, Movement::default())
            .cloned()
    }
}

/// The working memory for finding paths. Keep one for each thread, and one for each search that
/// is spread over frames.
///
/// It learns the corners of the map as it goes, so later queries are faster. It notices edits
/// and other grids by itself, and what it has learnt never changes an answer.
///
/// ```
/// use wayfare::{Grid, Movement, Searcher};
///
/// let mut grid = Grid::from_fn(5, 3, |_| true)?;
/// let mut searcher = Searcher::new();
/// assert_eq!(searcher.path(&grid, (0, 1), (4, 1), Movement::FOUR_WAY)?.cost(), 4.0);
/// grid.set((2, 1), false)?;
/// assert_eq!(searcher.path(&grid, (0, 1), (4, 1), Movement::FOUR_WAY)?.cost(), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Searcher {
    path: Path,
    goals: Goals,
    legs: Vec<Leg>,
    /// One for each body size and corner rule that has been asked for.
    jumps: Vec<((u8, Corners), JumpSearch)>,
    cells: CellSearch,
    meeting: Meeting,
    stand_ins: Vec<Cell>,
    paused: Option<Paused>,
    /// The goals of the paused query, as it gave them.
    asked: Vec<Cell>,
}

/// A search that ran out of budget.
#[derive(Clone, Copy)]
struct Paused {
    /// With [`Searcher::asked`], what tells its query from another.
    question: (Cell, Movement, bool, bool),
    revision: Revision,
    was_prepared: bool,
    task: Task,
}

#[derive(Clone, Copy, Default)]
struct Task {
    stage: Stage,
    /// Whether the goals have given way to the reachable cells nearest to them.
    settles: bool,
    /// How often an edit has made it start again.
    restarts: u8,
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

impl Searcher {
    /// A searcher that has learnt nothing yet.
    pub fn new() -> Self {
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
            paused: None,
            asked: Vec::new(),
        }
    }

    /// The cheapest path between two cells, for a [`Movement`] or a [`Walker`].
    #[inline]
    pub fn path<'a>(
        &mut self,
        grid: &Grid,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        walker: impl Into<Walker<'a>>,
    ) -> Result<&Path, NoPath> {
        match self.search(grid, Query::new(from, to).walker(walker)) {
            Outcome::Failed(cause) => Err(cause),
            outcome => outcome.path().ok_or(NoPath::Unreachable),
        }
    }

    /// Answers any query, or goes on with the one that last ran out of budget.
    ///
    /// ```
    /// use wayfare::path::{Outcome, Query};
    /// use wayfare::{Grid, Searcher};
    ///
    /// let grid = Grid::from_fn(99, 99, |cell| (1 + cell.x * cell.y % 5) as u8)?;
    /// let query = Query::new((0, 0), (98, 98)).budget(500);
    /// let mut searcher = Searcher::new();
    /// while searcher.search(&grid, query) == Outcome::Working {
    ///     // Draw a frame. The grid may be edited here too.
    /// }
    /// # Ok::<(), wayfare::GridError>(())
    /// ```
    pub fn search(&mut self, grid: &Grid, query: Query<'_>) -> Outcome<'_> {
        let paused = self.paused.take();
        let surface = match query.check(grid) {
            Ok(surface) => surface,
            Err(cause) => return Outcome::Failed(cause),
        };
        let question = (
            query.start,
            surface.movement,
            query.walker.price.is_some(),
            query.or_nearest,
        );
        let mut task = match paused {
            Some(paused) if paused.question == question && self.asked == query.goals() => {
                self.resume(grid, surface, paused)
            }
            _ => Task::default(),
        };
        match self.pursue(grid, surface, &query, &mut task) {
            Progress::Found if task.settles => Outcome::Nearest(&self.path),
            Progress::Found => Outcome::Complete(&self.path),
            Progress::Exhausted => Outcome::Failed(NoPath::Unreachable),
            Progress::Working => {
                let was_prepared = grid.index_for(surface.movement).is_some();
                self.paused = Some(Paused {
                    question,
                    revision: grid.revision(),
                    was_prepared,
                    task,
                });
                query.goals().clone_into(&mut self.asked);
                Outcome::Working
            }
        }
    }

    /// Drops a search that ran out of budget. Call it if a walker's prices change under such a
    /// search, which is the one change that a searcher cannot see.
    pub fn cancel(&mut self) {
        self.paused = None;
    }

    fn resume(&mut self, grid: &Grid, surface: Surface<'_>, paused: Paused) -> Task {
        let Paused {
            revision,
            was_prepared,
            task,
            ..
        } = paused;
        let goes_on = if revision == grid.revision() {
            was_prepared == grid.index_for(surface.movement).is_some()
        } else {
            task.stage == Stage::Stepping
                && !task.settles
                && grid
                    .edits_since(revision)
                    .is_some_and(|edits| self.cells.repair(surface, edits, &self.goals))
        };
        if goes_on { task } else { task.restarted() }
    }

    #[inline]
    fn pursue(
        &mut self,
        grid: &Grid,
        surface: Surface<'_>,
        query: &Query<'_>,
        task: &mut Task,
    ) -> Progress {
        let (start, movement, mut budget) = (query.start, surface.movement, query.budget);
        loop {
            // Without labels to say which cells are nearest, the search must find that out too.
            let footing = surface.unpriced().filter(|_| !task.is_harried());
            let progress = match (task.stage, footing) {
                (Stage::Fresh, _) => {
                    if !task.settles {
                        self.goals.set(query.goals().iter().copied());
                    }
                    let settled =
                        footing.and_then(|footing| self.look_up(grid, footing, start, movement));
                    let Some(progress) = settled else {
                        let tracks_nearest = query.or_nearest && footing.is_none();
                        task.stage = self.begin(grid, surface, footing, start, tracks_nearest);
                        continue;
                    };
                    progress
                }
                (Stage::Jumping(which), Some(footing)) => {
                    self.jump(which, grid, footing, start, movement, &mut budget)
                }
                _ => {
                    let progress = self.cells.run(surface, &self.goals, &mut budget);
                    let falls_short =
                        progress == Progress::Exhausted && query.or_nearest && footing.is_none();
                    if progress == Progress::Found || falls_short {
                        if self.cells.trace(surface, &mut self.path).is_none() {
                            *task = task.restarted();
                            continue;
                        }
                        task.settles |= falls_short;
                        return Progress::Found;
                    }
                    progress
                }
            };
            let (Progress::Exhausted, Some(footing)) = (progress, footing) else {
                return progress;
            };
            if task.stage != Stage::Fresh {
                footing.label(movement.squeezes()); // The next such query is refused at once.
            }
            if !query.or_nearest {
                return progress;
            }
            closest_reachable(
                footing,
                movement,
                start,
                self.goals.cells(),
                &mut self.stand_ins,
            );
            self.goals.set(self.stand_ins.iter().copied());
            (task.stage, task.settles) = (Stage::Fresh, true);
        }
    }

    /// Answers without a search where labels, a clear line or an index allow.
    #[inline]
    fn look_up(
        &mut self,
        grid: &Grid,
        footing: &Footing,
        start: Cell,
        movement: Movement,
    ) -> Option<Progress> {
        let is_open = |goal: &Cell| footing.open().get(*goal);
        let goals = self.goals.cells().iter().copied().filter(is_open);
        if goals
            .clone()
            .all(|goal| footing.known_apart(start, goal, movement.squeezes()))
        {
            return Some(Progress::Exhausted);
        }
        if !self.may_jump(footing) {
            return None;
        }
        let (scanner, metric) = (Scanner::new(footing, movement), Metric::new(movement));
        let unit = Length::from(footing.cost_range().0);
        if let [goal] = *self.goals.cells() {
            let mut bends = bends(start, goal, movement.moves).into_iter();
            if let Some(bend) = bends.find(|&bend| scanner.is_clear(start, bend, goal)) {
                self.path.begin(start, metric.between(start, goal) * unit);
                self.path.line_to(bend);
                self.path.line_to(goal);
                return Some(Progress::Found);
            }
        }
        let Prepared::Hubs(hubs) = grid.index_for(movement)? else {
            return None;
        };
        let mut shortest = hubs.route(
            start,
            goals.clone(),
            scanner,
            &mut self.meeting,
            &mut self.legs,
        );
        for goal in goals {
            let length = metric.between(start, goal);
            if shortest.is_none_or(|shortest| length < shortest)
                && scanner.is_clear(start, start + diagonal_part(start, goal), goal)
            {
                shortest = Some(length);
                self.legs.clear();
                self.legs.push(Leg::new(goal, true));
            }
        }
        let Some(length) = shortest else {
            return Some(Progress::Exhausted);
        };
        self.path.begin(start, length * unit);
        follow(&mut self.path, &self.legs, scanner, movement.moves);
        Some(Progress::Found)
    }

    #[inline]
    fn may_jump(&self, footing: &Footing) -> bool {
        let (least, greatest) = footing.cost_range();
        least == greatest && self.goals.are_few()
    }

    #[inline]
    fn begin(
        &mut self,
        grid: &Grid,
        surface: Surface<'_>,
        footing: Option<&Footing>,
        start: Cell,
        tracks_nearest: bool,
    ) -> Stage {
        let Some(footing) = footing.filter(|footing| self.may_jump(footing)) else {
            self.cells
                .begin(surface, start, &self.goals, tracks_nearest);
            return Stage::Stepping;
        };
        let movement = surface.movement;
        let kind = (movement.size, Scanner::new(footing, movement).corners);
        let which = self
            .jumps
            .iter()
            .position(|jump| jump.0 == kind)
            .unwrap_or_else(|| {
                self.jumps.push((kind, JumpSearch::default()));
                self.jumps.len() - 1
            });
        self.jumps[which].1.begin(grid, movement.size, start);
        Stage::Jumping(which)
    }

    #[inline]
    fn jump(
        &mut self,
        which: usize,
        grid: &Grid,
        footing: &Footing,
        start: Cell,
        movement: Movement,
        budget: &mut u64,
    ) -> Progress {
        let (scanner, metric) = (Scanner::new(footing, movement), Metric::new(movement));
        let (search, goals) = (&mut self.jumps[which].1, &self.goals);
        let progress = match (goals.cells(), grid.index_for(movement)) {
            (&[goal], Some(Prepared::Landmarks(landmarks))) => {
                let by_landmarks = landmarks.estimator(goal);
                let estimate = |cell| by_landmarks(cell).max(metric.between(cell, goal));
                search.run(scanner, metric, goals, estimate, budget)
            }
            (&[goal], _) => search.run(
                scanner,
                metric,
                goals,
                |cell| metric.between(cell, goal),
                budget,
            ),
            _ => search.run(
                scanner,
                metric,
                goals,
                |cell| goals.estimate(metric, cell),
                budget,
            ),
        };
        if progress == Progress::Found {
            let length = search.trace(&mut self.legs);
            self.path
                .begin(start, length * Length::from(footing.cost_range().0));
            follow(&mut self.path, &self.legs, scanner, movement.moves);
        }
        progress
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Searcher {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Searcher");
        fields
            .field("working", &self.paused.is_some())
            .finish_non_exhaustive()
    }
}
