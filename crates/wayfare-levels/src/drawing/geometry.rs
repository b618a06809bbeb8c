//! Outlines, and the flips, turns and stretches that put them in place.

use wayfare::{Point, Rect};

/// A polygon, or a line if it is not closed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    pub points: Vec<Point>,
    pub closed: bool,
}

impl Outline {
    pub fn polygon(points: impl Into<Vec<Point>>) -> Self {
        Self {
            points: points.into(),
            closed: true,
        }
    }

    /// A rectangle, or the line that is left of one with no height or no width.
    pub fn rectangle(area: Rect) -> Self {
        if area.width() == 0.0 || area.height() == 0.0 {
            return Self {
                points: vec![area.min, area.max],
                closed: false,
            };
        }
        Self::polygon(corners(area))
    }

    /// A box whose corners are quarters of an ellipse with these radii.
    pub fn rounded(size: Point, radii: Point) -> Self {
        /// Sines of the four equal steps round a quarter.
        const SINES: [f32; 5] = [
            0.0,
            0.382_683_43,
            std::f32::consts::FRAC_1_SQRT_2,
            0.923_879_5,
            1.0,
        ];
        let inner = corners(Rect {
            min: radii,
            max: size - radii,
        });
        let mut points = Vec::new();
        for (quarter, centre) in inner.into_iter().enumerate() {
            for (sine, cosine) in SINES.into_iter().zip(SINES.into_iter().rev()) {
                let turns = [
                    (-cosine, -sine),
                    (sine, -cosine),
                    (cosine, sine),
                    (-sine, cosine),
                ];
                let (x, y) = turns[quarter];
                points.push(centre + Point::new(x * radii.x, y * radii.y));
            }
        }
        Self::polygon(points)
    }

    pub fn through(&self, frame: Frame) -> Self {
        Self {
            points: self
                .points
                .iter()
                .map(|&point| frame.apply(point))
                .collect(),
            closed: self.closed,
        }
    }
}

/// Clockwise from the top left.
pub(crate) fn corners(Rect { min, max }: Rect) -> [Point; 4] {
    [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}

/// The smallest box that holds the points.
pub(crate) fn bounds(points: &[Point]) -> Rect {
    let boxes = points.iter().map(|&point| Rect::centred(point, 0.0, 0.0));
    boxes.reduce(Rect::union).unwrap_or_default()
}

/// An affine map: where the two axes and the origin go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    across: Point,
    down: Point,
    origin: Point,
}

impl Frame {
    pub const IDENTITY: Self = Self {
        across: Point::new(1.0, 0.0),
        down: Point::new(0.0, 1.0),
        origin: Point::ZERO,
    };

    pub fn apply(self, point: Point) -> Point {
        self.across * point.x + self.down * point.y + self.origin
    }

    pub fn shifted(self, by: Point) -> Self {
        let origin = self.origin + by;
        Self { origin, ..self }
    }

    pub fn scaled(self, by: Point) -> Self {
        self.then(|point| Point::new(point.x * by.x, point.y * by.y))
    }

    /// Stretched from one size to another. Nothing can be stretched from nothing.
    pub fn resized(self, from: Point, to: Point) -> Self {
        let ratio = |from: f32, to: f32| if from > 0.0 { to / from } else { 1.0 };
        self.scaled(Point::new(ratio(from.x, to.x), ratio(from.y, to.y)))
    }

    pub fn transposed(self) -> Self {
        self.then(|point| Point::new(point.y, point.x))
    }

    /// Mirrored within a box of this size at the origin.
    pub fn flipped(self, size: Point, horizontally: bool, vertically: bool) -> Self {
        let axis = |flip, side| if flip { (-1.0, side) } else { (1.0, 0.0) };
        let (x, y) = (axis(horizontally, size.x), axis(vertically, size.y));
        self.scaled(Point::new(x.0, y.0))
            .shifted(Point::new(x.1, y.1))
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, degrees: f32) -> Self {
        if degrees == 0.0 {
            return self;
        }
        let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
        let (sine, cosine) = (sine as f32, cosine as f32);
        self.then(|Point { x, y }| Point::new(x * cosine - y * sine, x * sine + y * cosine))
    }

    fn then(self, linear: impl Fn(Point) -> Point) -> Self {
        Self {
            across: linear(self.across),
            down: linear(self.down),
            origin: linear(self.origin),
        }
    }
}
