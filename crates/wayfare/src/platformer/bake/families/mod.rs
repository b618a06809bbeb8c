//! The inputs that are tried for each way, likeliest first.

mod stunts;
mod take_offs;

use super::job::{Effort, Way};
use super::trial::Trial;
use crate::platformer::program::{Press, Program, Until};
use crate::platformer::{Buttons, Controller, Link, Moves, Platform, PlatformKind};
use crate::{Point, Rect};

/// An aim so far off that the direction is simply held.
const ONWARD: f32 = 1e6;
/// The ticks of simulation after which a job starts on no more programs.
const MOST_WORK: usize = 20_000;

/// What is pressed apart from steering, and roughly what comes of it.
#[derive(Clone)]
struct Stunt {
    presses: Vec<Press>,
    /// The seconds until the feet first get up to the landing's height, and until they come down to it.
    seconds: (f32, f32),
    /// Distance on top of that of steering.
    extra: f32,
    /// Whether it begins by running off the edge.
    needs_edge: bool,
    /// How far toward the target it has fallen short from at full speed, as it would from further
    /// back or more slowly.
    short: f32,
}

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

/// The best that a family has given, and whether that has only a narrow proof.
#[derive(Default)]
struct Best(Option<Link>, bool);

impl Best {
    fn is_dependable(&self) -> bool {
        self.0.as_ref().is_some_and(|link| link.is_dependable)
    }

