//! Objects and their properties.

use std::sync::Arc;

use tiled::{ObjectAlignment, ObjectData, ObjectShape, PropertyValue};
use wayfare::Point;

use super::tiles::{Tiles, fitted};
use crate::drawing::{Form, Frame, Label, Outline, Properties, Role, Thing, Value};

pub(super) fn thing(object: &tiled::Object, tiles: &mut Tiles) -> Thing {
    let label = Label {
        name: object.name.clone(),
        class: object.user_type.clone(),
        properties: properties(&object.properties),
        ..figure(&object.shape)
    };
    let mut frame = Frame::IDENTITY;
    let tile = object.get_tile().map(|shown| {
        let tileset = shown.get_tileset();
        let tile = tiles.label(tileset, shown.id());
        let stretched = label.size.x > 0.0 && label.size.y > 0.0;
        let size = if stretched { label.size } else { tile.size };
        let (across, down) = anchor(tileset.object_alignment);
        let flipped = frame.flipped(tile.size, shown.flip_h, shown.flip_v);
        frame = fitted(flipped, tile.size, size, tileset)
            .shifted(-Point::new(size.x * across, size.y * down));
        tile
    });
    Thing {
        label: Arc::new(label),
        tile,
        frame: placed(frame, object),
        role: Role::Object,
        count: 1,
    }
}

/// What one of a tile's collision shapes takes up, in the tile's pixels.
pub(super) fn collision(object: &ObjectData) -> Option<Outline> {
    let mut figure = figure(&object.shape);
    let outline = match figure.form {
        Form::Rectangle => Outline::rectangle(figure.area()),
        _ => figure.outlines.pop()?,
    };
    Some(outline.through(placed(Frame::IDENTITY, object)))
}

fn placed(frame: Frame, object: &ObjectData) -> Frame {
    let turned = frame.turned(object.rotation);
    turned.shifted(Point::new(object.x, object.y))
}

/// Where in its box a tile object's position is, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}

fn figure(shape: &ObjectShape) -> Label {
    let line = |points: &[(f32, f32)], closed| Outline {
        points: points.iter().map(|&point| point.into()).collect(),
        closed,
    };
    let (form, size, outline) = match *shape {
        ObjectShape::Rect { width, height } if width == 0.0 && height == 0.0 => {
            (Form::Point, Point::ZERO, None)
        }
        ObjectShape::Point(..) => (Form::Point, Point::ZERO, None),
        ObjectShape::Rect { width, height } => (Form::Rectangle, Point::new(width, height), None),
        ObjectShape::Text { width, height, .. } => (Form::Text, Point::new(width, height), None),
        ObjectShape::Ellipse { width, height } => {
            let size = Point::new(width, height);
            (
                Form::Ellipse,
                size,
                Some(Outline::rounded(size, size / 2.0)),
            )
        }
        ObjectShape::Capsule { width, height } => {
            let (size, radius) = (Point::new(width, height), width.min(height) / 2.0);
            let outline = Outline::rounded(size, Point::new(radius, radius));
            (Form::Ellipse, size, Some(outline))
        }
        ObjectShape::Polygon { ref points } => {
            (Form::Polygon, Point::ZERO, Some(line(points, true)))
        }
        ObjectShape::Polyline { ref points } => {
            (Form::Polyline, Point::ZERO, Some(line(points, false)))
        }
    };
    Label {
        form,
        size,
        outlines: outline.into_iter().collect(),
        ..Label::default()
    }
}

pub(super) fn properties(source: &tiled::Properties) -> Properties {
    let mut entries = Vec::with_capacity(source.len());
    flatten(source, "", &mut entries);
    Properties::new(entries)
}

/// The members of a property that is a class are named `property.member`.
fn flatten(source: &tiled::Properties, prefix: &str, entries: &mut Vec<(String, Value)>) {
    for (name, value) in source {
        let name = [prefix, name].concat();
        match value {
            // Screening leaves a type only on classes, so every other value arrives as text.
            PropertyValue::StringValue(text) => entries.push((name, Value::parse(text))),
            PropertyValue::ClassValue { properties, .. } => {
                flatten(properties, &(name + "."), entries);
            }
            _ => {}
        }
    }
}
