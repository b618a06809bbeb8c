use std::fmt;

use super::Field;
use super::labels::to_distance;
use super::spread::Subject;
use super::window::Window;
use crate::grid::{Footing, Steps};
use crate::{Cell, Cost, Direction, Grid, Movement};

/// What a [`Field`] says about a grid. It borrows both, so it cannot outlive an edit to either.
///
/// ```
/// use wayfare::field::{Field, NoWay};
/// use wayfare::{Cell, Grid, Movement};
///
/// let grid = Grid::from_slice(5, &[1, 3, 1, 0, 1])?;
/// let mut field = Field::toward([(2, 0)]);
/// let distances = field.spread(&grid, Movement::default())?;
///
/// assert_eq!(distances.get((0, 0)), Some(4.0));
/// assert_eq!(distances.path((0, 0))?.count(), 3);
/// assert_eq!(distances.path((4, 0)).err(), Some(NoWay::Unreachable));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Distances<'a> {
    pub(super) field: &'a Field,
    /// With a price it is the bare ground, and the costs are those that the field has kept.
    pub(super) footing: &'a Footing,
    pub(super) movement: Movement,
    pub(super) priced: bool,
}

/// Why a field has no path from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWay {
    /// The cell lies outside the grid.
    #[error("the start is off the map")]
    StartOffMap,
    /// The body does not fit on the cell. With a walker's own prices, that is known only beside
    /// the cells that the field has reached.
    #[error("the start is blocked")]
    StartBlocked,
    /// The field has goals, but the body fits on none of them.
    #[error("every goal is blocked")]
    GoalsBlocked,
    /// The field is not complete, and may yet reach the cell.
    #[error("the field has not spread that far yet")]
    Working,
    /// The field has a range limit, and no goal can be reached within it.
    #[error("no goal is in range")]
    OutOfRange,
    /// No way leads to any goal.
    #[error("no goal can be reached")]
    Unreachable,
}

impl<'a> Distances<'a> {
    #[inline]
    pub(super) fn new(field: &'a Field, grid: &'a Grid, subject: Subject) -> Self {
        let Subject {
            movement, priced, ..
        } = subject;
        Self {
            field,
            footing: grid.footing(if priced { 1 } else { movement.size }),
            movement,
            priced,
        }
    }

    /// Whether the field has spread as far as it ever will.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.field.complete
    }

    /// How many goals were left out because the body does not fit on them.
    pub fn blocked_goals(&self) -> usize {
        self.field.plan.blocked_goals
    }

    /// The cost of going from a cell to its best goal, plus that goal's weight.
    /// [`Distances::path`] tells why a cell has none.
    ///
    /// In a flee field it is a score of danger, which is 0 on a threat and falls toward safety.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        let Field {
            plan,
            request,
            flight,
            ..
        } = self.field;
        let label = self.field.label(cell.into())? as i64;
        Some(if request.fleeing {
            to_distance(label - flight.peak as i64)
        } else {
            to_distance(label) + plan.lightest
        })
    }

    /// The cells that have a distance, row by row: with a range, all that a unit can move to.
    pub fn cells(self) -> impl Iterator<Item = (Cell, f64)> + Clone + use<'a> {
        let (first, last) = self.bounds();
        let row = move |y| (first.x..=last.x).map(move |x| Cell::new(x, y));
        let cells = (first.y..=last.y).flat_map(row);
        cells.filter_map(move |cell| Some((cell, self.get(cell)?)))
    }

    /// The first and last cells of a box on the map that holds every cell with a distance.
    fn bounds(&self) -> (Cell, Cell) {
        let size = (self.footing.width() as u32, self.footing.height() as u32);
        Window::around(self.field.plan.bounds, self.field.reach(), size).corners()
    }

    /// Whether a cell has a distance.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.field.label(cell).is_some()
    }

    /// The cells from `start` to its best goal, or to safety, with both ends included.
    pub fn path<C: Into<Cell>>(
        self,
        start: C,
    ) -> Result<impl Iterator<Item = Cell> + Clone + use<'a, C>, NoWay> {
        let start = start.into();
        if !self.has(start) {
            return Err(self.why_not(start));
        }
        let onward = move |&cell: &Cell| Some(cell.step(self.next_step(cell)?));
        Ok(std::iter::successors(Some(start), onward))
    }

    fn why_not(&self, start: Cell) -> NoWay {
        let request = &self.field.request;
        if !self.footing.contains(start) {
            NoWay::StartOffMap
        } else if self.cost(start) == Some(Cost::WALL) {
            NoWay::StartBlocked
        } else if !request.goals.is_empty() && self.blocked_goals() == request.goals.len() {
            NoWay::GoalsBlocked
        } else if !self.is_complete() {
            NoWay::Working
        } else if request.range < f64::INFINITY {
            NoWay::OutOfRange
        } else {
            NoWay::Unreachable
        }
    }

    #[inline]
    pub(super) fn cost(&self, cell: Cell) -> Option<Cost> {
        if self.priced {
            self.field.prices.cost(self.field.plan.window.find(cell)?)
        } else {
            Some(self.footing.cost(cell))
        }
    }

    /// The steps from a cell that has a distance.
    #[inline]
    pub(super) fn steps(&self, cell: Cell) -> Steps {
        let open = |direction: &Direction| self.cost(cell.step(*direction)) != Some(Cost::WALL);
        self.movement.allowed(if self.priced {
            Direction::ALL.into_iter().filter(open).collect()
        } else {
            self.footing.open().rows.around(cell)
        })
    }
}

impl fmt::Debug for Distances<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Distances")
            .field("field", self.field)
            .field("complete", &self.is_complete())
            .finish_non_exhaustive()
    }
}
