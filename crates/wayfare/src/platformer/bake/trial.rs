//! Flies programs between two platforms, and makes links of those that land.

use std::sync::Arc;

use super::Level;
use super::job::{Job, Way};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::link::{Arrival, Detail, PATH_STEP, TakeOff, Timetable};
use crate::platformer::physics::{Physics, Puppet, can_stop};
use crate::platformer::profile::{LONG_FRAME, Profile, STRESSES};
use crate::platformer::program::{Cursor, Program, Until, Verdict};
use crate::platformer::terrain::NOWHERE;
use crate::platformer::{
    Buttons, Contact, Controller, Link, Moves, Observed, Platform, PlatformId, ShapeId, Terrain,
    View,
};
use crate::{Cell, Point, Rect};

/// What a link is shown to survive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// Nothing: it needs one exact take-off, a whole number of strides from a wall.
    Exact,
    /// A take-off finer than the least step from rest, which a pilot hits by trying several approaches.
    Narrow,
    /// Any take-off that a pilot would hit at the baked tick.
    Fragile,
    /// Any frame rate, and physics that are a little off.
    Dependable,
}

/// Where and how a flight begins.
#[derive(Clone, Copy)]
pub(super) struct Launch {
    pub along: f32,
    /// -1 or 1 at full speed, or 0 at rest.
    pub run: f32,
}

/// One way in which the real thing may differ from the plan.
#[derive(Clone, Copy)]
pub(super) struct Upset {
    /// Which of the stressed controllers, if any.
    stress: Option<usize>,
    /// Pixels along the platform.
    shift: f32,
    /// Seconds, for a departure by timetable.
    delay: f32,
    /// The share of full speed that a run has got up to.
    pace: f32,
}

impl Upset {
    pub const NONE: Self = Self {
        stress: None,
        shift: 0.0,
        delay: 0.0,
        pace: 1.0,
    };
}

#[derive(Clone, Copy)]
pub(super) struct Touchdown {
    along: f32,
    /// What it must shed to stop.
    speed: f32,
    /// Its speed along x, if it came down from above.
    drift: f32,
    seconds: f32,
    moves: Moves,
}

/// A flight that landed, and is yet to be tried under upsets.
pub(super) struct Candidate {
    launch: Launch,
    touchdown: Touchdown,
    path: Vec<Point>,
}

pub(super) struct Trial<'a, C: Controller> {
    pub physics: &'a Physics<C>,
    pub profile: &'a Profile,
    pub terrain: &'a Terrain,
    pub view: View<'a>,
    pub from: &'a Platform,
    pub to: &'a Platform,
    pub timetable: Option<Timetable>,
    pub door: Option<ShapeId>,
    /// The abilities that a flight may use.
    pub allowed: Moves,
    /// Ticks simulated so far.
    pub work: usize,
    pub path: Vec<Point>,
    /// Boxes round the terrain that has been read, each with the square of the level that it began in.
    pub reads: Vec<(Cell, Rect)>,
}

