use crate::{Direction, Path};

/// The next steps of an agent's route, which it follows while a work budget keeps it waiting
/// for a route that is up to date.
///
/// Three bits a step, the next one lowest, under a leading 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(from = "Vec<Direction>", into = "Vec<Direction>")
)]
pub(super) struct Trail(u128);

impl Trail {
    const CAPACITY: usize = 42;

    /// The first steps of a path.
    pub(super) fn along(path: &Path) -> Self {
        let steps = path.cells().zip(path.cells().skip(1));
        steps
            .filter_map(|(from, to)| Direction::toward(from, to))
            .collect()
    }

    #[inline]
    fn len(self) -> usize {
        self.0.ilog2() as usize / 3
    }

    #[inline]
    pub(super) fn first(self) -> Option<Direction> {
        (self.0 > 1).then_some(Direction::ALL[self.0 as usize & 7])
    }

    /// Takes account of a step. After one off the trail, the trail begins with the way back.
    #[inline]
    pub(super) fn take(&mut self, step: Direction) {
        if self.first() == Some(step) {
            self.0 >>= 3;
        } else if self.len() == Self::CAPACITY {
            self.0 = (self.0 << 3 | step.opposite() as u128) & ((1 << 126) - 1) | 1 << 126;
        } else if self.0 > 1 {
            self.0 = self.0 << 3 | step.opposite() as u128;
        }
    }
}

impl Default for Trail {
    fn default() -> Self {
        Self(1)
    }
}

impl FromIterator<Direction> for Trail {
    fn from_iter<I: IntoIterator<Item = Direction>>(steps: I) -> Self {
        let (mut bits, mut shift) = (0, 0);
        for step in steps.into_iter().take(Self::CAPACITY) {
            bits |= (step as u128) << shift;
            shift += 3;
        }
        Self(bits | 1 << shift)
    }
}

impl From<Vec<Direction>> for Trail {
    fn from(steps: Vec<Direction>) -> Self {
        steps.into_iter().collect()
    }
}

impl From<Trail> for Vec<Direction> {
    fn from(trail: Trail) -> Self {
        let rests = (0..trail.len()).map(|taken| Trail(trail.0 >> (3 * taken)));
        rests.filter_map(Trail::first).collect()
    }
}
