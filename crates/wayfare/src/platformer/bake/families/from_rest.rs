//! The ways that begin at rest: through platforms, on and off ladders, and through doors.

use super::take_offs::Spread;
use super::{Best, Course, Families};
use crate::platformer::program::{Press, Program, Until};
use crate::platformer::{Buttons, Controller, Moves};
use crate::{Point, Rect};

impl<C: Controller> Families<'_, '_, C> {
    pub(super) fn through(&mut self, x: f32) {
        let (profile, start) = (self.trial.profile, self.from.at(x));
        let course = Course::new(start, self.to.abreast(start), 0.0);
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
            let mut stunts = self.stunts(&course);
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

    pub(super) fn off_ladder(&mut self, y: f32, heading: f32) {
        let (profile, x, unit) = (
            self.trial.profile,
            self.from.bounds.min.x,
            self.trial.profile.unit,
        );
        let entry = self.to.abreast(Point::new(x, y));
        let course = Course::new(Point::new(x, y), entry, heading);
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
            let stunts = self.stunts(&Course {
                rise: 0.7 * rise,
                ..course
            });
            let jumps = stunts.into_iter().rev().filter(|stunt| !stunt.needs_edge);
            let tries: Vec<_> = jumps
                .map(|stunt| (self.program(stunt.presses, None, aim), likeliest, spread))
                .collect();
            self.best_from_rest(tries);
        }
    }

    pub(super) fn door(&mut self, entrance: Rect, exit: Point, seconds: f32, automatic: bool) {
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

    /// Keeps the best link that any of some programs makes from rest, each from its own range.
    fn best_from_rest(&mut self, tries: impl IntoIterator<Item = (Program, f32, f32)>) {
        let mut best = Best::default();
        for (program, likeliest, spread) in tries {
            let likeliest = self.from.along(self.from.at(likeliest));
            let spread = Spread {
                run: 0.0,
                range: (likeliest - spread, likeliest + spread),
                likeliest,
                must_stop: true,
                side: 0.0,
                short: f32::NEG_INFINITY,
            };
            self.sample(&program, spread, &mut best);
        }
        self.links.extend(best.link);
    }
}
