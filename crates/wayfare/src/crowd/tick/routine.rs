//! A short cut through thinking, for the many agents that only go on as they did on the last tick.
//!
//! It must come to just what `Tick::think` would. A crowd that has been loaded cannot take it on
//! its first tick, so the tests that save and load at random compare the two.

use super::Tick;
use crate::Cell;
use crate::crowd::aim::Aim;
use crate::crowd::body::Body;
use crate::crowd::progress::Progress;
use crate::crowd::resolver::{Mover, Role, State};
use crate::crowd::roster::Member;
use crate::crowd::routes::RouteId;
use crate::crowd::{Behaviour, Target};

/// What came of one chaser's thinking, which holds for all who went by the same route.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) went_by: RouteId,
    pub(super) route: RouteId,
    pub(super) target: Body,
    pub(super) group: u64,
}

impl Member {
    /// Whether its settings are plain enough for the short cut.
    #[inline]
    pub(super) fn has_plain_settings(&self) -> bool {
        let has_plain_behaviour = match self.agent.behaviour {
            Behaviour::GoTo(_) | Behaviour::Patrol(_) | Behaviour::Wander { .. } => true,
            Behaviour::Chase(Target::Agent(_)) => self.agent.sight.is_none(),
            _ => false,
        };
        has_plain_behaviour && self.agent.movement.size == 1 && self.agent.price.is_none()
    }
}

impl Tick<'_> {
    /// Sets up the movers from one slot on, until it comes to a slot that needs thought. Returns
    /// that slot. The map must be as it was on the last tick.
    #[inline(never)]
    pub(super) fn carry_on(&mut self, first: usize) -> usize {
        let (world, routes, lead) = (self.guide.world, &mut *self.guide.routes, self.lead);
        let (floor, open) = (&self.resolver.floor, &world.grid.footing(1).open().rows);
        let (members, movers) = (&mut self.roster.members, &mut self.resolver.movers);
        let slots = members[first..].iter_mut().zip(&mut movers[first..]);
        for (index, (member, mover)) in (first..).zip(slots) {
            let Some(member) = member else {
                return index;
            };
            let is_routine = member.is_routine & !member.progress.wary & !mover.steered;
            let Some(mut route) = member.went_by.filter(|_| is_routine) else {
                return index;
            };
            let (cell, mut group) = (member.cell, mover.group);
            let is_beyond = |goal: Cell, steps: u32| {
                cell.x.abs_diff(goal.x).max(cell.y.abs_diff(goal.y)) > steps
            };
            let (goal, is_far) = match (&member.mind.aim, lead) {
                (Aim::Touch(_), Some(lead @ Lead { target, .. }))
                    if lead.went_by == route
                        && is_beyond(target.cell, u32::from(target.size) + 2) =>
                {
                    member.mind.track(target);
                    routes.switch(&mut member.route, lead.route);
                    (route, group) = (lead.route, lead.group);
                    (target.cell, true)
                }
                (&Aim::Cell(goal), _) if member.keeps_aim() => (goal, is_beyond(goal, 1)),
                _ => return index,
            };

            let acts = member.pace.acts(&member.agent, self.random);
            *mover = Mover {
                group,
                body: Body::new(cell, 1),
                spot: floor.spot(cell),
                route: Some(route),
                legal: member.agent.movement.allowed(open.around(cell)).0,
                role: if cell == goal {
                    Role::There
                } else {
                    Role::Travel
                },
                state: if acts { State::Open } else { State::Stays },
                acts,
                pushable: !member.agent.immovable,
                stalled: member.progress.stall >= Progress::SETTLING,
                is_far,
                ..Mover::default()
            };
            if cell != goal {
                if acts {
                    mover.prepare_to_follow(Some(goal), &member.progress);
                    self.rescuer.watch(index, &member.progress);
                }
                if self.budget.is_some() {
                    routes.request(route, index, cell, world);
                }
            }
        }
        members.len()
    }
}
