use std::env;

use anstyle::{Color, RgbColor};
use wayfare_scenes::Colour;

/// How much colour a terminal is to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Indexed,
    Full,
}

impl Colours {
    /// What the usual environment variables ask for.
    pub fn of_terminal() -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
            Self::None
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit") {
            Self::Full
        } else {
            Self::Indexed
        }
    }

    /// The nearest that the terminal has to a colour.
    pub fn nearest(self, colour: Colour) -> Option<Color> {
        let full = RgbColor(colour.red, colour.green, colour.blue);
        match self {
            Self::None => None,
            Self::Indexed => Some(anstyle_lossy::rgb_to_xterm(full).into()),
            Self::Full => Some(full.into()),
        }
    }
}
