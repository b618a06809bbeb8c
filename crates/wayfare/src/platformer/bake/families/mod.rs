//! The inputs that are tried for each way, likeliest first.

mod from_rest;
mod stunts;
mod take_offs;

use take_offs::Approach;

use super::job::{Effort, Way};
use super::trial::Trial;
use crate::Point;
use crate::platformer::program::{Press, Program, Until};
use crate::platformer::{Buttons, Controller, Link, Moves, Platform, PlatformKind};

/// An aim so far off that the direction is simply held.
const ONWARD: f32 = 1e6;

/// The lie of the land for one family of inputs.
#[derive(Clone, Copy)]
struct Course {
    /// The direction to set off in.
    side: f32,
    /// The x to get past or to, and the x that no take-off is beyond.
    goal: f32,
    limit: f32,
    via: Option<(f32, Until)>,
    /// Where the target begins, and the direction that it goes on in from there.
    entry: Point,
    heading: f32,
    /// How much higher the target is.
    rise: f32,
}

impl Course {
    /// One that sets off from about a point, in the direction that the target goes on in.
    fn new(start: Point, entry: Point, heading: f32) -> Self {
        Self {
            side: heading,
            goal: start.x,
            limit: start.x,
            via: None,
            entry,
            heading,
            rise: start.y - entry.y,
        }
    }
}

/// The best that a family has given.
#[derive(Default)]
struct Best {
    link: Option<Link>,
    /// Whether it has only a narrow proof.
    is_narrow: bool,
}

impl Best {
    fn is_dependable(&self) -> bool {
        self.link.as_ref().is_some_and(Link::is_dependable)
    }
}

/// Whether a link leaves no need for another.
fn is_enough(link: &Link) -> bool {
    link.is_dependable && link.stands_alone()
}

pub(super) struct Families<'a, 'b, C: Controller> {
    trial: &'b mut Trial<'a, C>,
    /// The two platforms, as if they stood still.
    from: &'b Platform,
    to: &'b Platform,
    effort: Effort,
    links: Vec<Link>,
}

