use wasm_bindgen::prelude::*;
use wayfare::platformer::{JumpGraph, Tile};
use wayfare::{Cell, Point};
use wayfare_levels::Level;
use wayfare_scenes::{Picture, draw};

use crate::report::{Report, guess_start};
use crate::runner::Runner;
use crate::{Result, json};

/// The most cells that the page draws at a fair pace.
const MAX_CELLS: u32 = 1 << 20;

/// A level and a character that a designer is changing.
#[wasm_bindgen]
pub struct Studio {
    level: Level,
    graph: JumpGraph,
    /// The graph for a changed character. The old one stays in use until this is baked.
    next: Option<JumpGraph>,
    start: Option<Cell>,
    runner: Option<Runner>,
}

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn new(level: wayfare_js_levels::Level, character: &str) -> Result<Self> {
        let level = Level::from(level);
        let (width, height) = (level.width(), level.height());
        if width * height > MAX_CELLS {
            return Err(JsError::new(&format!(
                "the playground takes up to {MAX_CELLS} cells, and this level is {width} x {height}"
            )));
        }
        Ok(Self {
            graph: JumpGraph::unbaked(level.terrain()?, serde_json::from_str(character)?)?,
            level,
            next: None,
            start: None,
            runner: None,
        })
    }

    pub fn set_character(&mut self, character: &str) -> Result {
        let terrain = self.graph.terrain().clone();
        let next = JumpGraph::unbaked(terrain, serde_json::from_str(character)?)?;
        if self.runner.is_some() {
            self.next = Some(next);
        } else {
            (self.graph, self.next) = (next, None);
        }
        Ok(())
    }

    /// Puts a symbol of the text legend in a cell.
    pub fn paint(&mut self, x: i32, y: i32, symbol: char) -> Result {
        self.level.paint((x, y), symbol)?;
        let tile = Tile::from_symbol(symbol).unwrap_or(Tile::EMPTY);
        for graph in self.next.iter_mut().chain([&mut self.graph]) {
            graph.edit_later(|terrain| terrain.set_tile((x, y), tile))?;
        }
        Ok(())
    }

    pub fn set_start(&mut self, x: i32, y: i32) {
        (self.start, self.runner) = (Some(Cell::new(x, y)), None);
    }

    /// The point is in cells.
    pub fn send(&mut self, x: f32, y: f32) {
        if let Some(runner) = &mut self.runner {
            runner.send(Point::new(x, y) * self.level.tile_size());
        }
    }

    /// Bakes on, and tells whether every change has been caught up with.
    pub fn work(&mut self, budget: usize) -> bool {
        if !self.next.as_mut().unwrap_or(&mut self.graph).work(budget) {
            return false;
        }
        if let Some(next) = self.next.take() {
            self.graph = next;
            if let Some(runner) = &mut self.runner {
                runner.refit(&self.graph);
            }
        }
        let guess = || guess_start(&self.level, &self.graph);
        let feet = (self.graph.terrain()).feet_in(*self.start.get_or_insert_with(guess));
        self.runner
            .get_or_insert_with(|| Runner::new(&self.graph, feet));
        true
    }

    pub fn progress(&self) -> f32 {
        self.next.as_ref().unwrap_or(&self.graph).progress()
    }

    pub fn tick(&mut self) {
        if let Some(runner) = &mut self.runner {
            runner.tick(&self.graph);
        }
    }

    /// The picture of the level itself.
    pub fn backdrop(&self) -> Result<String> {
        let mut picture = draw::from_side(&self.level);
        draw::markers(&mut picture, &self.level);
        json(&picture)
    }

    pub fn report(&self, shows_links: bool) -> Result<String> {
        let start = self.start.unwrap_or_default();
        json(&Report::new(&self.level, &self.graph, start, shows_links))
    }

    /// The picture of all that moves.
    pub fn figures(&self) -> Result<String> {
        let mut picture = Picture::new(self.level.width(), self.level.height());
        if let Some(runner) = &self.runner {
            runner.draw(&mut picture, &self.graph);
        }
        json(&picture)
    }

    /// The level as a text file, with those of its markers that are one letter on open ground.
    pub fn text(&self) -> String {
        let rows = self.level.rows().into_iter();
        let mut rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.chars())));
        for (name, cells) in self.level.markers() {
            let is_marker = |&it: &char| it == '@' || (it.is_alphabetic() && it != 'H');
            if let Some(letter) = name.parse().ok().filter(is_marker) {
                for cell in cells {
                    let symbol = &mut rows[cell.y as usize][cell.x as usize];
                    *symbol = if *symbol == '.' { letter } else { *symbol };
                }
            }
        }
        let lines = rows.iter().flat_map(|row| row.iter().chain(&['\n']));
        lines.collect()
    }
}

impl Studio {
    pub fn level(&self) -> &Level {
        &self.level
    }
}
