//! Works out a route, by whichever method suits it.

use super::flood::{Flood, Flooder};
use super::route::{Chart, Route};
use super::scout::Scout;
use super::survey::Survey;
use super::table::{Draft, Table};
use crate::crowd::aim::Aim;
use crate::crowd::world::World;
use crate::{Cell, Direction};

/// The work of setting up any search.
const OVERHEAD: u64 = 32;

/// What searches share, and the memory of routes that have been let go.
#[derive(Clone, Debug, Default)]
pub(super) struct Tools {
    pub(super) flooder: Flooder,
    pub(super) scout: Scout,
    floods: Vec<Flood>,
    tables: Vec<Table>,
}

impl Tools {
    pub(super) fn recycle(&mut self, chart: Chart) {
        match chart {
            Chart::Blank => {}
            Chart::Flood(flood) => self.floods.push(flood),
            Chart::Table(table) => self.tables.push(table),
        }
    }

    pub(super) fn make_room(&mut self, routes: usize) {
        self.floods
            .reserve(routes.saturating_sub(self.floods.len()));
        self.tables
            .reserve(routes.saturating_sub(self.tables.len()));
    }
}

/// What a search is for: a route's key, whether it is shared, and the cell that must be covered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Subject(u64, bool, Cell);

impl Subject {
    pub(super) fn of(route: &Route, start: Cell) -> Self {
        Self(route.key, route.is_shared(), start)
    }
}

/// One search, which can be paused.
#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    pub(super) subject: Option<Subject>,
    method: Method,
    flood: Flood,
    flood_work: u64,
    survey: Survey,
    draft: Draft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Method {
    /// A flood that the route keeps.
    Flood,
    /// A flood of the whole map, to be made into a table.
    WholeFlood,
    #[default]
    Survey,
}

impl Search {
    /// Begins as if nothing were known of the route, so that the work owes nothing to any cache.
    pub(super) fn start(&mut self, route: &Route, start: Cell, tools: &mut Tools, world: &World) {
        let subject @ Subject(_, is_shared, _) = Subject::of(route, start);
        // A field is slower for each cell, but covers only what is no further than the start.
        let cells = u64::from(world.grid.width()) * u64::from(world.grid.height());
        let is_far = |source: &Cell| 8 * source.distance_squared(start) >= cells;
        let Some(source) =
            (route.quest.source(world)).filter(|source| !is_shared || is_far(source))
        else {
            return self.start_survey(route, (start, 0), tools, world);
        };
        let toward = Some(start).filter(|_| !is_shared);
        tools
            .flooder
            .start(&mut self.flood, world.grid, source, toward);
        (self.subject, self.flood_work, self.method) = (Some(subject), 0, Method::Flood);
        if is_shared {
            self.method = Method::WholeFlood;
            self.draft.start(&[source]);
        }
    }

    fn start_survey(&mut self, route: &Route, from: (Cell, u8), tools: &mut Tools, world: &World) {
        let subject @ Subject(_, is_shared, _) = Subject::of(route, from.0);
        (self.subject, self.method) = (Some(subject), Method::Survey);
        self.survey.start(&route.quest, world);
        if is_shared {
            // It is spared many small attempts.
            self.survey.go_on(u64::from(route.holders) * 32);
        } else {
            (self.survey).narrow(&route.quest, world, from, &mut tools.scout);
        }
    }

    /// Searches until the work from the beginning comes to `limit`. Returns whether the route
    /// then has what was found, and that work.
    pub(super) fn run(
        &mut self,
        route: &mut Route,
        start: Cell,
        limit: u64,
        tools: &mut Tools,
        world: &World,
    ) -> (bool, u64) {
        let (is_done, work) = if self.method == Method::Survey {
            let is_done = (self.survey).run(&route.quest, world, start, limit, &mut self.draft);
            (is_done, self.survey.work)
        } else {
            let (flood, work) = (&mut self.flood, &mut self.flood_work);
            let is_done = tools.flooder.run(flood, start, work, limit)
                && (self.method == Method::Flood
                    || self
                        .draft
                        .read(|corner| flood.best_steps(corner), work, limit));
            (is_done, *work)
        };
        if !is_done {
            return (false, work);
        }
        self.deliver(route, work, tools);
        (true, work + OVERHEAD)
    }

    /// A route keeps any chart that it has, as trails count on it to go on covering its cells.
    fn deliver(&mut self, route: &mut Route, work: u64, tools: &mut Tools) {
        if let Chart::Blank = route.chart {
            route.chart = if self.method == Method::Flood {
                let spare = tools.floods.pop().unwrap_or_default();
                Chart::Flood(std::mem::replace(&mut self.flood, spare))
            } else {
                let mut table = tools.tables.pop().unwrap_or_default();
                table.drafts = 0;
                Chart::Table(table)
            };
        }
        if let Chart::Table(table) = &mut route.chart
            && self.method != Method::Flood
        {
            let is_whole = self.method == Method::WholeFlood;
            table.take_in(&self.draft);
            (table.is_complete, table.work) = (is_whole || self.survey.is_complete, work);
            if let (true, Aim::Touch(body)) = (is_whole, &route.quest.aim) {
                // A flood leads on into the body itself.
                for step in Direction::STRAIGHT {
                    table.clear(body.cell.step(step));
                }
            }
        }
    }

    /// Has a route cover a cell, if any path starts there.
    pub(super) fn extend(
        &mut self,
        route: &mut Route,
        cell: Cell,
        tools: &mut Tools,
        world: &World,
    ) {
        match &mut route.chart {
            Chart::Blank => self.start(route, cell, tools, world),
            Chart::Flood(flood) => {
                tools.flooder.run(flood, cell, &mut 0, u64::MAX);
                return;
            }
            Chart::Table(table) if table.is_complete => return,
            &mut Chart::Table(Table { drafts, work, .. }) => {
                let is_at_hand = self
                    .subject
                    .is_some_and(|Subject(key, ..)| key == route.key);
                if !(is_at_hand && self.method == Method::Survey && self.survey.can_go_on()) {
                    self.start_survey(route, (cell, drafts), tools, world);
                }
                // Doubling keeps the work of all the attempts in proportion to the last.
                self.survey.go_on(2 * work);
            }
        }
        self.run(route, cell, u64::MAX, tools, world);
    }
}
