//! Turns standing orders into goals.

use super::moment::Moment;
use super::orders::Order;
use super::{Pilot, Task};
use crate::platformer::{Controller, Goal, Link, Observed, PlatformId, Router};

impl Pilot {
    /// Moves the goal after a target. A new plan is needed only when it is on another platform.
    pub(super) fn watch_target<C: Controller>(&mut self, moment: &Moment<C>) {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let Order::Follow {
            target,
            is_standing,
            waited,
            ..
        } = &mut self.order
        else {
            return;
        };
        *waited += frame;
        let goal = Goal::Point(*target);
        if *waited < if *is_standing { 0.1 } else { 1.5 } || self.goals == [goal] {
            return;
        }
        *waited = 0.0;
        self.goals.clear();
        self.goals.push(goal);
        match graph
            .platforms
            .below(&graph.terrain, graph.profile(), *target, seen.time)
        {
            Some((id, along))
                if id == self.spot.platform && self.is_complete && self.task != Task::Wait =>
            {
                self.spot = graph.spot(id, along);
                if self.task == Task::Finish {
                    self.patience = self.patience.max(self.time_to_finish(moment));
                }
            }
            _ => self.needs_plan = true,
        }
    }

    /// Whether a follower can stop where it is.
    pub(super) fn is_near_enough<C: Controller>(&self, moment: &Moment<C>) -> bool {
        let Order::Follow {
            target, distance, ..
        } = self.order
        else {
            return false;
        };
        distance > 0.0 && moment.seen.position.distance(target) <= distance && moment.can_rest()
    }

    /// Moves a patrol or a roamer on to its next goal, and says whether this is one.
    pub(super) fn next_goal(&mut self) -> bool {
        match &mut self.order {
            Order::Patrol { points, next } => {
                *next = if next.saturating_add(1) < points.len() {
                    *next + 1
                } else {
                    0
                };
                self.goals.clear();
                self.goals.extend(points.get(*next));
            }
            Order::Roam(_) => self.goals.clear(),
            _ => return false,
        }
        true
    }

    /// Picks a random place with a dependable way there and back, if a few draws find one.
    pub(super) fn pick_goal<C: Controller>(
        &mut self,
        router: &mut Router,
        &Moment {
            graph, ref seen, ..
        }: &Moment<C>,
    ) {
        let Order::Roam(random) = &mut self.order else {
            return;
        };
        let safe = self.preferences.clone().dependable_only();
        let mut is_route = |from: &Observed, to| {
            router
                .plan(graph, from, &[Goal::Point(to)], &safe, false, |_| 0.0)
                .is_ok()
        };
        let Some((here, _)) = graph.platforms.under(&graph.terrain, graph.profile(), seen) else {
            return;
        };
        for draw in 0..4 {
            // Failing a far place, one that is a link away, and failing that, this platform.
            let id = match draw {
                0 | 1 => PlatformId(random.below(graph.platforms.all.len()) as u32),
                2 => random.pick(graph.links_from(here)).map_or(here, Link::to),
                _ => here,
            };
            let platform = &graph.platforms[id];
            let position = platform.at(graph
                .spot(id, platform.along(platform.point_at(random.fraction())))
                .along);
            let there = Observed {
                position,
                contact: platform.contact(),
                time: seen.time,
                ..Observed::default()
            };
            if !platform.is_moving() && is_route(seen, position) && is_route(&there, seen.position)
            {
                return self.goals.push(Goal::Point(position));
            }
        }
    }
}
