use super::choice::Choices;
use super::{Mover, Role, State};
use crate::crowd::floor::{Floor, Spot};
use crate::crowd::routes::{RouteId, Routes};
use crate::crowd::world::World;
use crate::{Cell, Direction};

/// The longest chain of agents that one can push, which bounds the depth of the call stack.
const LONGEST_CHAIN: u32 = 512;

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Resolver {
    pub(in crate::crowd) floor: Floor,
    /// By slot. Between ticks, each is in the state `Stays`.
    pub(in crate::crowd) movers: Vec<Mover>,
    /// This tick's chance, for ties.
    pub(in crate::crowd) salt: u64,
    /// Whether nearly all are mates, and those at the edge of that pack have been marked.
    pub(in crate::crowd) has_pack: bool,
    depth: u32,
    /// How many large bodies are in the chain.
    large: u32,
}

/// Answers questions about routes.
pub(in crate::crowd) struct Guide<'a> {
    pub(in crate::crowd) routes: &'a mut Routes,
    pub(in crate::crowd) world: &'a World<'a>,
}

impl Guide<'_> {
    #[inline(always)]
    pub(in crate::crowd) fn best(&mut self, route: RouteId, cell: Cell) -> u8 {
        self.routes.best(route, cell, self.world)
    }

    #[inline(always)]
    pub(in crate::crowd) fn steps(&self, route: RouteId, cell: Cell) -> u8 {
        self.routes.steps(route, cell, self.world)
    }
}

/// How hard an agent presses on one that stands in its way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Press {
    /// It waits to see whether the other leaves of its own accord.
    Ask,
    /// It pushes all but those whom it queues behind.
    Push,
    /// It is being pushed itself, and pushes anyone.
    Shove,
}

impl Resolver {
    /// Decides an agent's step, unless that is done already.
    #[inline]
    pub(in crate::crowd) fn resolve(&mut self, index: usize, guide: &mut Guide) {
        if self.movers[index].state == State::Open {
            self.decide(index, None, guide);
        }
    }

    /// Has an undecided agent take a given step if that can be done, and says whether it could.
    pub(in crate::crowd) fn command(
        &mut self,
        index: usize,
        direction: Direction,
        guide: &mut Guide,
    ) -> bool {
        let mover = &self.movers[index];
        if mover.state != State::Open || mover.legal >> direction as u8 & 1 == 0 {
            return false;
        }
        let has_moved = self.attempt(index, direction, Press::Shove, guide).is_ok();
        self.movers[index].state = if has_moved {
            State::Moves(direction)
        } else {
            State::Open
        };
        has_moved
    }

    /// Decides the step of an agent that may have been pushed by another.
    fn decide(&mut self, index: usize, pusher: Option<usize>, guide: &mut Guide) {
        let mut choices = Choices::new(
            &self.movers[index],
            pusher.map(|pusher| &self.movers[pusher]),
        );
        let own_press = if self.movers[index].wish.insists {
            Press::Push
        } else {
            Press::Ask
        };
        let press = if pusher.is_some() {
            Press::Shove
        } else {
            own_press
        };

        let company = self.company(index);
        let mut next = self.choose(index, company, &mut choices, guide);
        let partner = next
            .filter(|_| company.strangers != 0)
            .and_then(|first| self.partner_to_pass(index, first, company.strangers, guide));
        if let Some(partner) = partner {
            self.movers[index].obstacle = Some(partner as u32);
            choices = Choices::retreating(&self.movers[index], pusher.is_some());
            next = self.choose(index, company, &mut choices, guide);
        }
        while let Some(direction) = next {
            match self.attempt(index, direction, press, guide) {
                Ok(()) => {
                    let mover = &mut self.movers[index];
                    mover.state = State::Moves(direction);
                    mover.pushed = pusher.is_some() && !mover.wishes(direction);
                    if let Some(partner) =
                        partner.filter(|_| mover.wish.best >> direction as u8 & 1 == 0)
                    {
                        self.draw_after(index, partner);
                    }
                    return;
                }
                Err(other) => _ = self.movers[index].obstacle.get_or_insert(other as u32),
            }
            next = self.choose(index, company, &mut choices, guide);
        }
        self.movers[index].state = State::Stays;
    }

