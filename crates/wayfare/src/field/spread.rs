use std::fmt;
use std::ops::RangeInclusive;

use super::dijkstra::Dijkstra;
use super::eight_way::EightWay;
use super::flight::Flight;
use super::four_way::FourWay;
use super::labels::from_distance;
use super::plan::{Plan, Request};
use super::prices::Prices;
use super::{Distances, FieldError, Goal};
use crate::grid::{Revision, Steps, Surface};
use crate::{Cell, Cost, Grid, Movement, Walker, Ways};

/// Goals or threats, and the memory to spread distances from them over a grid.
///
/// Keep one and change its goals, and it allocates nothing more. Spread it whenever you want to
/// read it: that costs nothing unless the goals, the walker or the grid have changed.
///
/// ```
/// use wayfare::field::Field;
/// use wayfare::{Direction, Grid, Movement};
///
/// let mut grid = Grid::from_fn(9, 5, |_| true)?;
/// let mut field = Field::toward([(8, 0)]);
///
/// let distances = field.spread(&grid, Movement::FOUR_WAY)?;
/// assert_eq!(distances.get((0, 0)), Some(8.0));
/// assert_eq!(distances.next_step((0, 0)), Some(Direction::East));
///
/// grid.set((4, 0), false)?;
/// assert_eq!(field.spread(&grid, Movement::FOUR_WAY)?.get((0, 0)), Some(10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Field {
    pub(super) request: Request,
    pub(super) plan: Plan,
    /// What the labels were made for, unless the request has changed since.
    subject: Option<Subject>,
    pub(super) method: Method,
    pub(super) complete: bool,
    work: u64,
    pub(super) four_way: FourWay,
    eight_way: EightWay,
    pub(super) dijkstra: Dijkstra,
    pub(super) flight: Flight,
    pub(super) prices: Prices,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    revision: Revision,
    pub(super) movement: Movement,
    pub(super) priced: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Method {
    FourWay,
    /// It borrows Dijkstra's labels.
    EightWay,
    #[default]
    Dijkstra,
    Flight,
}

impl Field {
    /// The values that [`Field::set_boldness`] takes.
    pub const BOLDNESS: RangeInclusive<f64> = 1.0..=4.0;

    /// A field that leads to the best of some goals: cells, or weighted [`Goal`]s.
    pub fn toward(goals: impl IntoIterator<Item: Into<Goal>>) -> Self {
        let mut field = Self::default();
        field.set_goals(goals);
        field
    }

