use super::{AgentId, Crowd};
use crate::{Cell, GridError};

/// Why a crowd refused a call. It is then as it was before.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The cell is off the map, or the body's size is out of range.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The body would overlap a wall or the edge of the map.
    #[error("the agent does not fit at {0}")]
    Blocked(Cell),
    /// The body would overlap another agent.
    #[error("{cell} is taken by {by}")]
    Occupied {
        /// A cell that both would cover.
        cell: Cell,
        /// The agent that is there.
        by: AgentId,
    },
    /// There is not enough room to scatter the agents.
    #[error("too few free cells: there is room for {found} agents, not {wanted}")]
    TooFewCells {
        /// How many were asked for.
        wanted: usize,
        /// How many found room.
        found: usize,
    },
    /// The crowd would grow past [`Crowd::MAX_AGENTS`].
    #[error("a crowd holds at most {} agents", Crowd::MAX_AGENTS)]
    Full,
    /// The agent was removed, or belongs to another crowd.
    #[error("{0} is not in this crowd")]
    NoSuchAgent(AgentId),
    /// A speed or a chance is below 0, above 1, or not a number.
    #[error("an agent's {name} must be from 0 to 1, not {value}")]
    OutOfRange {
        /// Which of the two it is.
        name: &'static str,
        /// The value given.
        value: f32,
    },
    /// A behaviour has an empty list of cells.
    #[error("the behaviour needs at least one cell to go to")]
    NoCells,
    /// No distance is both near enough and far enough.
    #[error("the least distance to keep, {near}, is above the greatest, {far}")]
    EmptyBand {
        /// The least distance.
        near: u32,
        /// The greatest distance.
        far: u32,
    },
    /// A behaviour has the agent itself as its target.
    #[error("{0} cannot be its own target")]
    OwnTarget(AgentId),
    /// An agent walks by a price that has not been given to [`Crowd::set_price`].
    #[error("price {0} has not been set")]
    NoPrice(u8),
}
