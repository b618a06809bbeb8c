//! Agents that share a grid: each follows a [`Behaviour`], and none ever collides.
//!
//! Spawn agents into a [`Crowd`], call [`Crowd::tick`], and read the [`Event`]s.
//!
//! ```
//! use wayfare::Grid;
//! use wayfare::crowd::{Behaviour, Crowd, Event};
//!
//! let grid = Grid::from_fn(20, 10, |cell| cell.x != 10 || cell.y == 8)?;
//! let mut crowd = Crowd::new(7);
//! let player = crowd.spawn(&grid, (17, 2), Behaviour::Manual)?;
//! let orc = crowd.spawn(&grid, (3, 2), Behaviour::chase(player))?;
//!
//! let caught = Event::Caught { agent: orc, target: player };
//! assert!((0..30).any(|_| crowd.tick(&grid).contains(&caught)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod aim;
mod anchors;
mod behaviour;
mod body;
mod error;
mod event;
mod floor;
mod mind;
mod pace;
mod progress;
mod queue;
mod rescue;
mod resolver;
mod roster;
mod routes;
#[cfg(feature = "serde")]
mod saved;
mod settle;
mod spawn;
mod state;
mod tick;
mod trail;
mod world;

pub use agent::{Agent, AgentId};
pub use behaviour::{Behaviour, Cells, Order, Target};
pub use error::CrowdError;
pub use event::{Event, Events, EventsIter, Status, Stuck};
pub use state::Crowd;
