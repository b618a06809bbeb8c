//! Counts what a file's rooms hold.

use std::collections::HashMap;

use super::{Entry, Topic};
use crate::drawing::{Layer, Role, Room, Thing};
use crate::{Rule, Value};

/// How many of a property's values are shown.
const SAMPLES: usize = 4;

/// A topic, a name within it and, for an IntGrid value, the number.
type Key<'a> = (Topic, &'a str, u32);

#[derive(Default)]
struct Tally<'a> {
    places: HashMap<Key<'a>, usize>,
    entries: Vec<Entry>,
}

pub(super) fn entries(rooms: &[Room]) -> Vec<Entry> {
    let layers: Vec<_> = rooms.iter().flat_map(|room| &room.layers).collect();
    let paths: Vec<_> = layers.iter().map(|layer| layer.path()).collect();
    let mut tally = Tally::default();
    for (layer, path) in layers.into_iter().zip(&paths) {
        let ruled = layer.things.iter().filter(|thing| thing.role != Role::Trim);
        tally.add(Topic::Layer, path, ruled.map(|thing| thing.count).sum());
        for thing in &layer.things {
            tally.thing(layer, path, thing);
        }
    }
    let mut entries = tally.entries;
    entries.sort_by_key(|entry| entry.topic);
    entries
}

impl<'a> Tally<'a> {
    fn thing(&mut self, layer: &'a Layer, path: &'a str, thing: &'a Thing) {
        let (label, count) = (&*thing.label, thing.count);
        for tag in &label.tags {
            self.add(Topic::Tag, tag, count);
        }
        if let Some((number, name)) = &label.value {
            let value = match name.as_deref() {
                Some(name) => Value::Text(name.into()),
                None => Value::Integer((*number).into()),
            };
            let entry = self.entry((Topic::Value, path, *number));
            entry.count += count;
            entry.name = format!("{path}: {value}");
            entry.rule.value = Some(value);
        }
        match (thing.class(), label.name.as_str()) {
            ("", "") => {}
            ("", name) => self.add(Topic::Name, name, count),
            (class, _) => self.add(Topic::Class, class, count),
        }
        for (name, value) in thing.properties(layer).flat_map(|list| list.iter()) {
            // An inherited value that the thing overrides does not count.
            if thing
                .property(layer, name)
                .is_some_and(|used| std::ptr::eq(used, value))
            {
                self.property(name, value, count);
            }
        }
    }

    fn property(&mut self, name: &'a str, value: &Value, count: usize) {
        let entry = self.entry((Topic::Property, name, 0));
        entry.count += count;
        if entry.values.len() < SAMPLES || matches!(value, Value::Bool(_)) {
            let text = format!("{value:.24}");
            if !entry.values.contains(&text) {
                entry.values.push(text);
            }
        }
    }

    fn add(&mut self, topic: Topic, name: &'a str, count: usize) {
        self.entry((topic, name, 0)).count += count;
    }

    fn entry(&mut self, key: Key<'a>) -> &mut Entry {
        let place = *self.places.entry(key).or_insert(self.entries.len());
        if place == self.entries.len() {
            self.entries.push(new_entry(key.0, key.1));
        }
        &mut self.entries[place]
    }
}

fn new_entry(topic: Topic, name: &str) -> Entry {
    let mut rule = Rule::default();
    let key = match topic {
        Topic::Character => &mut rule.chars,
        Topic::Layer | Topic::Value => &mut rule.layer,
        Topic::Class => &mut rule.class,
        Topic::Name => &mut rule.name,
        Topic::Tag => &mut rule.tag,
        Topic::Property => &mut rule.property,
    };
    *key = Some(name.to_owned());
    Entry {
        topic,
        name: name.to_owned(),
        count: 0,
        values: Vec::new(),
        rule,
    }
}
