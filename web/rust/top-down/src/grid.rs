use wasm_bindgen::prelude::*;
use wayfare::grid::Price;
use wayfare::path::Method;
use wayfare::{Cell, Corners, Cost, Diagonal, Movement, Walker, Ways};

use crate::Result;

/// A movement rule from the bits that `movement.ts` packs.
pub fn movement(bits: u32) -> Movement {
    Movement {
        moves: [Ways::Eight, Ways::Four][bits as usize & 1],
        diagonal: [Diagonal::Root2, Diagonal::One][bits as usize >> 1 & 1],
        corners: [Corners::Never, Corners::One, Corners::Always][bits as usize >> 2 & 3],
        size: (bits >> 4) as u8,
    }
}

/// A cost as a table of 256 prices has it.
pub fn priced(prices: &[u8], cost: Cost) -> Cost {
    Cost::new(prices[usize::from(cost.get())])
}

/// A movement rule, and perhaps a table of prices.
#[derive(Clone, Default)]
pub struct Rule {
    pub movement: Movement,
    pub prices: Option<Vec<u8>>,
}

impl Rule {
    pub fn with_walker<T>(&self, work: impl FnOnce(Walker<'_>) -> T) -> T {
        let prices = self.prices.as_deref();
        let price = prices.map(|prices| move |_: Cell, cost| priced(prices, cost));
        work(Walker {
            movement: self.movement,
            price: price.as_ref().map(|price| price as Price<'_>),
        })
    }
}

#[wasm_bindgen]
pub struct Grid(pub(crate) wayfare::Grid);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Ok(Self(wayfare::Grid::from_fn(width, height, |_| true)?))
    }

    pub fn fill(&mut self, costs: &[u8]) -> Result {
        self.0 = wayfare::Grid::from_slice(self.0.width(), costs)?;
        Ok(())
    }

    /// Leaves alone the cells that are as opaque as their walls make them.
    pub fn fill_opaque(&mut self, opaque: &[u8]) -> Result {
        for (cell, &opaque) in self.0.cells().zip(opaque) {
            if self.0.is_opaque(cell) != (opaque != 0) {
                self.0.set_opaque(cell, opaque != 0)?;
            }
        }
        Ok(())
    }

    pub fn costs(&self) -> Vec<u8> {
        self.0.cells().map(|cell| self.0.cost(cell).get()).collect()
    }

    pub fn cost(&self, x: i32, y: i32) -> u8 {
        self.0.cost((x, y)).get()
    }

    pub fn set(&mut self, x: i32, y: i32, cost: u8) -> Result {
        Ok(self.0.set((x, y), cost)?)
    }

    pub fn is_opaque(&self, x: i32, y: i32) -> bool {
        self.0.is_opaque((x, y))
    }

    pub fn set_opaque(&mut self, x: i32, y: i32, opaque: Option<bool>) -> Result {
        Ok(self.0.set_opaque((x, y), opaque)?)
    }

    pub fn connected(&self, x: i32, y: i32, to_x: i32, to_y: i32, rule: u32) -> bool {
        self.0.connected((x, y), (to_x, to_y), movement(rule))
    }

    pub fn sees(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> bool {
        self.0.sees((x, y), (to_x, to_y))
    }

    pub fn prepare(&mut self, rule: u32) -> Result<Index> {
        Ok(match self.0.prepare(movement(rule))?.method {
            Method::Hubs => Index::Hubs,
            Method::Landmarks => Index::Landmarks,
            _ => Index::Live,
        })
    }
}

#[wasm_bindgen]
pub enum Index {
    Hubs = "hubs",
    Landmarks = "landmarks",
    Live = "live",
}
