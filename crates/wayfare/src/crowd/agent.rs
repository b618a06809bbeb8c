use std::fmt;

use super::world::Rule;
use super::{Behaviour, CrowdError};
use crate::Movement;

/// What an agent is like and what it does. Calls that take one also take a bare [`Behaviour`].
///
/// ```
/// use wayfare::Movement;
/// use wayfare::crowd::{Agent, Behaviour};
///
/// let ogre = Agent::new(Behaviour::wander())
///     .movement(Movement { size: 2, ..Movement::FOUR_WAY })
///     .speed(0.5)
///     .immovable();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Agent {
    /// What it does.
    pub behaviour: Behaviour,
    /// How it steps, and the size of its body.
    pub movement: Movement,
    /// Steps a tick, from 0 to 1. Usually 1; at 0.25 it rests for three ticks after each step.
    pub speed: f32,
    /// The probability that it acts when it is rested, from 0 to 1. Usually 1.
    pub chance: f32,
    /// Whether a step takes time in proportion to its cost, so that diagonals and mud are slow.
    pub slowed_by_cost: bool,
    /// Whether others may never push it. While it stands still, they find a way round.
    pub immovable: bool,
    /// How far it sees, in cells. With `None` it always knows where its target is.
    pub sight: Option<u32>,
    /// Which of the crowd's prices it walks by: see [`Crowd::set_price`](super::Crowd::set_price).
    pub price: Option<u8>,
    /// The game's own number for it, such as an entity or a row in a table.
    pub tag: u64,
}

impl Agent {
    /// An agent of one cell that takes an 8-way step every tick, and makes way for others.
    pub fn new(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            movement: Movement::default(),
            speed: 1.0,
            chance: 1.0,
            slowed_by_cost: false,
            immovable: false,
            sight: None,
            price: None,
            tag: 0,
        }
    }

    /// With this movement rule and size.
    #[must_use]
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// With this many steps a tick, from 0 to 1.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// With this probability of acting on a tick.
    #[must_use]
    pub fn chance(self, chance: f32) -> Self {
        Self { chance, ..self }
    }

    /// Taking longer over a step that costs more.
    #[must_use]
    pub fn slowed_by_cost(mut self) -> Self {
        self.slowed_by_cost = true;
        self
    }

    /// Never pushed.
    #[must_use]
    pub fn immovable(mut self) -> Self {
        self.immovable = true;
        self
    }

    /// Needing to see its target, from at most this many cells away.
    #[must_use]
    pub fn sight(mut self, radius: u32) -> Self {
        self.sight = Some(radius);
        self
    }

    /// Walking by one of the crowd's prices.
    #[must_use]
    pub fn price(mut self, number: u8) -> Self {
        self.price = Some(number);
        self
    }

    /// Carrying a number of the game's.
    #[must_use]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    #[inline]
    pub(super) fn rule(&self) -> Rule {
        (self.movement, self.price)
    }

    #[inline]
    pub(super) fn is_pushable(&self) -> bool {
        !self.immovable && !matches!(self.behaviour, Behaviour::Manual)
    }

    #[inline]
    pub(super) fn ever_acts(&self) -> bool {
        self.speed > 0.0 && self.chance > 0.0
    }

    pub(super) fn check(&self) -> Result<(), CrowdError> {
        self.movement.check()?;
        for (name, value) in [("speed", self.speed), ("chance", self.chance)] {
            if !(0.0..=1.0).contains(&value) {
                return Err(CrowdError::OutOfRange { name, value });
            }
        }
        self.behaviour.check()
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new(Behaviour::Idle)
    }
}

impl From<Behaviour> for Agent {
    fn from(behaviour: Behaviour) -> Self {
        Self::new(behaviour)
    }
}

/// Names an agent of one crowd. Once that agent is removed, it names nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "u64", into = "u64"))]
pub struct AgentId {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl AgentId {
    /// A small number for indexing the game's own arrays. Agents are numbered from 0, and the
    /// number of one that was removed is given out again.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as one number, with [`AgentId::index`] in its low 32 bits.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The id that gave these bits.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self {
            index: bits as u32,
            generation: (bits >> 32) as u32,
        }
    }
}

impl From<u64> for AgentId {
    fn from(bits: u64) -> Self {
        Self::from_bits(bits)
    }
}

impl From<AgentId> for u64 {
    fn from(id: AgentId) -> Self {
        id.to_bits()
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "agent {}", self.index)
    }
}
