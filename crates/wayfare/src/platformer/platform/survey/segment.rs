//! Straight runs of places for the feet, and cutting out of them where the body would not fit.

use crate::Point;
use crate::platformer::platform::End;
use crate::platformer::terrain::where_negative;
use crate::platformer::{Body, Material, Piece, SKIN};

/// A straight run of places for the feet.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub from: Point,
    pub to: Point,
    pub ends: [End; 2],
    pub material: Material,
}

impl Segment {
    pub fn y_at(&self, x: f32) -> f32 {
        if self.from.y == self.to.y {
            return self.from.y;
        }
        self.from.y + (self.to.y - self.from.y) * (x - self.from.x) / (self.to.x - self.from.x)
    }
}

/// A range to take out of a run, and what then ends it.
pub(super) type Cut = (f32, f32, End);

/// How a piece ends a platform that runs into it, and how much room it is given.
pub(super) fn obstacle(piece: &Piece) -> Option<(End, f32)> {
    match piece.material {
        Material::Solid => Some((End::Wall, -SKIN / 2.0)),
        Material::Hazard
        | Material::Spring { .. }
        | Material::Door {
            automatic: true, ..
        } => Some((End::Danger, SKIN)),
        _ => None,
    }
}

pub(super) fn cut_segment(segment: &Segment, piece: &Piece, body: Body, cuts: &mut Vec<Cut>) {
    let half = body.width / 2.0;
    let is_rope = segment.material == Material::Rope;
    let (end, room) = obstacle(piece).unwrap_or((End::Drop, -SKIN / 2.0));
    // A walker steps up onto a one-way platform that is low enough, and a floor beats a rope.
    let lifts =
        piece.material == Material::OneWay || (is_rope && piece.material == Material::Solid);
    if end == End::Drop && !lifts {
        return;
    }
    let (first, last) = (
        (piece.left - half - room).max(segment.from.x),
        (piece.right + half + room).min(segment.to.x),
    );
    if first > last {
        return;
    }
    // Between these, the heights of the piece over the box change steadily.
    let mut kinks = [
        first,
        (piece.left + half).clamp(first, last),
        (piece.right - half).clamp(first, last),
        last,
    ];
    tiny_sort::stable::sort_by(&mut kinks, f32::total_cmp);
    for pair in kinks.windows(2) {
        let (range, xs) = ((pair[0], pair[1]), [pair[0], pair[1]]);
        let sunk = xs.map(|x| segment.y_at(x) - piece.top_between(x - half, x + half));
        let mut cut = |a: [f32; 2], b: [f32; 2], end| {
            if let Some((a, b)) = where_negative(range, a).zip(where_negative(range, b))
                && a.0.max(b.0) < a.1.min(b.1)
            {
                cuts.push((a.0.max(b.0), a.1.min(b.1), end));
            }
        };
        if end != End::Drop {
            let clear = xs.map(|x| {
                segment.y_at(x) - body.height + SKIN - piece.bottom_between(x - half, x + half)
            });
            cut(sunk.map(|depth| SKIN - depth), clear, end);
        }
        if lifts {
            let least = if is_rope { -SKIN } else { SKIN };
            cut(
                sunk.map(|depth| least - depth),
                sunk.map(|depth| depth - body.step_height - SKIN),
                End::Drop,
            );
        }
    }
}

/// What is left of a range after cuts, with the ends of each part.
pub(super) fn remains(
    (first, last): (f32, f32),
    cuts: &mut Vec<Cut>,
) -> impl Iterator<Item = (f32, f32, [End; 2])> {
    cuts.retain(|cut| cut.0 < last);
    tiny_sort::stable::sort_by(cuts, |a, b| {
        a.0.total_cmp(&b.0).then((a.2 as u8).cmp(&(b.2 as u8)))
    });
    cuts.push((last, f32::INFINITY, End::Drop));
    let mut open = (first, End::Drop);
    cuts.iter().filter_map(move |&(from, to, end)| {
        let part = (from > open.0).then_some((open.0, from, [open.1, end]));
        if to > open.0 {
            open = (to, end);
        }
        part
    })
}
