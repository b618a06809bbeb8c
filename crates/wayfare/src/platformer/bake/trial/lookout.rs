//! Watches a flight, to end it as soon as it is hopeless and to say what went wrong.

use crate::platformer::profile::Profile;
use crate::platformer::program::{Cursor, Program, Until};
use crate::platformer::{Buttons, Observed, Platform};
use crate::{Point, Rect};

/// Why a flight does not serve.
#[derive(Clone, Copy, PartialEq)]
pub enum Miss {
    /// It rose freely, and came down before it got to the target.
    Short,
    Other,
}

pub(super) struct Lookout<'a> {
    program: &'a Program,
    profile: &'a Profile,
    start: Point,
    target: Rect,
    /// The y below which the target never is.
    lowest: f32,
    /// Whether it steers straight for a target that stands still.
    is_direct: bool,
    /// The most seconds that it may take.
    longest: f32,
    /// The seconds that it may yet spend standing.
    standing: f32,
    /// Whether it has met a wall or a ceiling on the way up.
    is_hindered: bool,
}

impl<'a> Lookout<'a> {
    pub fn new(
        program: &'a Program,
        profile: &'a Profile,
        to: &Platform,
        start: Point,
        level: Rect,
    ) -> Self {
        let lowest = if to.is_moving() {
            level.max.y
        } else {
            to.bounds.max.y + 2.0
        };
        let timed = program.presses.iter().map(|press| match press.until {
            Until::Seconds(seconds) => seconds,
            _ => 0.0,
        });
        let planned: f32 = timed.sum();
        Self {
            program,
            profile,
            start,
            target: to.bounds,
            lowest,
            is_direct: !program.is_chain && program.via.is_none() && !to.is_moving(),
            longest: planned + 4.0 + 2.0 * profile.fall.time_down_to((start.y - lowest).min(0.0)),
            standing: planned + 2.0,
            is_hindered: false,
        }
    }

    /// Whether it may still land, after a tick with some buttons.
    #[inline]
    pub fn has_hope(
        &mut self,
        cursor: &Cursor,
        buttons: Buttons,
        before: &Observed,
        seen: &Observed,
    ) -> bool {
        let (program, profile, Point { x, y }) = (self.program, self.profile, seen.position);
        if before.velocity.y < -2.0 * profile.gravity * profile.tick {
            let is_walled = buttons.horizontal() != 0.0 && x == before.position.x;
            self.is_hindered |= is_walled || seen.velocity.y >= 0.0;
        }
        let until = cursor.press(program).map(|press| press.until);
        let is_lost = if seen.contact.is_standing() {
            self.standing -= profile.tick;
            let is_stuck = seen.position == before.position && seen.velocity == Point::ZERO;
            self.standing <= 0.0
                || (is_stuck && !program.is_chain && !matches!(until, Some(Until::Seconds(_))))
        } else if seen.velocity.y > 0.0 && until.is_none() {
            let gap = (self.target.min.x - x).max(x - self.target.max.x) - profile.unit / 2.0;
            // A fall only gets faster, which bounds the ground that it can still cover.
            let pace = 1.06 * seen.velocity.x.abs().max(profile.air.speed);
            (y > self.lowest && !matches!(program.via, Some((_, Until::Thrown(_)))))
                || (self.is_direct && gap * seen.velocity.y > (self.lowest - y) * pace)
        } else {
            false
        };
        !is_lost && cursor.flown < self.longest
    }

    /// What went wrong with a flight that ended at a point.
    pub fn miss(&self, Point { x, .. }: Point) -> Miss {
        let is_short = (self.start.x < x && x < self.target.min.x)
            || (self.target.max.x < x && x < self.start.x);
        if is_short && self.is_direct && !self.is_hindered {
            Miss::Short
        } else {
            Miss::Other
        }
    }
}
