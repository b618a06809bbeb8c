//! The last stretch of a route, and what is reported at its end.

use super::goals::Touch;
use super::moment::{Moment, STILL};
use super::orders::Order;
use super::{Pilot, Status, Task};
use crate::platformer::{Buttons, Controller, Goal};

impl Pilot {
    /// More seconds than the last stretch can take, if all goes well.
    pub(super) fn time_to_finish<C: Controller>(&self, moment: &Moment<C>) -> f32 {
        let platform = moment.graph.platform(self.spot.platform);
        platform.map_or(0.0, |platform| {
            2.0 + 2.0 * moment.time_to_stop_at(platform, self.spot.along)
        })
    }

    pub(super) fn finish<C: Controller>(&mut self, moment: &Moment<C>) -> Option<Buttons> {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let platform = graph.platform(self.spot.platform);
        let Some((platform, along)) =
            platform.and_then(|platform| Some((platform, moment.place_on(platform)?)))
        else {
            self.fail();
            return None;
        };
        let (speed, distance) = (platform.along(seen.velocity), self.spot.along - along);
        let has_arrived = matches!(self.status, Status::Arrived | Status::Nearest);
        // Having arrived, it does not fidget over a small nudge.
        let nudge = if has_arrived {
            graph.profile().unit / 6.0
        } else {
            0.0
        };
        let is_there = distance.abs() <= graph.tolerance(self.spot.platform, frame) + nudge;
        if !is_there || speed.abs() > STILL || !seen.contact.is_standing() {
            if has_arrived {
                self.patience = self.time_to_finish(moment);
            }
            self.status = if self.patience > 0.0 {
                Status::Moving
            } else {
                Status::Stuck
            };
            if self.status == Status::Stuck && self.next_goal() {
                self.abandon();
            }
            if self.task == Task::Finish
                && let Some(buttons) = self.dash(moment, platform, self.spot.along, 0.0)
            {
                return Some(buttons);
            }
            let sign = platform.gait(graph.profile()).steer(distance, speed, frame);
            return Some(moment.push(platform, sign));
        }
        self.arrive()
    }

    /// At rest at the end of the route. A goal that must be touched has not been, or it would have stopped.
    fn arrive(&mut self) -> Option<Buttons> {
        let is_untouched = self.is_complete && matches!(self.goal(), Some(Goal::Touch(_)));
        match self.touch {
            Touch::Hop if self.held.has(Buttons::JUMP) => return Some(Buttons::NONE),
            Touch::Hop => {
                (self.task, self.touch) = (Task::Hop, Touch::Standing);
                return Some(Buttons::JUMP);
            }
            Touch::Link(link) => {
                self.rejected.push(link);
                self.abandon();
                return None;
            }
            Touch::Standing | Touch::Done => {}
        }
        self.status = match self.order {
            Order::Stop => Status::Idle,
            _ if is_untouched => Status::Stuck,
            _ if self.is_complete => Status::Arrived,
            _ => Status::Nearest,
        };
        self.rejected.clear();
        if let Some(link) = self.last_link.take() {
            self.failures.forgive(link);
        }
        if self.next_goal() {
            self.abandon();
        }
        Some(Buttons::NONE)
    }
}
