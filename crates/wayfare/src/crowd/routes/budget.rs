//! Shares a tick's work among the agents that wait for a route.
//!
//! Whether a route has been paid for is part of the crowd's state. Its price is the work of a
//! fresh search, whatever is cached, so a restored crowd waits just as long as the original.

use super::store::{RouteId, Routes};
use crate::Cell;
use crate::crowd::trail::Trail;
use crate::crowd::world::World;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::crowd) struct Budget {
    /// The work that a tick may do.
    limit: u32,
    /// What each agent adds to that, if anything.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    each: Option<u16>,
    /// Work done past the limit, which the next ticks make up for.
    debt: u64,
    /// The slot whose turn is next.
    turn: u32,
    /// The start of that slot's unfinished search, and the work paid toward it.
    unfinished: Option<(Cell, u64)>,
}

impl Default for Budget {
    /// A few milliseconds, and enough for each agent that short trips never have to wait.
    fn default() -> Self {
        Self {
            limit: 250_000,
            each: Some(50),
            debt: 0,
            turn: 0,
            unfinished: None,
        }
    }
}

impl Budget {
    pub(in crate::crowd) fn set_limit(&mut self, limit: usize) {
        (self.limit, self.each) = (u32::try_from(limit).unwrap_or(u32::MAX), None);
    }

    fn limit(&self, agents: usize) -> u64 {
        u64::from(self.limit) + agents as u64 * u64::from(self.each.unwrap_or(0))
    }

    /// Finds a trail for one who waits for a route and has none, if that is quick. This may borrow
    /// half of the next tick's work, so routes and trails go ahead at the same rate.
    pub(in crate::crowd) fn scout(
        &mut self,
        (id, start): (RouteId, Cell),
        agents: usize,
        routes: &mut Routes,
        world: &World,
    ) -> Option<Trail> {
        let can_borrow = self.debt < self.limit(agents) / 2;
        can_borrow.then(|| routes.scout(id, start, &mut self.debt, world))?
    }

    /// Pays in turn for the routes that have been asked for, until the tick's work is used up.
    /// Returns whether that was all of them.
    pub(in crate::crowd) fn spend(
        &mut self,
        agents: usize,
        routes: &mut Routes,
        world: &World,
    ) -> bool {
        let limit = self.limit(agents);
        let mut spent = self.debt;
        let count = routes.requests.len();
        let first = routes
            .requests
            .partition_point(|&(slot, _)| slot < self.turn);
        self.unfinished
            .take_if(|(start, _)| count == 0 || !world.grid.contains(*start));
        let is_all_paid = (first..count).chain(0..first).all(|request| {
            let (slot, id) = routes.requests[request];
            self.turn = slot;
            if spent >= limit {
                return false;
            }
            let farthest = routes.get(id).request.map(|request| request.start);
            let (start, paid) = self.unfinished.unwrap_or((farthest.unwrap_or_default(), 0));
            let (is_done, work) = routes.pay(id, (start, paid), limit - spent, world);
            spent += work.saturating_sub(paid);
            self.unfinished = (!is_done).then_some((start, work));
            self.turn += u32::from(is_done);
            is_done
        });
        self.debt = spent.saturating_sub(limit);
        is_all_paid
    }
}
