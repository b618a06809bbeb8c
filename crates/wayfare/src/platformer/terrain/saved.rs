//! The saved form of a terrain: what the game put in it, under the same ids.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use slotmap::SlotMap;

use super::shapes::check_material;
use super::{Edges, Mover, MoverId, Piece, ShapeId, Terrain, TerrainError, Tile};
use crate::saved::Version;
use crate::{Point, Rect};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
struct Saved<'a> {
    version: Version<1>,
    width: u32,
    height: u32,
    tile_size: f32,
    tiles: Cow<'a, [Tile]>,
    edges: Edges,
    shapes: Cow<'a, SlotMap<ShapeId, Vec<Piece>>>,
    movers: Cow<'a, SlotMap<MoverId, Mover>>,
}

impl Saved<'_> {
    fn restore(self) -> Result<Terrain, Box<dyn std::error::Error>> {
        let Self {
            width,
            height,
            tiles,
            ..
        } = self;
        if tiles.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(
                format!("a terrain of {width} x {height} has {} tiles", tiles.len()).into(),
            );
        }
        let mut terrain = Terrain::from_fn(width, height, self.tile_size, |cell| {
            tiles[cell.y as usize * width as usize + cell.x as usize]
        })?;
        for (id, pieces) in self.shapes.iter() {
            pieces.iter().try_for_each(check_piece)?;
            terrain.make_room(pieces)?;
            terrain.file(id, pieces);
        }
        for (id, mover) in self.movers.iter() {
            terrain.tracks.insert(id, mover.swept());
        }
        Ok(Terrain {
            edges: self.edges,
            shapes: self.shapes.into_owned(),
            movers: self.movers.into_owned(),
            ..terrain
        })
    }
}

fn check_piece(piece: &Piece) -> Result<(), TerrainError> {
    // Cutting a polygon can round a corner to just past the limit.
    let is_near = |number: f32| number.abs() <= Terrain::MAX_EXTENT + 1.0;
    let is_lost = |corner: &Point| !(is_near(corner.x) && is_near(corner.y));
    match piece.corners().into_iter().find(is_lost) {
        Some(corner) => Err(TerrainError::Point(corner)),
        None if piece.left > piece.right || piece.bounds().height() < -1.0 => {
            Err(TerrainError::InsideOut(piece.corners()[0]))
        }
        None => check_material(piece.material),
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved {
            version: Version,
            width: self.width(),
            height: self.height(),
            tile_size: self.tile_size,
            tiles: Cow::Borrowed(&self.tiles),
            edges: self.edges,
            shapes: Cow::Borrowed(&self.shapes),
            movers: Cow::Borrowed(&self.movers),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Terrain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (Saved::deserialize(deserializer)?.restore()).map_err(de::Error::custom)
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u32::deserialize(deserializer)?;
        Self::from_number(number)
            .ok_or_else(|| de::Error::custom(format_args!("{number} is not a tile")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mover", deny_unknown_fields)]
struct SavedMover {
    rect: Rect,
    offsets: Vec<Point>,
    speed: f32,
    pause: f32,
}

impl Serialize for Mover {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedMover {
            rect: self.rect_at(0.0),
            offsets: self.offsets().collect(),
            speed: self.speed(),
            pause: self.pause(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mover {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedMover::deserialize(deserializer)?;
        let mover =
            Self::new(saved.rect, &saved.offsets, saved.speed).map_err(de::Error::custom)?;
        Ok(mover.with_pause(saved.pause))
    }
}
