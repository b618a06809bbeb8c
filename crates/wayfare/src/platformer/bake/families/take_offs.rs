//! The run-ups and take-off places that a family tries.

use super::{Best, Course, Families, MOST_WORK, ONWARD, Stunt};
use crate::platformer::bake::job::Effort;
use crate::platformer::bake::trial::{Launch, Proof};
use crate::platformer::program::{Press, Program};
use crate::platformer::{Buttons, Controller};

/// The most lengths of run-up to try for a character that cannot steer in the air.
const MOST_LEADS: usize = 16;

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

    /// Tries stunts and aims from a spread of take-offs, until one is dependable. `lead` is the ticks
    /// of a run-up from rest, or `usize::MAX` to come by at full speed.
    pub(super) fn scan(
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
                let range = (nearest.min(furthest), nearest.max(furthest));
                self.sample(&program, run, range, place(likeliest), must_stop, best);
                if self.is_aimed() && run == 0.0 && !stunt.needs_edge {
                    // A controller may move along x before y or after it, which is a tick's difference.
                    let middle = (stunt.seconds.0 + stunt.seconds.1) / 2.0;
                    for seconds in [middle, middle - profile.tick] {
                        let along = place(flown(seconds));
                        self.sample(&program, run, (along, along), along, must_stop, best);
                    }
                }
            }
        }
    }

    /// Tries one program from places in a range, working outward from the likeliest.
    pub(super) fn sample(
        &mut self,
        program: &Program,
        run: f32,
        (low, high): (f32, f32),
        likeliest: f32,
        must_stop: bool,
        best: &mut Best,
    ) {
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
        let ends = if self.effort == Effort::Stretch && low < high {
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
            if best.0.is_none() || best.1 {
                let mut prove = |proof| self.trial.prove(program, &candidate, proof, must_stop);
                if let Some(link) = prove(Proof::Fragile) {
                    *best = Best(Some(link), false);
                } else if best.0.is_none() && weakest == Proof::Narrow {
                    *best = Best(prove(weakest), true);
                }
            }
            proofs -= 1;
            if proofs <= 0 && best.0.is_some() {
                return;
            }
        }
    }

    /// Keeps the best link that any of some programs makes from rest, each from its own range.
    pub(super) fn best_from_rest(&mut self, tries: impl IntoIterator<Item = (Program, f32, f32)>) {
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
}
