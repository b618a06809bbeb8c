//! Lists the jobs that start from a platform.

mod fixtures;
mod pairs;
mod searches;
mod timetables;

use std::cell::Cell;

pub(super) use timetables::snapshots;

use super::Level;
use super::job::{Effort, Job, Pass, Way};
use crate::platformer::platform::Platforms;
use crate::platformer::profile::Profile;
use crate::platformer::terrain::{NOWHERE, grown};
use crate::platformer::{Moves, Piece, PlatformId, PlatformKind, ShapeId, Terrain};
use crate::{Point, Rect};

/// In body sizes: how far below a platform all others are tried.
const DEPTH: f32 = 14.0;
/// How many times that depth makes a fall a very long one.
const LONG_FALL: f32 = 4.0;
/// In body sizes: the spacing of the places tried along two platforms that lie one over the other.
const SPACING: f32 = 8.0;

pub(super) struct Planner<'a> {
    terrain: &'a Terrain,
    profile: &'a Profile,
    platforms: &'a Platforms,
    pass: Pass,
    /// The box round all that `near`, `below` and `fixtures` have been asked about.
    looked: Cell<Rect>,
}

/// The multiples of `spacing` inside a range, or its middle if it is short. Tying them to the
/// level instead of the range keeps them in place when an edit moves a far end.
fn lattice((first, last): (f32, f32), spacing: f32) -> Vec<f32> {
    if last - first < 1.5 * spacing {
        return if first <= last {
            vec![(first + last) / 2.0]
        } else {
            Vec::new()
        };
    }
    let indices = (first / spacing + 0.1).ceil() as i32..=(last / spacing - 0.1).floor() as i32;
    indices.map(|index| index as f32 * spacing).collect()
}

/// The same, and the two ends of a long range, where an opening is as likely as anywhere.
fn lattice_and_ends((first, last): (f32, f32), spacing: f32, inset: f32) -> Vec<f32> {
    let mut places = lattice((first, last), spacing);
    if last - first >= 1.5 * spacing {
        places.extend([first + inset, last - inset]);
    }
    places
}

/// The gap in x between two boxes, and the least that the second is above the first.
fn separation(from: Rect, to: Rect) -> (f32, f32) {
    (
        (to.min.x - from.max.x).max(from.min.x - to.max.x).max(0.0),
        from.min.y - to.max.y,
    )
}

impl<'a> Planner<'a> {
    pub fn new<C>(level: &Level<'a, C>, pass: Pass) -> Self {
        Self {
            terrain: level.terrain,
            profile: &level.physics.profile,
            platforms: level.platforms,
            pass,
            looked: NOWHERE.into(),
        }
    }

    /// The box outside which no change to the level would alter the jobs that it has listed.
    pub fn looked(&self) -> Rect {
        self.looked.get()
    }

    fn look(&self, area: Rect) {
        self.looked.set(self.looked.get().union(area));
    }

    fn near(&self, area: Rect) -> impl Iterator<Item = PlatformId> {
        self.look(area);
        self.platforms.near(area)
    }

    fn fixtures(&self, area: Rect) -> Vec<(ShapeId, Piece)> {
        self.look(area);
        self.terrain.fixtures_near(area)
    }

    /// The first platform in the way of a fall.
    fn below(&self, point: Point) -> Option<PlatformId> {
        let (found, bottom) = self.platforms.sound(self.terrain, self.profile, point, 0.0);
        let ray = Rect::new(point.x, point.y, 0.0, (bottom - point.y).max(0.0));
        self.look(grown(
            ray,
            4.0 * self.profile.unit + self.terrain.tile_size(),
        ));
        found.map(|(id, _)| id)
    }

    /// The jobs that start from a platform, toward those platforms that are `wanted`.
    pub fn jobs(&self, source: PlatformId, mut wanted: impl FnMut(PlatformId) -> bool) -> Vec<Job> {
        let mut jobs = Vec::new();
        if self.pass.effort == Effort::Search {
            let targets = self.search_targets(source).into_iter();
            for target in targets.filter(|&id| wanted(id)) {
                self.search_jobs(source, target, &mut jobs);
            }
            return jobs;
        }
        for target in self.neighbours(source).into_iter().filter(|&id| wanted(id)) {
            self.pair_jobs(source, target, &mut jobs);
        }
        if self.pass.allowed == Moves::NONE
            && matches!(
                self.platforms[source].kind,
                PlatformKind::Floor | PlatformKind::Rope
            )
        {
            self.fixture_jobs(source, &mut jobs);
        }
        jobs
    }

