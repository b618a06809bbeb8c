//! Turns intents into behaviours.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::helper::TransformHelper;
use wayfare::crowd::{self, Behaviour};

use super::agent::Membership;
use super::{GridAgent, GridCrowd, GridState};
use crate::places::position;
use crate::refusal::Refusals;
use crate::{Intent, LevelSpace, Refusal, Target};

pub(super) fn instruct(
    mut agents: Query<(
        Entity,
        &GridAgent,
        Option<Ref<Intent>>,
        &GridState,
        &mut Membership,
    )>,
    targets: Targets,
    mut crowd: ResMut<GridCrowd>,
    mut refusals: Refusals,
) {
    for (entity, agent, intent, state, mut membership) in &mut agents {
        if !Intent::is_news(intent.as_ref(), membership.has_intent, &targets.space) {
            continue;
        }
        let Some(id) = state.id() else { continue };
        let obeyed = intent.map(|intent| {
            let behaviour = targets.behaviour(&intent, agent.movement.size)?;
            Ok(crowd.set_behaviour(id, behaviour)?)
        });
        if let Some(Err(reason)) = obeyed {
            refusals.drop_intent(entity, reason);
        }
        membership.has_intent = obeyed == Some(Ok(()));
        if !membership.has_intent
            && let Err(error) = crowd.set_behaviour(id, agent.behaviour.clone())
        {
            refusals.report(entity, error);
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    states: Query<'w, 's, &'static GridState>,
    transforms: TransformHelper<'w, 's>,
    space: Res<'w, LevelSpace>,
}

impl Targets<'_, '_> {
    fn behaviour(&self, intent: &Intent, size: u8) -> Result<Behaviour, Refusal> {
        let corner = |&point| self.space.corner_of(point, size);
        let cells = |distance: &f32| (distance / self.space.cell_size()).round() as u32;
        Ok(match intent {
            Intent::GoTo(Target::Point(point)) => Behaviour::go_to(corner(point)),
            Intent::GoTo(target) => Behaviour::chase(self.find(*target)?),
            Intent::Follow(target, distance) => {
                Behaviour::keep_distance(self.find(*target)?, 0, cells(distance).max(1))
            }
            Intent::Flee(threat, range) => Behaviour::flee(self.find(*threat)?, cells(range)),
            Intent::Patrol(points) => Behaviour::patrol(points.iter().map(corner)),
            Intent::Wander => Behaviour::wander(),
        })
    }

    fn find(&self, target: Target) -> Result<crowd::Target, Refusal> {
        let point = match target {
            Target::Point(point) => point,
            Target::Entity(entity) => match self.states.get(entity).ok().and_then(GridState::id) {
                Some(id) => return Ok(id.into()),
                None => position(&self.transforms, entity).ok_or(Refusal::TargetGone(entity))?,
            },
        };
        Ok(self.space.cell_at(point).into())
    }
}
