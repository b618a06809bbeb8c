use wasm_bindgen::prelude::*;
use wayfare::Point;
use wayfare::platformer::{self, Edge, Edges, Material, Mover, MoverId, ShapeId, Tile};

use crate::Result;

/// The kinds of tile, by their bits in `Tile` of `terrain.ts`.
const TILES: [Tile; 7] = [
    Tile::SOLID,
    Tile::ONE_WAY,
    Tile::LADDER,
    Tile::ROPE,
    Tile::HAZARD,
    Tile::SLOPE_UP,
    Tile::SLOPE_DOWN,
];

pub fn tile(bits: u8) -> Tile {
    let kinds = (0..TILES.len()).filter(|bit| bits >> bit & 1 != 0);
    kinds.fold(Tile::EMPTY, |all, bit| all | TILES[bit])
}

/// The bits of the tile that a character of a text level stands for.
#[wasm_bindgen]
pub fn tile_of_symbol(code: u32) -> Option<u8> {
    let tile = Tile::from_symbol(char::from_u32(code)?)?;
    let bit = TILES.iter().position(|&each| each == tile);
    Some(bit.map_or(0, |bit| 1 << bit))
}

/// A terrain being built. JavaScript names its shapes and movers by their places in these lists.
#[wasm_bindgen]
pub struct Terrain {
    pub(crate) terrain: platformer::Terrain,
    pub(crate) shapes: Vec<ShapeId>,
    pub(crate) movers: Vec<MoverId>,
}

#[wasm_bindgen]
impl Terrain {
    /// The edges are the left, right, top and bottom ones.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, tile_size: f32, edges: &[u8]) -> Result<Self> {
        let mut terrain = platformer::Terrain::from_fn(width, height, tile_size, |_| false)?;
        let edge = |side: usize| [Edge::Wall, Edge::Open, Edge::Fatal][usize::from(edges[side])];
        terrain.set_edges(Edges {
            left: edge(0),
            right: edge(1),
            top: edge(2),
            bottom: edge(3),
        });
        Ok(Self {
            terrain,
            shapes: Vec::new(),
            movers: Vec::new(),
        })
    }

    pub fn fill(&mut self, tiles: &[u8]) -> Result {
        let (width, old) = (self.terrain.width(), &self.terrain);
        let mut filled =
            platformer::Terrain::from_fn(width, old.height(), old.tile_size(), |cell| {
                tile(tiles[cell.y as usize * width as usize + cell.x as usize])
            })?;
        filled.set_edges(old.edges());
        self.terrain = filled;
        Ok(())
    }

    pub fn add_shape(&mut self, shape: Shape) -> Result {
        self.shapes.push(shape.add_to(&mut self.terrain)?);
        Ok(())
    }

    pub fn add_mover(&mut self, mover: MovingPlatform) {
        self.movers.push(self.terrain.add_mover(mover.0));
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Outline {
    Rect,
    Polygon,
    Polyline,
}

#[wasm_bindgen]
pub struct Shape {
    outline: Outline,
    numbers: Vec<f32>,
    material: Material,
}

#[wasm_bindgen]
impl Shape {
    /// The material is numbered as in `terrain.ts`. The point is a spring's velocity or a door's exit.
    #[wasm_bindgen(constructor)]
    pub fn new(
        outline: Outline,
        numbers: Vec<f32>,
        material: usize,
        x: f32,
        y: f32,
        seconds: f32,
        automatic: bool,
    ) -> Self {
        let point = Point::new(x, y);
        let materials = [
            Material::Solid,
            Material::OneWay,
            Material::Ladder,
            Material::Rope,
            Material::Hazard,
            Material::Spring { velocity: point },
            Material::Door {
                exit: point,
                seconds,
                automatic,
            },
        ];
        Self {
            outline,
            numbers,
            material: materials[material],
        }
    }
}

impl Shape {
    pub fn add_to(self, terrain: &mut platformer::Terrain) -> Result<ShapeId> {
        Ok(match self.outline {
            Outline::Rect => terrain.add_rect(flat::rect(&self.numbers), self.material),
            Outline::Polygon => terrain.add_polygon(&flat::points(&self.numbers), self.material),
            Outline::Polyline => terrain.add_polyline(&flat::points(&self.numbers), self.material),
        }?)
    }
}

#[wasm_bindgen]
pub struct MovingPlatform(pub(crate) Mover);

#[wasm_bindgen]
impl MovingPlatform {
    #[wasm_bindgen(constructor)]
    pub fn new(rect: &[f32], offsets: &[f32], speed: f32, pause: f32) -> Result<Self> {
        let mover = Mover::new(flat::rect(rect), &flat::points(offsets), speed)?;
        Ok(Self(mover.with_pause(pause)))
    }
}
