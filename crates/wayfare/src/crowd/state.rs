use std::fmt;
use std::sync::Arc;

use super::anchors::Anchors;
use super::queue::Queue;
use super::rescue::{Rescuer, Scripts};
use super::resolver::Resolver;
use super::roster::Roster;
use super::routes::{Budget, Routes};
use super::settle::Settler;
use super::world::Prices;
use super::{Agent, AgentId, Behaviour, CrowdError, Events, Status, Target};
use crate::{Cell, Cost, Direction, Point, Random};

/// Agents that share a grid, and step across it together without colliding.
///
/// The crowd borrows the grid only for a call. Between any two ticks the game may edit the map,
/// and add, remove, move or retarget agents. A clone goes on exactly as the original does.
///
/// ```
/// use wayfare::Grid;
/// use wayfare::crowd::{Behaviour, Crowd, Event};
///
/// let grid = Grid::from_fn(30, 20, |_| true)?;
/// let mut crowd = Crowd::new(1);
/// crowd.scatter(&grid, 50, Behaviour::go_to((29, 10)))?;
/// while !crowd.is_empty() {
///     for event in crowd.tick(&grid) {
///         if let Event::Arrived { agent } = event {
///             crowd.remove(agent);
///         }
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Crowd {
    pub(super) ticks: u64,
    pub(super) random: Random,
    pub(super) roster: Roster,
    pub(super) queue: Queue,
    pub(super) budget: Option<Budget>,
    pub(super) scripts: Scripts,
    pub(super) prices: Prices,

    // The rest is derived from the above, or is scratch.
    /// The slots that may hold a steered agent.
    pub(super) steered: Vec<u32>,
    /// Whether any agent may be wary, so that anchors are needed.
    pub(super) any_wary: bool,
    /// Whether loading or a new price has dropped routes that may have been paid for.
    pub(super) has_lost_routes: bool,
    pub(super) anchors: Anchors,
    pub(super) routes: Routes,
    pub(super) resolver: Resolver,
    pub(super) rescuer: Rescuer,
    pub(super) settler: Settler,
    pub(super) events: Events,
}

impl Crowd {
    /// The most agents in one crowd.
    pub const MAX_AGENTS: usize = 1 << 20;

    /// An empty crowd. The seed decides all that it leaves to chance.
    pub fn new(seed: u64) -> Self {
        Self {
            ticks: 0,
            random: Random::new(seed),
            roster: Roster::default(),
            queue: Queue::default(),
            budget: Some(Budget::default()),
            scripts: Scripts::default(),
            prices: Prices::default(),
            steered: Vec::new(),
            any_wary: false,
            has_lost_routes: false,
            anchors: Anchors::default(),
            routes: Routes::default(),
            resolver: Resolver::default(),
            rescuer: Rescuer::default(),
            settler: Settler::default(),
            events: Events::default(),
        }
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.roster.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Every agent, in the order of [`AgentId::index`].
    pub fn ids(&self) -> impl Iterator<Item = AgentId> + Clone {
        self.roster.iter().map(|(index, _)| self.roster.id(index))
    }

    /// Who stands on a cell, with any part of its body.
    #[inline]
    pub fn occupant(&self, cell: impl Into<Cell>) -> Option<AgentId> {
        Some(self.roster.id(self.resolver.floor.at(cell.into())?))
    }

    /// An agent's settings.
    #[inline]
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        Some(&self.roster.get(id)?.agent)
    }

    /// The cell of an agent, or the top left of a large one.
    #[inline]
    pub fn cell(&self, id: AgentId) -> Option<Cell> {
        Some(self.roster.get(id)?.cell)
    }

    /// How things stand with an agent.
    #[inline]
    pub fn status(&self, id: AgentId) -> Option<Status> {
        Some(self.roster.get(id)?.status)
    }

