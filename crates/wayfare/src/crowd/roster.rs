//! The agents of a crowd, in slots that are used again.

use super::body::Body;
use super::mind::Mind;
use super::pace::Pace;
use super::progress::Progress;
use super::routes::{RouteId, Routes};
use super::trail::Trail;
use super::{Agent, AgentId, Behaviour, CrowdError, Status, Stuck, Target};
use crate::{Cell, Direction};

/// All that a crowd remembers about one agent.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Member {
    pub(super) agent: Agent,
    pub(super) cell: Cell,
    pub(super) status: Status,
    pub(super) steered: Option<Direction>,
    pub(super) pace: Pace,
    pub(super) mind: Mind,
    pub(super) progress: Progress,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) route: Option<RouteId>,
    /// The route that it went by on the last tick, off which a trail can be read if it needs one.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) went_by: Option<RouteId>,
    /// Whether its last thinking was such that the next may take a short cut.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) is_routine: bool,
    /// Until the first tick after loading, what shows that its route had been paid for.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) receipt: u64,
}

impl Member {
    pub(super) fn new(agent: Agent, cell: Cell) -> Self {
        Self {
            status: first_status(&agent.behaviour),
            agent,
            cell,
            steered: None,
            pace: Pace::default(),
            mind: Mind::default(),
            progress: Progress::default(),
            route: None,
            went_by: None,
            is_routine: false,
            receipt: 0,
        }
    }

    #[inline]
    pub(super) fn body(&self) -> Body {
        Body::new(self.cell, self.agent.movement.size)
    }

    /// Takes up another behaviour, and says whether that begins a new journey. It does not if
    /// all that changes is the cell of a target, as when the game tracks something of its own.
    pub(super) fn adopt(&mut self, behaviour: Behaviour) -> bool {
        let old = std::mem::replace(&mut self.agent.behaviour, behaviour);
        let new = &self.agent.behaviour;
        let tracks_cell =
            |behaviour: &Behaviour| matches!(behaviour.target(), Some(Target::Cell(_)));
        let is_same_kind = std::mem::discriminant(&old) == std::mem::discriminant(new);
        let is_new = old != *new && !(is_same_kind && tracks_cell(&old) && tracks_cell(new));
        if is_new {
            self.status = first_status(new);
            self.mind = Mind::default();
            self.progress = Progress::default();
        }
        is_new
    }

    /// Whether others had better plan a way round it.
    #[inline]
    pub(super) fn is_anchored(&self) -> bool {
        let stands = self.progress.still >= 2 && self.status != Status::Moving;
        let is_jammed = self.status == Status::Stuck(Stuck::Jammed);
        !self.agent.ever_acts() || (!self.agent.is_pushable() && stands && !is_jammed)
    }
}

fn first_status(behaviour: &Behaviour) -> Status {
    match behaviour {
        Behaviour::Idle | Behaviour::Hold | Behaviour::Manual => Status::Idle,
        _ => Status::Planning,
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    pub(super) members: Vec<Option<Member>>,
    /// By slot: how many agents have left it.
    pub(super) generations: Vec<u32>,
    /// By slot, and apart from the members, as only one that waits for a route reads it.
    pub(super) trails: Vec<Trail>,
    /// The empty slots, the next to be used last.
    pub(super) vacant: Vec<u32>,
}

impl Roster {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.members.len() - self.vacant.len()
    }

    #[inline]
    pub(super) fn id(&self, index: usize) -> AgentId {
        AgentId {
            index: index as u32,
            generation: self.generations[index],
        }
    }

    #[inline]
    pub(super) fn get(&self, id: AgentId) -> Option<&Member> {
        let member = self.members.get(id.index())?.as_ref();
        member.filter(|_| self.generations[id.index()] == id.generation)
    }

    pub(super) fn get_mut(&mut self, id: AgentId) -> Result<&mut Member, CrowdError> {
        let member = self.members.get_mut(id.index()).and_then(Option::as_mut);
        let member = member.filter(|_| self.generations[id.index()] == id.generation);
        member.ok_or(CrowdError::NoSuchAgent(id))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        let slots = self.members.iter().enumerate();
        slots.filter_map(|(index, member)| Some((index, member.as_ref()?)))
    }

    /// The steps that an agent is to take while it waits for a route.
    pub(super) fn trail(&self, index: usize, routes: &Routes) -> Trail {
        let member = self.members[index].as_ref();
        let read = member.and_then(|member| Some(routes.trail(member.went_by?, member.cell)));
        read.unwrap_or(self.trails[index])
    }

    pub(super) fn forget_trail(&mut self, index: usize) {
        self.trails[index] = Trail::default();
        if let Some(member) = &mut self.members[index] {
            member.went_by = None;
        }
    }

    pub(super) fn insert(&mut self, member: Member) -> AgentId {
        let index = self
            .vacant
            .pop()
            .map_or(self.members.len(), |index| index as usize);
        if index == self.members.len() {
            self.members.push(None);
            self.generations.push(0);
            self.trails.push(Trail::default());
        }
        self.members[index] = Some(member);
        self.id(index)
    }

    pub(super) fn remove(&mut self, id: AgentId) -> Option<Member> {
        self.get(id)?;
        self.generations[id.index()] = id.generation.wrapping_add(1);
        self.vacant.push(id.index);
        self.members[id.index()].take()
    }
}
