/// The points on which snake games differ.
///
/// ```
/// use wayfare::snake::{Edges, Opposite, Rules};
///
/// let rules = Rules { edges: Edges::Wrap, opposite: Opposite::Reverse, ..Rules::default() };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    /// What lies past the board's sides.
    pub edges: Edges,
    /// Whether a head may enter the cell that a tail is leaving.
    pub tail: Tail,
    /// What steering straight back does.
    pub opposite: Opposite,
}

/// What lies past a board's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Edges {
    /// A wall.
    #[default]
    Wall,
    /// The opposite side.
    Wrap,
}

/// What the cell that a tail is leaving counts as, during that step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Tail {
    /// Free, so a head can follow a tail with no gap.
    #[default]
    Free,
    /// Part of the body still.
    Solid,
}

/// What steering straight back does. A snake of one cell has no neck, and just turns round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Opposite {
    /// Nothing.
    #[default]
    Ignore,
    /// Head and tail swap.
    Reverse,
    /// The snake runs into its own neck.
    Collide,
}
