//! The bake is made of jobs: one for each way that one platform might lead to another.
//!
//! A job's links depend only on the job, on the two platforms near it, and on the terrain that its
//! simulations read. That is what lets an edit keep all the other jobs' links.

use slotmap::Key;

use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::link::Timetable;
use crate::platformer::{Moves, Platform, PlatformId, PlatformKind, ShapeId};
use crate::{Point, Rect};

/// How a job means to get from one platform to the other. A `side` or `heading` is -1 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    /// Past the end of the first, at `x`, to one that is no higher.
    Down { x: f32, side: f32 },
    /// Up past the end of the second at `x`, or onto a ladder there.
    Up { x: f32, side: f32 },
    /// Straight up or down at `x`, through the upper one or onto a ladder.
    Through { x: f32 },
    /// Off a ladder at about `y`. With no heading it is off an end, or a jump up the same ladder.
    Off { y: f32, heading: f32 },
    /// By a spring whose top has its middle `at` a point.
    Spring { at: Point, speed: f32 },
    Door {
        id: ShapeId,
        entrance: Rect,
        exit: Point,
        seconds: f32,
        automatic: bool,
    },
    /// By any inputs that a search finds, from near `x`. What `is_far` is beyond one flight.
    /// `wall` is the x at which the first platform's nearer wall stops a body, if it has one.
    Search {
        x: f32,
        is_far: bool,
        wall: Option<f32>,
    },
}

/// How hard a job tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// The likeliest inputs, between all platforms in range.
    Quick,
    /// The longest jumps from the last pixel, where no route is known yet.
    Stretch,
    /// A search over inputs, where there is still none.
    Search,
    /// Many more inputs, where the only known route is a fragile link.
    Thorough,
}

/// One sweep over the platforms.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub effort: Effort,
    /// The abilities that it may use.
    pub allowed: Moves,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub to: PlatformId,
    pub way: Way,
    pub timetable: Option<Timetable>,
    /// The ranges of x of the two platforms that matter.
    pub clips: [(f32, f32); 2],
}

impl Job {
    pub fn fingerprint(&self, pass: Pass, [from, to]: [&Platform; 2]) -> Fingerprint {
        let print = from
            .fingerprint()
            .with(to.fingerprint().bits())
            .with((pass.effort as u64) << 16 | u64::from(pass.allowed.bits()));
        let mover = |platform: &Platform| {
            if let PlatformKind::Moving(id) = platform.kind {
                id.data().as_ffi()
            } else {
                0
            }
        };
        let print = self.timetable.map_or(print, |times| {
            print
                .with_pair(times.departs, 0.0)
                .with(mover(from))
                .with(mover(to))
        });
        match self.way {
            Way::Down { x, side } => print.with(0).with_pair(x, side),
            Way::Up { x, side } => print.with(1).with_pair(x, side),
            Way::Through { x } => print.with(2).with_pair(x, 0.0),
            Way::Off { y, heading } => print.with(3).with_pair(y, heading),
            Way::Spring { at, speed } => print.with(4).with_point(at).with_pair(speed, 0.0),
            Way::Door { id, .. } => print.with(5).with(id.data().as_ffi()),
            Way::Search { x, is_far, wall } => print
                .with(6 + u64::from(is_far))
                .with_pair(x, wall.unwrap_or(f32::MAX)),
        }
    }
}
