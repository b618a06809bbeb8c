use super::Agent;
use crate::{Cell, Random};

/// One step's worth of effort. Every number up to 16 divides it, so such speeds never drift.
const STEP: f32 = 720_720.0;

/// When an agent may next act, and how far through its last step it should be drawn.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pace {
    /// Effort still owed for the last action. Below 0, it is credit toward the next.
    debt: i32,
    /// The offset to the cell that it last came from.
    back: (i8, i8),
    /// Ticks since that step, as if all had been at its present rate.
    elapsed: f32,
    /// What the next tick will pay off. It is fixed a tick ahead, as the glide toward that tick may
    /// have been drawn already when the game changes the speed.
    #[cfg_attr(feature = "serde", serde(default))]
    rate: i32,
}

impl Pace {
    /// Lets a tick pass, and says whether the agent acts on it.
    #[inline]
    pub(super) fn acts(&mut self, agent: &Agent, random: &mut Random) -> bool {
        let now = rate(agent);
        let before = match std::mem::replace(&mut self.rate, now) {
            0 => now,
            before => before,
        };
        self.debt = if self.debt > 0 { self.debt - before } else { 0 };
        if self.debt > 0 {
            self.elapsed += 1.0;
            if now != before {
                self.elapsed *= self.ticks_left(now) / self.ticks_left(before);
            }
            return false;
        }
        // Credit from a higher speed is worth no more than a tick at this one.
        (self.debt, self.back) = (self.debt.max(1 - now), (0, 0));
        agent.speed > 0.0 && (agent.chance >= 1.0 || random.chance(agent.chance))
    }

    /// Pays for a step by `offset`, or for an attack without one. Waiting is free.
    #[inline]
    pub(super) fn spend(&mut self, steps: f32, offset: Cell) {
        self.debt += (steps * STEP) as i32;
        self.back = (-offset.x as i8, -offset.y as i8);
        self.elapsed = 0.0;
    }

    /// Whether a saved one is such as steps could have led to.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        (-STEP..=512.0 * STEP).contains(&(self.debt as f32))
            && (0.0..=STEP).contains(&(self.rate as f32))
            && (0.0..=1e18).contains(&self.elapsed)
    }

    /// Ends the glide of an agent that the game has put somewhere else.
    pub(super) fn land(&mut self) {
        self.back = (0, 0);
    }

    /// Where to draw the agent relative to its cell, a `share` of the way to the next tick.
    pub(super) fn offset(&self, share: f32) -> (f32, f32) {
        let ticks_left = self.ticks_left(self.rate);
        let left = (ticks_left - share) / (ticks_left + self.elapsed);
        (f32::from(self.back.0) * left, f32::from(self.back.1) * left)
    }

    fn ticks_left(&self, rate: i32) -> f32 {
        (self.debt.max(1) as u32).div_ceil(rate.max(1) as u32) as f32
    }
}

/// The effort that a tick pays off.
#[inline]
fn rate(agent: &Agent) -> i32 {
    if agent.speed == 1.0 {
        return STEP as i32;
    }
    ((agent.speed * STEP + 0.5) as i32).max(1)
}
