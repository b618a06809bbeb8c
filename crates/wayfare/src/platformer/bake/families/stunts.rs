//! The jumps, air jumps and dashes that a family tries.

use super::{Course, Families, ONWARD};
use crate::platformer::bake::job::Effort;
use crate::platformer::profile::Arc;
use crate::platformer::program::{Press, Until};
use crate::platformer::{Buttons, Controller, Moves, SKIN};

/// What is pressed apart from steering, and roughly what comes of it.
pub(super) struct Stunt {
    pub presses: Vec<Press>,
    /// The seconds until the feet first get up to the landing's height, and until they come down to it.
    pub seconds: (f32, f32),
    /// Distance on top of that of steering.
    pub extra: f32,
    /// Whether it begins by running off the edge.
    pub needs_edge: bool,
    /// How far toward the target it has fallen short from at full speed, as it would from further
    /// back or more slowly.
    pub short: f32,
}

impl Stunt {
    fn new(presses: Vec<Press>, seconds: (f32, f32)) -> Self {
        Self {
            presses,
            seconds,
            extra: 0.0,
            needs_edge: false,
            short: f32::NEG_INFINITY,
        }
    }

    /// One that follows an arc to a landing that is `rise` higher.
    fn along(presses: Vec<Press>, arc: &Arc, rise: f32) -> Self {
        Self::new(
            presses,
            (arc.time_up_to(rise), arc.time_down_to(rise.min(arc.rise))),
        )
    }

    fn at_edge(self) -> Self {
        Self {
            needs_edge: true,
            ..self
        }
    }
}

fn jump(arc: &Arc) -> Press {
    Press::steering(Buttons::JUMP, Until::Seconds(arc.hold))
}

fn wait(until: Until) -> Press {
    Press::steering(Buttons::NONE, until)
}

impl<C: Controller> Families<'_, '_, C> {
    /// The stunts for a course, likeliest first.
    pub(super) fn stunts(&self, course: &Course) -> Vec<Stunt> {
        if self.trial.allowed == Moves::NONE {
            return self.plain_stunts(course);
        }
        let (mut stunts, spares): (_, &[f32]) = match self.effort {
            Effort::Thorough => (Vec::new(), &[1.0, 0.5, 0.35]),
            Effort::Stretch => (Vec::new(), &[1.0, 0.5, 0.1]),
            _ => (self.hasty_stunts(course), &[0.7]),
        };
        stunts.extend(spares.iter().map(|&spare| self.long_stunt(course, spare)));
        stunts
    }

    fn plain_stunts(&self, course: &Course) -> Vec<Stunt> {
        let (profile, rise) = (self.trial.profile, course.rise);
        let mut stunts = Vec::new();
        if rise <= profile.body.step_height {
            stunts.push(Stunt::along(Vec::new(), &profile.fall, rise).at_edge());
        }
        let arcs = &profile.jumps[profile.jumps.partition_point(|arc| arc.rise < rise)..];
        let Some((full, lower)) = arcs.split_last() else {
            return stunts;
        };
        let plain = |arc| Stunt::along(vec![jump(arc)], arc, rise);
        if self.effort == Effort::Quick {
            // Jumping first seldom helps to curl back under a ledge.
            if !matches!(course.via, Some((_, Until::Below(_)))) {
                let is_ample = |arc: &&Arc| arc.rise >= rise.max(0.0) * 1.15 + profile.unit;
                stunts.extend(
                    lower
                        .iter()
                        .find(is_ample)
                        .into_iter()
                        .chain([full])
                        .map(plain),
                );
            }
            return stunts;
        }

        let run = |until| Press {
            buttons: Buttons::toward(course.side),
            steers: false,
            until,
        };
        let late = |mut presses: Vec<Press>| {
            presses.push(jump(full));
            Stunt::along(presses, full, rise).at_edge()
        };
        stunts.push(plain(full));
        if self.effort == Effort::Thorough {
            stunts.extend(lower.iter().rev().map(plain));
        } else {
            let x = self.from.at(course.side * ONWARD).x + course.side * SKIN;
            stunts.push(late(vec![run(Until::Brink {
                x,
                side: course.side,
            })]));
        }
        for wait in profile
            .coyote
            .into_iter()
            .flat_map(|most| [most / 2.0, most])
        {
            let mut presses = vec![run(Until::Airborne)];
            presses.extend((wait > 0.0).then(|| run(Until::Seconds(wait))));
            stunts.push(Stunt {
                extra: (wait + profile.tick) * profile.ground.speed,
                ..late(presses)
            });
        }
        stunts
    }

