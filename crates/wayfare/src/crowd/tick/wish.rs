//! From a role and a route to the steps that an agent would like to take.

use std::hint::select_unpredictable;

use super::Tick;
use crate::crowd::aim::Aim;
use crate::crowd::progress::Progress;
use crate::crowd::resolver::{Mover, Role, State, Wish, beside};
use crate::crowd::roster::Member;
use crate::crowd::routes::RouteId;
use crate::crowd::world::World;
use crate::crowd::{Behaviour, Stuck};
use crate::grid::{Steps, Surface};
use crate::{Cell, Direction};

impl Mover {
    /// Takes from a member what its wish will need. A pass over the movers alone then leaves them
    /// in the processor's cache for the resolver.
    #[inline(always)]
    pub(super) fn prepare_to_follow(&mut self, goal: Option<Cell>, progress: &Progress) {
        self.wish.heading = goal.and_then(|goal| bearing(self.body.cell, goal));
        (self.wish.insists, self.jostles) = (!progress.resigned, progress.jostles);
    }
}

impl Tick<'_> {
    /// Reads a traveller's wish off its route, and gives it a place in the queue.
    #[inline(always)]
    pub(super) fn wish(&mut self, index: usize) {
        let mover = &self.resolver.movers[index];
        if let Some(route) = mover.route
            && mover.role == Role::Travel
            && mover.acts
            && !mover.steered
        {
            self.follow_route(index, route);
        }
        let mover = &self.resolver.movers[index];
        if mover.in_wall && mover.state == State::Open && mover.role != Role::Travel {
            self.leave_wall(index);
        }
        let mover = &self.resolver.movers[index];
        if mover.wish.best != 0 && !mover.steered && !self.queue.holds(index) {
            let aim = self.roster.members[index]
                .as_ref()
                .and_then(|member| member.mind.aim.body(1));
            let distance = aim.map_or(0, |aim| {
                let (across, down) = mover.body.gaps(aim);
                across.saturating_add(down)
            });
            // Letting the longest journeys go first brings the whole crowd in soonest.
            let rank = !distance;
            self.queue
                .join(index, u64::from(rank) << 32 | u64::from(self.random.bits()));
        }
    }

    #[inline(always)]
    fn follow_route(&mut self, index: usize, route: RouteId) {
        let mover = &mut self.resolver.movers[index];
        let best = self.guide.best(route, mover.body.cell);
        let (member, world) = (|| self.roster.members[index].as_ref(), self.guide.world);
        if best == 0 {
            mover.role = member().map_or(Role::Idle, |member| why_no_step(member, world));
            mover.wish = Wish::default();
            return;
        }
        let mut aside = beside(best, 1) & !best & mover.legal;
        if mover.jostles && self.random.chance(0.5) {
            aside |= beside(best, 2) & !best & mover.legal;
        }
        if !world.is_even && aside != 0 {
            aside = member().map_or(0, |member| no_dearer(aside, best, member, world));
        }
        (mover.wish.best, mover.wish.aside) = (best, aside);
    }

    /// Has an agent that a wall was built on step out of it, toward its aim if that is possible.
    #[cold]
    fn leave_wall(&mut self, index: usize) {
        let world = self.guide.world;
        let (mover, Some(member)) = (
            &mut self.resolver.movers[index],
            &self.roster.members[index],
        ) else {
            return;
        };
        if mover.legal == 0 || matches!(member.agent.behaviour, Behaviour::Manual) {
            return;
        }
        let leads_on = |step: &Direction| {
            let cell = member.cell.step(*step);
            member.mind.aim.is_reached(cell, member.agent.rule(), world)
                || mover
                    .route
                    .is_some_and(|route| self.guide.best(route, cell) != 0)
        };
        let onward: Steps = Steps(mover.legal).filter(leads_on).collect();
        let best = if onward.is_empty() {
            mover.legal
        } else {
            onward.0
        };
        let heading = member
            .mind
            .aim
            .body(1)
            .and_then(|aim| bearing(member.cell, aim.cell));
        mover.wish = Wish {
            best,
            heading,
            insists: true,
            ..Wish::default()
        };
        if mover.role != Role::There {
            mover.role = Role::Travel;
        }
    }
}

/// The role of an agent whose route has no step for it.
#[cold]
fn why_no_step(member: &Member, world: &World) -> Role {
    let walker = world.walker(member.agent.rule());
    let goals = match &member.mind.aim {
        Aim::Away(..) => return Role::Idle,
        Aim::Cell(cell) => std::slice::from_ref(cell),
        Aim::Any(cells) => cells,
        Aim::Nothing | Aim::Touch(_) => &[member.cell],
    };
    Role::Fail(if !goals.iter().any(|&goal| world.grid.contains(goal)) {
        Stuck::GoalOffMap
    } else if !matches!(member.mind.aim, Aim::Touch(_))
        && !goals.iter().any(|&goal| world.grid.fits(goal, walker))
    {
        Stuck::GoalBlocked
    } else if member.progress.wary {
        Stuck::Jammed
    } else {
        Stuck::NoPath
    })
}

/// Those sidesteps that lead onto no dearer ground than the route itself does.
#[inline]
fn no_dearer(aside: u8, best: u8, member: &Member, world: &World) -> u8 {
    let walker = world.walker(member.agent.rule());
    match Surface::new(world.grid, walker) {
        Ok(surface) if surface.cost_range().0 != surface.cost_range().1 => {
            let cost = |step| surface.cost(member.cell.step(step)).get();
            let most = Steps(best)
                .map(cost)
                .fold(surface.cost(member.cell).get(), u8::max);
            Steps(aside)
                .filter(|&step| cost(step) <= most)
                .collect::<Steps>()
                .0
        }
        _ => aside,
    }
}

/// The direction nearest to the straight line between two cells.
#[inline]
fn bearing(from: Cell, to: Cell) -> Option<Direction> {
    let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let x = select_unpredictable(across < down / 2, from.x, to.x);
    let y = select_unpredictable(down < across / 2, from.y, to.y);
    Direction::toward(from, Cell::new(x, y))
}
