//! What [`Grid::prepare`] builds for a map that rarely changes.
//!
//! The first choice is hub labels on the graph of corners, which answer without a search:
//! `corners` finds that graph, `entrances` ties each cell to it, `labelling` picks the hubs, and
//! `hubs` looks a path up. Where those would outgrow the budget, or cells differ in cost,
//! `landmarks` sharpen the live search's estimate.

mod chains;
mod corners;
mod entrances;
mod hubs;
mod labelling;
mod landmarks;

use std::sync::Arc;

use super::metric::Metric;
use crate::{Corners, Grid, GridError, Movement};
use hubs::Hubs;
pub(super) use hubs::Meeting;
pub(super) use landmarks::Landmarks;

/// How much [`Grid::prepare_within`] may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Budget {
    /// Steps of work, each about a nanosecond on a desktop. They are counted and not timed, so
    /// every machine builds the same index.
    pub work: u64,
    /// The size of the finished index. Building it takes up to three times this for a moment.
    pub bytes: u64,
}

impl Budget {
    /// What [`Grid::prepare`] allows: 500 million steps and 16 MB up to 512 x 512 cells, and in
    /// proportion from there to 2,048 x 2,048.
    pub fn usual(grid: &Grid) -> Self {
        const BASE: u64 = 512 * 512;
        let cells = (u64::from(grid.width()) * u64::from(grid.height())).clamp(BASE, 16 * BASE);
        Self {
            work: 500_000_000 * cells / BASE,
            bytes: 16_000_000 * cells / BASE,
        }
    }

    /// Takes from the budget, unless that would overdraw it.
    #[inline]
    fn spend(&mut self, work: usize, bytes: usize) -> Option<()> {
        *self = Self {
            work: self.work.checked_sub(work as u64)?,
            bytes: self.bytes.checked_sub(bytes as u64)?,
        };
        Some(())
    }
}

/// What [`Grid::prepare`] built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prepared {
    /// How queries are now answered.
    pub method: Method,
    /// The size of the index.
    pub bytes: u64,
}

/// How a prepared grid answers queries. Each way is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Paths are looked up, not searched for.
    Hubs,
    /// Hubs did not fit the budget, corner rule or costs, so searches are guided by known distances.
    Landmarks,
    /// Nothing fitted the budget. Searches run as before.
    Live,
}

/// An index for one movement rule.
pub(crate) struct Index {
    movement: Movement,
    #[cfg(feature = "serde")]
    budget: Budget,
    engine: Engine,
}

pub(super) enum Engine {
    Hubs(Hubs),
    Landmarks(Landmarks),
}

#[cfg(feature = "serde")]
impl Index {
    /// What builds this index again.
    pub(crate) fn recipe(&self) -> (Movement, Budget) {
        (self.movement, self.budget)
    }
}

impl Grid {
    /// Builds an index that makes paths under one movement rule far faster. Each rule that you
    /// prepare gets an index of its own.
    ///
    /// An edit drops every index, so answers stay exact. Prepare again when the map has settled.
    ///
    /// ```
    /// use wayfare::{Grid, Movement, path::Method};
    ///
    /// let mut grid = Grid::from_fn(99, 99, |cell| cell.x % 10 != 5 || cell.y % 20 == 7)?;
    /// assert_eq!(grid.prepare(Movement::default())?.method, Method::Hubs);
    /// let path = grid.path((0, 0), (98, 98))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&mut self, movement: Movement) -> Result<Prepared, GridError> {
        self.prepare_within(movement, Budget::usual(self))
    }

    /// As [`Grid::prepare`], with your own budget. It builds the best index that fits.
    pub fn prepare_within(
        &mut self,
        movement: Movement,
        budget: Budget,
    ) -> Result<Prepared, GridError> {
        movement.check()?;
        self.indexes.retain(|index| index.movement != movement);
        let Some((engine, bytes)) = Engine::build(self, movement, budget) else {
            return Ok(Prepared {
                method: Method::Live,
                bytes: 0,
            });
        };
        let method = match engine {
            Engine::Hubs(_) => Method::Hubs,
            Engine::Landmarks(_) => Method::Landmarks,
        };
        self.indexes.push(Arc::new(Index {
            movement,
            #[cfg(feature = "serde")]
            budget,
            engine,
        }));
        Ok(Prepared { method, bytes })
    }

    #[inline]
    pub(super) fn index_for(&self, movement: Movement) -> Option<&Engine> {
        let index = self
            .indexes
            .iter()
            .find(|index| index.movement == movement)?;
        Some(&index.engine)
    }
}

impl Engine {
    /// The best engine that fits, and its size.
    fn build(grid: &Grid, movement: Movement, budget: Budget) -> Option<(Self, u64)> {
        let footing = grid.footing(movement.size);
        // Work for the fallback is set aside first, if the fallback fits at all.
        let fallback = Landmarks::price(footing);
        let can_fall_back = fallback.work <= budget.work && fallback.bytes <= budget.bytes;
        let mut left = budget;
        left.work -= if can_fall_back { fallback.work } else { 0 };
        if footing.one_cost().is_some()
            && movement.corners_on_lines() == Corners::Never
            && let Some(hubs) = Hubs::build(footing, Metric::new(movement), &mut left)
        {
            return Some((Self::Hubs(hubs), budget.bytes - left.bytes));
        }
        let landmarks = can_fall_back.then(|| Landmarks::build(grid, movement))??;
        Some((Self::Landmarks(landmarks), fallback.bytes))
    }
}