    /// A full jump followed by air jumps, a dash or both. Each flight gains the same height, so
    /// that the last peaks with a share to `spare`.
    fn long_stunt(&self, course: &Course, spare: f32) -> Stunt {
        let (profile, allowed) = (self.trial.profile, self.trial.allowed);
        let (arc, flights) = (profile.best_arc(), profile.flights(allowed));
        let (start, air_jumps) = (course.entry.y + course.rise, (flights - 1) as f32);
        let peak =
            course.rise + spare * (arc.rise * flights as f32 - course.rise).min(2.0 * arc.rise);
        let gain = (peak - arc.rise) / air_jumps.max(1.0);
        let mut presses = vec![jump(arc)];
        for done in 1..flights {
            let height = gain.min(0.9 * arc.rise) * done as f32;
            presses.extend([
                wait(Until::Seconds(profile.tick)),
                wait(Until::FallsTo(start - height)),
                jump(arc),
            ]);
        }
        let last = (course.rise - gain * air_jumps).min(arc.rise);
        let before = air_jumps * arc.time_down_to(gain.min(arc.rise));
        let mut seconds = arc.time_down_to(last);
        if allowed.has(Moves::DASH) {
            let above = spare * (arc.rise - last) * 0.7;
            presses.push(wait(Until::FallsTo(course.entry.y - above)));
            seconds = arc.time_down_to(last + above) + profile.fall.time_down_to(-above);
        }
        self.dashed(Stunt::new(presses, (before, before + seconds)), course)
    }

    /// The quickest ways over, which rise no more than they must.
    fn hasty_stunts(&self, course: &Course) -> Vec<Stunt> {
        let (profile, start) = (self.trial.profile, course.entry.y + course.rise);
        let (arc, jumps_again) = (profile.best_arc(), self.trial.allowed.has(Moves::AIR_JUMP));
        // The top of a jump is slow, and unsure.
        let brisk = 0.88 * arc.rise;
        let up_to = |height: f32| Press::steering(Buttons::JUMP, Until::Above(start - height));
        let over = |height: f32| {
            let first = height - brisk;
            let (presses, up) = match jumps_again {
                true if 0.0 < first && first <= brisk => {
                    let presses = vec![
                        up_to(first),
                        wait(Until::Seconds(profile.tick)),
                        up_to(height),
                    ];
                    (presses, arc.time_up_to(first) + arc.time_up_to(brisk))
                }
                false if first <= 0.0 => (
                    Vec::from_iter((height > 0.0).then(|| up_to(height))),
                    arc.time_up_to(height),
                ),
                _ => return None,
            };
            let down = profile.fall.time_down_to(course.rise - height);
            Some(self.dashed(Stunt::new(presses, (up, up + down)), course))
        };
        let heights: &[f32] = if course.rise > 0.0 {
            &[course.rise + profile.unit / 3.0]
        } else {
            &[0.0, 0.4 * arc.rise]
        };
        heights.iter().copied().filter_map(over).collect()
    }

    /// A stunt with a dash at its end, if the pass allows one.
    fn dashed(&self, mut stunt: Stunt, course: &Course) -> Stunt {
        if self.trial.allowed.has(Moves::DASH) {
            let buttons = Buttons::DASH | Buttons::toward(course.heading);
            stunt
                .presses
                .push(Press::exactly(buttons, self.trial.profile.tick));
            stunt.extra = self.trial.profile.dash.1;
        }
        stunt
    }
}
