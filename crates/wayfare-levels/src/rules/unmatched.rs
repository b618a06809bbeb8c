//! Finds the rules that do nothing in a file, and says why.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::matching::Key;
use super::{Rule, Rules};
use crate::drawing::{Layer, Room, Thing};
use crate::names;

/// A rule that matches nothing anywhere in a file, or a setting that the file has no use for. It
/// prints as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmatched {
    /// Its place in [`Rules::rules`], if it is a rule.
    pub rule: Option<usize>,
    cause: String,
}

impl fmt::Display for Unmatched {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.rule {
            write!(formatter, "rule {} matches nothing: ", place + 1)?;
        }
        formatter.write_str(&self.cause)
    }
}

pub(crate) fn unmatched_in_text(rules: &Rules, counts: &BTreeMap<char, usize>) -> Vec<Unmatched> {
    let setting = "`cell_size` is for Tiled and LDtk; a text level takes `tile_size`";
    gather(rules, rules.cell_size.and(Some(setting)), |rule| {
        let Some(chars) = &rule.chars else {
            return Some("a text level has only `chars` to match".to_owned());
        };
        let absent = !chars.chars().any(|symbol| counts.contains_key(&symbol));
        let present: String = counts.keys().take(100).collect();
        absent.then(|| format!("the level has none of {chars:?}, only {present:?}"))
    })
}

pub(crate) fn unmatched_in_rooms(rules: &Rules, rooms: &[Room]) -> Vec<Unmatched> {
    let setting = match rules.tile_size {
        _ if rules.rules.is_empty() => Some("the rules have no [[rule]], so everything is empty"),
        Some(_) => Some(
            "`tile_size` is for text levels; this file has its own, which `cell_size` overrides",
        ),
        None => None,
    };
    gather(rules, setting, |rule| {
        if rule.chars.is_some() {
            return Some("`chars` is for text levels".to_owned());
        }
        if things(rooms).any(|(layer, thing)| rule.matches(layer, thing)) {
            return None;
        }
        let never = |key: &Key| !things(rooms).any(|(layer, thing)| key.matches(layer, thing));
        Some(match rule.keys().find(never) {
            Some(key) => explain(key, rooms),
            None => "each of its keys matches something, but nothing matches them all".to_owned(),
        })
    })
}

fn gather(
    rules: &Rules,
    setting: Option<&str>,
    cause: impl Fn(&Rule) -> Option<String>,
) -> Vec<Unmatched> {
    let setting = setting.map(|cause| (None, cause.to_owned()));
    let numbered = rules.rules.iter().enumerate();
    let idle = numbered.filter_map(|(place, rule)| Some((Some(place), cause(rule)?)));
    let all = setting.into_iter().chain(idle);
    all.map(|(rule, cause)| Unmatched { rule, cause }).collect()
}

fn things(rooms: &[Room]) -> impl Iterator<Item = (&Layer, &Thing)> {
    let layers = rooms.iter().flat_map(|room| &room.layers);
    layers.flat_map(|layer| layer.things.iter().map(move |thing| (layer, thing)))
}

/// Why a key matches nothing, with the names that the file does have.
fn explain(key: Key, rooms: &[Room]) -> String {
    let (noun, wanted) = match key {
        Key::Layer(name) => ("layer", name.to_owned()),
        Key::Value(value) => ("IntGrid value", value.to_string()),
        Key::Class(name) => ("class", name.to_owned()),
        Key::Name(name) => ("object named", name.to_owned()),
        Key::Tag(name) => ("tag", name.to_owned()),
        Key::Tileset(name) => ("tileset", name.to_owned()),
        Key::Property { name, .. } => ("property", name.to_owned()),
        Key::Tiles(ids) => return format!("none of the tiles {ids:?} is placed"),
        Key::Shape(form) => return format!("nothing is a {form:?}").to_lowercase(),
    };
    let present = present(key, rooms);
    match key {
        Key::Layer(_) if present.contains(&wanted) => format!("the layer {wanted:?} is empty"),
        Key::Property { equals, .. } if present.contains(&wanted) => {
            let value = equals.map_or("true".to_owned(), ToString::to_string);
            format!("the property {wanted:?} is never {value}")
        }
        _ => {
            let hint = names::hint(&names::nearest(&wanted, present));
            format!("the file has no {noun} {wanted:?} ({hint})")
        }
    }
}

/// The names in a file that a key of this sort could have.
fn present(key: Key, rooms: &[Room]) -> BTreeSet<String> {
    let (mut names, mut numbers) = (BTreeSet::<&str>::new(), BTreeSet::new());
    if let Key::Layer(_) = key {
        let layers = rooms.iter().flat_map(|room| &room.layers);
        names.extend(
            layers
                .flat_map(Layer::lineage)
                .map(|layer| layer.name.as_str()),
        );
    }
    for (layer, thing) in things(rooms) {
        let label = &thing.label;
        match (key, &label.value) {
            (Key::Value(_), Some((_, Some(name)))) => names.extend([&**name]),
            (Key::Value(_), Some((number, None))) => numbers.extend([number]),
            (Key::Class(_), _) => names.extend([thing.class()]),
            (Key::Name(_), _) => names.extend([label.name.as_str()]),
            (Key::Tag(_), _) => names.extend(label.tags.iter().map(|tag| &**tag)),
            (Key::Tileset(_), _) => names.extend(thing.figure().tile.iter().map(|(set, _)| &**set)),
            (Key::Property { .. }, _) => {
                let lists = thing.properties(layer);
                names.extend(lists.flat_map(|list| list.iter().map(|(name, _)| name)));
            }
            _ => {}
        }
    }
    names.remove("");
    let numbers = numbers.into_iter().map(u32::to_string);
    names
        .into_iter()
        .map(str::to_owned)
        .chain(numbers)
        .collect()
}
