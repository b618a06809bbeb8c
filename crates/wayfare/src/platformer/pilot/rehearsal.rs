//! Chooses the manner of taking a link, by simulating it from the character's real state.

use super::drive::{Drive, Roll, Step};
use super::moment::{Moment, STILL};
use crate::Point;
use crate::platformer::link::Arrival;
use crate::platformer::physics::Puppet;
use crate::platformer::profile::{LONG_FRAME, STRESSES};
use crate::platformer::program::Cursor;
use crate::platformer::route::{Spot, arrival_at};
use crate::platformer::{
    Buttons, Controller, JumpGraph, Link, LinkId, Moves, Observed, PlatformKind, View,
};

/// How early a roll may take off, as shares of the link's time in the air.
const LEADS: [f32; 4] = [0.7, 0.45, 0.2, 0.0];
/// Failing those, the shares of its speed that it may have left as it slows for the take-off.
const SLOWED: [f32; 4] = [0.7, 0.5, 0.3, 0.15];
/// The seconds that a roll must save.
const WORTH_ROLLING: f32 = 0.04;
/// The longest that braking is followed for, in seconds.
const LONGEST_SLIDE: f32 = 8.0;

/// A simulated character, and the buttons that it holds.
struct Double<'a, C: Controller> {
    puppet: Puppet<'a, C>,
    held: Buttons,
}

impl<C: Controller> Clone for Double<'_, C> {
    fn clone(&self) -> Self {
        Self {
            puppet: self.puppet.clone(),
            ..*self
        }
    }
}

pub(super) struct Rehearsal<'a, C> {
    graph: &'a JumpGraph<C>,
    start: &'a Moment<'a, C>,
    held: Buttons,
    /// The links still to take, the next one last, and where they end.
    links: &'a [LinkId],
    spot: Spot,
    view: View<'a>,
    /// Ticks simulated so far.
    pub work: usize,
}

impl<'a, C: Controller> Rehearsal<'a, C> {
    pub fn new(start: &'a Moment<'a, C>, held: Buttons, links: &'a [LinkId], spot: Spot) -> Self {
        let view = View::new(&start.graph.terrain, start.seen.time);
        Self {
            graph: start.graph,
            start,
            held,
            links,
            spot,
            view,
            work: 0,
        }
    }

    /// The first manner of taking the next link as baked that goes well, and its seconds.
    pub fn as_baked(&mut self, link: &Link) -> Option<(Drive, f32)> {
        // A take-off with no room for a run-up depends on the landing before it.
        let needs_speed = self
            .after_next()
            .is_some_and(|next| !next.take_off.has_room);
        (1..=1 + usize::from(needs_speed)).rev().find_map(|least| {
            Drive::manners(self.start, link)
                .find_map(|drive| Some((drive, self.until_safe(drive, least)?)))
        })
    }

