//! What a controller can do, found by trying it in empty rooms.
//!
//! The figures choose which inputs are worth simulating and estimate the time spent walking. No
//! link is ever claimed on their word.

mod measure;
mod room;

use super::gait::Gait;
use super::{Body, Buttons, Contact, Moves};

/// The factors on gravity and running speed that a dependable link survives, each with the side
/// of the take-off window that makes it worst. Gravity has extra for what long frames cost a jump.
pub(crate) const STRESSES: [(f32, f32, f32); 4] = [
    (1.06, 0.95, -1.0),
    (0.945, 1.05, 1.0),
    (1.06, 1.05, 1.0),
    (0.945, 0.95, -1.0),
];

/// The longest frame that a dependable link allows for.
pub(crate) const LONG_FRAME: f32 = 1.0 / 30.0;

/// The heights of one flight, a tick at a time, with up positive.
#[derive(Clone, Debug)]
pub(crate) struct Arc {
    /// Seconds for which jump is held.
    pub hold: f32,
    pub rise: f32,
    heights: Vec<f32>,
    apex: usize,
    tick: f32,
}

impl Arc {
    /// The seconds until it comes down to a height, which it must reach.
    pub fn time_down_to(&self, height: f32) -> f32 {
        let falling = &self.heights[self.apex..];
        let index = falling.partition_point(|&y| y >= height);
        let beyond = (falling[falling.len() - 1] - height).max(0.0) / self.last_drop();
        ((self.apex + index) as f32 + beyond) * self.tick
    }

    /// The seconds until it first gets up to a height.
    pub fn time_up_to(&self, height: f32) -> f32 {
        self.heights[..self.apex].partition_point(|&y| y < height) as f32 * self.tick
    }

    fn last_drop(&self) -> f32 {
        (self.heights[self.heights.len() - 2] - self.heights[self.heights.len() - 1]).max(1e-3)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub body: Body,
    pub buttons: Buttons,
    /// Seconds a tick.
    pub tick: f32,
    /// A length about the size of the body, which spacings are measured in.
    pub unit: f32,
    pub ground: Gait,
    pub air: Gait,
    pub rope: Gait,
    pub ladder: Gait,
    /// The distance covered after each tick of a run from rest, until just past full speed.
    pub run: Vec<f32>,
    pub fall: Arc,
    /// From the lowest to the highest. Empty if it cannot jump.
    pub jumps: Vec<Arc>,
    pub gravity: f32,
    /// The longest wait after leaving a ledge that still allows a jump.
    pub coyote: Option<f32>,
    pub air_jumps: usize,
    /// The seconds and the distance of a dash.
    pub dash: (f32, f32),
    /// Which of air jump, wall jump and dash it has.
    pub abilities: Moves,
}

impl Profile {
    /// The highest plain flight.
    pub fn best_arc(&self) -> &Arc {
        self.jumps.last().unwrap_or(&self.fall)
    }

    /// How many jumps it can make before it lands.
    pub fn flights(&self, allowed: Moves) -> usize {
        1 + if allowed.has(Moves::AIR_JUMP) {
            self.air_jumps
        } else {
            0
        }
    }

    /// The most that it can rise without a wall or a spring.
    pub fn rise(&self, allowed: Moves) -> f32 {
        self.best_arc().rise * self.flights(allowed) as f32 + self.body.step_height
    }

    /// A bound on how far sideways it can get while ending `rise` higher, if it can rise so far.
    pub fn reach(&self, rise: f32, allowed: Moves) -> Option<f32> {
        let (arc, flights) = (self.best_arc(), self.flights(allowed) as f32);
        let mut seconds = flights * arc.time_down_to((rise / flights).min(arc.rise))
            + self.coyote.unwrap_or(0.0)
            + self.tick;
        let mut dashed = 0.0;
        if allowed.has(Moves::DASH) {
            // A dash also starts the fall afresh.
            seconds += 0.4 * self.fall.time_down_to(rise.min(0.0) - arc.rise);
            dashed = self.dash.1;
        }
        (rise <= self.rise(allowed))
            .then(|| seconds * self.ground.speed.max(self.air.speed) + dashed)
    }

    /// The gait that left and right work by, for a contact.
    #[inline]
    pub fn sideways(&self, contact: Contact) -> &Gait {
        match contact {
            Contact::Floor => &self.ground,
            Contact::Rope => &self.rope,
            Contact::Ladder => &self.ladder,
            _ => &self.air,
        }
    }
}
