use crate::crowd::aim::Aim;
use crate::crowd::body::Body;
use crate::crowd::roster::Member;
use crate::crowd::world::{Rule, World};
use crate::{Cell, Cost, Movement, Walker, Ways};

/// What a route is for: an aim, and who walks there.
#[derive(Clone, Debug, Default)]
pub(super) struct Quest {
    pub(super) aim: Aim,
    pub(super) movement: Movement,
    pub(super) price: Option<u8>,
    wary: bool,
}

impl Quest {
    pub(super) fn of(member: &Member) -> Self {
        Self {
            aim: member.mind.aim.clone(),
            movement: member.agent.movement,
            price: member.agent.price,
            wary: member.progress.wary,
        }
    }

    /// A fingerprint of a member's quest, given that of its aim.
    #[inline]
    pub(super) fn key(member: &Member, aim: u64, world: &World) -> u64 {
        let Movement {
            moves,
            corners,
            diagonal,
            size,
        } = member.agent.movement;
        let price = member.agent.price;
        let rule = [
            moves as u8,
            corners as u8,
            diagonal as u8,
            size,
            price.unwrap_or(0),
            price.is_some().into(),
            0,
            0,
        ];
        let anchors = if member.progress.wary {
            world.anchors.fingerprint()
        } else {
            0
        };
        aim.wrapping_add(u64::from_le_bytes(rule))
            .wrapping_add(anchors)
    }

    #[inline]
    pub(super) fn rule(&self) -> Rule {
        (self.movement, self.price)
    }

    /// Does something with the walker for whom the route is worked out.
    #[inline(never)]
    pub(super) fn with_planner<T>(&self, world: &World, work: impl FnOnce(Walker) -> T) -> T {
        let walker = world.walker(self.rule());
        if !self.wary {
            return work(walker);
        }
        let price = |cell, cost| match walker.price {
            _ if world.anchors.cover(cell) => Cost::WALL,
            Some(price) => price(cell, cost),
            None => cost,
        };
        work(self.movement.priced(&price))
    }

    /// The steps that the route may take from a cell on the map.
    #[inline(always)]
    pub(super) fn steps(&self, cell: Cell, world: &World) -> u8 {
        if self.wary {
            self.with_planner(world, |walker| world.grid.steps(cell, walker).0)
        } else {
            world.footing(cell, self.rule()).1
        }
    }

    /// Whether it goes by the grid's own costs.
    fn is_plain(&self) -> bool {
        self.price.is_none() && !self.wary
    }

    /// What every open cell costs the walker, if they are all the same.
    pub(super) fn even_cost(&self, world: &World) -> Option<u8> {
        let footing = self
            .is_plain()
            .then(|| world.grid.footing(self.movement.size))?;
        footing.one_cost()
    }

    pub(super) fn fits(&self, cell: Cell, world: &World) -> bool {
        self.with_planner(world, |walker| world.grid.fits(cell, walker))
    }

    /// The cells from which the walker touches a body.
    pub(super) fn touching(&self, body: Body, world: &World) -> impl Iterator<Item = Cell> {
        let places = body.surroundings(self.movement.size, 1);
        places.filter(|&cell| self.aim.is_reached(cell, self.rule(), world))
    }

    /// Whether a cell has no step for a reason that needs no search.
    #[inline(never)]
    pub(super) fn ends_at(&self, cell: Cell, world: &World) -> bool {
        // As its target moves, one that is shut in would have the whole map searched on each tick.
        let is_shut_in = |body: Body| {
            let is_joined = |goal| world.grid.connected(cell, goal, self.movement);
            !is_joined(body.cell) && !self.touching(body, world).any(is_joined)
        };
        self.aim.is_reached(cell, self.rule(), world)
            || !self.fits(cell, world)
            || matches!(self.aim, Aim::Touch(body) if self.is_plain() && is_shut_in(body))
    }

    /// The cell to flood from, if the route is simple enough for a [`Flood`](super::flood::Flood).
    pub(super) fn source(&self, world: &World) -> Option<Cell> {
        let is_simple = self.movement.moves == Ways::Four
            && self.movement.size == 1
            && self.even_cost(world).is_some();
        match self.aim {
            Aim::Cell(cell) if is_simple && world.grid.is_open(cell) => Some(cell),
            Aim::Touch(body) if is_simple && body.size == 1 && world.grid.contains(body.cell) => {
                Some(body.cell)
            }
            _ => None,
        }
    }
}
