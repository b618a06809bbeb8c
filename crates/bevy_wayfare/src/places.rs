//! Reads and writes the world positions of entities, which may have parents.
//!
//! `GlobalTransform` will not do: it is a frame late, and not yet set on a new entity.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::prelude::*;
use bevy_transform::helper::TransformHelper;
use bevy_transform::prelude::*;

/// The translation that the plugin last saw or wrote. Any other is the game's doing.
#[derive(Component, Default)]
pub(crate) struct Shown(Option<UVec2>);

impl Shown {
    /// Compared by bits, so that a NaN too is news only once.
    fn of(transform: &Transform) -> Option<UVec2> {
        let Vec3 { x, y, .. } = transform.translation;
        Some(UVec2::new(x.to_bits(), y.to_bits()))
    }

    /// Whether the game has moved the entity since this was last asked.
    #[inline]
    pub fn take_move(&mut self, transform: &Transform) -> bool {
        std::mem::replace(&mut self.0, Self::of(transform)) != self.0
    }
}

/// An entity's world position, if it and all its parents have a `Transform`.
pub(crate) fn position(transforms: &TransformHelper, entity: Entity) -> Option<Vec2> {
    let transform = transforms.compute_global_transform(entity).ok()?;
    Some(transform.translation().xy())
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Place {
    transform: &'static mut Transform,
    shown: &'static mut Shown,
}

impl PlaceItem<'_, '_> {
    #[inline]
    fn write(&mut self, local: Vec2) {
        // A move of the game's is left alone, for the next fixed tick to take in.
        if self.shown.0 == Shown::of(&self.transform) && self.transform.translation.xy() != local {
            self.transform.translation = local.extend(self.transform.translation.z);
            self.shown.0 = Shown::of(&self.transform);
        }
    }
}

/// Moves the entities that have a component `S`.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's, S: Component> {
    children: Query<'w, 's, (Entity, &'static S, &'static ChildOf)>,
    transforms: ParamSet<
        'w,
        's,
        (
            Query<'w, 's, (Entity, &'static S, Place), Without<ChildOf>>,
            TransformHelper<'w, 's>,
            Query<'w, 's, Place>,
        ),
    >,
}

impl<S: Component> Places<'_, '_, S> {
    /// Puts each at the world position that `locate` gives it, if any.
    pub fn show(&mut self, locate: impl Fn(Entity, &S) -> Option<Vec2>) {
        self.transforms
            .p0()
            .iter_mut()
            .for_each(|(entity, state, mut place)| {
                if let Some(position) = locate(entity, state) {
                    place.write(position);
                }
            });
        for (entity, state, child_of) in &self.children {
            if let Some(position) = locate(entity, state)
                && let Ok(parent) = self
                    .transforms
                    .p1()
                    .compute_global_transform(child_of.parent())
                && let Ok(mut place) = self.transforms.p2().get_mut(entity)
            {
                let position = position.extend(parent.translation().z);
                place.write(parent.affine().inverse().transform_point3(position).xy());
            }
        }
    }
}
