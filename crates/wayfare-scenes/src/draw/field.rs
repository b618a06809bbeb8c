//! Distance fields.

use wayfare::field::Distances;
use wayfare::{Cell, Direction, Point};

use crate::{Ink, Picture, middle, palette};

const SHADES: usize = 100;
/// Arrows on more cells than this would be too small to read.
const MOST_ARROWS: u32 = 6_000;

/// The least and greatest distance in a field, if it has any.
pub fn extremes(distances: Distances) -> Option<(f64, f64)> {
    let values = distances.cells().map(|(_, value)| (value, value));
    values.reduce(|(least, most), (value, _)| (least.min(value), most.max(value)))
}

/// Shades each cell from light at the least distance to dark at the greatest. Without colour the
/// shades are the digits 0 to 9. Only the lowest `share` of the scale is drawn, to animate the wave.
pub fn heat(picture: &mut Picture, distances: Distances, share: f64) {
    let Some((least, most)) = extremes(distances) else {
        return;
    };
    let inks: [Ink; SHADES] = std::array::from_fn(|shade| {
        let digit = char::from(b'0' + (shade * 10 / SHADES) as u8);
        palette::heat(shade as f32 / (SHADES - 1) as f32).glyph(digit)
    });
    picture.tiles(&inks, |cell| {
        let along = (distances.get(cell)? - least) / (most - least).max(f64::MIN_POSITIVE);
        (along <= share).then(|| ((along * SHADES as f64) as usize).min(SHADES - 1))
    });
}

/// Points each cell along its next step, on a map small enough to show that.
pub fn arrows(picture: &mut Picture, distances: Distances) {
    if picture.width * picture.height > MOST_ARROWS {
        return;
    }
    for (cell, _) in distances.cells() {
        if let Some(direction) = distances.next_step(cell) {
            picture.line(
                chevron(cell, direction),
                0.07,
                palette::BACKGROUND.faded(0.55),
            );
        }
    }
}

fn chevron(cell: Cell, direction: Direction) -> [Point; 3] {
    let toward = |eighths, length: f32| {
        let offset = middle(cell.step(direction.turned(eighths))) - middle(cell);
        offset * (length / offset.length())
    };
    let tip = middle(cell) + toward(0, 0.12);
    [tip + toward(-3, 0.27), tip, tip + toward(3, 0.27)]
}
