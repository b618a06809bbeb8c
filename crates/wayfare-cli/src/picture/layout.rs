//! From cells to pixels: what every file format agrees on.

use std::ops::RangeInclusive;

use wayfare::{Point, Rect};
use wayfare_scenes::{Colour, Ink, Picture, Shape, palette};

use super::font;

/// The most pixels that a drawing has along either side.
const MAX_SIDE: f32 = 2400.0;
/// Longer captions are cut off.
const MAX_CAPTION_LETTERS: usize = 100;
/// The letters by which a later frame's caption may be longer than the first's.
const CAPTION_GROWTH: usize = 12;
const CAPTION_SIZE: f32 = 13.0;
const CAPTION_LEADING: f32 = 18.0;
const CAPTION_MARGIN: f32 = 6.0;
const THINNEST_LINE: f32 = 1.5;
const SMALLEST_RADIUS: f32 = 1.0;
const SMALLEST_PIN_RADIUS: f32 = 7.0;
const SMALLEST_TEXT: f32 = 6.0;

/// The size of a file's image, and of a cell in it.
pub struct Layout {
    pub width: u32,
    pub height: u32,
    /// Pixels a cell: a whole number, or else less than one.
    scale: f32,
    /// The size in pixels of the drawing, without its caption.
    drawing: (u32, u32),
}

/// A shape in pixels, in the few forms that a writer has to know.
pub enum Mark<'a> {
    /// Boxes on whole pixels that share a colour.
    Blocks(Vec<Rect>, Colour),
    Disc(Point, f32, Colour),
    Polygon(Vec<Point>, Colour),
    Line(Vec<Point>, f32, Colour),
    /// The left end of the baseline, and the font's size.
    Text(Point, f32, &'a str, Colour),
}

impl Layout {
    pub fn raster(picture: &Picture) -> Self {
        Self::new(picture, 1.0..=32.0, 1.5e6, 0)
    }

    /// Samples a large level sooner than a raster does, since each run of cells takes 20 bytes.
    pub fn vector(picture: &Picture) -> Self {
        Self::new(picture, 0.0..=32.0, 1.1e6, 0)
    }

    /// Smaller than a still, since there are hundreds of frames.
    pub fn animated(picture: &Picture) -> Self {
        Self::new(picture, 1.0..=16.0, 3.5e5, CAPTION_GROWTH)
    }

    fn new(
        picture: &Picture,
        cell: RangeInclusive<f32>,
        usual_pixels: f32,
        spare_letters: usize,
    ) -> Self {
        let (columns, rows) = (picture.width.max(1) as f32, picture.height.max(1) as f32);
        let scale = (usual_pixels / (columns * rows))
            .sqrt()
            .clamp(*cell.start(), *cell.end())
            .min(MAX_SIDE / columns.max(rows));
        let scale = if scale < 1.0 { scale } else { scale.floor() };
        let drawing = (
            (columns * scale).ceil() as u32,
            (rows * scale).ceil() as u32,
        );
        let (mut width, mut height) = drawing;
        if let Some(letters) = picture
            .caption
            .iter()
            .map(|line| line.chars().count())
            .max()
        {
            let across = (letters + spare_letters).min(MAX_CAPTION_LETTERS) as f32
                * CAPTION_SIZE
                * font::ADVANCE;
            let down = picture.caption.len() as f32 * CAPTION_LEADING;
            width = width.max((across + 2.0 * CAPTION_MARGIN) as u32);
            height += (down + 2.0 * CAPTION_MARGIN) as u32;
        }
        Self {
            width,
            height,
            scale,
            drawing,
        }
    }

