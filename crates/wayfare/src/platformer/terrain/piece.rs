use crate::{Point, Rect};

/// Overlaps thinner than this many pixels count as touching, so that rounding never snags a body.
pub const SKIN: f32 = 1.0 / 32.0;

/// What a shape does to a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Material {
    /// Blocks from every side.
    Solid,
    /// Its top can be stood on, jumped up through and dropped down through.
    OneWay,
    /// Can be climbed. Its top is a one-way platform.
    Ladder,
    /// Can be crossed hand over hand, with the feet level with its bottom.
    Rope,
    /// Fatal to touch.
    Hazard,
    /// Throws a body that touches it.
    Spring {
        /// The body's new velocity. An `x` of 0 leaves its sideways speed alone.
        velocity: Point,
    },
    /// Takes a body elsewhere: a doorway, a pipe, a teleporter. A door that shuts and blocks the
    /// way is a [`Material::Solid`] shape instead, added and removed.
    Door {
        /// Where the feet come out.
        exit: Point,
        /// What a route counts for going through.
        seconds: f32,
        /// Whether a touch is enough. Otherwise the character stands in it and presses up.
        automatic: bool,
    },
}

/// A patch of terrain with upright sides and a straight top and bottom. Tiles, rectangles,
/// polygons and lines all reach a controller in this one form.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// The x of the left side.
    pub left: f32,
    /// The x of the right side.
    pub right: f32,
    /// The y of the top, at the left side and at the right.
    pub top: [f32; 2],
    /// The y of the bottom, at the left side and at the right.
    pub bottom: [f32; 2],
    /// What it does to a body.
    pub material: Material,
}

impl Piece {
    #[inline]
    pub(crate) fn of_rect(rect: Rect, material: Material) -> Self {
        Self {
            left: rect.min.x,
            right: rect.max.x,
            top: [rect.min.y; 2],
            bottom: [rect.max.y; 2],
            material,
        }
    }

    /// The smallest box round it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect {
            min: Point::new(self.left, self.top[0].min(self.top[1])),
            max: Point::new(self.right, self.bottom[0].max(self.bottom[1])),
        }
    }

    /// The corners, clockwise from the top left.
    pub fn corners(&self) -> [Point; 4] {
        [
            Point::new(self.left, self.top[0]),
            Point::new(self.right, self.top[1]),
            Point::new(self.right, self.bottom[1]),
            Point::new(self.left, self.bottom[0]),
        ]
    }

    /// How far the top goes down for each pixel to the right.
    #[inline]
    pub fn slope(&self) -> f32 {
        if self.top[0] == self.top[1] {
            return 0.0;
        }
        (self.top[1] - self.top[0]) / (self.right - self.left)
    }

    /// The y of the highest point of the top between two x: where a box that wide would rest.
    #[inline]
    pub fn top_between(&self, left: f32, right: f32) -> f32 {
        self.along(
            self.top,
            if self.top[0] < self.top[1] {
                left
            } else {
                right
            },
        )
    }

    /// The y of the lowest point of the bottom between two x.
    #[inline]
    pub fn bottom_between(&self, left: f32, right: f32) -> f32 {
        self.along(
            self.bottom,
            if self.bottom[0] > self.bottom[1] {
                left
            } else {
                right
            },
        )
    }

    #[inline]
    fn along(&self, [first, last]: [f32; 2], x: f32) -> f32 {
        if first == last {
            return first;
        }
        first + (last - first) * ((x - self.left) / (self.right - self.left)).clamp(0.0, 1.0)
    }

    /// Whether it reaches into a box by more than [`SKIN`].
    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.left < rect.max.x - SKIN
            && self.right > rect.min.x + SKIN
            && self.top_between(rect.min.x, rect.max.x) < rect.max.y - SKIN
            && self.bottom_between(rect.min.x, rect.max.x) > rect.min.y + SKIN
    }

    /// The range of x over which it reaches between two heights.
    #[inline]
    pub(crate) fn across(&self, head: f32, feet: f32) -> Option<(f32, f32)> {
        let range = (self.left, self.right);
        let under_feet = where_negative(range, self.top.map(|y| y - feet + SKIN))?;
        let over_head = where_negative(range, self.bottom.map(|y| head + SKIN - y))?;
        let shared = (under_feet.0.max(over_head.0), under_feet.1.min(over_head.1));
        (shared.0 <= shared.1).then_some(shared)
    }

    /// The one-way platform on top of a ladder.
    pub(super) fn ladder_top(&self) -> Self {
        Self {
            bottom: self.top,
            material: Material::OneWay,
            ..*self
        }
    }

    /// The line that feet can rest on, as a piece with no thickness.
    #[inline]
    pub(crate) fn footing(&self) -> Option<Self> {
        match self.material {
            Material::Solid | Material::OneWay => Some(Self {
                bottom: self.top,
                ..*self
            }),
            Material::Rope => Some(Self {
                top: self.bottom,
                ..*self
            }),
            _ => None,
        }
    }
}

/// The part of a range where a straight line, given by its values at the ends, is below zero.
#[inline]
pub(crate) fn where_negative(
    (from, to): (f32, f32),
    [first, last]: [f32; 2],
) -> Option<(f32, f32)> {
    let crossing = || from + (to - from) * first / (first - last);
    match (first < 0.0, last < 0.0) {
        (true, true) => Some((from, to)),
        (true, false) => Some((from, crossing())),
        (false, true) => Some((crossing(), to)),
        (false, false) => None,
    }
}

/// Cuts a polygon into upright strips at its corners. The even-odd rule says what is inside.
pub(super) fn cut_polygon(corners: &[Point], material: Material) -> Vec<Piece> {
    let mut cuts: Vec<f32> = corners.iter().map(|corner| corner.x).collect();
    tiny_sort::stable::sort_by(&mut cuts, f32::total_cmp);
    cuts.dedup();
    let mut pieces = Vec::new();
    for strip in cuts.windows(2) {
        let (left, right) = (strip[0], strip[1]);
        let mut sides: Vec<[f32; 2]> = (corners.iter().zip(corners.iter().cycle().skip(1)))
            .filter(|(a, b)| a.x.min(b.x) <= left && right <= a.x.max(b.x))
            .map(|(a, b)| [left, right].map(|x| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)))
            .collect();
        tiny_sort::stable::sort_by(&mut sides, |a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        pieces.extend(sides.chunks_exact(2).map(|pair| Piece {
            left,
            right,
            top: pair[0],
            bottom: pair[1],
            material,
        }));
    }
    pieces
}

/// One piece with no thickness for each stretch of a line.
pub(super) fn cut_polyline(points: &[Point], material: Material) -> Vec<Piece> {
    let piece = |pair: &[Point]| {
        let (a, b) = if pair[0].x <= pair[1].x {
            (pair[0], pair[1])
        } else {
            (pair[1], pair[0])
        };
        let (top, bottom) = if b.x - a.x < SKIN {
            ([a.y.min(b.y); 2], [a.y.max(b.y); 2])
        } else {
            ([a.y, b.y], [a.y, b.y])
        };
        Piece {
            left: a.x,
            right: b.x,
            top,
            bottom,
            material,
        }
    };
    points.windows(2).map(piece).collect()
}
