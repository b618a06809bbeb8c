//! Five small games that show the library at work. Each takes [`Input`], is ticked and yields a
//! [`Picture`], so a terminal and a browser run the very same game.
//!
//! ```
//! use wayfare_scenes::games::{Game, Input, Key};
//!
//! let mut game = Game::new("snake", 7)?;
//! game.input(Input::Tap(Key::Up))?;
//! game.tick()?;
//! assert!(game.picture().caption[0].starts_with("Score"));
//! # Ok::<(), wayfare_scenes::games::GameError>(())
//! ```

mod chase;
mod cursor;
mod digest;
mod game;
mod ground;
mod input;
mod platformer;
mod rogue;
mod snake;
mod worm;

use wayfare::{Cell, Point};
use wayfare_levels::Level;

pub use game::{Game, GameError};
pub use input::{Input, Key};

use crate::Picture;
use digest::Digest;

/// Games pass on whatever the library refuses, to be shown as it is.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const KINDS: [Kind; 5] = [
    chase::KIND,
    platformer::KIND,
    snake::KIND,
    worm::KIND,
    rogue::KIND,
];

/// What is known of a game before it starts.
struct Kind {
    name: &'static str,
    /// At most 80 characters.
    help: &'static str,
    ticks_per_second: u32,
    /// The length of its scripted run.
    scripted_ticks: u32,
    start: Start,
}

type Start = fn(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>>;

/// A game in progress. Pausing and restarting are [`Game`]'s business.
trait Play {
    fn input(&mut self, input: Input) -> Result<()>;

    fn tick(&mut self) -> Result<()>;

    /// Always of the same size, with the same number of lines in its caption.
    fn picture(&self) -> Picture;

    /// What a screen too small for the whole picture should keep in view.
    fn focus(&self) -> Point;

    /// What the scripted player does before this tick.
    fn script(&self, tick: u32) -> Vec<Input>;

    fn digest(&self, digest: &mut Digest);
}

/// The cell that holds a point of a picture.
fn cell_at(point: Point) -> Cell {
    Cell::new(point.x.floor() as i32, point.y.floor() as i32)
}
