//! Lets two agents change places where there is no room to pass.
//!
//! Pushing cannot do that: the one pushed ends up trapped in a dead end, or pushes back later.
//! So one backs out to the nearest fork and draws the other after it. The idea is the swap rule
//! of Okumura's "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding" (2023).

use super::{Guide, Mover, Resolver, Role, State};
use crate::crowd::routes::RouteId;
use crate::grid::Steps;
use crate::{Cell, Direction};

/// How far along a corridor an agent looks.
const HORIZON: usize = 256;

/// What lies beyond a cell, for someone who has just stepped onto it.
enum Beyond {
    DeadEnd,
    Corridor(Direction),
    Fork,
}

impl Resolver {
    /// The neighbour, if any, that the agent must back out for instead of taking a step.
    #[inline(never)]
    pub(super) fn partner_to_pass(
        &self,
        index: usize,
        step: Direction,
        strangers: u8,
        guide: &mut Guide,
    ) -> Option<usize> {
        let mover = &self.movers[index];
        let route = mover
            .route
            .filter(|_| mover.wish.best >> step as u8 & 1 == 1)?;
        let cell = mover.body.cell;
        let stranger = |near: Direction| {
            let other = self
                .neighbour(mover, near)
                .filter(|_| strangers >> near as u8 & 1 == 1)?;
            (self.movers[other].body.size == 1 && self.movers[other].acts).then_some(other)
        };
        if let Beyond::Fork = self.beyond(route, cell.step(step), step, guide) {
            return None;
        }

        let can_yield = |other: &Mover| {
            other.state == State::Open && (other.pushable || other.role == Role::Travel)
        };
        let ahead = stranger(step).filter(|&other| {
            let other = &self.movers[other];
            can_yield(other) && self.must_pass(route, other.route, cell, step, guide)
        });
        // One that has further to go down the same corridor has to be let in first.
        let partner = ahead.or_else(|| {
            let mut behind = Steps(strangers & !(1 << step as u8)).filter_map(stranger);
            behind.find(|&other| {
                (self.movers[other].route)
                    .is_some_and(|theirs| self.must_pass(theirs, Some(route), cell, step, guide))
            })
        })?;
        self.has_fork_behind(route, cell, step, guide)
            .then_some(partner)
    }

    /// Whether a walker that enters a corridor by `step` from `cell` would push the one ahead of
    /// it to somewhere that it has to come back from.
    fn must_pass(
        &self,
        walker: RouteId,
        ahead: Option<RouteId>,
        mut cell: Cell,
        mut step: Direction,
        guide: &mut Guide,
    ) -> bool {
        for _ in 0..HORIZON {
            let best = guide.best(walker, cell);
            let next = cell.step(step);
            let turns_back = |guide: &mut Guide| {
                ahead.map(|route| guide.best(route, next) >> step.opposite() as u8 & 1 == 1)
            };
            if best >> step as u8 & 1 == 0 {
                return best == 0 && turns_back(guide) == Some(true);
            }
            match self.beyond(walker, next, step, guide) {
                Beyond::Fork => return false,
                Beyond::DeadEnd => return turns_back(guide) != Some(false),
                Beyond::Corridor(onward) => (cell, step) = (next, onward),
            }
        }
        false
    }

    /// Whether backing away from a step leads to a fork, where two can pass.
    fn has_fork_behind(
        &self,
        route: RouteId,
        mut cell: Cell,
        step: Direction,
        guide: &Guide,
    ) -> bool {
        let mut arrival = step.opposite();
        for _ in 0..HORIZON {
            match self.beyond(route, cell, arrival, guide) {
                Beyond::Fork => return true,
                Beyond::DeadEnd => return false,
                Beyond::Corridor(onward) => (cell, arrival) = (cell.step(onward), onward),
            }
        }
        false
    }

    #[inline(always)]
    fn beyond(&self, route: RouteId, cell: Cell, arrival: Direction, guide: &Guide) -> Beyond {
        let mut exits = guide.steps(route, cell) & !(1 << arrival.opposite() as u8);
        let spot = self.floor.spot(cell);
        let taken = self.floor.occupied(spot, exits);
        if (exits & !taken).count_ones() >= 2 {
            return Beyond::Fork;
        }
        // A niche in which an agent has come to rest is no place to step aside into.
        for exit in Steps(taken) {
            let is_there = |other: usize| {
                self.movers[other].role == Role::There && self.movers[other].legal.is_power_of_two()
            };
            exits &= !(u8::from(
                self.floor
                    .occupant(self.floor.step(spot, exit))
                    .is_some_and(is_there),
            ) << exit as u8);
        }
        match Steps(exits).next() {
            None => Beyond::DeadEnd,
            Some(exit) if exits.is_power_of_two() => Beyond::Corridor(exit),
            Some(_) => Beyond::Fork,
        }
    }

    /// Has the partner follow into the cell that the agent backs out of, if it can.
    pub(super) fn draw_after(&mut self, index: usize, partner: usize) {
        let (mover, other) = (self.movers[index], self.movers[partner]);
        let Some(step) = Direction::toward(other.body.cell, mover.body.cell) else {
            return;
        };
        let is_able = other.state == State::Open && other.legal >> step as u8 & 1 == 1;
        let is_free = self
            .floor
            .claimant(mover.spot)
            .or(self.crossing(other.spot, step))
            .is_none();
        if is_able && is_free && (other.pushable || other.wishes(step)) {
            self.floor.claim(mover.spot, Some(step));
            self.movers[partner].state = State::Moves(step);
            self.movers[partner].pushed = !other.wishes(step);
        }
    }
}
