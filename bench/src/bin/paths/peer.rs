//! The `pathfinding` crate's A*, given the same rule and the tightest usual heuristic.

use pathfinding::prelude::astar;
use wayfare::{Cell, Corners, Diagonal, Grid, Movement, Ways};

/// A straight step and a diagonal one. Whole numbers are the peer's fastest cost type.
const STRAIGHT: u32 = 5741;
const ROOT_2: u32 = 8119;

/// The map as the peer's user would hold it, with large bodies worked out beforehand.
pub struct Peer {
    movement: Movement,
    stride: i32,
    /// Inside a frame of walls, so that the peer needs no test for the edge.
    costs: Vec<u8>,
}

impl Peer {
    pub fn new(grid: &Grid, movement: Movement) -> Self {
        let stride = grid.width() as i32 + 2;
        let costs = vec![0; stride as usize * (grid.height() as usize + 2)];
        let mut peer = Self {
            movement,
            stride,
            costs,
        };
        for cell in grid.cells().filter(|&cell| grid.fits(cell, movement)) {
            peer.set(cell, grid.cost(cell).get());
        }
        peer
    }

    pub fn set(&mut self, cell: Cell, cost: u8) {
        self.costs[((cell.y + 1) * self.stride + cell.x + 1) as usize] = cost;
    }

    fn cost_at(&self, x: i32, y: i32) -> u32 {
        self.costs[((y + 1) * self.stride + x + 1) as usize].into()
    }

    /// The cost of the cheapest path.
    pub fn path(&self, from: Cell, to: Cell) -> Option<f64> {
        const STEPS: [(i32, i32); 8] = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (1, -1),
            (-1, -1),
        ];
        let (steps, diagonal) = match (self.movement.moves, self.movement.diagonal) {
            (Ways::Four, _) => (&STEPS[..4], 2 * STRAIGHT),
            (Ways::Eight, Diagonal::One) => (&STEPS[..], STRAIGHT),
            (Ways::Eight, Diagonal::Root2) => (&STEPS[..], ROOT_2),
        };
        // One word a node and no allocation a step is the quickest way that we found to call it.
        let node = |x: i32, y: i32| (y << 16 | x) as u32;
        let place = |node: u32| ((node & 0xffff) as i32, (node >> 16) as i32);
        let successors = |&here: &u32| {
            let (x, y) = place(here);
            let (mut found, mut count) = ([(0, 0); 8], 0);
            for &(across, down) in steps {
                let cost = self.cost_at(x + across, y + down);
                let is_diagonal = across != 0 && down != 0;
                let passes = || match self.movement.corners {
                    Corners::Never => {
                        self.cost_at(x + across, y) > 0 && self.cost_at(x, y + down) > 0
                    }
                    Corners::One => {
                        self.cost_at(x + across, y) > 0 || self.cost_at(x, y + down) > 0
                    }
                    Corners::Always => true,
                };
                if cost > 0 && (!is_diagonal || passes()) {
                    let length = if is_diagonal { diagonal } else { STRAIGHT };
                    found[count] = (node(x + across, y + down), length * cost);
                    count += 1;
                }
            }
            found.into_iter().take(count)
        };
        let estimate = |&here: &u32| {
            let (x, y) = place(here);
            let (across, down) = (x.abs_diff(to.x), y.abs_diff(to.y));
            across.max(down) * STRAIGHT + across.min(down) * (diagonal - STRAIGHT)
        };
        let goal = node(to.x, to.y);
        let found = astar(&node(from.x, from.y), successors, estimate, |&here| {
            here == goal
        });
        std::hint::black_box(found).map(|(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}
