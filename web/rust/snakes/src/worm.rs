use wasm_bindgen::prelude::*;
use wayfare::Point;
use wayfare::worm::{self, Settings, Touch};

use crate::Result;
use crate::snake::edges;

#[wasm_bindgen]
pub struct Arena(worm::Arena);

#[wasm_bindgen]
impl Arena {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f32, height: f32, wrap: bool) -> Result<Self> {
        Ok(Self(worm::Arena::new(width, height, edges(wrap))?))
    }

    pub fn add_obstacle(&mut self, rect: &[f32]) -> Result<u32> {
        Ok(self.0.add_obstacle(flat::rect(rect))?.into())
    }

    pub fn remove_obstacle(&mut self, id: u32) -> bool {
        self.0.remove_obstacle(id.into()).is_some()
    }
}

#[wasm_bindgen]
pub enum Outcome {
    Moved = "moved",
    Arrived = "arrived",
    Blocked = "blocked",
}

impl From<worm::Outcome> for Outcome {
    fn from(outcome: worm::Outcome) -> Self {
        match outcome {
            worm::Outcome::Moved => Self::Moved,
            worm::Outcome::Arrived => Self::Arrived,
            worm::Outcome::Blocked => Self::Blocked,
        }
    }
}

#[wasm_bindgen]
pub struct WormSettings(Settings);

#[wasm_bindgen]
impl WormSettings {
    #[wasm_bindgen(constructor)]
    pub fn new(
        length: Option<u32>,
        dot_size: Option<f32>,
        bearings: Option<u32>,
        turns: Option<Vec<i32>>,
        escapes: Option<Vec<i32>>,
    ) -> Self {
        let usual = Settings::default();
        Self(Settings {
            length: length.unwrap_or(usual.length),
            dot_size: dot_size.unwrap_or(usual.dot_size),
            bearings: bearings.unwrap_or(usual.bearings),
            turns: turns.unwrap_or(usual.turns),
            escapes: escapes.unwrap_or(usual.escapes),
        })
    }
}

#[wasm_bindgen]
pub struct Worm(worm::Worm);

#[wasm_bindgen]
impl Worm {
    /// The head is a pair, or nothing.
    #[wasm_bindgen(constructor)]
    pub fn new(arena: &Arena, head: &[f32], settings: WormSettings, seed: f64) -> Result<Self> {
        let (settings, seed) = (settings.0, seed as u64);
        Ok(Self(match flat::points(head).pop() {
            Some(head) => worm::Worm::at(&arena.0, head, settings, seed),
            None => worm::Worm::new(&arena.0, settings, seed),
        }?))
    }

    pub fn step(&mut self, arena: &Arena) -> Result<Outcome> {
        Ok(self.0.step(&arena.0)?.into())
    }

    pub fn advance(&mut self, arena: &Arena, distance: f32) -> Result<Outcome> {
        Ok(self.0.advance(&arena.0, distance)?.into())
    }

    pub fn lead(&mut self, arena: &Arena, x: f32, y: f32) -> Result<Outcome> {
        Ok(self.0.lead(&arena.0, (x, y))?.into())
    }

    /// A pair, or nothing.
    pub fn set_goal(&mut self, goal: &[f32]) -> Result {
        Ok(self.0.set_goal(flat::points(goal).pop())?)
    }

    pub fn set_length(&mut self, dots: u32) {
        self.0.set_length(dots);
    }

    /// Each dot's x, y and angle.
    pub fn dots(&self, share: f32) -> Vec<f32> {
        let dots = self.0.dots_between(share);
        dots.flat_map(|dot| [dot.centre.x, dot.centre.y, dot.angle()])
            .collect()
    }

    /// A dot's number, or -1 for the head.
    pub fn touch(&self, x: f32, y: f32) -> Option<f64> {
        self.0.touch(Point::new(x, y)).map(|part| match part {
            Touch::Head => -1.0,
            Touch::Body(dot) => dot as f64,
        })
    }

    pub fn overlaps(&self, rect: &[f32]) -> bool {
        self.0.overlaps(flat::rect(rect))
    }
}
