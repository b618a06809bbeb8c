//! Rules: what another file's contents mean.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::{Square, files, limits, names};

/// What a level file's contents mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The side of a text level's cells, in pixels.
    pub tile_size: Option<f32>,
    /// Whether `chars` rules add to the usual text legend, and do not replace it.
    pub keep_legend: bool,
    /// What lies beyond each side of a side-view level.
    pub edges: Edges,
    /// For one tile or object, the last rule that matches decides.
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
}

/// One rule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// Matches any of these characters in a text level.
    pub chars: Option<String>,
    /// What it is.
    pub is: Option<Kind>,
    /// What entering it costs, seen from above.
    pub cost: Option<u8>,
    /// Whether it blocks sight.
    pub opaque: Option<bool>,
}

/// What a rule says that something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Nothing in the way.
    Empty,
    /// Blocks from every side.
    Solid,
    /// A floor that rises to the right.
    SlopeUp,
    /// A floor that falls to the right.
    SlopeDown,
    /// A platform to jump up through and drop down through.
    OneWay,
    /// Climbed up and down.
    Ladder,
    /// Hung from, and crossed hand over hand.
    Rope,
    /// Fatal to touch.
    Hazard,
}

/// What lies beyond one side of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edge {
    /// Solid.
    Wall,
    /// Empty.
    Open,
    /// Fatal.
    Fatal,
}

/// What lies beyond each side of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edges {
    /// A wall unless given.
    pub left: Option<Edge>,
    /// A wall unless given.
    pub right: Option<Edge>,
    /// Open unless given.
    pub top: Option<Edge>,
    /// Fatal unless given.
    pub bottom: Option<Edge>,
}

impl Rules {
    /// Reads a rules file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), limits::MAX_SETTINGS_BYTES, Self::from_toml)
    }

    /// Reads rules from memory.
    pub fn from_toml(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| Error::from_toml(&error, text))
    }
}

impl Rule {
    pub(crate) fn square(&self) -> Square {
        Square::new(self.is.unwrap_or(Kind::Empty), self.cost, self.opaque)
    }
}

/// A rule that matches nothing in a file. It prints as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmatched(String);

impl Unmatched {
    pub(crate) fn new(number: usize, key: &str, wanted: &str, present: &[String]) -> Self {
        let hint = names::hint(&names::nearest(wanted, present));
        Self(format!(
            "rule {number} matches nothing: no {key} {wanted:?} ({hint})"
        ))
    }
}

impl fmt::Display for Unmatched {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
