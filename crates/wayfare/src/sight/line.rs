use crate::{Cell, Grid};

impl Grid {
    /// Whether two cells on the map are in line of sight. The answer is the same from either end,
    /// and the same as a [`Viewer`](crate::sight::Viewer) gives within its radius.
    ///
    /// Only the cells between the two matter, so a wall can be seen, and so can someone who
    /// stands at the edge of smoke.
    ///
    /// ```
    /// let mut grid = wayfare::Grid::from_fn(9, 9, |cell| cell.x != 4)?;
    /// assert!(!grid.sees((0, 4), (8, 4)));
    /// grid.set_opaque((4, 4), false)?; // a window
    /// assert!(grid.sees((0, 4), (8, 4)));
    /// # Ok::<(), wayfare::GridError>(())
    /// ```
    pub fn sees(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> bool {
        let (from, to) = (from.into(), to.into());
        if !self.contains(from) || !self.contains(to) {
            return false;
        }
        let clear = &self.clear().rows;
        let offset = to - from;
        let across = (offset.x.abs(), offset.x.signum() as isize);
        let down = (
            offset.y.abs(),
            offset.y.signum() as isize * clear.stride() as isize,
        );
        let ((length, forward), (drift, sideways)) = if across.0 >= down.0 {
            (across, down)
        } else {
            (down, across)
        };

        // Where the line runs exactly between two cells it may keep to either side of the seam,
        // but to the same side all the way.
        let (mut near_side, mut far_side) = (true, true);
        let (mut position, mut error) = (clear.position(from), 0);
        for _ in 1..length {
            position = position.wrapping_add_signed(forward);
            error += 2 * drift;
            if error > length {
                position = position.wrapping_add_signed(sideways);
                error -= 2 * length;
            }
            let aside = if error == length { sideways } else { 0 };
            near_side &= clear.get(position);
            far_side &= clear.get(position.wrapping_add_signed(aside));
            if !(near_side || far_side) {
                return false;
            }
        }
        true
    }
}
