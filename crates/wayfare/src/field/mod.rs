//! Distance fields: the cost from every cell to the best of many goals, and the way there.
//!
//! A [`Field`] holds goals and memory. Spreading it over a grid gives [`Distances`], which any
//! number of characters can walk down: toward the goals, or away from threats.

mod blocks;
mod buckets;
mod dijkstra;
mod distances;
mod downhill;
mod eight_way;
mod flight;
mod focus;
mod four_way;
mod goal;
mod labels;
mod plan;
mod prices;
mod pruning;
mod slots;
mod spread;
mod window;

pub use distances::{Distances, NoWay};
pub use goal::Goal;
pub use plan::FieldError;
pub use spread::Field;

pub(crate) use blocks::{Block, SIDE as BLOCK_SIDE};