impl<'a, C: Controller> Trial<'a, C> {
    pub fn new(
        level: &Level<'a, C>,
        job: &Job,
        allowed: Moves,
        [from, to]: [&'a Platform; 2],
    ) -> Self {
        let mut view = View::new(level.terrain, 0.0);
        view.shows_movers = job.timetable.is_some();
        let mut door = None;
        if let Way::Door { id, entrance, .. } = job.way {
            // A game's own controller never looks at it.
            view.note(entrance);
            door = Some(id);
        }
        Self {
            physics: level.physics,
            profile: &level.physics.profile,
            terrain: level.terrain,
            view,
            from,
            to,
            timetable: job.timetable,
            door,
            allowed,
            work: 0,
            path: Vec::new(),
            reads: Vec::new(),
        }
    }

    /// Boxes round all the terrain that has been read.
    pub fn into_reads(mut self) -> Vec<Rect> {
        self.file_reads();
        self.reads.iter().map(|read| read.1).collect()
    }

    /// Files what the view has lately read. Many small boxes follow an arc far more closely than
    /// one round it all, so fewer edits touch them.
    pub fn file_reads(&mut self) {
        let read = self.view.take_read();
        let square = read.centre() / (2.0 * self.profile.unit);
        let square = Cell::new(square.x as i32, square.y as i32);
        match self
            .reads
            .iter_mut()
            .rev()
            .find(|(known, _)| *known == square)
        {
            Some((_, all)) => *all = all.union(read),
            None => self.reads.push((square, read)),
        }
    }

    pub fn departs(&self) -> f64 {
        self.timetable
            .map_or(0.0, |timetable| f64::from(timetable.departs))
    }

    /// How far to either side of the take-off a link must work. A pilot can always get within the
    /// smaller margin at the baked tick, and within the larger at any frame rate.
    pub fn margin(&self, run: f32, proof: Proof) -> f32 {
        match proof {
            Proof::Exact => return 0.0,
            Proof::Narrow => return self.margin(run, Proof::Fragile) / 5.0,
            _ => {}
        }
        let (gait, dependable) = (self.from.gait(self.profile), proof == Proof::Dependable);
        let frame = if dependable {
            LONG_FRAME.max(self.profile.tick) * 1.08
        } else {
            self.profile.tick * 1.03
        };
        let finest = if run == 0.0 {
            gait.grain(frame)
        } else {
            gait.speed * frame
        } / 2.0;
        finest.max(if dependable {
            self.profile.unit / 12.0
        } else {
            0.06
        })
    }

    /// The differences from the plan that a link must survive.
    pub fn upsets(
        &self,
        run: f32,
        heading: f32,
        proof: Proof,
    ) -> impl Iterator<Item = Upset> + use<C> {
        let margin = self.margin(run, proof) * if heading < 0.0 { -1.0 } else { 1.0 };
        let play = if self.timetable.is_some() {
            Timetable::PLAY
        } else {
            0.0
        };
        let dependable = proof == Proof::Dependable;
        let is_stressed = !self.physics.stressed.is_empty();
        let delay = move |index: usize| if index.is_multiple_of(2) { play } else { -play };
        let stresses = STRESSES
            .into_iter()
            .enumerate()
            .filter(move |_| dependable)
            .map(move |(index, (_, _, side))| Upset {
                stress: is_stressed.then_some(index),
                // With no stressed controllers, a wider take-off has to stand in for them.
                shift: side * margin * if is_stressed || index >= 2 { 1.0 } else { 2.0 },
                delay: delay(index),
                pace: 1.0,
            });
        // With no acceleration every place in a stride comes up, and a narrow opening may let some
        // through and not others.
        let pairs = match (proof, self.from.gait(self.profile).is_instant()) {
            (Proof::Exact, _) | (Proof::Dependable, false) => 0,
            (Proof::Dependable, true) => 3,
            (Proof::Narrow, _) | (Proof::Fragile, false) => 2,
            (Proof::Fragile, true) => 16,
        };
        let stride = self.margin(run, proof.min(Proof::Fragile));
        stresses.chain((0..2usize * pairs).map(move |index| {
            let share = 1.0 - (index / 2) as f32 / pairs as f32;
            Upset {
                stress: None,
                shift: if index.is_multiple_of(2) {
                    -stride
                } else {
                    stride
                } * share,
                delay: delay(index / 2 + index),
                pace: 1.0,
            }
        }))
    }

    pub fn puppet(&mut self, launch: Launch, upset: Upset) -> Puppet<'a, C> {
        let (controller, speed) = match upset.stress {
            Some(index) => (&self.physics.stressed[index], STRESSES[index].1),
            None => (&self.physics.controller, 1.0),
        };
        let time = self.departs() + f64::from(upset.delay);
        let seen = Observed {
            position: self.from.at(launch.along + upset.shift)
                + self.from.offset(self.terrain, time),
            velocity: Point::new(
                launch.run * speed * upset.pace * self.profile.ground.speed,
                0.0,
            ),
            contact: self.from.contact(),
            time,
        };
        self.work += 2;
        Puppet::new(controller, seen, &mut self.view)
    }

    pub fn is_forbidden(&self, moves: Moves) -> bool {
        moves.has(Moves::ABILITIES - self.allowed)
    }

