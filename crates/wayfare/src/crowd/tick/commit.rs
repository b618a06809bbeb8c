//! The last stage: takes the steps, and tells what came of them.

use super::Tick;
use crate::crowd::aim::{Aim, touches};
use crate::crowd::resolver::{Mover, Role, State};
use crate::crowd::roster::Member;
use crate::crowd::world::World;
use crate::crowd::{AgentId, Behaviour, Event, Status, Stuck, Target};
use crate::grid::{Steps, Surface};
use crate::{Cell, Direction};

impl Tick<'_> {
    /// Returns whether any agent is now wary.
    pub(super) fn commit(&mut self) -> bool {
        let mut any_wary = false;
        let mut movers = std::mem::take(&mut self.resolver.movers);
        for (index, mover) in movers.iter().enumerate() {
            self.act(index, mover);
            self.take_stock(index, &movers);
            any_wary |= self.report(index, &movers);
            if self.budget.is_some() {
                self.lay_trail(index, mover);
            }
        }
        for mover in &mut movers {
            (mover.state, mover.steered) = (State::Stays, false);
        }
        self.resolver.movers = movers;
        any_wary
    }

    /// Takes an agent's step, or says why there is none.
    #[inline(always)]
    fn act(&mut self, index: usize, mover: &Mover) {
        let agent = self.roster.id(index);
        let obstacle = mover.obstacle.map(|other| self.roster.id(other as usize));
        let Some(member) = &mut self.roster.members[index] else {
            return;
        };
        member.progress.still = member.progress.still.saturating_add(1);
        let event = match (mover.state, mover.role, obstacle) {
            (State::Moves(step), ..) => {
                let (from, to) = (member.cell, member.cell.step(step));
                self.resolver.floor.leave(mover.body, index);
                self.resolver.floor.enter(mover.body.stepped(step), index);
                let effort = if member.agent.slowed_by_cost {
                    effort(member, step, self.guide.world)
                } else {
                    1.0
                };
                member.pace.spend(effort, step.offset());
                (member.cell, member.progress.still) = (to, 0);
                Event::Moved {
                    agent,
                    from,
                    to,
                    pushed: mover.pushed,
                }
            }
            _ if !mover.acts || (mover.scripted && !mover.steered) => Event::Waited { agent },
            (_, _, Some(other)) if mover.wish.best != 0 => {
                if mover.steered {
                    member.pace.spend(1.0, Cell::default());
                }
                Event::Bumped { agent, other }
            }
            _ if mover.wish.best != 0 => Event::Blocked { agent },
            (_, Role::Fail(reason), _) if reason != Stuck::TargetGone => Event::Blocked { agent },
            (_, Role::There, _) if let Some(other) = member.quarry() => {
                member.pace.spend(1.0, Cell::default());
                Event::Bumped { agent, other }
            }
            _ => Event::Waited { agent },
        };
        self.events.push(event);
    }

    /// Updates an agent's status, and announces any change. Returns whether it is wary.
    #[inline(always)]
    fn report(&mut self, index: usize, movers: &[Mover]) -> bool {
        let mover = &movers[index];
        let agent = self.roster.id(index);
        let Some(member) = &mut self.roster.members[index] else {
            return false;
        };
        let world = self.guide.world;
        let quarry = member.quarry();
        let moved_quarry = quarry
            .and_then(|id| movers.get(id.index()))
            .filter(|quarry| !quarry.steered && matches!(quarry.state, State::Moves(_)));
        let is_there = if matches!(mover.state, State::Moves(_)) || moved_quarry.is_some() {
            match moved_quarry {
                Some(quarry) => touches(
                    member.cell,
                    quarry.destination(),
                    member.agent.rule(),
                    world,
                ),
                None => member
                    .mind
                    .aim
                    .is_reached(member.cell, member.agent.rule(), world),
            }
        } else {
            mover.role == Role::There
        };
        let status = match mover.role {
            _ if is_there => match member.agent.behaviour {
                _ if quarry.is_some() => Status::Caught,
                Behaviour::Hold => Status::Idle,
                _ if matches!(member.mind.aim, Aim::Touch(_)) => Status::Idle,
                _ => Status::Arrived,
            },
            Role::Idle if matches!(member.agent.behaviour, Behaviour::Drift) => Status::Moving,
            Role::Idle => Status::Idle,
            Role::Wait => Status::Planning,
            Role::Settled => Status::Settled,
            Role::Fail(reason)
                if reason != Stuck::NoPrice
                    && reason != Stuck::TargetGone
                    && member.is_strolling() =>
            {
                Status::Idle
            }
            Role::Fail(reason) => Status::Stuck(reason),
            Role::Travel
                if !mover.acts
                    && !matches!(
                        member.status,
                        Status::Arrived | Status::Caught | Status::Settled
                    ) =>
            {
                member.status
            }
            Role::Travel | Role::There => {
                member.progress.stuck.map_or(Status::Moving, Status::Stuck)
            }
        };
        if !matches!(
            status,
            Status::Moving | Status::Stuck(Stuck::Jammed | Stuck::Looping)
        ) {
            self.queue.leave(index);
        }
        if std::mem::replace(&mut member.status, status) != status {
            self.events.extend(match status {
                Status::Arrived => Some(Event::Arrived { agent }),
                Status::Settled => Some(Event::Settled { agent }),
                Status::Caught => quarry.map(|target| Event::Caught { agent, target }),
                Status::Stuck(reason) => Some(Event::Stuck { agent, reason }),
                _ => None,
            });
        }
        member.progress.wary
    }

    /// Keeps a stretch of the way in an agent's memory, in case its route goes out of date.
    fn lay_trail(&mut self, index: usize, mover: &Mover) {
        let trail = &mut self.roster.accounts[index].trail;
        let mut is_current = true;
        if let State::Moves(step) = mover.state {
            is_current = trail.first() == Some(step) && !trail.is_short();
            trail.take(step);
        }
        let status = self.roster.members[index]
            .as_ref()
            .map(|member| member.status);
        match (status, mover.route) {
            (Some(Status::Moving | Status::Stuck(Stuck::Jammed)), Some(route))
                if !is_current || trail.first().is_none() =>
            {
                let (mut cell, mut last) = (mover.destination().cell, 0);
                *trail = std::iter::from_fn(|| {
                    // Turning whenever it can keeps the trail near the straight line.
                    let best = self.guide.best(route, cell);
                    let step = Steps(best & !last).next().or(Steps(best).next())?;
                    (cell, last) = (cell.step(step), 1 << step as u8);
                    Some(step)
                })
                .collect();
            }
            (Some(Status::Moving | Status::Stuck(Stuck::Jammed)), _) => {}
            _ => *trail = Default::default(),
        }
    }
}

impl Member {
    /// The agent that it chases, while it knows where that is.
    #[inline]
    fn quarry(&self) -> Option<AgentId> {
        match (&self.agent.behaviour, &self.mind.aim) {
            (
                &(Behaviour::Chase(Target::Agent(id))
                | Behaviour::Greedy {
                    target: Target::Agent(id),
                    ..
                }),
                Aim::Touch(_),
            ) => Some(id),
            _ => None,
        }
    }
}

/// What a step costs an agent, in steps over plain ground.
fn effort(member: &Member, step: Direction, world: &World) -> f32 {
    let walker = world.walker(member.agent.rule());
    let cost = Surface::new(world.grid, walker)
        .map_or(1, |surface| surface.cost(member.cell.step(step)).get());
    walker.movement.step_length(step) as f32 * f32::from(cost)
}
