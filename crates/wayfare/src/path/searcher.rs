use super::solver::{Job, Solver, Task};
use super::{NoPath, Outcome, Path, Progress, Query};
use crate::grid::Revision;
use crate::{Cell, Grid, Movement, Walker};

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
    solver: Solver,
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
    task: Task,
}

impl Searcher {
    /// A searcher that has learnt nothing yet.
    pub fn new() -> Self {
        Self {
            solver: Solver::new(),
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
        let Query {
            start,
            walker,
            or_nearest,
            ..
        } = query;
        let job = Job {
            grid,
            surface,
            start,
        };
        let question = (start, walker.movement, walker.price.is_some(), or_nearest);
        let mut task = match paused {
            Some(paused) if paused.question == question && self.asked == query.goals() => {
                self.solver.resume(&job, paused.task, paused.revision)
            }
            _ => Task::default(),
        };
        match self.solver.pursue(&job, &query, &mut task) {
            Progress::Found if task.settles => Outcome::Nearest(&self.solver.path),
            Progress::Found => Outcome::Complete(&self.solver.path),
            Progress::Exhausted => Outcome::Failed(NoPath::Unreachable),
            Progress::Working => {
                let revision = grid.revision();
                self.paused = Some(Paused {
                    question,
                    revision,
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
