//! A level as Wayfare understands it, whatever file it came from.

mod places;
mod square;
mod top_down;

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use wayfare::Cell;

pub use square::Square;

use crate::error::{Error, Result};
use crate::{Document, Edges, Kind};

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
    pub(crate) squares: Vec<Square>,
    pub(crate) markers: BTreeMap<String, Vec<Cell>>,
}

impl Level {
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

    /// Whether a cell is on the map.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.index(cell.into()).is_some()
    }

    /// What a cell holds. The outside is solid.
    #[inline]
    pub fn square(&self, cell: impl Into<Cell>) -> Square {
        match self.index(cell.into()) {
            Some(index) => self.squares[index],
            None => Square::new(Kind::Solid, None, None),
        }
    }

    /// The level in the text legend, with the markers left out.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.squares.chunks(self.width as usize);
        rows.map(|row| row.iter().map(|square| square.symbol()).collect())
            .collect()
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
