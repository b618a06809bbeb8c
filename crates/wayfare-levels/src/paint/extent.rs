//! How a room is cut into cells.

use wayfare::{Cell, Point, Rect};

use super::Ruled;
use crate::drawing::{Room, Thing};
use crate::error::{Error, Result};
use crate::limits;

/// The size of a cell: the finest grid among the layers that say most about the ground.
pub(super) fn grid(layers: &[Ruled]) -> Option<Point> {
    let rank = |Ruled { layer, rules }: &Ruled| match rules.iter().position(Option::is_some) {
        Some(index) if !layer.things[index].is_object() => 0,
        Some(_) => 1,
        None if !layer.patches.is_empty() => 2,
        None => 3,
    };
    let best = layers
        .iter()
        .min_by_key(|ruled| (rank(ruled), ruled.layer.grid.x as u32));
    best.map(|ruled| ruled.layer.grid)
}

/// The editor's cell that is the level's first, and the level's width and height.
pub(super) fn cells(room: &Room, grid: Point) -> Result<(Cell, u32, u32)> {
    let contents = contents(room)?;
    let cut = |area: Rect| {
        let (left, top) = ((area.min.x / grid.x).floor(), (area.min.y / grid.y).floor());
        let width = ((area.max.x / grid.x).ceil() - left) as u32;
        let height = ((area.max.y / grid.y).ceil() - top) as u32;
        match limits::cells(width.into(), height.into())? {
            0 => Err(Error::malformed("the level is empty")),
            _ => Ok((Cell::new(left as i32, top as i32), width, height)),
        }
    };
    let from_origin = |max| Rect {
        min: Point::ZERO,
        max,
    };
    match room.size {
        Some(size) => cut(from_origin(size)),
        // An infinite map keeps the editor's coordinates wherever it can.
        None => {
            let contents = contents.unwrap_or(from_origin(grid));
            let min = Point::new(contents.min.x.min(0.0), contents.min.y.min(0.0));
            cut(Rect { min, ..contents }).or_else(|_| cut(contents))
        }
    }
}

/// The box around every block of tiles and every object.
fn contents(room: &Room) -> Result<Option<Rect>> {
    let mut contents: Option<Rect> = None;
    for layer in &room.layers {
        let patches = layer.patches.iter().flat_map(|patch| {
            let rows = patch.cells.len() / patch.width.max(1) as usize;
            let last = patch.corner + Cell::new(0, rows as i32 - 1);
            [patch.corner, last].map(|first| layer.run(first, patch.width as usize))
        });
        let objects = layer.things.iter().filter(|thing| thing.is_object());
        for area in patches.chain(objects.map(|thing| reach(thing, layer.offset))) {
            let near = check_near(area.min).and(check_near(area.max));
            near.map_err(|error| error.within("layer", &layer.name))?;
            contents = Some(contents.map_or(area, |others| others.union(area)));
        }
    }
    Ok(contents)
}

/// An object's box. A point is given a pixel, so that the cell that holds it is included.
fn reach(thing: &Thing, offset: Point) -> Rect {
    let area = thing.bounds();
    let corner = area.min + offset;
    Rect::new(
        corner.x,
        corner.y,
        area.width().max(1.0),
        area.height().max(1.0),
    )
}

/// Refuses a point that is not a number, or that is too far out for `f32` to tell pixels apart.
pub(super) fn check_near(point: Point) -> Result<()> {
    if point.x.abs() <= limits::MAX_PIXELS && point.y.abs() <= limits::MAX_PIXELS {
        return Ok(());
    }
    Err(Error::too_large(format!(
        "something lies at {point}, past the limit of {} pixels from the origin",
        limits::MAX_PIXELS
    )))
}
