use std::sync::Arc;

use super::CrowdError;
use super::anchors::Anchors;
use crate::{Cell, Cost, Grid, Movement, Walker};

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

    #[inline]
    pub(super) fn walker(
        &self,
        movement: Movement,
        price: Option<u8>,
    ) -> Result<Walker<'_>, CrowdError> {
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
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub(super) grid: &'a Grid,
    pub(super) prices: &'a Prices,
    pub(super) anchors: &'a Anchors,
}
