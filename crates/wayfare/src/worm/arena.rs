use std::ops::Range;

use super::bounds::Bounds;
use super::{Edges, WormError};
use crate::{Point, Rect};

/// The usual side of a bucket in pixels: a few dots.
const BUCKET_SIDE: f32 = 32.0;
const MAX_BUCKETS_ACROSS: f32 = 512.0;
/// A head keeps this many pixels clear of obstacles, so that rounding cannot put a dot inside one.
const SKIN: f32 = 1.0 / 64.0;

/// Names an obstacle in its [`Arena`]. An arena never gives out an id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObstacleId(pub(super) u32);

impl From<ObstacleId> for u32 {
    fn from(id: ObstacleId) -> Self {
        id.0
    }
}

impl From<u32> for ObstacleId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

/// The field in which worms move, and the boxes that they avoid. Any number of worms can share
/// one, and it can be edited between any two steps.
///
/// ```
/// use wayfare::Rect;
/// use wayfare::worm::{Arena, Edges};
///
/// let mut arena = Arena::new(100.0, 100.0, Edges::Wrap)?;
/// arena.add_obstacle(Rect::new(95.0, 40.0, 12.0, 12.0))?;
/// assert!(arena.blocks(Rect::new(0.0, 45.0, 2.0, 2.0))); // across the seam
/// # Ok::<(), wayfare::worm::WormError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) bounds: Bounds,
    /// In order of id.
    pub(super) obstacles: Vec<(ObstacleId, Rect)>,
    pub(super) next_id: u32,
    lattice: Lattice,
    /// The obstacles that reach into each square of the lattice, so a step looks only nearby.
    buckets: Vec<Vec<(ObstacleId, Rect)>>,
}

impl Arena {
    /// The greatest width or height, in pixels.
    pub const MAX_SIDE: f32 = 32_768.0;

    /// An empty field of so many pixels.
    pub fn new(width: f32, height: f32, edges: Edges) -> Result<Self, WormError> {
        let bounds = Bounds::new(Point::new(width, height), edges)?;
        let [columns, rows] =
            [width, height].map(|side| (side / BUCKET_SIDE).ceil().min(MAX_BUCKETS_ACROSS));
        let lattice = Lattice {
            columns: columns as i32,
            rows: rows as i32,
            per_pixel: Point::new(columns / width, rows / height),
        };
        let buckets = vec![Vec::new(); (columns * rows) as usize];
        Ok(Self {
            bounds,
            obstacles: Vec::new(),
            next_id: 0,
            lattice,
            buckets,
        })
    }

    /// The size along x, in pixels.
    pub fn width(&self) -> f32 {
        self.bounds.size.x
    }

    /// The size along y, in pixels.
    pub fn height(&self) -> f32 {
        self.bounds.size.y
    }

    /// What lies past its sides.
    pub fn edges(&self) -> Edges {
        self.bounds.edges
    }

    /// Adds a box, which may lie across a seam. One that lands on a worm's head does not hold it:
    /// ask [`Worm::overlaps`](super::Worm::overlaps) first if that matters.
    pub fn add_obstacle(&mut self, rect: Rect) -> Result<ObstacleId, WormError> {
        let reach = Rect::centred(Point::ZERO, 4.0 * Self::MAX_SIDE, 4.0 * Self::MAX_SIDE);
        if !(reach.contains(rect.min)
            && reach.contains(rect.max)
            && rect.width().min(rect.height()) > 0.0)
        {
            return Err(WormError::Obstacle(rect));
        }
        let id = ObstacleId(self.next_id);
        self.next_id = self.next_id.checked_add(1).ok_or(WormError::OutOfIds)?;
        self.obstacles.push((id, rect));
        for bucket in self.lattice.under(rect) {
            self.buckets[bucket].push((id, rect));
        }
        Ok(id)
    }

