//! Carries a route out, a task at a time.

use super::drive::{Drive, Step};
use super::failures::{FAILURE, MISHAP};
use super::goals::Touch;
use super::moment::{Moment, STILL};
use super::orders::Order;
use super::rehearsal::Rehearsal;
use super::{Pilot, Status};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::program::{Cursor, Until};
use crate::platformer::route::{Descent, FloorDash};
use crate::platformer::{Buttons, Controller, Link, Moves, Platform, Router};

/// How long before a take-off it is rehearsed, in seconds, on top of a run-up and the room to stop.
const FORESIGHT: f32 = 0.6;
/// The longest wait for a moving platform that is rehearsed, in seconds.
const LONG_WAIT: f32 = 10.0;

/// What the buttons are being pressed for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Task {
    #[default]
    Wait,
    Descend(Descent),
    /// Going along a platform toward a take-off that is too far off to be worth rehearsing yet.
    Walk,
    /// Dashing along a floor, to a side given as -1 or 1, with the patience left for the walk after it.
    Dash {
        side: f32,
        patience: f32,
    },
    /// Taking the next link of the route.
    Take {
        drive: Drive,
        link: Fingerprint,
    },
    /// Going along the last platform to the end of the route.
    Finish,
    /// Jumping straight up from there, to touch the goal.
    Hop,
}

impl Task {
    /// Whether it must be seen through before another is taken up.
    pub fn is_committed(&self) -> bool {
        self.flying().is_some() || matches!(self, Self::Dash { .. } | Self::Hop)
    }

    /// The link whose flight is under way.
    pub fn flying(&self) -> Option<Fingerprint> {
        match self {
            Self::Take { drive, link } => drive.flight.map(|_| *link),
            _ => None,
        }
    }
}

