//! Takes one link: gets to its take-off in the right state, and then flies its program.

use crate::platformer::link::Timetable;
use crate::platformer::physics::{Puppet, can_stop};
use crate::platformer::platform::End;
use crate::platformer::program::{Cursor, Verdict};
use crate::platformer::{Buttons, Controller, JumpGraph, Link, LinkId, Observed, SKIN, View};

/// Below this many pixels a second, a character is at rest.
pub(super) const STILL: f32 = 2.0;
/// The share of full speed that will do for a running take-off, as the real one may be lower.
const FAST_ENOUGH: f32 = 0.9;
/// The most steps in a shuffle, and the seconds to allow for each.
const LONGEST_SHUFFLE: i8 = 12;
const SHUFFLE_STEP: f32 = 0.5;

pub(super) enum Step {
    Press(Buttons),
    Landed,
    /// The flight ended somewhere else.
    Missed,
    /// It came off the platform before the take-off, or too late for it.
    Astray,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drive {
    /// Whether to come to rest before making for the take-off.
    stops_first: bool,
    /// Where in the take-off's margin to aim, from -1 to 1.
    bias: f32,
    /// The side, as -1 or 1, of a wall to touch first. A character with no acceleration can stop only
    /// at whole strides from where it is, and a wall gives it a known footing.
    touches: i8,
    /// Steps from rest to take first, to the left if negative. Each number of them brings a
    /// character that slides to a slightly different spot in the end.
    #[cfg_attr(feature = "serde", serde(default))]
    shuffle: i8,
    /// Whether the shuffle has run out of platform, and is going back to the other end.
    #[cfg_attr(feature = "serde", serde(default))]
    is_returning: bool,
    /// The departure that it is making for.
    departs: Option<f64>,
    /// Whether it is running at the take-off, and so will not turn back lightly.
    is_committed: bool,
    pub flight: Option<Cursor>,
}

impl Drive {
    /// The ways to go about a link, in the order that they are rehearsed.
    pub fn manners(link: &Link) -> impl Iterator<Item = Self> {
        let shuffles = (1..=LONGEST_SHUFFLE)
            .filter(|_| !link.is_dependable && link.take_off.run == 0.0)
            .flat_map(|steps| [steps, -steps]);
        let manner = |(stops_first, bias)| Self {
            stops_first,
            bias,
            ..Self::default()
        };
        [
            (false, 0.0),
            (false, 0.6),
            (false, -0.6),
            (true, 0.0),
            (true, 0.9),
            (true, -0.9),
        ]
        .into_iter()
        .map(manner)
        .chain([-1, 1].map(|touches| Self {
            touches,
            ..Self::default()
        }))
        .chain(shuffles.map(|shuffle| Self {
            shuffle,
            stops_first: true,
            ..Self::default()
        }))
    }

    #[inline]
    pub fn step<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        link: &Link,
        seen: &Observed,
        held: Buttons,
        frame: f32,
    ) -> Step {
        let program = &link.detail.program;
        let ends = [&graph.platforms[link.from], &graph.platforms[link.to]];
        let cursor = match &mut self.flight {
            Some(cursor) => match cursor.verdict(program, ends, &graph.terrain, seen) {
                Verdict::Flying => cursor,
                Verdict::Landed(_) => return Step::Landed,
                Verdict::Missed => return Step::Missed,
            },
            None => match self.approach(graph, link, seen, frame) {
                Some(step) => return step,
                None if held.has(program.fresh_buttons()) => {
                    return Step::Press(ends[0].push(link.take_off.run));
                }
                None => self.flight.insert(Cursor::default()),
            },
        };
        Step::Press(cursor.buttons(program, graph.profile(), seen, frame))
    }

