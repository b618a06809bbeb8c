//! Small things to do with boxes.

use super::FAR;
use crate::{Point, Rect};

/// The box that any union replaces, and that overlaps nothing.
pub(crate) const NOWHERE: Rect = Rect {
    min: Point::new(f32::INFINITY, f32::INFINITY),
    max: Point::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
};

/// The box round all that a terrain can hold.
pub(crate) const EVERYWHERE: Rect = Rect {
    min: Point::new(-FAR, -FAR),
    max: Point::new(FAR, FAR),
};

/// A box with a margin on every side.
#[inline]
pub(crate) fn grown(rect: Rect, margin: f32) -> Rect {
    let margin = Point::new(margin, margin);
    Rect {
        min: rect.min - margin,
        max: rect.max + margin,
    }
}

/// The smallest box that holds some points.
pub(crate) fn around(points: &[Point]) -> Rect {
    let boxes = points.iter().map(|&at| Rect { min: at, max: at });
    boxes.fold(NOWHERE, Rect::union)
}

/// The gap in x between two boxes, plus the gap in y.
pub(crate) fn distance(a: Rect, b: Rect) -> f32 {
    let (ahead, behind) = (b.min - a.max, a.min - b.max);
    ahead.x.max(behind.x).max(0.0) + ahead.y.max(behind.y).max(0.0)
}
