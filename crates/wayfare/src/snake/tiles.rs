//! The one occupancy grid that all of a board's snakes share.

use super::{Board, Edges, SnakeError, SnakeId};
use crate::random::mix;
use crate::{Cell, Direction};

/// What is on a cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Nothing.
    Free,
    /// An obstacle, or the outside of the board.
    Obstacle,
    /// Food.
    Food,
    /// Part of this snake.
    Snake(SnakeId),
}

/// A board's size, and how its sides join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub width: i32,
    pub height: i32,
    pub edges: Edges,
}

impl Extent {
    pub fn new(width: u32, height: u32, edges: Edges) -> Result<Self, SnakeError> {
        if !(1..=Board::MAX_CELLS as u64).contains(&(u64::from(width) * u64::from(height))) {
            return Err(SnakeError::Size(width, height));
        }
        Ok(Self {
            width: width as i32,
            height: height as i32,
            edges,
        })
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// The steps between two cells on an empty board.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let along = |offset: i32, side: i32| match self.edges {
            Edges::Wall => offset.abs(),
            Edges::Wrap => offset.abs().min(side - offset.abs()),
        };
        (along(to.x - from.x, self.width) + along(to.y - from.y, self.height)) as u32
    }

    /// The neighbour of a cell, which is off the board only where the edges are walls.
    #[inline]
    pub fn step(self, cell: Cell, direction: Direction) -> Cell {
        let next = cell.step(direction);
        if self.edges == Edges::Wrap && self.index(next).is_none() {
            Cell::new(
                next.x.rem_euclid(self.width),
                next.y.rem_euclid(self.height),
            )
        } else {
            next
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub occupant: Occupant,
    /// For a snake, the stamp of this part of its body. For food, its place in the board's list.
    pub mark: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub extent: Extent,
    tiles: Vec<Tile>,
    /// A hash of what sort of thing is on each cell, by which a pilot notices changes.
    pub fingerprint: u64,
    pub obstacles: usize,
}

impl Tiles {
    pub fn new(extent: Extent) -> Self {
        let tiles = vec![
            Tile {
                occupant: Occupant::Free,
                mark: 0
            };
            extent.area()
        ];
        let fingerprint = mix((extent.width as u64) << 32 | extent.height as u64);
        Self {
            extent,
            tiles,
            fingerprint,
            obstacles: 0,
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Tile {
        let outside = Tile {
            occupant: Occupant::Obstacle,
            mark: 0,
        };
        self.extent
            .index(cell)
            .map_or(outside, |index| self.tiles[index])
    }

    /// Changes a cell. The outside cannot be changed.
    #[inline]
    pub fn set(&mut self, cell: Cell, occupant: Occupant, mark: u32) {
        if let Some(index) = self.extent.index(cell) {
            let old = std::mem::replace(&mut self.tiles[index], Tile { occupant, mark }).occupant;
            self.fingerprint ^= print(cell, old) ^ print(cell, occupant);
            self.obstacles += usize::from(occupant == Occupant::Obstacle);
            self.obstacles -= usize::from(old == Occupant::Obstacle);
        }
    }

    /// Every cell that holds this, row by row.
    pub fn holding(&self, occupant: Occupant) -> impl Iterator<Item = Cell> + Clone {
        let all = self.tiles.iter().enumerate();
        all.filter(move |(_, tile)| tile.occupant == occupant)
            .map(|(index, _)| self.extent.cell(index))
    }
}

/// One cell's share of a fingerprint.
#[inline]
pub(super) fn print(cell: Cell, occupant: Occupant) -> u64 {
    let sort = match occupant {
        Occupant::Free => return 0,
        Occupant::Obstacle => 1,
        Occupant::Food => 2,
        Occupant::Snake(_) => 3,
    };
    mix(sort << 60 | (cell.x as u64) << 30 | cell.y as u64)
}
