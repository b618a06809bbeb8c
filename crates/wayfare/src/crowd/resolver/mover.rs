use crate::Direction;
use crate::crowd::body::Body;
use crate::crowd::floor::Spot;
use crate::crowd::routes::RouteId;
use crate::crowd::{Order, Stuck};

/// An agent as the resolver sees it, for one tick. Sets of steps have a bit for each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) struct Mover {
    /// The fingerprint of its aim if others may share that and settle round it, or else 0.
    pub(in crate::crowd) group: u64,
    pub(in crate::crowd) body: Body,
    pub(in crate::crowd) spot: Spot,
    /// Its route, if that can be asked about on this tick.
    pub(in crate::crowd) route: Option<RouteId>,
    /// Who kept it from its first choice.
    pub(in crate::crowd) obstacle: Option<u32>,
    /// The steps that walls allow.
    pub(in crate::crowd) legal: u8,
    pub(in crate::crowd) wish: Wish,
    pub(in crate::crowd) role: Role,
    pub(in crate::crowd) state: State,
    pub(in crate::crowd) acts: bool,
    pub(in crate::crowd) pushable: bool,
    /// It has got no nearer for a while.
    pub(in crate::crowd) stalled: bool,
    /// It faces someone whom it cannot push, and may step aside for nothing.
    pub(in crate::crowd) jostles: bool,
    /// It is known to be too far from its aim to arrive on this tick.
    pub(in crate::crowd) is_far: bool,
    /// It may be beside one that is not in the pack.
    pub(in crate::crowd) is_at_edge: bool,
    /// The game has chosen its step.
    pub(in crate::crowd) steered: bool,
    /// It has a part in a rescue.
    pub(in crate::crowd) scripted: bool,
    /// A wall has been built on it.
    pub(in crate::crowd) in_wall: bool,
    /// Its step was only to make way.
    pub(in crate::crowd) pushed: bool,
}

/// The steps that an agent would rather take than stay.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) struct Wish {
    /// Its first choices.
    pub(in crate::crowd) best: u8,
    /// Those for getting round someone.
    pub(in crate::crowd) aside: u8,
    /// Of equal steps, it takes the one nearest to this.
    pub(in crate::crowd) heading: Option<Direction>,
    /// With an order, it takes any step in that order from its heading.
    pub(in crate::crowd) order: Option<Order>,
    /// Whether it pushes others out of its way.
    pub(in crate::crowd) insists: bool,
}

impl Wish {
    /// One step, if it is free.
    pub(in crate::crowd) fn only(direction: Direction) -> Self {
        Self {
            best: 1 << direction as u8,
            ..Self::default()
        }
    }
}

/// What an agent is about on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::crowd) enum Role {
    #[default]
    Idle,
    Fail(Stuck),
    /// It has no route yet.
    Wait,
    Travel,
    /// It has reached its aim.
    There,
    Settled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::crowd) enum State {
    /// Yet to decide.
    Open,
    /// It has claimed a step, and waits to hear whether those in its way can leave.
    Trying(Direction),
    Moves(Direction),
    #[default]
    Stays,
}

impl Mover {
    /// Whether two agents make for the same place, so that neither gains by displacing the other.
    #[inline]
    pub(in crate::crowd) fn is_mate_of(&self, other: &Self) -> bool {
        (self.group != 0) & (self.group == other.group)
    }

    /// Whether it waits for a mate instead of pushing. With a large body between them, each can be
    /// in the other's way, so the waiting has an end.
    #[inline]
    pub(super) fn queues_behind(&self, other: &Self) -> bool {
        let may_be_wedged = (self.body.size | other.body.size > 1) & (other.role == Role::Travel);
        self.is_mate_of(other) & !(self.stalled & may_be_wedged)
    }

    #[inline]
    pub(in crate::crowd) fn step(&self) -> Option<Direction> {
        match self.state {
            State::Moves(step) => Some(step),
            _ => None,
        }
    }

    /// Where it will be after this tick, as far as that is decided.
    #[inline]
    pub(in crate::crowd) fn destination(&self) -> Body {
        match self.state {
            State::Trying(direction) | State::Moves(direction) => self.body.stepped(direction),
            State::Open | State::Stays => self.body,
        }
    }
}
