//! The inputs that are tried for each way, likeliest first.

use super::job::{Effort, Way};
use super::trial::{Launch, Proof, Trial};
use crate::platformer::profile::Arc;
use crate::platformer::program::{Press, Program, Until};
use crate::platformer::{Buttons, Controller, Link, Moves, Platform, PlatformKind, SKIN};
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

/// The best that a family has given.
#[derive(Default)]
struct Best(Option<Link>);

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
    pub trial: &'b mut Trial<'a, C>,
    /// The two platforms, as if they stood still.
    pub from: &'b Platform,
    pub to: &'b Platform,
    pub effort: Effort,
    pub links: Vec<Link>,
}

impl<C: Controller> Families<'_, '_, C> {
    fn is_thorough(&self) -> bool {
        self.effort == Effort::Thorough
    }

    pub fn explore(&mut self, way: Way) {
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
        for stunts in self.stunts(&course) {
            let (mut flowing, mut running, mut resting) =
                (Best::default(), Best::default(), Best::default());
            let can_run = !gait.is_instant() && self.from.kind == PlatformKind::Floor;
            if can_run && self.trial.timetable.is_none() {
                if keeps_going {
                    self.scan(
                        &course,
                        &stunts,
                        &[onward],
                        Some(usize::MAX),
                        false,
                        &mut flowing,
                    );
                }
                if !flowing.is_all_it_takes() {
                    self.scan(
                        &course,
                        &stunts,
                        &aims,
                        Some(usize::MAX),
                        true,
                        &mut running,
                    );
                }
            }
            let is_long = self.to.bounds.width() > 4.0 * profile.unit + gait.slide(gait.speed);
            if keeps_going && (gait.is_instant() || is_long) {
                self.scan(&course, &stunts, &[onward], None, true, &mut resting);
            }
            self.scan(&course, &stunts, &aims, None, true, &mut resting);
            if !gait.is_instant() && !flowing.is_all_it_takes() && !running.is_all_it_takes() {
                for lead in self.leads() {
                    self.scan(&course, &stunts, &aims, Some(lead), true, &mut resting);
                }
            }
            self.links
                .extend([flowing.0, running.0, resting.0].into_iter().flatten());
        }
    }

    /// The lengths in ticks of the run-ups to try from rest, where a full one does not serve.
    fn leads(&self) -> Vec<usize> {
        let (run, room) = (&self.trial.profile.run, self.from.bounds.width());
        let longest = |spare: f32| {
            run.partition_point(|&distance| distance <= room - spare)
                .max(1)
                - 1
        };
        let (safe, most) = (
            longest(4.0 * self.trial.margin(0.0, Proof::Dependable) + 1.0),
            longest(0.3),
        );
        let mut leads = match self.effort {
            Effort::Thorough => vec![safe, most * 2 / 3, most / 3],
            Effort::Stretch => vec![most],
            _ => vec![safe],
        };
        leads.dedup();
        leads.retain(|&lead| lead > 0);
        leads
    }

    /// Groups of stunts, each of which is worth links of its own.
    fn stunts(&self, course: &Course) -> Vec<Vec<Stunt>> {
        let (profile, rise, allowed) = (self.trial.profile, course.rise, self.trial.allowed);
        let jump = |arc: &Arc| Press::steering(Buttons::JUMP, Until::Seconds(arc.hold));
        let stunt = |presses, arc: &Arc| {
            let seconds = (arc.time_up_to(rise), arc.time_down_to(rise.min(arc.rise)));
            Stunt {
                presses,
                seconds,
                extra: 0.0,
                needs_edge: false,
            }
        };
        if allowed != Moves::NONE {
            return self.ability_stunts(course);
        }
        let mut stunts = Vec::new();
        if rise <= profile.body.step_height {
            stunts.push(Stunt {
                needs_edge: true,
                ..stunt(Vec::new(), &profile.fall)
            });
        }
        let high_enough = || profile.jumps.iter().filter(|arc| arc.rise >= rise);
        let ample = |arc: &&Arc| arc.rise >= rise.max(0.0) * 1.15 + profile.unit;
        if self.effort != Effort::Quick {
            let count = if self.is_thorough() { usize::MAX } else { 1 };
            stunts.extend(
                high_enough()
                    .rev()
                    .take(count)
                    .map(|arc| stunt(vec![jump(arc)], arc)),
            );
        } else {
            let mut arcs: Vec<_> = high_enough()
                .find(ample)
                .into_iter()
                .chain(high_enough().next_back())
                .collect();
            arcs.dedup_by_key(|arc| arc.hold);
            stunts.extend(arcs.into_iter().map(|arc| stunt(vec![jump(arc)], arc)));
        }
        if let Some(arc) = high_enough()
            .next_back()
            .filter(|_| self.effort == Effort::Stretch)
        {
            let brink = Until::Brink {
                x: self.from.at(course.side * ONWARD).x + course.side * SKIN,
                side: course.side,
            };
            let run = Press {
                buttons: Buttons::toward(course.side),
                steers: false,
                until: brink,
            };
            stunts.push(Stunt {
                needs_edge: true,
                ..stunt(vec![run, jump(arc)], arc)
            });
        }
        if let Some((wait, arc)) = profile
            .coyote
            .zip(high_enough().next_back())
            .filter(|_| self.effort != Effort::Quick)
        {
            for wait in [wait / 2.0, wait] {
                let off = [Until::Airborne, Until::Seconds(wait)]
                    .map(|until| Press::steering(Buttons::toward(course.side), until));
                let presses = off
                    .into_iter()
                    .take(if wait > 0.0 { 2 } else { 1 })
                    .map(|press| Press {
                        steers: false,
                        ..press
                    })
                    .chain([jump(arc)])
                    .collect();
                stunts.push(Stunt {
                    needs_edge: true,
                    extra: (wait + profile.tick) * profile.ground.speed,
                    ..stunt(presses, arc)
                });
            }
        }
        vec![stunts]
    }

