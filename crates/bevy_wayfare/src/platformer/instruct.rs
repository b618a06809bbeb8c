//! Turns intents into a pilot's orders.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use wayfare::platformer::{Contact, Controller, Motion, Observed, Pilot};

use super::drive::Track;
use super::lookout::Lookout;
use super::{PlatformerAgent, PlatformerMotion};
use crate::refusal::Refusals;
use crate::{Intent, Refusal, Target};

/// How a target is taken to move if it does not say.
const STANDING: PlatformerMotion = PlatformerMotion {
    velocity: Vec2::ZERO,
    contact: Contact::Floor,
};

pub(super) fn instruct<C: Controller<State: Send + Sync> + 'static>(
    mut agents: Query<(Entity, &mut PlatformerAgent<C>, Option<Ref<Intent>>)>,
    targets: Targets,
    mut refusals: Refusals,
) {
    let space = &targets.lookout.space;
    for (entity, mut agent, intent) in &mut agents {
        if !Intent::is_news(intent.as_ref(), agent.has_intent, space) {
            continue;
        }
        let obeyed = intent.map(|intent| targets.order(&mut agent.pilot, &intent, entity));
        if let Some(Err(reason)) = obeyed {
            refusals.drop_intent(entity, reason);
        }
        agent.has_intent = obeyed == Some(Ok(()));
        if !agent.has_intent {
            agent.pilot.stop();
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    lookout: Lookout<'w, 's>,
    motions: Query<'w, 's, (&'static PlatformerMotion, Option<&'static Track>)>,
}

impl Targets<'_, '_> {
    fn order(&self, pilot: &mut Pilot, intent: &Intent, entity: Entity) -> Result<(), Refusal> {
        let space = &self.lookout.space;
        match intent {
            Intent::GoTo(Target::Point(point)) => pilot.go_to(space.to_level(*point)),
            Intent::GoTo(target) => pilot.chase(self.find(*target)?),
            Intent::Follow(target, distance) => {
                pilot.follow(self.find(*target)?, distance / space.scale);
            }
            Intent::Flee(..) => return Err(Refusal::CannotFlee),
            Intent::Patrol(points) => pilot.patrol(points.iter().map(|&at| space.to_level(at))),
            Intent::Wander => pilot.roam(entity.to_bits()),
        }
        Ok(())
    }

    fn find(&self, target: Target) -> Result<Observed, Refusal> {
        let motion = match target {
            Target::Point(point) => Motion {
                position: self.lookout.space.to_level(point),
                contact: STANDING.contact,
                ..Motion::default()
            },
            Target::Entity(entity) => {
                let (&motion, track) = self.motions.get(entity).unwrap_or((&STANDING, None));
                // A `Transform` that the plugin writes would make routes depend on the frame rate.
                track
                    .and_then(Track::motion)
                    .or_else(|| self.lookout.see(entity, motion))
                    .ok_or(Refusal::TargetGone(entity))?
            }
        };
        Ok(motion.at(0.0))
    }
}
