//! A crowd on a map drawn in text, whose every tick is checked.

use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event, Status};
use wayfare::{Cell, Grid, Movement};

use crate::checker::{Checker, Snapshot};
use crate::reference::Map;

pub struct Stage {
    pub crowd: Crowd,
    pub grid: Grid,
    pub map: Map,
    marks: Vec<(char, Cell)>,
    checker: Checker,
}

pub fn four_way(behaviour: Behaviour) -> Agent {
    Agent::new(behaviour).movement(Movement::FOUR_WAY)
}

impl Stage {
    /// Rows are parted by white space. `#` is a wall, a digit is a cost, and a letter is a mark.
    pub fn new(text: &str, seed: u64) -> Self {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let cost = |symbol: char| symbol.to_digit(10).unwrap_or((symbol != '#').into()) as u8;
        let costs = rows.concat().chars().map(cost).collect();
        let mut stage = Self::on(
            Map {
                width: rows[0].len() as i32,
                height: rows.len() as i32,
                costs,
            },
            seed,
        );
        stage.marks = rows.concat().chars().zip(stage.grid.cells()).collect();
        stage
    }

    pub fn open(width: i32, height: i32, seed: u64) -> Self {
        Self::on(
            Map {
                width,
                height,
                costs: vec![1; (width * height) as usize],
            },
            seed,
        )
    }

    pub fn on(map: Map, seed: u64) -> Self {
        Self {
            crowd: Crowd::new(seed),
            grid: map.grid(),
            map,
            marks: Vec::new(),
            checker: Checker::default(),
        }
    }

    pub fn mark(&self, letter: char) -> Cell {
        self.marks.iter().find(|mark| mark.0 == letter).unwrap().1
    }

    pub fn spawn(&mut self, cell: impl Into<Cell>, agent: impl Into<Agent>) -> AgentId {
        self.crowd.spawn(&self.grid, cell, agent).unwrap()
    }

    pub fn put(&mut self, letter: char, agent: impl Into<Agent>) -> AgentId {
        self.spawn(self.mark(letter), agent)
    }

    /// Spawns a 4-way agent on a small letter, to go to its capital.
    pub fn send(&mut self, letter: char) -> AgentId {
        self.put(
            letter,
            four_way(Behaviour::GoTo(self.mark(letter.to_ascii_uppercase()))),
        )
    }

    pub fn set(&mut self, cell: impl Into<Cell>, cost: u8) {
        let cell = cell.into();
        self.map.set(cell, cost);
        self.grid.set(cell, cost).unwrap();
    }

    pub fn cell(&self, id: AgentId) -> Cell {
        self.crowd.cell(id).unwrap()
    }

    pub fn status(&self, id: AgentId) -> Status {
        self.crowd.status(id).unwrap()
    }

    /// The events of some ticks.
    pub fn run(&mut self, ticks: usize) -> Vec<Event> {
        let mut all = Vec::new();
        for _ in 0..ticks {
            let before = Snapshot::of(&self.crowd);
            let events = self.crowd.tick(&self.grid);
            self.checker
                .check(&before, &self.crowd, &events, &self.map, |_, _, _| 1);
            all.extend(events);
        }
        all
    }

    /// How many ticks pass until something holds, if no more than `most` do.
    pub fn until(&mut self, most: usize, holds: impl Fn(&Self) -> bool) -> Option<usize> {
        (1..=most).find(|_| {
            self.run(1);
            holds(self)
        })
    }

    pub fn reaches(&mut self, id: AgentId, status: Status, most: usize) -> bool {
        self.until(most, |stage| stage.status(id) == status)
            .is_some()
    }

    /// Whether everyone with a goal comes to be on it.
    pub fn delivers(&mut self, most: usize) -> bool {
        let is_done = |stage: &Self, id| matches!(stage.status(id), Status::Arrived | Status::Idle);
        self.until(most, |stage| stage.crowd.ids().all(|id| is_done(stage, id)))
            .is_some()
    }
}

pub fn moves(events: &[Event]) -> usize {
    events
        .iter()
        .filter(|event| matches!(event, Event::Moved { .. }))
        .count()
}
