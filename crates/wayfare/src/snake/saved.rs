//! A board's saved form. Loading lays everything out again, so a bad save is refused as the same
//! calls would be.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::board::straight;
use super::{Board, Occupant, Rules, Snake, SnakeError, SnakeId};
use crate::saved::Version;
use crate::{Cell, Direction};

#[derive(Serialize, Deserialize)]
struct SavedBoard {
    version: Version<1>,
    width: u32,
    height: u32,
    rules: Rules,
    obstacles: Vec<Cell>,
    food: Vec<Cell>,
    snakes: Vec<SavedSnake>,
    next_id: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedSnake {
    id: SnakeId,
    tail: Cell,
    /// The straight stretches from tail to head: a direction and so many steps.
    runs: Vec<(Direction, u32)>,
    heading: Direction,
    course: Direction,
    growth: u32,
}

impl From<&Snake> for SavedSnake {
    fn from(snake: &Snake) -> Self {
        let ways: Vec<_> = snake
            .segments()
            .filter_map(|segment| segment.way_in)
            .collect();
        Self {
            id: snake.id(),
            tail: snake.tail(),
            runs: ways
                .chunk_by(Direction::eq)
                .rev()
                .map(|run| (run[0], run.len() as u32))
                .collect(),
            heading: snake.heading(),
            course: snake.course(),
            growth: snake.growth(),
        }
    }
}

impl SavedBoard {
    fn restore(self) -> Result<Board, SnakeError> {
        let mut board = Board::new(self.width, self.height, self.rules)?;
        self.obstacles
            .into_iter()
            .try_for_each(|cell| board.add_obstacle(cell))?;
        self.food
            .into_iter()
            .try_for_each(|cell| board.add_food(cell))?;
        for snake in self.snakes {
            board.next_id = snake.id.0;
            let steps = (snake.runs.into_iter())
                .flat_map(|(way, steps)| std::iter::repeat_n(way, steps as usize));
            board.lay(snake.tail, snake.heading, steps)?;
            board.grow(snake.id, snake.growth)?;
            board.snake_mut(snake.id)?.course = straight(snake.course)?;
        }
        board.next_id = self.next_id;
        Ok(board)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedBoard {
            version: Version,
            width: self.width(),
            height: self.height(),
            rules: self.rules,
            obstacles: self.tiles.holding(Occupant::Obstacle).collect(),
            food: self.food.clone(),
            snakes: self.snakes.iter().map(SavedSnake::from).collect(),
            next_id: self.next_id,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedBoard::deserialize(deserializer)?;
        let ids = saved
            .snakes
            .iter()
            .map(|snake| snake.id.0)
            .chain([saved.next_id]);
        if !ids.is_sorted_by(|one, next| one < next) {
            return Err(de::Error::custom(
                "the snakes' ids must rise, and stay under `next_id`",
            ));
        }
        saved.restore().map_err(de::Error::custom)
    }
}
