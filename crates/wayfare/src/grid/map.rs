use std::fmt;
use std::sync::{Arc, OnceLock};

use super::footing::cost_under;
use super::journal::Journal;
use super::opacity::Opacity;
use super::{BitGrid, Cost, Footing, Movement, Revision, Steps, Surface, Walker};
use crate::Cell;
use crate::path::Index;

/// A top-down map: a cost for each cell, and walls all round.
///
/// Queries only read it, so threads can share one. Edit it between any two queries: all that it
/// has derived is repaired or dropped, and no answer is ever stale.
///
/// ```
/// use wayfare::{Cost, Grid};
///
/// let mut grid = Grid::from_fn(40, 25, |cell| cell.x != 20)?;
/// grid.set((20, 12), Cost::new(3))?; // a ford
/// assert!(grid.is_open((20, 12)));
/// # Ok::<(), wayfare::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    ground: Footing,
    /// For bodies from size 2 up, each made when first needed.
    bodies: Box<[OnceLock<Box<Footing>>; Movement::MAX_SIZE as usize - 1]>,
    pub(super) opacity: Option<Box<Opacity>>,
    journal: Journal,
    /// What [`Grid::prepare`] built. The grid only holds these, so that an edit can drop them.
    pub(crate) indexes: Vec<Arc<Index>>,
}

/// Why a grid could not be built, edited or walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is 0, or the size is past [`Grid::MAX_SIDE`] or [`Grid::MAX_CELLS`].
    #[error(
        "a grid cannot be {width} x {height}: each side must be from 1 to {}, with at most {} cells in all",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    Size {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// A slice does not divide into whole rows.
    #[error("{cells} cells do not make whole rows of {width}")]
    Ragged {
        /// The length of the slice.
        cells: usize,
        /// The width asked for.
        width: u32,
    },
    /// A cell lies outside the grid.
    #[error("{0} is off the map")]
    OffMap(Cell),
    /// A body's size is 0 or past [`Movement::MAX_SIZE`].
    #[error("a body's size must be from 1 to {max}, not {0}", max = Movement::MAX_SIZE)]
    BodySize(u8),
}

impl Grid {
    /// The greatest width or height.
    pub const MAX_SIDE: u32 = 32_000;
    /// The greatest number of cells: 8,192 x 8,192.
    pub const MAX_CELLS: usize = 1 << 26;

    /// Builds a grid by asking for each cell, row by row: `true` or `false` for open or wall, or
    /// a [`Cost`].
    pub fn from_fn<C: Into<Cost>>(
        width: u32,
        height: u32,
        mut cost: impl FnMut(Cell) -> C,
    ) -> Result<Self, GridError> {
        let (width, height) = (width as usize, height as usize);
        check_size(width, height)?;
        let ground = Footing::from_fn(width, height, |cell| cost(cell).into());
        Ok(Self {
            journal: Journal::new(&ground),
            ground,
            bodies: Box::default(),
            opacity: None,
            indexes: Vec::new(),
        })
    }

    /// Builds a grid from its cells, row by row: `true` for open, or costs with 0 for a wall.
    ///
    /// ```
    /// let grid = wayfare::Grid::from_slice(3, &[1, 0, 1, 1, 5, 1])?;
    /// assert_eq!(grid.height(), 2);
    /// # Ok::<(), wayfare::GridError>(())
    /// ```
    pub fn from_slice<C: Into<Cost> + Copy>(width: u32, cells: &[C]) -> Result<Self, GridError> {
        let stride = width as usize;
        let height = cells.len().div_ceil(stride.max(1));
        check_size(stride, height)?;
        if height * stride != cells.len() {
            let cells = cells.len();
            return Err(GridError::Ragged { cells, width });
        }
        Self::from_fn(width, height as u32, |cell| {
            cells[cell.y as usize * stride + cell.x as usize]
        })
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.ground.width() as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.ground.height() as u32
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (width, height) = (self.width() as i32, self.height() as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Whether a cell is on the map.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.ground.contains(cell.into())
    }

    /// The cost of a cell. Off the map, that is a wall.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Cost {
        self.ground.cost(cell.into())
    }

