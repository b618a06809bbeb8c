use wasm_bindgen::prelude::*;
use wayfare::Point;
use wayfare::platformer::{self, Link, MoverId, PlatformKind, Router, ShapeId};

use crate::Result;
use crate::Sighting;
use crate::character::Keys;
use crate::terrain::{MovingPlatform, Shape, Terrain, tile};

/// A graph whose baking is always left to `work`, with the scratch that its pilots share.
#[wasm_bindgen]
pub struct JumpGraph {
    pub(crate) graph: platformer::JumpGraph,
    pub(crate) router: Router,
    pub(crate) sighting: Sighting,
    shapes: Vec<ShapeId>,
    movers: Vec<MoverId>,
}

#[wasm_bindgen]
impl JumpGraph {
    #[wasm_bindgen(constructor)]
    pub fn new(terrain: Terrain, character: Keys) -> Result<Self> {
        let character = character.character()?;
        Ok(Self {
            graph: platformer::JumpGraph::unbaked(terrain.terrain, character)?,
            router: Router::new(),
            sighting: Sighting::default(),
            shapes: terrain.shapes,
            movers: terrain.movers,
        })
    }

    /// Where to write an observation, before a call that takes one.
    pub fn sighting(&mut self) -> *mut f64 {
        self.sighting.0.as_mut_ptr()
    }

    pub fn work(&mut self, budget: usize) -> bool {
        self.graph.work(budget)
    }

    pub fn progress(&self) -> f32 {
        self.graph.progress()
    }

    pub fn set_tile(&mut self, x: i32, y: i32, bits: u8) -> Result {
        let change = |terrain: &mut platformer::Terrain| terrain.set_tile((x, y), tile(bits));
        Ok(self.graph.edit_later(change)?)
    }

    pub fn add_shape(&mut self, shape: Shape) -> Result<usize> {
        let id = self.graph.edit_later(|terrain| shape.add_to(terrain))?;
        self.shapes.push(id);
        Ok(self.shapes.len() - 1)
    }

    pub fn remove_shape(&mut self, shape: usize) -> bool {
        let id = self.shapes.get(shape);
        id.is_some_and(|&id| self.graph.edit_later(|terrain| terrain.remove_shape(id)))
    }

    pub fn add_mover(&mut self, mover: MovingPlatform) -> usize {
        let id = self.graph.edit_later(|terrain| terrain.add_mover(mover.0));
        self.movers.push(id);
        self.movers.len() - 1
    }

    pub fn remove_mover(&mut self, mover: usize) -> bool {
        let remove = |&id| self.graph.edit_later(|terrain| terrain.remove_mover(id));
        self.movers.get(mover).and_then(remove).is_some()
    }

    pub fn mover_at(&self, mover: usize, time: f64) -> Option<Vec<f32>> {
        let mover = self.graph.terrain().mover(*self.movers.get(mover)?)?;
        let rect = mover.rect_at(time);
        Some(vec![rect.min.x, rect.min.y, rect.width(), rect.height()])
    }

    pub fn feet_in(&self, x: i32, y: i32) -> Vec<f32> {
        let feet = self.graph.terrain().feet_in((x, y));
        vec![feet.x, feet.y]
    }

    /// Each platform's kind, as `graph.ts` lists them, and its line.
    pub fn platforms(&self) -> Vec<f32> {
        let mut numbers = Vec::new();
        for (_, platform) in self.graph.platforms() {
            numbers.push(match platform.kind() {
                PlatformKind::Floor => 0.0,
                PlatformKind::Ladder => 1.0,
                PlatformKind::Rope => 2.0,
                PlatformKind::Moving(_) => 3.0,
            });
            write_line(platform.points(), &mut numbers);
        }
        numbers
    }

    pub fn links(&self) -> Vec<f32> {
        let mut numbers = Vec::new();
        for link in self.graph.links() {
            write_link(link, &mut numbers);
        }
        numbers
    }
}

impl JumpGraph {
    pub(crate) fn shape_number(&self, id: ShapeId) -> Option<usize> {
        self.shapes.iter().position(|&each| each == id)
    }
}

/// Appends the number of points, and then each one's x and y.
fn write_line(points: &[Point], out: &mut Vec<f32>) {
    out.push(points.len() as f32);
    for point in points {
        out.extend([point.x, point.y]);
    }
}

/// Appends what `readLinks` in `route.ts` reads.
pub fn write_link(link: &Link, out: &mut Vec<f32>) {
    out.extend([
        link.from().index() as f32,
        link.to().index() as f32,
        link.moves().bits().into(),
        link.seconds(),
        link.is_dependable().into(),
    ]);
    write_line(link.path(), out);
}
