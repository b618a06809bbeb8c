//! Snakes on a grid: bodies that follow their head, and a pilot that steers them.
//!
//! A [`Board`] holds the snakes, obstacles and food. The game steers, ticks the board and reads
//! its [`Event`]s. A step takes the same time at any length.
//!
//! ```
//! use wayfare::Direction;
//! use wayfare::snake::{Board, Event, Rules};
//!
//! let mut board = Board::new(20, 12, Rules::default())?;
//! let snake = board.spawn((5, 5), Direction::East, 3)?;
//! board.add_food((5, 4))?;
//!
//! board.steer(snake, Direction::North)?;
//! assert_eq!(board.tick(), [Event::Ate { snake, cell: (5, 4).into() }]);
//! assert_eq!(board.snake(snake)?.length(), 4);
//! # Ok::<(), wayfare::snake::SnakeError>(())
//! ```

mod board;
mod body;
mod events;
mod pilot;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod tick;
mod tiles;

pub use board::Board;
pub use body::{Segment, Snake, SnakeId};
pub use events::{Event, Hit, SnakeError};
pub use pilot::Pilot;
pub use rules::{Edges, Opposite, Rules, Tail};
pub use tiles::Occupant;
