//! From an agent's behaviour to its role and route for one tick.

use super::Tick;
use super::routine::Lead;
use crate::crowd::aim::Aim;
use crate::crowd::body::Body;
use crate::crowd::floor::Floor;
use crate::crowd::mind::Intent;
use crate::crowd::progress::Progress;
use crate::crowd::resolver::{Mover, Role, State, Wish};
use crate::crowd::roster::Member;
use crate::crowd::world::World;
use crate::crowd::{Behaviour, Event, Stuck, Target};
use crate::{Cell, Direction};

impl Tick<'_> {
    /// Runs a behaviour, and sets up the agent's mover with a role and a route.
    #[inline(always)]
    pub(super) fn think(&mut self, index: usize) {
        let world = self.guide.world;
        let target = self.target_of(index);
        let is_post_taken = self.is_post_taken(index);
        let agent = self.roster.id(index);
        let mover = &mut self.resolver.movers[index];
        let Some(member) = &mut self.roster.members[index] else {
            *mover = Mover::default();
            return;
        };
        let was_routine = std::mem::take(&mut member.is_routine);
        if !mover.steered {
            let acts = member.pace.acts(&member.agent, self.random);
            *mover = standing(member, acts, &self.resolver.floor, world);
        }

        if world.prices.walker(member.agent.rule()).is_err() {
            mover.role = Role::Fail(Stuck::NoPrice);
            return self.guide.routes.release(&mut member.route);
        }
        let saw = member.mind.sees;
        let intent = member.think(target, world, self.random);
        if member.mind.sees != saw
            && member.agent.sight.is_some()
            && let Some(Target::Agent(target)) = member.agent.behaviour.target()
        {
            self.events.push(if saw {
                Event::Lost { agent, target }
            } else {
                Event::Spotted { agent, target }
            });
        }

        let aim = &member.mind.aim;
        let fingerprint = aim.fingerprint();
        mover.role = match intent {
            Intent::Idle => Role::Idle,
            Intent::Fail(reason) => Role::Fail(reason),
            Intent::Step(_) => Role::Travel,
            _ if is_post_taken => Role::Idle,
            _ if !world.grid.contains(member.cell) => Role::Fail(Stuck::NoPath),
            _ if aim.is_reached(member.cell, member.agent.rule(), world) => Role::There,
            _ => Role::Travel,
        };
        mover.stalled = member.progress.stall >= Progress::SETTLING;
        if !matches!(aim, Aim::Away(..)) && !matches!(member.agent.behaviour, Behaviour::Hold) {
            mover.group = fingerprint;
        }
        if mover.role == Role::Travel && !mover.steered {
            match intent {
                Intent::Step(direction) => mover.wish = Wish::only(direction),
                Intent::Greedy(order) => {
                    // On a cell, the signs are those of the top left; on a body, of the gap.
                    let heading = match *aim {
                        Aim::Cell(cell) => Direction::toward(member.cell, cell),
                        _ => target.and_then(|target| member.body().toward(target)),
                    };
                    mover.wish = Wish {
                        order: Some(order),
                        ..heading.map(Wish::only).unwrap_or_default()
                    };
                    mover.wish.heading = heading;
                }
                _ => {}
            }
        }
        if intent != Intent::Follow || !matches!(mover.role, Role::Travel | Role::There) {
            return self.guide.routes.release(&mut member.route);
        }
        let route = self.guide.routes.hold(member, fingerprint, world);
        mover.route = Some(route);
        if mover.role == Role::Travel && mover.acts && !mover.steered {
            let goal = member.mind.aim.body(1).map(|aim| aim.cell);
            mover.prepare_to_follow(goal, &member.progress);
            self.rescuer.watch(index, &member.progress);
        }
        member.is_routine = member.has_plain_settings() && !member.progress.wary && !mover.in_wall;
        if was_routine
            && member.is_routine
            && let (Some(went_by), &Aim::Touch(target)) = (member.went_by, &member.mind.aim)
        {
            let group = mover.group;
            self.lead = Some(Lead {
                went_by,
                route,
                target,
                group,
            });
        }
        if self.budget.is_some() && mover.role == Role::Travel {
            self.guide.routes.request(route, index, member.cell, world);
        }
    }

    /// Where an agent's target is, after any step that the game has steered it by.
    #[inline(always)]
    fn target_of(&self, index: usize) -> Option<Body> {
        match self.roster.members[index]
            .as_ref()?
            .agent
            .behaviour
            .target()?
        {
            Target::Cell(cell) => Some(Body::new(cell, 1)),
            Target::Agent(id) => {
                let body = self.roster.get(id)?.body();
                Some(match self.resolver.movers[id.index()].state {
                    State::Moves(direction) => body.stepped(direction),
                    _ => body,
                })
            }
        }
    }

    /// Whether an agent holds a post that another has come to stand on as its own goal. It waits
    /// for that one to leave, as the two would otherwise push each other off in turn.
    #[inline(always)]
    fn is_post_taken(&self, index: usize) -> bool {
        let Some(member) = &self.roster.members[index] else {
            return false;
        };
        let (Behaviour::Hold, &Aim::Cell(post)) = (&member.agent.behaviour, &member.mind.aim)
        else {
            return false;
        };
        let others = Body::new(post, member.agent.movement.size)
            .cells()
            .filter_map(|cell| self.resolver.floor.at(cell));
        let mut others = others
            .filter(|&other| other != index)
            .filter_map(|other| self.roster.members[other].as_ref());
        others.any(|other| {
            other
                .mind
                .aim
                .is_reached(other.cell, other.agent.rule(), self.guide.world)
        })
    }
}

/// The mover of an agent that as yet wishes for nothing.
#[inline(always)]
pub(super) fn standing(member: &Member, acts: bool, floor: &Floor, world: &World) -> Mover {
    let spot = floor.find(member.cell);
    let (fits, legal) = match spot {
        Some(_) => world.footing(member.cell, member.agent.rule()),
        None => (false, 0),
    };
    Mover {
        body: member.body(),
        // One that is off the map has no steps, so any spot with a frame round it will do.
        spot: spot.unwrap_or(floor.spot(Cell::default())),
        legal,
        in_wall: !fits,
        state: if acts { State::Open } else { State::Stays },
        acts,
        pushable: member.agent.is_pushable(),
        ..Mover::default()
    }
}
