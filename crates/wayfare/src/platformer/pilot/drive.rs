//! Takes one link: gets to its take-off in the right state, and then flies its program.

use super::moment::{Moment, STILL};
use crate::platformer::gait::Gait;
use crate::platformer::link::{TakeOff, Timetable};
use crate::platformer::platform::End;
use crate::platformer::profile::LONG_FRAME;
use crate::platformer::program::{Cursor, Verdict};
use crate::platformer::{Buttons, Controller, Link, Platform, SKIN};

/// The share of full speed that will do for a running take-off, as the real one may be lower.
const FAST_ENOUGH: f32 = 0.9;
/// The most steps in a shuffle, and the seconds to allow for each.
const LONGEST_SHUFFLE: i8 = 24;
const SHUFFLE_STEP: f32 = 0.5;

pub(super) enum Step {
    Press(Buttons),
    Landed,
    /// The flight ended somewhere else.
    Missed,
    /// It came off the platform before the take-off, or too late for it.
    Astray,
}

/// What comes next on the way to a take-off.
enum Approach {
    /// A push along the platform, as -1, 0 or 1.
    Push(f32),
    TakeOff,
    Astray,
}

/// A take-off on the move, for a link that was baked from rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Roll {
    pub along: f32,
    pub speed: f32,
    /// Whether it is slowing for the link's own take-off by then, instead of running on.
    pub brakes: bool,
    /// The furthest that its flight was from the baked one, in rehearsal.
    pub strays: f32,
}

impl Roll {
    /// How far from its speed a roll is rehearsed to work.
    pub fn play(gait: &Gait) -> f32 {
        0.051 * gait.speed + gait.acceleration * LONG_FRAME / 2.0
    }
}

/// A manner of taking a link, and how far that has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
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
    shuffle: i8,
    /// Whether the shuffle has run out of platform, and is going back to the other end.
    is_returning: bool,
    /// Where to begin a run-up, from rest. A character with drag is faster after a longer one.
    runs_from: Option<f32>,
    roll: Option<Roll>,
    /// The departure that it is making for.
    departs: Option<f64>,
    /// Whether it is running at the take-off, and so will not turn back lightly.
    is_committed: bool,
    pub flight: Option<Cursor>,
}

impl Drive {
    /// The ways to get to a link's own take-off, in the order that they are rehearsed.
    pub fn manners<C: Controller>(
        moment: &Moment<C>,
        link: &Link,
    ) -> impl Iterator<Item = Self> + use<C> {
        let (from, take_off) = (&moment.graph.platforms[link.from], link.take_off);
        let gait = from.gait(moment.graph.profile());
        let aimed = [
            (false, 0.0),
            (false, 0.6),
            (false, -0.6),
            (true, 0.0),
            (true, 0.9),
            (true, -0.9),
        ]
        .map(|(stops_first, bias)| Self {
            stops_first,
            bias,
            ..Self::default()
        });
        let touching = [-1, 1].map(|touches| Self {
            touches,
            ..Self::default()
        });
        let (first, last) = from.inset(gait.grain(moment.frame) / 2.0);
        let long_run = take_off.along - 3.0 * take_off.run * gait.run_up(0.0);
        let runs_from = (take_off.run != 0.0).then(|| long_run.max(first).min(last));
        // With no acceleration a shuffle ends a whole number of strides away, and changes nothing.
        let may_shuffle = !gait.is_instant() && link.detail.timetable.is_none();
        let shuffling = (0..2 * LONGEST_SHUFFLE)
            .filter(move |_| may_shuffle)
            .map(move |index| Self {
                stops_first: true,
                shuffle: if index % 2 == 0 {
                    index / 2
                } else {
                    -index / 2 - 1
                },
                runs_from,
                ..Self::default()
            });
        let departs = Self::departure(moment, link);
        aimed
            .into_iter()
            .chain(touching)
            .chain(shuffling)
            .map(move |drive| Self { departs, ..drive })
    }

    pub fn rolling(roll: Roll) -> Self {
        Self {
            roll: Some(roll),
            ..Self::default()
        }
    }

