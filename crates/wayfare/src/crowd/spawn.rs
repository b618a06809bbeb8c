//! Putting agents on the floor and taking them off it.

use super::body::Body;
use super::floor::Floor;
use super::roster::Member;
use super::{Agent, AgentId, Behaviour, Crowd, CrowdError};
use crate::{Cell, Grid, GridError};

impl Crowd {
    /// Adds an agent, with the top left of its body on a cell.
    pub fn spawn(
        &mut self,
        grid: &Grid,
        cell: impl Into<Cell>,
        agent: impl Into<Agent>,
    ) -> Result<AgentId, CrowdError> {
        let (cell, agent) = (cell.into(), agent.into());
        self.admit(grid, &agent, 1)?;
        self.check_place(grid, cell, &agent, None)?;
        Ok(self.insert(cell, agent))
    }

    /// Adds agents on random free cells: all of them or, if there is too little room, none.
    ///
    /// ```
    /// use wayfare::Grid;
    /// use wayfare::crowd::{Behaviour, Crowd, CrowdError};
    ///
    /// let grid = Grid::from_fn(3, 3, |_| true)?;
    /// let mut crowd = Crowd::new(0);
    /// assert_eq!(crowd.scatter(&grid, 7, Behaviour::wander())?.len(), 7);
    /// let too_many = crowd.scatter(&grid, 3, Behaviour::wander());
    /// assert_eq!(too_many, Err(CrowdError::TooFewCells { wanted: 3, found: 2 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scatter(
        &mut self,
        grid: &Grid,
        count: usize,
        agent: impl Into<Agent>,
    ) -> Result<Vec<AgentId>, CrowdError> {
        let agent = agent.into();
        self.admit(grid, &agent, count)?;
        let walker = self.prices.walker(agent.rule())?;
        let body = |cell| Body::new(cell, agent.movement.size);
        let floor = &mut self.resolver.floor;
        let mut random = self.random.clone();
        let mut cells = Vec::new();
        // Places are held for a slot past the last, until it is known that all have one.
        let holder = self.roster.members.len();
        let mut take = |cell: Cell| {
            // A large body in the way nearly always covers a corner, so those are tried first.
            let far = i32::from(agent.movement.size - 1);
            let corners = [(far, far), (0, far), (far, 0)].map(|corner| cell + corner.into());
            let mut covered = corners.into_iter().chain(body(cell).cells());
            let is_free = covered.all(|cell| floor.at(cell).is_none()) && grid.fits(cell, walker);
            if is_free && cells.len() < count {
                floor.enter(body(cell), holder);
                cells.push(cell);
            }
            cells.len() == count
        };
        // Blind draws are quick on a roomy map, and a list of the cells ends the search on a full one.
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let mut draw = || Cell::new(random.below(width) as i32, random.below(height) as i32);
        if !(0..8 * count + 64).any(|_| take(draw())) {
            let mut open: Vec<Cell> = grid
                .cells()
                .filter(|&cell| grid.fits(cell, walker))
                .collect();
            random.shuffle(&mut open);
            open.into_iter().any(take);
        }
        cells
            .iter()
            .for_each(|&cell| floor.leave(body(cell), holder));
        if cells.len() < count {
            return Err(CrowdError::TooFewCells {
                wanted: count,
                found: cells.len(),
            });
        }
        self.random = random;
        Ok(cells
            .into_iter()
            .map(|cell| self.insert(cell, agent.clone()))
            .collect())
    }

    /// Takes an agent out, and returns its settings.
    pub fn remove(&mut self, id: AgentId) -> Option<Agent> {
        let mut member = self.roster.remove(id)?;
        self.resolver.floor.leave(member.body(), id.index());
        self.routes.release(&mut member.route);
        self.forget_journey(id.index());
        Some(member.agent)
    }

    /// Puts an agent on any free cell at once. It goes on from there, and one that holds or
    /// wanders takes it as its new home.
    pub fn place(
        &mut self,
        grid: &Grid,
        id: AgentId,
        cell: impl Into<Cell>,
    ) -> Result<(), CrowdError> {
        let cell = cell.into();
        self.fit_floor(grid);
        let member = self.roster.get(id).ok_or(CrowdError::NoSuchAgent(id))?;
        self.check_place(grid, cell, &member.agent, Some(id))?;
        if member.cell == cell {
            return Ok(());
        }
        self.reshape(id, |member| {
            member.cell = cell;
            member.pace.land();
            member.progress = Default::default();
            if let Behaviour::Hold | Behaviour::Wander { .. } = member.agent.behaviour {
                member.mind = Default::default();
            }
        })
    }

    /// Changes any of an agent's settings. A body that grows must have room to.
    ///
    /// ```
    /// # use wayfare::crowd::{Behaviour, Crowd};
    /// # let grid = wayfare::Grid::from_fn(9, 9, |_| true)?;
    /// # let mut crowd = Crowd::new(0);
    /// # let creep = crowd.spawn(&grid, (0, 0), Behaviour::wander())?;
    /// if let Some(agent) = crowd.agent(creep) {
    ///     let rooted = agent.clone().immovable();
    ///     crowd.set_agent(&grid, creep, rooted)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_agent(&mut self, grid: &Grid, id: AgentId, agent: Agent) -> Result<(), CrowdError> {
        self.admit(grid, &agent, 0)?;
        let member = self.roster.get(id).ok_or(CrowdError::NoSuchAgent(id))?;
        let old_movement = member.agent.movement;
        if agent.movement.size > old_movement.size {
            self.check_place(grid, member.cell, &agent, Some(id))?;
        }
        self.set_behaviour(id, agent.behaviour.clone())?;
        if agent.immovable {
            self.scripts.cancel(id.index());
        }
        if agent.movement == old_movement {
            let member = self.roster.get_mut(id)?;
            (member.agent, member.is_routine) = (agent, false);
            return Ok(());
        }
        self.reshape(id, |member| member.agent = agent)
    }

    /// Makes a change that moves or resizes a body.
    fn reshape(&mut self, id: AgentId, change: impl FnOnce(&mut Member)) -> Result<(), CrowdError> {
        let member = self.roster.get_mut(id)?;
        self.resolver.floor.leave(member.body(), id.index());
        change(member);
        self.resolver.floor.enter(member.body(), id.index());
        self.forget_journey(id.index());
        Ok(())
    }

    /// Checks an agent's settings, and that `count` more would not be too many.
    fn admit(&mut self, grid: &Grid, agent: &Agent, count: usize) -> Result<(), CrowdError> {
        agent.check()?;
        self.prices.walker(agent.rule())?;
        if count > Self::MAX_AGENTS - self.len() {
            return Err(CrowdError::Full);
        }
        self.fit_floor(grid);
        Ok(())
    }

    fn check_place(
        &self,
        grid: &Grid,
        cell: Cell,
        agent: &Agent,
        own: Option<AgentId>,
    ) -> Result<(), CrowdError> {
        if !grid.contains(cell) {
            return Err(GridError::OffMap(cell).into());
        }
        if !grid.fits(cell, self.prices.walker(agent.rule())?) {
            return Err(CrowdError::Blocked(cell));
        }
        for cell in Body::new(cell, agent.movement.size).cells() {
            if let Some(by) = self.occupant(cell).filter(|&by| Some(by) != own) {
                return Err(CrowdError::Occupied { cell, by });
            }
        }
        Ok(())
    }

    fn insert(&mut self, cell: Cell, agent: Agent) -> AgentId {
        let body = Body::new(cell, agent.movement.size);
        let id = self.roster.insert(Member::new(agent, cell));
        self.resolver.floor.enter(body, id.index());
        id
    }

    /// Lays the floor again for a grid of another size. Agents left outside it stand still.
    pub(super) fn fit_floor(&mut self, grid: &Grid) {
        if self.resolver.floor.size() != (grid.width(), grid.height()) {
            self.resolver.floor = Floor::new(grid.width(), grid.height());
            for (index, member) in self.roster.iter() {
                self.resolver.floor.enter(member.body(), index);
            }
        }
    }
}
