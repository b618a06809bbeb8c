//! One rule: what it matches, and what that means.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{Form, Square, Value};

/// One rule. It matches a tile or object where all the keys that it has match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// Matches any of these characters in a text level.
    pub chars: Option<String>,
    /// Matches a layer by its name or its path (`Cave/Walls`), or all the layers of a group.
    pub layer: Option<String>,
    /// Matches an LDtk IntGrid value by its identifier or its number.
    pub value: Option<Value>,
    /// Matches a Tiled class or type, or an LDtk entity. `""` matches what has none.
    pub class: Option<String>,
    /// Matches an object's name.
    pub name: Option<String>,
    /// Matches an LDtk enum tag on a tile, or a tag of an entity.
    pub tag: Option<String>,
    /// Matches the tiles of the tileset with this name.
    pub tileset: Option<String>,
    /// Matches tiles by their numbers within their tileset.
    pub tiles: Option<Vec<u32>>,
    /// Matches the tool that an object was drawn with.
    pub shape: Option<Form>,
    /// Matches where this property is true, or else where it has the value in `equals`.
    pub property: Option<String>,
    /// The value that `property` must have.
    pub equals: Option<Value>,
    /// Whether the rule also matches where `property` is absent.
    #[serde(skip_serializing_if = "is_default")]
    pub when_absent: bool,

    /// What it is: empty unless given.
    pub is: Option<Kind>,
    /// What entering it costs, seen from above: from 1 to 255.
    pub cost: Option<u8>,
    /// Whether it blocks sight. Solids and slopes do unless told otherwise.
    pub opaque: Option<bool>,
    /// The name of a marker to put wherever it is.
    pub marker: Option<String>,
    /// Whether a tile takes up all of its box, as it does in games that ignore collision shapes.
    #[serde(skip_serializing_if = "is_default")]
    pub ignore_shape: bool,
    /// For a [`Kind::Slope`], how many pixels below its top its ground is at the left.
    pub left: Option<Amount>,
    /// The same at the right.
    pub right: Option<Amount>,
    /// For a spring or a moving platform, in pixels a second.
    pub speed: Option<Amount>,
    /// Where a moving platform goes.
    pub track: Option<Track>,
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
    /// A floor given by the rule's `left` and `right`, or by its own shape.
    Slope,
    /// A platform to jump up through and drop down through.
    OneWay,
    /// Climbed up and down.
    Ladder,
    /// Hung from, and crossed hand over hand.
    Rope,
    /// Fatal to touch.
    Hazard,
    /// Throws whatever touches it upward at the rule's `speed`.
    Spring,
    /// A one-way platform that goes to and fro along the rule's `track` at its `speed`.
    MovingPlatform,
}

/// A number in a rule, which may come from a property of each thing that the rule matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a number, a property's name, or { property = \"name\", times = 2 }")]
pub enum Amount {
    /// The number itself.
    Fixed(f32),
    /// The name of a property.
    Property(String),
    /// A property in other units.
    Scaled {
        /// Its name.
        property: String,
        /// What it is multiplied by.
        times: f32,
    },
}

/// Where a moving platform goes: by `x` and `y` and back, or between two bounds. All are pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Track {
    /// How far it goes to the right.
    pub x: Option<Amount>,
    /// How far it goes down.
    pub y: Option<Amount>,
    /// Where its left side turns back.
    pub left: Option<Amount>,
    /// Where its right side turns back.
    pub right: Option<Amount>,
    /// Where its top turns back.
    pub top: Option<Amount>,
    /// Where its bottom turns back.
    pub bottom: Option<Amount>,
    /// Whether the game counts y upward from the bottom of the map, in the track and the speed.
    #[serde(skip_serializing_if = "is_default")]
    pub y_up: bool,
}

impl Rule {
    pub(crate) fn kind(&self) -> Kind {
        self.is.unwrap_or(Kind::Empty)
    }

    /// What a cell holds where this rule makes it some kind of thing.
    pub(crate) fn square(&self, kind: Kind) -> Square {
        Square::new(kind, self.cost, self.opaque)
    }

    /// Why the rule makes no sense, if it does not.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let kind = self.kind();
        let moves = kind == Kind::MovingPlatform;
        let for_editors = self.keys().next().is_some();
        let faults = [
            (
                !for_editors && self.chars.is_none(),
                "it needs something to match, such as `layer`, `class`, `property` or `chars`",
            ),
            (
                for_editors && self.chars.is_some(),
                "`chars` is for text levels, which have nothing else to match",
            ),
            (
                self.property.is_none() && (self.equals.is_some() || self.when_absent),
                "`equals` and `when_absent` need a `property`",
            ),
            (
                self.is.is_none()
                    && self.cost.is_none()
                    && self.opaque.is_none()
                    && self.marker.is_none(),
                "it needs `is`, `cost`, `opaque` or `marker` to say what it means",
            ),
            (
                self.marker
                    .as_ref()
                    .is_some_and(|name| name.is_empty() || name.len() > 256),
                "a `marker` needs a name of up to 256 bytes",
            ),
            (
                self.cost == Some(0),
                "`cost` must be from 1 to 255; a wall is `is = \"solid\"`",
            ),
            (
                self.left.is_some() != self.right.is_some()
                    || (self.left.is_some() && kind != Kind::Slope),
                "`left` and `right` go together, with `is = \"slope\"`",
            ),
            (
                self.speed.is_some() != (moves || kind == Kind::Spring),
                "a spring or a moving platform needs a `speed`, and nothing else takes one",
            ),
            (
                self.track.is_some() != moves,
                "a moving platform needs a `track`, and nothing else takes one",
            ),
            (
                self.track.as_ref().is_some_and(|track| !track.is_sound()),
                "a `track` has `x` or `y` or both, or `left` and `right`, or `top` and `bottom`",
            ),
        ];
        faults
            .into_iter()
            .find_map(|(broken, cause)| broken.then_some(cause))
    }
}

impl Track {
    fn is_sound(&self) -> bool {
        let travels = self.x.is_some() || self.y.is_some();
        match [&self.left, &self.right, &self.top, &self.bottom].map(Option::is_some) {
            [false, false, false, false] => travels,
            [true, true, false, false] | [false, false, true, true] => !travels,
            _ => false,
        }
    }
}
