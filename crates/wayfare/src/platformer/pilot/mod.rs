//! Drives one character by its buttons.

mod drive;
mod orders;
mod planning;
mod status;

use drive::{Drive, STILL, Step};
use orders::Order;
pub use status::Status;

use super::fingerprint::Fingerprint;
use super::link::PATH_STEP;
use super::physics::can_stop;
use super::program::{Cursor, Until};
use super::route::{Descent, Spot};
use super::{
    Buttons, Contact, Controller, Goal, JumpGraph, Link, LinkId, NoRoute, Observed, Preferences,
    Router,
};

/// What the buttons are being pressed for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
enum Task {
    #[default]
    Wait,
    Descend(Descent),
    /// Taking the next link of the route.
    Take {
        drive: Drive,
        link: Fingerprint,
    },
    /// Going along the last platform to the end of the route.
    Finish,
}

/// The marks against a link for failing, and for going off course, which may have been a shove.
const FAILURE: u8 = 2;
const MISHAP: u8 = 1;
/// The seconds that a link counts for with each number of marks. Past these it is given up, and
/// one success wipes them.
const TOLLS: [f32; 6] = [0.0, 0.0, 10.0, 20.0, 40.0, 80.0];
/// How often it looks again when it has no route, in seconds.
const RETRY: f32 = 0.5;
/// The most plans in one tick. The rest wait for the next.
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
    task: Task,
    /// Seconds until the task has taken too long.
    patience: f32,
    /// Seconds until it may plan again.
    pause: f32,
    needs_plan: bool,
    held: Buttons,
    /// Links that have failed in the real world, and the marks against them.
    failures: Vec<(Fingerprint, u8)>,
    /// Links that failed a rehearsal on the way to this goal.
    rejected: Vec<Fingerprint>,
    /// The last link, if it landed too fast to be sure of stopping. It has yet to prove itself.
    sliding_from: Option<Fingerprint>,
    #[cfg_attr(feature = "serde", serde(skip))]
    router: Option<Box<Router>>,
}

