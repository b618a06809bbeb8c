use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use wayfare::crowd::CrowdError;

use crate::Intent;

/// Says, once, that something asked of an agent could not be done.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Refused {
    /// The agent.
    pub entity: Entity,
    /// Why not.
    pub reason: Refusal,
}

/// Why an agent's place, settings or intent were refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The crowd refused it.
    #[error(transparent)]
    Crowd(#[from] CrowdError),
    /// Its target has been despawned, or has no `Transform`.
    #[error("the target {0} is gone, or has no Transform")]
    TargetGone(Entity),
    /// The entity that it names as its level is gone, or has no level for its controller.
    #[error("{0} has no PlatformerLevel for the agent's controller")]
    NoLevel(Entity),
    /// The position or velocity of a platformer agent is NaN or infinite.
    #[error("the agent's position or velocity is not a finite number")]
    NotFinite,
    /// A platformer agent was given [`Intent::Flee`].
    #[error("only grid agents can flee")]
    CannotFlee,
}

#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    messages: MessageWriter<'w, Refused>,
    commands: Commands<'w, 's>,
}

impl Refusals<'_, '_> {
    pub fn report(&mut self, entity: Entity, reason: impl Into<Refusal>) {
        let reason = reason.into();
        self.messages.write(Refused { entity, reason });
    }

    pub fn drop_intent(&mut self, entity: Entity, reason: Refusal) {
        self.report(entity, reason);
        self.commands.entity(entity).try_remove::<Intent>();
    }
}
