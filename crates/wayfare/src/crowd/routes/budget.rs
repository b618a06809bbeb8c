//! Shares a tick's work among the agents that wait for a route.
//!
//! Whether a route has been paid for is part of the crowd's state. Its price is the work of a
//! fresh search, whatever is cached, so a restored crowd waits just as long as the original.

use super::flood::Flood;
use super::store::{Form, RouteId, Routes};
use super::table::Survey;
use crate::crowd::resolver::{Mover, Role};
use crate::crowd::world::World;
use crate::grid::Revision;
use crate::random::mix;
use crate::{Cell, Cost, Grid};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::crowd) struct Budget {
    limit: u32,
    /// Work done past the limit, which the next ticks make up for.
    debt: u64,
    /// The slot whose turn is next.
    turn: u32,
    /// The start of that slot's unfinished search, and the work paid toward it.
    unfinished: Option<(Cell, u64)>,
    /// A fingerprint of the map's costs. Unlike a revision, it is the same after a save.
    #[cfg_attr(feature = "serde", serde(skip))]
    ground: Option<(Revision, u64)>,
}

/// The search under way, apart from the routes so that nothing else disturbs it. It outlasts a
/// budget, so that turning one off and on does not have its buffers grow all over again.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Desk {
    /// The receipt and start of the search.
    subject: Option<(u64, Cell)>,
    flood: Flood,
    flood_work: u64,
    survey: Survey,
}

impl Budget {
    pub(in crate::crowd) fn new(limit: usize) -> Self {
        let mut budget = Self {
            limit: 0,
            debt: 0,
            turn: 0,
            unfinished: None,
            ground: None,
        };
        budget.set_limit(limit);
        budget
    }

    pub(in crate::crowd) fn set_limit(&mut self, limit: usize) {
        self.limit = u32::try_from(limit).unwrap_or(u32::MAX);
    }

    pub(in crate::crowd) fn follow(&mut self, grid: &Grid) {
        if self
            .ground
            .is_none_or(|(revision, _)| revision != grid.revision())
        {
            let (words, rest) = grid.footing(1).costs().as_chunks();
            let words = words
                .iter()
                .map(|costs| u64::from_le_bytes(costs.map(Cost::get)));
            let all = words.chain(rest.iter().map(|cost| u64::from(cost.get())));
            let terms = (1u64..)
                .zip(all)
                .map(|(index, word)| mix(word ^ mix(index)));
            self.ground = Some((
                grid.revision(),
                terms.fold(grid.width().into(), u64::wrapping_add),
            ));
        }
    }

    /// What an agent keeps to show that a route has been paid for on this map.
    #[inline]
    pub(in crate::crowd) fn receipt(&self, routes: &Routes, route: RouteId) -> u64 {
        routes.get(route).key ^ self.ground.map_or(0, |(_, ground)| ground)
    }

    /// Pays for the routes of travellers in turn, until the tick's work is used up.
    pub(in crate::crowd) fn spend(
        &mut self,
        desk: &mut Desk,
        routes: &mut Routes,
        movers: &[Mover],
        world: &World,
        tick: u64,
    ) {
        let limit = u64::from(self.limit);
        let mut spent = self.debt;
        for _ in 0..movers.len() {
            if spent >= limit {
                break;
            }
            let mover = &movers[self.turn as usize % movers.len()];
            if let Some(route) = mover
                .route
                .filter(|&id| mover.role == Role::Travel && !routes.is_paid(id, tick))
            {
                let resumed = self
                    .unfinished
                    .filter(|(start, _)| world.grid.contains(*start));
                let (start, paid) =
                    resumed.unwrap_or_else(|| (farthest(routes, route, movers, mover), 0));
                let subject = (self.receipt(routes, route), start);
                let (is_done, work) = desk.search(
                    routes,
                    route,
                    subject,
                    paid.saturating_add(limit - spent),
                    world,
                );
                spent += work.saturating_sub(paid);
                if !is_done {
                    self.unfinished = Some((start, work));
                    break;
                }
                routes.mark_paid(route, tick);
            }
            self.unfinished = None;
            self.turn = ((self.turn as usize % movers.len() + 1) % movers.len()) as u32;
        }
        self.debt = spent.saturating_sub(limit);
    }
}

/// The cell of the traveller on a route that looks to need the most of it.
fn farthest(routes: &Routes, id: RouteId, movers: &[Mover], first: &Mover) -> Cell {
    let route = routes.get(id);
    let Some(goal) = route.quest.aim.body(1).filter(|_| route.holders > 1) else {
        return first.body.cell;
    };
    let travellers = movers
        .iter()
        .filter(|mover| mover.route == Some(id) && mover.role == Role::Travel);
    let cells = travellers.map(|mover| mover.body.cell);
    cells
        .max_by_key(|cell| cell.distance_squared(goal.cell))
        .unwrap_or(first.body.cell)
}

impl Desk {
    /// Drops the search under way, though not what has been paid toward it.
    pub(in crate::crowd) fn forget_search(&mut self) {
        self.subject = None;
    }

    /// Searches until the work from the beginning comes to `limit`. Returns whether the route is
    /// then ready, and that work.
    fn search(
        &mut self,
        routes: &mut Routes,
        id: RouteId,
        subject: (u64, Cell),
        limit: u64,
        world: &World,
    ) -> (bool, u64) {
        /// The work of setting up any search.
        const OVERHEAD: u64 = 32;
        let source = routes
            .get(id)
            .source(routes.get(id).holders, subject.1, world);
        let subject = (subject.0 ^ u64::from(source.is_some()), subject.1);
        let is_new = self.subject.replace(subject) != Some(subject);
        let start = subject.1;
        let (is_done, work) = if let Some(source) = source {
            if is_new {
                routes
                    .tools
                    .start(&mut self.flood, world.grid, source, start);
                self.flood_work = OVERHEAD;
            }
            let is_done = routes
                .tools
                .flood(&mut self.flood, start, &mut self.flood_work, limit);
            if is_done {
                let route = routes.get_mut(id);
                std::mem::swap(&mut route.flood, &mut self.flood);
                route.form = Form::Flood;
            }
            (is_done, self.flood_work)
        } else {
            let route = routes.get_mut(id);
            if is_new {
                self.survey.start(&route.quest, world);
            }
            let is_done = self
                .survey
                .run(&route.quest, world, start, (0, limit), &mut route.table);
            if is_done {
                route.form = Form::Table;
            }
            (
                is_done,
                self.survey.work_done() + if is_done { OVERHEAD } else { 0 },
            )
        };
        if is_done {
            self.subject = None;
        }
        (is_done, work)
    }
}

impl Routes {
    #[inline]
    pub(in crate::crowd) fn is_paid(&self, id: RouteId, tick: u64) -> bool {
        self.get(id).paid_for == tick
    }

    #[inline]
    pub(in crate::crowd) fn mark_paid(&mut self, id: RouteId, tick: u64) {
        self.get_mut(id).paid_for = tick;
    }
}
