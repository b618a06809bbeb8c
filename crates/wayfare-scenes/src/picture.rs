use serde::Serialize;
use wayfare::{Cell, Point, Rect};

use crate::{Colour, Ink, palette};

/// A drawing as plain data. Its unit is the cell, and its origin is at the top left.
///
/// ```
/// use wayfare_scenes::{Picture, middle, palette};
///
/// let mut picture = Picture::new(8, 4);
/// picture.line([middle((1, 1)), middle((6, 2))], 0.2, palette::PATH.glyph('*'));
/// picture.pin((1, 1), 'S', palette::START);
/// assert_eq!(picture.shapes.len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Picture {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The opaque colour behind every shape.
    pub background: Colour,
    /// Drawn in order, so that later shapes cover earlier ones.
    pub shapes: Vec<Shape>,
    /// Lines of text that go under the drawing.
    pub caption: Vec<String>,
}

/// One thing in a [`Picture`]. In JSON, `kind` names the variant in lower case.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Shape {
    /// For every cell of the picture, row by row, an index into `inks`. Cells with an index past
    /// the last ink are left as they are.
    Tiles { inks: Vec<Ink>, cells: Vec<u8> },
    /// A filled box.
    Rect { rect: Rect, ink: Ink },
    /// A filled circle.
    Disc {
        centre: Point,
        radius: f32,
        ink: Ink,
    },
    /// A filled outline.
    Polygon { points: Vec<Point>, ink: Ink },
    /// A stroke through the points, with round ends and joins.
    Line {
        points: Vec<Point>,
        width: f32,
        ink: Ink,
    },
    /// One line of monospaced text whose font is `size` high. A terminal shows the ink's glyph
    /// instead, if there is one.
    Text {
        centre: Point,
        size: f32,
        text: String,
        ink: Ink,
    },
    /// A character that only a terminal shows.
    Glyph {
        centre: Point,
        glyph: char,
        colour: Colour,
    },
    /// A lettered disc that fills a cell, and is drawn larger where cells are too small to see.
    Pin {
        centre: Point,
        letter: char,
        colour: Colour,
    },
}

impl Picture {
    /// An empty picture of so many cells.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            background: palette::BACKGROUND,
            shapes: Vec::new(),
            caption: Vec::new(),
        }
    }

    /// Fills each cell with the ink that `choose` picks for it, if any. Only the first 255 inks count.
    pub fn tiles(&mut self, inks: &[Ink], mut choose: impl FnMut(Cell) -> Option<usize>) {
        let inks = inks.iter().copied().take(u8::MAX.into()).collect();
        let mut cells = Vec::with_capacity(self.width as usize * self.height as usize);
        for y in 0..self.height as i32 {
            cells.extend((0..self.width as i32).map(|x| {
                choose(Cell::new(x, y))
                    .and_then(|ink| u8::try_from(ink).ok())
                    .unwrap_or(u8::MAX)
            }));
        }
        self.shapes.push(Shape::Tiles { inks, cells });
    }

    /// Adds a filled box.
    pub fn rect(&mut self, rect: Rect, ink: impl Into<Ink>) {
        self.shapes.push(Shape::Rect {
            rect,
            ink: ink.into(),
        });
    }

    /// Adds a filled circle.
    pub fn disc(&mut self, centre: impl Into<Point>, radius: f32, ink: impl Into<Ink>) {
        let (centre, ink) = (centre.into(), ink.into());
        self.shapes.push(Shape::Disc {
            centre,
            radius,
            ink,
        });
    }

    /// Adds a filled outline.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, ink: impl Into<Ink>) {
        let (points, ink) = (points.into_iter().collect(), ink.into());
        self.shapes.push(Shape::Polygon { points, ink });
    }

    /// Adds a stroke through the points.
    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        ink: impl Into<Ink>,
    ) {
        let (points, ink) = (points.into_iter().collect(), ink.into());
        self.shapes.push(Shape::Line { points, width, ink });
    }

    /// Adds a line of text whose font is `size` cells high.
    pub fn text(
        &mut self,
        centre: impl Into<Point>,
        size: f32,
        text: impl Into<String>,
        ink: impl Into<Ink>,
    ) {
        let (centre, text, ink) = (centre.into(), text.into(), ink.into());
        self.shapes.push(Shape::Text {
            centre,
            size,
            text,
            ink,
        });
    }

    /// Adds a character that only a terminal shows, for a shape that one glyph cannot stand for.
    pub fn glyph(&mut self, centre: Point, glyph: char, colour: Colour) {
        self.shapes.push(Shape::Glyph {
            centre,
            glyph,
            colour,
        });
    }

    /// Marks a cell with a lettered disc that stays visible however large the picture is.
    pub fn pin(&mut self, cell: impl Into<Cell>, letter: char, colour: Colour) {
        let centre = middle(cell);
        self.shapes.push(Shape::Pin {
            centre,
            letter,
            colour,
        });
    }
}

/// The middle of a cell, in a picture's units.
pub fn middle(cell: impl Into<Cell>) -> Point {
    square(cell).centre()
}

/// The box of a cell, in a picture's units.
pub fn square(cell: impl Into<Cell>) -> Rect {
    let Cell { x, y } = cell.into();
    Rect::new(x as f32, y as f32, 1.0, 1.0)
}

/// A box in a level's pixels, in a picture's units.
pub fn in_cells(rect: Rect, tile_size: f32) -> Rect {
    Rect {
        min: rect.min / tile_size,
        max: rect.max / tile_size,
    }
}