    /// One that has just taken off.
    pub fn flying(cursor: Cursor) -> Self {
        Self {
            flight: Some(cursor),
            ..Self::default()
        }
    }

    /// The first departure by a link's timetable that leaves time to get to the take-off.
    pub fn departure<C: Controller>(moment: &Moment<C>, link: &Link) -> Option<f64> {
        let (timetable, from) = (link.detail.timetable?, &moment.graph.platforms[link.from]);
        let walk = moment.time_to_stop_at(from, link.take_off.along);
        Some(timetable.next(moment.seen.time + f64::from(walk + 0.05)))
    }

    /// More seconds than it can take, if all goes well.
    pub fn limit<C: Controller>(&self, moment: &Moment<C>, link: &Link) -> f32 {
        let from = &moment.graph.platforms[link.from];
        let gait = from.gait(moment.graph.profile());
        let touch = 2.0 * from.bounds.width() * f32::from(self.touches).abs();
        let walk =
            (link.take_off.along - moment.along(from)).abs() + touch + 6.0 * gait.run_up(0.0);
        let wait = link
            .detail
            .timetable
            .map_or(0.0, |timetable| timetable.period as f32);
        let shuffling = SHUFFLE_STEP * f32::from(self.shuffle).abs();
        2.0 * (gait.time_to_stop_at(walk, 0.0) + link.detail.longest) + wait + shuffling + 3.0
    }

    /// How far its flight is expected to be from the baked one.
    pub fn leeway(&self) -> f32 {
        self.roll.map_or(0.0, |roll| roll.strays)
    }

    #[inline]
    pub fn step<C: Controller>(&mut self, moment: &Moment<C>, link: &Link, held: Buttons) -> Step {
        let (graph, program) = (moment.graph, &link.detail.program);
        let ends = [&graph.platforms[link.from], &graph.platforms[link.to]];
        let cursor = match &mut self.flight {
            Some(cursor) => match cursor.verdict(program, ends, &graph.terrain, &moment.seen) {
                Verdict::Flying => cursor,
                Verdict::Landed(_) => return Step::Landed,
                Verdict::Missed => return Step::Missed,
            },
            None => match self.approach(moment, link) {
                Approach::Push(sign) => return Step::Press(moment.push(ends[0], sign)),
                Approach::Astray => return Step::Astray,
                Approach::TakeOff if held.has(program.fresh_buttons()) => {
                    return Step::Press(ends[0].push(link.take_off.run));
                }
                Approach::TakeOff => self.flight.insert(Cursor::default()),
            },
        };
        Step::Press(cursor.buttons(program, graph.profile(), &moment.seen, moment.frame))
    }

    #[inline]
    fn approach<C: Controller>(&mut self, moment: &Moment<C>, link: &Link) -> Approach {
        let &Moment {
            graph,
            ref seen,
            frame,
        } = moment;
        let (platform, take_off) = (&graph.platforms[link.from], &link.take_off);
        let Some(along) = moment.place_on(platform) else {
            return Approach::Astray;
        };
        let walk = Walk {
            platform,
            gait: platform.gait(graph.profile()),
            along,
            speed: platform.along(seen.velocity),
            frame,
        };
        if let Some(approach) = self
            .roll(&walk, seen.contact.is_standing())
            .or_else(|| self.prepare(&walk))
        {
            return approach;
        }
        let distance = take_off.along + self.bias * take_off.margin - along;
        if take_off.run != 0.0 {
            return self.run_up(&walk, take_off, distance);
        }

        let sign = walk.gait.steer(distance, walk.speed, frame);
        let still = if link.is_dependable {
            STILL
        } else {
            STILL / 50.0
        };
        let is_there = if walk.gait.is_instant() {
            sign == 0.0
        } else {
            walk.speed.abs() <= still && (sign == 0.0 || distance.abs() <= take_off.margin / 2.0)
        };
        if let Some(timetable) = link.detail.timetable {
            let departs = self
                .departs
                .get_or_insert_with(|| timetable.next(seen.time + 0.1));
            let wait = (*departs - seen.time) as f32;
            if wait < -Timetable::PLAY.max(frame) || wait > timetable.period as f32 + 1.0 {
                return Approach::Astray;
            } else if wait > frame / 2.0 {
                return Approach::Push(if is_there { 0.0 } else { sign });
            }
        }
        let is_steady =
            seen.contact.is_standing() && (!platform.is_ladder() || seen.velocity.x.abs() <= STILL);
        if is_there && is_steady {
            Approach::TakeOff
        } else {
            Approach::Push(sign)
        }
    }

