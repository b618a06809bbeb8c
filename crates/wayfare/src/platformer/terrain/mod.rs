//! A side-view level: tiles, shapes off the tile grid, moving platforms and edges.

mod boxes;
mod error;
mod lookup;
mod mover;
mod piece;
#[cfg(feature = "serde")]
mod saved;
mod shapes;
mod tile;
mod tracks;
mod view;

use slotmap::SlotMap;

pub(crate) use boxes::{EVERYWHERE, NOWHERE, around, distance, grown};
pub use error::TerrainError;
pub use mover::Mover;
pub(crate) use piece::where_negative;
pub use piece::{Material, Piece, SKIN};
pub use tile::Tile;
use tracks::Tracks;
pub use view::View;

use super::fingerprint::Fingerprint;
use crate::{Cell, Point, Rect};

slotmap::new_key_type! {
    /// Names a shape that was added to a [`Terrain`].
    pub struct ShapeId;
    /// Names a moving platform that was added to a [`Terrain`].
    pub struct MoverId;
}

/// What lies beyond one side of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Edge {
    /// Solid.
    Wall,
    /// Empty space.
    Open,
    /// Death, for a body that is wholly outside.
    Fatal,
}

/// The four sides. By default there are walls left and right, open sky, and a fatal drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Edges {
    pub left: Edge,
    pub right: Edge,
    pub top: Edge,
    pub bottom: Edge,
}

impl Default for Edges {
    fn default() -> Self {
        Self {
            left: Edge::Wall,
            right: Edge::Wall,
            top: Edge::Open,
            bottom: Edge::Fatal,
        }
    }
}

/// A side-view level. Positions are pixels from the top left, with y down.
///
/// ```
/// use wayfare::{Rect, platformer::{Material, Terrain}};
///
/// let mut terrain = Terrain::from_fn(20, 10, 16.0, |cell| cell.y == 9)?;
/// terrain.add_rect(Rect::new(100.0, 90.0, 45.0, 4.0), Material::OneWay)?;
/// # Ok::<(), wayfare::platformer::TerrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terrain {
    width: usize,
    height: usize,
    tile_size: f32,
    per_pixel: f32,
    bounds: Rect,
    tiles: Vec<Tile>,
    edges: Edges,
    shapes: SlotMap<ShapeId, Vec<Piece>>,
    /// The shapes' pieces by square blocks of tiles; empty until there is a shape.
    blocks: Vec<Vec<(ShapeId, Piece)>>,
    /// The total length of the blocks.
    held: usize,
    movers: SlotMap<MoverId, Mover>,
    tracks: Tracks,
    /// Where edits have fallen while a graph is listening, and which of its calls is.
    changes: Option<(Fingerprint, Vec<Rect>)>,
}

/// Tiles along the side of a block.
const BLOCK: usize = 4;
/// Further than any body gets: where the walls beyond the edges end.
const FAR: f32 = 1e7;

impl Terrain {
    /// The most tiles in a level.
    pub const MAX_TILES: usize = 4096 * 4096;
    /// The longest side in pixels. Beyond it, `f32` is too coarse for collisions.
    pub const MAX_EXTENT: f32 = 131_072.0;
    /// The most points in one shape or track.
    pub const MAX_POINTS: usize = 1024;
    /// The most pieces of all shapes, counting each once for every 4 x 4 tiles that it covers.
    pub const MAX_PIECES: usize = 1 << 22;

    /// A level of `width` by `height` square tiles, each `tile_size` pixels across.
    pub fn from_fn<T: Into<Tile>>(
        width: u32,
        height: u32,
        tile_size: f32,
        mut tile: impl FnMut(Cell) -> T,
    ) -> Result<Self, TerrainError> {
        let count = u64::from(width) * u64::from(height);
        let fits = tile_size >= 1.0 && width.max(height) as f32 * tile_size <= Self::MAX_EXTENT;
        if !fits || !(1..=Self::MAX_TILES as u64).contains(&count) {
            return Err(TerrainError::Size(width, height, tile_size));
        }
        let cells =
            (0..height as i32).flat_map(|y| (0..width as i32).map(move |x| Cell::new(x, y)));
        Ok(Self {
            width: width as usize,
            height: height as usize,
            tile_size,
            per_pixel: tile_size.recip(),
            bounds: Rect::new(
                0.0,
                0.0,
                width as f32 * tile_size,
                height as f32 * tile_size,
            ),
            tiles: cells.map(|cell| tile(cell).into()).collect(),
            edges: Edges::default(),
            shapes: SlotMap::default(),
            blocks: Vec::new(),
            held: 0,
            movers: SlotMap::default(),
            tracks: Tracks::default(),
            changes: None,
        })
    }

