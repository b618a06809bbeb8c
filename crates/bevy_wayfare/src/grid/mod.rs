//! Keeps a crowd in step with the entities that stand for its agents.

mod agent;
mod crowd;
mod enrol;
mod instruct;
mod step;

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

pub use agent::{GridAgent, GridState};
pub use crowd::{GridCrowd, GridLevel};
pub use step::GridMessage;

use crate::WayfareSystems;

pub(crate) fn plugin(app: &mut App) {
    let is_due = |crowd: Res<GridCrowd>| crowd.is_due;
    app.init_resource::<GridCrowd>()
        .add_message::<GridMessage>()
        .add_observer(|gone: On<Remove<GridAgent>>, leavers: enrol::Leavers| {
            leavers.remove(gone.entity);
        })
        .add_observer(|gone: On<Add<Disabled>>, leavers: enrol::Leavers| {
            leavers.remove(gone.entity);
        })
        .add_systems(
            FixedUpdate,
            (
                (
                    step::keep_time,
                    enrol::enrol,
                    instruct::instruct.run_if(is_due),
                )
                    .chain()
                    .in_set(WayfareSystems::Prepare),
                step::step.run_if(is_due).in_set(WayfareSystems::Move),
            )
                .run_if(resource_exists::<GridLevel>),
        )
        .add_systems(
            RunFixedMainLoop,
            step::show
                .run_if(resource_exists::<GridLevel>)
                .in_set(WayfareSystems::Show),
        );
}
