//! What a file holds that rules can match, and the rules that it suggests.

mod guess;
mod tally;

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use crate::drawing::Room;
use crate::{Kind, Rule, Rules, limits};

/// All that rules can match in a file, from [`Document::inventory`](crate::Document::inventory).
///
/// ```
/// use wayfare_levels::{Document, Kind};
///
/// let map = r#"<map width="2" height="1" tilewidth="8" tileheight="8">
///   <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
/// </map>"#;
/// let document = Document::from_text(map)?;
/// let inventory = document.inventory();
/// assert_eq!(inventory.entries[0].name, "Walls");
/// assert_eq!(inventory.entries[0].rule.is, Some(Kind::Solid));
/// assert_eq!(document.level(None, Some(&inventory.proposal()))?.rows(), [".#"]);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Inventory {
    /// From the widest topic to the narrowest, which is the order that their rules should have.
    pub entries: Vec<Entry>,
}

/// One layer, value, class or the like in an [`Inventory`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// What sort of thing it is.
    pub topic: Topic,
    /// What it is called. An IntGrid value is `Layer: value`.
    pub name: String,
    /// How many tiles and objects it covers, in all the file's levels.
    pub count: usize,
    /// The first few values of a property.
    pub values: Vec<String>,
    /// The rule that matches it. Its `is` holds a guess from the name, if there is one.
    pub rule: Rule,
}

/// The sorts of [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// A character of a text level.
    Character,
    /// A layer.
    Layer,
    /// An IntGrid value.
    Value,
    /// A class, a type or an entity.
    Class,
    /// The name of objects that have no class.
    Name,
    /// An LDtk tag.
    Tag,
    /// A property, or an entity's field.
    Property,
}

const HEADING: &str = "\
# What this level's contents mean. These rules are guessed from names, and names mislead:
# check each one. For one tile or object, the last rule that matches decides.
# `is` takes solid, slope-up, slope-down, one-way, ladder, rope, hazard or empty.
";

impl Inventory {
    pub(crate) fn of_rooms(rooms: &[Room]) -> Self {
        let mut entries = tally::entries(rooms);
        guess::by_names(&mut entries);
        Self { entries }
    }

    pub(crate) fn of_text(counts: &BTreeMap<char, usize>) -> Self {
        let commonest = counts.values().max();
        let entry = |(&symbol, &count): (&char, &usize)| Entry {
            topic: Topic::Character,
            name: symbol.into(),
            count,
            values: Vec::new(),
            rule: Rule {
                chars: Some(symbol.into()),
                ..guess::by_symbol(symbol, Some(&count) == commonest)
            },
        };
        let entries = counts.iter().map(entry).collect();
        Self { entries }
    }

    /// The rules that the names suggest. They are guesses, for a person to check.
    pub fn proposal(&self) -> Rules {
        Rules {
            rules: self.guessed().map(|entry| entry.rule.clone()).collect(),
            ..Rules::default()
        }
    }

    /// The proposal as a file to edit. Entries that suggest nothing follow as comments.
    pub fn proposal_toml(&self) -> String {
        let as_toml = |rule: Rule| {
            let rules = vec![rule];
            Rules {
                rules,
                ..Rules::default()
            }
            .to_toml()
        };
        let mut text = HEADING.to_owned();
        for entry in self.guessed() {
            let _ = write!(text, "\n{}", as_toml(entry.rule.clone()));
        }
        let open = self
            .entries
            .iter()
            .filter(|entry| !entry.is_guessed() && entry.can_match());
        for (place, entry) in open.take(limits::MAX_RULES).enumerate() {
            if place == 0 {
                text += "\n# The rest count as empty. Take the # off any that do not.\n";
            }
            let is = Some(Kind::Solid);
            text.push('\n');
            for line in as_toml(Rule {
                is,
                ..entry.rule.clone()
            })
            .lines()
            {
                let _ = writeln!(text, "# {line}");
            }
        }
        text
    }

    fn guessed(&self) -> impl Iterator<Item = &Entry> {
        let guessed = self.entries.iter().filter(|entry| entry.is_guessed());
        guessed.take(limits::MAX_RULES)
    }
}

impl Entry {
    /// Whether its rule is of use as it stands. An empty layer's is not, and a property that is
    /// not a flag needs an `equals`.
    pub fn can_match(&self) -> bool {
        let is_flag = || self.values.iter().any(|value| value == "true");
        self.count > 0 && (self.topic != Topic::Property || is_flag())
    }

    fn is_guessed(&self) -> bool {
        self.rule.is.is_some() || self.rule.cost.is_some()
    }
}
