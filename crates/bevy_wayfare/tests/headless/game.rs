//! An app, with short ways to run it and look at it.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_wayfare::prelude::*;

#[derive(Deref, DerefMut)]
pub struct Game(App);

#[derive(Resource)]
struct Log<M: Message>(Vec<M>);

fn record<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Log::<M>(Vec::new())).add_systems(
        Update,
        |mut messages: MessageReader<M>, mut log: ResMut<Log<M>>| {
            log.0.extend(messages.read().cloned());
        },
    );
}

/// A level that is neither at the origin nor at one unit a pixel.
pub const ODD_SPACE: LevelSpace = LevelSpace {
    top_left: Vec2::new(-100.0, 60.0),
    tile_size: 16.0,
    scale: 0.5,
};

pub fn at(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(0.0))
}

impl Game {
    /// With one fixed tick a frame, at Bevy's usual 64 a second.
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, WayfarePlugin))
            .add_plugins((record::<GridMessage>, record::<PilotMessage>))
            .add_plugins((record::<Refused>, record::<Baked>))
            .insert_resource(ODD_SPACE)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The first frame only starts the clock.
        app.update();
        Self(app)
    }

    pub fn set_frame_rate(&mut self, rate: u32) {
        let frame = Duration::from_secs(1) / rate;
        self.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.update());
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.xy()
    }

    /// How far an entity moves in each of some frames.
    pub fn strides(&mut self, entity: Entity, frames: u32) -> Vec<Vec2> {
        let stride = |_| {
            let before = self.position(entity);
            self.update();
            self.position(entity) - before
        };
        (0..frames).map(stride).collect()
    }

    /// The messages of one kind since this was last asked.
    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Log<M>>().0)
    }

    pub fn refusals(&mut self) -> Vec<(Entity, Refusal)> {
        let pair = |refused: Refused| (refused.entity, refused.reason);
        self.messages().into_iter().map(pair).collect()
    }
}
