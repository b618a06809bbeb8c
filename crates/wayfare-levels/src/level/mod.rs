//! A level as Wayfare understands it, whatever file it came from.

mod object;
mod places;
mod side_view;
mod square;
mod top_down;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use wayfare::Cell;
use wayfare::platformer::{Edges, Mover};

pub use object::Object;
pub use side_view::Shape;
pub use square::Square;

use crate::error::{Error, Result};
use crate::{Document, Kind};

/// A level as Wayfare understands it, whatever file it came from.
///
/// Text levels and Moving AI maps load in one call. For rules, or a project of several levels, go
/// through a [`Document`].
///
/// ```
/// use wayfare_levels::Level;
///
/// let level = Level::from_text("#S.G#\n#####")?;
/// assert_eq!((level.width(), level.height()), (5, 2));
/// assert_eq!(level.marker("S"), [(1, 0).into()]);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) tile_size: f32,
    pub(crate) edges: Edges,
    /// The height of a cell in the editor, where it need not be square.
    pub(crate) tile_height: f32,
    pub(crate) origin: Cell,
    pub(crate) tiles: Vec<Square>,
    /// What shapes make of each cell, or nothing if the level has none.
    pub(crate) covers: Vec<Square>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) movers: Vec<Mover>,
    pub(crate) objects: Vec<Object>,
    pub(crate) markers: BTreeMap<String, Vec<Cell>>,
    /// The markers that are off the map, kept to explain their absence.
    pub(crate) strays: BTreeMap<String, Vec<Cell>>,
}

impl Level {
    pub(crate) fn empty(width: u32, height: u32, tile_size: f32, edges: Edges) -> Self {
        Self {
            width,
            height,
            tile_size,
            edges,
            tile_height: tile_size,
            origin: Cell::default(),
            tiles: vec![Square::EMPTY; width as usize * height as usize],
            covers: Vec::new(),
            shapes: Vec::new(),
            movers: Vec::new(),
            objects: Vec::new(),
            markers: BTreeMap::new(),
            strays: BTreeMap::new(),
        }
    }

    /// Reads a file that needs no rules: a text level or a Moving AI map.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Document::load(path)?.level(None, None)
    }

    /// Reads a text level or a Moving AI map from memory.
    pub fn from_text(text: &str) -> Result<Self> {
        Document::from_text(text)?.level(None, None)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The side of a cell, in pixels.
    pub fn tile_size(&self) -> f32 {
        self.tile_size
    }

    /// The editor's name for the cell `0,0`. It is `0,0` too, unless an infinite Tiled map reaches
    /// into negative coordinates.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// Whether a cell is on the map.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.index(cell.into()).is_some()
    }

    /// What a cell holds, counting each shape that covers at least half of it. The outside is solid.
    #[inline]
    pub fn square(&self, cell: impl Into<Cell>) -> Square {
        match self.index(cell.into()) {
            Some(index) => match self.covers.get(index) {
                Some(&cover) => self.tiles[index].with(cover),
                None => self.tiles[index],
            },
            None => Square::new(Kind::Solid, None, None),
        }
    }

    /// Replaces what a cell holds with a character of the text legend. Any
    /// [`shapes`](Self::shapes) there stay in the side view.
    ///
    /// ```
    /// let mut level = wayfare_levels::Level::from_text("##")?;
    /// level.paint((1, 0), 'H')?;
    /// assert_eq!(level.rows(), ["#H"]);
    /// assert!(level.paint((2, 0), '#').is_err() && level.paint((0, 0), '?').is_err());
    /// # Ok::<(), wayfare_levels::Error>(())
    /// ```
    pub fn paint(&mut self, cell: impl Into<Cell>, symbol: char) -> Result<()> {
        let cell = cell.into();
        let index = self.index(cell).ok_or_else(|| self.off_map(cell))?;
        let unknown = || Error::malformed(format!("{symbol:?} is not in the legend"));
        self.tiles[index] = Square::from_symbol(symbol).ok_or_else(unknown)?;
        if let Some(cover) = self.covers.get_mut(index) {
            *cover = Square::EMPTY;
        }
        Ok(())
    }

    /// The level in the text legend, with the markers left out.
    pub fn rows(&self) -> Vec<String> {
        let row = |y| (0..self.width as i32).map(move |x| self.square((x, y)).symbol());
        (0..self.height as i32).map(|y| row(y).collect()).collect()
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_text(text)
    }
}
