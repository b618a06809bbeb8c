//! Flies programs between two platforms.

mod lookout;
mod proof;
mod reads;

use lookout::Lookout;
pub(super) use lookout::Miss;
pub(super) use proof::Proof;
use reads::Reads;

use super::Level;
use super::job::{Job, Way};
use crate::platformer::link::{PATH_STEP, Timetable};
use crate::platformer::physics::{Physics, Puppet, can_stop};
use crate::platformer::profile::{LONG_FRAME, Profile, STRESSES};
use crate::platformer::program::{Cursor, Program, Verdict};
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

    /// Flies a program once. If it `records`, the trial's path becomes this flight's.
    fn fly(
        &mut self,
        program: &Program,
        launch: Launch,
        upset: Upset,
        records: bool,
    ) -> Result<Touchdown, Miss> {
        let (profile, tick) = (self.profile, self.profile.tick);
        self.reads.file(&self.view);
        let mut puppet = self.puppet(launch, upset);
        // A long frame holds a button too long or too briefly: a heavy world gets the brief hold.
        let hurry = upset.stress.map_or(0.0, |index| {
            (STRESSES[index].0 - 1.0).signum() * tick.min(LONG_FRAME / 2.0)
        });
        let mut cursor = Cursor::hurried(if program.is_chain { 0.0 } else { hurry });
        let (start, mut pressed, mut next_point) = (puppet.seen, Buttons::NONE, 0.0);
        let mut lookout = Lookout::new(
            program,
            profile,
            self.to,
            start.position,
            self.view.bounds(),
        );
        if records {
            self.path.clear();
        }
        loop {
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
            match cursor.verdict(program, [self.from, self.to], self.terrain, &puppet.seen) {
                Verdict::Flying if lookout.has_hope(&cursor, buttons, &before, &puppet.seen) => {}
                Verdict::Landed(_) if !self.is_forbidden(puppet.moves) => {
                    let along = self.end_dash(&mut puppet).ok_or(Miss::Other)?;
                    let (seen, is_instant) = (puppet.seen, self.to.gait(profile).is_instant());
                    self.path.extend(records.then_some(seen.position));
                    let has_fallen = before.velocity.y > profile.gravity * 0.1;
                    return Ok(Touchdown {
                        along,
                        speed: if is_instant {
                            0.0
                        } else {
                            self.to.along(seen.velocity)
                        },
                        drift: if has_fallen { before.velocity.x } else { 0.0 },
                        seconds: (seen.time - start.time) as f32,
                        moves: puppet.moves | self.plain_moves(pressed, puppet.moves),
                    });
                }
                _ => return Err(lookout.miss(puppet.seen.position)),
            }
        }
    }

    /// Where on the target a puppet that has landed is once it can brake, unless a dash carries it off.
    fn end_dash(&mut self, puppet: &mut Puppet<C>) -> Option<f32> {
        let (profile, mut left) = (self.profile, self.profile.dash.0);
        let fastest = 1.1 * profile.ground.speed.max(profile.air.speed);
        loop {
            let along = self.to.holding(self.terrain, &puppet.seen)?;
            if left <= 0.0
                || !self.allowed.has(Moves::DASH)
                || puppet.seen.velocity.x.abs() <= fastest
            {
                return Some(along);
            }
            puppet.step(Buttons::NONE, &mut self.view, profile.tick);
            (left, self.work) = (left - profile.tick, self.work + 1);
        }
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
