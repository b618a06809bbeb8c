use crate::Cell;

/// A cell that a field leads to, or a threat that it leads away from.
///
/// Calls that take goals also take plain cells.
///
/// ```
/// use wayfare::field::{Field, Goal};
///
/// // The chest is worth walking 10 further for.
/// let loot = Field::toward([Goal::weighted((2, 3), 0.0), Goal::weighted((30, 9), -10.0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// Where it is.
    pub cell: Cell,
    /// The distance at the goal itself, from which the field counts up. A lower weight makes a
    /// goal more attractive, and a threat more frightening.
    pub weight: f64,
}

impl Goal {
    /// The greatest size of a weight, positive or negative.
    pub const MAX_WEIGHT: f64 = 1e9;

    /// A goal that counts as `weight` further away than it is.
    pub fn weighted(cell: impl Into<Cell>, weight: f64) -> Self {
        let cell = cell.into();
        Self { cell, weight }
    }
}

impl<C: Into<Cell>> From<C> for Goal {
    #[inline]
    fn from(cell: C) -> Self {
        Self::weighted(cell, 0.0)
    }
}
