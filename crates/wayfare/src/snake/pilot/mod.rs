//! Steers a snake. Alone on an open rectangle it keeps to one-way streets, where it cannot trap
//! itself; anywhere else it looks for a way out before each step.

mod beam;
mod escape;
mod streets;
mod tour;

use super::tiles::print;
use super::{Board, Occupant, Snake, SnakeError, SnakeId};
use crate::random::mix;
use crate::{Cell, Direction};

use escape::Escape;
use tour::Tour;

/// Steers one snake to food without trapping it.
///
/// Alone on an empty board with an even number of cells and no side under 2, it fills the board.
/// Among obstacles and other snakes, it takes only steps that leave it a way back to its own tail.
/// It notices any change to the board by itself.
///
/// ```
/// use wayfare::snake::{Board, Pilot, Rules};
/// use wayfare::{Direction, Random};
///
/// let mut board = Board::new(6, 5, Rules::default())?;
/// let snake = board.spawn((2, 2), Direction::East, 1)?;
/// let (mut pilot, mut random) = (Pilot::new(), Random::new(1));
/// while !board.food().is_empty() || board.scatter_food(&mut random).is_some() {
///     let way = pilot.choose(&board, snake)?.expect("it is never trapped");
///     board.step(snake, way)?;
/// }
/// assert_eq!(board.snake(snake)?.length(), 30);
/// # Ok::<(), wayfare::snake::SnakeError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pilot {
    #[cfg(feature = "serde")]
    version: crate::saved::Version<1>,
    /// The steps still to take, last first.
    plan: Vec<Direction>,
    /// The situation in which the plan's next step is due, in halves that JavaScript can hold.
    due: [u32; 2],
    /// The same for the step after it.
    due_next: [u32; 2],
    /// The number of choices made since a plan last led to food.
    hunger: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    tour: Tour,
    #[cfg_attr(feature = "serde", serde(skip))]
    escape: Escape,
}

impl Pilot {
    /// A pilot with no plan yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The way to steer now, or `None` if every way collides. Under
    /// [`Opposite::Reverse`](super::Opposite::Reverse), a snake in a dead end is told to go back.
    pub fn choose(&mut self, board: &Board, id: SnakeId) -> Result<Option<Direction>, SnakeError> {
        let snake = board.snake(id)?;
        let now = situation(board.tiles.fingerprint, snake.head(), snake.growth());
        if now == self.due_next {
            self.plan.pop();
        } else if now != self.due {
            self.plan.clear();
        }
        let sound = |way: &Direction| !way.is_diagonal() && board.hit(snake, *way).is_none();
        if !self.plan.last().is_some_and(sound) {
            self.plan.clear();
            let starving = self.hunger as usize > 2 * board.tiles.extent.area();
            if self.tour.plan(board, snake, starving, &mut self.plan)
                || board.food().is_empty() && !self.plan.is_empty()
            {
                self.hunger = 0;
            }
        }
        self.hunger = self.hunger.wrapping_add(1);
        let Some(&way) = self.plan.last() else {
            return Ok(self.escape.choose(board, snake, mix(self.hunger.into())));
        };
        (self.due, self.due_next) = (now, situation_after(board, snake, way));
        Ok(Some(way))
    }

    /// The ways that collide with nothing and after which the snake can still reach its own
    /// trail as it comes free, clockwise from north. Other snakes' tails are expected to move on,
    /// but their heads may go anywhere.
    pub fn safe_moves(
        &mut self,
        board: &Board,
        id: SnakeId,
    ) -> Result<impl Iterator<Item = Direction> + use<>, SnakeError> {
        let snake = board.snake(id)?;
        let ways =
            Direction::STRAIGHT.map(|way| self.escape.is_safe(board, snake, way).then_some(way));
        Ok(ways.into_iter().flatten())
    }
}

fn situation(fingerprint: u64, head: Cell, growth: u32) -> [u32; 2] {
    let hash = mix(fingerprint ^ u64::from(growth)) ^ print(head, Occupant::Food);
    [hash as u32, (hash >> 32) as u32]
}

/// The situation after a step that eats nothing, if nothing else changes.
fn situation_after(board: &Board, snake: &Snake, way: Direction) -> [u32; 2] {
    let (own, head) = (Occupant::Snake(snake.id()), snake.ahead(way));
    let left = if snake.growth() == 0 {
        print(snake.tail(), own)
    } else {
        0
    };
    let fingerprint = board.tiles.fingerprint ^ print(head, own) ^ left;
    situation(fingerprint, head, snake.growth().saturating_sub(1))
}
