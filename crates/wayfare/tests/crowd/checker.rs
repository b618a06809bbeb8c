//! A referee that knows only the public API and the rules, and shares no code with the crowd.

use std::collections::{BTreeMap, BTreeSet};

use wayfare::Cell;
use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event, Status, Target};

use crate::reference::Map;

/// The cost of a cell under each numbered price, with 0 for a wall.
pub type Prices = fn(u8, Cell, u8) -> u8;

/// How a crowd stood before a tick.
pub struct Snapshot {
    agents: BTreeMap<AgentId, (Cell, Agent, Status)>,
}

/// Remembers enough to hold agents to their speeds.
#[derive(Default)]
pub struct Checker {
    /// The tick of each agent's last step, and its speed then.
    last_steps: BTreeMap<AgentId, (u64, f32)>,
}

pub fn covered(cell: Cell, agent: &Agent) -> impl Iterator<Item = Cell> + use<> {
    let size = i32::from(agent.movement.size);
    (0..size * size).map(move |part| Cell::new(cell.x + part % size, cell.y + part / size))
}

impl Snapshot {
    pub fn of(crowd: &Crowd) -> Self {
        let state = |id| Some((crowd.cell(id)?, crowd.agent(id)?.clone(), crowd.status(id)?));
        let agents: BTreeMap<_, _> = crowd.ids().map(|id| (id, state(id).unwrap())).collect();
        assert_eq!(agents.len(), crowd.len());
        Self { agents }
    }

    /// Who is on each cell. No cell may have two.
    fn occupants(&self) -> BTreeMap<Cell, AgentId> {
        let mut occupants = BTreeMap::new();
        for (&id, (cell, agent, _)) in &self.agents {
            for cell in covered(*cell, agent) {
                let other = occupants.insert(cell, id);
                assert_eq!(other, None, "{id} shares {cell}");
            }
        }
        occupants
    }

    fn are_neighbours(&self, one: AgentId, other: AgentId, reach: i32) -> bool {
        let cells = |id| covered(self.agents[&id].0, &self.agents[&id].1);
        let is_near = |a: Cell, b: Cell| (a.x - b.x).abs().max((a.y - b.y).abs()) <= reach;
        one != other && cells(one).any(|a| cells(other).any(|b| is_near(a, b)))
    }
}

impl Checker {
    /// Panics unless the tick from `before` to the crowd as it is now kept every rule.
    pub fn check(
        &mut self,
        before: &Snapshot,
        crowd: &Crowd,
        events: &[Event],
        map: &Map,
        prices: Prices,
    ) {
        let after = Snapshot::of(crowd);
        assert!(before.agents.keys().eq(after.agents.keys()));
        check_passing(before, &after, crowd);
        check_events(before, &after, events);
        self.last_steps.retain(|id, (_, speed)| {
            after
                .agents
                .get(id)
                .is_some_and(|state| state.1.speed == *speed)
        });
        for event in events {
            let &Event::Moved {
                agent: id,
                from,
                to,
                pushed,
            } = event
            else {
                continue;
            };
            let agent = &before.agents[&id].1;
            assert!(
                is_allowed(from, to, agent, map, prices),
                "{id} may not step from {from} to {to}"
            );
            let is_fixed = agent.immovable || agent.behaviour == Behaviour::Manual;
            assert!(!(pushed && is_fixed), "{id} was pushed");
            assert!(agent.speed > 0.0 && agent.chance > 0.0, "{id} never acts");
            if let Some((tick, _)) = self.last_steps.insert(id, (crowd.ticks(), agent.speed)) {
                let rest = (1.0 / agent.speed + 1e-3).floor() as u64;
                assert!(
                    crowd.ticks() - tick >= rest,
                    "{id} moved before it had rested"
                );
            }
        }
    }
}