    /// Hands over everything that is to be drawn, from back to front.
    pub fn marks(&self, picture: &Picture, mut draw: impl FnMut(Mark)) {
        let block = |left: u32, top: u32, width: u32, height: u32, colour| {
            let rect = Rect::new(left as f32, top as f32, width as f32, height as f32);
            Mark::Blocks(vec![rect], colour)
        };
        let (right, bottom) = self.drawing;
        draw(block(0, 0, right, bottom, picture.background));
        for shape in &picture.shapes {
            self.shape(picture, shape, &mut draw);
        }
        if picture.caption.is_empty() && self.height == bottom {
            return;
        }
        // The margins go on last, to hide whatever reaches out of the drawing.
        draw(block(
            right,
            0,
            self.width - right,
            bottom,
            palette::BACKGROUND,
        ));
        draw(block(
            0,
            bottom,
            self.width,
            self.height - bottom,
            palette::BACKGROUND,
        ));
        for (row, line) in picture.caption.iter().enumerate() {
            let baseline =
                bottom as f32 + CAPTION_MARGIN + CAPTION_SIZE + row as f32 * CAPTION_LEADING;
            draw(Mark::Text(
                Point::new(CAPTION_MARGIN, baseline),
                CAPTION_SIZE,
                line,
                palette::TEXT,
            ));
        }
    }

    fn shape(&self, picture: &Picture, shape: &Shape, draw: &mut impl FnMut(Mark)) {
        let scale = self.scale;
        let scaled = |points: &[Point]| points.iter().map(|&point| point * scale).collect();
        match shape {
            Shape::Tiles { inks, cells } => {
                for (blocks, ink) in self.runs(picture, inks, cells).into_iter().zip(inks) {
                    draw(Mark::Blocks(blocks, ink.colour));
                }
            }
            Shape::Rect { rect, ink } => {
                let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
                    .map(|edge| (edge * scale).round());
                let rect = Rect::new(left, top, (right - left).max(1.0), (bottom - top).max(1.0));
                draw(Mark::Blocks(vec![rect], ink.colour));
            }
            Shape::Disc {
                centre,
                radius,
                ink,
            } => {
                draw(Mark::Disc(
                    *centre * scale,
                    (radius * scale).max(SMALLEST_RADIUS),
                    ink.colour,
                ));
            }
            Shape::Polygon { points, ink } => draw(Mark::Polygon(scaled(points), ink.colour)),
            Shape::Line { points, width, ink } => {
                draw(Mark::Line(
                    scaled(points),
                    (width * scale).max(THINNEST_LINE),
                    ink.colour,
                ));
            }
            Shape::Text {
                centre,
                size,
                text,
                ink,
            } => {
                if size * scale >= SMALLEST_TEXT {
                    draw(centred(*centre * scale, size * scale, text, ink.colour));
                }
            }
            Shape::Glyph { .. } => {}
            Shape::Pin {
                centre,
                letter,
                colour,
            } => {
                let (centre, radius) = (*centre * scale, (0.44 * scale).max(SMALLEST_PIN_RADIUS));
                draw(Mark::Disc(centre, radius, *colour));
                draw(centred(
                    centre,
                    1.5 * radius,
                    &letter.to_string(),
                    palette::BACKGROUND,
                ));
            }
        }
    }

    /// For each ink, its cells merged along rows. Cells smaller than a pixel are sampled.
    fn runs(&self, picture: &Picture, inks: &[Ink], cells: &[u8]) -> Vec<Vec<Rect>> {
        let (side, stride) = (self.scale.max(1.0), self.scale.recip().max(1.0));
        let samples = |cells: u32| {
            let all = (0..).map(move |sample| (sample as f32 * stride) as usize);
            all.take_while(move |&cell| cell < cells as usize)
        };
        let mut blocks = vec![Vec::new(); inks.len()];
        for (down, y) in samples(picture.height).enumerate() {
            let row = &cells[y * picture.width as usize..];
            let row: Vec<u8> = samples(picture.width).map(|x| row[x]).collect();
            let mut left = 0.0;
            for run in row.chunk_by(u8::eq) {
                let width = run.len() as f32 * side;
                if let Some(blocks) = blocks.get_mut(usize::from(run[0])) {
                    blocks.push(Rect::new(left, down as f32 * side, width, side));
                }
                left += width;
            }
        }
        blocks
    }
}

fn centred(centre: Point, size: f32, text: &str, colour: Colour) -> Mark<'_> {
    let width = text.chars().count() as f32 * font::ADVANCE;
    let start = centre + Point::new(-width, font::CAPITAL_HEIGHT) * (size / 2.0);
    Mark::Text(start, size, text, colour)
}