    /// Runs at a roll. If it gets there otherwise than as rehearsed, it takes the link as baked.
    #[inline]
    fn roll(&mut self, walk: &Walk, is_standing: bool) -> Option<Approach> {
        let roll = self.roll?;
        let side = roll.speed.signum();
        let (ahead, stride) = (
            (roll.along - walk.along) * side,
            walk.speed * side * walk.frame,
        );
        if stride <= 0.0 || ahead > stride / 2.0 {
            return (!roll.brakes).then_some(Approach::Push(side));
        }
        let is_as_rehearsed = is_standing
            && ahead >= -stride.max(roll.speed.abs() * LONG_FRAME)
            && (walk.speed - roll.speed).abs() <= Roll::play(walk.gait);
        self.roll = self.roll.filter(|_| is_as_rehearsed);
        is_as_rehearsed.then_some(Approach::TakeOff)
    }

    /// Stops, shuffles, backs off or touches a wall, while any of that is left to do.
    #[inline]
    fn prepare(&mut self, walk: &Walk) -> Option<Approach> {
        let &Walk {
            platform,
            gait,
            along,
            speed,
            frame,
        } = walk;
        self.stops_first &= speed.abs() > STILL;
        if self.stops_first {
            return Some(Approach::Push(gait.brake(speed, frame)));
        }
        if self.shuffle != 0 {
            let (side, (first, last)) = (self.shuffle.signum(), platform.inset(gait.grain(frame)));
            let (start, end) = if side > 0 {
                (first, last)
            } else {
                (last, first)
            };
            self.is_returning |= (along - end) * f32::from(side) > 0.0;
            let back = gait.steer(start - along, speed, frame);
            self.is_returning &= back != 0.0 || speed.abs() > STILL;
            if self.is_returning {
                return Some(Approach::Push(back));
            }
            (self.shuffle, self.stops_first) = (self.shuffle - side, true);
            return Some(Approach::Push(f32::from(side)));
        }
        if let Some(start) = self.runs_from {
            let sign = gait.steer(start - along, speed, frame);
            if sign != 0.0 || speed.abs() > STILL {
                return Some(Approach::Push(sign));
            }
            (self.runs_from, self.is_committed) = (None, true);
        }
        if self.touches != 0 {
            let side = f32::from(self.touches);
            if platform.ends[usize::from(side > 0.0)] != End::Wall {
                return Some(Approach::Astray);
            } else if (platform.along(platform.at(side * f32::MAX)) - along).abs() > SKIN {
                return Some(Approach::Push(side));
            }
            self.touches = 0;
        }
        None
    }

    /// Runs at a take-off some distance away, after backing off for room if need be.
    #[inline]
    fn run_up(&mut self, walk: &Walk, take_off: &TakeOff, distance: f32) -> Approach {
        let (gait, run, frame) = (walk.gait, take_off.run, walk.frame);
        let (ahead, speed) = (distance * run, walk.speed * run);
        if ahead <= speed * frame / 2.0
            && ahead >= -take_off.margin.max(gait.speed * frame / 2.0)
            && speed >= FAST_ENOUGH * gait.speed
        {
            return Approach::TakeOff;
        }
        // Once running it needs less room than it asks for to begin, so that it never dithers.
        let play = if self.is_committed || speed > STILL {
            take_off.margin + 0.15 * gait.run_up(0.0)
        } else {
            -take_off.margin
        };
        self.is_committed = ahead + play >= gait.run_up(speed) && (ahead > 0.0 || speed < 0.0);
        Approach::Push(if self.is_committed { run } else { -run })
    }
}

/// A character's motion along the platform that it is on.
struct Walk<'a> {
    platform: &'a Platform,
    gait: &'a Gait,
    along: f32,
    speed: f32,
    frame: f32,
}
