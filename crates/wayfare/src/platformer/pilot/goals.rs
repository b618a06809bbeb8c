//! Turns standing orders into goals, and tells when those are met short of a route's end.

use super::moment::Moment;
use super::orders::Order;
use super::{Pilot, Task};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::{Controller, Goal, Link, Observed, PlatformId, Router};

/// How a goal that must be touched is to be, or that it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Touch {
    #[default]
    Standing,
    Hop,
    Link(Fingerprint),
    Done,
}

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

    /// Notices when the body touches any goal that asks for no more.
    pub(super) fn feel_for_goals<C: Controller>(&mut self, moment: &Moment<C>) {
        let body = moment.graph.profile().body.at(moment.seen.position);
        let is_touched = |goal: &Goal| matches!(*goal, Goal::Touch(rect) if body.overlaps(rect));
        if self.touch != Touch::Done
            && let Some(index) = self.goals.iter().position(is_touched)
        {
            (self.chosen, self.touch) = (index, Touch::Done);
        }
    }

    /// Whether it can stop where it is: it has touched its goal, or is by the target that it follows.
    pub(super) fn is_near_enough<C: Controller>(&self, moment: &Moment<C>) -> bool {
        let is_near = match self.order {
            Order::Follow {
                target, distance, ..
            } => {
                distance > 0.0
                    && moment.seen.position.distance(target) <= distance
                    && moment.sees(target)
            }
            _ => self.touch == Touch::Done,
        };
        is_near && moment.can_rest()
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
        self.touch = Touch::Standing;
        true
    }

    /// Picks a random place with a dependable way there and back, if a few draws find one. The way
    /// there is then the router's last route.
    pub(super) fn pick_goal<C: Controller>(
        &mut self,
        router: &mut Router,
        &Moment {
            graph, ref seen, ..
        }: &Moment<C>,
    ) -> bool {
        let Order::Roam(random) = &mut self.order else {
            return false;
        };
        let safe = self.preferences.clone().dependable_only();
        let mut is_route = |from: &Observed, to| {
            router
                .plan(graph, from, &[Goal::Point(to)], &safe, false, |link| {
                    self.failures.doubt(&self.rejected, link)
                })
                .is_ok()
        };
        let Some((here, _)) = graph.platforms.under(&graph.terrain, graph.profile(), seen) else {
            return false;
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
            if !platform.is_moving() && is_route(&there, seen.position) && is_route(seen, position)
            {
                self.goals.push(Goal::Point(position));
                return true;
            }
        }
        false
    }
}
