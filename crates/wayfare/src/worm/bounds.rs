//! Geometry on a field whose sides may join.

use super::{Arena, Edges, WormError};
use crate::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bounds {
    pub size: Point,
    pub edges: Edges,
}

impl Bounds {
    pub fn new(size: Point, edges: Edges) -> Result<Self, WormError> {
        let sound = |side| (1.0..=Arena::MAX_SIDE).contains(&side);
        (sound(size.x) && sound(size.y))
            .then_some(Self { size, edges })
            .ok_or(WormError::Size(size.x, size.y))
    }

    /// The same place, inside the field.
    #[inline]
    pub fn wrap(self, point: Point) -> Point {
        let wrap = |value: f32, side: f32| match value {
            _ if self.edges == Edges::Wall || (0.0..side).contains(&value) => value,
            // The first remainder rounds up to `side` for a value just under 0.
            _ => value.rem_euclid(side) % side,
        };
        Point::new(wrap(point.x, self.size.x), wrap(point.y, self.size.y))
    }

    /// The shortest way from one place to another.
    #[inline]
    pub fn offset(self, from: Point, to: Point) -> Point {
        to - from - self.laps(to - from)
    }

    /// The whole trips round the field that are nearest to an offset.
    #[inline]
    fn laps(self, offset: Point) -> Point {
        let laps = |value: f32, side: f32| match value {
            _ if self.edges == Edges::Wall || value.abs() <= side / 2.0 => 0.0,
            _ => (value / side).round() * side,
        };
        Point::new(laps(offset.x, self.size.x), laps(offset.y, self.size.y))
    }

    /// Those of a box's copies across the seams that overlap an area.
    #[inline]
    pub fn images(self, rect: Rect, area: Rect) -> impl Iterator<Item = Rect> {
        let nearest = self.laps(area.centre() - rect.centre());
        let shifts = move |nearest: f32, side: f32, low: f32, high: f32| {
            let laps: &[f32] = if self.edges == Edges::Wrap {
                &[-1.0, 0.0, 1.0]
            } else {
                &[0.0]
            };
            laps.iter()
                .map(move |laps| nearest + laps * side)
                .filter(move |&shift| low < shift && shift < high)
        };
        let (low, high) = (area.min - rect.max, area.max - rect.min);
        shifts(nearest.x, self.size.x, low.x, high.x).flat_map(move |x| {
            shifts(nearest.y, self.size.y, low.y, high.y).map(move |y| Rect {
                min: rect.min + Point::new(x, y),
                max: rect.max + Point::new(x, y),
            })
        })
    }
}
