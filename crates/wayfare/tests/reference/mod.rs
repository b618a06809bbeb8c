//! The movement rule and Dijkstra's algorithm, written as plainly as possible and sharing no
//! code with the library, with seeded maps to try them on.

#![allow(dead_code, reason = "each test file uses its own share")]

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wayfare::{Cell, Corners, Diagonal, Grid, Movement, Random, Ways};

/// Costs row by row, with 0 for a wall.
#[derive(Clone)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub costs: Vec<u8>,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for row in self.costs.chunks(self.width as usize) {
            let symbol = |&cost: &u8| b"#.23456789+"[usize::from(cost.min(10))] as char;
            write!(
                formatter,
                "\n{}",
                row.iter().map(symbol).collect::<String>()
            )?;
        }
        Ok(())
    }
}

impl Map {
    /// Specks and bars of wall, on ground that costs from 1 to `dearest`.
    pub fn random(random: &mut Random, width: i32, height: i32, dearest: u8) -> Self {
        let specks = [0.0, 0.02, 0.1, 0.25, 0.4][random.below(5)];
        let costs = (0..width * height).map(|_| {
            let cost = 1 + random.below(dearest.into()) as u8;
            if random.chance(specks) { 0 } else { cost }
        });
        let mut map = Self {
            width,
            height,
            costs: costs.collect(),
        };
        for _ in 0..random.below(2 + (width * height) as usize / 60) {
            let start = map.any_cell(random);
            let step = [(1, 0), (0, 1), (1, 1), (1, -1)][random.below(4)];
            for along in 0..random.below(14) as i32 {
                map.set(start + Cell::from(step) * along, 0);
            }
        }
        map
    }

    pub fn grid(&self) -> Grid {
        Grid::from_slice(self.width as u32, &self.costs).unwrap()
    }

    pub fn any_cell(&self, random: &mut Random) -> Cell {
        let x = random.below(self.width as usize);
        Cell::new(x as i32, random.below(self.height as usize) as i32)
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn set(&mut self, cell: Cell, cost: u8) {
        if let Some(index) = self.index(cell) {
            self.costs[index] = cost;
        }
    }

    /// The costliest cell under a body, if it fits.
    pub fn under(&self, cell: Cell, size: u8) -> Option<u8> {
        let mut dearest = 0;
        for y in 0..i32::from(size) {
            for x in 0..i32::from(size) {
                let cost = self.costs[self.index(cell + Cell::new(x, y))?];
                if cost == 0 {
                    return None;
                }
                dearest = dearest.max(cost);
            }
        }
        Some(dearest)
    }

    /// What one step costs, if it is allowed.
    pub fn step(&self, from: Cell, to: Cell, movement: Movement) -> Option<f64> {
        let cost = f64::from(self.under(to, movement.size)?);
        match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (0, 1) | (1, 0) => Some(cost),
            (1, 1) if movement.moves == Ways::Eight => {
                let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                let walls = sides
                    .iter()
                    .filter(|side| self.under(**side, movement.size).is_none());
                let most = match movement.corners {
                    Corners::Never => 0,
                    Corners::One => 1,
                    Corners::Always => 2,
                };
                let length = if movement.diagonal == Diagonal::One {
                    1.0
                } else {
                    2f64.sqrt()
                };
                (walls.count() <= most).then_some(cost * length)
            }
            _ => None,
        }
    }

    /// The cost from `start` to every cell, row by row. It is infinite where there is no path.
    pub fn costs_from(&self, start: Cell, movement: Movement) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.costs.len()];
        let mut queue = BinaryHeap::new();
        if self.under(start, movement.size).is_some() {
            queue.push(Reverse((0f64.to_bits(), start)));
        }
        while let Some(Reverse((bits, cell))) = queue.pop() {
            let (cost, index) = (f64::from_bits(bits), self.index(cell).unwrap());
            if costs[index].is_finite() {
                continue;
            }
            costs[index] = cost;
            for next in (0..9).map(|near| cell + Cell::new(near % 3 - 1, near / 3 - 1)) {
                if self
                    .index(next)
                    .is_some_and(|index| costs[index].is_infinite())
                    && let Some(step) = self.step(cell, next, movement)
                {
                    queue.push(Reverse(((cost + step).to_bits(), next)));
                }
            }
        }
        costs
    }
}

/// Every movement rule, for bodies of up to 3 cells a side.
pub fn movements() -> Vec<Movement> {
    let mut all = Vec::new();
    for size in 1..=3 {
        for moves in [Ways::Four, Ways::Eight] {
            for corners in [Corners::Never, Corners::One, Corners::Always] {
                for diagonal in [Diagonal::Root2, Diagonal::One] {
                    all.push(Movement {
                        moves,
                        corners,
                        diagonal,
                        size,
                    });
                }
            }
        }
    }
    all
}

/// Sizes of map that are tiny, thin, or end near the edge of a 64-bit word.
pub const SIZES: [(i32, i32); 12] = [
    (1, 1),
    (1, 9),
    (9, 2),
    (12, 11),
    (24, 24),
    (63, 7),
    (64, 9),
    (65, 12),
    (8, 63),
    (10, 64),
    (6, 129),
    (128, 8),
];
