//! Which rule decides about a tile or an object.

use super::{Rule, Rules};
use crate::drawing::{Form, Layer, Role, Thing, Value};

/// One of a rule's keys that says what it matches in a Tiled or LDtk file.
#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Layer(&'a str),
    Value(&'a Value),
    Class(&'a str),
    Name(&'a str),
    Tag(&'a str),
    Tileset(&'a str),
    Tiles(&'a [u32]),
    Shape(Form),
    Property {
        name: &'a str,
        equals: Option<&'a Value>,
        when_absent: bool,
    },
}

impl Rules {
    /// The last rule that matches.
    pub(crate) fn deciding(&self, layer: &Layer, thing: &Thing) -> Option<&Rule> {
        self.rules.iter().rfind(|rule| rule.matches(layer, thing))
    }
}

impl Rule {
    pub(super) fn keys(&self) -> impl Iterator<Item = Key<'_>> {
        let property = self.property.as_deref().map(|name| Key::Property {
            name,
            equals: self.equals.as_ref(),
            when_absent: self.when_absent,
        });
        let keys = [
            self.layer.as_deref().map(Key::Layer),
            self.value.as_ref().map(Key::Value),
            self.class.as_deref().map(Key::Class),
            self.name.as_deref().map(Key::Name),
            self.tag.as_deref().map(Key::Tag),
            self.tileset.as_deref().map(Key::Tileset),
            self.tiles.as_deref().map(Key::Tiles),
            self.shape.map(Key::Shape),
            property,
        ];
        keys.into_iter().flatten()
    }

    pub(super) fn matches(&self, layer: &Layer, thing: &Thing) -> bool {
        let asks_for_tiles = self.tag.is_some() || self.tileset.is_some() || self.tiles.is_some();
        self.chars.is_none()
            && (thing.role != Role::Trim || asks_for_tiles)
            && self.keys().all(|key| key.matches(layer, thing))
    }
}

impl Key<'_> {
    pub fn matches(self, layer: &Layer, thing: &Thing) -> bool {
        let (label, figure) = (&thing.label, thing.figure());
        match self {
            Self::Layer(path) => layer.lineage().any(|layer| ends_path(layer, path)),
            Self::Value(wanted) => label.value.as_ref().is_some_and(|(number, name)| {
                Value::Integer((*number).into()).equals(wanted)
                    || matches!((name, wanted), (Some(name), Value::Text(text)) if **name == **text)
            }),
            Self::Class(class) => thing.class() == class,
            Self::Name(name) => thing.is_object() && label.name == name,
            Self::Tag(tag) => label.tags.iter().any(|other| &**other == tag),
            Self::Tileset(name) => figure.tile.as_ref().is_some_and(|(set, _)| &**set == name),
            Self::Tiles(ids) => figure.tile.as_ref().is_some_and(|(_, id)| ids.contains(id)),
            Self::Shape(form) => figure.form == form,
            Self::Property {
                name,
                equals,
                when_absent,
            } => match (thing.property(layer, name), equals) {
                (None, _) => when_absent,
                (Some(value), None) => value.is_true(),
                (Some(value), Some(wanted)) => value.equals(wanted),
            },
        }
    }
}

/// Whether a path is the layer's name, perhaps after the names of its groups.
fn ends_path(layer: &Layer, path: &str) -> bool {
    path.strip_suffix(layer.name.as_str()).is_some_and(|rest| {
        let within = layer.group.as_deref().zip(rest.strip_suffix('/'));
        rest.is_empty() || within.is_some_and(|(group, rest)| ends_path(group, rest))
    })
}
