use std::fmt;

use super::ones;
use crate::grid::BitRows;
use crate::{Cell, Grid};

/// The cells that have ever been shown: the fog of war, and the goals for exploring.
///
/// ```
/// use wayfare::field::Field;
/// use wayfare::sight::{Explored, Viewer};
/// use wayfare::{Cell, Grid, Movement};
///
/// let grid = Grid::from_fn(30, 20, |cell| cell.x != 15 || cell.y == 3)?;
/// let (mut viewer, mut field) = (Viewer::new(), Field::default());
/// let mut explored = Explored::new(&grid);
/// let mut hero = Cell::new(1, 1);
/// loop {
///     explored.extend(viewer.look(&grid, hero, 6).shown());
///     field.set_goals(explored.frontier());
///     match field.spread(&grid, Movement::default())?.next_step(hero) {
///         Some(step) => hero = hero.step(step),
///         None => break,
///     }
/// }
/// assert!(grid.cells().all(|cell| explored.contains(cell) || !grid.is_open(cell)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Explored {
    width: i32,
    height: i32,
    bits: BitRows,
}

impl Explored {
    /// Nothing explored, on a map of this grid's size.
    pub fn new(grid: &Grid) -> Self {
        Self {
            width: grid.width() as i32,
            height: grid.height() as i32,
            bits: BitRows::zeroed(grid.width() as usize, grid.height() as usize),
        }
    }

    /// Whether a cell has been explored.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.on_map(cell) && self.bits.get(self.bits.position(cell))
    }

    /// The explored cells, row by row. To save the fog of war, save these and extend a new one.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.select(|position| self.bits.ahead(position))
    }

    /// The unexplored cells beside an explored one, row by row. Every way into the unknown starts
    /// with one of them, so as a field's goals they lead to the nearest unseen cell.
    pub fn frontier(&self) -> impl Iterator<Item = Cell> + Clone {
        self.select(|position| {
            let (left, stride) = (position - 1, self.bits.stride());
            let rows = [left - stride, left, left + stride].map(|start| self.bits.ahead(start));
            let near = rows[0] | rows[1] | rows[2];
            (near | near >> 1 | near >> 2) & !(rows[1] >> 1)
        })
    }

    /// The cells picked by a function that gives the bits from a position on.
    fn select(&self, bits: impl Fn(usize) -> u64 + Copy) -> impl Iterator<Item = Cell> + Clone {
        /// A window, less a cell on either side.
        const RUN: i32 = BitRows::WINDOW as i32 - 2;
        let starts = move |y| {
            (0..self.width)
                .step_by(RUN as usize)
                .map(move |x| Cell::new(x, y))
        };
        (0..self.height).flat_map(starts).flat_map(move |start| {
            let on_map = (1 << RUN.min(self.width - start.x)) - 1;
            ones(bits(self.bits.position(start)) & on_map).map(move |x| start + Cell::new(x, 0))
        })
    }

    #[inline]
    fn on_map(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }
}

/// Marks cells as explored. Those off the map are left out.
impl<C: Into<Cell>> Extend<C> for Explored {
    fn extend<I: IntoIterator<Item = C>>(&mut self, cells: I) {
        cells.into_iter().map(Into::into).for_each(|cell| {
            if self.on_map(cell) {
                self.bits.set(cell, true);
            }
        });
    }
}

impl fmt::Debug for Explored {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Explored")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
