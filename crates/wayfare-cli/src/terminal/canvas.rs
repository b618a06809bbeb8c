//! Turns shapes into characters. Each character has an upper and a lower half to tint, and room
//! for one glyph.

use anstyle::Color;
use unicode_width::UnicodeWidthChar;
use wayfare::{Cell, Point, Rect};
use wayfare_scenes::{Colour, Ink, Picture, Shape, palette};

use super::colours::Colours;

/// The part of a picture that is shown.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The cell at the top left.
    pub origin: Cell,
    /// In cells.
    pub width: u32,
    /// In cells.
    pub height: u32,
    /// Two make a cell about square; one fits more in.
    pub columns_per_cell: u32,
}

impl View {
    pub fn whole(width: u32, height: u32, columns_per_cell: u32) -> Self {
        Self {
            origin: Cell::default(),
            width,
            height,
            columns_per_cell,
        }
    }

    pub fn columns(self) -> u32 {
        self.width * self.columns_per_cell
    }

    /// The point of the picture at a fractional column and row.
    pub fn point(self, column: f32, row: f32) -> Point {
        let across = column / self.columns_per_cell as f32;
        Point::new(self.origin.x as f32 + across, self.origin.y as f32 + row)
    }

    /// The column and row that hold a point. The middle of a wide cell is in its left column.
    fn place(self, point: Point) -> Cell {
        let column = (point.x - self.origin.x as f32) * self.columns_per_cell as f32;
        Cell::new(
            (column - 0.01).floor() as i32,
            (point.y - self.origin.y as f32).floor() as i32,
        )
    }
}

#[derive(Clone, Copy)]
pub struct Character {
    halves: [Colour; 2],
    glyph: Option<(char, Colour)>,
    /// The glyph of a tile or of clear ink, which is needed only where there is no colour.
    plain: char,
}

impl Character {
    /// The glyph to print, its colour and the colour behind it.
    pub fn look(self, colours: Colours) -> (char, Option<Color>, Option<Color>) {
        let [upper, lower] = self.halves;
        let (glyph, front, back) = match self.glyph {
            Some((glyph, colour)) => {
                let back = upper.mixed(lower, 0.5);
                (glyph, colour.over(back), back)
            }
            None if colours == Colours::None => (self.plain, upper, lower),
            None if upper == lower => (' ', upper, lower),
            None => ('▀', upper, lower),
        };
        (glyph, colours.nearest(front), colours.nearest(back))
    }

    fn write(&mut self, glyph: char, colour: Colour) {
        match colour.opacity {
            0 => self.plain = narrow(glyph),
            _ => self.glyph = Some((narrow(glyph), colour)),
        }
    }

    fn tint(&mut self, half: usize, colour: Colour) {
        self.halves[half] = colour.over(self.halves[half]);
        if colour.opacity == u8::MAX {
            self.glyph = None;
        }
    }
}

pub struct Canvas {
    view: View,
    characters: Vec<Character>,
}

impl Canvas {
    pub fn paint(picture: &Picture, view: View) -> Self {
        let blank = Character {
            halves: [picture.background; 2],
            glyph: None,
            plain: ' ',
        };
        let characters = vec![blank; (view.columns() * view.height) as usize];
        let mut canvas = Self { view, characters };
        for shape in &picture.shapes {
            canvas.shape(picture, shape);
        }
        canvas
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Character]> {
        self.characters.chunks(self.view.columns().max(1) as usize)
    }