    /// Where to draw the middle of an agent, in cells, when a `share` from 0 to 1 of the time to
    /// the next tick has passed. It glides evenly into its cell until its next step is due.
    ///
    /// ```
    /// use wayfare::crowd::{Behaviour, Crowd};
    /// use wayfare::{Grid, Point};
    ///
    /// let grid = Grid::from_fn(9, 1, |_| true)?;
    /// let mut crowd = Crowd::new(0);
    /// let ant = crowd.spawn(&grid, (0, 0), Behaviour::go_to((8, 0)))?;
    /// crowd.tick(&grid);
    /// assert_eq!(crowd.position(ant, 0.25), Some(Point::new(0.75, 0.5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position(&self, id: AgentId, share: f32) -> Option<Point> {
        let member = self.roster.get(id)?;
        let share = if share >= 0.0 { share.min(1.0) } else { 0.0 };
        let (across, down) = member.pace.offset(share);
        let half = f32::from(member.agent.movement.size) / 2.0;
        let Cell { x, y } = member.cell;
        Some(Point::new(x as f32 + half + across, y as f32 + half + down))
    }

    /// Gives an agent another behaviour. Giving it the one that it has changes nothing.
    pub fn set_behaviour(&mut self, id: AgentId, behaviour: Behaviour) -> Result<(), CrowdError> {
        behaviour.check()?;
        if behaviour.target() == Some(Target::Agent(id)) {
            return Err(CrowdError::OwnTarget(id));
        }
        if self.roster.get_mut(id)?.adopt(behaviour) {
            self.forget_journey(id.index());
        }
        Ok(())
    }

    /// Changes an agent's [`speed`](Agent::speed) from the next tick on. Its position does not jump.
    pub fn set_speed(&mut self, id: AgentId, speed: f32) -> Result<(), CrowdError> {
        let member = self.roster.get_mut(id)?;
        let agent = member.agent.clone().speed(speed);
        agent.check()?;
        (member.agent, member.is_routine) = (agent, false);
        Ok(())
    }

    /// Chooses an agent's step for the next tick on which it acts, in place of its behaviour.
    ///
    /// Steered agents move before all others, who then react to where they went. They push
    /// nobody: a step into an agent is [`Bumped`](super::Event::Bumped), and one into a wall
    /// is [`Blocked`](super::Event::Blocked).
    pub fn steer(&mut self, id: AgentId, direction: Direction) -> Result<(), CrowdError> {
        if self
            .roster
            .get_mut(id)?
            .steered
            .replace(direction)
            .is_none()
        {
            self.steered.push(id.index);
        }
        Ok(())
    }

    /// Sets the price that agents with [`Agent::price`] of this number walk by. Like a
    /// [`Price`](crate::grid::Price) for a path, it may raise or lower a cost, forbid a cell or
    /// open a wall.
    ///
    /// Its answers must depend only on its arguments and on what it owns. To change them, set it
    /// again. Code cannot be saved, so set it again after loading a crowd too.
    ///
    /// ```
    /// use wayfare::crowd::{Agent, Behaviour, Crowd};
    /// use wayfare::{Cost, Grid};
    ///
    /// const FLYING: u8 = 0;
    /// let grid = Grid::from_fn(3, 1, |cell| cell.x != 1)?;
    /// let mut crowd = Crowd::new(0);
    /// crowd.set_price(FLYING, |_, _| Cost::OPEN);
    /// let bat = crowd.spawn(&grid, (0, 0), Agent::new(Behaviour::go_to((2, 0))).price(FLYING))?;
    /// crowd.tick(&grid);
    /// assert_eq!(crowd.occupant((1, 0)), Some(bat));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_price(
        &mut self,
        number: u8,
        price: impl Fn(Cell, Cost) -> Cost + Send + Sync + 'static,
    ) {
        self.prices.set(number, Arc::new(price));
        self.routes.forget_price(number);
        self.has_lost_routes = true;
    }

    /// Limits the work that a tick spends on finding routes. A unit takes 10 to 20 nanoseconds.
    /// At first the limit is 250,000, and 50 more for each agent. With `None`, every route is
    /// found on the tick that needs it, however long that takes.
    ///
    /// Agents take turns. One with a new goal is [`Status::Planning`] until its turn. One whose
    /// route is out of date, because the map changed or its target moved, keeps to the old one
    /// for up to 42 steps meanwhile, as far as those are still allowed.
    pub fn set_budget(&mut self, budget: impl Into<Option<usize>>) {
        let limit = budget.into();
        if limit.is_some() != self.budget.is_some() {
            // Without a budget, nothing keeps payments and trails up to date.
            self.budget = limit.map(|_| Budget::default());
            self.routes.forget_payments();
            for index in 0..self.roster.members.len() {
                self.roster.forget_trail(index);
            }
            for member in self.roster.members.iter_mut().flatten() {
                member.receipt = 0;
            }
        }
        if let Some((budget, limit)) = self.budget.as_mut().zip(limit) {
            budget.set_limit(limit);
        }
    }

    /// Drops an agent's place in the queue, its part in a script, its trail and its route.
    pub(super) fn forget_journey(&mut self, index: usize) {
        self.queue.leave(index);
        self.scripts.cancel(index);
        self.roster.forget_trail(index);
        if let Some(member) = &mut self.roster.members[index] {
            self.routes.release(&mut member.route);
            member.receipt = 0;
        }
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Crowd")
            .field("agents", &self.len())
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