fn is_allowed(from: Cell, to: Cell, agent: &Agent, map: &Map, prices: Prices) -> bool {
    let Some(price) = agent.price else {
        return map.step(from, to, agent.movement).is_some();
    };
    let cell = |index: i32| Cell::new(index % map.width, index / map.width);
    let costs = (0..)
        .zip(&map.costs)
        .map(|(index, &cost)| prices(price, cell(index), cost));
    let priced = Map {
        costs: costs.collect(),
        ..*map
    };
    priced.step(from, to, agent.movement).is_some()
}

/// Nobody shares a cell, trades places, or crosses another's path.
fn check_passing(before: &Snapshot, after: &Snapshot, crowd: &Crowd) {
    let (old, new) = (before.occupants(), after.occupants());
    let mut followers = BTreeSet::new();
    for (&cell, &id) in &new {
        assert!(
            crowd.occupant(cell).is_none_or(|found| found == id),
            "the wrong agent is found at {cell}"
        );
        if let Some(&leader) = old.get(&cell).filter(|&&leader| leader != id) {
            assert!(
                !followers.contains(&(leader, id)),
                "{id} swapped with {leader}"
            );
            followers.insert((id, leader));
        }
    }
    for &cell in old.keys().filter(|cell| !new.contains_key(cell)) {
        assert_eq!(crowd.occupant(cell), None);
    }
    let mut midpoints = BTreeMap::new();
    for (&id, (from, agent, _)) in &before.agents {
        let step = after.agents[&id].0 - *from;
        for cell in covered(*from, agent) {
            let other = midpoints.insert(cell + cell + step, id);
            assert_eq!(other, None, "{id} crossed another on its way from {from}");
        }
    }
}

/// The events tell the truth, and all of it.
fn check_events(before: &Snapshot, after: &Snapshot, events: &[Event]) {
    let (mut acted, mut announced) = (BTreeSet::new(), BTreeSet::new());
    for &event in events {
        let id = event.agent();
        let (start, (end, agent, status)) = (before.agents[&id].0, &after.agents[&id]);
        let is_true = match event {
            Event::Moved { from, to, .. } => acted.insert(id) && (from, to) == (start, *end),
            Event::Waited { .. } | Event::Blocked { .. } => acted.insert(id) && start == *end,
            // The other may have made for the same cell, or have been outrun to it.
            Event::Bumped { other, .. } => {
                acted.insert(id) && start == *end && before.are_neighbours(id, other, 2)
            }
            Event::Arrived { .. } => announced.insert(id) && *status == Status::Arrived,
            Event::Settled { .. } => announced.insert(id) && *status == Status::Settled,
            Event::Stuck { reason, .. } => announced.insert(id) && *status == Status::Stuck(reason),
            Event::Caught { .. } => announced.insert(id) && *status == Status::Caught,
            Event::Spotted { target, .. } | Event::Lost { target, .. } => {
                agent.sight.is_some() && agent.behaviour.target() == Some(target.into())
            }
            _ => false,
        };
        assert!(
            is_true,
            "{event:?} is wrong for {agent:?}, which is {status:?} at {end}"
        );
    }
    assert_eq!(acted.len(), after.agents.len());

    for (&id, (cell, agent, status)) in &after.agents {
        let is_news = !matches!(status, Status::Idle | Status::Planning | Status::Moving);
        let has_changed = before.agents[&id].2 != *status;
        assert!(
            !(is_news && has_changed) || announced.contains(&id),
            "{id} became {status:?} in silence"
        );
        let is_true = match (status, &agent.behaviour) {
            (Status::Stuck(wayfare::crowd::Stuck::NoPrice), _) => true,
            (_, Behaviour::GoTo(goal)) => (*status == Status::Arrived) == (cell == goal),
            (_, Behaviour::GoToAny(goals)) => {
                (*status == Status::Arrived) == goals.iter().any(|goal| goal == cell)
            }
            (Status::Caught, behaviour) => {
                matches!(behaviour.target(), Some(Target::Agent(target)) if after.are_neighbours(id, target, 1))
            }
            _ => true,
        };
        assert!(is_true, "{id} is not {status:?} at {cell}: {agent:?}");
    }
}
