use std::iter;

use super::tick::Move;
use super::tiles::{Extent, Tiles};
use super::{Event, Occupant, Opposite, Rules, Snake, SnakeError, SnakeId};
use crate::grid::Grid;
use crate::{Cell, Direction, Random};

type Result<T> = std::result::Result<T, SnakeError>;

/// The field of a snake game: its snakes, obstacles and food.
///
/// ```
/// use wayfare::Direction::{East, West};
/// use wayfare::snake::{Board, Event, Hit, Rules};
///
/// let mut board = Board::new(7, 1, Rules::default())?;
/// let left = board.spawn((2, 0), East, 3)?;
/// let right = board.spawn((4, 0), West, 3)?;
/// let crash = Event::Collided { snake: left, cell: (3, 0).into(), hit: Hit::HeadOn(right) };
/// assert_eq!(board.tick()[0], crash);
/// # Ok::<(), wayfare::snake::SnakeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) rules: Rules,
    pub(super) tiles: Tiles,
    /// In order of id.
    pub(super) snakes: Vec<Snake>,
    pub(super) next_id: u32,
    pub(super) food: Vec<Cell>,
    pub(super) moves: Vec<Move>,
    pub(super) claims: Vec<(Cell, usize)>,
    pub(super) events: Vec<Event>,
}

impl Board {
    /// The greatest number of cells: 4,096 x 4,096.
    pub const MAX_CELLS: usize = 1 << 24;

    /// An empty board.
    pub fn new(width: u32, height: u32, rules: Rules) -> Result<Self> {
        Ok(Self {
            rules,
            tiles: Tiles::new(Extent::new(width, height, rules.edges)?),
            snakes: Vec::new(),
            next_id: 0,
            food: Vec::new(),
            moves: Vec::new(),
            claims: Vec::new(),
            events: Vec::new(),
        })
    }

    /// A board with a copy of a grid's walls as its obstacles.
    pub fn from_grid(grid: &Grid, rules: Rules) -> Result<Self> {
        let mut board = Self::new(grid.width(), grid.height(), rules)?;
        for wall in grid.cells().filter(|&cell| !grid.is_open(cell)) {
            board.add_obstacle(wall)?;
        }
        Ok(board)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.tiles.extent.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.tiles.extent.height as u32
    }

    /// The rules that it was made with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What is on a cell.
    #[inline]
    pub fn occupant(&self, cell: impl Into<Cell>) -> Occupant {
        self.tiles.get(cell.into()).occupant
    }

    /// The number of steps after which a cell will be clear, if its snake eats nothing meanwhile:
    /// 0 for a free cell or food, and `None` for an obstacle.
    #[inline]
    pub fn free_in(&self, cell: impl Into<Cell>) -> Option<u32> {
        let tile = self.tiles.get(cell.into());
        match tile.occupant {
            Occupant::Free | Occupant::Food => Some(0),
            Occupant::Obstacle => None,
            Occupant::Snake(id) => Some(self.snake(id).ok()?.steps_to_leave(tile.mark)),
        }
    }

    /// Puts an obstacle on a free cell.
    pub fn add_obstacle(&mut self, cell: impl Into<Cell>) -> Result<()> {
        self.tiles
            .set(self.vacant(cell.into())?, Occupant::Obstacle, 0);
        Ok(())
    }

    /// Puts food on a free cell. The snake that enters it grows by one cell in that step.
    pub fn add_food(&mut self, cell: impl Into<Cell>) -> Result<()> {
        let cell = self.vacant(cell.into())?;
        self.tiles.set(cell, Occupant::Food, self.food.len() as u32);
        self.food.push(cell);
        Ok(())
    }

    /// Puts food on a random free cell, and tells which. `None` means that no cell is free.
    pub fn scatter_food(&mut self, random: &mut Random) -> Option<Cell> {
        let cell = self.random_free_cell(random)?;
        self.add_food(cell).ok().map(|()| cell)
    }

    /// One of the free cells, each as likely as the next, if there are any.
    pub fn random_free_cell(&self, random: &mut Random) -> Option<Cell> {
        // Guessing is quick until the board is nearly full, and counting always ends.
        const GUESSES: usize = 32;
        let extent = self.tiles.extent;
        let guesses = iter::repeat_with(|| extent.cell(random.below(extent.area())));
        let guess = guesses
            .take(GUESSES)
            .find(|&cell| self.occupant(cell) == Occupant::Free);
        guess.or_else(|| {
            let mut free = self.tiles.holding(Occupant::Free);
            free.nth(random.below(free.clone().count()))
        })
    }

    /// Every cell that holds food.
    pub fn food(&self) -> &[Cell] {
        &self.food
    }

    /// Takes the food or obstacle off a cell, if it has one.
    pub fn clear(&mut self, cell: impl Into<Cell>) {
        let cell = cell.into();
        let tile = self.tiles.get(cell);
        if tile.occupant == Occupant::Food {
            self.food.swap_remove(tile.mark as usize);
            if let Some(&moved) = self.food.get(tile.mark as usize) {
                self.tiles.set(moved, Occupant::Food, tile.mark);
            }
        }
        if matches!(tile.occupant, Occupant::Food | Occupant::Obstacle) {
            self.tiles.set(cell, Occupant::Free, 0);
        }
    }

