//! The bake is made of jobs: one for each way that one platform might lead to another.
//!
//! A job's links depend only on the job, on the two platforms near it, and on the terrain that its
//! simulations read. That is what lets an edit keep all the other jobs' links.

use slotmap::Key;

use super::Level;
use super::families::Families;
use super::planner::snapshots;
use super::search::Search;
use super::trial::Trial;
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::link::Timetable;
use crate::platformer::{Controller, Link, Moves, Platform, PlatformId, PlatformKind, ShapeId};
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Effort {
    /// The likeliest inputs, between all platforms in range.
    #[default]
    Quick,
    /// The longest jumps from the last pixel, where no route is known yet.
    Stretch,
    /// A search over inputs, where there is still none.
    Search,
    /// Many more inputs, where the only known route is a fragile link.
    Thorough,
}

/// One sweep over the platforms.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pass {
    pub effort: Effort,
    /// The abilities that it may use.
    pub allowed: Moves,
}

impl Moves {
    /// The moves that a pass may be told to do without.
    pub(super) const ABILITIES: Self =
        Self::from_bits(Self::AIR_JUMP.bits() | Self::DASH.bits() | Self::WALL_JUMP.bits());
}

impl Pass {
    /// Plain moves come first, then each ability alone, then all together. So whichever of them a
    /// query forbids, the links that do without have been looked for.
    pub fn all(abilities: Moves) -> Vec<Self> {
        let alone = [Moves::AIR_JUMP, Moves::DASH, Moves::WALL_JUMP].into_iter();
        let mut sets = vec![Moves::NONE];
        sets.extend(alone.filter(|&one| abilities.has(one)).chain([abilities]));
        sets.dedup();
        let efforts = [
            Effort::Quick,
            Effort::Stretch,
            Effort::Search,
            Effort::Thorough,
        ];
        (sets.into_iter())
            .flat_map(|allowed| efforts.map(|effort| Self { effort, allowed }))
            // No family of inputs has wall jumps in it.
            .filter(|pass| pass.effort == Effort::Search || pass.allowed != Moves::WALL_JUMP)
            .collect()
    }
}

/// What has come of running a job.
#[derive(Clone, Debug, Default)]
pub(super) struct Outcome {
    pub links: Vec<Link>,
    /// Boxes round the terrain that it read.
    pub reads: Vec<Rect>,
    /// What is left to do, if the budget ran out.
    pub search: Option<Search>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub to: PlatformId,
    pub way: Way,
    pub timetable: Option<Timetable>,
    /// The ranges along the two platforms that matter.
    pub clips: [(f32, f32); 2],
}

impl Job {
    /// Simulates it between the two platforms as clipped, and returns the work that it took. A
    /// search stops at the budget, and goes on when it is given the same outcome again.
    pub fn run<C: Controller>(
        &self,
        level: &Level<C>,
        pass: Pass,
        ends: [&Platform; 2],
        budget: usize,
        outcome: &mut Outcome,
    ) -> usize {
        let mut trial = Trial::new(level, self, pass.allowed, ends);
        if let Way::Search { is_far, wall, .. } = self.way {
            let search = (outcome.search.take()).or_else(|| Search::new(&mut trial, is_far, wall));
            if let Some(mut search) = search {
                if search.advance(&mut trial, budget) {
                    outcome.links.extend(search.best);
                } else {
                    outcome.search = Some(search);
                }
            }
        } else {
            let stills =
                (self.timetable).map(|times| snapshots(trial.terrain, trial.profile, ends, times));
            let ends = stills.as_ref().map_or(ends, |stills| stills.each_ref());
            outcome.links = Families::explore(&mut trial, ends, pass.effort, self.way);
        }
        outcome.reads.extend(trial.take_reads());
        trial.work
    }

    /// Is the same for two jobs only if they would find the same in the same terrain.
    pub fn fingerprint(&self, pass: Pass, [from, to]: [&Platform; 2]) -> Fingerprint {
        let print = (from.fingerprint().with(to.fingerprint().bits()))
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
