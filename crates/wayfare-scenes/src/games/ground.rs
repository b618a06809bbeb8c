use wayfare::{Cell, Grid, Movement, Random};
use wayfare_levels::Level;

use super::Result;

/// A level's grid, and where its player starts: on the marker `S` or `@`, or else anywhere. What
/// cannot be reached from there is walled up, so that no food or monster lands out of reach.
pub(super) fn playable(
    level: &Level,
    movement: Movement,
    random: &mut Random,
) -> Result<(Grid, Cell)> {
    let whole = level.grid();
    let open = open_cells(&whole);
    let marked = level
        .marker("S")
        .iter()
        .chain(level.marker("@"))
        .find(|&&cell| whole.is_open(cell));
    let start = *marked
        .or(random.pick(&open))
        .ok_or("the level has no open cell")?;
    let mut grid = whole.clone();
    for cell in open
        .into_iter()
        .filter(|&cell| !whole.connected(start, cell, movement))
    {
        grid.set(cell, false)?;
    }
    Ok((grid, start))
}

pub(super) fn open_cells(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.is_open(cell)).collect()
}
