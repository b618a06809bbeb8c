//! Drives one character by its buttons.

mod drive;
mod failures;
mod finish;
mod goals;
mod moment;
mod orders;
mod planning;
mod rehearsal;
mod status;
mod tasks;

use failures::{FAILURE, Failures, MISHAP};
use goals::Touch;
use moment::{Moment, STILL};
use orders::Order;
pub use status::Status;
use tasks::Task;

use super::controller::usable_frame;
use super::fingerprint::Fingerprint;
use super::route::Spot;
use super::{
    Buttons, Contact, Controller, Goal, JumpGraph, LinkId, NoRoute, Observed, Preferences, Router,
};
use crate::Point;

/// The most changes of task in one tick. The rest wait for the next.
const MOST_STEPS: usize = 6;

/// Drives one character: told where it is each frame, it answers with the buttons to hold.
///
/// Before each link it rehearses it on the graph's controller from the character's real state, and
/// sets off only if that lands. It plans again when shoved, and learns to avoid links that fail.
///
/// ```
/// use wayfare::platformer::{Actor, Character, JumpGraph, Pilot, Status, Terrain};
///
/// let terrain = Terrain::from_rows(&["..........", ".......###", "####...###"])?;
/// let graph = JumpGraph::bake(terrain, Character::default())?;
/// let mut actor = Actor::new(graph.controller(), graph.terrain(), (8.0, 32.0));
/// let mut pilot = Pilot::new();
/// pilot.go_to((140.0, 16.0));
/// while pilot.status() == Status::Moving {
///     let buttons = pilot.tick(&graph, actor.observed(), 1.0 / 60.0);
///     actor.step(graph.controller(), graph.terrain(), buttons);
/// }
/// assert_eq!(pilot.status(), Status::Arrived);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pilot {
    #[cfg(feature = "serde")]
    version: crate::saved::Version<1>,
    order: Order,
    goals: Vec<Goal>,
    preferences: Preferences,
    status: Status,
    /// Of the graph that the route is for.
    stamp: Fingerprint,
    /// The links still to take, the next one last.
    links: Vec<LinkId>,
    spot: Spot,
    is_complete: bool,
    /// Which of the goals the route is for.
    #[cfg_attr(feature = "serde", serde(default))]
    chosen: usize,
    #[cfg_attr(feature = "serde", serde(default))]
    touch: Touch,
    task: Task,
    /// Seconds until the task is over, or has taken too long.
    patience: f32,
    /// Seconds until it may plan again.
    pause: f32,
    needs_plan: bool,
    /// How many times in a row that a router's budget has had no room for its plan.
    #[cfg_attr(feature = "serde", serde(default))]
    waited: u32,
    /// How many plans in a row have failed in rehearsal alone.
    #[cfg_attr(feature = "serde", serde(default))]
    held_up: u32,
    /// Where it stood when it found no route. It need not look again from there.
    #[cfg_attr(feature = "serde", serde(default))]
    gave_up_at: Option<Point>,
    held: Buttons,
    /// Its velocity on the last frame, if it was in the air.
    #[cfg_attr(feature = "serde", serde(default))]
    airborne: Option<Point>,
    failures: Failures,
    /// Links that failed a rehearsal on the way to this goal.
    rejected: Vec<Fingerprint>,
    /// The route's last link, once flown. It has proved itself only when the goal is reached by it.
    last_link: Option<Fingerprint>,
    #[cfg_attr(feature = "serde", serde(skip))]
    router: Option<Box<Router>>,
}

impl Pilot {
    /// A pilot with no order.
    pub fn new() -> Self {
        Self::default()
    }

    /// What it is doing, as of the last tick or order.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The links that it has still to take, the next one first.
    pub fn links(&self) -> impl ExactSizeIterator<Item = LinkId> {
        self.links.iter().rev().copied()
    }

    /// The goal that it is making for, or has met. Of several, it is the first until one is chosen.
    pub fn goal(&self) -> Option<Goal> {
        self.goals.get(self.chosen).or(self.goals.first()).copied()
    }

    /// The buttons to hold for the coming frame, which lasts `seconds`. A frame of no length, as in
    /// a paused game, changes nothing, and one of more than a quarter of a second counts as that long.
    pub fn tick<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        observed: Observed,
        seconds: f32,
    ) -> Buttons {
        let mut router = self.router.take().unwrap_or_default();
        let buttons = self.tick_with(&mut router, graph, observed, seconds);
        self.router = Some(router);
        buttons
    }

    /// The same, with a router that many pilots share instead of each keeping its own. That saves
    /// memory, and lets a [budget](Router::begin_frame) bound their planning.
    pub fn tick_with<C: Controller>(
        &mut self,
        router: &mut Router,
        graph: &JumpGraph<C>,
        observed: Observed,
        seconds: f32,
    ) -> Buttons {
        let Some(frame) = usable_frame(seconds) else {
            return self.held;
        };
        let moment = Moment {
            graph,
            seen: observed,
            frame,
        };
        (self.patience, self.pause) = (
            (self.patience - moment.frame).max(-1.0),
            (self.pause - moment.frame).max(0.0),
        );
        self.held = if observed.contact == Contact::Dead {
            self.fail();
            self.status = Status::Dead;
            Buttons::NONE
        } else if observed.position.is_finite()
            && observed.velocity.is_finite()
            && observed.time.is_finite()
        {
            if self.stamp != graph.stamp {
                self.adapt(graph);
            }
            self.watch_target(&moment);
            self.feel_for_goals(&moment);
            (0..MOST_STEPS)
                .find_map(|_| self.act(router, &moment))
                .unwrap_or_else(|| moment.brake())
        } else {
            self.abandon();
            self.status = Status::NoRoute(NoRoute::NotFinite);
            Buttons::NONE
        };
        let is_airborne = observed.contact == Contact::Air && observed.velocity.is_finite();
        self.airborne = is_airborne.then_some(observed.velocity);
        self.held
    }

    /// Returns the buttons, or changes task and returns `None` to be called again.
    fn act<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>) -> Option<Buttons> {
        if self.task.is_committed() {
            return self.carry_on(router, moment);
        }
        if self.is_near_enough(moment) {
            self.abandon();
            let is_still = moment.seen.velocity.length() <= STILL;
            self.status = if is_still {
                Status::Arrived
            } else {
                Status::Moving
            };
            if is_still {
                self.next_goal();
            }
            return Some(moment.brake());
        }
        if self.needs_plan && self.pause <= 0.0 && (self.task == Task::Wait || moment.can_rest()) {
            if router.budget.serves(self.waited) || !moment.can_wait() {
                self.plan(router, moment);
                return None;
            }
            self.waited = self.waited.saturating_add(1);
            // A follower's last route is a fair guess at its next. Any other's is no longer wanted.
            if !matches!(self.order, Order::Follow { .. }) {
                self.abandon();
            }
            if matches!(
                self.status,
                Status::Arrived | Status::Nearest | Status::Dead
            ) && self.task == Task::Wait
            {
                self.status = Status::Moving;
            }
        }
        self.carry_on(router, moment)
    }

    /// Drops the route, to plan again.
    fn abandon(&mut self) {
        self.links.clear();
        (self.task, self.last_link) = (Task::Wait, None);
        (self.needs_plan, self.pause) = (true, 0.0);
    }

    /// The same, for a failure that counts against a link just flown.
    fn fail(&mut self) {
        if let Some(link) = self.task.flying() {
            self.failures.blame(link, FAILURE);
        } else if let Some(link) = self.last_link {
            self.failures.blame(link, MISHAP);
        }
        self.abandon();
    }
}