    /// A level of 16 px tiles, sketched in the symbols of [`Tile::from_symbol`]. Letters are empty.
    pub fn from_rows(rows: &[&str]) -> Result<Self, TerrainError> {
        let width = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        let mut terrain = Self::from_fn(width as u32, rows.len() as u32, 16.0, |_| false)?;
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, x) in row.chars().zip(0..) {
                let tile =
                    Tile::from_symbol(symbol).or(symbol.is_alphabetic().then_some(Tile::EMPTY));
                terrain.set_tile(
                    (x, y),
                    tile.ok_or(TerrainError::Symbol(symbol, Cell::new(x, y)))?,
                )?;
            }
        }
        Ok(terrain)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height as u32
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(&self) -> f32 {
        self.tile_size
    }

    /// The box that the tiles fill.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The cell that a character stands in when its feet are at a point.
    pub fn cell_at(&self, feet: impl Into<Point>) -> Cell {
        let Point { x, y } = feet.into();
        Cell::new(
            (x / self.tile_size).floor() as i32,
            ((y - 0.5) / self.tile_size).floor() as i32,
        )
    }

    /// The middle of a cell's bottom, where a character that starts in it has its feet.
    pub fn feet_in(&self, cell: impl Into<Cell>) -> Point {
        let rect = self.cell_rect(cell);
        Point::new(rect.centre().x, rect.max.y)
    }

    /// The box that a cell fills.
    #[inline]
    pub fn cell_rect(&self, cell: impl Into<Cell>) -> Rect {
        let (cell, size) = (cell.into(), self.tile_size);
        Rect::new(cell.x as f32 * size, cell.y as f32 * size, size, size)
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The tile in a cell. Outside the level it is solid beyond a wall, and otherwise empty.
    #[inline]
    pub fn tile(&self, cell: impl Into<Cell>) -> Tile {
        let cell = cell.into();
        if let Some(index) = self.index(cell) {
            return self.tiles[index];
        }
        let Edges {
            left,
            right,
            top,
            bottom,
        } = self.edges;
        let beyond = [
            (left, cell.x < 0),
            (right, cell.x >= self.width as i32),
            (top, cell.y < 0),
            (bottom, cell.y >= self.height as i32),
        ];
        beyond.contains(&(Edge::Wall, true)).into()
    }

    /// Changes one tile.
    pub fn set_tile(
        &mut self,
        cell: impl Into<Cell>,
        tile: impl Into<Tile>,
    ) -> Result<(), TerrainError> {
        let (cell, tile) = (cell.into(), tile.into());
        let index = self.index(cell).ok_or(TerrainError::Outside(cell))?;
        if std::mem::replace(&mut self.tiles[index], tile) != tile {
            self.changed(self.cell_rect(cell));
        }
        Ok(())
    }

    /// What lies beyond the four sides.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Changes what lies beyond the four sides.
    pub fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
        self.changed(EVERYWHERE);
    }

    /// Adds a moving platform.
    pub fn add_mover(&mut self, mover: Mover) -> MoverId {
        let swept = mover.swept();
        let id = self.movers.insert(mover);
        self.tracks.insert(id, swept);
        self.changed(swept);
        id
    }

    /// Takes a moving platform away.
    pub fn remove_mover(&mut self, mover: MoverId) -> Option<Mover> {
        let removed = self.movers.remove(mover)?;
        self.tracks.remove(mover);
        self.changed(removed.swept());
        Some(removed)
    }

    /// One moving platform.
    pub fn mover(&self, id: MoverId) -> Option<&Mover> {
        self.movers.get(id)
    }

    /// The moving platforms.
    pub fn movers(&self) -> impl Iterator<Item = (MoverId, &Mover)> {
        self.movers.iter()
    }

    /// Makes a change and says where it fell, unless it put another terrain in this one's place.
    /// `call` tells this one from a copy that was made during some other change.
    pub(crate) fn watch<T>(
        &mut self,
        call: Fingerprint,
        change: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<Vec<Rect>>) {
        self.changes = Some((call, Vec::new()));
        let result = change(self);
        let own = self.changes.take().filter(|changes| changes.0 == call);
        (result, own.map(|changes| changes.1))
    }

    fn changed(&mut self, area: Rect) {
        if let Some((_, changes)) = &mut self.changes {
            // The margin takes in what only touches: the top of a ladder below, a floor under feet.
            changes.push(grown(area, 0.5));
        }
    }
}
