//! What a work budget is asked for, the work that it buys, and the receipts for that.

use super::route::Request;
use super::scout::Scout;
use super::search::Subject;
use super::store::{RouteId, Routes};
use crate::Cell;
use crate::crowd::aim::Aim;
use crate::crowd::roster::Member;
use crate::crowd::trail::Trail;
use crate::crowd::world::World;
use crate::grid::Revision;

/// For more holders than this, finding the route is quicker than finding a trail for each.
const FEW: u32 = 8;

impl Routes {
    /// What shows that a member's route has been paid for on a map, or else 0.
    pub(in crate::crowd) fn receipt(&self, member: &Member) -> u64 {
        match member.route.map(|id| self.get(id)) {
            Some(route) if route.is_paid => receipt(route.key, self.revision),
            Some(_) => 0,
            None => member.receipt,
        }
    }

    /// Counts as paid for the routes that are next made, if members have receipts for them.
    pub(in crate::crowd) fn honour<'a>(&mut self, members: impl Iterator<Item = &'a mut Member>) {
        for member in members {
            self.receipts.insert(self.receipt(member));
            member.receipt = 0;
        }
    }

    /// Asks the work budget for a route, unless it has paid for that. Slots ask in order.
    #[inline(always)]
    pub(in crate::crowd) fn request(
        &mut self,
        id: RouteId,
        slot: usize,
        start: Cell,
        world: &World,
    ) {
        let route = &mut self.routes[id.index()];
        let is_farthest =
            |request: &Request| start.distance_squared(request.goal) > request.distance_squared;
        if !route.is_paid
            && route.request.as_ref().is_none_or(is_farthest)
            && !route.quest.ends_at(start, world)
        {
            let goal = route.quest.aim.landmark();
            let distance_squared = start.distance_squared(goal);
            if route
                .request
                .replace(Request {
                    start,
                    goal,
                    distance_squared,
                })
                .is_none()
            {
                self.requests.push((slot as u32, id));
            }
        }
    }

    /// Whether a route has been asked for on this tick, and not paid for.
    pub(in crate::crowd) fn is_awaited(&self, id: RouteId) -> bool {
        self.get(id).request.is_some()
    }

    /// Ends a tick's requests.
    pub(in crate::crowd) fn close_requests(&mut self) {
        for (_, id) in self.requests.drain(..) {
            self.routes[id.index()].request = None;
        }
        self.receipts.clear();
    }

    pub(in crate::crowd) fn forget_payments(&mut self) {
        self.routes
            .iter_mut()
            .for_each(|route| route.is_paid = false);
    }

    /// A trail toward the goal of a route that has yet to be found, if there is a quick way to one.
    pub(super) fn scout(
        &mut self,
        id: RouteId,
        start: Cell,
        work: &mut u64,
        world: &World,
    ) -> Option<Trail> {
        let route = &self.routes[id.index()];
        match route.quest.aim {
            Aim::Cell(goal) if route.holders <= FEW && Scout::suits(&route.quest, world) => {
                (self.tools.scout).read((start, goal), &route.quest, world, work, Trail::along)
            }
            _ => None,
        }
    }

    /// Searches afresh for a route from `start`, as far as the work already paid and some more will
    /// go. Returns whether the route is then ready, and the work from the beginning.
    pub(super) fn pay(
        &mut self,
        id: RouteId,
        (start, paid): (Cell, u64),
        more: u64,
        world: &World,
    ) -> (bool, u64) {
        let route = &mut self.routes[id.index()];
        if paid > 0 && self.paused.subject == Some(Subject::of(route, start)) {
            std::mem::swap(&mut self.search, &mut self.paused);
        } else {
            self.search.start(route, start, &mut self.tools, world);
        }
        self.paused.subject = None;
        let limit = paid.saturating_add(more);
        let (is_done, work) = (self.search).run(route, start, limit, &mut self.tools, world);
        if is_done {
            (route.is_paid, route.request) = (true, None);
        } else {
            std::mem::swap(&mut self.search, &mut self.paused);
        }
        (is_done, work)
    }
}

/// A fingerprint of a route and a map.
pub(super) fn receipt(key: u64, revision: Option<Revision>) -> u64 {
    key ^ revision.map_or(0, |revision| revision.0)
}
