use wasm_bindgen::prelude::*;
use wayfare::snake::{Board, Edges, Event, Hit, Occupant, Opposite, Pilot, Rules, Tail};
use wayfare::{Direction, Random};

use crate::Result;

/// A board, with the generator that scatters its food.
#[wasm_bindgen]
pub struct SnakeBoard {
    board: Board,
    random: Random,
}

pub fn edges(wrap: bool) -> Edges {
    if wrap { Edges::Wrap } else { Edges::Wall }
}

#[wasm_bindgen]
impl SnakeBoard {
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: u32,
        height: u32,
        wrap: bool,
        tail: usize,
        opposite: usize,
        seed: f64,
    ) -> Result<Self> {
        let rules = Rules {
            edges: edges(wrap),
            tail: [Tail::Free, Tail::Solid][tail],
            opposite: [Opposite::Ignore, Opposite::Reverse, Opposite::Collide][opposite],
        };
        Ok(Self {
            board: Board::new(width, height, rules)?,
            random: Random::new(seed as u64),
        })
    }

    /// A snake's id, or else -1 for nothing, -2 for an obstacle and -3 for food.
    pub fn occupant(&self, x: i32, y: i32) -> f64 {
        match self.board.occupant((x, y)) {
            Occupant::Snake(id) => u32::from(id).into(),
            Occupant::Free => -1.0,
            Occupant::Obstacle => -2.0,
            Occupant::Food => -3.0,
        }
    }

    pub fn add_obstacle(&mut self, x: i32, y: i32) -> Result {
        Ok(self.board.add_obstacle((x, y))?)
    }

    pub fn add_food(&mut self, x: i32, y: i32) -> Result {
        Ok(self.board.add_food((x, y))?)
    }

    pub fn scatter_food(&mut self) -> Vec<i32> {
        flat::pairs(self.board.scatter_food(&mut self.random))
    }

    pub fn food(&self) -> Vec<i32> {
        flat::pairs(self.board.food().iter().copied())
    }

    pub fn clear(&mut self, x: i32, y: i32) {
        self.board.clear((x, y));
    }

    pub fn spawn(&mut self, x: i32, y: i32, heading: usize, length: u32) -> Result<u32> {
        let heading = flat::direction(heading);
        Ok(self.board.spawn((x, y), heading, length)?.into())
    }

    pub fn remove(&mut self, id: u32) -> bool {
        self.board.remove(id.into()).is_ok()
    }

    pub fn ids(&self) -> Vec<u32> {
        let snakes = self.board.snakes().iter();
        snakes.map(|snake| snake.id().into()).collect()
    }

    pub fn cells(&self, id: u32) -> Result<Vec<i32>> {
        Ok(flat::pairs(self.board.snake(id.into())?.cells()))
    }

    /// Each segment's x, y, way in and way out, with -1 for no way.
    pub fn segments(&self, id: u32) -> Result<Vec<i32>> {
        let way = |way: Option<Direction>| way.map_or(-1, |way| way as i32);
        let segments = self.board.snake(id.into())?.segments();
        Ok(segments
            .flat_map(|each| {
                [
                    each.cell.x,
                    each.cell.y,
                    way(each.way_in),
                    way(each.way_out),
                ]
            })
            .collect())
    }

    pub fn heading(&self, id: u32) -> Result<u8> {
        Ok(self.board.snake(id.into())?.heading() as u8)
    }

    pub fn length(&self, id: u32) -> Result<u32> {
        Ok(self.board.snake(id.into())?.length())
    }

    pub fn steer(&mut self, id: u32, direction: usize) -> Result {
        Ok(self.board.steer(id.into(), flat::direction(direction))?)
    }

    pub fn reverse(&mut self, id: u32) -> Result {
        Ok(self.board.reverse(id.into())?)
    }

    pub fn grow(&mut self, id: u32, cells: u32) -> Result {
        Ok(self.board.grow(id.into(), cells)?)
    }

    pub fn shrink(&mut self, id: u32, cells: u32) -> Result {
        Ok(self.board.shrink(id.into(), cells)?)
    }

    pub fn tick(&mut self) -> Vec<f64> {
        self.board.tick().iter().flat_map(event).collect()
    }

    pub fn step(&mut self, id: u32, direction: usize) -> Result<Vec<f64>> {
        let outcome = self.board.step(id.into(), flat::direction(direction))?;
        Ok(outcome.iter().flat_map(event).collect())
    }
}

/// The snake, the cell's x and y, what was there as `snake.ts` lists it, and the other snake or -1.
fn event(event: &Event) -> [f64; 5] {
    let (snake, cell, (kind, other)) = match *event {
        Event::Ate { snake, cell } => (snake, cell, (0, None)),
        Event::Collided { snake, cell, hit } => {
            let hit = match hit {
                Hit::Edge => (1, None),
                Hit::Obstacle => (2, None),
                Hit::Itself => (3, None),
                Hit::Snake(other) => (4, Some(other)),
                Hit::HeadOn(other) => (5, Some(other)),
            };
            (snake, cell, hit)
        }
    };
    let [x, y, kind] = [cell.x, cell.y, kind].map(f64::from);
    let other = other.map_or(-1.0, |other| u32::from(other).into());
    [u32::from(snake).into(), x, y, kind, other]
}

#[wasm_bindgen]
#[derive(Default)]
pub struct SnakePilot(Pilot);

#[wasm_bindgen]
impl SnakePilot {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn choose(&mut self, board: &SnakeBoard, id: u32) -> Result<Option<u8>> {
        let way = self.0.choose(&board.board, id.into())?;
        Ok(way.map(|way| way as u8))
    }

    pub fn safe_moves(&mut self, board: &SnakeBoard, id: u32) -> Result<Vec<u8>> {
        let ways = self.0.safe_moves(&board.board, id.into())?;
        Ok(ways.map(|way| way as u8).collect())
    }
}
