//! Sees entities as a pilot does.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::helper::TransformHelper;
use wayfare::platformer::Motion;

use super::{Feet, PlatformerMotion};
use crate::LevelSpace;
use crate::places::position;

#[derive(SystemParam)]
pub(super) struct Lookout<'w, 's> {
    pub space: Res<'w, LevelSpace>,
    transforms: TransformHelper<'w, 's>,
    feet: Query<'w, 's, &'static Feet>,
}

impl Lookout<'_, '_> {
    /// An entity at its `Transform`, moving as given.
    pub fn see(&self, entity: Entity, motion: PlatformerMotion) -> Option<Motion> {
        let Feet(feet) = self.feet.get(entity).copied().unwrap_or_default();
        Some(Motion {
            position: self
                .space
                .to_level(position(&self.transforms, entity)? + feet),
            velocity: self.space.vector_to_level(motion.velocity),
            contact: motion.contact,
        })
    }
}
