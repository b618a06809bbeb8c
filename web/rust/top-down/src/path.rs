use wasm_bindgen::prelude::*;
use wayfare::path::{Outcome, Query};
use wayfare::{Cell, NoPath};

use crate::grid::{Grid, Rule, movement};

/// Which cells of a path to list.
#[wasm_bindgen]
#[derive(Clone, Copy, Default)]
pub enum Listing {
    #[default]
    Turns,
    Cells,
    Smooth,
}

/// A searcher with its settings, so that a query that repeats them passes only its ends.
#[wasm_bindgen]
#[derive(Default)]
pub struct Searcher {
    searcher: wayfare::Searcher,
    rule: Rule,
    or_nearest: bool,
    budget: Option<usize>,
    listing: Listing,
    answer: Vec<f64>,
}

#[wasm_bindgen]
impl Searcher {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn configure(
        &mut self,
        rule: u32,
        prices: Option<Vec<u8>>,
        or_nearest: bool,
        budget: Option<usize>,
        listing: Listing,
    ) {
        if prices != self.rule.prices {
            self.searcher.cancel();
        }
        let movement = movement(rule);
        self.rule = Rule { movement, prices };
        (self.or_nearest, self.budget, self.listing) = (or_nearest, budget, listing);
    }

    pub fn path(&mut self, grid: &Grid, x: i32, y: i32, to_x: i32, to_y: i32) -> *const f64 {
        self.search(grid, Query::new((x, y), (to_x, to_y)))
    }

    pub fn path_to_any(&mut self, grid: &Grid, x: i32, y: i32, goals: &[i32]) -> *const f64 {
        let goals: Vec<Cell> = flat::cells(goals).collect();
        self.search(grid, Query::to_any((x, y), &goals))
    }
}

impl Searcher {
    /// The address of the answer: a status as `path.ts` lists them, the cost, the number of cells,
    /// and each cell's x and y. A copy would take longer than a prepared search does.
    fn search(&mut self, Grid(grid): &Grid, query: Query<'_>) -> *const f64 {
        let query = self.budget.map_or(query, |work| query.budget(work));
        let query = if self.or_nearest {
            query.or_nearest()
        } else {
            query
        };
        let answer = &mut self.answer;
        self.rule.with_walker(|walker| {
            let outcome = self.searcher.search(grid, query.walker(walker));
            answer.clear();
            answer.extend([status(&outcome).into(), f64::INFINITY, 0.0]);
            if let Some(path) = outcome.path() {
                match self.listing {
                    Listing::Turns => list(path.waypoints().iter().copied(), answer),
                    Listing::Cells => list(path.cells(), answer),
                    Listing::Smooth => list(path.smoothed(grid, walker), answer),
                }
                answer[1] = path.cost();
                answer[2] = ((answer.len() - 3) / 2) as f64;
            }
        });
        answer.as_ptr()
    }
}

fn list(cells: impl Iterator<Item = Cell>, out: &mut Vec<f64>) {
    out.extend(cells.flat_map(|cell| [cell.x, cell.y].map(f64::from)));
}

fn status(outcome: &Outcome<'_>) -> u8 {
    match outcome {
        Outcome::Complete(_) => 0,
        Outcome::Nearest(_) => 1,
        Outcome::Working => 2,
        Outcome::Failed(NoPath::StartBlocked(_)) => 3,
        Outcome::Failed(NoPath::GoalBlocked(_)) => 4,
        Outcome::Failed(NoPath::StartOffMap(_)) => 5,
        Outcome::Failed(NoPath::GoalOffMap(_)) => 6,
        Outcome::Failed(NoPath::NoGoals) => 7,
        Outcome::Failed(_) => 8,
    }
}
