use std::num::NonZeroU32;

use rustc_hash::{FxHashMap, FxHashSet};

use super::payment::receipt;
use super::quest::Quest;
use super::route::Route;
use super::search::{Search, Tools};
use crate::crowd::roster::Member;
use crate::crowd::trail::Trail;
use crate::crowd::world::World;
use crate::grid::Revision;
use crate::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::crowd) struct RouteId(NonZeroU32);

impl RouteId {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Every route that some agent holds.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Routes {
    pub(super) routes: Vec<Route>,
    /// Those that have lost their last holder, and can still be read until the next sweep.
    dropped: Vec<RouteId>,
    spare: Vec<RouteId>,
    /// Those that are current.
    by_key: FxHashMap<u64, RouteId>,
    /// The last one looked up, as a pack of chasers asks for the same one in turn.
    latest: Option<RouteId>,
    pub(super) revision: Option<Revision>,
    /// The routes that the work budget is asked for on this tick, with the first slot to ask.
    pub(super) requests: Vec<(u32, RouteId)>,
    /// The receipts of routes that were paid for, but have been lost to a save or a new price.
    pub(super) receipts: FxHashSet<u64>,
    pub(super) tools: Box<Tools>,
    pub(super) search: Box<Search>,
    /// The search that the work budget has left unfinished, where no other disturbs it.
    pub(super) paused: Box<Search>,
}

impl Routes {
    /// Whether it has last been used on just this map.
    pub(in crate::crowd) fn is_for(&self, grid: &Grid) -> bool {
        self.revision == Some(grid.revision())
    }

    /// Outdates every route that edits to the grid may have changed.
    pub(in crate::crowd) fn follow(&mut self, grid: &Grid) {
        let old = self.revision.replace(grid.revision());
        if old == self.revision {
            return;
        }
        self.forget_payments();
        let edits = || old.and_then(|old| grid.edits_since(old));
        self.tools.flooder.follow(grid, edits());
        let is_even = grid.footing(1).one_cost().is_some();
        self.outdate(|route| {
            let is_changed = |cell| route.is_changed_by(cell, is_even);
            edits().is_none_or(|mut edits| edits.any(is_changed))
        });
    }

    pub(in crate::crowd) fn forget_price(&mut self, number: u8) {
        self.outdate(|route| route.quest.price == Some(number));
    }

    fn outdate(&mut self, is_changed: impl Fn(&Route) -> bool) {
        (self.search.subject, self.paused.subject) = (None, None);
        for route in &mut self.routes {
            if route.is_current && is_changed(route) {
                route.is_current = false;
                self.by_key.remove(&route.key);
            }
        }
    }

    /// Has a member hold the route to its aim, whose fingerprint is given.
    #[inline(always)]
    pub(in crate::crowd) fn hold(
        &mut self,
        member: &mut Member,
        aim: u64,
        world: &World,
    ) -> RouteId {
        let key = Quest::key(member, aim, world);
        let fits = |id: &RouteId| self.get(*id).key == key && self.get(*id).is_current;
        if let Some(own) = member.route.filter(fits) {
            return own;
        }
        let latest = self.latest.filter(fits);
        let id = latest.unwrap_or_else(|| self.find(key, member));
        self.switch(&mut member.route, id);
        id
    }

    #[inline(always)]
    pub(in crate::crowd) fn switch(&mut self, held: &mut Option<RouteId>, id: RouteId) {
        self.get_mut(id).holders += 1;
        self.release(held);
        *held = Some(id);
    }

    #[inline(never)]
    fn find(&mut self, key: u64, member: &Member) -> RouteId {
        let id = *self.by_key.entry(key).or_insert_with(|| {
            let id = self.spare.pop().unwrap_or_else(|| {
                self.routes.push(Route::default());
                self.spare.reserve(self.routes.len());
                self.dropped.reserve(self.routes.len());
                self.requests.reserve(self.routes.len());
                self.tools.make_room(self.routes.len());
                RouteId(NonZeroU32::MIN.saturating_add(self.routes.len() as u32 - 1))
            });
            self.routes[id.index()] = Route {
                key,
                is_current: true,
                is_paid: self.receipts.contains(&receipt(key, self.revision)),
                quest: Quest::of(member),
                ..Route::default()
            };
            id
        });
        *self.latest.insert(id)
    }

    #[inline(always)]
    pub(in crate::crowd) fn release(&mut self, held: &mut Option<RouteId>) {
        if let Some(id) = held.take() {
            self.get_mut(id).holders -= 1;
            if self.get(id).holders == 0 {
                self.dropped.push(id);
            }
        }
    }

    /// Takes back the memory of the routes that nobody holds.
    pub(in crate::crowd) fn sweep(&mut self) {
        self.dropped.sort_unstable();
        self.dropped.dedup();
        for id in self.dropped.drain(..) {
            let route = &mut self.routes[id.index()];
            if route.holders == 0 {
                if std::mem::take(&mut route.is_current) {
                    self.by_key.remove(&route.key);
                }
                self.tools.recycle(std::mem::take(&mut route.chart));
                self.spare.push(id);
            }
        }
    }

    /// The steps that a route may take from a cell on the map.
    #[inline(always)]
    pub(in crate::crowd) fn steps(&self, id: RouteId, cell: Cell, world: &World) -> u8 {
        self.get(id).quest.steps(cell, world)
    }

    /// The steps that start a cheapest path from a cell on the map. There are none at the goal,
    /// in a wall, or where no path starts.
    #[inline(always)]
    pub(in crate::crowd) fn best(&mut self, id: RouteId, cell: Cell, world: &World) -> u8 {
        match self.get_mut(id).known(cell) {
            0 => self.extend(id, cell, world),
            best => best,
        }
    }

    #[inline(never)]
    fn extend(&mut self, id: RouteId, cell: Cell, world: &World) -> u8 {
        let route = &mut self.routes[id.index()];
        if route.quest.ends_at(cell, world) {
            return 0;
        }
        self.search.extend(route, cell, &mut self.tools, world);
        route.known(cell)
    }

    /// The way on from a cell that [`Self::best`] has been asked about, or has led to.
    pub(in crate::crowd) fn trail(&self, id: RouteId, cell: Cell) -> Trail {
        self.get(id).trail(cell)
    }

    #[inline(always)]
    pub(super) fn get(&self, id: RouteId) -> &Route {
        &self.routes[id.index()]
    }

    #[inline(always)]
    fn get_mut(&mut self, id: RouteId) -> &mut Route {
        &mut self.routes[id.index()]
    }
}
