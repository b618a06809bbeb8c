//! Line of sight, field of view, and the memory of what has been seen.
//!
//! There is one rule. Two cells see each other if the line between their centres passes no opaque
//! cell on its way. [`Grid::sees`](crate::Grid::sees) applies it to one pair, and a [`Viewer`] to
//! all the cells round one. It is exactly symmetric.

mod explored;
mod fan;
mod line;
mod shadows;
mod viewer;

pub use explored::Explored;
pub use viewer::{Viewer, Visible};

/// The positions of the bits that are set, lowest first.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = i32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as i32)?;
        word &= word - 1;
        Some(lowest)
    })
}
