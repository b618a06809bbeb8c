//! The last stage: takes the steps, and tells what came of them.

use super::Tick;
use super::remedy::seek_remedy;
use super::report::report;
use crate::crowd::floor::Floor;
use crate::crowd::resolver::{Guide, Mover, Role, State};
use crate::crowd::roster::Member;
use crate::crowd::trail::Trail;
use crate::crowd::world::World;
use crate::crowd::{AgentId, Event, Status, Stuck};
use crate::grid::Surface;
use crate::{Cell, Direction};

impl Tick<'_> {
    /// Returns whether any agent is now wary.
    #[inline(never)]
    pub(super) fn commit(&mut self) -> bool {
        let (mut any_wary, world) = (false, self.guide.world);
        let (movers, floor) = (&self.resolver.movers[..], &mut self.resolver.floor);
        let members = &mut self.roster.members[..movers.len()];
        let generations = &self.roster.generations[..movers.len()];
        let id = |index: usize| AgentId {
            index: index as u32,
            generation: generations[index],
        };
        for (index, mover) in movers.iter().enumerate() {
            let Some(member) = &mut members[index] else {
                continue;
            };
            self.events
                .push(member.act(mover, id(index), id, floor, world));
            if member.take_stock(mover, world.tick) {
                seek_remedy(index, members, movers);
            }
            let Some(member) = &mut members[index] else {
                continue;
            };
            any_wary |= member.progress.wary;
            let is_on_way = (mover.role == Role::Travel) & matches!(member.status, Status::Moving);
            if !(is_on_way & mover.is_far & member.progress.stuck.is_none()) {
                self.events.extend(report(member, id(index), movers, world));
                if !matches!(
                    member.status,
                    Status::Moving | Status::Stuck(Stuck::Jammed | Stuck::Looping)
                ) {
                    self.queue.leave(index);
                }
            }
            member.went_by = mover.route;
            if self.budget.is_some() {
                keep_trail(
                    member,
                    mover,
                    &mut self.roster.trails,
                    index,
                    &mut self.guide,
                );
            }
        }
        for mover in &mut self.resolver.movers {
            (mover.state, mover.steered) = (State::Stays, false);
        }
        any_wary
    }
}

impl Member {
    /// Takes its step, or says why there is none.
    #[inline(always)]
    fn act(
        &mut self,
        mover: &Mover,
        agent: AgentId,
        id: impl Fn(usize) -> AgentId,
        floor: &mut Floor,
        world: &World,
    ) -> Event {
        if let State::Moves(step) = mover.state {
            let (from, to) = (self.cell, self.cell.step(step));
            floor.shift(mover.body, mover.spot, step, agent.index());
            let effort = if self.agent.slowed_by_cost {
                effort(self, step, world)
            } else {
                1.0
            };
            self.pace.spend(effort, step.offset());
            (self.cell, self.progress.still) = (to, 0);
            return Event::Moved {
                agent,
                from,
                to,
                pushed: mover.pushed,
            };
        }
        self.progress.still = self.progress.still.saturating_add(1);
        match (mover.role, mover.obstacle) {
            _ if !mover.acts || (mover.scripted && !mover.steered) => Event::Waited { agent },
            (_, Some(other)) if mover.wish.best != 0 => {
                if mover.steered {
                    self.pace.spend(1.0, Cell::default());
                }
                let other = id(other as usize);
                Event::Bumped { agent, other }
            }
            _ if mover.wish.best != 0 => Event::Blocked { agent },
            (Role::Fail(reason), _) if reason != Stuck::TargetGone => Event::Blocked { agent },
            (Role::There, _) if let Some(other) = self.quarry() => {
                self.pace.spend(1.0, Cell::default());
                Event::Bumped { agent, other }
            }
            _ => Event::Waited { agent },
        }
    }
}

/// Sees to it that an agent has a trail to go by if its route goes out of date.
#[inline(always)]
fn keep_trail(
    member: &Member,
    mover: &Mover,
    trails: &mut [Trail],
    index: usize,
    guide: &mut Guide,
) {
    let Some(route) = mover.route else {
        match mover.step() {
            _ if member.route.is_none() => trails[index] = Trail::default(),
            Some(step) => trails[index].take(step),
            None => {}
        }
        return;
    };
    // A trail must not depend on how much of the route happens to be at hand. If the agent has
    // kept to steps that it read off the route, that covers its cell already.
    let is_covered = match mover.step() {
        Some(step) => mover.wish.best >> step as u8 & 1 == 1,
        None => mover.wish.best != 0 || mover.role == Role::There,
    };
    if !is_covered || mover.steered || mover.in_wall {
        guide.best(route, member.cell);
    }
}

/// What a step costs an agent, in steps over plain ground.
fn effort(member: &Member, step: Direction, world: &World) -> f32 {
    let walker = world.walker(member.agent.rule());
    let cost = Surface::new(world.grid, walker)
        .map_or(1, |surface| surface.cost(member.cell.step(step)).get());
    walker.movement.step_length(step) as f32 * f32::from(cost)
}
