//! Rules: what another file's contents mean.

mod matching;
mod rule;
mod unmatched;

use std::path::Path;

use serde::{Deserialize, Serialize};
use wayfare::platformer::Edges;

pub use rule::{Amount, Kind, Rule, Track};
pub use unmatched::Unmatched;
pub(crate) use unmatched::{unmatched_in_rooms, unmatched_in_text};

use crate::error::{Error, Result};
use crate::{files, limits};

/// What a level file's contents mean. Its fields are the keys of a rules file.
///
/// ```
/// use wayfare_levels::{Kind, Rule, Rules};
///
/// let walls = Rule { layer: Some("Walls".into()), is: Some(Kind::Solid), ..Rule::default() };
/// let rules = Rules { rules: vec![walls], ..Rules::default() };
/// assert_eq!(rules.to_toml(), "[[rule]]\nlayer = \"Walls\"\nis = \"solid\"\n");
/// assert_eq!(Rules::from_toml(&rules.to_toml())?, rules);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The side of a text level's cells, in pixels: 16 unless given.
    pub tile_size: Option<f32>,
    /// The side of the cells that a Tiled or LDtk level is cut into, in place of its own grid.
    pub cell_size: Option<f32>,
    /// Whether `chars` rules add to the usual text legend, and do not replace it.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_legend: bool,
    /// What lies beyond each side of a side-view level.
    #[serde(skip_serializing_if = "is_default")]
    pub edges: Edges,
    /// For one tile or object, the last rule that matches decides.
    #[serde(rename = "rule", skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
}

impl Rules {
    /// Reads a rules file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), limits::MAX_SETTINGS_BYTES, Self::from_toml)
    }

    /// Reads rules from memory.
    pub fn from_toml(text: &str) -> Result<Self> {
        let rules: Self = files::from_toml(text).map_err(|error| with_advice(error, text))?;
        rules.check().map(|()| rules)
    }

    /// The rules as a file.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("rules hold nothing that TOML cannot")
    }

    pub(crate) fn check(&self) -> Result<()> {
        limits::check(self.rules.len(), limits::MAX_RULES, "rules")?;
        for (key, size) in [("tile_size", self.tile_size), ("cell_size", self.cell_size)] {
            if let Some(size) = size.filter(|size| !(1.0..=4096.0).contains(size)) {
                let cause = format!("`{key}` must be from 1 to 4096 pixels, not {size}");
                return Err(Error::malformed(cause));
            }
        }
        (1..).zip(&self.rules).try_for_each(|(number, rule)| {
            let refusal = |cause| Error::malformed(format!("rule {number}: {cause}"));
            rule.fault().map(refusal).map_or(Ok(()), Err)
        })
    }
}

/// Adds the remedy for the two slips that TOML's layout invites.
fn with_advice(error: Error, text: &str) -> Error {
    let line = error.line().and_then(|line| text.lines().nth(line - 1));
    let start = line.and_then(|line| line.split(['=', '#']).next());
    let is_unknown = |key| {
        error
            .to_string()
            .contains(&format!("unknown field `{key}`"))
    };
    match start.unwrap_or_default().trim() {
        "[rule]" => error.because("each rule begins with [[rule]], in double brackets"),
        key @ ("edges" | "tile_size" | "cell_size" | "keep_legend") if is_unknown(key) => {
            error.because(format!("`{key}` must come before the first [[rule]]"))
        }
        _ => error,
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
