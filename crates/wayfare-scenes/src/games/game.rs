use wayfare::Point;
use wayfare_levels::Level;

use super::{Digest, Input, KINDS, Kind, Play};
use crate::Picture;

/// Why a game could not start or go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The name is not among [`Game::names`].
    #[error("there is no game called {0:?}: choose from {names}", names = Game::names().collect::<Vec<_>>().join(", "))]
    Unknown(String),
    /// The level has more than [`Game::MAX_CELLS`] cells.
    #[error("a game's level can have at most {max} cells, and this one is {0} x {1}", max = Game::MAX_CELLS)]
    TooLarge(u32, u32),
    /// The level does not suit the game, for this reason.
    #[error("{0}")]
    Unplayable(String),
}

impl From<Box<dyn std::error::Error>> for GameError {
    fn from(cause: Box<dyn std::error::Error>) -> Self {
        Self::Unplayable(cause.to_string())
    }
}

/// Any one of the games.
pub struct Game {
    kind: &'static Kind,
    seed: u64,
    level: Option<Level>,
    play: Box<dyn Play>,
    ticks: u32,
    paused: bool,
}

impl Game {
    /// The most cells in a level of your own: 512 x 512.
    pub const MAX_CELLS: u32 = 1 << 18;
    /// The keys that every game has.
    pub const COMMON_HELP: &str = "p pause | . single step | r restart";

    /// The name of each game.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.name)
    }

    /// A game on its own level. The same seed and inputs always give the same game.
    pub fn new(name: &str, seed: u64) -> Result<Self, GameError> {
        Self::start(name, seed, None)
    }

    /// A game on a level of yours.
    pub fn with_level(name: &str, seed: u64, level: Level) -> Result<Self, GameError> {
        if level.width() * level.height() > Self::MAX_CELLS {
            return Err(GameError::TooLarge(level.width(), level.height()));
        }
        Self::start(name, seed, Some(level))
    }

    /// A game at the end of its fixed, scripted run, whose [`hash`](Self::hash) is on record in
    /// this crate's `tests/golden.json`.
    pub fn scripted(name: &str) -> Result<Self, GameError> {
        let mut game = Self::new(name, 1)?;
        for _ in 0..game.scripted_ticks() {
            game.autoplay()?;
        }
        Ok(game)
    }

    fn start(name: &str, seed: u64, level: Option<Level>) -> Result<Self, GameError> {
        let kind = KINDS
            .iter()
            .find(|kind| kind.name == name)
            .ok_or_else(|| GameError::Unknown(name.into()))?;
        let play = (kind.start)(seed, level.as_ref())?;
        Ok(Self {
            kind,
            seed,
            level,
            play,
            ticks: 0,
            paused: false,
        })
    }

    /// One line on this game's own keys.
    pub fn help(&self) -> &'static str {
        self.kind.help
    }

    /// How often to call [`tick`](Self::tick).
    pub fn ticks_per_second(&self) -> u32 {
        self.kind.ticks_per_second
    }

    /// The length of the scripted run, which is long enough to show what the game does.
    pub fn scripted_ticks(&self) -> u32 {
        self.kind.scripted_ticks
    }

    /// Whether ticks are being ignored.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Takes what the player did. A point that is no finite number is ignored.
    pub fn input(&mut self, input: Input) -> Result<(), GameError> {
        match (input.letter(), input) {
            (Some('p'), _) => self.paused = !self.paused,
            (Some('.'), _) => {
                self.paused = true;
                self.step()?;
            }
            (Some('r'), _) => *self = Self::start(self.kind.name, self.seed, self.level.clone())?,
            (_, Input::Click(point) | Input::Drag(point)) if !point.is_finite() => {}
            _ => self.play.input(input)?,
        }
        Ok(())
    }

    /// Moves on by one tick, unless it is paused.
    pub fn tick(&mut self) -> Result<(), GameError> {
        if self.paused { Ok(()) } else { self.step() }
    }

    /// Lets the scripted player act, and then ticks.
    pub fn autoplay(&mut self) -> Result<(), GameError> {
        for input in self.play.script(self.ticks) {
            self.input(input)?;
        }
        self.tick()
    }

    fn step(&mut self) -> Result<(), GameError> {
        self.ticks = self.ticks.wrapping_add(1);
        Ok(self.play.tick()?)
    }

    /// How it looks now, with its status in the caption. The size never changes.
    pub fn picture(&self) -> Picture {
        self.play.picture()
    }

    /// The point that a screen too small for the whole picture should keep in view.
    pub fn focus(&self) -> Point {
        self.play.focus()
    }

    /// A hash of its state, which is the same on every target.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::new();
        digest.number(self.ticks);
        self.play.digest(&mut digest);
        digest.0
    }
}
