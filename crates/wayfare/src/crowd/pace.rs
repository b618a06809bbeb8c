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
    /// Ticks since that step.
    elapsed: u32,
}

impl Pace {
    /// Lets a tick pass, and says whether the agent acts on it.
    #[inline]
    pub(super) fn acts(&mut self, agent: &Agent, random: &mut Random) -> bool {
        self.elapsed = self.elapsed.saturating_add(1);
        self.debt = if self.debt > 0 {
            self.debt - rate(agent)
        } else {
            0
        };
        if self.debt > 0 {
            return false;
        }
        self.back = (0, 0);
        agent.speed > 0.0 && (agent.chance >= 1.0 || random.chance(agent.chance))
    }

    /// Pays for a step by `offset`, or for an attack without one. Waiting is free.
    #[inline]
    pub(super) fn spend(&mut self, steps: f32, offset: Cell) {
        self.debt += (steps * STEP) as i32;
        self.back = (-offset.x as i8, -offset.y as i8);
        self.elapsed = 0;
    }

    /// Whether a saved debt is one that steps could have run up.
    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        (-STEP..=512.0 * STEP).contains(&(self.debt as f32))
    }

    /// Ends the glide of an agent that the game has put somewhere else.
    pub(super) fn land(&mut self) {
        self.back = (0, 0);
    }

    /// Where to draw the agent relative to its cell, a `share` of the way to the next tick.
    pub(super) fn offset(&self, agent: &Agent, share: f32) -> (f32, f32) {
        let ticks_left = (self.debt.max(1) as u32).div_ceil(rate(agent) as u32) as f32;
        let left = (ticks_left - share) / (ticks_left + self.elapsed as f32);
        (f32::from(self.back.0) * left, f32::from(self.back.1) * left)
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
