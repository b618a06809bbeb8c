use std::ops::Deref;
use std::sync::Arc;
use std::{fmt, slice};

use super::AgentId;
use crate::Cell;

/// Something that happened to an agent during a tick.
///
/// Every agent gets exactly one of `Moved`, `Waited`, `Blocked` and `Bumped`. The others mark a
/// change, and come once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[expect(missing_docs, reason = "each variant explains its fields")]
#[non_exhaustive]
pub enum Event {
    /// It took a step. If it was `pushed`, that was only to make way.
    Moved {
        agent: AgentId,
        from: Cell,
        to: Cell,
        pushed: bool,
    },
    /// It did not act, or had no wish to move.
    Waited { agent: AgentId },
    /// It wished to move, and walls left it no way.
    Blocked { agent: AgentId },
    /// It wished to move, and the `other` was in the way. A chaser that touches its target
    /// bumps it each time it acts.
    Bumped { agent: AgentId, other: AgentId },
    /// It came onto its goal, or onto the next stop of a patrol, stroll or search.
    Arrived { agent: AgentId },
    /// It came to rest as near a shared goal as the others let it.
    Settled { agent: AgentId },
    /// It came to touch the `target` that it chases.
    Caught { agent: AgentId, target: AgentId },
    /// Its `target` came into sight.
    Spotted { agent: AgentId, target: AgentId },
    /// Its `target` went out of sight.
    Lost { agent: AgentId, target: AgentId },
    /// It cannot get there, for this `reason`. It goes on by itself once it can.
    Stuck { agent: AgentId, reason: Stuck },
}

impl Event {
    /// The agent that it happened to.
    #[inline]
    pub fn agent(&self) -> AgentId {
        match *self {
            Self::Moved { agent, .. }
            | Self::Waited { agent }
            | Self::Blocked { agent }
            | Self::Bumped { agent, .. }
            | Self::Arrived { agent }
            | Self::Settled { agent }
            | Self::Caught { agent, .. }
            | Self::Spotted { agent, .. }
            | Self::Lost { agent, .. }
            | Self::Stuck { agent, .. } => agent,
        }
    }
}

/// The events of one tick, as a slice or an iterator.
///
/// They do not borrow the crowd, so a loop over them can change it. Drop them before the next
/// tick, and that tick uses their memory again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events(Arc<Vec<Event>>);

impl Events {
    /// An empty list to fill, in the old memory unless someone still reads that.
    pub(super) fn recycle(&mut self) -> Vec<Event> {
        let mut events = Arc::get_mut(&mut self.0)
            .map(std::mem::take)
            .unwrap_or_default();
        events.clear();
        events
    }

    pub(super) fn publish(&mut self, events: Vec<Event>) -> Self {
        match Arc::get_mut(&mut self.0) {
            Some(unshared) => *unshared = events,
            None => self.0 = Arc::new(events),
        }
        self.clone()
    }
}

impl Deref for Events {
    type Target = [Event];

    #[inline]
    fn deref(&self) -> &[Event] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = &'a Event;
    type IntoIter = slice::Iter<'a, Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = EventsIter;

    fn into_iter(self) -> EventsIter {
        EventsIter {
            events: self,
            next: 0,
        }
    }
}

/// The iterator over [`Events`].
#[derive(Clone, Debug)]
pub struct EventsIter {
    events: Events,
    next: usize,
}

impl Iterator for EventsIter {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        let event = *self.events.get(self.next)?;
        self.next += 1;
        Some(event)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.events.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for EventsIter {}

/// How things stand with an agent after the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Status {
    /// It has nowhere to go: it holds, is safe, is at the right distance, or sees no target.
    Idle,
    /// It waits for the next tick, or for the work budget, to find its way.
    Planning,
    /// It is on its way, though others may hold it up.
    Moving,
    /// It stands on its goal.
    Arrived,
    /// It rests as near a shared goal as the others let it.
    Settled,
    /// It touches the agent that it chases.
    Caught,
    /// It cannot get there.
    Stuck(Stuck),
}

/// Why an agent cannot get where it is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Stuck {
    /// Walls cut it off from its goal.
    NoPath,
    /// Its goal is off the map.
    GoalOffMap,
    /// Its body does not fit on its goal.
    GoalBlocked,
    /// Other agents keep it from getting any nearer.
    Jammed,
    /// Its greedy steps lead round in circles.
    Looping,
    /// The agent that it chases has been removed.
    TargetGone,
    /// Its price has not been set since the crowd was loaded.
    NoPrice,
}

impl fmt::Display for Stuck {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoPath => "no path leads to its goal",
            Self::GoalOffMap => "its goal is off the map",
            Self::GoalBlocked => "it does not fit on its goal",
            Self::Jammed => "other agents bar its way",
            Self::Looping => "it goes round in circles",
            Self::TargetGone => "its target has been removed",
            Self::NoPrice => "its price has not been set",
        })
    }
}
