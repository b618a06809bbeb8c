//! Ticks pilots and controllers.
//!
//! A graph holds only for its controller's own tick, which is seldom Bevy's. So each body keeps its
//! own clock, runs until that has reached the fixed clock, and is shown between its last two steps.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use wayfare::Point;
use wayfare::platformer::{
    Actor, Buttons, Contact, Controller, JumpGraph, Motion, Observed, Router, Status,
};

use super::lookout::Lookout;
use super::{Controls, Feet, PlatformerAgent, PlatformerLevel, PlatformerMotion};
use crate::places::{Places, Shown};
use crate::refusal::Refusals;
use crate::{LevelSpace, Refusal};

/// Clocks this many seconds apart agree, so that equal tick rates keep in step despite rounding.
const SLACK: f64 = 1e-4;

/// Says that the status of a [`PlatformerAgent`]'s pilot has changed.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct PilotMessage {
    /// The agent.
    pub entity: Entity,
    /// Its new status.
    pub status: Status,
}

/// The work that a fixed tick may spend on pilots' plans, as in [`Router::begin_frame`]. The agents
/// of one type of controller share it, and those that it has no room for wait their turn. At first
/// it is [`Router::USUAL_BUDGET`], or about 2 milliseconds.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlanBudget(pub usize);

impl Default for PlanBudget {
    fn default() -> Self {
        Self(Router::USUAL_BUDGET)
    }
}

/// The recent course of a body that the plugin moves.
#[derive(Component, Default)]
pub(super) struct Track(Option<Course>);

struct Course {
    /// After its last step.
    motion: Motion,
    /// Its feet before that step.
    before: Point,
    /// Its feet at the last two fixed ticks.
    glide: [Point; 2],
    /// What the game was last told. Anything else is a shove.
    told: PlatformerMotion,
    /// Buttons tapped on a fixed tick in which the body took no step.
    missed: Buttons,
}

impl Track {
    pub fn motion(&self) -> Option<Motion> {
        self.0.as_ref().map(|course| course.motion)
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Parts {
    entity: Entity,
    transform: &'static Transform,
    shown: &'static mut Shown,
    controls: &'static mut Controls,
    motion: &'static mut PlatformerMotion,
    track: &'static mut Track,
}

#[derive(SystemParam)]
pub(super) struct Driver<'w, 's> {
    time: Res<'w, Time>,
    lookout: Lookout<'w, 's>,
    router: Local<'s, Router>,
    messages: MessageWriter<'w, PilotMessage>,
}

pub(super) fn drive<C: Controller<State: Send + Sync> + Send + Sync + 'static>(
    mut agents: Query<(&mut PlatformerAgent<C>, Parts)>,
    levels: Query<&PlatformerLevel<C>>,
    budget: Res<PlanBudget>,
    mut driver: Driver,
    mut refusals: Refusals,
) {
    driver.router.begin_frame(budget.0);
    for (mut agent, mut parts) in &mut agents {
        let outcome = match levels.get(agent.level) {
            Err(_) => Err(Refusal::NoLevel(agent.level)),
            Ok(graph) if agent.has_own_physics => driver.advise(&mut agent, &mut parts, graph),
            Ok(graph) => driver.simulate(&mut agent, &mut parts, graph),
        };
        if let Err(reason) = outcome {
            (agent.actor, parts.track.0) = (None, None);
            if !agent.is_refused {
                parts.controls.0 = Buttons::NONE;
                refusals.report(parts.entity, reason);
            }
        }
        agent.is_refused = outcome.is_err();
    }
}

impl Driver<'_, '_> {
    /// Chooses buttons for a body that the game moves.
    fn advise<C: Controller>(
        &mut self,
        agent: &mut PlatformerAgent<C>,
        parts: &mut PartsItem,
        graph: &JumpGraph<C>,
    ) -> Result<(), Refusal> {
        (agent.actor, parts.track.0) = (None, None);
        let seen = self.lookout.see(parts.entity, *parts.motion);
        let seen = finite(seen)?.at(self.start());
        self.press(agent, parts, graph, seen, self.time.delta_secs());
        Ok(())
    }