    fn fly(
        &mut self,
        program: &Program,
        launch: Launch,
        upset: Upset,
        records: bool,
    ) -> Option<Touchdown> {
        let (profile, terrain, tick) = (self.profile, self.terrain, self.profile.tick);
        self.file_reads();
        let mut puppet = self.puppet(launch, upset);
        // A long frame holds a button too long or too briefly: a heavy world gets the brief hold.
        let hurry = upset.stress.map_or(0.0, |index| {
            (STRESSES[index].0 - 1.0).signum() * tick.min(LONG_FRAME / 2.0)
        });
        let mut cursor = Cursor::hurried(if program.is_chain { 0.0 } else { hurry });
        let (start, mut pressed, mut grounded) = (puppet.seen, Buttons::NONE, 0.0);
        let lowest = if self.to.is_moving() {
            self.view.bounds().max.y
        } else {
            self.to.bounds.max.y + 2.0
        };
        let timed = |until| {
            if let Until::Seconds(seconds) = until {
                seconds
            } else {
                0.0
            }
        };
        let planned: f32 = program.presses.iter().map(|press| timed(press.until)).sum();
        let limit = planned
            + 4.0
            + 2.0
                * profile
                    .fall
                    .time_down_to((start.position.y - lowest).min(0.0));
        let mut next_point = 0.0;
        if records {
            self.path.clear();
        }
        while cursor.flown < limit && grounded < planned + 2.0 {
            let before = puppet.seen;
            if records && cursor.flown >= next_point - tick / 2.0 {
                self.path.push(before.position);
                next_point += PATH_STEP.max(tick);
            }
            let buttons = cursor.buttons(program, profile, &before, tick);
            puppet.follow(program, &cursor, buttons, &mut self.view, tick);
            (pressed, self.work) = (pressed | buttons, self.work + 1);
            if self.work.is_multiple_of(4) {
                self.file_reads();
            }
            let seen = &puppet.seen;
            match cursor.verdict(program, [self.from, self.to], terrain, seen) {
                Verdict::Flying => {}
                Verdict::Landed(along) if !self.is_forbidden(puppet.moves) => {
                    if records {
                        self.path.push(seen.position);
                    }
                    let moves = puppet.moves | self.plain_moves(pressed, puppet.moves);
                    let speed = if self.to.gait(profile).is_instant() {
                        0.0
                    } else {
                        self.to.along(seen.velocity)
                    };
                    let drift = if before.velocity.y > profile.gravity * 0.1 {
                        before.velocity.x
                    } else {
                        0.0
                    };
                    return Some(Touchdown {
                        along,
                        speed,
                        drift,
                        seconds: (seen.time - start.time) as f32,
                        moves,
                    });
                }
                _ => return None,
            }
            let until = cursor.press(program).map(|press| press.until);
            if seen.contact.is_standing() {
                grounded += tick;
                let is_stuck = seen.position == before.position && seen.velocity == Point::ZERO;
                if is_stuck && !program.is_chain && !matches!(until, Some(Until::Seconds(_))) {
                    return None;
                }
            } else if seen.position.y > lowest
                && seen.velocity.y > 0.0
                && until.is_none()
                && !matches!(program.via, Some((_, Until::Thrown(_))))
            {
                return None;
            }
        }
        None
    }

    fn plain_moves(&self, pressed: Buttons, special: Moves) -> Moves {
        let ends = [self.from, self.to];
        let climbs = ends.iter().any(|end| end.contact() != Contact::Floor);
        let jumps = pressed.has(Buttons::JUMP) && !special.has(Moves::AIR_JUMP | Moves::WALL_JUMP);
        let drops = pressed.has(Buttons::DOWN) && !ends.iter().any(|end| end.is_ladder());
        let rides = ends.iter().any(|end| end.is_moving());
        let named = Moves::JUMP.when(jumps)
            | Moves::DROP.when(drops)
            | Moves::CLIMB.when(climbs)
            | Moves::RIDE.when(rides);
        named | Moves::FALL.when(named | special == Moves::NONE)
    }

