use super::bounds::Bounds;
use super::trail::Trail;
use super::{Arena, Dot, Settings, WormError};
use crate::{Point, Random, Rect};

/// The most places along a side at which [`Worm::new`] looks for room.
const MAX_SPAWN_SAMPLES: f32 = 512.0;

/// The part of a worm that a point is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// Within a dot's size of the head's centre, on both axes.
    Head,
    /// Within half a dot's size of this dot's centre, on both axes. The head is dot 0.
    Body(usize),
}

/// A chain of dots, evenly spaced along the trail of its head. To obstacles, a dot is a square.
///
/// ```
/// use wayfare::worm::{Arena, Edges, Settings, Touch, Worm};
///
/// let arena = Arena::new(640.0, 480.0, Edges::Wall)?;
/// let mut worm = Worm::at(&arena, (100.0, 100.0), Settings::default(), 1)?;
/// worm.lead(&arena, (130.0, 100.0))?;
/// let across: Vec<f32> = worm.dots().map(|dot| dot.centre.x).collect();
/// assert_eq!(across, [130.0, 118.0, 106.0]);
/// assert_eq!(worm.touch((104.0, 101.0)), Some(Touch::Body(2)));
/// # Ok::<(), wayfare::worm::WormError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worm {
    pub(super) settings: Settings,
    pub(super) bounds: Bounds,
    pub(super) random: Random,
    pub(super) trail: Trail,
    pub(super) bearing: u32,
    /// Pixels to go before the next turn.
    pub(super) stride: f32,
    pub(super) goal: Option<Point>,
    /// The direction of each bearing.
    pub(super) headings: Vec<Point>,
}

impl Worm {
    /// The most dots' sizes that one call of [`Worm::advance`] may cover.
    pub const MAX_ADVANCE: f32 = 10_000.0;

    /// A worm of one dot on a random bearing, in the middle of an arena or as near to it as there
    /// is room.
    pub fn new(arena: &Arena, settings: Settings, seed: u64) -> Result<Self, WormError> {
        settings.check()?;
        let (size, side) = (arena.bounds.size, settings.dot_size);
        let middle = size / 2.0;
        let is_free = |&point: &Point| !arena.blocks(Rect::centred(point, side, side));
        let nearest_free = || {
            let gap = (side / 2.0).max(size.x.max(size.y) / MAX_SPAWN_SAMPLES);
            let along = move |half: f32| {
                (-(half / gap) as i32..=(half / gap) as i32)
                    .map(move |step| half + step as f32 * gap)
            };
            let places =
                along(middle.y).flat_map(|y| along(middle.x).map(move |x| Point::new(x, y)));
            places
                .filter(is_free)
                .min_by(|one, other| one.distance(middle).total_cmp(&other.distance(middle)))
        };
        let head = Some(middle).filter(is_free).or_else(nearest_free);
        Self::at(arena, head.ok_or(WormError::NoRoom)?, settings, seed)
    }

    /// A worm of one dot on a random bearing, at a place of your choosing.
    pub fn at(
        arena: &Arena,
        head: impl Into<Point>,
        settings: Settings,
        seed: u64,
    ) -> Result<Self, WormError> {
        settings.check()?;
        let centre = arena.bounds.wrap(finite(head.into())?);
        if arena.blocks(Rect::centred(centre, settings.dot_size, settings.dot_size)) {
            return Err(WormError::NoRoom);
        }
        let (mut random, headings) = (Random::new(seed), settings.headings());
        let bearing = random.below(headings.len());
        Ok(Self {
            trail: Trail::new(Dot {
                centre,
                heading: headings[bearing],
            }),
            settings,
            bounds: arena.bounds,
            random,
            bearing: bearing as u32,
            stride: 0.0,
            goal: None,
            headings,
        })
    }

    /// Its size and habits.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the most dots that it has, to at least one. It shrinks at once and grows as it moves.
    pub fn set_length(&mut self, dots: u32) {
        self.settings.length = dots.max(1);
    }

    /// Its first dot.
    #[inline]
    pub fn head(&self) -> Dot {
        self.trail.head
    }

    /// The way that it faces, counted clockwise from north in [`Settings::bearings`].
    #[inline]
    pub fn bearing(&self) -> u32 {
        self.bearing
    }

    /// Every dot, from head to tail.
    pub fn dots(&self) -> impl Iterator<Item = Dot> {
        self.dots_between(1.0)
    }

    /// Every dot as it was a `share` of the way through the latest move, from 0 to 1, for drawing
    /// more often than it moves.
    pub fn dots_between(&self, share: f32) -> impl Iterator<Item = Dot> {
        let Settings {
            dot_size, length, ..
        } = self.settings;
        self.trail
            .dots(self.bounds, dot_size, share)
            .take(length as usize)
    }

    /// The part of it that a point is on, across the seams too. The head comes first.
    pub fn touch(&self, point: impl Into<Point>) -> Option<Touch> {
        let point = self.bounds.wrap(point.into());
        let is_within = |dot: Dot, reach: f32| {
            let offset = self.bounds.offset(dot.centre, point);
            offset.x.abs() <= reach && offset.y.abs() <= reach
        };
        if is_within(self.head(), self.settings.dot_size) {
            return Some(Touch::Head);
        }
        self.dots()
            .position(|dot| is_within(dot, self.settings.dot_size / 2.0))
            .map(Touch::Body)
    }

    /// Whether any dot overlaps a box, across the seams too.
    pub fn overlaps(&self, rect: Rect) -> bool {
        let side = self.settings.dot_size;
        self.dots().any(|dot| {
            self.bounds
                .images(rect, Rect::centred(dot.centre, side, side))
                .next()
                .is_some()
        })
    }
}

pub(super) fn finite(point: Point) -> Result<Point, WormError> {
    point
        .is_finite()
        .then_some(point)
        .ok_or(WormError::NotFinite(point))
}
