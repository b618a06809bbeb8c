//! What a route is asked for by, and what comes back.

use crate::platformer::{Link, LinkId, Moves, Observed, PlatformId};
use crate::{Cell, Point, Rect};

/// Where a route begins: a point for a character at rest, or all that is [`Observed`] of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start(pub(crate) Observed);

impl<P: Into<Point>> From<P> for Start {
    fn from(feet: P) -> Self {
        Self(Observed {
            position: feet.into(),
            ..Observed::default()
        })
    }
}

impl From<Observed> for Start {
    fn from(observed: Observed) -> Self {
        Self(observed)
    }
}

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Goal {
    /// With the feet at a point, or on the ground below it.
    Point(Point),
    /// Standing in a cell. If that is impossible, on the ground below it.
    Cell(Cell),
    /// Having touched a box, such as a coin's, with the body: on foot, by a jump straight up, or in
    /// the flight of a link. The character then comes to rest as soon as it can.
    Touch(Rect),
}

impl<P: Into<Point>> From<P> for Goal {
    fn from(point: P) -> Self {
        Self::Point(point.into())
    }
}

/// What a route should avoid. None of it needs a new bake.
///
/// ```
/// use wayfare::{Rect, platformer::{Moves, Preferences}};
///
/// let timid = Preferences::default()
///     .forbid(Moves::DASH | Moves::DOOR)
///     .price(Moves::JUMP, 0.5)
///     .forbid_area(Rect::new(320.0, 0.0, 64.0, 224.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Preferences {
    /// Extra seconds, with `None` for never.
    moves: Vec<(Moves, Option<f32>)>,
    pub(crate) areas: Vec<(Rect, Option<f32>)>,
    fragile: Fragile,
    pub(crate) or_nearest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Fragile {
    #[default]
    LastResort,
    Never,
    Freely,
}

/// The seconds that a fragile link counts for, which outweigh any dependable detour.
const LAST_RESORT: f32 = 2000.0;

/// A price that is not a number forbids, and one below 0 counts as 0.
fn toll(seconds: f32) -> Option<f32> {
    (seconds < f32::INFINITY).then(|| seconds.max(0.0))
}

impl Preferences {
    /// Never uses a link with any of these moves. With [`Moves::DASH`], nor does it dash along floors.
    #[must_use]
    pub fn forbid(self, moves: Moves) -> Self {
        self.price(moves, f32::INFINITY)
    }

    /// Counts extra seconds for each link with any of these moves.
    #[must_use]
    pub fn price(mut self, moves: Moves, seconds: f32) -> Self {
        self.moves.push((moves, toll(seconds)));
        self
    }

    /// Keeps the body out of an area. A route that starts in it may still leave.
    #[must_use]
    pub fn forbid_area(self, area: Rect) -> Self {
        self.price_area(area, f32::INFINITY)
    }

    /// Counts extra seconds for each walk or link that takes the body into an area.
    #[must_use]
    pub fn price_area(mut self, area: Rect, seconds: f32) -> Self {
        self.areas.push((area, toll(seconds)));
        self
    }

    /// Never uses a fragile link. By default one is used only where there is no other way.
    #[must_use]
    pub fn dependable_only(self) -> Self {
        Self {
            fragile: Fragile::Never,
            ..self
        }
    }

    /// Uses fragile links wherever they are quicker, for games whose physics are exactly as baked.
    #[must_use]
    pub fn daring(self) -> Self {
        Self {
            fragile: Fragile::Freely,
            ..self
        }
    }

    /// Goes as near as possible to a goal that cannot be reached.
    #[must_use]
    pub fn or_nearest(self) -> Self {
        Self {
            or_nearest: true,
            ..self
        }
    }

    /// The extra seconds for a link, apart from areas. Infinite if it is forbidden.
    #[inline]
    pub(super) fn toll_for(&self, link: &Link) -> f32 {
        let fragile = match self.fragile {
            _ if link.is_dependable => 0.0,
            Fragile::LastResort => LAST_RESORT,
            Fragile::Never => f32::INFINITY,
            Fragile::Freely => 0.0,
        };
        fragile + self.toll_for_moves(link.moves)
    }

    /// The same for some moves alone.
    #[inline]
    pub(super) fn toll_for_moves(&self, moves: Moves) -> f32 {
        let priced = self.moves.iter().filter(|(priced, _)| moves.has(*priced));
        priced.fold(0.0, |sum, (_, toll)| {
            sum + toll.map_or(f32::INFINITY, |toll| toll.max(0.0))
        })
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum NoRoute {
    /// A position, a velocity or the time is NaN or infinite.
    #[error("a position, a velocity or the time is not a finite number")]
    NotFinite,
    /// The body overlaps a solid or a hazard where it starts.
    #[error("the character's `width` and `height` do not fit at its start, {0}")]
    StartBlocked(Point),
    /// The start is in the air, and no steering lands safely.
    #[error("the character cannot land safely from its start, {0}")]
    NoLanding(Point),
    /// The goal is outside the level.
    #[error("the goal {0} is outside the level")]
    GoalOutside(Point),
    /// The goal is inside a solid, or over a pit, a hazard or a gap that the body does not fit.
    /// For [`Goal::Touch`], no place to stand, jump or link comes to it.
    #[error("the character has nowhere to stand at or below the goal {0}")]
    GoalBlocked(Point),
    /// There are more goals than [`Router::MAX_GOALS`](super::Router::MAX_GOALS).
    #[error("a route can choose among at most {most} goals", most = super::Router::MAX_GOALS)]
    TooManyGoals,
    /// No links lead there.
    #[error("no route leads to the goal")]
    Unreachable,
    /// None is known yet, but the graph has baking left to do.
    #[error("no route is known yet, as the graph is still being baked")]
    StillBaking,
}

/// A place to stand on a platform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot {
    pub platform: PlatformId,
    pub along: f32,
}

/// A way from a start to a goal, as the links to take in turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) links: Vec<LinkId>,
    /// How to get down from a start in the air.
    pub(crate) descent: Option<super::Descent>,
    pub(crate) target: super::Target,
    pub(super) end: Point,
    pub(super) seconds: f32,
    pub(super) is_dependable: bool,
    pub(super) is_complete: bool,
}

impl Route {
    /// The links to take. Between them the character walks or climbs along one platform.
    pub fn links(&self) -> &[LinkId] {
        &self.links
    }

    /// Which of the goals it is for, as a place in their list.
    pub fn goal(&self) -> usize {
        self.target.goal
    }

    /// Where the feet end up.
    pub fn end(&self) -> Point {
        self.end
    }

    /// An estimate of the time that it takes.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Whether all its links are [dependable](Link::is_dependable).
    pub fn is_dependable(&self) -> bool {
        self.is_dependable
    }

    /// Whether it ends at the goal. Only [`Preferences::or_nearest`] gives one that does not.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}
