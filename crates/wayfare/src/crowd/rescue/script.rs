use rustc_hash::FxHashSet;

use crate::crowd::resolver::{Guide, Resolver, Role, State};
use crate::{Cell, Direction};

/// How many times a step may fail, with an outsider in the way, before its script is dropped.
const TRIES: u8 = 8;

/// One step of a solution.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cue {
    /// Names the script: the tick on which it was written.
    pub(super) script: u64,
    pub(super) slot: u32,
    pub(super) from: Cell,
    pub(super) step: Direction,
    pub(super) failures: u8,
}

/// The solutions being acted out. Each is written one step at a time, but a step is taken as soon
/// as the earlier ones that share its agent or its cells have been, so many are taken at once.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub(in crate::crowd) struct Scripts {
    pub(super) cues: Vec<Cue>,
    /// The cells of steps that are waiting.
    #[cfg_attr(feature = "serde", serde(skip))]
    held: FxHashSet<Cell>,
}

impl Scripts {
    /// The slot of each step's agent.
    #[cfg(feature = "serde")]
    pub(in crate::crowd) fn slots(&self) -> impl Iterator<Item = usize> {
        self.cues.iter().map(|cue| cue.slot as usize)
    }

    /// Drops the script that an agent has a part in, if any.
    pub(in crate::crowd) fn cancel(&mut self, index: usize) {
        if let Some(&Cue { script, .. }) = self.cues.iter().find(|cue| cue.slot as usize == index) {
            self.cues.retain(|cue| cue.script != script);
        }
    }

    /// Takes the steps that are due, and has the rest of the cast stand still.
    pub(in crate::crowd) fn play(&mut self, resolver: &mut Resolver, guide: &mut Guide) {
        for cue in &self.cues {
            let mover = &mut resolver.movers[cue.slot as usize];
            // A bystander moves only to make way.
            mover.pushed |= mover.pushable && mover.role != Role::Travel && !mover.steered;
            (mover.scripted, mover.pushable, mover.stalled) = (true, false, false);
        }
        self.held.clear();
        let mut spoiled = None;
        self.cues.retain_mut(|cue| {
            let (index, to) = (cue.slot as usize, cue.from.step(cue.step));
            let mover = resolver.movers[index];
            // An agent's earlier step holds the cell that this one starts from.
            let is_due = !self.held.contains(&cue.from) && !self.held.contains(&to);
            if mover.steered {
                spoiled = Some(index);
            } else if is_due && mover.acts && !matches!(mover.state, State::Moves(_)) {
                if mover.body.cell == cue.from && resolver.command(index, cue.step, guide) {
                    return false;
                }
                cue.failures = cue.failures.saturating_add(1);
                spoiled = spoiled.or((cue.failures >= TRIES).then_some(index));
            }
            self.held.extend([cue.from, to]);
            true
        });
        for cue in &self.cues {
            let state = &mut resolver.movers[cue.slot as usize].state;
            if *state == State::Open {
                *state = State::Stays;
            }
        }
        if let Some(index) = spoiled {
            self.cancel(index);
        }
    }
}
