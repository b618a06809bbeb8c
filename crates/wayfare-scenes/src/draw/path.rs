//! Paths on a grid.

use wayfare::{Cell, Path, Point};

use crate::{Picture, middle, palette};

/// Draws a path for a body `size` cells a side, and over it the smoothed way, if there is one.
pub fn path(picture: &mut Picture, path: &Path, smoothed: Option<&[Cell]>, size: u8) {
    let inset = f32::from(size - 1) / 2.0;
    let centre = |&cell: &Cell| middle(cell) + Point::new(inset, inset);
    let waypoints = || path.waypoints().iter().map(centre);
    if size > 1 {
        picture.line(waypoints(), size.into(), palette::PATH.faded(0.2));
    }
    match smoothed {
        None => picture.line(waypoints(), 0.3, palette::PATH.glyph('*')),
        Some(smoothed) => {
            picture.line(waypoints(), 0.15, palette::PATH.faded(0.5).glyph('*'));
            picture.line(smoothed.iter().map(centre), 0.3, palette::TEAL);
            for waypoint in smoothed {
                picture.disc(centre(waypoint), 0.3, palette::TEAL.glyph('o'));
            }
        }
    }
}

/// Marks where a path was asked to start and end.
pub fn ends(picture: &mut Picture, start: Cell, goals: &[Cell]) {
    for &goal in goals {
        picture.pin(goal, 'G', palette::GOAL);
    }
    picture.pin(start, 'S', palette::START);
}
