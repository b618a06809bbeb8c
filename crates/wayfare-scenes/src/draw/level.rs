//! The stage on which results are drawn.

use wayfare::grid::Grid;
use wayfare::platformer::Terrain;
use wayfare::{Cell, Point, Rect};
use wayfare_levels::{Kind, Level, Shape};

use crate::{Ink, Picture, in_cells, middle, palette, square};

/// Past this many cells, each is too small to show more than a colour.
const MAX_DETAILED_CELLS: u32 = 300_000;

/// A grid's walls and costs.
pub fn grid(grid: &Grid) -> Picture {
    let mut picture = Picture::new(grid.width(), grid.height());
    picture.tiles(&ground_inks(), |cell| {
        Some(grid.cost(cell).get().min(9).into())
    });
    picture
}

/// A level as a top-down character meets it.
pub fn from_above(level: &Level) -> Picture {
    let mut inks = ground_inks();
    let hazard = inks.len();
    inks.push(palette::GROUND.mixed(palette::HAZARD, 0.6).glyph('^'));
    let mut picture = Picture::new(level.width(), level.height());
    picture.tiles(&inks, |cell| match level.square(cell) {
        held if held.symbol() == '^' => Some(hazard),
        held if held.blocks() => Some(0),
        held => Some(held.cost().min(9).into()),
    });
    picture
}

/// A wall, then ground of each cost from 1 to 9.
fn ground_inks() -> Vec<Ink> {
    let rough = ('2'..='9').zip(2u8..).map(|(digit, cost)| {
        let share = (f32::from(cost - 1) / 8.0).sqrt();
        palette::GROUND.mixed(palette::ROUGH, share).glyph(digit)
    });
    [palette::WALL.glyph('#'), palette::GROUND.glyph('.')]
        .into_iter()
        .chain(rough)
        .collect()
}

/// A level as a platformer character meets it.
pub fn from_side(level: &Level) -> Picture {
    let detailed = level.width() * level.height() <= MAX_DETAILED_CELLS;
    let coarse = |colour| if detailed { palette::CLEAR } else { colour };
    let mut inks = ground_inks();
    // Costs mean nothing from the side.
    for ink in &mut inks[1..] {
        ink.colour = palette::CLEAR;
    }
    inks.extend([
        coarse(palette::WALL).glyph('/'),
        coarse(palette::WALL).glyph('\\'),
        coarse(palette::HAZARD).glyph('^'),
        coarse(palette::WOOD).glyph('='),
        coarse(palette::WOOD).glyph('H'),
        coarse(palette::WOOD).glyph('-'),
    ]);
    let mut picture = Picture::new(level.width(), level.height());
    picture.tiles(&inks, |cell| {
        let symbol = Some(level.tile(cell).symbol());
        inks.iter().position(|ink| ink.glyph == symbol)
    });
    if detailed {
        for y in 0..level.height() as i32 {
            for x in 0..level.width() as i32 {
                detail(&mut picture, level, Cell::new(x, y));
            }
        }
    }
    for shape in level.shapes() {
        free_shape(&mut picture, shape, level.tile_size());
    }
    for mover in level.movers() {
        picture.rect(
            in_cells(mover.swept(), level.tile_size()),
            palette::TEAL.faded(0.15),
        );
    }
    picture
}

/// Adds the moving platforms as they are after so many seconds. [`from_side`] shows only their tracks.
pub fn movers(picture: &mut Picture, terrain: &Terrain, seconds: f64) {
    for (_, mover) in terrain.movers() {
        picture.rect(
            in_cells(mover.rect_at(seconds), terrain.tile_size()),
            palette::TEAL.glyph('='),
        );
    }
}

fn free_shape(picture: &mut Picture, shape: &Shape, tile_size: f32) {
    let (colour, glyph) = match shape.kind {
        Kind::Solid => (palette::WALL, '#'),
        Kind::Hazard => (palette::HAZARD.faded(0.8), '^'),
        Kind::Ladder => (palette::WOOD.faded(0.5), 'H'),
        Kind::Rope => (palette::WOOD, '-'),
        Kind::Spring => (palette::GREEN, '↑'),
        _ => (palette::WOOD, '='),
    };
    let points = shape.points.iter().map(|&point| point / tile_size);
    if shape.closed && shape.kind == Kind::Solid {
        picture.polygon(points.clone(), colour);
        picture.polygon(points, palette::CLEAR.glyph(glyph));
    } else if shape.closed {
        picture.polygon(points, colour.glyph(glyph));
    } else {
        picture.line(points, 0.15, colour.glyph(glyph));
    }
}

fn detail(picture: &mut Picture, level: &Level, cell: Cell) {
    let (held, corner) = (level.tile(cell), square(cell).min);
    let at = |x: f32, y: f32| corner + Point::new(x, y);
    let band = |top: f32, height: f32| Rect::new(corner.x, corner.y + top, 1.0, height);
    let above = level.square(cell + Cell::new(0, -1));
    let buried = [Kind::Solid, Kind::SlopeUp, Kind::SlopeDown]
        .into_iter()
        .any(|kind| above.is(kind));
    if held.is(Kind::Solid) && !buried {
        picture.rect(band(0.0, 0.12), palette::WALL.mixed(palette::TEXT, 0.3));
    }
    for (kind, peak) in [(Kind::SlopeUp, 1.0), (Kind::SlopeDown, 0.0)] {
        if held.is(kind) {
            picture.polygon([at(0.0, 1.0), at(peak, 0.0), at(1.0, 1.0)], palette::WALL);
        }
    }
    if held.is(Kind::Rope) {
        picture.rect(band(0.1, 0.08), palette::WOOD.glyph('-'));
    }
    if held.is(Kind::Ladder) {
        let ink = palette::WOOD.faded(0.8);
        for rail in [0.16, 0.76] {
            picture.rect(
                Rect::new(corner.x + rail, corner.y, 0.08, 1.0),
                ink.glyph('H'),
            );
        }
        for rung in [0.1, 0.6] {
            picture.rect(Rect::new(corner.x + 0.24, corner.y + rung, 0.52, 0.08), ink);
        }
    }
    if held.is(Kind::OneWay) {
        picture.rect(band(0.0, 0.2), palette::WOOD.glyph('='));
    }
    if held.is(Kind::Hazard) {
        for left in [0.0, 0.5] {
            let spike = [at(left, 1.0), at(left + 0.25, 0.15), at(left + 0.5, 1.0)];
            picture.polygon(spike, palette::HAZARD.glyph('^'));
        }
    }
}

/// Adds a level's markers: a pin for a name of one letter, and otherwise dots, the first with its name.
pub fn markers(picture: &mut Picture, level: &Level) {
    let others = [
        palette::BLUE,
        palette::ORANGE,
        palette::TEAL,
        palette::PURPLE,
    ];
    for (index, (name, cells)) in level.markers().iter().enumerate() {
        let initial = name.chars().next().unwrap_or('?');
        let colour = match name.as_str() {
            "S" => palette::START,
            "G" => palette::GOAL,
            _ => others[index % others.len()],
        };
        for (count, &cell) in cells.iter().enumerate() {
            if name.len() == initial.len_utf8() {
                picture.pin(cell, initial, colour);
            } else {
                picture.disc(middle(cell), 0.25, colour.glyph(initial));
                if count == 0 {
                    let above = middle(cell) - Point::new(0.0, 0.49);
                    picture.text(above, 0.5, name, colour.glyph(initial));
                }
            }
        }
    }
}
