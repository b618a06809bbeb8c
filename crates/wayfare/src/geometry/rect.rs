use super::Point;

/// A box in pixels whose sides run along the axes.
///
/// ```
/// use wayfare::Rect;
///
/// let block = Rect::new(16.0, 32.0, 16.0, 16.0);
/// assert!(block.contains((20.0, 40.0)));
/// assert!(!block.overlaps(Rect::new(32.0, 32.0, 16.0, 16.0))); // touching is not overlapping
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The box with this top left corner and size.
    #[inline]
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self {
            min: Point::new(left, top),
            max: Point::new(left + width, top + height),
        }
    }

    /// The box with this centre and size.
    #[inline]
    pub fn centred(centre: impl Into<Point>, width: f32, height: f32) -> Self {
        let (centre, half) = (centre.into(), Point::new(width, height) / 2.0);
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// The size along x.
    #[inline]
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The size along y.
    #[inline]
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The middle.
    #[inline]
    pub fn centre(self) -> Point {
        self.min.lerp(self.max, 0.5)
    }

    /// Whether a point is inside or on the border.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        self.min.x <= x && x <= self.max.x && self.min.y <= y && y <= self.max.y
    }

    /// Whether two boxes share more than a border.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }
}
