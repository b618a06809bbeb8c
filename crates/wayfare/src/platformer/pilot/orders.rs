//! What a pilot can be told to do.

use super::{Failures, Pilot, Status};
use crate::platformer::{Goal, Observed, Preferences};
use crate::{Point, Random};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Order {
    #[default]
    Stop,
    Go,
    Follow {
        /// Where the target is now.
        target: Point,
        is_standing: bool,
        distance: f32,
        /// Seconds since the target was last taken for the goal.
        waited: f32,
    },
    Patrol {
        points: Vec<Goal>,
        next: usize,
    },
    Roam(Random),
}

impl Pilot {
    fn obey(&mut self, order: Order, goals: impl IntoIterator<Item = Goal>) {
        self.order = order;
        self.goals.clear();
        self.goals.extend(goals);
        self.rejected.clear();
        (self.chosen, self.touch, self.held_up) = Default::default();
        (self.needs_plan, self.pause, self.status) = (true, 0.0, Status::Moving);
    }

    /// Goes to a point, or to the ground below it. Repeating an order changes nothing, so it is safe
    /// to call every frame, and a jump that is under way is always finished first.
    pub fn go_to(&mut self, goal: impl Into<Goal>) {
        self.go_to_any(&[goal.into()]);
    }

    /// Goes to whichever of some goals is best to go to.
    pub fn go_to_any(&mut self, goals: &[Goal]) {
        if self.order != Order::Go || self.goals != goals {
            self.obey(Order::Go, goals.iter().copied());
        }
    }

    /// Goes after a character, or as near to it as it can. Call this each frame with what is seen
    /// of the target. While the target is in a jump, the pilot makes for where it last stood.
    pub fn chase(&mut self, target: Observed) {
        self.follow(target, 0.0);
    }

    /// Like [`Pilot::chase`], but stops when within `distance` pixels of the target, with nothing
    /// solid between them.
    pub fn follow(&mut self, target: Observed, distance: f32) {
        if !target.position.is_finite() {
            return self.stop();
        }
        let (is_standing, distance) = (
            target.contact.is_standing(),
            if distance > 0.0 {
                distance.min(f32::MAX)
            } else {
                0.0
            },
        );
        if let Order::Follow { waited, .. } = self.order {
            self.order = Order::Follow {
                target: target.position,
                is_standing,
                distance,
                waited,
            };
        } else {
            let order = Order::Follow {
                target: target.position,
                is_standing,
                distance,
                waited: 0.0,
            };
            self.obey(order, [Goal::Point(target.position)]);
        }
    }

    /// Visits points in turn, for ever, skipping those that it cannot get to.
    pub fn patrol<G: Into<Goal>>(&mut self, points: impl IntoIterator<Item = G>) {
        let points: Vec<Goal> = points.into_iter().map(Into::into).collect();
        match (&self.order, points.first()) {
            (Order::Patrol { points: known, .. }, _) if *known == points => {}
            (_, Some(&first)) => self.obey(Order::Patrol { points, next: 0 }, [first]),
            (_, None) => self.stop(),
        }
    }

    /// Wanders between random platforms, keeping to those with a dependable way there and back.
    pub fn roam(&mut self, seed: u64) {
        if !matches!(self.order, Order::Roam(_)) {
            self.obey(Order::Roam(Random::new(seed)), []);
        }
    }

    /// Comes to rest as soon as it safely can.
    pub fn stop(&mut self) {
        if self.order != Order::Stop {
            self.obey(Order::Stop, []);
        }
    }

    /// Changes what its routes avoid, and whether it goes as near as it can to a goal out of reach.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        if self.preferences != preferences {
            (self.preferences, self.needs_plan) = (preferences, true);
        }
    }

    /// Forgets which links have failed it.
    pub fn forget_failures(&mut self) {
        self.failures = Failures::default();
        (self.needs_plan, self.pause) = (true, 0.0);
    }
}
