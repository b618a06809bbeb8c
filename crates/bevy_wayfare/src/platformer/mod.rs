//! Bakes jump graphs a little at a time, and runs the characters that use them.

mod agent;
mod drive;
mod instruct;
mod level;
mod lookout;

use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use wayfare::platformer::{Character, Controller};

pub use agent::{Controls, Feet, PlatformerAgent, PlatformerMotion};
pub use drive::{PilotMessage, PlanBudget};
pub use level::{BakeBudget, Baked, PlatformerLevel};

use crate::WayfareSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<BakeBudget>()
        .init_resource::<PlanBudget>()
        .add_message::<Baked>()
        .add_message::<PilotMessage>()
        .add_systems(RunFixedMainLoop, drive::show.in_set(WayfareSystems::Show))
        .add_plugins(ControllerPlugin::<Character>::default());
}

/// Runs the levels and agents of a game's own [`Controller`]. Add one for each such type, beside
/// the [`WayfarePlugin`](crate::WayfarePlugin).
pub struct ControllerPlugin<C>(PhantomData<C>);

impl<C> Default for ControllerPlugin<C> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<C: Controller<State: Send + Sync> + Send + Sync + 'static> Plugin for ControllerPlugin<C> {
    fn build(&self, app: &mut App) {
        app.add_observer(drive::leave::<C>).add_systems(
            FixedUpdate,
            (
                (level::bake::<C>, instruct::instruct::<C>).in_set(WayfareSystems::Prepare),
                drive::drive::<C>.in_set(WayfareSystems::Move),
            ),
        );
    }
}