/// Each task returns the buttons, or changes task and returns `None` to be asked again.
impl Pilot {
    pub(super) fn carry_on<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
    ) -> Option<Buttons> {
        let (seen, next) = (&moment.seen, self.next_link(moment));
        match (self.task, next) {
            (Task::Wait, _) => {
                self.needs_plan |= !seen.contact.is_standing()
                    || self.gave_up_at.is_some_and(|place| place != seen.position);
                Some(moment.brake())
            }
            (Task::Descend(descent), _) if self.patience > 0.0 && !moment.can_rest() => {
                Some(Cursor::default().buttons(
                    &descent.program(),
                    moment.graph.profile(),
                    seen,
                    moment.frame,
                ))
            }
            (Task::Dash { side, .. }, _) if self.patience > 0.0 => Some(Buttons::toward(side)),
            (Task::Dash { patience, .. }, next) => {
                (self.task, self.patience) = (next.map_or(Task::Finish, |_| Task::Walk), patience);
                None
            }
            (Task::Walk, Some(link)) => self.walk(router, moment, link),
            (Task::Take { drive, .. }, Some(link)) => self.take(router, moment, link, drive),
            (Task::Hop, _) if !seen.contact.is_standing() && seen.velocity.x.abs() <= STILL => {
                Some(Buttons::JUMP)
            }
            (Task::Hop, _) if seen.contact.is_standing() && self.touch != Touch::Done => {
                self.task = Task::Finish;
                None
            }
            (Task::Finish, _) => self.finish(moment),
            _ => {
                self.abandon();
                None
            }
        }
    }

    fn next_link<'a, C: Controller>(&self, moment: &Moment<'a, C>) -> Option<&'a Link> {
        moment.graph.link(*self.links.last()?)
    }

    /// Takes up the next link in the best manner that rehearses well, or else rejects it.
    pub(super) fn begin_next<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>) {
        let Some(link) = self.next_link(moment) else {
            (self.task, self.patience) = (Task::Finish, self.time_to_finish(moment));
            return;
        };
        if is_far(moment, link) {
            (self.task, self.patience) = (Task::Walk, Drive::default().limit(moment, link));
            return;
        }
        let mut rehearsal = Rehearsal::new(moment, self.held, &self.links, self.spot);
        // A roll leaves the baked path, which is the one that areas and goals were checked against.
        let may_roll = self.preferences.areas.is_empty()
            && self.touch != Touch::Link(link.detail.fingerprint)
            && self.failures.toll(link) == 0.0;
        let rolling = may_roll.then(|| rehearsal.rolling(link)).flatten();
        let chosen = rolling.or_else(|| rehearsal.as_baked(link));
        router.budget.spend(rehearsal.work);
        // A character that cannot stop has nothing to lose by keeping to the plan.
        let desperate = || (!moment.can_rest()).then(|| (Drive::default(), link.seconds + 1.0));
        let link = link.detail.fingerprint;
        match chosen.or_else(desperate) {
            Some((drive, seconds)) => {
                (self.task, self.patience) = (Task::Take { drive, link }, 1.5 * seconds + 2.0)
            }
            None => {
                self.rejected.push(link);
                self.abandon();
            }
        }
    }

    fn walk<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
        link: &Link,
    ) -> Option<Buttons> {
        let (from, profile) = (&moment.graph.platforms[link.from], moment.graph.profile());
        // A game's own dash may take a while to come back.
        let rest = if link.moves.has(Moves::DASH) {
            FORESIGHT * profile.ground.speed
        } else {
            0.0
        };
        if let Some(buttons) = self.dash(moment, from, link.take_off.along, rest) {
            return Some(buttons);
        } else if is_far(moment, link) {
            let step = Drive::default().step(moment, link, self.held);
            return self.heed(step, link);
        }
        self.begin_next(router, moment);
        None
    }

    /// Begins a dash toward a place on a level floor, if that leaves room to stop and `spare` pixels more.
    #[inline]
    pub(super) fn dash<C: Controller>(
        &mut self,
        moment: &Moment<C>,
        floor: &Platform,
        along: f32,
        spare: f32,
    ) -> Option<Buttons> {
        let dash = FloorDash::of(moment.graph.profile(), &self.preferences)?;
        let distance = along - moment.seen.position.x;
        let keeps_its_distance =
            matches!(self.order, Order::Follow { distance, .. } if distance > 0.0);
        let may_dash = distance.abs() > dash.room + spare
            && FloorDash::suits(floor)
            && floor.holding(&moment.graph.terrain, &moment.seen).is_some()
            && self.patience > 0.0
            && !self.held.has(Buttons::DASH)
            && !keeps_its_distance;
        if !may_dash {
            return None;
        }
        let (side, patience) = (distance.signum(), self.patience - dash.seconds);
        (self.task, self.patience) = (Task::Dash { side, patience }, dash.seconds);
        Some(Buttons::DASH | Buttons::toward(distance))
    }

    fn take<C: Controller>(
        &mut self,
        router: &mut Router,
        moment: &Moment<C>,
        link: &Link,
        mut drive: Drive,
    ) -> Option<Buttons> {
        let (step, print) = (drive.step(moment, link, self.held), link.detail.fingerprint);
        self.task = Task::Take { drive, link: print };
        if let Step::Landed = step {
            self.land(router, moment, link);
            return None;
        }
        let buttons = self.heed(step, link)?;
        let Some(cursor) = drive.flight else {
            return Some(buttons);
        };
        let until = cursor.press(&link.detail.program).map(|press| press.until);
        if let (Some(door), Some(Until::Through { .. })) = (link.door(), until) {
            self.status = Status::AtDoor(door);
        }
        let is_shoved = self
            .airborne
            .is_some_and(|before| moment.is_jolted(link, before, self.held))
            || (self.pause <= 0.0 && moment.is_off_course(link, cursor.flown, drive.leeway()));
        if is_shoved && self.steer_down(router, moment) {
            self.failures.blame(print, MISHAP);
            return None;
        }
        Some(buttons)
    }

    /// The buttons of a step toward a link's landing, unless that has gone wrong.
    fn heed(&mut self, step: Step, link: &Link) -> Option<Buttons> {
        let marks = match step {
            Step::Press(buttons) if self.patience > 0.0 => {
                self.status = Status::Moving;
                return Some(buttons);
            }
            Step::Press(_) | Step::Missed => FAILURE,
            Step::Astray | Step::Landed => MISHAP,
        };
        self.failures.blame(link.detail.fingerprint, marks);
        self.abandon();
        None
    }

    fn land<C: Controller>(&mut self, router: &mut Router, moment: &Moment<C>, link: &Link) {
        let (graph, print) = (moment.graph, link.detail.fingerprint);
        self.links.pop();
        self.held_up = 0;
        if self.links.is_empty() {
            self.last_link = Some(print);
        } else {
            self.failures.forgive(print);
        }
        self.pause = 0.0;
        // Departures were reckoned from an estimate, so the rest is planned from the real time.
        let is_timed = |&id| {
            graph
                .link(id)
                .is_some_and(|link| link.detail.timetable.is_some())
        };
        self.needs_plan |=
            graph.terrain.movers().next().is_some() && self.links.iter().any(is_timed);
        if self.needs_plan && (self.links.is_empty() || moment.can_rest()) {
            self.abandon();
        } else {
            self.begin_next(router, moment);
        }
    }
}

/// Whether a link's take-off is a long walk away or, by its timetable, a long wait.
fn is_far<C: Controller>(moment: &Moment<C>, link: &Link) -> bool {
    let from = &moment.graph.platforms[link.from];
    if let Some(departs) = Drive::departure(moment, link) {
        let walk = moment.time_to_stop_at(from, link.take_off.along);
        return (departs - moment.seen.time) as f32 > walk + LONG_WAIT;
    }
    let gait = from.gait(moment.graph.profile());
    let near = FORESIGHT * gait.speed + gait.run_up(0.0) + gait.slide(gait.speed);
    (link.take_off.along - moment.along(from)).abs() > near
}
