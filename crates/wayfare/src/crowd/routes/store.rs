use rustc_hash::FxHashMap;

use super::flood::{Flood, OpenTiles};
use super::quest::Quest;
use super::table::{Survey, Table};
use crate::crowd::aim::Aim;
use crate::crowd::roster::Member;
use crate::crowd::world::World;
use crate::grid::{Revision, Steps};
use crate::{Cell, Grid, Ways};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::crowd) struct RouteId(u32);

/// A member's share in a route.
#[derive(Clone, Copy, Debug)]
pub(in crate::crowd) struct Hold {
    key: u64,
    id: RouteId,
}

/// From this many holders on, a route is likely to be needed all over the map. A table is then
/// quicker to make than a flood, and quicker to read from many places.
const POPULAR: u32 = 4;

/// Which of a route's two forms holds its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Form {
    #[default]
    Unknown,
    Flood,
    Table,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub(super) key: u64,
    pub(super) holders: u32,
    /// The holders of the route that it took over from, as when a target has moved.
    heirs: u32,
    pub(super) form: Form,
    /// The last tick for which a work budget has paid for it.
    pub(super) paid_for: u64,
    pub(super) quest: Quest,
    pub(super) flood: Flood,
    pub(super) table: Table,
}

/// Every route that some agent holds. Those let go keep their memory for the next.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Routes {
    routes: Vec<Route>,
    spare: Vec<RouteId>,
    by_key: FxHashMap<u64, RouteId>,
    /// The last one looked up, as a pack of chasers asks for the same one in turn.
    latest: Option<Hold>,
    revision: Option<Revision>,
    pub(super) tools: Tools,
    survey: Survey,
    /// The key of the route that the survey can go on with.
    surveyed: Option<u64>,
}

/// What floods share.
#[derive(Clone, Debug, Default)]
pub(super) struct Tools {
    open: OpenTiles,
    queue: Vec<((u16, u16), u64)>,
}

impl Tools {
    pub(super) fn start(&mut self, flood: &mut Flood, grid: &Grid, source: Cell, start: Cell) {
        self.open
            .prepare(&grid.footing(1).open().rows, grid.width(), grid.height());
        flood.start(source, start, &self.open);
    }

    /// Floods until a cell is covered or `work` comes to `limit`, and says whether it is done.
    pub(super) fn flood(
        &mut self,
        flood: &mut Flood,
        cell: Cell,
        work: &mut u64,
        limit: u64,
    ) -> bool {
        while !flood.covers(cell) && !flood.is_complete() {
            if *work >= limit {
                return false;
            }
            *work += flood.rise(&self.open, &mut self.queue);
        }
        true
    }
}

impl Routes {
    /// Forgets every route that edits to the grid may have changed.
    pub(in crate::crowd) fn follow(&mut self, grid: &Grid) {
        let old = self.revision.replace(grid.revision());
        if old == self.revision {
            return;
        }
        self.surveyed = None;
        let Some(edits) = old.and_then(|old| grid.edits_since(old)) else {
            self.tools.open.forget();
            return self
                .routes
                .iter_mut()
                .for_each(|route| route.form = Form::Unknown);
        };
        let (cheapest, dearest) = grid.footing(1).cost_range();
        for cell in edits {
            self.tools.open.set(cell, grid.is_open(cell));
            for route in &mut self.routes {
                let is_changed = match (route.form, &route.quest.aim) {
                    (Form::Unknown, _) => continue,
                    (Form::Flood, _) => cheapest != dearest || route.flood.borders(cell),
                    (Form::Table, Aim::Cell(_)) => {
                        route.table.is_complete
                            || route.table.borders(cell, route.quest.movement.size)
                    }
                    // Anywhere on the map, an edit may have opened another goal.
                    (Form::Table, _) => true,
                };
                if is_changed {
                    route.form = Form::Unknown;
                }
            }
        }
    }

    pub(in crate::crowd) fn forget_price(&mut self, number: u8) {
        self.surveyed = None;
        let priced = self
            .routes
            .iter_mut()
            .filter(|route| route.quest.price == Some(number));
        priced.for_each(|route| route.form = Form::Unknown);
    }

    /// Has a member hold the route to its aim, whose fingerprint is given.
    #[inline]
    pub(in crate::crowd) fn hold(
        &mut self,
        member: &mut Member,
        aim: u64,
        world: &World,
    ) -> RouteId {
        let key = Quest::key(member, aim, world);
        let hold = match (member.route, self.latest) {
            (Some(own), _) if own.key == key => return own.id,
            (_, Some(latest)) if latest.key == key => {
                self.release(&mut member.route);
                latest
            }
            _ => self.find(key, member),
        };
        self.get_mut(hold.id).holders += 1;
        member.route.insert(hold).id
    }