/// One tick's circumstances.
struct Moment<'a, C> {
    graph: &'a JumpGraph<C>,
    seen: Observed,
    frame: f32,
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

    /// The goal that it is making for, or the first of several.
    pub fn goal(&self) -> Option<Goal> {
        self.goals.first().copied()
    }

    /// The buttons to hold for the coming frame, which lasts `seconds`.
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

    /// The same, with scratch memory that many pilots share instead of each keeping its own.
    pub fn tick_with<C: Controller>(
        &mut self,
        router: &mut Router,
        graph: &JumpGraph<C>,
        observed: Observed,
        seconds: f32,
    ) -> Buttons {
        if seconds.is_nan() || seconds <= 0.0 {
            // The game is paused.
            return self.held;
        }
        let moment = Moment {
            graph,
            seen: observed,
            frame: seconds.min(0.25),
        };
        (self.patience, self.pause) = (
            (self.patience - moment.frame).max(-1.0),
            (self.pause - moment.frame).max(0.0),
        );
        self.held = if observed.contact == Contact::Dead {
            self.abandon(true);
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
            (0..MOST_STEPS)
                .find_map(|_| self.act(router, &moment))
                .unwrap_or_else(|| brake(&moment))
        } else {
            self.abandon(false);
            self.status = Status::NoRoute(NoRoute::NotFinite);
            Buttons::NONE
        };
        self.held
    }

    /// Drops the route. If that is for a failure in flight or on landing, it counts against the link.
    fn abandon(&mut self, has_failed: bool) {
        if let Task::Take { drive, link } = self.task
            && has_failed
            && drive.flight.is_some()
        {
            self.blame(link, FAILURE);
        }
        if let Some(link) = self.sliding_from.take().filter(|_| has_failed) {
            self.blame(link, FAILURE);
        }
        self.links.clear();
        (self.task, self.needs_plan, self.pause) = (Task::Wait, true, 0.0);
    }

    fn forgive(&mut self, link: Fingerprint) {
        self.failures.retain(|(known, _)| *known != link);
    }

    fn blame(&mut self, link: Fingerprint, marks: u8) {
        match self.failures.iter_mut().find(|(known, _)| *known == link) {
            Some((_, count)) => *count = count.saturating_add(marks),
            None => self.failures.push((link, marks)),
        }
    }

    /// Returns the buttons, or changes task and returns `None` to be called again.
    fn act<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>) -> Option<Buttons> {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let is_flying = matches!(self.task, Task::Take { drive, .. } if drive.flight.is_some());
        if !is_flying && self.is_near_enough(moment) {
            self.abandon(false);
            self.status = if seen.velocity.length() <= STILL {
                Status::Arrived
            } else {
                Status::Moving
            };
            return Some(brake(moment));
        }
        if self.needs_plan
            && !is_flying
            && self.pause <= 0.0
            && (self.task == Task::Wait || can_rest(moment))
        {
            self.plan(router, moment);
            return None;
        }
        match self.task {
            Task::Wait => {
                self.needs_plan |= !seen.contact.is_standing();
                Some(brake(moment))
            }
            Task::Descend(_) if self.patience <= 0.0 || can_rest(moment) => {
                self.abandon(false);
                None
            }
            Task::Descend(descent) => {
                Some(Cursor::default().buttons(&descent.program(), graph.profile(), seen, frame))
            }
            Task::Take { .. } => self.take_link(router, moment),
            Task::Finish => self.finish(moment),
        }
    }

    fn is_near_enough<C: Controller>(&self, moment: &Moment<C>) -> bool {
        let Order::Follow {
            target, distance, ..
        } = self.order
        else {
            return false;
        };
        distance > 0.0 && moment.seen.position.distance(target) <= distance && can_rest(moment)
    }

    fn take_link<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> Option<Buttons> {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let (Task::Take { drive, link: print }, Some(link)) = (
            &mut self.task,
            self.links.last().and_then(|&id| graph.link(id)),
        ) else {
            self.abandon(false);
            return None;
        };
        let print = *print;
        match drive.step(graph, link, seen, self.held, frame) {
            Step::Press(_) if self.patience <= 0.0 => {
                self.blame(print, FAILURE);
                self.abandon(false);
            }
            Step::Press(buttons) => {
                let flight = drive.flight;
                let is_at_door = flight
                    .and_then(|cursor| cursor.press(&link.detail.program))
                    .is_some_and(|press| matches!(press.until, Until::Through { .. }));
                self.status = link
                    .door()
                    .filter(|_| is_at_door)
                    .map_or(Status::Moving, Status::AtDoor);
                if flight.is_some_and(|cursor| {
                    self.pause <= 0.0 && is_off_course(graph, link, &cursor, seen)
                }) && self.steer_down(router, moment)
                {
                    self.blame(print, MISHAP);
                    return None;
                }
                return Some(buttons);
            }
            Step::Landed => {
                self.links.pop();
                if self.links.is_empty() && !can_rest_within(moment, graph.profile().unit / 2.0) {
                    self.sliding_from = Some(print);
                } else {
                    self.forgive(print);
                }
                self.pause = 0.0;
                // Departures were reckoned from an estimate, so the rest is planned from the real time.
                let is_timed = || {
                    self.links.iter().any(|&id| {
                        graph
                            .link(id)
                            .is_some_and(|link| link.detail.timetable.is_some())
                    })
                };
                self.needs_plan |= graph.terrain.movers().next().is_some() && is_timed();
                if self.needs_plan && (self.links.is_empty() || can_rest(moment)) {
                    self.abandon(false);
                } else {
                    self.begin_next(moment);
                }
            }
            Step::Missed => self.abandon(true),
            Step::Astray => {
                self.blame(print, MISHAP);
                self.abandon(false);
            }
        }
        None
    }

    fn time_to_finish<C: Controller>(&self, graph: &JumpGraph<C>, seen: &Observed) -> f32 {
        graph.platform(self.spot.platform).map_or(0.0, |platform| {
            let distance = self.spot.along
                - platform.along(seen.position - platform.offset(&graph.terrain, seen.time));
            2.0 + 2.0
                * platform
                    .gait(graph.profile())
                    .time_to_stop_at(distance, platform.along(seen.velocity))
        })
    }

    fn finish<C: Controller>(&mut self, moment: &Moment<C>) -> Option<Buttons> {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let platform = graph.platform(self.spot.platform);
        let Some((platform, along)) = platform
            .and_then(|platform| Some((platform, platform.place_of(&graph.terrain, seen)?)))
        else {
            self.abandon(true);
            return None;
        };
        let (gait, speed, distance) = (
            platform.gait(graph.profile()),
            platform.along(seen.velocity),
            self.spot.along - along,
        );
        let has_arrived = matches!(self.status, Status::Arrived | Status::Nearest);
        // Having arrived, it does not fidget over a small nudge.
        let tolerance = graph.tolerance(self.spot.platform, frame)
            + if has_arrived {
                graph.profile().unit / 6.0
            } else {
                0.0
            };
        if distance.abs() > tolerance || speed.abs() > STILL || seen.contact != platform.contact() {
            if has_arrived {
                self.patience = self.time_to_finish(graph, seen);
            }
            self.status = if self.patience > 0.0 {
                Status::Moving
            } else {
                Status::Stuck
            };
            if seen.contact.is_standing() && seen.contact != platform.contact()
                || self.status == Status::Stuck && self.next_goal()
            {
                self.abandon(false);
            }
            return Some(platform.push(gait.steer(distance, speed, frame)));
        }
        self.status = match self.order {
            Order::Stop => Status::Idle,
            _ if self.is_complete => Status::Arrived,
            _ => Status::Nearest,
        };
        self.rejected.clear();
        if let Some(link) = self.sliding_from.take() {
            self.forgive(link);
        }
        if self.next_goal() {
            self.abandon(false);
        }
        Some(Buttons::NONE)
    }
}

