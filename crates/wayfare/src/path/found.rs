use super::metric::{Length, as_cost};
use crate::Cell;

/// A way across a grid, from its start to its end.
///
/// ```
/// use wayfare::{Cell, Grid};
///
/// let path = Grid::from_fn(9, 9, |_| true)?.path((0, 0), (5, 2))?;
/// assert_eq!(path.waypoints(), [(0, 0), (2, 2), (5, 2)].map(Cell::from));
/// assert_eq!(path.cells().nth(1), Some(Cell::new(1, 1))); // the next step
/// assert!((path.cost() - 5.828).abs() < 0.001);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Never empty, once a search has written it.
    pub(super) waypoints: Vec<Cell>,
    pub(super) length: Length,
}

impl Path {
    /// The start, each cell where the path turns, and the end. From each to the next is a
    /// straight or diagonal line. A path that ends where it starts has one waypoint.
    #[inline]
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell on the way, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let lines = self.waypoints.array_windows();
        std::iter::once(self.start()).chain(lines.flat_map(|&[from, to]| line(from, to)))
    }

    /// The sum, over all steps, of the step's length times the cost of the cell entered.
    #[inline]
    pub fn cost(&self) -> f64 {
        as_cost(self.length)
    }

    /// The first cell.
    #[inline]
    pub fn start(&self) -> Cell {
        self.waypoints[0]
    }

    /// The last cell, which tells you which of several goals was chosen.
    #[inline]
    pub fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }

    #[inline]
    pub(super) fn begin(&mut self, start: Cell, length: Length) {
        self.waypoints.clear();
        self.waypoints.push(start);
        self.length = length;
    }

    /// Goes on in a straight or diagonal line, and keeps only the cells where the path turns.
    #[inline]
    pub(super) fn line_to(&mut self, cell: Cell) {
        match &mut self.waypoints[..] {
            [.., last] if *last == cell => {}
            [.., before, last] if (*last - *before).signum() == (cell - *last).signum() => {
                *last = cell;
            }
            _ => self.waypoints.push(cell),
        }
    }
}

/// The number of steps between two cells when diagonals are allowed.
#[inline]
pub(super) fn span(from: Cell, to: Cell) -> i32 {
    (to.x - from.x).abs().max((to.y - from.y).abs())
}

/// The cells of a straight or diagonal line, without its first.
pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> + Clone {
    let step = (to - from).signum();
    (1..span(from, to) + 1).map(move |count| from + step * count)
}
