//! How things stand with an agent once it has acted.

use crate::crowd::aim::{Aim, touches};
use crate::crowd::resolver::{Mover, Role};
use crate::crowd::roster::Member;
use crate::crowd::world::World;
use crate::crowd::{AgentId, Behaviour, Event, Status, Stuck, Target};

/// Updates an agent's status, and gives the event that announces any change.
#[inline(always)]
pub(super) fn report(
    member: &mut Member,
    agent: AgentId,
    movers: &[Mover],
    world: &World,
) -> Option<Event> {
    let (mover, quarry, rule) = (&movers[agent.index()], member.quarry(), member.agent.rule());
    let moved_quarry = quarry
        .and_then(|id| movers.get(id.index()))
        .filter(|quarry| !quarry.steered && quarry.step().is_some());
    let is_there = match (moved_quarry, mover.step()) {
        (Some(quarry), _) => touches(member.cell, quarry.destination(), rule, world),
        (None, Some(_)) => member.mind.aim.is_reached(member.cell, rule, world),
        (None, None) => mover.role == Role::There,
    };
    let was_at_rest = matches!(
        member.status,
        Status::Arrived | Status::Caught | Status::Settled
    );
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
        Role::Fail(reason @ (Stuck::NoPrice | Stuck::TargetGone)) => Status::Stuck(reason),
        Role::Fail(_) if member.is_strolling() => Status::Idle,
        Role::Fail(reason) => Status::Stuck(reason),
        Role::Travel if !mover.acts && !was_at_rest => member.status,
        Role::Travel | Role::There => member.progress.stuck.map_or(Status::Moving, Status::Stuck),
    };
    if std::mem::replace(&mut member.status, status) == status {
        return None;
    }
    match status {
        Status::Arrived => Some(Event::Arrived { agent }),
        Status::Settled => Some(Event::Settled { agent }),
        Status::Caught => quarry.map(|target| Event::Caught { agent, target }),
        Status::Stuck(reason) => Some(Event::Stuck { agent, reason }),
        _ => None,
    }
}

impl Member {
    /// The agent that it chases, while it knows where that is.
    #[inline]
    pub(super) fn quarry(&self) -> Option<AgentId> {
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
