use super::Path;
use crate::grid::Surface;
use crate::{Cell, Grid, GridError, Walker};

/// A question for a [`Searcher`](super::Searcher).
///
/// ```
/// use wayfare::path::{Outcome, Query};
/// use wayfare::{Grid, Movement, Searcher};
///
/// let grid = Grid::from_fn(9, 5, |cell| cell.x != 6)?;
/// let query = Query::new((0, 2), (8, 2)).walker(Movement::FOUR_WAY).or_nearest();
/// let mut searcher = Searcher::new();
/// let Outcome::Nearest(path) = searcher.search(&grid, query) else { panic!() };
/// assert_eq!(path.end(), (5, 2).into());
/// # Ok::<(), wayfare::GridError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(super) start: Cell,
    target: Target<'a>,
    pub(super) walker: Walker<'a>,
    pub(super) or_nearest: bool,
    pub(super) budget: u64,
}

#[derive(Clone, Copy, Debug)]
enum Target<'a> {
    One(Cell),
    Any(&'a [Cell]),
}

impl<'a> Query<'a> {
    /// From one cell to another, under the default movement rule.
    #[inline]
    pub fn new(from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        Self::toward(from.into(), Target::One(to.into()))
    }

    /// To whichever of several goals is cheapest to reach. Blocked ones are passed over.
    pub fn to_any(from: impl Into<Cell>, goals: &'a [Cell]) -> Self {
        Self::toward(from.into(), Target::Any(goals))
    }

    #[inline]
    fn toward(start: Cell, target: Target<'a>) -> Self {
        Self {
            start,
            target,
            walker: Walker::default(),
            or_nearest: false,
            budget: u64::MAX,
        }
    }

    /// For this [`Movement`](crate::Movement), or this [`Walker`] with its own prices.
    #[inline]
    pub fn walker(self, walker: impl Into<Walker<'a>>) -> Self {
        Self {
            walker: walker.into(),
            ..self
        }
    }

    /// If no goal can be reached, ends on the reachable cell that is closest to one in a
    /// straight line, and of several such on the cheapest.
    pub fn or_nearest(self) -> Self {
        Self {
            or_nearest: true,
            ..self
        }
    }

    /// Stops with [`Outcome::Working`] after about this much work, where a unit is one cell or
    /// corner looked at. Ask the same searcher the same query again, and it goes on from there.
    pub fn budget(self, work: usize) -> Self {
        Self {
            budget: work.max(1) as u64,
            ..self
        }
    }

    #[inline]
    pub(super) fn goals(&self) -> &[Cell] {
        match &self.target {
            Target::One(goal) => std::slice::from_ref(goal),
            Target::Any(goals) => goals,
        }
    }

    /// The grid as this query's walker meets it, unless the query cannot be answered there.
    #[inline]
    pub(super) fn check(&self, grid: &'a Grid) -> Result<Surface<'a>, NoPath> {
        let surface = Surface::new(grid, self.walker)?;
        let blocked = |cell: &Cell| surface.cost(*cell).is_wall();
        let first_goal = *self.goals().first().ok_or(NoPath::NoGoals)?;
        if !grid.contains(self.start) {
            Err(NoPath::StartOffMap(self.start))
        } else if let Some(goal) = self.goals().iter().find(|goal| !grid.contains(**goal)) {
            Err(NoPath::GoalOffMap(*goal))
        } else if blocked(&self.start) {
            Err(NoPath::StartBlocked(self.start))
        } else if !self.or_nearest && self.goals().iter().all(blocked) {
            Err(NoPath::GoalBlocked(first_goal))
        } else {
            Ok(surface)
        }
    }
}

/// What came of a [`Query`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Outcome<'a> {
    /// The cheapest path to a goal.
    Complete(&'a Path),
    /// No goal can be reached, and this path goes as near as possible. It comes only from
    /// [`Query::or_nearest`].
    Nearest(&'a Path),
    /// The budget ran out: ask again. It comes only from [`Query::budget`].
    Working,
    /// There is no path, and this is why.
    Failed(NoPath),
}

impl<'a> Outcome<'a> {
    /// The path to follow, whether it is complete or goes as near as possible.
    pub fn path(self) -> Option<&'a Path> {
        match self {
            Self::Complete(path) | Self::Nearest(path) => Some(path),
            Self::Working | Self::Failed(_) => None,
        }
    }
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// Walls part the start from every goal.
    #[error("the goal cannot be reached from the start")]
    Unreachable,
    /// The body does not fit at the start.
    #[error("the start {0} is blocked")]
    StartBlocked(Cell),
    /// The body does not fit at any goal. This is the first of them.
    #[error("the goal {0} is blocked")]
    GoalBlocked(Cell),
    /// The start lies outside the grid.
    #[error("the start {0} is off the map")]
    StartOffMap(Cell),
    /// A goal lies outside the grid.
    #[error("the goal {0} is off the map")]
    GoalOffMap(Cell),
    /// The list of goals is empty.
    #[error("no goal was given")]
    NoGoals,
    /// The movement rule makes no sense.
    #[error(transparent)]
    Movement(#[from] GridError),
}
