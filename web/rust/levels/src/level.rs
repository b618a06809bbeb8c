use serde_json::json;
use wasm_bindgen::prelude::*;
use wayfare::{Cell, Rect};
use wayfare_levels::Kind;

use crate::Result;

/// The kinds of tile, by their bits in `Tile` of `terrain.ts`.
const TILES: [Kind; 7] = [
    Kind::Solid,
    Kind::OneWay,
    Kind::Ladder,
    Kind::Rope,
    Kind::Hazard,
    Kind::SlopeUp,
    Kind::SlopeDown,
];

#[wasm_bindgen]
pub struct Level(wayfare_levels::Level);

impl From<wayfare_levels::Level> for Level {
    fn from(level: wayfare_levels::Level) -> Self {
        Self(level)
    }
}

impl From<Level> for wayfare_levels::Level {
    fn from(level: Level) -> Self {
        level.0
    }
}

#[wasm_bindgen]
impl Level {
    pub fn tile_size(&self) -> f32 {
        self.0.tile_size()
    }

    /// As JSON: its size, origin, rows, markers and objects.
    pub fn summary(&self) -> String {
        let level = &self.0;
        let objects = level.objects().iter().map(|object| {
            json!({
                "name": object.name(),
                "class": object.class(),
                "layer": object.layer(),
                "rect": rect(object.rect()),
                "properties": Vec::from_iter(object.properties()),
            })
        });
        json!({
            "objects": Vec::from_iter(objects),
            "width": level.width(),
            "height": level.height(),
            "tileSize": level.tile_size(),
            "origin": level.origin(),
            "rows": level.rows(),
            "markers": Vec::from_iter(level.markers()),
        })
        .to_string()
    }

    pub fn costs(&self) -> Vec<u8> {
        let grid = self.0.grid();
        self.each_cell(|cell| grid.cost(cell).get())
    }

    pub fn opaque(&self) -> Vec<u8> {
        self.each_cell(|cell| self.0.square(cell).is_opaque().into())
    }

    pub fn tiles(&self) -> Vec<u8> {
        self.each_cell(|cell| {
            let (tile, kinds) = (self.0.tile(cell), TILES.iter().rev());
            kinds.fold(0, |bits, &kind| bits << 1 | u8::from(tile.is(kind)))
        })
    }

    /// As JSON, the parts of a `TerrainData` that are not tiles.
    pub fn side_view(&self) -> Result<String> {
        let edges = self.0.terrain()?.edges();
        let shapes = self.0.shapes().iter().map(|shape| {
            let outline = if shape.closed { "polygon" } else { "polyline" };
            let mut data = json!({ outline: shape.points, "material": shape.kind });
            if shape.kind == Kind::Spring {
                data["velocity"] = json!([0.0, -shape.speed]);
            }
            data
        });
        let movers = self.0.movers().iter().map(|mover| {
            json!({
                "rect": rect(mover.rect_at(0.0)),
                "offsets": Vec::from_iter(mover.offsets()),
                "speed": mover.speed(),
                "pause": mover.pause(),
            })
        });
        let (shapes, movers) = (Vec::from_iter(shapes), Vec::from_iter(movers));
        Ok(json!({ "edges": edges, "shapes": shapes, "movers": movers }).to_string())
    }
}

fn rect(rect: Rect) -> serde_json::Value {
    json!({ "x": rect.min.x, "y": rect.min.y, "width": rect.width(), "height": rect.height() })
}

impl Level {
    fn each_cell(&self, byte: impl Fn(Cell) -> u8) -> Vec<u8> {
        let (width, height) = (self.0.width() as i32, self.0.height() as i32);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
        cells.map(byte).collect()
    }
}
