use serde::{Deserialize, Serialize};
use wayfare::{Direction, Point};

/// Something that the player does. In JSON: `{"press": "left"}`, `{"tap": {"letter": "p"}}`,
/// `{"click": [3.5, 2.5]}`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// A key goes down, or repeats.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// A key is struck where no release will be reported, as in a terminal.
    Tap(Key),
    /// The main button goes down at a point of the picture.
    Click(Point),
    /// The pointer moves to a point with the main button held.
    Drag(Point),
}

/// A key of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    /// A lower-case letter, a digit, a sign or the space bar.
    Letter(char),
}

impl Input {
    /// The key that was struck, for games that ignore how long it is held.
    pub(super) fn key(self) -> Option<Key> {
        match self {
            Self::Press(key) | Self::Tap(key) => Some(key),
            _ => None,
        }
    }

    pub(super) fn letter(self) -> Option<char> {
        match self.key()? {
            Key::Letter(letter) => Some(letter),
            _ => None,
        }
    }

    pub(super) fn arrow(self) -> Option<Direction> {
        match self.key()? {
            Key::Up => Some(Direction::North),
            Key::Right => Some(Direction::East),
            Key::Down => Some(Direction::South),
            Key::Left => Some(Direction::West),
            Key::Letter(_) => None,
        }
    }

    pub(super) const fn typed(letter: char) -> Self {
        Self::Tap(Key::Letter(letter))
    }
}
