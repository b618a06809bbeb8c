use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::LevelSpace;

/// What a grid or platformer agent is to do, in world units. Insert, change or remove it at any
/// time. One that cannot be obeyed is removed, and a [`Refused`](crate::Refused) says why.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec2};
/// # let player = Entity::PLACEHOLDER;
/// use bevy_wayfare::Intent;
///
/// let creep = Intent::go_to(Vec2::new(300.0, -40.0));
/// let wolf = Intent::go_to(player);
/// let dog = Intent::follow(player, 48.0);
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// Goes to a point, or chases an entity.
    GoTo(Target),
    /// Goes after a target until it is within a distance.
    Follow(Target, f32),
    /// Runs from a threat until it is this long a walk away. For grid agents only.
    Flee(Target, f32),
    /// Visits points in turn, for ever.
    Patrol(Vec<Vec2>),
    /// Goes from one random place to another.
    Wander,
}

impl Intent {
    /// [`Intent::GoTo`] a point or an entity.
    pub fn go_to(target: impl Into<Target>) -> Self {
        Self::GoTo(target.into())
    }

    /// [`Intent::Follow`] a point or an entity.
    pub fn follow(target: impl Into<Target>, distance: f32) -> Self {
        Self::Follow(target.into(), distance)
    }

    /// [`Intent::Flee`] a point or an entity.
    pub fn flee(threat: impl Into<Target>, range: f32) -> Self {
        Self::Flee(threat.into(), range)
    }

    /// [`Intent::Patrol`] some points.
    pub fn patrol(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::Patrol(points.into_iter().collect())
    }

    /// Whom or what it goes to, follows or flees.
    pub fn target(&self) -> Option<Target> {
        match *self {
            Self::GoTo(target) | Self::Follow(target, _) | Self::Flee(target, _) => Some(target),
            Self::Patrol(_) | Self::Wander => None,
        }
    }

    /// Whether an agent needs new orders: its intent has come, gone or changed, or may now mean
    /// another place.
    #[inline]
    pub(crate) fn is_news(
        intent: Option<&Ref<Self>>,
        had_one: bool,
        space: &Res<LevelSpace>,
    ) -> bool {
        intent.map_or(had_one, |intent| {
            let can_move = matches!(intent.target(), Some(Target::Entity(_)));
            !had_one || can_move || intent.is_changed() || space.is_changed()
        })
    }
}

/// A world position or an entity. Either converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A fixed place.
    Point(Vec2),
    /// Any entity with a `Transform`, wherever it goes. It need not be an agent.
    Entity(Entity),
}

impl From<Vec2> for Target {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}
