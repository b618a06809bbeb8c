//! The inputs of one link. The bake, a rehearsal and the pilot all run them through this one code.
//!
//! Steering aims at a place instead of counting ticks, so it takes up much of the error when the
//! real physics differ from the baked ones.

use super::platform::Platform;
use super::profile::Profile;
use super::{Buttons, Contact, Observed, Terrain};
use crate::Point;

/// When a part of a program ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Until {
    Seconds(f32),
    Airborne,
    /// One more frame would take the feet past `x`, going toward a `side`.
    Brink {
        x: f32,
        side: f32,
    },
    Above(f32),
    Below(f32),
    /// On the way down, and no higher than this y.
    FallsTo(f32),
    /// Going up at this speed or more, as off a spring.
    Thrown(f32),
    /// The game has taken the body through a door, to within `within` of `exit`.
    Through {
        exit: Point,
        within: f32,
        seconds: f32,
    },
}

impl Until {
    /// Whether it has come, for all but a time.
    #[inline]
    fn has_come(self, seen: &Observed, frame: f32) -> bool {
        match self {
            Self::Seconds(_) => false,
            Self::Airborne => !seen.contact.is_standing(),
            Self::Brink { x, side } => (seen.position.x + seen.velocity.x * frame - x) * side > 0.0,
            Self::Above(y) => seen.position.y <= y,
            Self::Below(y) => seen.position.y >= y,
            Self::FallsTo(y) => seen.velocity.y >= 0.0 && seen.position.y >= y,
            Self::Thrown(speed) => seen.velocity.y <= -speed,
            Self::Through { exit, within, .. } => seen.position.distance(exit) <= within,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Press {
    pub buttons: Buttons,
    /// Whether left and right are added by steering.
    pub steers: bool,
    pub until: Until,
}

impl Press {
    pub fn steering(buttons: Buttons, until: Until) -> Self {
        Self {
            buttons,
            steers: true,
            until,
        }
    }

    pub fn exactly(buttons: Buttons, seconds: f32) -> Self {
        Self {
            buttons,
            steers: false,
            until: Until::Seconds(seconds),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Program {
    pub presses: Vec<Press>,
    /// An x to steer for first, to get round a ledge or onto a spring.
    pub via: Option<(f32, Until)>,
    /// The x to steer for.
    pub aim: f32,
    /// What to press near the aim once the presses are over, to take hold of a ladder.
    pub grab: Buttons,
    /// Whether it may touch down on other platforms on the way.
    pub is_chain: bool,
}

impl Program {
    /// The buttons that must be up beforehand, for the first press to count as one.
    pub fn fresh_buttons(&self) -> Buttons {
        self.presses
            .first()
            .map_or(Buttons::NONE, |press| match press.until {
                Until::Through { .. } => press.buttons,
                _ => press.buttons & (Buttons::JUMP | Buttons::DASH),
            })
    }
}

/// How a flight stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Flying,
    /// On the platform that it was meant for, at this place.
    Landed(f32),
    Missed,
}

/// How far through a program a character is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cursor {
    press: u32,
    /// Seconds spent on this press.
    spent: f32,
    has_begun: bool,
    is_past_via: bool,
    has_left: bool,
    /// Seconds since the take-off.
    pub flown: f32,
}

impl Cursor {
    /// One whose timed presses all end some seconds early, or late if negative.
    pub fn hurried(seconds: f32) -> Self {
        Self {
            spent: seconds,
            ..Self::default()
        }
    }

    #[inline]
    pub fn press<'a>(&self, program: &'a Program) -> Option<&'a Press> {
        program.presses.get(self.press as usize)
    }

    /// The buttons for the next frame.
    #[inline]
    pub fn buttons(
        &mut self,
        program: &Program,
        profile: &Profile,
        seen: &Observed,
        frame: f32,
    ) -> Buttons {
        while let Some(press) = self.press(program) {
            match press.until {
                // A timed press gets at least one frame, and passes on what it was over or under.
                Until::Seconds(seconds)
                    if self.has_begun && self.spent >= seconds - frame / 2.0 =>
                {
                    self.spent -= seconds
                }
                until if until.has_come(seen, frame) => self.spent = 0.0,
                _ => break,
            }
            (self.press, self.has_begun) = (self.press + 1, false);
        }
        (self.spent, self.flown, self.has_begun) = (self.spent + frame, self.flown + frame, true);
        let aim = match program.via {
            Some((x, until)) if !self.is_past_via && !until.has_come(seen, frame) => x,
            _ => {
                self.is_past_via = true;
                program.aim
            }
        };
        let distance = aim - seen.position.x;
        let held = match self.press(program) {
            Some(press) if !press.steers => return press.buttons,
            Some(press) => press.buttons,
            None => program
                .grab
                .when(self.is_past_via && distance.abs() < profile.unit),
        };
        held | Buttons::toward(profile.sideways(seen.contact).steer(
            distance,
            seen.velocity.x,
            frame,
        ))
    }

    /// Judges where the last frame has left the character.
    #[inline]
    pub fn verdict(
        &mut self,
        program: &Program,
        [from, to]: [&Platform; 2],
        terrain: &Terrain,
        seen: &Observed,
    ) -> Verdict {
        if !seen.contact.is_standing() {
            // Ground contact flickers in some engines, so only clear air counts as having left.
            self.has_left = self.has_left
                || seen.velocity.y < 0.0
                || from.is_ladder()
                || from.place_of(terrain, seen).is_none();
            return if seen.contact == Contact::Dead {
                Verdict::Missed
            } else {
                Verdict::Flying
            };
        }
        match self.press(program).map(|press| press.until) {
            Some(until @ Until::Through { .. }) if !until.has_come(seen, 0.0) => {
                return Verdict::Flying;
            }
            Some(Until::Through { .. }) => self.has_left = true,
            _ => {}
        }
        let is_home = !self.has_left && from.holding(terrain, seen).is_some();
        match to.holding(terrain, seen) {
            Some(along) if !is_home => Verdict::Landed(along),
            _ if is_home || (program.is_chain && self.press(program).is_some()) => Verdict::Flying,
            _ => Verdict::Missed,
        }
    }
}
