//! The run-ups and take-off places that a family tries.

use super::stunts::Stunt;
use super::{Best, Course, Families, ONWARD};
use crate::platformer::bake::job::Effort;
use crate::platformer::bake::trial::{Launch, Miss, Proof};
use crate::platformer::program::{Press, Program};
use crate::platformer::{Buttons, Controller};

/// The most lengths of run-up to try for a character that cannot steer in the air.
const MOST_LEADS: usize = 16;
/// The ticks of simulation after which a job starts on no more programs.
const MOST_WORK: usize = 20_000;

/// How a character comes to a take-off.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Approach {
    /// At full speed, for a landing that keeps it.
    Flowing,
    /// At full speed, for a landing that can stop.
    Running,
    /// From rest, with a run-up of some ticks.
    Lead(usize),
}

/// The take-offs that one program is tried from.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub run: f32,
    pub range: (f32, f32),
    pub likeliest: f32,
    pub must_stop: bool,
    /// The direction in which a later take-off lands further on, or 0 if that is not to be counted on.
    pub side: f32,
    /// A take-off that is no further than this in that direction falls short.
    pub short: f32,
}

impl<C: Controller> Families<'_, '_, C> {
    /// Whether take-offs are worked out to the pixel. A character that cannot steer in the air loses
    /// its speed for good against a ledge's face, so it must pass the corner while it is above it.
    /// At the top of a jump that is a single tick, which a spread of take-offs would step over.
    fn is_aimed(&self) -> bool {
        self.effort == Effort::Stretch && self.trial.profile.air.acceleration == 0.0
    }

    /// The lengths in ticks of the run-ups to try from rest, where a full one does not serve.
    pub(super) fn leads(&self) -> Vec<usize> {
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
            Effort::Stretch if self.is_aimed() => {
                (0..=most).rev().step_by(most / MOST_LEADS + 1).collect()
            }
            Effort::Stretch => vec![most],
            _ => vec![safe],
        };
        leads.dedup();
        leads.retain(|&lead| lead > 0);
        leads
    }

    /// Tries stunts and aims from a spread of take-offs, until one is dependable.
    pub(super) fn scan(
        &mut self,
        course: &Course,
        stunts: &mut [Stunt],
        aims: &[f32],
        approach: Approach,
        best: &mut Best,
    ) {
        let (profile, side) = (self.trial.profile, course.side);
        let gait = self.from.gait(profile);
        let (run, ticks) = match approach {
            Approach::Lead(ticks) => (0.0, ticks),
            _ => (side, 0),
        };
        let must_stop = approach != Approach::Flowing;
        let lead_in = profile.run[ticks];
        let speed = if run != 0.0 || gait.is_instant() {
            gait.speed
        } else if self.is_aimed() {
            profile
                .run
                .get(ticks + 1)
                .map_or(gait.speed, |next| (next - lead_in) / profile.tick)
        } else {
            (gait.acceleration * (ticks + 1) as f32 * profile.tick).min(gait.speed)
        };
        let edge = self.from.at(side * ONWARD).x;
        for stunt in stunts {
            if best.is_dependable()
                || (stunt.needs_edge && ticks > 0)
                || stunt.short == f32::INFINITY
            {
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
                let is_steady = self.effort == Effort::Quick
                    && (run != 0.0 || !stunt.needs_edge || gait.is_instant());
                let spread = Spread {
                    run,
                    range: (nearest.min(furthest), nearest.max(furthest)),
                    likeliest: place(likeliest),
                    must_stop,
                    side: if is_steady { side } else { 0.0 },
                    short: stunt.short - lead_in,
                };
                let short = self.sample(&program, spread, best);
                if is_steady && short.is_finite() && (run != 0.0 || gait.is_instant()) {
                    stunt.short = if stunt.needs_edge {
                        f32::INFINITY
                    } else {
                        short
                    };
                }
                if self.is_aimed() && run == 0.0 && !stunt.needs_edge {
                    // A controller may move along x before y or after it, which is a tick's difference.
                    let middle = (stunt.seconds.0 + stunt.seconds.1) / 2.0;
                    for seconds in [middle, middle - profile.tick] {
                        let along = place(flown(seconds));
                        let exact = Spread {
                            range: (along, along),
                            likeliest: along,
                            ..spread
                        };
                        self.sample(&program, exact, best);
                    }
                }
            }
        }
    }

    /// Tries one program from a spread of places, working outward from the likeliest. Returns how
    /// far along the take-offs are now known to fall short.
    pub(super) fn sample(&mut self, program: &Program, spread: Spread, best: &mut Best) -> f32 {
        let Spread {
            run,
            range: (low, high),
            likeliest,
            must_stop,
            side,
            mut short,
        } = spread;
        let unit = self.trial.profile.unit;
        let weakest = if self.is_aimed() && low == high {
            Proof::Narrow
        } else {
            Proof::Fragile
        };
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
            within(self.trial.margin(run, weakest) + 0.01),
            within(self.trial.margin(run, Proof::Dependable) + unit / 12.0),
        );
        if best.is_dependable() || widest.0 > widest.1 || self.trial.work > MOST_WORK {
            return short;
        }
        let (first, last) = if safest.0 <= safest.1 { safest } else { widest };
        let (count, closest) = match self.effort {
            Effort::Thorough => (8.0, unit / 5.0),
            Effort::Stretch => (0.0, f32::INFINITY),
            _ if self.is_hasty() => (1.0, unit / 2.5),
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
        let ends = if self.effort == Effort::Stretch && low < high {
            &[widest.0, widest.1][..]
        } else {
            &[]
        };
        // The trial counts places on a moving platform from where it is at time 0.
        let offset = self.from.range().0 - self.trial.from.range().0;
        let mut proofs = if self.effort == Effort::Thorough {
            5
        } else {
            2
        };
        for place in [centre]
            .into_iter()
            .chain(inside)
            .chain(ends.iter().copied())
        {
            if side != 0.0 && place * side <= short {
                continue;
            }
            let launch = Launch {
                along: if self.from.is_moving() {
                    place - offset
                } else {
                    place
                },
                run,
            };
            let candidate = match self.trial.attempt(program, launch, must_stop) {
                Ok(candidate) => candidate,
                Err(miss) => {
                    if miss == Miss::Short {
                        short = place * side;
                    }
                    continue;
                }
            };
            if let Some(link) = self
                .trial
                .prove(program, &candidate, Proof::Dependable, must_stop)
            {
                best.link = Some(link);
                return short;
            }
            if best.link.is_none() || best.is_narrow {
                let mut prove = |proof| self.trial.prove(program, &candidate, proof, must_stop);
                if let Some(link) = prove(Proof::Fragile) {
                    *best = Best {
                        link: Some(link),
                        is_narrow: false,
                    };
                } else if best.link.is_none() && weakest == Proof::Narrow {
                    *best = Best {
                        link: prove(weakest),
                        is_narrow: true,
                    };
                }
            }
            proofs -= 1;
            if proofs <= 0 && best.link.is_some() {
                break;
            }
        }
        short
    }
}
