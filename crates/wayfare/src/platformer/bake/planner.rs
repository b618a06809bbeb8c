//! Lists the jobs that start from a platform.

use std::cell::Cell;

use super::Level;
use super::job::{Effort, Job, Pass, Way};
use crate::platformer::link::Timetable;
use crate::platformer::platform::{End, Platforms};
use crate::platformer::profile::Profile;
use crate::platformer::terrain::{EVERYWHERE, NOWHERE, grown};
use crate::platformer::{
    Material, Moves, Piece, Platform, PlatformId, PlatformKind, SKIN, ShapeId, Terrain,
};
use crate::{Point, Rect};

/// In body sizes: how far below a platform all others are tried, and the spacing of the places
/// tried along two platforms that lie one over the other.
const DEPTH: f32 = 14.0;
const SPACING: f32 = 8.0;
/// In body sizes: how far up and across a search follows walls.
const WALL_RANGE: Point = Point::new(20.0, 48.0);
/// The most moments in a moving platform's round at which to get on or off.
const MOST_DEPARTURES: usize = 96;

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

    fn below(&self, point: Point) -> Option<PlatformId> {
        let found = self.platforms.below(self.terrain, self.profile, point, 0.0);
        let bottom = found.map_or(EVERYWHERE.max.y, |(id, _)| self.platforms.swept(id).max.y);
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
            for target in self
                .search_targets(source)
                .into_iter()
                .filter(|&target| wanted(target))
            {
                self.search_jobs(source, target, &mut jobs);
            }
            return jobs;
        }
        for target in self
            .neighbours(source)
            .into_iter()
            .filter(|&target| wanted(target))
        {
            self.pair_jobs(source, target, &mut jobs);
        }
        if self.pass.allowed == Moves::NONE && !self.platforms[source].is_moving() {
            self.fixture_jobs(source, &mut jobs);
        }
        jobs
    }

    fn reach(&self, rise: f32) -> Option<f32> {
        self.profile.reach(rise, self.pass.allowed)
    }

    fn in_range(&self, from: Rect, to: Rect) -> bool {
        let (gap, rise) = separation(from, to);
        self.reach(rise)
            .is_some_and(|reach| gap <= reach + self.profile.unit)
    }

    /// The box round everywhere worth trying from a box, for a flight that rises so far.
    fn range_of(&self, from: Rect, rise: f32) -> Rect {
        let depth = (DEPTH * self.profile.unit).max(2.5 * self.profile.best_arc().rise);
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
        found.extend(rays.filter_map(|ray| self.below(ray)));
        found.sort_unstable();
        found.dedup();
        found.retain(|&target| self.in_range(from, self.platforms.swept(target)));
        found
    }

    fn job(&self, to: PlatformId, way: Way, x: f32, reach: f32) -> Job {
        let gait = &self.profile.ground;
        let room = reach + 1.2 * gait.run_up(0.0).max(gait.slide(gait.speed)) + self.profile.unit;
        Job {
            to,
            way,
            timetable: None,
            clips: [(x - room, x + room); 2],
        }
    }

    /// Leaves out the part of the lower platform that lies under the upper, where there is room to
    /// do without it. The less that a job depends on, the fewer edits make it run again.
    fn narrowed(&self, mut job: Job, from: &Platform, to: &Platform) -> Job {
        let (lower, clip, x, side) = match job.way {
            Way::Up { x, side } => (from, &mut job.clips[0], x, side),
            Way::Down { x, side } => (to, &mut job.clips[1], x, side),
            _ => return job,
        };
        let (unit, outer) = (self.profile.unit, x + side * 3.0 * self.profile.unit);
        if self.pass.effort == Effort::Quick && lower.at(outer).x == outer {
            *(if side > 0.0 { &mut clip.0 } else { &mut clip.1 }) = x - side * 1.5 * unit;
        }
        job
    }

    fn pair_jobs(&self, source: PlatformId, target: PlatformId, jobs: &mut Vec<Job>) {
        let (from, to) = (&self.platforms[source], &self.platforms[target]);
        if source == target {
            let (rise, (top, bottom)) = (self.profile.best_arc().rise, from.range());
            if from.is_ladder() && self.pass.allowed == Moves::NONE && rise > self.profile.unit {
                let heights = lattice((top + rise, bottom), rise / 3.0).into_iter();
                jobs.extend(
                    heights.map(|y| self.job(target, Way::Off { y, heading: 0.0 }, 0.0, 0.0)),
                );
            }
        } else if from.is_moving() || to.is_moving() {
            for timetable in self.departures(from, to) {
                let [from, to] = snapshots(self.terrain, self.profile, [from, to], timetable);
                let timed = |way, x, reach| {
                    jobs.push(Job {
                        timetable: Some(timetable),
                        ..self.job(target, way, x, reach)
                    })
                };
                self.ways(&from, &to, timed);
            }
        } else {
            self.ways(from, to, |way, x, reach| {
                jobs.push(self.narrowed(self.job(target, way, x, reach), from, to))
            });
        }
    }

    /// Reports each way between two platforms that stand still, with its x and its reach.
    fn ways(&self, from: &Platform, to: &Platform, mut found: impl FnMut(Way, f32, f32)) {
        let (unit, step) = (self.profile.unit, self.profile.body.step_height);
        let mut offer = |way, start: Point, end: Point| {
            if let Some(reach) = self.reach(start.y - end.y)
                && (end.x - start.x).abs()
                    <= reach
                        + if from.is_ladder() || to.is_ladder() {
                            unit
                        } else {
                            0.0
                        }
            {
                found(
                    way,
                    if matches!(way, Way::Up { .. }) {
                        end.x
                    } else {
                        start.x
                    },
                    reach,
                );
            }
        };
        if from.is_ladder() {
            let (x, (top, bottom)) = (from.bounds.min.x, from.range());
            let level = to.at(x).y;
            let is_in_line = to.bounds.min.x <= x && x <= to.bounds.max.x;
            let heights = if to.is_ladder() {
                lattice(
                    (top.max(to.range().0), bottom.min(to.range().1)),
                    SPACING * unit,
                )
            } else {
                Vec::new()
            };
            for y in heights.iter().copied().chain(
                heights
                    .is_empty()
                    .then_some(from.at(if to.is_ladder() { to.range().1 } else { level }).y),
            ) {
                let end = if to.is_ladder() {
                    to.at(f32::INFINITY)
                } else {
                    to.at(x)
                };
                let is_at_an_end = is_in_line && (level <= top + 1.0 || level >= bottom - 1.0);
                for (heading, applies) in [
                    (0.0, is_at_an_end),
                    (-1.0, to.bounds.min.x < x),
                    (1.0, to.bounds.max.x > x),
                ] {
                    if applies && (heading == 0.0 || !is_at_an_end || (level - y).abs() > 1.0) {
                        offer(Way::Off { y, heading }, Point::new(x, top), end);
                    }
                }
            }
            return;
        }

        let (first, last) = from.range();
        for (end, x, side) in [(from.ends[0], first, -1.0), (from.ends[1], last, 1.0)] {
            let (start, entry) = (
                from.at(x),
                if to.is_ladder() {
                    to.at(f32::NEG_INFINITY)
                } else {
                    to.at(x)
                },
            );
            // A moving platform can overlap the end of a floor that it is level with.
            let further = if entry.y <= start.y + step {
                to.at(x + side * unit)
            } else {
                entry
            };
            let is_beyond = (further.x - x) * side > 0.0;
            let lowest = if to.is_ladder() {
                to.at(f32::INFINITY)
            } else {
                entry
            };
            // What lies behind the other end is far more easily got to from there.
            let (other_end, other_x) = if side > 0.0 {
                (from.ends[0], first)
            } else {
                (from.ends[1], last)
            };
            let is_behind = other_end == End::Drop && (entry.x - other_x) * side <= 0.0;
            let curls = end == End::Drop
                && entry.y > start.y + 1.0
                && !(is_behind && self.pass.effort == Effort::Quick);
            if entry.y >= start.y - step && (is_beyond || curls) {
                offer(Way::Down { x, side }, start, lowest);
            }
        }
        for (end, x, side) in [
            (to.ends[0], to.bounds.min.x, -1.0),
            (to.ends[1], to.bounds.max.x, 1.0),
        ] {
            let (start, entry) = (
                from.at(x),
                to.at(if to.is_ladder() { f32::NEG_INFINITY } else { x }),
            );
            let is_outside = (start.x - x) * side > 0.0;
            let is_open = if to.is_ladder() {
                is_outside
            } else {
                is_outside || end == End::Drop || (end == End::Danger && start.x == x)
            };
            if entry.y < start.y - step && is_open {
                offer(
                    Way::Up { x, side },
                    start,
                    to.at(if to.is_ladder() { start.y } else { x }),
                );
            }
        }
        let shared = (first.max(to.bounds.min.x), last.min(to.bounds.max.x));
        for x in lattice_and_ends(shared, SPACING * unit, unit) {
            let start = from.at(x);
            let end = to.at(if to.is_ladder() { start.y } else { x });
            if if end.y <= start.y + 1.0 {
                to.is_thin
            } else {
                from.is_thin
            } {
                offer(Way::Through { x }, start, end);
            }
        }
    }

    /// The moments at which to try leaving, when one platform or both are moving.
    fn departures(&self, from: &Platform, to: &Platform) -> Vec<Timetable> {
        let movers = [from, to].map(|platform| platform.mover(self.terrain));
        let movers: Vec<_> = movers.into_iter().flatten().collect();
        let (first, last) = (
            f64::from(movers[0].period()),
            f64::from(movers[movers.len() - 1].period()),
        );
        // Two moving platforms can be planned between only if their rounds come back into step.
        let in_step =
            |period: &f64| ((period / last).round() * last - period).abs() < 1e-5 * period;
        let Some(period) = (1..=12)
            .map(|rounds| f64::from(rounds) * first)
            .find(in_step)
        else {
            return Vec::new();
        };
        let spacing = self.profile.unit
            * if self.pass.effort == Effort::Quick {
                2.0
            } else {
                0.7
            };
        let marks = movers.iter().map(|mover| {
            mover.times_every(spacing).count()
                * (period / f64::from(mover.period())).round() as usize
        });
        let count = marks.max().unwrap_or(0).clamp(8, MOST_DEPARTURES);
        (0..count)
            .map(|index| Timetable {
                departs: (period * index as f64 / count as f64) as f32,
                period,
            })
            .collect()
    }

    /// Jobs by the springs and doors near a platform.
    fn fixture_jobs(&self, source: PlatformId, jobs: &mut Vec<Job>) {
        let (from, body) = (&self.platforms[source], self.profile.body);
        for (id, piece) in self.fixtures(self.range_of(from.bounds, self.profile.rise(Moves::NONE)))
        {
            let rect = piece.bounds();
            match piece.material {
                Material::Spring { velocity }
                    if velocity.y < 0.0
                        && !from.is_ladder()
                        && self.in_range(from.bounds, grown(rect, body.width)) =>
                {
                    let (at, speed) = (Point::new(rect.centre().x, rect.min.y), -velocity.y);
                    let rise = 1.1 * speed * speed / (2.0 * self.profile.gravity) + body.height;
                    let drift = velocity.x.abs() * 2.0 * speed / self.profile.gravity;
                    let range = self.range_of(Rect::centred(at, 2.0 * drift, 0.0), rise);
                    let mut targets: Vec<_> = self
                        .near(range)
                        .filter(|&id| id != source && !self.platforms[id].is_moving())
                        .collect();
                    targets.sort_unstable();
                    targets.dedup();
                    jobs.extend(targets.into_iter().map(|to| {
                        self.job(to, Way::Spring { at, speed }, at.x, range.width() / 2.0)
                    }));
                }
                Material::Door {
                    exit,
                    seconds,
                    automatic,
                } if self.pass.effort == Effort::Quick => {
                    let beside = grown(
                        body.at(from.at(from.along(rect.centre()))),
                        if automatic { 0.5 } else { -0.5 },
                    );
                    let ends = [0.0, 1.0].map(|share| grown(body.at(from.point_at(share)), 0.5));
                    if (beside.overlaps(rect)
                        || (automatic && ends.iter().any(|end| end.overlaps(rect))))
                        && !from.is_ladder()
                        && let Some(to) = self.below(exit)
                        && !self.platforms[to].is_moving()
                    {
                        let way = Way::Door {
                            id,
                            entrance: rect,
                            exit,
                            seconds,
                            automatic,
                        };
                        let clips = [rect.centre().x, exit.x]
                            .map(|x| self.job(to, way, x, rect.width()).clips[0]);
                        jobs.push(Job {
                            to,
                            way,
                            timetable: None,
                            clips,
                        });
                    }
                }
                _ => {}
            }
        }
    }

    /// The platforms that a search might get to, nearest first.
    fn search_targets(&self, source: PlatformId) -> Vec<PlatformId> {
        let (from, unit, gait) = (
            self.platforms.swept(source),
            self.profile.unit,
            &self.profile.ground,
        );
        let mut found = self.neighbours(source);
        let mut extra = None;
        if self.pass.allowed.has(Moves::WALL_JUMP) {
            extra = Some(Rect {
                min: from.min - WALL_RANGE * unit,
                max: from.max + Point::new(WALL_RANGE.x * unit, 0.0),
            });
        }
        let springs = self.fixtures(self.range_of(from, self.profile.rise(self.pass.allowed)));
        if springs
            .iter()
            .any(|(_, piece)| matches!(piece.material, Material::Spring { .. }))
        {
            extra = Some(grown(from, WALL_RANGE.y * unit));
        }
        // A platform too short to stop on may still be a stepping stone.
        let is_stone = |id: &PlatformId| {
            let platform = &self.platforms[*id];
            platform.kind == PlatformKind::Floor
                && platform.ends == [End::Drop; 2]
                && platform.bounds.width() < gait.slide(gait.speed) / 2.0
        };
        let mut stones: Vec<_> = found.iter().copied().filter(is_stone).collect();
        let mut next = 0;
        while next < stones.len().min(8) {
            for beyond in self.neighbours(stones[next]) {
                if is_stone(&beyond) && !stones.contains(&beyond) {
                    stones.push(beyond);
                }
                found.push(beyond);
            }
            next += 1;
        }
        found.extend(extra.into_iter().flat_map(|area| self.near(area)));
        found.sort_unstable();
        found.dedup();
        found.retain(|&id| {
            id != source && !self.platforms[id].is_moving() && !self.platforms[source].is_moving()
        });
        let distance = |id: &PlatformId| {
            let (gap, rise) = separation(from, self.platforms.swept(*id));
            gap + rise.abs()
        };
        found.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        found
    }

    fn search_jobs(&self, source: PlatformId, target: PlatformId, jobs: &mut Vec<Job>) {
        let (from, to) = (self.platforms[source].bounds, self.platforms[target].bounds);
        let (gap, rise) = separation(from, to);
        let reach = self.reach(rise.min(0.0)).unwrap_or(0.0).max(gap);
        let shared = lattice_and_ends(
            (from.min.x.max(to.min.x), from.max.x.min(to.max.x)),
            2.0 * reach.max(self.profile.unit),
            0.0,
        );
        let walls = [from.min.x + SKIN / 2.0, from.max.x - SKIN / 2.0]
            .into_iter()
            .zip(self.platforms[source].ends);
        let walls = walls
            .filter(|(_, end)| *end == End::Wall && self.profile.ground.is_instant())
            .map(|(x, _)| x);
        let wall = |x: f32| {
            walls
                .clone()
                .min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
        };
        let nearest = shared
            .is_empty()
            .then_some(to.centre().x.clamp(from.min.x, from.max.x));
        jobs.extend(shared.into_iter().chain(nearest).map(|x| {
            self.job(
                target,
                Way::Search {
                    x,
                    is_far: !self.in_range(from, to),
                    wall: wall(x),
                },
                x,
                1.5 * reach,
            )
        }));
    }
}

/// Two platforms as if they stood still: the first where it is at a departure, and the second
/// where it will be about when a jump gets there.
pub(super) fn snapshots(
    terrain: &Terrain,
    profile: &Profile,
    [from, to]: [&Platform; 2],
    timetable: Timetable,
) -> [Platform; 2] {
    let (departs, arc) = (f64::from(timetable.departs), profile.best_arc());
    let from = from.shifted(from.offset(terrain, departs));
    let rise = from.bounds.min.y - to.bounds.min.y - to.offset(terrain, departs).y;
    let flight = arc.time_down_to(rise.min(arc.rise));
    let to = to.shifted(to.offset(terrain, departs + f64::from(flight)));
    [from, to]
}
