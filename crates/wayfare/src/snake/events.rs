use super::{Board, SnakeId};
use crate::{Cell, Direction};

/// What happened to a snake in a step, other than plain moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It moved onto food, and is a cell longer.
    Ate {
        /// Who ate.
        snake: SnakeId,
        /// Where the food was.
        cell: Cell,
    },
    /// It ran into something, and has stayed where it was. Whether that kills is up to the game.
    Collided {
        /// Whose head it was.
        snake: SnakeId,
        /// The cell that it tried to enter.
        cell: Cell,
        /// What was in the way.
        hit: Hit,
    },
}

/// What a head ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// The side of the board.
    Edge,
    /// An obstacle.
    Obstacle,
    /// Its own body.
    Itself,
    /// Another snake's body.
    Snake(SnakeId),
    /// Another head, which made for the same cell or came straight at it. Both get this.
    HeadOn(SnakeId),
}

/// Why a board refused a call. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnakeError {
    /// A side is 0, or the size is past [`Board::MAX_CELLS`].
    #[error("a board cannot be {0} x {1}: it must have from 1 to {max} cells", max = Board::MAX_CELLS)]
    Size(u32, u32),
    /// A cell lies outside the board.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// Something else is on a cell.
    #[error("{0} is taken")]
    Occupied(Cell),
    /// A direction is not one of the four straight ones.
    #[error("snakes cannot go diagonally, as {0:?} does")]
    Diagonal(Direction),
    /// A snake would have no cells.
    #[error("a snake needs a length of at least 1")]
    NoLength,
    /// The snake was removed, or is another board's.
    #[error("snake {0} is not on this board")]
    NoSuchSnake(SnakeId),
    /// The board has given out all 2³² ids.
    #[error("this board has no ids left for more snakes")]
    OutOfIds,
}
