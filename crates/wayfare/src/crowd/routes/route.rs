use super::flood::Flood;
use super::quest::Quest;
use super::table::Table;
use crate::Cell;
use crate::crowd::aim::Aim;
use crate::crowd::trail::Trail;
use crate::grid::Steps;

#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    pub(super) key: u64,
    pub(super) holders: u32,
    /// Whether the map and prices are as they were for its chart. If not, its holders take
    /// another route, and this one is good only for their trails.
    pub(super) is_current: bool,
    /// Whether a work budget has paid for it since the map last changed.
    pub(super) is_paid: bool,
    /// What travellers have asked the budget for on this tick, until it pays.
    pub(super) request: Option<Request>,
    pub(super) quest: Quest,
    pub(super) chart: Chart,
}

/// A route is paid for as far as the traveller that looks to need the most of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) distance_squared: u64,
}

/// As much of a route as has been worked out.
#[derive(Clone, Debug, Default)]
pub(super) enum Chart {
    #[default]
    Blank,
    Flood(Flood),
    Table(Table),
}

impl Route {
    /// A shared route is spread evenly, and made into a table, which is quicker to read from many
    /// places than a flood. Any other keeps to what its one holder needs.
    pub(super) fn is_shared(&self) -> bool {
        self.holders > 1
    }

    /// The best steps from a cell on the map, as far as they are known.
    #[inline(always)]
    pub(super) fn known(&mut self, cell: Cell) -> u8 {
        match &mut self.chart {
            Chart::Blank => 0,
            Chart::Table(table) => table.best(cell),
            Chart::Flood(_) if is_beside(&self.quest.aim, cell) => 0,
            Chart::Flood(flood) => flood.best(cell),
        }
    }

    /// The way on from a cell that the chart covers.
    pub(super) fn trail(&self, mut cell: Cell) -> Trail {
        let mut last = 0;
        let steps = std::iter::from_fn(|| {
            let best = match &self.chart {
                Chart::Blank => 0,
                Chart::Table(table) => table.best(cell),
                Chart::Flood(_) if is_beside(&self.quest.aim, cell) => 0,
                Chart::Flood(flood) => flood.best_afresh(cell),
            };
            // Turning whenever it can keeps the trail near the straight line.
            let step = Steps(best & !last).next().or(Steps(best).next())?;
            (cell, last) = (cell.step(step), 1 << step as u8);
            Some(step)
        });
        steps.collect()
    }

    /// Whether an edit of a cell may have changed the chart.
    pub(super) fn is_changed_by(&self, cell: Cell, is_ground_even: bool) -> bool {
        match (&self.chart, &self.quest.aim) {
            (Chart::Blank, _) => false,
            (Chart::Flood(flood), _) => !is_ground_even || flood.borders(cell),
            (Chart::Table(table), Aim::Cell(_)) => {
                table.is_complete || table.borders(cell, self.quest.movement.size)
            }
            // Anywhere on the map, an edit may have opened another goal.
            (Chart::Table(_), _) => true,
        }
    }
}

/// A flood leads on into a body that is only to be touched.
#[inline(always)]
fn is_beside(aim: &Aim, cell: Cell) -> bool {
    matches!(aim, Aim::Touch(body) if body.cell.distance_squared(cell) <= 1)
}