    /// Runs the level's controller up to the end of this fixed tick.
    fn simulate<C: Controller>(
        &mut self,
        agent: &mut PlatformerAgent<C>,
        parts: &mut PartsItem,
        graph: &JumpGraph<C>,
    ) -> Result<(), Refusal> {
        let (controller, now) = (graph.controller(), self.time.elapsed_secs_f64());
        let tick = controller.tick_rate().recip();
        let (mut actor, mut course) = self.resume(agent.actor.take(), parts, graph)?;
        if agent.is_manual {
            course.missed |= parts.controls.0 & (Buttons::JUMP | Buttons::DASH);
        }
        while actor.observed().time < now - SLACK {
            self.press(agent, parts, graph, actor.observed(), tick);
            course.before = actor.observed().position;
            let buttons = parts.controls.0 | std::mem::take(&mut course.missed);
            actor.step(controller, graph.terrain(), buttons);
        }
        let seen = actor.observed();
        let lead = (seen.time - now).max(0.0) as f32 / tick;
        course.motion = seen.motion();
        course.glide = [course.glide[1], seen.position.lerp(course.before, lead)];
        course.told = PlatformerMotion {
            velocity: self.lookout.space.vector_to_world(seen.velocity),
            contact: seen.contact,
        };
        parts.motion.set_if_neq(course.told);
        (agent.actor, parts.track.0) = (Some(actor), Some(course));
        Ok(())
    }

    /// The body as the last tick left it, or afresh if it is new, teleported or shoved.
    fn resume<C: Controller>(
        &self,
        actor: Option<Actor<C>>,
        parts: &mut PartsItem,
        graph: &JumpGraph<C>,
    ) -> Result<(Actor<C>, Course), Refusal> {
        let was_moved = parts.shown.take_move(parts.transform);
        // A body that was disabled for a while does not run to catch up.
        let is_on_time = |actor: &Actor<C>| actor.observed().time > self.start() - 2.0 * SLACK;
        let kept = actor.filter(is_on_time).zip(parts.track.0.take());
        let kept = match kept.filter(|_| !was_moved) {
            Some((actor, course)) if course.told == *parts.motion => return Ok((actor, course)),
            kept => kept,
        };
        let mut motion = finite(self.lookout.see(parts.entity, *parts.motion))?;
        let begin = |seen| Actor::seen(graph.controller(), graph.terrain(), seen);
        if let Some((actor, course)) = kept {
            motion.position = course.motion.position;
            if motion.contact == Contact::Floor && parts.motion.velocity.y > course.told.velocity.y
            {
                motion.contact = Contact::Air;
            }
            return Ok((begin(motion.at(actor.observed().time)), course));
        }
        motion.contact = Contact::Air;
        let course = Course {
            motion,
            before: motion.position,
            glide: [motion.position; 2],
            told: *parts.motion,
            missed: Buttons::NONE,
        };
        Ok((begin(motion.at(self.start())), course))
    }

    /// Lets the pilot, if it is in charge, choose the buttons for the next `seconds`.
    fn press<C: Controller>(
        &mut self,
        agent: &mut PlatformerAgent<C>,
        parts: &mut PartsItem,
        graph: &JumpGraph<C>,
        seen: Observed,
        seconds: f32,
    ) {
        if !agent.is_manual {
            // Before as well as after, or an order that is fulfilled at once would go unreported.
            self.report(agent, parts.entity);
            let buttons = agent
                .pilot
                .tick_with(&mut self.router, graph, seen, seconds);
            parts.controls.set_if_neq(Controls(buttons));
            self.report(agent, parts.entity);
        }
    }

    fn report<C: Controller>(&mut self, agent: &mut PlatformerAgent<C>, entity: Entity) {
        let status = agent.pilot.status();
        if std::mem::replace(&mut agent.reported, status) != status {
            self.messages.write(PilotMessage { entity, status });
        }
    }

    /// The time at which this fixed tick begins.
    fn start(&self) -> f64 {
        self.time.elapsed_secs_f64() - self.time.delta_secs_f64()
    }
}

fn finite(motion: Option<Motion>) -> Result<Motion, Refusal> {
    motion
        .filter(|motion| motion.position.is_finite() && motion.velocity.is_finite())
        .ok_or(Refusal::NotFinite)
}

pub(super) fn leave<C: Controller<State: Send + Sync> + 'static>(
    gone: On<Remove<PlatformerAgent<C>>>,
    mut agents: Query<(&mut Track, &mut Controls)>,
) {
    if let Ok((mut track, mut controls)) = agents.get_mut(gone.entity) {
        (track.0, controls.0) = (None, Buttons::NONE);
    }
}

pub(super) fn show(
    time: Res<Time<Fixed>>,
    space: Res<LevelSpace>,
    feet: Query<&Feet>,
    mut places: Places<Track>,
) {
    let share = time.overstep_fraction();
    places.show(|entity, track| {
        let [from, to] = track.0.as_ref()?.glide;
        Some(space.to_world(from.lerp(to, share)) - feet.get(entity).ok()?.0)
    });
}
