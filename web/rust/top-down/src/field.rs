use wasm_bindgen::prelude::*;
use wayfare::Cell;
use wayfare::field::{Distances, Goal};

use crate::Result;
use crate::grid::{Grid, Rule, movement};

/// A field that spreads as far as each question needs, so that no answer is stale.
#[wasm_bindgen]
pub struct Field {
    field: wayfare::field::Field,
    rule: Rule,
}

#[wasm_bindgen]
impl Field {
    #[wasm_bindgen(constructor)]
    pub fn new(rule: u32, prices: Option<Vec<u8>>, range: f64, boldness: Option<f64>) -> Self {
        let mut field = wayfare::field::Field::default().within(range);
        if let Some(boldness) = boldness {
            field.set_boldness(boldness);
        }
        let movement = movement(rule);
        let rule = Rule { movement, prices };
        Self { field, rule }
    }

    /// Each goal is its x, y and weight.
    pub fn aim(&mut self, grid: &Grid, goals: &[f64], flee: bool) -> Result {
        let goals = goals.as_chunks().0.iter();
        let goals = goals.map(|&[x, y, weight]| Goal::weighted((x as i32, y as i32), weight));
        if flee {
            self.field.set_threats(goals);
        } else {
            self.field.set_goals(goals);
        }
        // A bad goal is reported here, and not by some later question.
        self.work(grid, 0).map(drop)
    }

    pub fn work(&mut self, grid: &Grid, budget: usize) -> Result<bool> {
        Ok(self.spread(grid, None, budget)?.is_complete())
    }

    pub fn distance(&mut self, grid: &Grid, x: i32, y: i32) -> Result<f64> {
        let distance = self.reach(grid, x, y)?.get((x, y));
        Ok(distance.unwrap_or(f64::INFINITY))
    }

    pub fn next_step(&mut self, grid: &Grid, x: i32, y: i32) -> Result<Option<u8>> {
        let step = self.reach(grid, x, y)?.next_step((x, y));
        Ok(step.map(|direction| direction as u8))
    }

    pub fn path(&mut self, grid: &Grid, x: i32, y: i32) -> Result<Vec<i32>> {
        let path = self.reach(grid, x, y)?.path((x, y));
        Ok(path.map(flat::pairs).unwrap_or_default())
    }

    pub fn cells(&mut self, grid: &Grid) -> Result<Vec<i32>> {
        let cells = self.spread(grid, None, usize::MAX)?.cells();
        Ok(flat::pairs(cells.map(|(cell, _)| cell)))
    }

    pub fn distances(&mut self, grid: &Grid) -> Result<Vec<f64>> {
        let distances = self.spread(grid, None, usize::MAX)?;
        let distance = |cell| distances.get(cell).unwrap_or(f64::INFINITY);
        Ok(grid.0.cells().map(distance).collect())
    }
}

impl Field {
    fn reach<'a>(&'a mut self, grid: &'a Grid, x: i32, y: i32) -> Result<Distances<'a>> {
        self.spread(grid, Some(Cell::new(x, y)), usize::MAX)
    }

    fn spread<'a>(
        &'a mut self,
        Grid(grid): &'a Grid,
        until: Option<Cell>,
        budget: usize,
    ) -> Result<Distances<'a>> {
        let field = &mut self.field;
        Ok(self.rule.with_walker(move |walker| match until {
            Some(cell) => field.work_until(grid, walker, cell, budget),
            None => field.work(grid, walker, budget),
        })?)
    }
}