    #[inline(never)]
    fn find(&mut self, key: u64, member: &mut Member) -> Hold {
        let has_moved = |hold: &Hold| {
            matches!(
                (&self.get(hold.id).quest.aim, &member.mind.aim),
                (Aim::Touch(_), Aim::Touch(_))
            )
        };
        let heirs = member
            .route
            .filter(has_moved)
            .map_or(0, |hold| self.get(hold.id).holders);
        self.release(&mut member.route);
        let id = *self.by_key.entry(key).or_insert_with(|| {
            let id = self.spare.pop().unwrap_or_else(|| {
                self.routes.push(Route::default());
                self.spare.reserve(self.routes.len());
                RouteId(self.routes.len() as u32 - 1)
            });
            let route = &mut self.routes[id.0 as usize];
            (route.key, route.quest) = (key, Quest::of(member));
            (route.paid_for, route.heirs) = (0, heirs);
            id
        });
        *self.latest.insert(Hold { key, id })
    }

    #[inline]
    pub(in crate::crowd) fn release(&mut self, held: &mut Option<Hold>) {
        if let Some(hold) = held.take() {
            self.get_mut(hold.id).holders -= 1;
            if self.get(hold.id).holders == 0 {
                self.retire(hold);
            }
        }
    }

    #[inline(never)]
    fn retire(&mut self, Hold { key, id }: Hold) {
        self.get_mut(id).form = Form::Unknown;
        self.by_key.remove(&key);
        self.spare.push(id);
        self.latest.take_if(|latest| latest.id == id);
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
        match self.get_mut(id).known(cell, world) {
            0 => self.extend(id, cell, world),
            best => best,
        }
    }

    #[inline(never)]
    fn extend(&mut self, id: RouteId, cell: Cell, world: &World) -> u8 {
        let route = &mut self.routes[id.0 as usize];
        if route.quest.ends_at(cell, world) {
            return 0;
        }
        let demand = route.holders.max(route.heirs);
        match (route.form, route.source(demand, cell, world)) {
            (Form::Table, _) if route.table.is_complete => return 0,
            (Form::Flood | Form::Unknown, Some(source)) => {
                if route.form == Form::Unknown {
                    self.tools.start(&mut route.flood, world.grid, source, cell);
                }
                self.tools.flood(&mut route.flood, cell, &mut 0, u64::MAX);
                route.form = Form::Flood;
            }
            _ => {
                // Doubling keeps the work of all the attempts in proportion to the last.
                let least = if route.form == Form::Table {
                    2 * route.table.work
                } else {
                    0
                };
                if self.surveyed.replace(route.key) == Some(route.key) {
                    self.survey.resume();
                } else {
                    self.survey.start(&route.quest, world);
                }
                // A shared route is spared many small attempts.
                let least = least.max(u64::from(demand - 1) * 32);
                self.survey.run(
                    &route.quest,
                    world,
                    cell,
                    (least, u64::MAX),
                    &mut route.table,
                );
                route.form = Form::Table;
            }
        }
        route.known(cell, world)
    }

    #[inline]
    pub(super) fn get(&self, id: RouteId) -> &Route {
        &self.routes[id.0 as usize]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: RouteId) -> &mut Route {
        &mut self.routes[id.0 as usize]
    }
}

impl Route {
    #[inline(always)]
    fn known(&mut self, cell: Cell, world: &World) -> u8 {
        match self.form {
            Form::Unknown => 0,
            Form::Flood => match self.quest.aim {
                // The flood leads on into the body itself.
                Aim::Touch(body) if body.cell.distance_squared(cell) <= 1 => 0,
                _ => self.flood.best(cell),
            },
            Form::Table if self.quest.movement.moves == Ways::Four => {
                self.table.best(cell) & Steps::STRAIGHT.0
            }
            Form::Table => self.table.best(cell) & self.quest.steps(cell, world),
        }
    }

    /// The cell to flood from, if a flood suits a route with this many holders.
    pub(super) fn source(&self, holders: u32, start: Cell, world: &World) -> Option<Cell> {
        // A flood lists every block of the map, which on a huge one outweighs a short trip's table.
        let cells = u64::from(world.grid.width()) * u64::from(world.grid.height());
        let is_worth_it =
            |source: &Cell| cells <= 1 << 20 || source.distance_squared(start) >= cells / 1024;
        self.quest
            .source(world)
            .filter(|_| holders < POPULAR)
            .filter(is_worth_it)
    }
}
