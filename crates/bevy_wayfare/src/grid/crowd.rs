use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use wayfare::Grid;
use wayfare::crowd::{AgentId, Crowd};

use super::GridState;

/// The map that [`GridAgent`](crate::GridAgent)s walk on. They wait until there is one. Edit or
/// replace it at any time, and use it for paths, fields and sight as any [`Grid`].
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct GridLevel(pub Grid);

/// The [`Crowd`] of all [`GridAgent`](crate::GridAgent)s, and its pace. If it is replaced, they
/// join the new one from where they are.
///
/// ```
/// use bevy_wayfare::GridCrowd;
///
/// let mut crowd = GridCrowd::new(7);
/// crowd.tick_rate = 12.0;
/// crowd.set_budget(200_000);
/// ```
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct GridCrowd {
    /// Ticks a second, which is the cells a second of an agent at full speed. At first 8. It ticks
    /// at most once in a fixed tick, and at 0 it is paused.
    pub tick_rate: f32,
    /// Whether it ticks only for [`GridCrowd::take_turn`]. Agents still glide at the tick rate.
    pub is_turn_based: bool,
    #[deref]
    crowd: Crowd,
    turns: u32,
    /// How much of the time from its last tick to its next had passed at the latest fixed tick.
    share: f32,
    /// How much of their steps agents are shown to have made, at that fixed tick and at the next.
    pub(super) glide: [f32; 2],
    /// Whether it ticks in the latest fixed tick.
    pub(super) is_due: bool,
}

impl GridCrowd {
    /// An empty crowd. The seed decides all that it leaves to chance.
    pub fn new(seed: u64) -> Self {
        Self {
            tick_rate: 8.0,
            is_turn_based: false,
            crowd: Crowd::new(seed),
            turns: 0,
            share: 1.0,
            glide: [1.0; 2],
            is_due: false,
        }
    }

    /// Asks a turn-based crowd for one tick, which comes once those before it have been shown.
    pub fn take_turn(&mut self) {
        self.turns = self.turns.saturating_add(1);
    }

    /// The entity that an agent stands for.
    #[inline]
    pub fn entity(&self, id: AgentId) -> Option<Entity> {
        Entity::try_from_bits(self.agent(id)?.tag)
    }

    /// An entity's id, unless that is left over from a crowd that this one replaced.
    #[inline]
    pub(super) fn id(&self, entity: Entity, state: &GridState) -> Option<AgentId> {
        state.id().filter(|&id| self.entity(id) == Some(entity))
    }

    #[inline]
    pub(super) fn state(&self, id: AgentId) -> GridState {
        let known = self.cell(id).zip(self.status(id));
        GridState(known.map(|(cell, status)| (id, cell, status)))
    }

    /// Lets one fixed tick pass.
    pub(super) fn pass(&mut self, seconds: f32) {
        let stride = (seconds * self.tick_rate).min(1.0);
        let stride = if self.tick_rate > 0.0 { stride } else { 0.0 };
        let was_waiting = self.share >= 1.0;
        self.share += stride;
        self.is_due = stride > 0.0 && self.share >= 1.0 && (!self.is_turn_based || self.turns > 0);
        if self.is_due {
            self.turns = self.turns.saturating_sub(1);
            self.share = if was_waiting { 0.0 } else { self.share - 1.0 };
        }
        self.share = self.share.min(1.0);

        // A step is shown over a whole number of fixed ticks, or agents would halt between steps.
        let from = if self.is_due { 0.0 } else { self.glide[1] };
        let ticks_left = ((1.0 - self.share) / stride).ceil().max(1.0);
        self.glide = [from, from + (1.0 - from) / ticks_left];
    }
}

impl Default for GridCrowd {
    fn default() -> Self {
        Self::new(0)
    }
}