    fn is_all_it_takes(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|link| link.is_dependable && link.stands_alone())
    }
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

    fn is_thorough(&self) -> bool {
        self.effort == Effort::Thorough
    }

    fn take(&mut self, way: Way) {
        let (from, to, body) = (self.from, self.to, self.trial.profile.body);
        let clear = self.trial.profile.unit / 5.0;
        match way {
            Way::Down { x, side } => {
                let entry = to.at(if to.is_ladder() { f32::INFINITY } else { x });
                let far = if side > 0.0 {
                    to.bounds.max.x
                } else {
                    to.bounds.min.x
                };
                let (level, is_under) = (from.at(x).y, (far - x) * side < clear);
                let goal = if is_under { x } else { entry.x };
                let direct = Course {
                    side,
                    goal,
                    limit: x,
                    via: None,
                    entry,
                    heading: if is_under { -side } else { side },
                    rise: level - entry.y,
                };
                let round = |out: f32, depth: f32| Course {
                    via: Some((x + side * out, Until::Below(level + depth))),
                    ..direct
                };
                let first = if is_under { round(clear, 1.0) } else { direct };
                let more = [
                    round(clear, body.height),
                    round(clear, -direct.rise - body.height),
                    round(body.width * 1.5, body.height),
                ];
                self.first_that_serves(
                    [first]
                        .into_iter()
                        .chain(more.into_iter().filter(|_| -direct.rise > body.height)),
                    1,
                );
            }
            Way::Up { x, side } => {
                let start = from.at(x);
                let entry = to.at(if to.is_ladder() { start.y } else { x });
                let limit = if to.is_thin { x - side * body.width } else { x };
                let direct = Course {
                    side: -side,
                    goal: x,
                    limit,
                    via: None,
                    entry,
                    heading: -side,
                    rise: start.y - entry.y,
                };
                let round = |out: f32, early: f32| Course {
                    side,
                    limit: x + side * clear,
                    via: Some((x + side * out, Until::Above(entry.y + early))),
                    ..direct
                };
                let curls = [
                    round(clear, body.height),
                    round(0.5, body.height * 2.0),
                    round(body.width, body.height * 2.0),
                    round(clear, 0.0),
                ];
                self.first_that_serves(
                    [direct]
                        .into_iter()
                        .chain(curls.into_iter().filter(|_| !to.is_ladder())),
                    2,
                );
            }
            Way::Through { x } => self.through(x),
            Way::Off { y, heading } => self.off_ladder(y, heading),
            Way::Spring { at, speed } => {
                let start = from.at(at.x);
                let entry = to.at(to.along(at));
                let side = if start.x == at.x {
                    from.bounds.centre().x - at.x
                } else {
                    start.x - at.x
                };
                let heading = (to.bounds.centre().x - at.x).signum();
                let via = Some((at.x, Until::Thrown(0.9 * speed)));
                let course = Course {
                    side: -side.signum(),
                    goal: at.x,
                    limit: at.x,
                    via,
                    entry,
                    heading,
                    rise: start.y - at.y - body.height.min(self.trial.profile.unit),
                };
                self.cross(course);
            }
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

    /// Tries courses in turn until one gives a link that needs no other. A quick job tries few.
    fn first_that_serves(&mut self, courses: impl Iterator<Item = Course>, quick_count: usize) {
        for course in courses.take(if self.is_thorough() {
            usize::MAX
        } else {
            quick_count
        }) {
            self.cross(course);
            if self
                .links
                .iter()
                .any(|link| link.is_dependable && link.stands_alone())
            {
                break;
            }
        }
    }

    /// The x to steer for so as to land well inside the target.
    fn safe_aim(&self, course: &Course) -> f32 {
        let far = if course.heading > 0.0 {
            self.to.bounds.max.x
        } else {
            self.to.bounds.min.x
        };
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
    fn cross(&mut self, course: Course) {
        let profile = self.trial.profile;
        let gait = self.from.gait(profile);
        let (safe, onward) = (self.safe_aim(&course), course.heading * ONWARD);
        let keeps_going = course.via.is_none() && !self.to.is_ladder() && !self.to.is_moving();
        let mut aims = vec![safe];
        match self.effort {
            _ if self.to.is_ladder() => {}
            Effort::Thorough => aims.push(course.entry.x + course.heading * 0.5),

            _ => {}
        }
        for mut stunts in self.stunts(&course) {
            let (mut flowing, mut running, mut resting) =
                (Best::default(), Best::default(), Best::default());
            let can_run = !gait.is_instant() && self.from.kind == PlatformKind::Floor;
            if can_run && self.trial.timetable.is_none() {
                if keeps_going {
                    self.scan(
                        &course,
                        &mut stunts,
                        &[onward],
                        Some(usize::MAX),
                        false,
                        &mut flowing,
                    );
                }
                if !flowing.is_all_it_takes() {
                    self.scan(
                        &course,
                        &mut stunts,
                        &aims,
                        Some(usize::MAX),
                        true,
                        &mut running,
                    );
                }
            }
            let is_long = self.to.bounds.width() > 4.0 * profile.unit + gait.slide(gait.speed);
            if keeps_going && (gait.is_instant() || is_long) {
                self.scan(&course, &mut stunts, &[onward], None, true, &mut resting);
            }
            self.scan(&course, &mut stunts, &aims, None, true, &mut resting);
            if !gait.is_instant() && !flowing.is_all_it_takes() && !running.is_all_it_takes() {
                for lead in self.leads() {
                    self.scan(&course, &mut stunts, &aims, Some(lead), true, &mut resting);
                }
            }
            self.links
                .extend([flowing.0, running.0, resting.0].into_iter().flatten());
        }
    }

    fn through(&mut self, x: f32) {
        let (profile, start) = (self.trial.profile, self.from.at(x));
        let entry = self.to.at(if self.to.is_ladder() { start.y } else { x });
        let course = Course {
            side: 0.0,
            goal: x,
            limit: x,
            via: None,
            entry,
            heading: 0.0,
            rise: start.y - entry.y,
        };
        let spread = if self.to.is_ladder() {
            profile.unit / 3.0
        } else {
            4.0 * profile.unit
        };
        let is_plain = self.trial.allowed == Moves::NONE;
        let (first, last) = self.to.inset(profile.unit);
        let aim = if self.to.is_ladder() {
            x
        } else {
            x.clamp(first, last)
        };
        if self.to.is_ladder() && course.rise.abs() < 1.0 && is_plain {
            let climbs = [
                (Buttons::UP, self.to.bounds.min.y < start.y),
                (Buttons::DOWN, self.to.bounds.max.y > start.y),
            ];
            for (grab, _) in climbs.into_iter().filter(|climb| climb.1) {
                self.best_from_rest([(
                    Program {
                        grab,
                        ..self.program(Vec::new(), None, x)
                    },
                    x,
                    spread,
                )]);
            }
        }
        if course.rise > 0.0 {
            let mut stunts = self.stunts(&course).concat();
            stunts.retain(|stunt| !stunt.needs_edge);
            if self.to.is_ladder() {
                stunts.reverse();
            }
            let tries: Vec<_> = stunts
                .into_iter()
                .map(|stunt| (self.program(stunt.presses, None, aim), x, spread))
                .collect();
            self.best_from_rest(tries);
        } else if course.rise <= -1.0 && is_plain {
            let drop = |depth| {
                (
                    self.program(
                        vec![Press::steering(
                            Buttons::DOWN,
                            Until::Below(start.y + depth),
                        )],
                        None,
                        aim,
                    ),
                    x,
                    spread,
                )
            };
            // Holding on to down falls through whatever else is thin on the way.
            self.best_from_rest([drop(profile.unit / 4.0), drop(-course.rise - profile.unit)]);
        }
    }

    fn off_ladder(&mut self, y: f32, heading: f32) {
        let (profile, x, unit) = (
            self.trial.profile,
            self.from.bounds.min.x,
            self.trial.profile.unit,
        );
        let entry = self.to.at(if self.to.is_ladder() { y } else { x });
        let course = Course {
            side: heading,
            goal: x,
            limit: x,
            via: None,
            entry,
            heading,
            rise: y - entry.y,
        };
        let aim = self.safe_aim(&course);
        let hold = |buttons| vec![Press::steering(buttons, Until::Airborne)];
        let mut tries = Vec::new();
        if self.trial.allowed == Moves::NONE && self.from != self.to {
            if heading == 0.0 {
                let buttons = if entry.y < self.from.bounds.centre().y {
                    Buttons::UP
                } else {
                    Buttons::DOWN
                };
                tries.push((self.program(hold(buttons), None, x), entry.y, unit));
            } else if course.rise < unit {
                // Pushing at a wall while climbing finds an opening no taller than the body.
                let sideways = [
                    (Buttons::NONE, -0.15, 0.3),
                    (Buttons::DOWN, -0.4, 0.3),
                    (Buttons::UP, 0.3, 0.3),
                    (Buttons::NONE, -2.0, 4.0),
                ];
                tries.extend(sideways.map(|(buttons, above, spread)| {
                    (
                        self.program(hold(buttons), None, aim),
                        y + above * unit,
                        spread * unit,
                    )
                }));
            }
        }
        self.best_from_rest(tries);
        let rise = profile.rise(self.trial.allowed);
        let (likeliest, spread) = if self.from == self.to {
            (y, 1.0)
        } else {
            (entry.y + 0.7 * rise, rise)
        };
        if entry.y < self.from.bounds.max.y - unit || self.links.is_empty() {
            let stunts = self
                .stunts(&Course {
                    rise: 0.7 * rise,
                    ..course
                })
                .concat();
            let jumps = stunts.into_iter().rev().filter(|stunt| !stunt.needs_edge);
            let tries: Vec<_> = jumps
                .map(|stunt| (self.program(stunt.presses, None, aim), likeliest, spread))
                .collect();
            self.best_from_rest(tries);
        }
    }

    fn door(&mut self, entrance: Rect, exit: Point, seconds: f32, automatic: bool) {
        let (middle, unit) = (entrance.centre().x, self.trial.profile.unit);
        let within = unit.min(self.from.at(middle).distance(exit) / 2.0);
        let until = Until::Through {
            exit,
            within,
            seconds,
        };
        let press = Press::steering(Buttons::UP.when(!automatic), until);
        let program = self.program(vec![press], Some((middle, until)), exit.x);
        self.best_from_rest([(program, middle, unit / 2.0)]);
    }
}
