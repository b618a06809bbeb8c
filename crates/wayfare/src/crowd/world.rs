use std::sync::Arc;

use super::CrowdError;
use super::anchors::Anchors;
use crate::{Cell, Cost, Grid, Movement, Walker};

/// How an agent steps, and the number of its price.
pub(super) type Rule = (Movement, Option<u8>);

type SharedPrice = Arc<dyn Fn(Cell, Cost) -> Cost + Send + Sync>;

/// The prices that agents walk by, by number.
#[derive(Clone, Default)]
pub(super) struct Prices(Vec<Option<SharedPrice>>);

impl Prices {
    pub(super) fn set(&mut self, number: u8, price: SharedPrice) {
        let number = usize::from(number);
        self.0.resize(self.0.len().max(number + 1), None);
        self.0[number] = Some(price);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(super) fn walker(&self, (movement, price): Rule) -> Result<Walker<'_>, CrowdError> {
        let Some(number) = price else {
            return Ok(movement.into());
        };
        match self.0.get(usize::from(number)) {
            Some(Some(price)) => Ok(movement.priced(&**price)),
            _ => Err(CrowdError::NoPrice(number)),
        }
    }
}

/// All that a route depends on, which stays as it is for the length of a tick.
pub(super) struct World<'a> {
    /// The number of the tick, from 1.
    pub(super) tick: u64,
    pub(super) grid: &'a Grid,
    /// Whether all open cells cost the same to every agent.
    pub(super) is_even: bool,
    pub(super) prices: &'a Prices,
    pub(super) anchors: &'a Anchors,
}

impl<'a> World<'a> {
    /// The walker for a rule and a price. One whose price is missing can stand nowhere.
    #[inline]
    pub(super) fn walker(&self, (movement, price): Rule) -> Walker<'a> {
        (self.prices.walker((movement, price))).unwrap_or(movement.priced(&|_, _| Cost::WALL))
    }

    /// Whether a body fits on a cell of the map, and the steps that it may take from there.
    #[inline(always)]
    pub(super) fn footing(&self, cell: Cell, (movement, price): Rule) -> (bool, u8) {
        if price.is_some() {
            return self.priced_footing(cell, (movement, price));
        }
        let rows = &self.grid.footing(movement.size).open().rows;
        (
            rows.get(rows.position(cell)),
            movement.allowed(rows.around(cell)).0,
        )
    }

    #[inline(never)]
    fn priced_footing(&self, cell: Cell, (movement, price): Rule) -> (bool, u8) {
        let walker = self.walker((movement, price));
        (
            self.grid.fits(cell, walker),
            self.grid.steps(cell, walker).0,
        )
    }
}
