use crate::crowd::aim::Aim;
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

    /// Whether a cell has no step for a reason that needs no search.
    pub(super) fn ends_at(&self, cell: Cell, world: &World) -> bool {
        self.aim.is_reached(cell, self.rule(), world)
            || !self.with_planner(world, |walker| world.grid.fits(cell, walker))
    }

    /// The cell to flood from, if the route is simple enough for a [`Flood`](super::flood::Flood).
    pub(super) fn source(&self, world: &World) -> Option<Cell> {
        let (cheapest, dearest) = world.grid.footing(1).cost_range();
        let is_plain = self.price.is_none() && !self.wary && cheapest == dearest;
        let is_simple = is_plain && self.movement.moves == Ways::Four && self.movement.size == 1;
        match self.aim {
            Aim::Cell(cell) if is_simple && world.grid.is_open(cell) => Some(cell),
            Aim::Touch(body) if is_simple && body.size == 1 && world.grid.contains(body.cell) => {
                Some(body.cell)
            }
            _ => None,
        }
    }
}
