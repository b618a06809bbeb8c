//! Chooses routes, and chooses again when things change.

use super::goals::Touch;
use super::moment::Moment;
use super::orders::Order;
use super::{Pilot, Status, Task};
use crate::platformer::route::{Descent, Means};
use crate::platformer::{Controller, Goal, JumpGraph, Link, LinkId, NoRoute, Router};

/// The least seconds between two looks for a route: on the ground, and in the air.
const RETRY: f32 = 0.5;
const RETRY_IN_AIR: f32 = RETRY / 8.0;
/// The seconds for which a way down is kept to before it is worked out afresh.
const DESCENT: f32 = 0.25;

impl Pilot {
    /// Carries on with a flight if the edited graph still has its link. All else is planned again.
    pub(super) fn adapt<C: Controller>(&mut self, graph: &JumpGraph<C>) {
        let (task, old) = (self.task, self.links.last().map_or(0, |id| id.index()));
        self.abandon();
        self.rejected.clear();
        self.failures.prune(graph);
        self.stamp = graph.stamp;
        let Some(print) = task.flying() else {
            return;
        };
        // An edit renumbers links by little, so the search goes outward from the old number.
        let (old, count) = (old.min(graph.links.len()), graph.links.len());
        let mut outward = (0..=count).flat_map(|step| [old + step, old.wrapping_sub(step + 1)]);
        let is_it = |&index: &usize| {
            graph
                .links
                .get(index)
                .is_some_and(|link| link.detail.fingerprint == print)
        };
        if let Some(index) = outward.find(is_it) {
            self.task = task;
            self.links.push(LinkId(index as u32));
        }
    }

    pub(super) fn plan<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>) {
        self.abandon();
        (self.needs_plan, self.waited, self.gave_up_at) = (false, 0, None);
        let has_route = self.goals.is_empty() && self.pick_goal(router, moment);
        if self.goals.is_empty() {
            return self.stay_safe(router, moment, NoRoute::Unreachable);
        }
        let doubt = |link: &Link| self.failures.doubt(&self.rejected, link);
        let (graph, seen) = (moment.graph, &moment.seen);
        let or_nearest = self.preferences.or_nearest || matches!(self.order, Order::Follow { .. });
        let or_nearest = or_nearest && graph.is_baked();
        let planned = if has_route {
            Ok(router.last_route())
        } else {
            router.plan(
                graph,
                seen,
                &self.goals,
                &self.preferences,
                or_nearest,
                doubt,
            )
        };
        match planned {
            Ok(route) => {
                self.links.extend(route.links.iter().rev());
                (self.spot, self.is_complete) = (route.target.spot, route.is_complete());
                if self.touch != Touch::Done {
                    self.chosen = route.goal();
                    self.touch = match route.target.means {
                        Means::Standing => Touch::Standing,
                        Means::Hop => Touch::Hop,
                        Means::Link(id) => Touch::Link(graph.links[id.index()].detail.fingerprint),
                    };
                }
                self.status = Status::Moving;
                match route.descent {
                    Some(descent) => (self.task, self.patience) = (Task::Descend(descent), DESCENT),
                    None => self.begin_next(router, moment),
                }
            }
            Err(reason) => self.stay_safe(router, moment, reason),
        }
    }

    /// With no route, gets down from the air alive and waits.
    fn stay_safe<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
        reason: NoRoute,
    ) {
        let (graph, seen) = (moment.graph, &moment.seen);
        let has_doubts = !(self.failures.is_empty() && self.rejected.is_empty());
        let is_stuck = reason == NoRoute::Unreachable
            && has_doubts
            && !self.goals.is_empty()
            && router
                .plan(graph, seen, &self.goals, &self.preferences, false, |_| 0.0)
                .is_ok();
        let can_rest = moment.can_rest();
        if !can_rest && let Some(descent) = self.any_landing(router, moment) {
            (self.task, self.patience) = (Task::Descend(descent), DESCENT);
        }
        // Links between fixed platforms know nothing of a moving one, which may be in the way for now.
        let round = graph
            .terrain
            .movers()
            .fold(0.0, |longest, (_, mover)| mover.period().max(longest));
        if is_stuck && can_rest && !self.rejected.is_empty() && self.held_up as f32 * RETRY < round
        {
            self.rejected.clear();
            (self.held_up, self.status) = (self.held_up.saturating_add(1), Status::Moving);
            (self.needs_plan, self.pause) = (true, RETRY);
            return;
        }
        self.status = match reason {
            // A fall is one state, not a new one at each place on the way.
            NoRoute::NoLanding(_)
                if matches!(self.status, Status::NoRoute(NoRoute::NoLanding(_))) =>
            {
                self.status
            }
            _ if self.order == Order::Stop => Status::Idle,
            _ if is_stuck => Status::Stuck,
            reason => Status::NoRoute(reason),
        };
        self.rejected.clear();
        // The answer can change only with the goal, the graph, the start or a moving platform.
        let may_change = self.next_goal() || graph.terrain.movers().next().is_some();
        let has_order = self.order != Order::Stop;
        self.needs_plan = !can_rest || (has_order && may_change);
        self.gave_up_at = has_order.then_some(seen.position);
        self.pause = if can_rest { RETRY } else { RETRY_IN_AIR };
    }

    /// Looks for a safe landing after a shove in the air, and says whether there is one.
    pub(super) fn steer_down<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> bool {
        self.pause = 2.0 * RETRY_IN_AIR;
        let can_land = self.any_landing(router, moment).is_some();
        if can_land {
            self.abandon();
        }
        can_land
    }

    /// The way down that ends nearest to the character.
    fn any_landing<C: Controller>(
        &self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> Option<Descent> {
        let (here, no_link) = ([Goal::Point(moment.seen.position)], |_: &Link| {
            f32::INFINITY
        });
        let route = router.plan(
            moment.graph,
            &moment.seen,
            &here,
            &self.preferences,
            true,
            no_link,
        );
        route.ok()?.descent
    }
}