    /// What to do before the take-off, or `None` when it has come.
    #[inline]
    fn approach<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        link: &Link,
        seen: &Observed,
        frame: f32,
    ) -> Option<Step> {
        let (platform, take_off) = (&graph.platforms[link.from], &link.take_off);
        let place = platform.place_of(&graph.terrain, seen).filter(|_| {
            seen.contact == platform.contact()
                || !(seen.contact.is_standing() || platform.is_ladder())
        });
        let Some(along) = place else {
            return Some(Step::Astray);
        };
        let (gait, speed) = (
            platform.gait(graph.profile()),
            platform.along(seen.velocity),
        );
        let push = |sign: f32| Some(Step::Press(platform.push(sign)));
        self.stops_first &= speed.abs() > STILL;
        if self.stops_first {
            return push(gait.brake(speed, frame));
        }
        if self.shuffle != 0 {
            // With no acceleration a shuffle ends a whole number of strides away, and changes nothing.
            if gait.is_instant() {
                return Some(Step::Astray);
            }
            let side = self.shuffle.signum();
            let (first, last) = platform.inset(gait.grain(frame));
            let (start, end) = if side > 0 {
                (first, last)
            } else {
                (last, first)
            };
            self.is_returning |= (along - end) * f32::from(side) > 0.0;
            let back = gait.steer(start - along, speed, frame);
            self.is_returning &= back != 0.0 || speed.abs() > STILL;
            if self.is_returning {
                return push(back);
            }
            (self.shuffle, self.stops_first) = (self.shuffle - side, true);
            return push(f32::from(side));
        }
        if self.touches != 0 {
            let side = f32::from(self.touches);
            if platform.ends[usize::from(side > 0.0)] != End::Wall {
                return Some(Step::Astray);
            } else if (platform.along(platform.at(side * f32::MAX)) - along).abs() > SKIN {
                return push(side);
            }
            self.touches = 0;
        }
        let distance = take_off.along + self.bias * take_off.margin - along;

        if take_off.run != 0.0 {
            let (ahead, speed, stride) = (
                distance * take_off.run,
                speed * take_off.run,
                gait.speed * frame,
            );
            if ahead <= speed * frame / 2.0
                && ahead >= -take_off.margin.max(stride / 2.0)
                && speed >= FAST_ENOUGH * gait.speed
            {
                return None;
            }
            // Once running it needs less room than it asks for to begin, so that it never dithers.
            let play = if self.is_committed || speed > STILL {
                take_off.margin + 0.15 * gait.run_up(0.0)
            } else {
                -take_off.margin
            };
            self.is_committed = ahead + play >= gait.run_up(speed) && (ahead > 0.0 || speed < 0.0);
            return push(if self.is_committed {
                take_off.run
            } else {
                -take_off.run
            });
        }

        let sign = gait.steer(distance, speed, frame);
        let is_there = if gait.is_instant() {
            sign == 0.0
        } else {
            speed.abs()
                <= if link.is_dependable {
                    STILL
                } else {
                    STILL / 50.0
                }
                && (sign == 0.0 || distance.abs() <= take_off.margin / 2.0)
        };
        let is_ready = is_there
            && seen.contact.is_standing()
            && (!platform.is_ladder() || seen.velocity.x.abs() <= STILL);
        if let Some(timetable) = link.detail.timetable {
            let wait = (*self
                .departs
                .get_or_insert_with(|| timetable.next(seen.time + f64::from(0.1f32)))
                - seen.time) as f32;
            if wait < -Timetable::PLAY.max(frame) || wait > timetable.period as f32 + 1.0 {
                return Some(Step::Astray);
            } else if wait > frame / 2.0 {
                return push(if is_there { 0.0 } else { sign });
            }
        }
        if is_ready { None } else { push(sign) }
    }

    /// Makes for the first departure that leaves time to get to the take-off.
    pub fn timed<C: Controller>(self, graph: &JumpGraph<C>, link: &Link, seen: &Observed) -> Self {
        let platform = &graph.platforms[link.from];
        let along = platform.along(seen.position - platform.offset(&graph.terrain, seen.time));
        let walk = || {
            platform
                .gait(graph.profile())
                .time_to_stop_at(link.take_off.along - along, platform.along(seen.velocity))
        };
        Self {
            departs: link
                .detail
                .timetable
                .map(|timetable| timetable.next(seen.time + f64::from(walk() + 0.05))),
            ..self
        }
    }

    /// Simulates the first of some links from the character's real state, and the next ones until
    /// it could stop. Returns the seconds that the first takes, if all of that goes well.
    pub fn rehearse<C: Controller>(
        self,
        graph: &JumpGraph<C>,
        links: impl Iterator<Item = LinkId>,
        seen: &Observed,
        mut held: Buttons,
    ) -> Option<f32> {
        let (profile, mut view) = (graph.profile(), View::new(&graph.terrain, seen.time));
        let mut puppet = Puppet::new(graph.controller(), *seen, &mut view);
        let (mut drive, mut first) = (self, None);
        for id in links {
            let link = graph.link(id)?;
            let (to, begun) = (&graph.platforms[link.to], puppet.seen.time);
            let from = &graph.platforms[link.from];
            let walk = link.take_off.along
                - from.along(puppet.seen.position - from.offset(&graph.terrain, begun));
            let touch = if drive.touches == 0 {
                0.0
            } else {
                2.0 * from.bounds.width()
            };
            let wait = link
                .detail
                .timetable
                .map_or(0.0, |timetable| timetable.period as f32);
            let gait = from.gait(profile);
            let slowest = gait.time_to_stop_at(walk.abs() + touch + 2.0 * gait.run_up(0.0), 0.0);
            let shuffling = SHUFFLE_STEP * f32::from(drive.shuffle.abs());
            let limit = 2.0 * (slowest + link.detail.longest) + wait + shuffling + 3.0;
            loop {
                match drive.step(graph, link, &puppet.seen, held, profile.tick) {
                    Step::Press(buttons) => held = buttons,
                    Step::Landed => break,
                    Step::Missed | Step::Astray => return None,
                }
                match &drive.flight {
                    Some(cursor) if cursor.flown > 2.0 * link.detail.longest + 1.0 => return None,
                    Some(cursor) => {
                        puppet.follow(&link.detail.program, cursor, held, &mut view, profile.tick)
                    }
                    None => puppet.step(held, &mut view, profile.tick),
                }
                if (puppet.seen.time - begun) as f32 > limit {
                    return None;
                }
            }
            let seconds = *first.get_or_insert((puppet.seen.time - seen.time) as f32);
            let along = to.place_of(&graph.terrain, &puppet.seen)?;
            if can_stop(to, profile, along, to.along(puppet.seen.velocity), 0.0) {
                return Some(seconds);
            }
            drive = Self::default();
        }
        None
    }
}