    /// A full jump followed by air jumps, a dash or both, early or late in the flight.
    fn ability_stunts(&self, course: &Course) -> Vec<Vec<Stunt>> {
        let (profile, allowed) = (self.trial.profile, self.trial.allowed);
        let arc = profile.best_arc();
        let air_jumps = if allowed.has(Moves::AIR_JUMP) {
            profile.air_jumps
        } else {
            0
        };
        let (start, flights) = (course.entry.y + course.rise, (air_jumps + 1) as f32);
        let wait = |until| Press::steering(Buttons::NONE, until);
        let jump = Press::steering(Buttons::JUMP, Until::Seconds(arc.hold));
        let mut stunts = Vec::new();
        let spares: &[f32] = match self.effort {
            Effort::Thorough => &[1.0, 0.5, 0.35],
            Effort::Stretch => &[1.0, 0.5, 0.1],
            _ => &[0.7],
        };
        for spare in spares {
            // Each flight gains the same height, so that the last peaks with this share to spare.
            let peak = course.rise + spare * (arc.rise * flights - course.rise).min(2.0 * arc.rise);
            let gain = if air_jumps > 0 {
                (peak - arc.rise) / air_jumps as f32
            } else {
                0.0
            };
            let mut presses = vec![jump];
            for done in 1..=air_jumps {
                let height = (gain * done as f32).min(0.9 * arc.rise * done as f32);
                presses.extend([
                    wait(Until::Seconds(profile.tick)),
                    wait(Until::FallsTo(start - height)),
                    jump,
                ]);
            }
            let last = (course.rise - gain * air_jumps as f32).min(arc.rise);
            let before = air_jumps as f32 * arc.time_down_to(gain.min(arc.rise));
            let mut stunt = Stunt {
                presses,
                seconds: (before, before + arc.time_down_to(last)),
                extra: 0.0,
                needs_edge: false,
            };
            if allowed.has(Moves::DASH) {
                let above = spare * (arc.rise - last) * 0.7;
                let dash = Press::exactly(
                    Buttons::DASH | Buttons::toward(course.heading),
                    profile.tick,
                );
                stunt
                    .presses
                    .extend([wait(Until::FallsTo(course.entry.y - above)), dash]);
                stunt.seconds.1 =
                    before + arc.time_down_to(last + above) + profile.fall.time_down_to(-above);
                stunt.extra = profile.dash.1;
            }
            stunts.push(stunt);
        }
        vec![stunts]
    }