    fn after_next(&self) -> Option<&'a Link> {
        self.graph.link(*self.links.iter().rev().nth(1)?)
    }

    /// The best way, if any, to take a link that was baked from rest without stopping for it. It must
    /// be as dependable as the link is.
    pub fn rolling(&mut self, link: &Link) -> Option<(Drive, f32)> {
        let (from, profile) = (&self.graph.platforms[link.from], self.graph.profile());
        let detail = &link.detail;
        let is_plain =
            detail.timetable.is_none() && detail.door.is_none() && !detail.program.is_chain;
        if link.take_off.run != 0.0
            || from.kind != PlatformKind::Floor
            || profile.ground.is_instant()
            || !is_plain
        {
            return None;
        }
        let walk = self.start.time_to_stop_at(from, link.take_off.along);
        let to_beat = walk + link.seconds + self.onward(link, &link.arrival)? - WORTH_ROLLING;
        let roll = [false, true].into_iter().find_map(|brakes| {
            let mut rolls = self.rolls(link, brakes, walk);
            tiny_sort::unstable::sort_by(&mut rolls, |a, b| a.0.total_cmp(&b.0));
            let quicker = rolls.into_iter().take_while(|&(total, _)| total < to_beat);
            quicker
                .filter_map(|(_, roll)| roll)
                .find(|&roll| self.is_dependable(link, roll))
        })?;
        Some((Drive::rolling(roll), walk + link.detail.longest))
    }

    /// Makes for a take-off for at most some seconds, and flies from a few places on the way. Gives
    /// those that land, with their seconds.
    fn rolls(&mut self, link: &Link, brakes: bool, seconds: f32) -> [(f32, Option<Roll>); 4] {
        let (from, profile) = (&self.graph.platforms[link.from], self.graph.profile());
        let side = (link.take_off.along - self.start.along(from)).signum();
        let mut double = self.double(self.graph.controller(), self.start.seen, self.held);
        let (mut rolls, mut tried, mut fastest) = ([(f32::INFINITY, None); 4], 0, 0f32);
        while tried < rolls.len() && self.elapsed(&double) < seconds {
            let seen = double.puppet.seen;
            let Some(along) = from.holding(&self.graph.terrain, &seen) else {
                break;
            };
            let (distance, speed) = (link.take_off.along - along, seen.velocity.x * side);
            fastest = fastest.max(speed);
            let (due, sign) = if brakes {
                let due = SLOWED.partition_point(|share| speed < share * fastest);
                (
                    due,
                    profile
                        .ground
                        .steer(distance, seen.velocity.x, profile.tick),
                )
            } else {
                let is_due = |lead: &f32| {
                    distance * side <= speed * (lead * link.seconds + profile.tick / 2.0)
                };
                (LEADS.partition_point(is_due), side)
            };
            if due > tried && speed > STILL && !double.held.has(link.detail.program.fresh_buttons())
            {
                let mut strays = 0f32;
                let watch =
                    |moment: &Moment<C>, flown| strays = strays.max(moment.strays(link, flown));
                if let Some(total) = self.fly(double.clone(), link, Cursor::default(), watch) {
                    rolls[tried] = (
                        total,
                        Some(Roll {
                            along,
                            speed: seen.velocity.x,
                            brakes,
                            strays,
                        }),
                    );
                }
                tried = due;
            }
            let buttons = self.moment(&double).push(from, sign);
            self.press(&mut double, buttons);
        }
        rolls
    }

    /// Whether a roll still lands under each stress, from a little early and slow or late and fast.
    fn is_dependable(&mut self, link: &Link, roll: Roll) -> bool {
        let (graph, profile) = (self.graph, self.graph.profile());
        let (from, gait, side) = (
            &graph.platforms[link.from],
            &profile.ground,
            roll.speed.signum(),
        );
        let margin =
            (0.6 * roll.speed.abs() * LONG_FRAME.max(profile.tick)).max(profile.unit / 12.0);
        STRESSES
            .into_iter()
            .enumerate()
            .all(|(index, (gravity, factor, lateness))| {
                let stressed = graph.physics.stressed.get(index);
                // With no stressed controllers, a wider take-off has to stand in for them.
                let (factor, width) = if stressed.is_some() {
                    (factor, 1.0)
                } else {
                    (1.0, 1.0 + (index / 2) as f32)
                };
                let along = roll.along + side * lateness * margin * width;
                let speed = (roll.speed.abs() + lateness * Roll::play(gait))
                    .clamp(0.0, factor * gait.speed);
                let seen = Observed {
                    position: from.at(along),
                    velocity: Point::new(side * speed, 0.0),
                    contact: from.contact(),
                    time: self.start.seen.time,
                };
                let double =
                    self.double(stressed.unwrap_or(graph.controller()), seen, Buttons::NONE);
                let hurry = (gravity - 1.0).signum() * profile.tick.min(LONG_FRAME / 2.0);
                from.keeps(along, along)
                    && self
                        .fly(double, link, Cursor::hurried(hurry), |_, _| ())
                        .is_some()
            })
    }

    /// Flies a link from wherever a double is. If it lands with room to stop, and by no other moves
    /// than the link's, returns the seconds from the start until it is ready for what comes next.
    fn fly(
        &mut self,
        mut double: Double<C>,
        link: &Link,
        cursor: Cursor,
        watch: impl FnMut(&Moment<C>, f32),
    ) -> Option<f32> {
        self.take(&mut double, link, Drive::flying(cursor), watch)?;
        let (to, profile, moment) = (
            &self.graph.platforms[link.to],
            self.graph.profile(),
            self.moment(&double),
        );
        let arrival = arrival_at(
            to,
            profile,
            moment.along(to),
            to.along(moment.seen.velocity),
        );
        // Where the ticks fall can cost a flight up to a stride.
        let brink = arrival.along - arrival.speed * profile.tick;
        let is_sure = moment.can_stop_on(to, profile.unit / 4.0)
            && (to.is_ladder() || to.keeps(brink, brink));
        (is_sure && double.puppet.moves - link.moves == Moves::NONE).then_some(())?;
        Some(self.elapsed(&double) + self.onward(link, &arrival)?)
    }

    /// An estimate of the seconds from the landing of the next link to the take-off after it, or to
    /// the end of the route. `None` if that take-off depends on how this link lands.
    fn onward(&self, link: &Link, arrival: &Arrival) -> Option<f32> {
        let gait = self.graph.platforms[link.to].gait(self.graph.profile());
        match self.after_next() {
            Some(Link { take_off, .. }) => arrival
                .time_to(take_off, gait)
                .filter(|_| take_off.has_room),
            None => Some(gait.time_to_stop_at(self.spot.along - arrival.along, arrival.speed)),
        }
    }

    /// Takes at least so many links, and more until it could stop. Returns the seconds of the first.
    fn until_safe(&mut self, mut drive: Drive, least: usize) -> Option<f32> {
        let mut double = self.double(self.graph.controller(), self.start.seen, self.held);
        let mut first = None;
        for (count, &id) in (1..).zip(self.links.iter().rev()) {
            let link = self.graph.link(id)?;
            self.take(&mut double, link, std::mem::take(&mut drive), |_, _| ())?;
            first = first.or(Some(self.elapsed(&double)));
            if count >= least && self.stops(&double, link) {
                return first;
            }
        }
        None
    }

    /// Takes one link. `watch` sees each tick of the flight, with the seconds flown.
    fn take(
        &mut self,
        double: &mut Double<C>,
        link: &Link,
        mut drive: Drive,
        mut watch: impl FnMut(&Moment<C>, f32),
    ) -> Option<()> {
        let limit = self.elapsed(double) + drive.limit(&self.moment(double), link);
        while self.elapsed(double) <= limit {
            let buttons = match drive.step(&self.moment(double), link, double.held) {
                Step::Press(buttons) => buttons,
                Step::Landed => return Some(()),
                Step::Missed | Step::Astray => break,
            };
            match &drive.flight {
                Some(cursor) if cursor.flown > 2.0 * link.detail.longest + 1.0 => break,
                Some(cursor) => {
                    watch(&self.moment(double), cursor.flown);
                    let tick = self.graph.profile().tick;
                    double.puppet.follow(
                        &link.detail.program,
                        cursor,
                        buttons,
                        &mut self.view,
                        tick,
                    );
                    (double.held, self.work) = (buttons, self.work + 1);
                }
                None => self.press(double, buttons),
            }
        }
        None
    }

    /// Whether a double that has landed can stop. Near a brink the gait is too rough a guide to that.
    fn stops(&mut self, landed: &Double<C>, link: &Link) -> bool {
        let (to, moment) = (&self.graph.platforms[link.to], self.moment(landed));
        if !moment.can_stop_on(to, 0.0) {
            return false;
        } else if to.is_ladder() || moment.can_stop_on(to, self.graph.profile().unit / 2.0) {
            return true;
        }
        let mut double = landed.clone();
        let limit = self.elapsed(&double) + LONGEST_SLIDE;
        while double.puppet.seen.velocity.x.abs() > STILL
            && double.puppet.seen.contact.is_standing()
            && self.elapsed(&double) < limit
        {
            let buttons = self.moment(&double).brake();
            self.press(&mut double, buttons);
        }
        double.puppet.seen.contact.is_standing()
    }

    fn double(&mut self, controller: &'a C, seen: Observed, held: Buttons) -> Double<'a, C> {
        self.work += 2;
        Double {
            puppet: Puppet::new(controller, seen, &mut self.view),
            held,
        }
    }

    fn press(&mut self, double: &mut Double<C>, buttons: Buttons) {
        double
            .puppet
            .step(buttons, &mut self.view, self.graph.profile().tick);
        (double.held, self.work) = (buttons, self.work + 1);
    }

    fn moment(&self, double: &Double<C>) -> Moment<'a, C> {
        Moment {
            graph: self.graph,
            seen: double.puppet.seen,
            frame: self.graph.profile().tick,
        }
    }

    fn elapsed(&self, double: &Double<C>) -> f32 {
        (double.puppet.seen.time - self.start.seen.time) as f32
    }
}
