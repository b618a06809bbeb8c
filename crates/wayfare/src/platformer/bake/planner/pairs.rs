//! The ways that one platform might lead straight to another.

use super::{Planner, SPACING, lattice, lattice_and_ends, snapshots};
use crate::Point;
use crate::platformer::bake::job::{Effort, Job, Way};
use crate::platformer::platform::End;
use crate::platformer::{Moves, Platform, PlatformId};

/// A way, with the two points of it that are easiest to get between.
type Offer = (Way, Point, Point);

impl Planner<'_> {
    pub(super) fn pair_jobs(&self, source: PlatformId, target: PlatformId, jobs: &mut Vec<Job>) {
        let (from, to, ends) = (
            &self.platforms[source],
            &self.platforms[target],
            [source, target],
        );
        if source == target {
            let (rise, (top, bottom)) = (self.profile.best_arc().rise, from.range());
            if from.is_ladder() && self.pass.allowed == Moves::NONE && rise > self.profile.unit {
                let jump = |y| self.job(ends, Way::Off { y, heading: 0.0 }, from.at(y), 0.0);
                jobs.extend(
                    lattice((top + rise, bottom), rise / 3.0)
                        .into_iter()
                        .map(jump),
                );
            }
        } else if from.is_moving() || to.is_moving() {
            for timetable in self.departures(from, to) {
                let [from, to] = snapshots(self.terrain, self.profile, [from, to], timetable);
                self.ways(&from, &to, |way, at, reach| {
                    jobs.push(Job {
                        timetable: Some(timetable),
                        ..self.job(ends, way, at, reach)
                    })
                });
            }
        } else {
            self.ways(from, to, |way, at, reach| {
                jobs.push(self.narrowed(self.job(ends, way, at, reach), from, to))
            });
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
        if self.pass.effort == Effort::Quick && !lower.is_ladder() && lower.at(outer).x == outer {
            *(if side > 0.0 { &mut clip.0 } else { &mut clip.1 }) = x - side * 1.5 * unit;
        }
        job
    }

    /// Reports each way in reach between two platforms that stand still, with its place and its reach.
    fn ways(&self, from: &Platform, to: &Platform, mut found: impl FnMut(Way, Point, f32)) {
        let slack = if from.is_ladder() || to.is_ladder() {
            self.profile.unit
        } else {
            0.0
        };
        let offer = |(way, start, end): Offer| {
            if let Some(reach) = self.reach(start.y - end.y)
                && (end.x - start.x).abs() <= reach + slack
            {
                let place = match way {
                    Way::Up { .. } => Point::new(end.x, start.y),
                    Way::Off { y, .. } => Point::new(start.x, y),
                    _ => start,
                };
                found(way, place, reach);
            }
        };
        if from.is_ladder() {
            self.ways_off(from, to, offer);
        } else {
            let down = sides(from).filter_map(|side| self.way_down(from, to, side));
            let up = sides(to).filter_map(|side| self.way_up(from, to, side));
            down.chain(up)
                .chain(self.ways_through(from, to))
                .for_each(offer);
        }
    }

    fn ways_off(&self, ladder: &Platform, to: &Platform, mut offer: impl FnMut(Offer)) {
        let (x, (top, bottom)) = (ladder.bounds.min.x, ladder.range());
        let (level, mut heights) = (to.at(x).y, Vec::new());
        let end = to.at(if to.is_ladder() { f32::INFINITY } else { x });
        if to.is_ladder() {
            let shared = (top.max(to.range().0), bottom.min(to.range().1));
            heights = lattice(shared, SPACING * self.profile.unit);
        }
        if heights.is_empty() {
            heights.push(ladder.at(end.y).y);
        }
        let is_in_line = to.bounds.min.x <= x && x <= to.bounds.max.x;
        let is_at_an_end = is_in_line && (level <= top + 1.0 || level >= bottom - 1.0);
        for y in heights {
            let may_turn = !is_at_an_end || (level - y).abs() > 1.0;
            for (heading, applies) in [
                (0.0, is_at_an_end),
                (-1.0, may_turn && to.bounds.min.x < x),
                (1.0, may_turn && to.bounds.max.x > x),
            ] {
                if applies {
                    offer((Way::Off { y, heading }, Point::new(x, top), end));
                }
            }
        }
    }

    fn way_down(&self, from: &Platform, to: &Platform, (end, x, side): Side) -> Option<Offer> {
        let (start, step) = (from.at(x), self.profile.body.step_height);
        let [entry, lowest] =
            [f32::NEG_INFINITY, f32::INFINITY].map(|y| to.at(if to.is_ladder() { y } else { x }));
        // A moving platform can overlap the end of a floor that it is level with.
        let further = if entry.y <= start.y + step {
            to.at(x + side * self.profile.unit)
        } else {
            entry
        };
        // What lies behind the other end is far more easily got to from there.
        let is_behind = self.pass.effort == Effort::Quick
            && sides(from).any(|other| {
                other.2 != side && other.0 == End::Drop && (entry.x - other.1) * side <= 0.0
            });
        let curls = end == End::Drop && entry.y > start.y + 1.0 && !is_behind;
        let is_beyond = (further.x - x) * side > 0.0;
        (entry.y >= start.y - step && (is_beyond || curls)).then_some((
            Way::Down { x, side },
            start,
            lowest,
        ))
    }

    fn way_up(&self, from: &Platform, to: &Platform, (end, x, side): Side) -> Option<Offer> {
        let start = from.at(x);
        let top = to.at(if to.is_ladder() { f32::NEG_INFINITY } else { x });
        let is_outside = (start.x - x) * side > 0.0;
        let can_curl =
            !to.is_ladder() && (end == End::Drop || (end == End::Danger && start.x == x));
        let is_higher = top.y < start.y - self.profile.body.step_height;
        let entry = to.abreast(Point::new(x, start.y));
        (is_higher && (is_outside || can_curl)).then_some((Way::Up { x, side }, start, entry))
    }

    fn ways_through(&self, from: &Platform, to: &Platform) -> impl Iterator<Item = Offer> {
        let ((first, last), unit) = (from.range(), self.profile.unit);
        let shared = (first.max(to.bounds.min.x), last.min(to.bounds.max.x));
        let places = lattice_and_ends(shared, SPACING * unit, unit).into_iter();
        places.filter_map(move |x| {
            let (start, end) = (from.at(x), to.abreast(from.at(x)));
            let upper = if end.y <= start.y + 1.0 { to } else { from };
            upper.is_thin.then_some((Way::Through { x }, start, end))
        })
    }
}

/// One end of a platform: what is there, its x, and the direction that leads off it.
type Side = (End, f32, f32);

fn sides(platform: &Platform) -> impl Iterator<Item = Side> {
    let (ends, bounds) = (platform.ends, platform.bounds);
    [(ends[0], bounds.min.x, -1.0), (ends[1], bounds.max.x, 1.0)].into_iter()
}