    fn shape(&mut self, picture: &Picture, shape: &Shape) {
        match *shape {
            Shape::Tiles {
                ref inks,
                ref cells,
            } => self.tiles(picture.width, inks, cells),
            Shape::Rect { rect, ink } => {
                // A box the size of a character's body must not slip between the columns.
                let (view, is_body) = (self.view, rect.width().min(rect.height()) >= 0.5);
                let at_centre = |point| is_body && view.place(point) == view.place(rect.centre());
                self.area(rect, ink, |point| rect.contains(point) || at_centre(point));
            }
            Shape::Disc {
                centre,
                radius,
                ink,
            } => match ink.glyph {
                Some(glyph) => self.write(self.view.place(centre), glyph, ink.colour),
                None => {
                    let bounds = Rect::centred(centre, 2.0 * radius, 2.0 * radius);
                    self.area(bounds, ink, |point| point.distance(centre) <= radius);
                }
            },
            Shape::Polygon { ref points, ink } => {
                let corners = points.iter().map(|&point| Rect::centred(point, 0.0, 0.0));
                if let Some(bounds) = corners.reduce(Rect::union) {
                    self.area(bounds, ink, |point| encloses(points, point));
                }
            }
            Shape::Line {
                ref points, ink, ..
            } => {
                if let Some(glyph) = ink.glyph {
                    self.line(points, glyph, ink.colour);
                }
            }
            Shape::Text {
                centre,
                ref text,
                ink,
                ..
            } => {
                let letters: Vec<char> = ink
                    .glyph
                    .map_or_else(|| text.chars().collect(), |glyph| vec![glyph]);
                let middle = self.view.place(centre);
                for (across, &letter) in ((1 - letters.len() as i32) / 2..).zip(&letters) {
                    self.write(middle + Cell::new(across, 0), letter, ink.colour);
                }
            }
            Shape::Glyph {
                centre,
                glyph,
                colour,
            } => self.write(self.view.place(centre), glyph, colour),
            Shape::Pin {
                centre,
                letter,
                colour,
            } => {
                self.area(Rect::centred(centre, 1.0, 1.0), colour.into(), |point| {
                    point.distance(centre) < 0.5
                });
                self.write(self.view.place(centre), letter, palette::BACKGROUND);
            }
        }
    }

    fn tiles(&mut self, width: u32, inks: &[Ink], cells: &[u8]) {
        let view = self.view;
        for (index, character) in (0..).zip(&mut self.characters) {
            let x = view.origin.x as u32 + index % view.columns() / view.columns_per_cell;
            let y = view.origin.y as u32 + index / view.columns();
            let tile = cells.get((y * width + x) as usize);
            if let Some(ink) = tile.and_then(|&tile| inks.get(usize::from(tile))) {
                character.tint(0, ink.colour);
                character.tint(1, ink.colour);
                character.plain = ink.glyph.unwrap_or(character.plain);
            }
        }
    }

    /// Tints the halves whose middles are inside, or writes the glyph where a character's middle is.
    fn area(&mut self, bounds: Rect, ink: Ink, inside: impl Fn(Point) -> bool) {
        let view = self.view;
        let (first, last) = (view.place(bounds.min), view.place(bounds.max));
        for row in first.y.max(0)..=last.y.min(view.height as i32 - 1) {
            for column in first.x.max(0)..=last.x.min(view.columns() as i32 - 1) {
                let covers = |down: f32| inside(view.point(column as f32 + 0.5, row as f32 + down));
                let character =
                    &mut self.characters[(row * view.columns() as i32 + column) as usize];
                match ink.glyph {
                    Some(glyph) if covers(0.5) => character.write(glyph, ink.colour),

                    Some(_) => {}
                    None => (0..2)
                        .filter(|&half| covers(0.25 + 0.5 * half as f32))
                        .for_each(|half| character.tint(half, ink.colour)),
                }
            }
        }
        // A shape too thin to cover any middle still shows: once, or all along if it lies flat.
        if let Some(glyph) = ink.glyph {
            let centre = view.place(bounds.centre());
            self.write(centre, glyph, ink.colour);
            if bounds.height() < 1.0 {
                let inset = Point::new(0.5 / view.columns_per_cell as f32, 0.0);
                let (left, right) = (
                    view.place(bounds.min + inset).x,
                    view.place(bounds.max - inset).x,
                );
                for column in left.max(0)..=right.min(view.columns() as i32) {
                    self.write(Cell::new(column, centre.y), glyph, ink.colour);
                }
            }
        }
    }

    fn line(&mut self, points: &[Point], glyph: char, colour: Colour) {
        for pair in points.windows(2) {
            let offset = pair[1] - pair[0];
            let steps = offset.x.abs().max(offset.y.abs()).ceil().max(1.0) as u16;
            for step in 0..=steps {
                let point = pair[0].lerp(pair[1], f32::from(step) / f32::from(steps));
                self.write(self.view.place(point), glyph, colour);
            }
        }
    }

    fn write(&mut self, Cell { x, y }: Cell, glyph: char, colour: Colour) {
        let (columns, rows) = (self.view.columns() as i32, self.view.height as i32);
        if (0..columns).contains(&x) && (0..rows).contains(&y) {
            self.characters[(y * columns + x) as usize].write(glyph, colour);
        }
    }
}

/// Keeps control codes and wide letters from a user's file from breaking up the drawing.
fn narrow(glyph: char) -> char {
    if glyph.width() == Some(1) { glyph } else { '?' }
}

/// Whether a ray from the point crosses the outline an odd number of times.
fn encloses(outline: &[Point], point: Point) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = edges.filter(|(from, to)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
    });
    crossed.count() % 2 == 1
}
