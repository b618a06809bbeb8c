//! The ways from one platform to another: the edges of the graph.

use std::sync::Arc;

use super::fingerprint::Fingerprint;
use super::gait::Gait;
use super::program::Program;
use super::{Moves, PlatformId, ShapeId};
use crate::{Point, Rect};

/// Seconds between the points of [`Link::path`].
pub(crate) const PATH_STEP: f32 = 0.05;

/// A link's place in [`JumpGraph::links`](super::JumpGraph::links). An edit renumbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LinkId(pub(crate) u32);

impl LinkId {
    /// The place in the list.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where on its platform a link begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TakeOff {
    pub along: f32,
    /// How far to either side of `along` it was tried from.
    pub margin: f32,
    /// -1 or 1 to be passing at full speed, or 0 to be at rest.
    pub run: f32,
    /// Whether the platform has room to get into that state from rest.
    pub has_room: bool,
}

/// How a character can be moving when it comes onto a platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrival {
    pub along: f32,
    pub speed: f32,
    /// The least and greatest place, over all the flights that were tried.
    pub range: (f32, f32),
    /// The least speed over those flights, counted in the direction of `speed`.
    pub slowest: f32,
    /// Whether it can always stop before the platform ends.
    pub settles: bool,
}

impl Arrival {
    /// The seconds from here to a take-off on the same platform, if it can be done.
    #[inline]
    pub fn time_to(&self, take_off: &TakeOff, gait: &Gait) -> Option<f32> {
        let distance = take_off.along - self.along;
        if take_off.run == 0.0 {
            return self
                .settles
                .then(|| gait.time_to_stop_at(distance, self.speed));
        }
        let (ahead, speed) = (distance * take_off.run, self.speed * take_off.run);
        let can_regroup = self.settles && take_off.has_room;
        if speed >= 0.0 {
            // With no second chance, even the worst landing must leave room to get up to speed.
            let furthest = if take_off.run > 0.0 {
                self.range.1
            } else {
                self.range.0
            };
            let (room, from_speed) = if can_regroup {
                (ahead, speed)
            } else {
                ((take_off.along - furthest) * take_off.run, self.slowest)
            };
            if room + take_off.margin >= gait.run_up(from_speed) {
                return Some(ahead.max(0.0) / gait.speed + gait.lag(speed));
            }
        }
        let run_up = gait.run_up(0.0);
        let back = (ahead - gait.slide(speed) - run_up).min(0.0);
        can_regroup.then(|| {
            let start = gait.slide(speed) + back;
            gait.time_to_stop_at(start, speed) + (ahead - start) / gait.speed + gait.lag(0.0)
        })
    }
}

/// When a link that involves a moving platform can be begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timetable {
    pub departs: f32,
    pub period: f64,
}

impl Timetable {
    /// How many seconds early or late a departure was tried.
    pub const PLAY: f32 = 0.04;

    /// The first departure at or after a time.
    pub fn next(self, time: f64) -> f64 {
        time + (f64::from(self.departs) - time).rem_euclid(self.period)
    }
}

/// The parts of a link that a route search does not look at.
#[derive(Debug, PartialEq)]
pub(crate) struct Detail {
    pub program: Program,
    pub path: Vec<Point>,
    /// The box round `path`.
    pub bounds: Rect,
    /// The seconds of the longest flight that was tried.
    pub longest: f32,
    pub timetable: Option<Timetable>,
    pub door: Option<ShapeId>,
    /// Stays the same while edits leave the link alone.
    pub fingerprint: Fingerprint,
}

/// One way from a platform to another, found by simulating the controller.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub(crate) from: PlatformId,
    pub(crate) to: PlatformId,
    pub(crate) take_off: TakeOff,
    pub(crate) arrival: Arrival,
    pub(crate) seconds: f32,
    pub(crate) moves: Moves,
    pub(crate) is_dependable: bool,
    pub(crate) detail: Arc<Detail>,
}

impl Link {
    /// The platform that it leaves.
    pub fn from(&self) -> PlatformId {
        self.from
    }

    /// The platform that it lands on.
    pub fn to(&self) -> PlatformId {
        self.to
    }

    /// The kinds of move that it is made of.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The time from take-off to landing.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Whether it still lands when gravity and running speed are off by 5% and the take-off is
    /// off by a long frame. Other links are *fragile*: they need the physics to be as baked.
    pub fn is_dependable(&self) -> bool {
        self.is_dependable
    }

    /// How many pixels early or late the take-off is known to work.
    pub fn margin(&self) -> f32 {
        self.take_off.margin
    }

    /// The interval to take off in: a range of x, or of y on a ladder.
    pub fn take_off(&self) -> (f32, f32) {
        (
            self.take_off.along - self.take_off.margin,
            self.take_off.along + self.take_off.margin,
        )
    }

    /// Whether the take-off is at full speed instead of from rest.
    pub fn needs_run_up(&self) -> bool {
        self.take_off.run != 0.0
    }

    /// The interval that it lands in: a range of x, or of y on a ladder.
    pub fn landing(&self) -> (f32, f32) {
        self.arrival.range
    }

    /// Whether the character can stop where it lands. If not, it must run on into another link.
    pub fn can_stop(&self) -> bool {
        self.arrival.settles
    }

    /// Where the feet go, from take-off to landing.
    pub fn path(&self) -> &[Point] {
        &self.detail.path
    }

    /// The door that it goes through.
    pub fn door(&self) -> Option<ShapeId> {
        self.detail.door
    }

    /// Whether a character at rest anywhere on one platform can get to rest on the other by it.
    pub(crate) fn stands_alone(&self) -> bool {
        self.take_off.has_room && self.arrival.settles
    }
}