    /// A field that leads away from threats, and past them if open ground lies that way.
    ///
    /// ```
    /// use wayfare::field::Field;
    /// use wayfare::{Cell, Grid, Movement};
    ///
    /// let hall = Grid::from_fn(60, 5, |_| true)?;
    /// let mut field = Field::away_from([(3, 2)]);
    /// let escape = field.spread(&hall, Movement::default())?.path((1, 1))?;
    /// assert_eq!(escape.last().map(|end| end.x), Some(59));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn away_from(threats: impl IntoIterator<Item: Into<Goal>>) -> Self {
        let mut field = Self::default();
        field.set_threats(threats);
        field
    }

    /// The same field with a range limit. See [`Field::set_range`].
    #[must_use]
    pub fn within(mut self, range: f64) -> Self {
        self.set_range(range);
        self
    }

    /// Makes the field lead to other goals.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item: Into<Goal>>) {
        self.request.goals.clear();
        self.request.goals.extend(goals.into_iter().map(Into::into));
        self.request.fleeing = false;
        self.restart();
    }

    /// Makes the field lead away from other threats.
    pub fn set_threats(&mut self, threats: impl IntoIterator<Item: Into<Goal>>) {
        self.set_goals(threats);
        self.request.fleeing = true;
    }

    /// Leaves out the cells that are further than `range` from every goal or threat, weights
    /// included. Time and memory then follow the range, not the map. It starts at infinity.
    pub fn set_range(&mut self, range: f64) {
        self.request.range = range;
        self.restart();
    }

    /// Sets how many steps a fleeing character will walk to end up one step further from the
    /// threats. At 1 it backs into the nearest corner, and at 4 it dashes past for a small gain.
    /// It starts at 1.5.
    pub fn set_boldness(&mut self, boldness: f64) {
        self.request.boldness = boldness;
        self.restart();
    }

    /// Has a field that leads to goals leave out what it can of the cells that a character on one
    /// cell has no use for: those that lie on no way from there that is within some slack of the
    /// cheapest. Only the complete field may then be read.
    ///
    /// On even ground it takes the range for the cost of such a way, and without one leaves out
    /// nothing.
    pub(crate) fn set_focus(&mut self, cell_and_slack: Option<(Cell, f64)>) {
        self.request.focus = cell_and_slack;
        self.restart();
    }

    /// Drops the work done so far, for when a walker's own prices change between two calls of
    /// [`Field::work`]. Every other change is noticed.
    pub fn restart(&mut self) {
        self.subject = None;
    }

    /// Completes the field for a grid and a walker, or a plain [`Movement`].
    ///
    /// A walker's own prices may have changed unseen, so with those it always starts afresh.
    pub fn spread<'a, 'w>(
        &'a mut self,
        grid: &'a Grid,
        walker: impl Into<Walker<'w>>,
    ) -> Result<Distances<'a>, FieldError> {
        let walker = walker.into();
        if walker.price.is_some() {
            self.restart();
        }
        self.work(grid, walker, usize::MAX)
    }

    /// Spreads the field by at most `budget` cells, carrying on from the last call.
    ///
    /// The cells nearest to the goals come first, and each distance is final when it appears.
    /// After an edit, or for another movement rule, it starts again.
    ///
    /// ```
    /// use wayfare::field::Field;
    /// use wayfare::{Grid, Movement};
    ///
    /// let grid = Grid::from_fn(200, 200, |_| true)?;
    /// let mut field = Field::toward([(0, 0)]);
    /// while !field.work(&grid, Movement::default(), 5_000)?.is_complete() {
    ///     // Draw a frame.
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn work<'a, 'w>(
        &'a mut self,
        grid: &'a Grid,
        walker: impl Into<Walker<'w>>,
        budget: usize,
    ) -> Result<Distances<'a>, FieldError> {
        let (surface, subject) = self.follow(grid, walker.into())?;
        self.run(&surface, budget);
        Ok(Distances::new(self, grid, subject))
    }

    /// As [`Field::work`], but stops soon after `cell` has its distance, and so its whole path.
    pub fn work_until<'a, 'w>(
        &'a mut self,
        grid: &'a Grid,
        walker: impl Into<Walker<'w>>,
        cell: impl Into<Cell>,
        mut budget: usize,
    ) -> Result<Distances<'a>, FieldError> {
        const SLICE: usize = 128;
        let (surface, subject) = self.follow(grid, walker.into())?;
        let cell = cell.into();
        while budget > 0 && !self.complete && self.label(cell).is_none() {
            self.run(&surface, budget.min(SLICE));
            budget = budget.saturating_sub(SLICE);
        }
        Ok(Distances::new(self, grid, subject))
    }

    /// The distances spread so far, through a shared reference. There are none if the field has
    /// not been spread since it or the grid last changed.
    #[inline]
    pub fn read<'a>(&'a self, grid: &'a Grid) -> Option<Distances<'a>> {
        let subject = self.subject?;
        (subject.revision == grid.revision()).then(|| Distances::new(self, grid, subject))
    }

    /// All the budget that this field has ever spent, for sharing one among several fields.
    pub fn work_done(&self) -> u64 {
        self.work
    }

    /// Starts again unless the labels are for this grid and walker.
    #[inline]
    fn follow<'s>(
        &mut self,
        grid: &'s Grid,
        walker: Walker<'s>,
    ) -> Result<(Surface<'s>, Subject), FieldError> {
        let surface = Surface::new(grid, walker)?;
        let subject = Subject {
            revision: grid.revision(),
            movement: walker.movement,
            priced: walker.price.is_some(),
        };
        if self.subject != Some(subject) {
            self.restart();
            self.start(&surface)?;
            self.subject = Some(subject);
        }
        Ok((surface, subject))
    }

    fn start(&mut self, surface: &Surface) -> Result<(), FieldError> {
        self.plan.make(&self.request, surface)?;
        self.complete = false;
        let (cheapest, dearest) = surface.cost_range();
        self.method = if self.request.fleeing {
            self.plan.focus = None;
            self.flight.start(&self.plan, self.request.boldness);
            self.dijkstra.start(&self.plan, (cheapest, dearest));
            Method::Flight
        } else if cheapest < dearest || !self.plan.starts_level() {
            self.dijkstra.start(&self.plan, (cheapest, dearest));
            if let Some((_, slack)) = self.request.focus {
                self.dijkstra.narrow(&mut self.plan, from_distance(slack));
            }
            Method::Dijkstra
        } else if surface.movement.moves == Ways::Eight {
            (self.eight_way).start(
                &mut self.dijkstra.labels,
                &self.plan,
                surface.movement,
                cheapest,
            );
            Method::EightWay
        } else {
            self.plan.focus = None;
            self.four_way.start(&self.plan);
            Method::FourWay
        };
        if surface.unpriced().is_none() {
            self.prices.forget(&self.plan.window);
        }
        Ok(())
    }

    fn run(&mut self, surface: &Surface, budget: usize) {
        if self.complete {
            return;
        }
        let (movement, window, mut left) = (surface.movement, self.plan.window, budget);
        let (plan, open) = (&self.plan, surface.layout().open());
        self.complete = match (self.method, surface.unpriced()) {
            (Method::FourWay, _) => self.four_way.run(plan, &open.rows, &mut left),
            (Method::EightWay, _) => {
                let run = match plan.focus {
                    Some(_) => EightWay::run::<true>,
                    None => EightWay::run::<false>,
                };
                run(
                    &mut self.eight_way,
                    &mut self.dijkstra.labels,
                    plan,
                    open,
                    movement,
                    &mut left,
                )
            }
            (_, Some(footing)) => self.search(movement, &mut left, |cell| {
                let steps = movement.allowed(footing.open().rows.around(cell));
                (footing.costs()[footing.index(cell)], steps)
            }),
            (_, None) => {
                let mut prices = std::mem::take(&mut self.prices);
                let ground = |cell| prices.learn(surface, &window, cell);
                let complete = self.search(movement, &mut left, ground);
                self.prices = prices;
                complete
            }
        };
        self.work += (budget - left) as u64;
    }

    #[inline]
    fn search(
        &mut self,
        movement: Movement,
        budget: &mut usize,
        mut ground: impl FnMut(Cell) -> (Cost, Steps),
    ) -> bool {
        if self.request.fleeing {
            return (self.flight).run(&mut self.dijkstra, &self.plan, movement, budget, ground);
        }
        while self.dijkstra.run(&self.plan, movement, budget, &mut ground) {
            if !self.dijkstra.widen(&mut self.plan) {
                return true;
            }
        }
        false
    }

    /// No cell with a label is more steps than this from a goal.
    pub(super) fn reach(&self) -> u64 {
        let highest = match self.method {
            Method::FourWay => u64::from(self.four_way.labels.highest) * self.plan.cheapest_step,
            _ => self.dijkstra.labels.highest,
        };
        highest.min(self.plan.limit) / self.plan.cheapest_step
    }

    /// The label of a cell, once it is final.
    #[inline]
    pub(super) fn label(&self, cell: Cell) -> Option<u64> {
        let index = self.plan.window.find(cell)?;
        match self.method {
            Method::FourWay => {
                Some(u64::from(self.four_way.labels.get(index)?) * self.plan.cheapest_step)
            }
            _ => (self.dijkstra.labels.get(index)).filter(|&label| {
                let focus = self.plan.focus.as_ref();
                label < self.front() && focus.is_none_or(|focus| focus.admits(cell, label))
            }),
        }
    }

    /// Those of Dijkstra's labels that are below this one are final and in range.
    #[inline]
    pub(super) fn front(&self) -> u64 {
        match self.method {
            Method::EightWay if self.complete => self.plan.limit.saturating_add(1),
            Method::EightWay => self.eight_way.front,
            _ if self.complete => u64::MAX,
            Method::Flight if !self.flight.is_spreading() => 0,
            _ => self.dijkstra.queue.front(),
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Field")
            .field("goals", &self.request.goals.len())
            .field("fleeing", &self.request.fleeing)
            .field("range", &self.request.range)
            .finish_non_exhaustive()
    }
}
