//! Tiles: what their tilesets say of them, and where the editor draws them.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tiled::{FillMode, TileRenderSize, Tileset};
use wayfare::Point;

use super::objects;
use crate::drawing::{Frame, Label, Role, Thing};

// The top four bits of a global tile id are flags. The fourth is for hexagonal maps.
const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const ID_BITS: u32 = (1 << 28) - 1;

pub(super) struct Tiles<'map> {
    /// Each tileset after the global id of its first tile, in rising order.
    tilesets: Vec<(u32, &'map Tileset)>,
    grid: Point,
    // A template can bring a tileset that the map does not list, so they are known by address.
    names: FxHashMap<*const Tileset, Arc<str>>,
    labels: FxHashMap<(*const Tileset, u32), Arc<Label>>,
}

impl<'map> Tiles<'map> {
    pub fn new(map: &'map tiled::Map, first_ids: Vec<u32>, grid: Point) -> Self {
        let listed = map.tilesets().iter().map(Arc::as_ref);
        let mut tilesets: Vec<_> = first_ids.into_iter().zip(listed).collect();
        tilesets.sort_by_key(|&(first, _)| first);
        Self {
            tilesets,
            grid,
            names: FxHashMap::default(),
            labels: FxHashMap::default(),
        }
    }

    pub fn label(&mut self, tileset: &Tileset, id: u32) -> Arc<Label> {
        let label = self.labels.entry((tileset, id)).or_insert_with(|| {
            let name = self.names.entry(tileset);
            let name = name.or_insert_with(|| tileset.name.as_str().into());
            Arc::new(Label {
                tile: Some((name.clone(), id)),
                ..describe(tileset, id)
            })
        });
        label.clone()
    }

    /// The tile that a global id in a tile layer stands for, placed from its cell's top left.
    pub fn thing(&mut self, global: u32) -> Thing {
        let id = global & ID_BITS;
        let before = self.tilesets.partition_point(|&(first, _)| first <= id);
        let owner = self.tilesets[..before].last().copied();
        let label = match owner {
            Some((first, tileset)) => self.label(tileset, id - first),
            None => Arc::new(Label {
                size: self.grid,
                ..Label::default()
            }),
        };

        // The diagonal flip comes first.
        let (mut frame, mut size) = (Frame::IDENTITY, label.size);
        if global & FLIP_DIAGONAL != 0 {
            (frame, size) = (frame.transposed(), Point::new(size.y, size.x));
        }
        frame = frame.flipped(
            size,
            global & FLIP_HORIZONTAL != 0,
            global & FLIP_VERTICAL != 0,
        );
        let frame = match owner {
            // A tile with no shape of its own takes up its cell, whatever the size of its picture.
            Some((_, tileset)) if !label.outlines.is_empty() => match tileset.tile_render_size {
                TileRenderSize::Grid => fitted(frame, size, self.grid, tileset),
                TileRenderSize::Tile => fitted(frame, size, size, tileset)
                    .shifted(Point::new(0.0, self.grid.y - size.y)),
            },
            _ => frame.resized(size, self.grid),
        };
        Thing::tile(label, frame, Role::Tile)
    }
}

/// Draws a tile of some size into a box at the origin, as its tileset says.
pub(super) fn fitted(frame: Frame, size: Point, room: Point, tileset: &Tileset) -> Frame {
    let shown = match tileset.fill_mode {
        FillMode::Stretch => room,
        FillMode::PreserveAspectFit => size * (room.x / size.x).min(room.y / size.y),
    };
    let offset = Point::new(tileset.offset_x as f32, tileset.offset_y as f32);
    let frame = frame.shifted(offset).resized(size, shown);
    frame.shifted((room - shown) / 2.0)
}

fn describe(tileset: &Tileset, id: u32) -> Label {
    let usual = Point::new(tileset.tile_width as f32, tileset.tile_height as f32);
    let mut label = Label::default();
    let mut size = usual;
    if let Some(tile) = tileset.get_tile(id) {
        let shapes = tile.collision.iter().flat_map(|group| group.object_data());
        label.outlines = shapes.filter_map(objects::collision).collect();
        label.class = tile.user_type.clone();
        label.properties = objects::properties(&tile.properties);
        if let Some(picture) = tile.image_rect {
            size = Point::new(picture.width as f32, picture.height as f32);
        }
    }
    label.size = Point::new(size.x.max(1.0), size.y.max(1.0));
    label
}
