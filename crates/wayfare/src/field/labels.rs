//! Distances as whole numbers, so that equal ways tie exactly and long ones do not drift.

use std::ops::{Add, Not, Shr, Sub};

use crate::{Diagonal, Movement};

/// A straight step over plain ground. It divides by 200, so that weights such as 0.25 are exact.
/// With [`DIAGONAL`] it gives the square root of 2 to 13 digits, and the longest, costliest way
/// that a grid allows stays under 2^60.
pub(super) const STRAIGHT: u64 = 41_553_200;
pub(super) const DIAGONAL: u64 = 58_765_099;

/// The lengths of a straight step and a diagonal one.
#[inline]
pub(super) fn lengths(movement: Movement) -> [u64; 2] {
    match movement.diagonal {
        Diagonal::Root2 => [STRAIGHT, DIAGONAL],
        Diagonal::One => [STRAIGHT; 2],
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
/// Each run writes its labels as values from `base` up, and the next run's base lies above them
/// all. So a value below the base is a cell that this run has not reached.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels<T> {
    pub(super) values: Vec<T>,
    pub(super) base: T,
    /// No label of this run is higher.
    pub(super) highest: T,
}

impl<T> Labels<T>
where
    T: Copy
        + Ord
        + From<u8>
        + Add<Output = T>
        + Sub<Output = T>
        + Not<Output = T>
        + Shr<u8, Output = T>,
{
    /// Starts a run with no labels. It has three quarters of the numbers to itself, at the least.
    pub(super) fn forget(&mut self, room: usize) {
        let zero = T::from(0);
        // More than any step, so that no step seems to lead down to an older value.
        let gap = !zero >> 24;
        let mut base = self.base + self.highest + gap;
        if self.values.len() < room {
            // Zeroed memory comes from the system untouched, so only the cells reached cost time.
            (self.values, base) = (vec![zero; room], gap);
        } else if base > !zero >> 2 {
            self.values.fill(zero);
            base = gap;
        }
        (self.base, self.highest) = (base, zero);
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<T> {
        let value = self.values[index];
        (value >= self.base).then(|| value - self.base)
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, label: Option<T>) {
        self.highest = self.highest.max(label.unwrap_or(self.highest));
        self.values[index] = label.map_or(T::from(0), |label| self.base + label);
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
        assert!((to_distance((steps * DIAGONAL) as i64) - exact).abs() < 1e-3);
    }

    #[test]
    fn a_base_that_runs_out_starts_clean() {
        let mut labels = Labels::<u32>::default();
        for _ in 0..9 {
            labels.forget(4);
            assert_eq!(labels.get(2), None);
            labels.set(2, Some(1 << 29));
            assert_eq!(labels.get(2), Some(1 << 29));
        }
    }
}