    /// Claims a step and clears the way for it, or else names who prevents it.
    #[inline(always)]
    fn attempt(
        &mut self,
        index: usize,
        direction: Direction,
        press: Press,
        guide: &mut Guide,
    ) -> Result<(), usize> {
        let Mover { body, spot, .. } = self.movers[index];
        if body.size > 1 {
            return self.attempt_large(index, direction, press, guide);
        }
        let to = self.floor.step(spot, direction);
        if let Some(other) = self.floor.claimant(to) {
            return Err(other);
        }
        if let Some(other) = self.crossing(spot, direction) {
            return Err(other);
        }
        self.movers[index].state = State::Trying(direction);
        self.floor.claim(to, Some(direction));
        match self.floor.occupant(to) {
            Some(other) if !self.clears(other, body.cell.step(direction), index, press, guide) => {
                self.floor.claim(to, None);
                Err(other)
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn attempt_large(
        &mut self,
        index: usize,
        direction: Direction,
        press: Press,
        guide: &mut Guide,
    ) -> Result<(), usize> {
        let edge = self.movers[index].body.entering(direction);
        for spot in edge.clone().map(|cell| self.floor.spot(cell)) {
            let stays = |other: &usize| self.movers[*other].state == State::Stays;
            if let Some(other) = self
                .floor
                .claimant(spot)
                .or(self.floor.occupant(spot).filter(stays))
            {
                return Err(other);
            }
        }
        self.movers[index].state = State::Trying(direction);
        edge.clone()
            .for_each(|cell| self.floor.claim(self.floor.spot(cell), Some(direction)));
        self.large += 1;
        let obstacle = edge.clone().find_map(|cell| {
            let other = self.floor.at(cell)?;
            (!self.clears(other, cell, index, press, guide)).then_some(other)
        });
        self.large -= 1;
        let Some(other) = obstacle else {
            return Ok(());
        };
        edge.for_each(|cell| self.floor.claim(self.floor.spot(cell), None));
        Err(other)
    }

    /// Whether the `other` will be off a cell that the agent at `index` has claimed.
    #[inline(always)]
    fn clears(
        &mut self,
        other: usize,
        cell: Cell,
        index: usize,
        press: Press,
        guide: &mut Guide,
    ) -> bool {
        let (mover, occupant) = (&self.movers[index], &self.movers[other]);
        match occupant.state {
            State::Stays => return false,
            // A ring of agents may all step on together. With a large body in it, one branch of
            // the chain could succeed and another fail, so that the first would stay after all.
            State::Trying(_) => return self.large == 0 && occupant.destination() != mover.body,
            State::Moves(_) => {}
            State::Open => {
                let may_push = press == Press::Shove
                    || (press == Press::Push && !mover.queues_behind(occupant));
                let pusher = (may_push && occupant.pushable).then_some(index);
                // One at rest is left undecided, so that someone who may push it still can.
                let rests =
                    occupant.scripted || (occupant.role != Role::Travel && !occupant.steered);
                if self.depth >= LONGEST_CHAIN || (pusher.is_none() && rests) {
                    return false;
                }
                self.depth += 1;
                self.decide(other, pusher, guide);
                self.depth -= 1;
            }
        }
        !self.movers[other].destination().covers(cell)
    }

    /// Whoever steps across a diagonal step's path, from one side of it to the other.
    #[inline(always)]
    pub(super) fn crossing(&self, from: Spot, direction: Direction) -> Option<usize> {
        if !direction.is_diagonal() {
            return None;
        }
        let side = |turn| self.floor.step(from, direction.turned(turn));
        let (left, right) = (side(-1), side(1));
        let passes = |from, to| {
            (self.floor.claimant(to)).filter(|&other| self.floor.occupant(from) == Some(other))
        };
        passes(left, right).or(passes(right, left))
    }
}
