//! Entities join the crowd, change, are moved by the game, and leave.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::helper::TransformHelper;
use bevy_transform::prelude::*;

use super::agent::Membership;
use super::{GridAgent, GridCrowd, GridLevel, GridState};
use crate::LevelSpace;
use crate::places::{Shown, position};
use crate::refusal::Refusals;

pub(super) fn enrol(
    mut agents: Query<(
        Entity,
        Ref<GridAgent>,
        &Transform,
        &mut Shown,
        &mut GridState,
        &mut Membership,
    )>,
    transforms: TransformHelper,
    grid: Res<GridLevel>,
    space: Res<LevelSpace>,
    mut crowd: ResMut<GridCrowd>,
    mut refusals: Refusals,
) {
    for (entity, agent, transform, mut shown, mut state, mut membership) in &mut agents {
        let was_moved = shown.take_move(transform);
        let id = crowd.id(entity, &state);
        if id.is_some() && !was_moved && !agent.is_changed() {
            continue;
        }
        let middle = position(&transforms, entity).unwrap_or(Vec2::NAN);
        let cell = space.corner_of(middle, agent.movement.size);
        let mut settings = agent.0.clone().tag(entity.to_bits());

        let Some(id) = id else {
            // It tries on every tick, so that entities spawned on one cell file out of it in turn.
            let joined = crowd.spawn(&grid, cell, settings);
            if let Err(error) = joined
                && !membership.is_refused
            {
                refusals.report(entity, error);
            }
            (membership.is_refused, membership.has_intent) = (joined.is_err(), false);
            state.set_if_neq(joined.map(|id| crowd.state(id)).unwrap_or_default());
            continue;
        };
        if was_moved && let Err(error) = crowd.place(&grid, id, cell) {
            refusals.report(entity, error);
        }
        if agent.is_changed() {
            if let Some(current) = crowd.agent(id).filter(|_| membership.has_intent) {
                settings.behaviour = current.behaviour.clone();
            }
            if let Err(error) = crowd.set_agent(&grid, id, settings) {
                refusals.report(entity, error);
            }
        }
        state.set_if_neq(crowd.state(id));
    }
}

#[derive(SystemParam)]
pub(super) struct Leavers<'w, 's> {
    states: Query<'w, 's, &'static mut GridState, Allow<Disabled>>,
    crowd: Option<ResMut<'w, GridCrowd>>,
}

impl Leavers<'_, '_> {
    pub fn remove(mut self, entity: Entity) {
        if let Ok(mut state) = self.states.get_mut(entity)
            && let Some(mut crowd) = self.crowd
            && let Some(id) = crowd.id(entity, &std::mem::take(&mut state))
        {
            crowd.remove(id);
        }
    }
}
