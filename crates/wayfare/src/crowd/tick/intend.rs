//! The stages in which agents make up their minds.

use super::Tick;
use crate::crowd::aim::Aim;
use crate::crowd::body::Body;
use crate::crowd::floor::Floor;
use crate::crowd::mind::{Intent, Senses};
use crate::crowd::progress::Progress;
use crate::crowd::resolver::{Mover, Role, State, Wish};
use crate::crowd::roster::Member;
use crate::crowd::routes::RouteId;
use crate::crowd::world::World;
use crate::crowd::{Behaviour, Event, Stuck, Target};
use crate::grid::{Steps, Surface};
use crate::{Cell, Direction};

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
    pub(super) fn intend(&mut self) {
        let slots = 0..self.roster.members.len();
        if self.budget.is_none() {
            for index in slots {
                self.think(index);
                self.wish(index);
            }
        } else {
            slots.clone().for_each(|index| self.think(index));
            if let Some(budget) = &mut self.budget {
                budget.spend(
                    self.guide.routes,
                    &self.resolver.movers,
                    self.guide.world,
                    self.number,
                );
            }
            slots.for_each(|index| self.wish(index));
        }
        self.queue.close_up();
    }

    /// Runs a behaviour, and sets up the agent's mover with a role and a route.
    #[inline(always)]
    fn think(&mut self, index: usize) {
        let world = self.guide.world;
        let target = self.target_of(index);
        let is_post_taken = self.is_post_taken(index);
        let agent = self.roster.id(index);
        let mover = &mut self.resolver.movers[index];
        let Some(member) = &mut self.roster.members[index] else {
            *mover = Mover::default();
            return;
        };
        if !mover.steered {
            let acts = member.pace.acts(&member.agent, self.random);
            *mover = standing(member, acts, &self.resolver.floor, world);
        }

        let Ok(walker) = world
            .prices
            .walker(member.agent.movement, member.agent.price)
        else {
            mover.role = Role::Fail(Stuck::NoPrice);
            return self.guide.routes.release(&mut member.route);
        };
        let saw = member.mind.sees;
        let intent = member.think(&mut Senses {
            grid: world.grid,
            walker,
            target,
            random: self.random,
        });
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
            _ if aim.is_reached(member.cell, world.grid, walker) => Role::There,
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
        if let Some(budget) = &self.budget
            && self.roster.accounts[index].receipt == budget.receipt(self.guide.routes, route)
        {
            self.guide.routes.mark_paid(route, self.number);
        }
    }

    /// Where an agent's target is, after any step that the game has steered it by.
    #[inline]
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
    #[inline]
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
            other.mind.aim.is_reached(
                other.cell,
                self.guide.world.grid,
                other.agent.movement.into(),
            )
        })
    }

    /// Reads a traveller's wish off its route, and gives it a place in the queue.
    #[inline(always)]
    fn wish(&mut self, index: usize) {
        let mut mover = self.resolver.movers[index];
        if let Some(route) = mover.route {
            let mut trail = None;
            if let Some(budget) = &self.budget {
                let account = &mut self.roster.accounts[index];
                trail = account.trail.first();
                if self.guide.routes.is_paid(route, self.number) {
                    account.receipt = budget.receipt(self.guide.routes, route);
                } else {
                    mover.route = None;
                }
            }
            if mover.role == Role::Travel && mover.acts && !mover.steered {
                match (mover.route, trail) {
                    (Some(route), _) => self.follow_route(index, &mut mover, route, trail),
                    (None, Some(step)) if mover.legal >> step as u8 & 1 == 1 => {
                        mover.wish = Wish {
                            insists: true,
                            ..Wish::only(step)
                        };
                    }
                    (None, _) => mover.role = Role::Wait,
                }
            }
            self.resolver.movers[index] = mover;
        }
        if mover.state == State::Open && mover.role != Role::Travel {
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
            let rank = !distance;
            self.queue
                .join(index, u64::from(rank) << 32 | u64::from(self.random.bits()));
        }
    }

    #[inline(always)]
    fn follow_route(
        &mut self,
        index: usize,
        mover: &mut Mover,
        route: RouteId,
        trail: Option<Direction>,
    ) {
        let best = self.guide.best(route, mover.body.cell);
        let Some(member) = &mut self.roster.members[index] else {
            return;
        };
        let world = self.guide.world;
        if best == 0 {
            mover.role = why_no_step(member, world);
            return;
        }
        let mut aside = (best.rotate_left(1) | best.rotate_right(1)) & !best & mover.legal;
        if member.progress.jostles && self.random.chance(0.5) {
            aside |= (best.rotate_left(2) | best.rotate_right(2)) & !best & mover.legal;
        }
        if aside != 0 {
            aside = no_dearer(aside, best, member, world);
        }
        let heading = trail.or_else(|| bearing(member.cell, member.mind.aim.body(1)?.cell));
        mover.wish = Wish {
            best,
            aside,
            heading,
            order: None,
            insists: true,
        };
    }

    /// Has an agent that a wall was built on step out of it, toward its aim if that is possible.
    #[inline]
    fn leave_wall(&mut self, index: usize) {
        let world = self.guide.world;
        let (mover, Some(member)) = (
            &mut self.resolver.movers[index],
            &self.roster.members[index],
        ) else {
            return;
        };
        let Ok(walker) = world
            .prices
            .walker(member.agent.movement, member.agent.price)
        else {
            return;
        };
        if mover.legal == 0
            || world.grid.fits(member.cell, walker)
            || matches!(member.agent.behaviour, Behaviour::Manual)
        {
            return;
        }
        let leads_on = |step: &Direction| {
            let cell = member.cell.step(*step);
            member.mind.aim.is_reached(cell, world.grid, walker)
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

/// The mover of an agent that as yet wishes for nothing.
#[inline(always)]
fn standing(member: &Member, acts: bool, floor: &Floor, world: World) -> Mover {
    let spot = floor.find(member.cell);
    let walker = world
        .prices
        .walker(member.agent.movement, member.agent.price)
        .ok();
    let surface = walker.and_then(|walker| Surface::new(world.grid, walker).ok());
    Mover {
        body: member.body(),
        spot: spot.unwrap_or_default(),
        legal: spot
            .and(surface)
            .map_or(0, |surface| surface.steps(member.cell).0),
        state: if acts { State::Open } else { State::Stays },
        acts,
        pushable: member.agent.is_pushable(),
        ..Mover::default()
    }
}

/// The role of an agent whose route has no step for it.
#[cold]
fn why_no_step(member: &Member, world: World) -> Role {
    let walker = world
        .prices
        .walker(member.agent.movement, member.agent.price)
        .unwrap_or_default();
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
fn no_dearer(aside: u8, best: u8, member: &Member, world: World) -> u8 {
    let walker = world
        .prices
        .walker(member.agent.movement, member.agent.price)
        .unwrap_or_default();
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
    let x = if across < down / 2 { from.x } else { to.x };
    let y = if down < across / 2 { from.y } else { to.y };
    Direction::toward(from, Cell::new(x, y))
}