fn brake<C: Controller>(
    &Moment {
        graph,
        ref seen,
        frame,
    }: &Moment<C>,
) -> Buttons {
    Buttons::toward(
        graph
            .profile()
            .sideways(seen.contact)
            .brake(seen.velocity.x, frame),
    )
}

/// Whether the character is on a platform and could stop on it.
fn can_rest<C: Controller>(moment: &Moment<C>) -> bool {
    can_rest_within(moment, 0.0)
}

/// The same, with this many pixels to spare.
fn can_rest_within<C: Controller>(
    &Moment {
        graph, ref seen, ..
    }: &Moment<C>,
    margin: f32,
) -> bool {
    graph
        .platforms
        .under(&graph.terrain, graph.profile(), seen)
        .is_some_and(|(id, along)| {
            can_stop(
                &graph.platforms[id],
                graph.profile(),
                along,
                graph.platforms[id].along(seen.velocity),
                margin,
            )
        })
}

/// Whether a flight is further from the baked one than a difference in physics would explain.
fn is_off_course<C: Controller>(
    graph: &JumpGraph<C>,
    link: &Link,
    cursor: &Cursor,
    seen: &Observed,
) -> bool {
    let (path, profile) = (link.path(), graph.profile());
    let index = ((cursor.flown / PATH_STEP.max(profile.tick)) as usize).min(path.len() - 1);
    let allowed = 2.0 * profile.unit + 0.25 * profile.ground.speed * cursor.flown;
    let nearby = &path[index.saturating_sub(2)..(index + 2).min(path.len())];
    // A few links can go more than one way, and the path shows only one of them.
    let has_one_course = link.door().is_none() && link.detail.longest < 1.5 * link.seconds + 0.2;
    has_one_course
        && !seen.contact.is_standing()
        && nearby
            .iter()
            .rev()
            .all(|point| point.distance(seen.position) > allowed)
}
