use super::footing::cost_under;
use super::{Cost, Footing, Grid, GridError, Movement, Price, Steps, Walker};
use crate::{Cell, Direction};

/// A grid as one walker meets it: body size, movement rule and prices applied.
#[derive(Clone, Copy)]
pub(crate) struct Surface<'a> {
    pub(crate) movement: Movement,
    /// For the walker's size. With a price it is the bare ground, as prices apply cell by cell.
    footing: &'a Footing,
    price: Option<Price<'a>>,
}

impl<'a> Surface<'a> {
    #[inline]
    pub(crate) fn new(grid: &'a Grid, walker: Walker<'a>) -> Result<Self, GridError> {
        let Walker { movement, price } = walker;
        movement.check()?;
        Ok(Self {
            movement,
            footing: grid.footing(if price.is_some() { 1 } else { movement.size }),
            price,
        })
    }

    /// The stored costs and bits, unless the walker's own prices override them.
    #[inline]
    pub(crate) fn unpriced(&self) -> Option<&'a Footing> {
        self.price.is_none().then_some(self.footing)
    }

    /// For the size of the map and the indices of cells, which no price changes.
    #[inline]
    pub(crate) fn layout(&self) -> &'a Footing {
        self.footing
    }

    /// What the body pays to enter any cell, with walls all round the map.
    #[inline(always)]
    pub(crate) fn cost(&self, cell: Cell) -> Cost {
        let Some(price) = self.price else {
            return self.footing.cost(cell);
        };
        let priced = |cell| {
            if self.footing.contains(cell) {
                price(cell, self.footing.cost(cell))
            } else {
                Cost::WALL
            }
        };
        match self.movement.size {
            1 => priced(cell),
            size => cost_under(cell, size, priced),
        }
    }

    /// The steps allowed from a cell on the map. Between open cells, every step can be undone.
    #[inline]
    pub(crate) fn steps(&self, cell: Cell) -> Steps {
        self.movement.allowed(match self.price {
            None => self.footing.open().rows.around(cell),
            Some(_) => {
                let fits = |direction: &Direction| !self.cost(cell.step(*direction)).is_wall();
                Direction::ALL.into_iter().filter(fits).collect()
            }
        })
    }

    /// The least and greatest cost that a cell can have.
    #[inline]
    pub(crate) fn cost_range(&self) -> (u8, u8) {
        self.unpriced().map_or((1, u8::MAX), Footing::cost_range)
    }
}
