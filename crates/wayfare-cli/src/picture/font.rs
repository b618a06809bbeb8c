//! Lettering as outlines, from a built-in font, so that pictures look the same on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};
use wayfare::Point;

/// The width of a letter, as a share of the font's size.
pub const ADVANCE: f32 = 0.602;
/// The height of a capital, as a share of the font's size.
pub const CAPITAL_HEIGHT: f32 = 0.73;

static FACE: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the built-in font is valid")
});

/// The outline of each visible letter of a text whose baseline begins at `start`.
pub fn outlines(text: &str, start: Point, size: f32) -> impl Iterator<Item = Path> {
    let scale = size / f32::from(FACE.units_per_em());
    text.chars().enumerate().filter_map(move |(index, letter)| {
        let mut pen = Pen(PathBuilder::new());
        FACE.outline_glyph(FACE.glyph_index(letter).unwrap_or_default(), &mut pen)?;
        let left = start.x + index as f32 * ADVANCE * size;
        pen.0
            .finish()?
            .transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, start.y))
    })
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
