//! Ticks the crowd, and tells the game what came of it.

use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use wayfare::crowd::Event;

use super::{GridCrowd, GridLevel, GridState};
use crate::LevelSpace;
use crate::places::Places;

/// Something that happened to a [`GridAgent`](crate::GridAgent): any event but `Waited`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridMessage {
    /// The agent that it happened to.
    pub entity: Entity,
    /// What happened.
    pub event: Event,
    /// The agent that it bumped, caught, spotted or lost.
    pub other: Option<Entity>,
}

pub(super) fn keep_time(time: Res<Time>, mut crowd: ResMut<GridCrowd>) {
    crowd.pass(time.delta_secs());
}

pub(super) fn step(
    grid: Res<GridLevel>,
    mut crowd: ResMut<GridCrowd>,
    mut states: Query<&mut GridState>,
    mut messages: MessageWriter<GridMessage>,
) {
    let events = crowd.tick(&grid);
    messages.write_batch(events.iter().filter_map(|&event| {
        let other = match event {
            Event::Waited { .. } => return None,
            Event::Bumped { other, .. }
            | Event::Caught { target: other, .. }
            | Event::Spotted { target: other, .. }
            | Event::Lost { target: other, .. } => crowd.entity(other),
            _ => None,
        };
        let entity = crowd.entity(event.agent())?;
        Some(GridMessage {
            entity,
            event,
            other,
        })
    }));
    states.iter_mut().for_each(|mut state| {
        if let Some(id) = state.id() {
            state.set_if_neq(crowd.state(id));
        }
    });
}

pub(super) fn show(
    time: Res<Time<Fixed>>,
    space: Res<LevelSpace>,
    crowd: Res<GridCrowd>,
    mut places: Places<GridState>,
) {
    let [from, to] = crowd.glide;
    let share = from + (to - from) * time.overstep_fraction();
    places.show(|entity, state| {
        let cells = crowd.position(crowd.id(entity, state)?, share)?;
        Some(space.to_world(cells * space.tile_size))
    });
}
