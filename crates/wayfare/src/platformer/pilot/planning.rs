//! Chooses goals and routes, and chooses again when things change.

use super::drive::Drive;
use super::orders::Order;
use super::{Moment, Pilot, RETRY, Status, TOLLS, Task, can_rest};
use crate::platformer::route::Descent;
use crate::platformer::{
    Controller, Goal, JumpGraph, Link, LinkId, NoRoute, Observed, PlatformId, Router,
};

/// How many links may have marks against them before those that edits have removed are forgotten.
const SPARE_FAILURES: usize = 32;

impl Pilot {
    /// Carries on with a flight if the edited graph still has its link. All else is planned again.
    pub(super) fn adapt<C: Controller>(&mut self, graph: &JumpGraph<C>) {
        let task = self.task;
        self.abandon(false);
        self.rejected.clear();
        self.stamp = graph.stamp;
        // A few marks are kept for links that may come back, as when a gate opens again.
        if self.failures.len() > SPARE_FAILURES && graph.is_baked() {
            let exists = |print| {
                graph
                    .links
                    .iter()
                    .any(|link| link.detail.fingerprint == print)
            };
            self.failures.retain(|&(print, _)| exists(print));
        }
        if let Task::Take { drive, link } = task
            && drive.flight.is_some()
            && let Some(index) = graph
                .links
                .iter()
                .position(|known| known.detail.fingerprint == link)
        {
            self.task = task;
            self.links.push(LinkId(index as u32));
        }
    }

    /// Moves the goal after a target. A new plan is needed only when it is on another platform.
    pub(super) fn watch_target<C: Controller>(
        &mut self,
        &Moment {
            graph,
            ref seen,
            frame,
        }: &Moment<C>,
    ) {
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
                    self.patience = self.patience.max(self.time_to_finish(graph, seen));
                }
            }
            _ => self.needs_plan = true,
        }
    }

    /// Looks for a safe landing after a shove in the air, and says whether there is one.
    pub(super) fn steer_down<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> bool {
        self.pause = RETRY / 4.0;
        let can_land = self.any_landing(router, moment).is_some();
        if can_land {
            self.abandon(false);
        }
        can_land
    }

    /// The way down that ends nearest to the character.
    pub(super) fn any_landing<C: Controller>(
        &self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> Option<Descent> {
        let here = [Goal::Point(moment.seen.position)];
        router
            .plan(
                moment.graph,
                &moment.seen,
                &here,
                &self.preferences,
                true,
                |_| f32::INFINITY,
            )
            .ok()?
            .descent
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

    pub(super) fn plan<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>) {
        let &Moment {
            graph, ref seen, ..
        } = moment;
        self.abandon(false);
        self.needs_plan = false;
        if self.goals.is_empty() {
            self.pick_goal(router, moment);
        }
        let doubt = |link: &Link| {
            if self.failures.is_empty() && self.rejected.is_empty() {
                return 0.0;
            }
            match self
                .failures
                .iter()
                .find(|(known, _)| *known == link.detail.fingerprint)
            {
                _ if self.rejected.contains(&link.detail.fingerprint) => f32::INFINITY,
                Some(&(_, marks)) => TOLLS
                    .get(usize::from(marks))
                    .copied()
                    .unwrap_or(f32::INFINITY),
                None => 0.0,
            }
        };
        let or_nearest = self.preferences.or_nearest || matches!(self.order, Order::Follow { .. });
        let planned = if self.goals.is_empty() {
            Err(NoRoute::Unreachable)
        } else {
            router.plan(
                graph,
                seen,
                &self.goals,
                &self.preferences,
                or_nearest && graph.is_baked(),
                doubt,
            )
        };
        match planned {
            Ok(route) => {
                self.links.extend(route.links.iter().rev());
                (self.spot, self.is_complete) = (route.spot, route.is_complete());
                self.status = Status::Moving;
                match route.descent {
                    Some(descent) => {
                        (self.task, self.patience) = (Task::Descend(descent), RETRY / 2.0)
                    }
                    None => self.begin_next(moment),
                }
            }
            Err(reason) => self.stay_safe(router, moment, reason),
        }
    }

    /// With no route, gets down from the air alive and waits.
    pub(super) fn stay_safe<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
        reason: NoRoute,
    ) {
        let has_doubts = !(self.failures.is_empty() && self.rejected.is_empty());
        let is_stuck = reason == NoRoute::Unreachable
            && has_doubts
            && router
                .plan(
                    moment.graph,
                    &moment.seen,
                    &self.goals,
                    &self.preferences,
                    false,
                    |_| 0.0,
                )
                .is_ok();
        let is_standing = can_rest(moment);
        if !is_standing && let Some(descent) = self.any_landing(router, moment) {
            (self.task, self.patience) = (Task::Descend(descent), RETRY / 2.0);
        }
        self.status = match reason {
            _ if self.order == Order::Stop => Status::Idle,
            _ if is_stuck => Status::Stuck,
            reason => Status::NoRoute(reason),
        };
        self.rejected.clear();
        self.next_goal();
        // The character may be moved while it waits, so it keeps looking.
        (self.needs_plan, self.pause) = (
            self.order != Order::Stop || !is_standing,
            if is_standing { RETRY } else { RETRY / 8.0 },
        );
    }

    /// Takes up the next link in the first manner that rehearses well, or else rejects it.
    pub(super) fn begin_next<C: Controller>(&mut self, moment: &Moment<C>) {
        let &Moment {
            graph, ref seen, ..
        } = moment;
        let Some(link) = self.links.last().and_then(|&id| graph.link(id)) else {
            (self.task, self.patience) = (Task::Finish, self.time_to_finish(graph, seen));
            return;
        };
        let rehearsed =
            |drive: Drive| Some((drive, drive.rehearse(graph, self.links(), seen, self.held)?));
        let chosen = Drive::manners(link)
            .map(|drive| drive.timed(graph, link, seen))
            .find_map(rehearsed);
        // A character that cannot stop has nothing to lose by keeping to the plan.
        match chosen.or_else(|| (!can_rest(moment)).then(|| (Drive::default(), link.seconds + 1.0)))
        {
            Some((drive, seconds)) => {
                (self.task, self.patience) = (
                    Task::Take {
                        drive,
                        link: link.detail.fingerprint,
                    },
                    1.5 * seconds + 2.0,
                );
            }
            None => {
                self.rejected.push(link.detail.fingerprint);
                self.abandon(false);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::fingerprint::Fingerprint;
    use crate::platformer::{Character, Terrain};

    #[test]
    fn marks_against_links_that_are_gone_do_not_pile_up() {
        let terrain = Terrain::from_rows(&["......", "##..##"]).unwrap();
        let graph = JumpGraph::bake(terrain, Character::default()).unwrap();
        let (mut pilot, real) = (Pilot::new(), graph.links[0].detail.fingerprint);
        pilot.blame(real, 3);
        for gone in 0..1000 {
            pilot.blame(Fingerprint::default().with(gone), 1);
            pilot.adapt(&graph);
        }
        assert!(pilot.failures.len() <= SPARE_FAILURES && pilot.failures.contains(&(real, 3)));
    }
}
