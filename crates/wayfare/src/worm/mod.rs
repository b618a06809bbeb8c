//! Worms in continuous space: a chain of dots that follows its head's trail.
//!
//! A [`Worm`] wanders, makes for a point or is led by the game, among the boxes of an [`Arena`].
//!
//! ```
//! use wayfare::Rect;
//! use wayfare::worm::{Arena, Edges, Settings, Worm};
//!
//! let mut arena = Arena::new(640.0, 480.0, Edges::Wrap)?;
//! let rock = Rect::new(200.0, 100.0, 60.0, 200.0);
//! arena.add_obstacle(rock)?;
//!
//! let mut worm = Worm::new(&arena, Settings::default(), 7)?;
//! for _ in 0..100 {
//!     worm.step(&arena)?;
//!     assert!(!worm.overlaps(rock));
//! }
//! assert_eq!(worm.dots().count(), 40);
//! # Ok::<(), wayfare::worm::WormError>(())
//! ```

mod arena;
mod body;
mod bounds;
mod error;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod steering;
mod trail;

pub use arena::{Arena, ObstacleId};
pub use body::{Touch, Worm};
pub use error::WormError;
pub use settings::Settings;
pub use steering::Outcome;
pub use trail::Dot;

pub use crate::snake::Edges;
