//! Makes links of the flights that still land when things are a little off.

use std::sync::Arc;

use super::{Candidate, Touchdown, Trial, Upset};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::link::{Arrival, Detail, TakeOff, Timetable};
use crate::platformer::physics::can_stop;
use crate::platformer::profile::{LONG_FRAME, STRESSES};
use crate::platformer::program::Program;
use crate::platformer::terrain::around;
use crate::platformer::{Controller, Link, PlatformId};

/// What a link is shown to survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// Nothing: it needs one exact take-off, a whole number of strides from a wall.
    Exact,
    /// A take-off finer than the least step from rest, which a pilot hits by trying several approaches.
    Narrow,
    /// Any take-off that a pilot would hit at the baked tick.
    Fragile,
    /// Any frame rate, and physics that are a little off.
    Dependable,
}

impl<C: Controller> Trial<'_, C> {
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

    /// The pixels that a character must have left when it has stopped.
    pub fn spare(&self, proof: Proof) -> f32 {
        if proof == Proof::Dependable {
            self.profile.unit / 8.0
        } else {
            0.0
        }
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
        let spare = self.spare(proof);
        let mut arrival = Arrival {
            along: touchdown.along,
            speed: touchdown.speed,
            range: (touchdown.along, touchdown.along),
            slowest: touchdown.speed.abs(),
            settles: can_stop(self.to, profile, touchdown.along, touchdown.speed, spare),
        };
        let mut longest = touchdown.seconds;
        let heading = path[path.len() - 1].x - path[0].x;
        // Against drag, a run with no room to spare never gets to full speed, and a pilot goes at this much.
        let slow = (!has_room && gait.creep > 0.0).then_some(Upset {
            shift: -launch.run * margin,
            pace: 0.9,
            ..Upset::NONE
        });
        for upset in self.upsets(launch.run, heading, proof).chain(slow) {
            let Touchdown {
                along,
                speed,
                drift,
                seconds,
                ..
            } = self.fly(program, *launch, upset, false).ok()?;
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
            bounds: around(path),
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