    /// Whether a cell is on the map and is no wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        !self.cost(cell).is_wall()
    }

    /// Changes a cell: `true` opens it, `false` walls it, and a [`Cost`] prices it.
    pub fn set(&mut self, cell: impl Into<Cell>, cost: impl Into<Cost>) -> Result<(), GridError> {
        let (cell, cost) = (self.on_map(cell.into())?, cost.into());
        if self.cost(cell) != cost {
            self.change(cell, cost);
        }
        Ok(())
    }

    fn change(&mut self, cell: Cell, cost: Cost) {
        self.journal.record(&self.ground, cell, cost);
        self.ground.set(cell, cost);
        self.indexes.clear();
        if let Some(opacity) = &mut self.opacity {
            opacity.follow(&self.ground, cell);
        }
        for (size, footing) in (2..).zip(self.bodies.iter_mut()) {
            let Some(footing) = footing.get_mut() else {
                continue;
            };
            let covering = |last: i32| (last + 1 - i32::from(size)).max(0)..=last;
            for y in covering(cell.y) {
                for place in covering(cell.x).map(|x| Cell::new(x, y)) {
                    footing.set(place, cost_under(place, size, |at| self.ground.cost(at)));
                }
            }
        }
    }

    /// Whether a cell blocks sight. Walls and the outside do, unless [`Grid::set_opaque`] has
    /// said otherwise.
    #[inline]
    pub fn is_opaque(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        !(self.contains(cell) && self.clear().get(cell))
    }

    /// Decides whether a cell blocks sight, whatever it costs now or later: `false` for water or
    /// a window, `true` for smoke. With `None` it goes back to being opaque only as a wall.
    pub fn set_opaque(
        &mut self,
        cell: impl Into<Cell>,
        opaque: impl Into<Option<bool>>,
    ) -> Result<(), GridError> {
        let cell = self.on_map(cell.into())?;
        let fresh = || Box::new(Opacity::new(&self.ground));
        let opacity = self.opacity.get_or_insert_with(fresh);
        opacity.pin(&self.ground, cell, opaque.into());
        Ok(())
    }

    /// Whether a walker's whole body can stand with its top left on a cell.
    pub fn fits<'a>(&self, cell: impl Into<Cell>, walker: impl Into<Walker<'a>>) -> bool {
        Surface::new(self, walker.into()).is_ok_and(|surface| !surface.cost(cell.into()).is_wall())
    }

    /// The steps that a walker may take from a cell. Off the map there are none.
    pub fn steps<'a>(&self, cell: impl Into<Cell>, walker: impl Into<Walker<'a>>) -> Steps {
        let cell = cell.into();
        match Surface::new(self, walker.into()) {
            Ok(surface) if self.contains(cell) => surface.steps(cell),
            _ => Steps::default(),
        }
    }

    /// Whether any path leads from one cell to another.
    ///
    /// The first call labels the map's regions, and later ones only look them up. Most edits
    /// patch the labels; after a wall that may have split a region, they are made again.
    pub fn connected(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        movement: Movement,
    ) -> bool {
        let (from, to) = (from.into(), to.into());
        self.fits(from, movement)
            && self.fits(to, movement)
            && (self.footing(movement.size)).connected(from, to, movement.squeezes())
    }

    /// A fingerprint that changes with every change of cost.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.journal.revision
    }

    /// The cells whose cost has changed since a revision, oldest first, for repairing a cache of
    /// your own. `None` means that it is another grid's, or more than 1,024 edits old.
    pub fn edits_since(&self, revision: Revision) -> Option<impl ExactSizeIterator<Item = Cell>> {
        self.journal.since(revision)
    }

    /// The footing for a body size that has passed [`Movement::check`].
    #[inline]
    pub(crate) fn footing(&self, size: u8) -> &Footing {
        match usize::from(size).checked_sub(2) {
            None => &self.ground,
            Some(slot) => self.bodies[slot].get_or_init(|| Box::new(self.ground.for_body(size))),
        }
    }

    /// The cells that sight passes through.
    #[inline]
    pub(crate) fn clear(&self) -> &BitGrid {
        (self.opacity.as_ref()).map_or(self.ground.open(), |opacity| &opacity.clear)
    }

    fn on_map(&self, cell: Cell) -> Result<Cell, GridError> {
        (self.contains(cell).then_some(cell)).ok_or(GridError::OffMap(cell))
    }
}

fn check_size(width: usize, height: usize) -> Result<(), GridError> {
    let sides = 1..=Grid::MAX_SIDE as usize;
    if sides.contains(&width) && sides.contains(&height) && width * height <= Grid::MAX_CELLS {
        Ok(())
    } else {
        Err(GridError::Size { width, height })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
