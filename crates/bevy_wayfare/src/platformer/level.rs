use bevy_derive::Deref;
use bevy_ecs::prelude::*;
use wayfare::platformer::{BakeError, Character, Controller, JumpGraph, Terrain};

/// A side-view level as one kind of character knows it: a [`JumpGraph`] that the plugin bakes a
/// little on each fixed tick. Spawn one for each kind of character.
///
/// ```
/// use bevy_wayfare::prelude::*;
/// use bevy_wayfare::wayfare::platformer::{Terrain, Tile};
///
/// let terrain = Terrain::from_rows(&["............", "####....####"])?;
/// let mut level = PlatformerLevel::new(terrain, Character::default())?;
/// level.edit(|terrain| terrain.set_tile((4, 1), Tile::SOLID))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Component, Clone, Debug, Deref)]
pub struct PlatformerLevel<C = Character>(JumpGraph<C>);

impl<C: Controller> PlatformerLevel<C> {
    /// A level with all its baking still to do. One that is baked already converts with `into`.
    pub fn new(terrain: Terrain, controller: C) -> Result<Self, BakeError> {
        JumpGraph::unbaked(terrain, controller).map(Self)
    }

    /// Changes the terrain at once. What the change touched is baked again over the next ticks.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> T {
        self.0.edit_later(change)
    }
}

impl<C> From<JumpGraph<C>> for PlatformerLevel<C> {
    fn from(graph: JumpGraph<C>) -> Self {
        Self(graph)
    }
}

/// The work that a fixed tick may spend on baking, in the units of [`JumpGraph::work`]. The levels
/// of one type of controller share it. At first it is 20,000, or about 2 milliseconds.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct BakeBudget(pub usize);

impl Default for BakeBudget {
    fn default() -> Self {
        Self(20_000)
    }
}

/// Says that the plugin has finished baking a [`PlatformerLevel`], at first or after an edit.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Baked {
    /// The entity that holds it.
    pub level: Entity,
}

pub(super) fn bake<C: Controller + Send + Sync + 'static>(
    mut levels: Query<(Entity, &mut PlatformerLevel<C>)>,
    budget: Res<BakeBudget>,
    mut messages: MessageWriter<Baked>,
) {
    let unbaked = levels.iter().filter(|(_, level)| !level.is_baked()).count();
    for (entity, mut level) in &mut levels {
        if !level.is_baked() && level.0.work(budget.0.div_ceil(unbaked)) {
            messages.write(Baked { level: entity });
        }
    }
}
