//! Objects and entities as markers.

use wayfare::{Cell, Point};

use crate::drawing::{Layer, Role, Thing};
use crate::{Kind, Level, Rule};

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

/// The cell in the middle of an object's lowest row, where a character of its size would stand.
fn standing(level: &Level, layer: &Layer, thing: &Thing) -> Cell {
    let area = thing.bounds();
    let feet = Point::new(area.centre().x, area.max.y) + layer.offset;
    let lift = area.height().min(level.tile_height) / 2.0;
    let cell = holding(level, feet - Point::new(0.0, lift));
    // A point on the top of a floor means the floor's top, not its inside.
    let under = level.square(cell);
    let is_floor = under.is(Kind::Solid) || under.is(Kind::OneWay);
    let above = holding(level, feet - Point::new(0.0, 0.5));
    if lift == 0.0 && is_floor && !level.square(above).is(Kind::Solid) {
        above
    } else {
        cell
    }
}

fn holding(level: &Level, point: Point) -> Cell {
    let (x, y) = (point.x / level.tile_size, point.y / level.tile_height);
    Cell::new(x.floor() as i32, y.floor() as i32) - level.origin
}
