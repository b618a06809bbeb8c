//! Any-angle smoothing.

use super::Path;
use super::found::span;
use crate::grid::Surface;
use crate::{Cell, Corners, Grid, Walker};

impl Path {
    /// Fewer waypoints, joined by lines at any angle, for a character that moves freely. Give it
    /// the grid and walker that the path was found for.
    ///
    /// Lines run between the centres of cells. Where corners are never cut, and under 4-way
    /// moves, the whole body clears every wall. Otherwise its centre does, and passes a corner as
    /// the rule allows. No line costs more than the stretch of path that it replaces.
    ///
    /// ```
    /// use wayfare::{Cell, Grid, Movement};
    ///
    /// let grid = Grid::from_fn(20, 20, |_| true)?;
    /// let path = grid.path((0, 0), (15, 4))?;
    /// let smooth: Vec<Cell> = path.smoothed(&grid, Movement::default()).collect();
    /// assert_eq!(smooth, [(0, 0), (15, 4)].map(Cell::from));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn smoothed<'a>(
        &'a self,
        grid: &'a Grid,
        walker: impl Into<Walker<'a>>,
    ) -> impl Iterator<Item = Cell> {
        let surface = Surface::new(grid, walker.into()).ok();
        let mut ahead = &self.waypoints[1..];
        std::iter::successors(Some(self.start()), move |&from| {
            let (&next, rest) = ahead.split_first()?;
            ahead = rest;
            Some(surface.map_or(next, |surface| furthest(surface, from, next, &mut ahead)))
        })
    }
}

/// Pulls the end of a line along the path for as long as that stays a short cut, and takes the
/// waypoints that it passes off `ahead`.
fn furthest(surface: Surface<'_>, from: Cell, mut end: Cell, ahead: &mut &[Cell]) -> Cell {
    let Some(mut spent) = line_cost(surface, from, end) else {
        return end;
    };
    while let Some((&next, rest)) = ahead.split_first() {
        let short_cut = |to: Cell| {
            let by_path = spent + line_cost(surface, end, to)?;
            line_cost(surface, from, to).filter(|&cost| cost <= by_path * (1.0 + 1e-9))
        };
        let Some(cost) = short_cut(next) else {
            let step = (next - end).signum();
            let (mut good, mut bad) = (0, span(end, next));
            while bad - good > 1 {
                let middle = good.midpoint(bad);
                match short_cut(end + step * middle) {
                    Some(_) => good = middle,
                    None => bad = middle,
                }
            }
            return end + step * good;
        };
        (end, spent, *ahead) = (next, cost, rest);
    }
    end
}

/// The sum, over the cells that a line crosses, of its length there times the cell's cost, if
/// the line can be walked.
fn line_cost(surface: Surface<'_>, from: Cell, to: Cell) -> Option<f64> {
    let corners = surface.movement.corners_on_lines();
    let offset = to - from;
    let (step_x, step_y) = (
        Cell::new(offset.x.signum(), 0),
        Cell::new(0, offset.y.signum()),
    );
    let (across, down) = (i64::from(offset.x.abs()), i64::from(offset.y.abs()));
    let open = |cell| !surface.cost(cell).is_wall();
    // The body overlaps a cell if its centre passes less than a cell from that one's, each way.
    let overlaps = |cell: Cell| {
        let Cell { x, y } = cell - from;
        let aside = i64::from(x) * i64::from(offset.y) - i64::from(y) * i64::from(offset.x);
        let between = |value: i32, end: i32| (end.min(0)..=end.max(0)).contains(&value);
        aside.abs() < across + down && between(x, offset.x) && between(y, offset.y)
    };

    // Time runs in whole numbers from 0 to `end`, so that a corner is met exactly.
    let (period_x, period_y) = (2 * down.max(1), 2 * across.max(1));
    let end = period_x * across.max(1);
    let mut next_x = if across == 0 { end } else { period_x / 2 };
    let mut next_y = if down == 0 { end } else { period_y / 2 };
    let (mut cell, mut time, mut total) = (from, 0, 0);
    loop {
        let beside = [cell + step_x, cell + step_y, cell - step_x, cell - step_y];
        let brushes = || beside.into_iter().any(|side| overlaps(side) && !open(side));
        if !open(cell) || corners == Corners::Never && brushes() {
            return None;
        }
        let leaves = next_x.min(next_y).min(end);
        total += (leaves - time) * i64::from(surface.cost(cell).get());
        if leaves == end {
            let length = (from.distance_squared(to) as f64).sqrt();
            return Some(length * total as f64 / end as f64);
        }
        if next_x == next_y && corners.pass(open(beside[0]).into(), open(beside[1]).into()) == 0 {
            return None;
        }
        if next_x == leaves {
            (cell, next_x) = (cell + step_x, next_x + period_x);
        }
        if next_y == leaves {
            (cell, next_y) = (cell + step_y, next_y + period_y);
        }
        time = leaves;
    }
}
