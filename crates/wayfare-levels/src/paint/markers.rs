//! A level's objects and markers.

use std::sync::Arc;

use wayfare::{Cell, Point, Rect};

use super::Ruled;
use super::canvas::frame_for;
use crate::drawing::{Layer, Role, Thing};
use crate::error::Result;
use crate::limits::{self, Meter};
use crate::{Kind, Level, Object, Rule};

/// How many rows of an object may lie in the ground before it is taken to belong there.
const MAX_SUNK: usize = 32;

pub(super) fn add(level: &mut Level, layers: &[Ruled]) -> Result<()> {
    let mut marked_tiles = Meter::new(limits::MAX_MARKERS, "tiles that are markers");
    for Ruled { layer, rules } in layers {
        let bare = Arc::new(Layer {
            name: layer.name.clone(),
            group: layer.group.clone(),
            properties: layer.properties.clone(),
            ..Layer::default()
        });
        for (thing, &rule) in layer.things.iter().zip(rules) {
            if thing.is_object() {
                add_object(level, layer, &bare, thing, rule);
            }
        }

        let name = |index: usize| {
            let name = rules[index]?.marker.as_deref();
            name.filter(|_| !layer.things[index].is_object())
        };
        if (0..rules.len()).any(|index| name(index).is_some()) {
            for (corner, index) in layer.placed() {
                if let Some(name) = name(index) {
                    marked_tiles.spend(1)?;
                    level.mark(name, holding(level, corner + layer.grid / 2.0));
                }
            }
        }
    }
    Ok(())
}

/// Lists an object, and marks it by the name that its rule gives, or by its own, or else by its
/// class unless the rule has made it part of the ground.
fn add_object(
    level: &mut Level,
    layer: &Layer,
    bare: &Arc<Layer>,
    thing: &Thing,
    rule: Option<&Rule>,
) {
    let Rect { min, max } = thing.bounds();
    let area = Rect {
        min: min + layer.offset,
        max: max + layer.offset,
    };
    let to_pixels = frame_for(level, level.tile_size);
    level.objects.push(Object {
        thing: thing.clone(),
        layer: Arc::clone(bare),
        rect: Rect {
            min: to_pixels.apply(area.min),
            max: to_pixels.apply(area.max),
        },
    });
    let is_ground = rule.is_some_and(|rule| rule.kind() != Kind::Empty);
    let name = match (
        rule.and_then(|rule| rule.marker.as_deref()),
        thing.label.name.as_str(),
    ) {
        (None, "") if !is_ground => thing.class(),
        (Some(name), _) | (None, name) => name,
    };
    match thing.role {
        _ if name.is_empty() => {}
        Role::Entity(pivot) => level.mark(name, holding(level, pivot + layer.offset)),
        _ => level.mark(name, standing(level, area)),
    }
}

/// Where a character of an object's size would stand: the middle of its lowest row that is free.
fn standing(level: &Level, area: Rect) -> Cell {
    let feet = Point::new(area.centre().x, area.max.y);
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
