//! The jobs that go by springs and doors.

use super::{Planner, in_order};
use crate::platformer::bake::job::{Effort, Job, Way};
use crate::platformer::terrain::grown;
use crate::platformer::{Material, Moves, PlatformId};
use crate::{Point, Rect};

impl Planner<'_> {
    pub(super) fn fixture_jobs(&self, source: PlatformId, jobs: &mut Vec<Job>) {
        let from = &self.platforms[source];
        let range = self.range_of(from.bounds, self.profile.rise(Moves::NONE));
        for (id, piece) in self.fixtures(range) {
            let entrance = piece.bounds();
            match piece.material {
                Material::Spring { velocity } => self.spring_jobs(source, entrance, velocity, jobs),
                Material::Door {
                    exit,
                    seconds,
                    automatic,
                } if self.pass.effort == Effort::Quick
                    && self.is_at_door(source, entrance, automatic) =>
                {
                    let way = Way::Door {
                        id,
                        entrance,
                        exit,
                        seconds,
                        automatic,
                    };
                    let target = self
                        .below(exit)
                        .filter(|&to| !self.platforms[to].is_moving());
                    jobs.extend(target.map(|to| {
                        let mut job =
                            self.job([source, to], way, entrance.centre(), entrance.width());
                        job.clips[1] = self.clip(to, exit, entrance.width());
                        job
                    }));
                }
                _ => {}
            }
        }
    }

    fn spring_jobs(&self, source: PlatformId, spring: Rect, velocity: Point, jobs: &mut Vec<Job>) {
        let (body, gravity) = (self.profile.body, self.profile.gravity);
        let (at, speed) = (Point::new(spring.centre().x, spring.min.y), -velocity.y);
        if speed <= 0.0 || !self.in_range(self.platforms[source].bounds, grown(spring, body.width))
        {
            return;
        }
        let rise = 1.1 * speed * speed / (2.0 * gravity) + body.height;
        let drift = velocity.x.abs() * 2.0 * speed / gravity;
        let range = self.range_of(Rect::centred(at, 2.0 * drift, 0.0), rise);
        let mut targets: Vec<_> = self.near(range).collect();
        targets.retain(|&id| id != source && !self.platforms[id].is_moving());
        for to in in_order(targets) {
            let mut job = self.job(
                [source, to],
                Way::Spring { at, speed },
                at,
                range.width() / 2.0,
            );
            if self.platforms[to].is_ladder() {
                job.clips[1].0 -= rise;
            }
            jobs.push(job);
        }
    }

    /// Whether a body on a platform can stand in a door, or walk into one that needs only a touch.
    fn is_at_door(&self, source: PlatformId, entrance: Rect, automatic: bool) -> bool {
        let from = &self.platforms[source];
        let overlaps = |feet, margin| grown(self.profile.body.at(feet), margin).overlaps(entrance);
        let nearest = from.at(entrance.centre().x);
        if automatic {
            [nearest, from.point_at(0.0), from.point_at(1.0)]
                .into_iter()
                .any(|feet| overlaps(feet, 0.5))
        } else {
            overlaps(nearest, -0.5)
        }
    }
}
