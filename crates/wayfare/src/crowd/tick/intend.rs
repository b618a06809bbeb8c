//! The stages in which agents make up their minds.

use super::Tick;
use super::think::standing;
use crate::crowd::resolver::{Mover, Role, Wish};
use crate::crowd::roster::Member;
use crate::crowd::trail::Trail;
use crate::grid::Steps;

impl Tick<'_> {
    /// Decides the steps that the game has chosen, while everyone else stands still.
    pub(super) fn steer(&mut self, steered: &mut Vec<u32>) {
        // The order in which the game steered them is no right of way.
        steered.sort_unstable();
        steered.dedup();
        let is_steered = |member: &Option<Member>| {
            member
                .as_ref()
                .is_some_and(|member| member.steered.is_some())
        };
        steered.retain(|&index| is_steered(&self.roster.members[index as usize]));
        self.random.shuffle(steered);
        for index in steered.iter().map(|&index| index as usize) {
            let Some(member) = &mut self.roster.members[index] else {
                continue;
            };
            let acts = member.pace.acts(&member.agent, self.random);
            let step = member.steered.take_if(|_| acts);
            self.resolver.movers[index] = Mover {
                steered: true,
                wish: step.map(Wish::only).unwrap_or_default(),
                ..standing(member, acts, &self.resolver.floor, self.guide.world)
            };
        }
        for &index in steered.iter() {
            self.resolver.resolve(index as usize, &mut self.guide);
        }
    }

    /// Finds what each agent wishes to do, and queues those that set out.
    pub(super) fn intend(&mut self, is_map_same: bool) {
        let slots = 0..self.roster.members.len();
        let mut index = 0;
        while let Some(member) = self.roster.members.get(index) {
            if is_map_same && member.as_ref().is_some_and(|member| member.is_routine) {
                index = self.carry_on(index);
            }
            if index < slots.end {
                self.think(index);
                index += 1;
            }
        }
        let (routes, world) = (&mut *self.guide.routes, self.guide.world);
        let agents = self.roster.len();
        if (self.budget.as_mut()).is_some_and(|budget| !budget.spend(agents, routes, world)) {
            slots.clone().for_each(|index| self.keep_waiting(index));
        }
        self.guide.routes.close_requests();
        self.guide.routes.sweep();
        for index in slots {
            self.wish(index);
        }
        self.queue.close_up();
    }

    /// Gives an agent its trail to go by, if the budget has not run to its route.
    fn keep_waiting(&mut self, index: usize) {
        let (mover, routes) = (&mut self.resolver.movers[index], &mut *self.guide.routes);
        let Some(route) = mover.route.take_if(|route| routes.is_awaited(*route)) else {
            return;
        };
        let mut trail = self.roster.trail(index, routes);
        if mover.role == Role::Travel && mover.acts && !mover.steered {
            let next = |trail: Trail| {
                trail
                    .first()
                    .filter(|&step| Steps(mover.legal).contains(step))
            };
            // One that only strolls can as well wait.
            let is_strolling = self.roster.members[index]
                .as_ref()
                .is_some_and(Member::is_strolling);
            if let (None, false, Some(budget)) = (next(trail), is_strolling, &mut self.budget) {
                let (from, agents) = ((route, mover.body.cell), self.roster.len());
                trail = budget
                    .scout(from, agents, routes, self.guide.world)
                    .unwrap_or(trail);
            }
            match next(trail) {
                Some(step) => {
                    mover.wish = Wish {
                        insists: true,
                        ..Wish::only(step)
                    }
                }
                None => (mover.role, mover.wish) = (Role::Wait, Wish::default()),
            }
        }
        self.roster.trails[index] = trail;
    }
}