    /// Tries stunts and aims from a spread of take-offs, until one is dependable. `lead` is the ticks
    /// of a run-up from rest, or `usize::MAX` to come by at full speed.
    fn scan(
        &mut self,
        course: &Course,
        stunts: &[Stunt],
        aims: &[f32],
        lead: Option<usize>,
        must_stop: bool,
        best: &mut Best,
    ) {
        let (profile, side) = (self.trial.profile, course.side);
        let gait = self.from.gait(profile);
        let (run, ticks) = match lead {
            Some(usize::MAX) => (side, 0),
            lead => (0.0, lead.unwrap_or(0)),
        };
        let lead_in = profile.run[ticks];
        let speed = if run != 0.0 || gait.is_instant() {
            gait.speed
        } else {
            (gait.acceleration * (ticks + 1) as f32 * profile.tick).min(gait.speed)
        };
        let edge = self.from.at(side * ONWARD).x;
        for stunt in stunts {
            if best.is_dependable() || (stunt.needs_edge && ticks > 0) {
                continue;
            }
            let flown = |seconds| profile.air.distance_in(seconds, speed);
            let (near, far) = (
                flown(stunt.seconds.0),
                flown(stunt.seconds.1) + stunt.extra + gait.speed * profile.tick,
            );
            let slack = if self.to.is_ladder() {
                profile.unit
            } else {
                0.0
            };
            // Distances back from the goal: the least and greatest to try, and the likeliest.
            let least = ((course.goal - course.limit) * side).max((course.goal - edge) * side);
            let (most, likeliest) = if stunt.needs_edge {
                let braking = if run != 0.0 && must_stop {
                    gait.slide(gait.speed)
                } else {
                    0.0
                };
                let at_edge = (course.goal - edge) * side;
                let launched =
                    profile.air.distance_in(stunt.seconds.1, gait.speed) + stunt.extra + slack;
                if at_edge > launched + profile.body.width {
                    continue;
                }
                let early = if stunt.presses.is_empty() {
                    (braking - launched / 2.0).max(0.0)
                } else {
                    profile.unit / 2.0
                };
                (at_edge + braking + profile.unit / 2.0, at_edge + early)
            } else if course.via.is_some() {
                (far + slack, if run == 0.0 { 0.0 } else { far / 3.0 })
            } else if aims[0].abs() >= ONWARD {
                (
                    far + slack,
                    (far * 0.85 - profile.unit / 2.0).max((near + far) / 2.0),
                )
            } else {
                (
                    far + slack,
                    (near + far) / 2.0 * if run == 0.0 { 0.7 } else { 1.0 },
                )
            };
            if least > most {
                continue;
            }
            let place = |back: f32| course.goal - side * (back + lead_in);
            let (nearest, furthest) = (
                place(least + if ticks > 0 { 0.15 } else { 0.0 }),
                place(most),
            );
            for &aim in aims {
                let mut presses = Vec::with_capacity(stunt.presses.len() + 1);
                presses.extend(
                    (ticks > 0).then(|| {
                        Press::exactly(Buttons::toward(side), ticks as f32 * profile.tick)
                    }),
                );
                presses.extend_from_slice(&stunt.presses);
                let program = self.program(presses, course.via, aim);
                self.sample(
                    &program,
                    run,
                    (nearest.min(furthest), nearest.max(furthest)),
                    place(likeliest),
                    must_stop,
                    best,
                );
            }
        }
    }

    /// Tries one program from places in a range, working outward from the likeliest.
    fn sample(
        &mut self,
        program: &Program,
        run: f32,
        (low, high): (f32, f32),
        likeliest: f32,
        must_stop: bool,
        best: &mut Best,
    ) {
        let unit = self.trial.profile.unit;
        let within = |margin: f32| {
            let (first, last) = self.from.range();
            let (first, last) = if run == 0.0 {
                self.from.inset(margin)
            } else {
                (first + margin, last - margin)
            };
            (low.max(first), high.min(last))
        };
        let (widest, safest) = (
            within(self.trial.margin(run, Proof::Fragile) + 0.01),
            within(self.trial.margin(run, Proof::Dependable) + unit / 12.0),
        );
        if best.is_dependable() || widest.0 > widest.1 || self.trial.work > MOST_WORK {
            return;
        }
        let (first, last) = if safest.0 <= safest.1 { safest } else { widest };
        let (count, closest) = match self.effort {
            Effort::Thorough => (8.0, unit / 5.0),
            Effort::Stretch => (0.0, f32::INFINITY),
            _ => (4.0, unit / 2.5),
        };
        let (centre, spacing) = (
            likeliest.clamp(first, last),
            closest.max((last - first) / count),
        );
        let outward = (1..=count as i32)
            .flat_map(|index| [index, -index])
            .map(|index| centre + index as f32 * spacing);
        let inside = outward
            .filter(|place| (first - spacing * 0.7..last + spacing * 0.7).contains(place))
            .map(|place| place.clamp(first, last));
        let ends = if self.effort == Effort::Stretch {
            &[widest.0, widest.1][..]
        } else {
            &[]
        };
        // The trial counts places on a moving platform from where it is at time 0.
        let offset = self.from.range().0 - self.trial.from.range().0;
        let mut proofs = if self.is_thorough() { 5 } else { 2 };
        for place in [centre]
            .into_iter()
            .chain(inside)
            .chain(ends.iter().copied())
        {
            let launch = Launch {
                along: if self.from.is_moving() {
                    place - offset
                } else {
                    place
                },
                run,
            };
            let Some(candidate) = self.trial.attempt(program, launch, must_stop) else {
                continue;
            };
            if let Some(link) = self
                .trial
                .prove(program, &candidate, Proof::Dependable, must_stop)
            {
                best.0 = Some(link);
                return;
            }
            if best.0.is_none() {
                best.0 = self
                    .trial
                    .prove(program, &candidate, Proof::Fragile, must_stop);
            }
            proofs -= 1;
            if proofs <= 0 && best.0.is_some() {
                return;
            }
        }
    }

    /// Keeps the best link that any of some programs makes from rest, each from its own range.
    fn best_from_rest(&mut self, tries: impl IntoIterator<Item = (Program, f32, f32)>) {
        let mut best = Best::default();
        for (program, likeliest, spread) in tries {
            let likeliest = self.from.along(self.from.at(likeliest));
            self.sample(
                &program,
                0.0,
                (likeliest - spread, likeliest + spread),
                likeliest,
                true,
                &mut best,
            );
        }
        self.links.extend(best.0);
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
