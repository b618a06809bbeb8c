//! Pictures as pixels, for PNG and GIF.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PremultipliedColorU8, Stroke,
    Transform,
};
use wayfare::{Point, Rect};
use wayfare_scenes::{Colour, Picture};

use super::font;
use super::layout::{Layout, Mark};

/// The picture's pixels, all opaque.
pub fn paint(picture: &Picture, layout: &Layout) -> Pixmap {
    let mut pixmap = Pixmap::new(layout.width, layout.height).expect("a layout has a sane size");
    layout.marks(picture, |mark| match mark {
        Mark::Blocks(blocks, colour) => {
            for block in blocks {
                fill_block(&mut pixmap, block, colour);
            }
        }
        Mark::Disc(centre, radius, colour) => {
            fill(
                &mut pixmap,
                PathBuilder::from_circle(centre.x, centre.y, radius),
                colour,
            );
        }
        Mark::Polygon(points, colour) => fill(&mut pixmap, through(&points), colour),
        Mark::Line(points, width, colour) => {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            fill(
                &mut pixmap,
                through(&points).and_then(|path| path.stroke(&stroke, 1.0)),
                colour,
            );
        }
        Mark::Text(start, size, text, colour) => {
            fill(&mut pixmap, font::outlines(text, start, size), colour);
        }
    });
    pixmap
}

/// A noisy map has millions of blocks, too many to send through the path filler.
fn fill_block(pixmap: &mut Pixmap, block: Rect, colour: Colour) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let columns = (block.min.x as usize).min(width)..(block.max.x as usize).min(width);
    for y in block.min.y as usize..(block.max.y as usize).min(height) {
        for pixel in &mut pixmap.pixels_mut()[y * width..][columns.clone()] {
            let Colour {
                red, green, blue, ..
            } = match colour.opacity {
                u8::MAX => colour,
                _ => colour.over(Colour {
                    red: pixel.red(),
                    green: pixel.green(),
                    blue: pixel.blue(),
                    opacity: u8::MAX,
                }),
            };
            *pixel =
                PremultipliedColorU8::from_rgba(red, green, blue, u8::MAX).expect("it is opaque");
        }
    }
}

fn fill(pixmap: &mut Pixmap, paths: impl IntoIterator<Item = Path>, colour: Colour) {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.red, colour.green, colour.blue, colour.opacity);
    for path in paths {
        pixmap.fill_path(
            &path,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for point in rest {
        path.line_to(point.x, point.y);
    }
    path.finish()
}
