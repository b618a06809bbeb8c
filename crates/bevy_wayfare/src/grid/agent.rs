use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use wayfare::Cell;
use wayfare::crowd::{Agent, AgentId, Status};

use crate::places::Shown;

/// Makes an entity an agent of the [`GridCrowd`](crate::GridCrowd), with the middle of its body at
/// its `Transform`. Changes to the settings take effect on the next tick.
///
/// It obeys its [`Intent`](crate::Intent) or, without one, the behaviour in its settings. The
/// plugin uses [`Agent::tag`] for the entity.
///
/// ```
/// use bevy_wayfare::prelude::*;
///
/// let player = GridAgent::new(Behaviour::Manual);
/// let ogre = GridAgent::new(Agent::default().speed(0.5).sight(8));
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(Transform, GridState, Membership, Shown)]
pub struct GridAgent(pub Agent);

impl GridAgent {
    /// An agent with these settings, or with this behaviour and the usual settings.
    pub fn new(agent: impl Into<Agent>) -> Self {
        Self(agent.into())
    }
}

/// How things stand with a [`GridAgent`]. It counts as changed only when it has. All its answers
/// are `None` until the agent has found room in the crowd.
#[derive(Component, Debug, Default, PartialEq)]
pub struct GridState(pub(super) Option<(AgentId, Cell, Status)>);

impl GridState {
    /// Its id, for calls on the [`GridCrowd`](crate::GridCrowd).
    #[inline]
    pub fn id(&self) -> Option<AgentId> {
        self.0.map(|(id, ..)| id)
    }

    /// The cell that it is in or is gliding into: the top left one, for a large agent.
    #[inline]
    pub fn cell(&self) -> Option<Cell> {
        self.0.map(|(_, cell, _)| cell)
    }

    /// What it is doing, or why it is not.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        self.0.map(|(.., status)| status)
    }
}

/// The plugin's own notes, kept apart so that they do not mark the [`GridState`] as changed.
#[derive(Component, Default)]
pub(super) struct Membership {
    /// Whether the game has been told that it cannot join.
    pub is_refused: bool,
    /// Whether its behaviour in the crowd came from an intent.
    pub has_intent: bool,
}
