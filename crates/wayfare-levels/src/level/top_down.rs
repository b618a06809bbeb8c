//! A level seen from above.

use wayfare::{Cost, Grid};

use super::Level;

impl Level {
    /// The level seen from above: solids, slopes and hazards block.
    ///
    /// ```
    /// let grid = wayfare_levels::Level::from_text(".#^")?.grid();
    /// assert!(grid.is_open((0, 0)) && grid.is_opaque((1, 0)));
    /// assert!(!grid.is_open((2, 0)) && !grid.is_opaque((2, 0)));
    /// # Ok::<(), wayfare_levels::Error>(())
    /// ```
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::from_fn(self.width, self.height, |cell| match self.square(cell) {
            square if square.blocks() => Cost::WALL,
            square => Cost::new(square.cost()),
        })
        .expect("a level keeps to the grid's limits");
        // A grid's walls block sight and nothing else does, unless it is told otherwise.
        for cell in grid.cells() {
            let square = self.square(cell);
            if square.is_opaque() != square.blocks() {
                let told = grid.set_opaque(cell, square.is_opaque());
                told.expect("the cell is the grid's own");
            }
        }
        grid
    }
}
