//! Objects and entities as markers.

use wayfare::{Cell, Point};

use crate::drawing::{Layer, Role, Thing};
use crate::{Kind, Level, Rule};

/// How many rows of an object may lie in the ground before it is taken to belong there.
const MAX_SUNK: usize = 32;

/// Marks an object by its name, or else by its class unless a rule has made it part of the ground.
pub(super) fn add(level: &mut Level, layer: &Layer, thing: &Thing, rule: Option<&Rule>) {
    let is_ground = rule.is_some_and(|rule| rule.kind() != Kind::Empty);
    let name = match thing.label.name.as_str() {
        "" if thing.is_object() && !is_ground => thing.class(),
        name => name,
    };
    if name.is_empty() {
        return;
    }
    let cell = match thing.role {
        Role::Entity(pivot) => holding(level, pivot + layer.offset),
        _ => standing(level, layer, thing),
    };
    let list = if level.contains(cell) {
        &mut level.markers
    } else {
        &mut level.strays
    };
    match list.get_mut(name) {
        Some(cells) => cells.push(cell),
        None => _ = list.insert(name.to_owned(), vec![cell]),
    }
}

/// Where a character of an object's size would stand: the middle of its lowest row that is free.
fn standing(level: &Level, layer: &Layer, thing: &Thing) -> Cell {
    let area = thing.bounds();
    let feet = Point::new(area.centre().x, area.max.y) + layer.offset;
    let above = |lift| holding(level, feet - Point::new(0.0, lift));
    let is = |cell, kind| level.square(cell).is(kind);
    let lowest = above(area.height().min(level.tile_height) / 2.0);
    let highest = match area.height() {
        // A point on the top of a floor means the floor's top, not its inside.
        0.0 if is(lowest, Kind::OneWay) => return above(0.5),
        0.0 => above(0.5),
        height => above(height - 0.5),
    };
    let rows = (highest.y.max(0)..=lowest.y.min(level.height as i32 - 1)).rev();
    let mut column = rows.take(MAX_SUNK).map(|y| Cell::new(lowest.x, y));
    column
        .find(|&cell| !is(cell, Kind::Solid))
        .unwrap_or(lowest)
}

fn holding(level: &Level, point: Point) -> Cell {
    let (x, y) = (point.x / level.tile_size, point.y / level.tile_height);
    Cell::new(x.floor() as i32, y.floor() as i32) - level.origin
}