    /// Roughly how many jobs start from a platform, found without listing them.
    pub fn count_ways(&self, source: PlatformId) -> usize {
        let (from, rise) = (
            &self.platforms[source],
            self.profile.rise(self.pass.allowed),
        );
        let ways = |target: PlatformId| {
            let to = &self.platforms[target];
            let [(first, last), (start, end)] = [from.range(), to.range()];
            let has_lattice = from.is_ladder() == to.is_ladder() && (from.is_thin || to.is_thin);
            let shared = if has_lattice {
                last.min(end) - first.max(start)
            } else {
                0.0
            };
            let departures = if from.is_moving() || to.is_moving() {
                self.departures(from, to).len()
            } else {
                1
            };
            departures * (1 + (shared / (SPACING * self.profile.unit)) as usize)
        };
        let near = self.near(self.range_of(self.platforms.swept(source), rise));
        in_order(near.collect()).into_iter().map(ways).sum()
    }

    fn reach(&self, rise: f32) -> Option<f32> {
        self.profile.reach(rise, self.pass.allowed)
    }

    fn in_range(&self, from: Rect, to: Rect) -> bool {
        let (gap, rise) = separation(from, to);
        self.reach(rise)
            .is_some_and(|reach| gap <= reach + self.profile.unit)
    }

    /// How far below a platform all others are tried.
    fn depth(&self) -> f32 {
        (DEPTH * self.profile.unit).max(2.5 * self.profile.best_arc().rise)
    }

    /// The box round everywhere worth trying from a box, for a flight that rises so far.
    fn range_of(&self, from: Rect, rise: f32) -> Rect {
        let depth = self.depth();
        let across = self
            .reach(-depth - rise + self.profile.rise(self.pass.allowed))
            .unwrap_or(0.0);
        Rect {
            min: from.min - Point::new(across, rise),
            max: from.max + Point::new(across, depth),
        }
    }

    fn neighbours(&self, source: PlatformId) -> Vec<PlatformId> {
        let (from, unit) = (self.platforms.swept(source), self.profile.unit);
        let mut found: Vec<_> = self
            .near(self.range_of(from, self.profile.rise(self.pass.allowed)))
            .collect();
        // Of what lies deeper, only the first thing in the way of a fall.
        let platform = &self.platforms[source];
        let ends = [
            (platform.points()[0], -1.0),
            (platform.at(f32::INFINITY), 1.0),
        ];
        let beside = ends.into_iter().flat_map(|(end, side)| {
            [0.1, 2.0, 5.0].map(|out| end + Point::new(side * out * unit, 2.5 * unit))
        });
        let under = lattice(platform.range(), SPACING * unit)
            .into_iter()
            .filter(|_| platform.is_thin);
        let rays = beside.chain(under.map(|along| platform.at(along) + Point::new(0.0, unit)));
        // A very long fall costs too much to try where there may be another way.
        let is_near = |id: &PlatformId| {
            self.platforms.swept(*id).min.y < from.max.y + LONG_FALL * self.depth()
        };
        let deeper = rays.filter_map(|ray| self.below(ray));
        found.extend(deeper.filter(|id| self.pass.effort != Effort::Quick || is_near(id)));
        let mut found = in_order(found);
        found.retain(|&target| self.in_range(from, self.platforms.swept(target)));
        found
    }

    /// A job that goes up to `reach` sideways from about a place.
    fn job(&self, ends: [PlatformId; 2], way: Way, place: Point, reach: f32) -> Job {
        Job {
            to: ends[1],
            way,
            timetable: None,
            clips: ends.map(|end| self.clip(end, place, reach)),
        }
    }

    /// The range along a platform that such a job can make use of.
    fn clip(&self, id: PlatformId, place: Point, reach: f32) -> (f32, f32) {
        let (platform, gait) = (&self.platforms[id], &self.profile.ground);
        let (middle, room) = if platform.is_ladder() {
            (
                platform.abreast(place).y,
                self.depth().max(2.0 * self.profile.rise(self.pass.allowed)),
            )
        } else {
            (
                place.x,
                reach + 1.2 * gait.run_up(0.0).max(gait.slide(gait.speed)) + self.profile.unit,
            )
        };
        (middle - room, middle + room)
    }
}

fn in_order(mut ids: Vec<PlatformId>) -> Vec<PlatformId> {
    tiny_sort::unstable::sort(&mut ids);
    ids.dedup();
    ids
}
