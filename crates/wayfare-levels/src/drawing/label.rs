//! What a file says about a tile or an object.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wayfare::{Point, Rect};

use super::Outline;

#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub name: String,
    pub class: String,
    /// The name of its tileset, and its number there.
    pub tile: Option<(Arc<str>, u32)>,
    /// Its IntGrid number, and that number's identifier if it has one.
    pub value: Option<(u32, Option<Arc<str>>)>,
    pub tags: Vec<Arc<str>>,
    pub properties: Properties,
    pub form: Form,
    pub size: Point,
    /// What it takes up, in its own pixels, where that is not its box.
    pub outlines: Vec<Outline>,
}

impl Label {
    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.size.y)
    }
}

/// The tool that something was drawn with, for a rule's `shape` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// A tile, an IntGrid cell, or an object that shows a tile.
    #[default]
    Tile,
    /// A rectangle object, or an LDtk entity.
    Rectangle,
    /// An ellipse or a capsule.
    Ellipse,
    /// A closed outline.
    Polygon,
    /// An open line.
    Polyline,
    /// A point, which takes up no room.
    Point,
    /// A note on the map, which takes up no room.
    Text,
}

/// The value of a property, or a value in a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false, a number or text")]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// Text.
    Text(String),
}

impl Value {
    /// Reads a value from its text, since older files and many people store every value as text.
    pub(crate) fn parse(text: &str) -> Self {
        let word = text.trim_ascii();
        let could_be_number =
            word.starts_with(|first| matches!(first, '0'..='9' | '-' | '+' | '.'));
        if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
            return Self::Bool(word.len() == "true".len());
        }
        if !could_be_number {
            return Self::Text(text.to_owned());
        }
        match (word.parse(), word.parse::<f64>()) {
            (Ok(integer), _) => Self::Integer(integer),
            (_, Ok(float)) if float.is_finite() => Self::Float(float),
            _ => Self::Text(text.to_owned()),
        }
    }

    pub(crate) fn number(&self) -> Option<f32> {
        match *self {
            Self::Integer(integer) => Some(integer as f32),
            Self::Float(float) => Some(float as f32),
            _ => None,
        }
    }

    pub(crate) fn is_true(&self) -> bool {
        *self == Self::Bool(true) || self.number().is_some_and(|number| number != 0.0)
    }

    /// Whether this value from a file is the one that a rule wants, however each was typed.
    pub(crate) fn equals(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Text(text), Self::Text(other)) => text == other,
            (_, Self::Text(other)) => match Self::parse(other) {
                Self::Text(_) => false,
                parsed => self.equals(&parsed),
            },
            (Self::Float(_), _) | (_, Self::Float(_)) => self.number() == wanted.number(),
            _ => self == wanted,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(formatter, "{flag}"),
            Self::Integer(integer) => integer.fmt(formatter),
            Self::Float(float) => write!(formatter, "{float}"),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// Named values, in the order of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<(String, Value)>);

impl Properties {
    pub fn new(mut entries: Vec<(String, Value)>) -> Self {
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        Self(entries)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        let place = self
            .0
            .binary_search_by(|(other, _)| other.as_str().cmp(name));
        place.ok().map(|place| &self.0[place].1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}
