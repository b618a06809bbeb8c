use wasm_bindgen::prelude::*;

use crate::grid::Grid;

#[wasm_bindgen]
#[derive(Default)]
pub struct Viewer(wayfare::sight::Viewer);

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn look(&mut self, grid: &Grid, x: i32, y: i32, radius: u32, faces: bool) -> Vec<i32> {
        let visible = self.0.look(&grid.0, (x, y), radius);
        if faces {
            flat::pairs(visible.shown())
        } else {
            flat::pairs(visible.seen())
        }
    }
}

#[wasm_bindgen]
pub struct Explored(wayfare::sight::Explored);

#[wasm_bindgen]
impl Explored {
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &Grid) -> Self {
        Self(wayfare::sight::Explored::new(&grid.0))
    }

    pub fn add(&mut self, cells: &[i32]) {
        self.0.extend(flat::cells(cells));
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        self.0.contains((x, y))
    }

    pub fn cells(&self) -> Vec<i32> {
        flat::pairs(self.0.cells())
    }

    pub fn frontier(&self) -> Vec<i32> {
        flat::pairs(self.0.frontier())
    }
}
