/// What it costs to enter a cell: from 1 to 255 for each cell of distance, or a wall.
///
/// `true` converts to open ground and `false` to a wall. A `u8` converts to ground of that
/// cost, and 0 to a wall. For finer steps, scale everything: roads 2, grass 3, marsh 10.
///
/// ```
/// use wayfare::Cost;
///
/// assert_eq!(Cost::from(true), Cost::OPEN);
/// assert_eq!(Cost::new(3).plus(10), Cost::new(13));
/// assert!(Cost::WALL.plus(10).is_wall());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Cost(u8);

impl Cost {
    /// A cell that cannot be entered.
    pub const WALL: Self = Self(0);
    /// Plain ground, of cost 1.
    pub const OPEN: Self = Self(1);

    /// Ground of this cost, or a wall for 0.
    #[inline]
    pub const fn new(cost: u8) -> Self {
        Self(cost)
    }

    /// The cost as a number, with 0 for a wall.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Whether the cell cannot be entered.
    #[inline]
    pub const fn is_wall(self) -> bool {
        self.0 == 0
    }

    /// Dearer by `extra`, up to 255. A wall stays a wall.
    #[inline]
    #[must_use]
    pub const fn plus(self, extra: u8) -> Self {
        if self.is_wall() {
            self
        } else {
            Self(self.0.saturating_add(extra))
        }
    }

    /// The dearer of two, where a wall is dearest of all.
    #[inline]
    #[must_use]
    pub fn dearer(self, other: Self) -> Self {
        let rank = |cost: Self| cost.0.wrapping_sub(1);
        Self(rank(self).max(rank(other)).wrapping_add(1))
    }
}

impl From<bool> for Cost {
    #[inline]
    fn from(open: bool) -> Self {
        Self(open.into())
    }
}

impl From<u8> for Cost {
    #[inline]
    fn from(cost: u8) -> Self {
        Self(cost)
    }
}