impl<'a, 'b, C: Controller> Families<'a, 'b, C> {
    /// The links that the families for a way give.
    pub fn explore(
        trial: &'b mut Trial<'a, C>,
        [from, to]: [&'b Platform; 2],
        effort: Effort,
        way: Way,
    ) -> Vec<Link> {
        let mut families = Self {
            trial,
            from,
            to,
            effort,
            links: Vec::new(),
        };
        families.take(way);
        families.links
    }

    /// Whether it is after a short cut by abilities, which is worth only a few tries.
    fn is_hasty(&self) -> bool {
        self.effort == Effort::Quick && self.trial.allowed != Moves::NONE
    }

    fn take(&mut self, way: Way) {
        match way {
            Way::Down { x, side } => self.down(x, side),
            Way::Up { x, side } => self.up(x, side),
            Way::Through { x } => self.through(x),
            Way::Off { y, heading } => self.off_ladder(y, heading),
            Way::Spring { at, speed } => self.spring(at, speed),
            Way::Door {
                entrance,
                exit,
                seconds,
                automatic,
                ..
            } => self.door(entrance, exit, seconds, automatic),
            Way::Search { .. } => {}
        }
    }

    /// The room that a body is given to get round a corner.
    fn clearance(&self) -> f32 {
        self.trial.profile.unit / 5.0
    }

    /// The x at which the target ends, in a direction.
    fn far_end(&self, side: f32) -> f32 {
        if side > 0.0 {
            self.to.bounds.max.x
        } else {
            self.to.bounds.min.x
        }
    }

    fn down(&mut self, x: f32, side: f32) {
        let (start, body, clear) = (self.from.at(x), self.trial.profile.body, self.clearance());
        let entry = self.to.abreast(Point::new(x, f32::INFINITY));
        let is_under = (self.far_end(side) - x) * side < clear;
        let direct = Course {
            side,
            goal: if is_under { x } else { entry.x },
            ..Course::new(start, entry, if is_under { -side } else { side })
        };
        let round = |out: f32, depth: f32| Course {
            via: Some((x + side * out, Until::Below(start.y + depth))),
            ..direct
        };
        let courses = [
            if is_under { round(clear, 1.0) } else { direct },
            round(clear, body.height),
            round(clear, -direct.rise - body.height),
            round(body.width * 1.5, body.height),
        ];
        let tries_all = self.effort == Effort::Thorough && -direct.rise > body.height;
        self.first_that_serves(if tries_all { &courses } else { &courses[..1] });
    }

    fn up(&mut self, x: f32, side: f32) {
        let (body, clear) = (self.trial.profile.body, self.clearance());
        let start = Point::new(x, self.from.at(x).y);
        let direct = Course {
            limit: if self.to.is_thin {
                x - side * body.width
            } else {
                x
            },
            ..Course::new(start, self.to.abreast(start), -side)
        };
        let round = |out: f32, early: f32| Course {
            side,
            limit: x + side * clear,
            via: Some((x + side * out, Until::Above(direct.entry.y + early))),
            ..direct
        };
        let courses = [
            direct,
            round(clear, body.height),
            round(0.5, body.height * 2.0),
            round(body.width, body.height * 2.0),
            round(clear, 0.0),
        ];
        self.first_that_serves(match self.effort {
            _ if self.to.is_ladder() => &courses[..1],
            Effort::Thorough => &courses,
            _ => &courses[..2],
        });
    }

    fn spring(&mut self, at: Point, speed: f32) {
        let (profile, start) = (self.trial.profile, self.from.at(at.x));
        let behind = if start.x == at.x {
            self.from.bounds.centre().x
        } else {
            start.x
        };
        let heading = (self.to.bounds.centre().x - at.x).signum();
        self.cross(&Course {
            side: -(behind - at.x).signum(),
            via: Some((at.x, Until::Thrown(0.9 * speed))),
            rise: start.y - at.y - profile.body.height.min(profile.unit),
            ..Course::new(at, self.to.abreast(at), heading)
        });
    }

    /// Tries courses in turn until one gives a link that needs no other.
    fn first_that_serves(&mut self, courses: &[Course]) {
        for course in courses {
            self.cross(course);
            if self.links.iter().any(is_enough) {
                break;
            }
        }
    }

    /// The x to steer for so as to land well inside the target.
    fn safe_aim(&self, course: &Course) -> f32 {
        let far = self.far_end(course.heading);
        course.entry.x
            + course.heading
                * ((far - course.entry.x).abs() / 2.0).min(1.5 * self.trial.profile.unit)
    }

    fn program(&self, presses: Vec<Press>, via: Option<(f32, Until)>, aim: f32) -> Program {
        Program {
            presses,
            via,
            aim,
            grab: Buttons::UP.when(self.to.is_ladder()),
            is_chain: false,
        }
    }

    /// Finds up to three links: one that keeps its speed, one from a run that can stop, and one from rest.
    fn cross(&mut self, course: &Course) {
        let profile = self.trial.profile;
        let (gait, stunts) = (self.from.gait(profile), &mut self.stunts(course));
        let (onward, mut aims) = (&[course.heading * ONWARD], vec![self.safe_aim(course)]);
        if self.effort == Effort::Thorough && !self.to.is_ladder() {
            aims.push(course.entry.x + course.heading * 0.5);
        }
        let keeps_going = course.via.is_none() && !self.to.is_ladder() && !self.to.is_moving();
        let is_long = self.to.bounds.width() > 4.0 * profile.unit + gait.slide(gait.speed);
        let can_run = !gait.is_instant()
            && self.from.kind == PlatformKind::Floor
            && self.trial.timetable.is_none();
        let [mut flowing, mut running, mut resting] = <[Best; 3]>::default();
        if self.is_hasty() {
            let has_room = self.from.bounds.width() > 2.0 * gait.run_up(0.0);
            let approach = if can_run && has_room {
                Approach::Running
            } else {
                Approach::Lead(0)
            };
            let aims = if keeps_going && is_long {
                onward
            } else {
                &aims[..]
            };
            self.scan(course, stunts, aims, approach, &mut running);
            return self.links.extend(running.link);
        }

        if can_run && keeps_going {
            self.scan(course, stunts, onward, Approach::Flowing, &mut flowing);
        }
        if can_run && !flowing.link.iter().any(is_enough) {
            self.scan(course, stunts, &aims, Approach::Running, &mut running);
        }
        if keeps_going && (gait.is_instant() || is_long) {
            self.scan(course, stunts, onward, Approach::Lead(0), &mut resting);
        }
        self.scan(course, stunts, &aims, Approach::Lead(0), &mut resting);
        if !gait.is_instant() && !flowing.link.iter().chain(&running.link).any(is_enough) {
            for lead in self.leads() {
                self.scan(course, stunts, &aims, Approach::Lead(lead), &mut resting);
            }
        }
        (self.links).extend(
            [flowing.link, running.link, resting.link]
                .into_iter()
                .flatten(),
        );
    }
}
