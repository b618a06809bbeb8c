//! The jumps, air jumps and dashes that a family tries.

use super::{Course, Families, ONWARD, Stunt};
use crate::platformer::bake::job::Effort;
use crate::platformer::profile::Arc;
use crate::platformer::program::{Press, Until};
use crate::platformer::{Buttons, Controller, Moves, SKIN};

impl<C: Controller> Families<'_, '_, C> {
    /// Groups of stunts, each of which is worth links of its own.
    pub(super) fn stunts(&self, course: &Course) -> Vec<Vec<Stunt>> {
        let (profile, rise, allowed) = (self.trial.profile, course.rise, self.trial.allowed);
        let jump = |arc: &Arc| Press::steering(Buttons::JUMP, Until::Seconds(arc.hold));
        let stunt = |presses, arc: &Arc| {
            let seconds = (arc.time_up_to(rise), arc.time_down_to(rise.min(arc.rise)));
            Stunt {
                presses,
                seconds,
                extra: 0.0,
                needs_edge: false,
                short: f32::NEG_INFINITY,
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
        // Jumping first seldom helps to curl back under a ledge.
        if self.effort == Effort::Quick && matches!(course.via, Some((_, Until::Below(_)))) {
            return vec![stunts];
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
    pub(super) fn ability_stunts(&self, course: &Course) -> Vec<Vec<Stunt>> {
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
                short: f32::NEG_INFINITY,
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
}
