//! Distances as whole numbers, so that equal ways tie exactly and long ones do not drift.

use crate::{Diagonal, Direction, Movement};

/// A straight step over plain ground. With [`DIAGONAL`] it makes a ratio that is the square root
/// of 2 to 15 digits, and the longest, costliest way that a grid allows stays under 2^60.
pub(super) const STRAIGHT: u64 = 38_613_965;
const DIAGONAL: u64 = 54_608_393;

/// The length of a step.
#[inline]
pub(super) fn length(movement: Movement, direction: Direction) -> u64 {
    if direction.is_diagonal() && movement.diagonal == Diagonal::Root2 {
        DIAGONAL
    } else {
        STRAIGHT
    }
}

/// The label nearest to a distance, or the greatest one.
#[inline]
pub(super) fn from_distance(distance: f64) -> u64 {
    (distance * STRAIGHT as f64 + 0.5) as u64
}

/// The distance that a label stands for. Whole distances come out exactly.
#[inline]
pub(super) fn to_distance(label: i64) -> f64 {
    let unit = STRAIGHT as i64;
    (label / unit) as f64 + (label % unit) as f64 / unit as f64
}

/// A number for each cell of a window, forgotten all at once without being cleared.
///
/// Each run writes values from `base` up, and the next run's base lies above them all. So a
/// value below the base is a cell that this run has not reached.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels<T> {
    pub(super) values: Vec<T>,
    pub(super) base: T,
}

impl<T: Copy + PartialOrd + From<u8>> Labels<T> {
    /// Starts a run at `base`, or from scratch if that is past `highest_base`.
    pub(super) fn forget(&mut self, room: usize, base: T, highest_base: T) {
        self.base = T::from(1);
        if self.values.len() < room {
            // Zeroed memory comes from the system untouched, so only the cells reached cost time.
            self.values = vec![T::from(0); room];
        } else if base > highest_base {
            self.values.fill(T::from(0));
        } else {
            self.base = base;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn the_longest_way_fits_and_keeps_its_digits() {
        let steps = Grid::MAX_CELLS as u64 * 255;
        assert!(steps * DIAGONAL < 1 << 60);
        assert_eq!(to_distance((steps * STRAIGHT) as i64), steps as f64);
        let exact = steps as f64 * std::f64::consts::SQRT_2;
        assert!((to_distance((steps * DIAGONAL) as i64) - exact).abs() < 1e-4);
    }

    #[test]
    fn a_base_that_runs_out_starts_clean() {
        let mut labels = Labels::<u32>::default();
        labels.forget(4, 1, 100);
        labels.values[2] = 100;
        labels.forget(4, 101, 100);
        assert!(labels.values.iter().all(|&value| value < labels.base));
    }
}
