//! Rooms and corridors.

use wayfare::{Cell, Grid, Random};

use crate::games::Result;

const WIDTH: i32 = 80;
const HEIGHT: i32 = 25;
/// The map is cut into so many plots across and down, with a room in each.
const PLOTS: (i32, i32) = (4, 3);

/// A map on which every open cell can reach every other, and a cell to start on.
pub(super) fn generate(random: &mut Random) -> Result<(Grid, Cell)> {
    let mut grid = Grid::from_fn(WIDTH as u32, HEIGHT as u32, |_| false)?;
    let plot = Cell::new(WIDTH / PLOTS.0, HEIGHT / PLOTS.1);
    let mut between = |low: i32, high: i32| low + random.below((high - low + 1) as usize) as i32;
    let mut hearts: Vec<Cell> = Vec::new();
    for (row, column) in (0..PLOTS.1).flat_map(|row| (0..PLOTS.0).map(move |column| (row, column)))
    {
        let size = Cell::new(between(7, plot.x - 3), between(3, plot.y - 2));
        let corner = Cell::new(
            column * plot.x + between(1, plot.x - size.x - 1),
            row * plot.y + between(1, plot.y - size.y),
        );
        dig(&mut grid, corner, corner + size - Cell::new(1, 1))?;
        let heart = corner + Cell::new(between(1, size.x - 2), between(1, size.y - 2));
        // Joining the room to the left or the one above makes a tree, and joining both a loop.
        let choice = between(0, 2);
        let left = (column > 0 && (row == 0 || choice != 0)).then(|| hearts[hearts.len() - 1]);
        let above = (row > 0 && (column == 0 || choice != 1))
            .then(|| hearts[hearts.len() - PLOTS.0 as usize]);
        for other in left.into_iter().chain(above) {
            let bend = Cell::new(other.x, heart.y);
            dig(&mut grid, heart, bend)?;
            dig(&mut grid, bend, other)?;
        }
        hearts.push(heart);
    }
    Ok((grid, hearts[random.below(hearts.len())]))
}

/// Opens the box between two cells.
fn dig(grid: &mut Grid, one: Cell, other: Cell) -> Result<()> {
    for y in one.y.min(other.y)..=one.y.max(other.y) {
        for x in one.x.min(other.x)..=one.x.max(other.x) {
            grid.set((x, y), true)?;
        }
    }
    Ok(())
}
