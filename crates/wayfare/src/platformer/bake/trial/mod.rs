//! Flies programs between two platforms.

mod proof;
mod reads;

pub(super) use proof::Proof;
use reads::Reads;

use super::Level;
use super::job::{Job, Way};
use crate::platformer::link::{PATH_STEP, Timetable};
use crate::platformer::physics::{Physics, Puppet, can_stop};
use crate::platformer::profile::{LONG_FRAME, Profile, STRESSES};
use crate::platformer::program::{Cursor, Program, Until, Verdict};
use crate::platformer::{
    Buttons, Contact, Controller, Moves, Observed, Platform, ShapeId, Terrain, View,
};
use crate::{Point, Rect};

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

/// Why a flight does not serve.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Miss {
    /// It rose freely, and came down before it got to the target.
    Short,
    Other,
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
    door: Option<ShapeId>,
    /// The abilities that a flight may use.
    pub allowed: Moves,
    /// Ticks simulated so far.
    pub work: usize,
    /// Where the feet went in the last flight as planned.
    path: Vec<Point>,
    reads: Reads,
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
            reads: Reads::new(2.0 * level.physics.profile.unit),
        }
    }

    /// Boxes round all the terrain that has been read.
    pub fn take_reads(&mut self) -> impl Iterator<Item = Rect> {
        self.reads.file(&self.view);
        self.reads.drain()
    }

    pub fn departs(&self) -> f64 {
        self.timetable
            .map_or(0.0, |timetable| f64::from(timetable.departs))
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
    ) -> Result<Touchdown, Miss> {
        let (profile, terrain, tick) = (self.profile, self.terrain, self.profile.tick);
        self.reads.file(&self.view);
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
        let (mut next_point, mut is_hindered) = (0.0, false);
        let Rect { min, max } = self.to.bounds;
        let gap = |x: f32| (min.x - x).max(x - max.x) - profile.unit / 2.0;
        let is_direct = !program.is_chain && program.via.is_none() && !self.to.is_moving();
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
                self.reads.file(&self.view);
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
                    return Ok(Touchdown {
                        along,
                        speed,
                        drift,
                        seconds: (seen.time - start.time) as f32,
                        moves,
                    });
                }
                _ => break,
            }
            if before.velocity.y < -2.0 * profile.gravity * tick {
                let is_walled = buttons.horizontal() != 0.0 && seen.position.x == before.position.x;
                is_hindered |= is_walled || seen.velocity.y >= 0.0;
            }
            let until = cursor.press(program).map(|press| press.until);
            if seen.contact.is_standing() {
                grounded += tick;
                let is_stuck = seen.position == before.position && seen.velocity == Point::ZERO;
                if is_stuck && !program.is_chain && !matches!(until, Some(Until::Seconds(_))) {
                    break;
                }
            } else if seen.velocity.y > 0.0 && until.is_none() {
                let drop = lowest - seen.position.y;
                // A fall only gets faster, so this is the most ground that it can still cover.
                let pace = seen.velocity.x.abs().max(profile.air.speed) * 1.06;
                if (drop < 0.0 && !matches!(program.via, Some((_, Until::Thrown(_)))))
                    || (is_direct && gap(seen.position.x) * seen.velocity.y > drop * pace)
                {
                    break;
                }
            }
        }
        let x = puppet.seen.position.x;
        let is_short = (x < min.x && start.position.x < x) || (x > max.x && start.position.x > x);
        Err(if is_short && is_direct && !is_hindered {
            Miss::Short
        } else {
            Miss::Other
        })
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
    ) -> Result<Candidate, Miss> {
        let touchdown = self.fly(program, launch, Upset::NONE, true)?;
        let serves = if must_stop {
            can_stop(self.to, self.profile, touchdown.along, touchdown.speed, 0.0)
        } else {
            self.to.gait(self.profile).is_instant()
                || touchdown.speed.abs()
                    >= 0.8 * self.profile.ground.speed.min(self.profile.air.speed)
        };
        serves
            .then(|| Candidate {
                launch,
                touchdown,
                path: self.path.clone(),
            })
            .ok_or(Miss::Other)
    }
}