    /// Takes a box away, if it is still there.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Option<Rect> {
        let index = self
            .obstacles
            .binary_search_by_key(&id, |&(id, _)| id)
            .ok()?;
        let (_, rect) = self.obstacles.remove(index);
        for bucket in self.lattice.under(rect) {
            self.buckets[bucket].retain(|&(other, _)| other != id);
        }
        Some(rect)
    }

    /// Every box, oldest first.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, Rect)> {
        self.obstacles.iter().copied()
    }

    /// Whether an area overlaps an obstacle, or reaches past a wall.
    pub fn blocks(&self, area: Rect) -> bool {
        self.is_walled_off(area) || self.any_overlapping(area, |_| true)
    }

    /// Whether a square of this side can slide from a point by an offset without entering anything.
    #[inline]
    pub(super) fn is_clear(&self, from: Point, offset: Point, side: f32) -> bool {
        let (start, end) = (
            Rect::centred(from, side, side),
            Rect::centred(from + offset, side, side),
        );
        let in_the_way = |obstacle: Rect| {
            let margin = if grown(start, SKIN).overlaps(obstacle) {
                0.0
            } else {
                SKIN
            };
            !start.overlaps(obstacle) && sweeps_into(grown(start, margin), offset, obstacle)
        };
        !(self.is_walled_off(end)
            || self.any_overlapping(grown(start.union(end), SKIN), in_the_way))
    }

    fn is_walled_off(&self, area: Rect) -> bool {
        let field = Rect {
            min: Point::ZERO,
            max: self.bounds.size,
        };
        self.bounds.edges == Edges::Wall && !(field.contains(area.min) && field.contains(area.max))
    }

    #[inline]
    fn any_overlapping(&self, area: Rect, counts: impl Fn(Rect) -> bool) -> bool {
        let mut nearby = self
            .lattice
            .under(area)
            .flat_map(|bucket| &self.buckets[bucket]);
        nearby.any(|&(_, rect)| self.bounds.images(rect, area).any(&counts))
    }
}

/// Squares over the field. They repeat past its sides even where those are walls, which is
/// harmless, as a bucket only suggests what to test.
#[derive(Clone, Copy, Debug)]
struct Lattice {
    columns: i32,
    rows: i32,
    per_pixel: Point,
}

impl Lattice {
    #[inline]
    fn under(self, area: Rect) -> impl Iterator<Item = usize> {
        let span = |low: f32, high: f32, count: i32| -> Range<i32> {
            let (first, last) = (low.floor() as i32, high.floor() as i32);
            first..last.saturating_add(1).min(first.saturating_add(count))
        };
        let wrap = |index: i32, count: i32| {
            if (0..count).contains(&index) {
                index
            } else {
                index.rem_euclid(count)
            }
        };
        let columns = span(
            area.min.x * self.per_pixel.x,
            area.max.x * self.per_pixel.x,
            self.columns,
        );
        span(
            area.min.y * self.per_pixel.y,
            area.max.y * self.per_pixel.y,
            self.rows,
        )
        .flat_map(move |row| {
            columns.clone().map(move |column| {
                (wrap(row, self.rows) * self.columns + wrap(column, self.columns)) as usize
            })
        })
    }
}

fn grown(rect: Rect, margin: f32) -> Rect {
    let margin = Point::new(margin, margin);
    Rect {
        min: rect.min - margin,
        max: rect.max + margin,
    }
}

/// Whether a moving box ever overlaps a still one: whether the times at which they overlap on each
/// axis have any in common.
fn sweeps_into(moving: Rect, offset: Point, still: Rect) -> bool {
    let (low, high) = (still.min - moving.max, still.max - moving.min);
    let (mut enter, mut leave) = (0.0f32, 1.0f32);
    for (low, high, speed) in [(low.x, high.x, offset.x), (low.y, high.y, offset.y)] {
        if speed != 0.0 {
            let (one, other) = (low / speed, high / speed);
            (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
        } else if low >= 0.0 || high <= 0.0 {
            return false;
        }
    }
    enter < leave
}