    /// Adds a snake whose body lies straight behind its head.
    pub fn spawn(
        &mut self,
        head: impl Into<Cell>,
        heading: Direction,
        length: u32,
    ) -> Result<SnakeId> {
        let behind = length.checked_sub(1).ok_or(SnakeError::NoLength)?;
        // Laid from the head backward, so that an error names the first cell in the way.
        let back = straight(heading)?.opposite();
        let id = self.lay(head.into(), back, iter::repeat_n(back, behind as usize))?;
        self.reverse(id).map(|()| id)
    }

    /// Adds a snake of any shape, given as the steps from its tail to its head.
    pub fn spawn_along(
        &mut self,
        tail: impl Into<Cell>,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<SnakeId> {
        self.lay(tail.into(), Direction::East, steps)
    }

    pub(super) fn lay(
        &mut self,
        tail: Cell,
        heading: Direction,
        steps: impl IntoIterator<Item = Direction>,
    ) -> Result<SnakeId> {
        let id = SnakeId(self.next_id);
        let next_id = self.next_id.checked_add(1).ok_or(SnakeError::OutOfIds)?;
        let mut snake = Snake::new(
            id,
            self.tiles.extent,
            self.vacant(tail)?,
            straight(heading)?,
        );
        self.tiles.set(tail, Occupant::Snake(id), 0);
        let laid = steps.into_iter().try_for_each(|direction| {
            let cell = self.vacant(snake.ahead(straight(direction)?))?;
            self.tiles
                .set(cell, Occupant::Snake(id), snake.extend(direction));
            Ok(())
        });
        self.snakes.push(snake);
        if let Err(error) = laid {
            return self.remove(id).and(Err(error));
        }
        self.next_id = next_id;
        Ok(id)
    }

    /// Takes a snake off the board, and hands back its body.
    pub fn remove(&mut self, id: SnakeId) -> Result<Snake> {
        let snake = self.snakes.remove(self.slot(id)?);
        for cell in snake.cells() {
            self.tiles.set(cell, Occupant::Free, 0);
        }
        Ok(snake)
    }

    /// A snake's body.
    #[inline]
    pub fn snake(&self, id: SnakeId) -> Result<&Snake> {
        Ok(&self.snakes[self.slot(id)?])
    }

    /// Every snake, oldest first.
    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    /// Sets the way that a snake's next step will go. Straight back is judged by the body, not by
    /// an earlier call, so two quick keys cannot turn a snake into its neck by surprise.
    #[inline]
    pub fn steer(&mut self, id: SnakeId, direction: Direction) -> Result<()> {
        let (direction, opposite) = (straight(direction)?, self.rules.opposite);
        let snake = self.snake_mut(id)?;
        match opposite {
            Opposite::Ignore if snake.is_backward(direction) => {}
            Opposite::Reverse if snake.is_backward(direction) => snake.reverse(),
            _ => snake.course = direction,
        }
        Ok(())
    }

    /// Swaps a snake's head and tail. It then heads straight on from where its tail was.
    pub fn reverse(&mut self, id: SnakeId) -> Result<()> {
        self.snake_mut(id).map(Snake::reverse)
    }

    /// Makes a snake's tail stay where it is for so many more steps.
    pub fn grow(&mut self, id: SnakeId, cells: u32) -> Result<()> {
        let snake = self.snake_mut(id)?;
        snake.growth = snake
            .growth
            .saturating_add(cells)
            .min(Self::MAX_CELLS as u32);
        Ok(())
    }

    /// Takes cells off a snake at once: first from its growth to come, then from its tail. The
    /// head always stays.
    pub fn shrink(&mut self, id: SnakeId, cells: u32) -> Result<()> {
        let slot = self.slot(id)?;
        let snake = &mut self.snakes[slot];
        let from_tail = cells.saturating_sub(snake.growth).min(snake.length() - 1);
        snake.growth = snake.growth.saturating_sub(cells);
        for _ in 0..from_tail {
            self.tiles.set(snake.tail(), Occupant::Free, 0);
            snake.retract();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn slot(&self, id: SnakeId) -> Result<usize> {
        self.snakes
            .binary_search_by_key(&id, Snake::id)
            .map_err(|_| SnakeError::NoSuchSnake(id))
    }

    #[inline]
    pub(super) fn snake_mut(&mut self, id: SnakeId) -> Result<&mut Snake> {
        let slot = self.slot(id)?;
        Ok(&mut self.snakes[slot])
    }

    fn vacant(&self, cell: Cell) -> Result<Cell> {
        self.tiles
            .extent
            .index(cell)
            .ok_or(SnakeError::OffBoard(cell))?;
        (self.occupant(cell) == Occupant::Free)
            .then_some(cell)
            .ok_or(SnakeError::Occupied(cell))
    }
}

#[inline]
pub(super) fn straight(direction: Direction) -> Result<Direction> {
    (!direction.is_diagonal())
        .then_some(direction)
        .ok_or(SnakeError::Diagonal(direction))
}
