use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::prelude::*;
use wayfare::platformer::{Actor, Buttons, Character, Contact, Controller, Pilot, Status};

use super::drive::Track;
use crate::places::Shown;

/// Makes an entity a character in a [`PlatformerLevel`](crate::PlatformerLevel), with its feet at
/// its `Transform`. A pilot chooses its [`Controls`] to obey its [`Intent`](crate::Intent), and
/// the level's controller moves it. A game can take over either job.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # let level = Entity::PLACEHOLDER;
/// use bevy_wayfare::PlatformerAgent;
///
/// let companion = PlatformerAgent::new(level);
/// let player = PlatformerAgent::new(level).manual();
/// let rigid_body = PlatformerAgent::new(level).own_physics();
/// ```
#[derive(Component)]
#[require(Transform, Controls, PlatformerMotion, Feet, Track, Shown)]
pub struct PlatformerAgent<C: Controller = Character> {
    /// The entity that holds its level.
    pub level: Entity,
    /// Its pilot, for its status, route and preferences, and for orders that no intent gives.
    pub pilot: Pilot,
    /// Whether the game writes its [`Controls`], in place of the pilot.
    pub is_manual: bool,
    /// Whether the game moves its `Transform` and writes its [`PlatformerMotion`], in place of
    /// the level's controller.
    pub has_own_physics: bool,
    pub(super) actor: Option<Actor<C>>,
    /// Whether the pilot's order came from an intent.
    pub(super) has_intent: bool,
    /// The status that the game was last told of.
    pub(super) reported: Status,
    /// Whether the game has been told that it cannot run.
    pub(super) is_refused: bool,
}

impl PlatformerAgent {
    /// A character in a level of the built-in controller.
    pub fn new(level: Entity) -> Self {
        Self::custom(level)
    }
}

impl<C: Controller> PlatformerAgent<C> {
    /// A character in a level of the game's own controller, which needs a
    /// [`ControllerPlugin`](crate::ControllerPlugin).
    pub fn custom(level: Entity) -> Self {
        Self {
            level,
            pilot: Pilot::new(),
            is_manual: false,
            has_own_physics: false,
            actor: None,
            has_intent: false,
            reported: Status::Idle,
            is_refused: false,
        }
    }

    /// With its buttons pressed by the game: the player.
    #[must_use]
    pub fn manual(mut self) -> Self {
        self.is_manual = true;
        self
    }

    /// Moved by the game.
    #[must_use]
    pub fn own_physics(mut self) -> Self {
        self.has_own_physics = true;
        self
    }

    /// The controller's own state, once that has begun to move it.
    pub fn state(&self) -> Option<&C::State> {
        self.actor.as_ref().map(Actor::state)
    }
}

/// The buttons that a [`PlatformerAgent`] holds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Controls(pub Buttons);

/// How a character is moving. A game with its own physics writes it on every tick. Otherwise the
/// plugin does, and a game writes it only to shove the character.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct PlatformerMotion {
    /// World units a second, leaving out what a moving platform adds.
    pub velocity: Vec2,
    /// What it is in touch with.
    pub contact: Contact,
}

/// The offset in world units from an entity's `Transform` to the middle of its feet. For a
/// centred sprite or collider, that is half its height downward.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Feet(pub Vec2);