    /// Flies a program as planned. It must either be able to stop where it lands, or have kept its speed.
    pub fn attempt(
        &mut self,
        program: &Program,
        launch: Launch,
        must_stop: bool,
    ) -> Option<Candidate> {
        let touchdown = self.fly(program, launch, Upset::NONE, true)?;
        let serves = if must_stop {
            can_stop(self.to, self.profile, touchdown.along, touchdown.speed, 0.0)
        } else {
            self.to.gait(self.profile).is_instant()
                || touchdown.speed.abs()
                    >= 0.8 * self.profile.ground.speed.min(self.profile.air.speed)
        };
        serves.then(|| Candidate {
            launch,
            touchdown,
            path: self.path.clone(),
        })
    }

    /// Makes a link of a candidate, if it survives the upsets of a proof.
    pub fn prove(
        &mut self,
        program: &Program,
        candidate: &Candidate,
        proof: Proof,
        must_stop: bool,
    ) -> Option<Link> {
        let (
            Candidate {
                launch,
                touchdown,
                path,
            },
            dependable,
        ) = (candidate, proof == Proof::Dependable);
        let (profile, margin) = (self.profile, self.margin(launch.run, proof));
        // A wall holds a body at rest in place, but it stops a running one.
        let (first, last) = self.from.range();
        let is_inside = first <= launch.along - margin && launch.along + margin <= last;
        if !(is_inside
            || (launch.run == 0.0
                && self
                    .from
                    .keeps(launch.along - margin, launch.along + margin)))
        {
            return None;
        }
        let gait = self.from.gait(profile);
        let back = launch.along - launch.run * (gait.run_up(0.0) * 1.1 + 2.0 * margin);
        let turn = back - launch.run * 2.0 * gait.speed * LONG_FRAME;
        let has_room =
            launch.run == 0.0 || (self.from.at(back).x == back && self.from.keeps(turn, turn));
        let spare = if dependable { profile.unit / 8.0 } else { 0.0 };
        let mut arrival = Arrival {
            along: touchdown.along,
            speed: touchdown.speed,
            range: (touchdown.along, touchdown.along),
            slowest: touchdown.speed.abs(),
            settles: can_stop(self.to, profile, touchdown.along, touchdown.speed, spare),
        };
        let mut longest = touchdown.seconds;
        let heading = path[path.len() - 1].x - path[0].x;
        // Against drag, a run with no room to spare never quite gets to full speed.
        let slow = (!has_room && gait.creep > 0.0).then_some(Upset {
            shift: -launch.run * margin,
            pace: 0.96,
            ..Upset::NONE
        });
        for upset in self.upsets(launch.run, heading, proof).chain(slow) {
            let Touchdown {
                along,
                speed,
                drift,
                seconds,
                ..
            } = self.fly(program, *launch, upset, false)?;
            longest = longest.max(seconds);
            // Where the ticks fall can cost a flight up to a stride, which no upset need have shown.
            let brink = along - drift * profile.tick * 0.75;
            if dependable
                && drift.abs() >= 0.9 * profile.ground.speed
                && !self.to.is_ladder()
                && !self.to.keeps(brink, brink)
            {
                return None;
            }
            let factor = upset.stress.map_or(1.0, |index| STRESSES[index].1);
            arrival.range = (arrival.range.0.min(along), arrival.range.1.max(along));
            arrival.slowest = arrival
                .slowest
                .min(speed * touchdown.speed.signum() / factor.min(1.0));
            arrival.settles &= can_stop(self.to, profile, along, speed, spare);
            if must_stop && !arrival.settles {
                return None;
            }
        }

        let start = Fingerprint::default()
            .with_pair(launch.run, self.departs() as f32)
            .with_pair(margin, program.aim);
        let detail = Detail {
            program: program.clone(),
            bounds: path.iter().fold(NOWHERE, |all, &point| {
                all.union(Rect {
                    min: point,
                    max: point,
                })
            }),
            longest,
            timetable: self.timetable,
            door: self.door,
            fingerprint: path
                .iter()
                .fold(start, |print, &point| print.with_point(point)),
            path: path.clone(),
        };
        Some(Link {
            from: PlatformId::default(),
            to: PlatformId::default(),
            take_off: TakeOff {
                along: launch.along,
                margin,
                run: launch.run,
                has_room,
            },
            arrival,
            seconds: touchdown.seconds,
            moves: touchdown.moves,
            is_dependable: dependable,
            detail: Arc::new(detail),
        })
    }
}
