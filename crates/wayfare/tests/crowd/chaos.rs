//! A seeded game that does anything the API allows, sensible or not, between checked ticks.

use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Events, Order, Target};
use wayfare::{Cell, Cost, Direction, Grid, Movement, Random};

use crate::checker::{Checker, Snapshot};
use crate::reference::{Map, movements};

/// Price 0 flies over every other column of wall, and price 1 shuns some rows.
fn price(number: u8, cell: Cell, cost: u8) -> u8 {
    match number {
        0 if cell.x % 2 == 0 => 1,
        1 if cell.y % 3 == 0 && cost > 0 => 7,
        _ => cost,
    }
}

pub fn set_prices(crowd: &mut Crowd) {
    for number in 0..2 {
        crowd.set_price(number, move |cell, cost| {
            Cost::new(price(number, cell, cost.get()))
        });
    }
}

pub struct Chaos {
    pub crowd: Crowd,
    pub grid: Grid,
    map: Map,
    random: Random,
    checker: Checker,
    /// Ids to call with, of which some have been removed.
    ids: [AgentId; 32],
    rules: Vec<Movement>,
    dearest: u8,
    /// How many agents it keeps to.
    pub population: usize,
}

impl Chaos {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (width, height) = [(6, 5), (14, 12), (20, 17), (70, 9), (9, 40)][random.below(5)];
        Self::sized(seed, width, height)
    }

    pub fn sized(seed: u64, width: i32, height: i32) -> Self {
        let mut random = Random::new(!seed);
        let dearest = [1, 1, 5][random.below(3)];
        let map = Map::random(&mut random, width, height, dearest);
        let mut crowd = Crowd::new(seed);
        set_prices(&mut crowd);
        let mut rules = movements();
        rules.retain(|rule| rule.size == 1 || random.chance(0.15));
        if seed.is_multiple_of(4) {
            rules = vec![Movement::FOUR_WAY];
        }
        Self {
            crowd,
            grid: map.grid(),
            population: 2 + random.below(map.costs.len() / 4),
            map,
            random,
            checker: Checker::default(),
            ids: [AgentId::from_bits(u64::MAX); 32],
            rules,
            dearest,
        }
    }

    pub fn tick(&mut self) -> Events {
        let before = Snapshot::of(&self.crowd);
        let events = self.crowd.tick(&self.grid);
        self.checker
            .check(&before, &self.crowd, &events, &self.map, price);
        events
    }

    /// Makes a few random calls, and returns what they answered.
    pub fn meddle(&mut self) -> String {
        let calls = if self.crowd.len() < self.population / 2 {
            6
        } else {
            self.random.below(3)
        };
        (0..calls).map(|_| self.call()).collect()
    }

    fn call(&mut self) -> String {
        let (id, cell, agent) = (self.id(), self.cell(), self.agent());
        let Self {
            crowd,
            grid,
            random,
            ..
        } = self;
        let has_room = crowd.len() < self.population;
        let answer: &dyn std::fmt::Debug = match random.below(64) {
            0..12 if has_room => &crowd
                .spawn(grid, cell, agent)
                .inspect(|&id| self.ids[id.index() % 32] = id),
            12..16 if has_room => {
                &crowd.scatter(grid, [0, 1, 4, 4, usize::MAX][random.below(5)], agent)
            }
            16..20 => &crowd.remove(id),
            20..24 => {
                let victim = crowd.ids().nth(random.below(crowd.len()));
                &victim.and_then(|victim| crowd.remove(victim))
            }
            24..30 => &crowd.set_behaviour(id, agent.behaviour),
            30..33 => &crowd.set_agent(grid, id, agent),
            33..38 => &crowd.place(grid, id, cell),
            38..46 => &crowd.steer(id, Direction::ALL[random.below(8)]),
            46..54 => {
                let cost = if random.chance(0.25) {
                    0
                } else {
                    1 + random.below(self.dearest.into()) as u8
                };
                self.map.set(cell, cost);
                &grid.set(cell, cost)
            }
            54 if random.chance(0.5) => &crowd.set_budget(
                [None, None, Some(0), Some(60), Some(2000), Some(usize::MAX)][random.below(6)],
            ),
            55 => &set_prices(crowd),
            _ => &(
                crowd.occupant(cell),
                crowd.status(id),
                crowd.position(id, [0.0, 0.3, 7.0, f32::NAN][random.below(4)]),
            ),
        };
        format!("{answer:?}")
    }

    fn id(&mut self) -> AgentId {
        self.ids[self.random.below(self.population.min(32))]
    }

    fn cell(&mut self) -> Cell {
        match self.random.below(40) {
            0 => Cell::new(-1, 0),
            1 => Cell::new(i32::MAX, i32::MIN),
            2 => Cell::new(self.map.width, self.map.height - 1),
            // A favourite, so that goals are shared.
            3..12 => Cell::new(3, 3),
            _ => self.map.any_cell(&mut self.random),
        }
    }

    fn behaviour(&mut self) -> Behaviour {
        let target: Target = if self.random.chance(0.8) {
            self.id().into()
        } else {
            self.cell().into()
        };
        let cells: Vec<Cell> = (0..self.random.below(5)).map(|_| self.cell()).collect();
        let mut number = || [0, 1, 2, 4, 9, u32::MAX][self.random.below(6)];
        let (near, far) = (number(), number());
        match self.random.below(18) {
            0 => Behaviour::Idle,
            1 => Behaviour::Hold,
            2 => Behaviour::Manual,
            3 => Behaviour::Drift,
            4 => Behaviour::go_to_any(cells),
            5 => Behaviour::patrol(cells),
            6 | 7 => Behaviour::chase(target),
            8 => Behaviour::greedy(target, Order::Mirror),
            9 => Behaviour::Greedy {
                target,
                order: Order::Turn,
                fall_back: true,
            },
            10 => Behaviour::flee(target, far),
            11 => Behaviour::keep_distance(target, near, far),
            12 => Behaviour::wander(),
            13 => Behaviour::wander_within(far),
            _ => Behaviour::go_to(self.cell()),
        }
    }

    fn agent(&mut self) -> Agent {
        let mut agent = Agent::new(self.behaviour());
        let random = &mut self.random;
        agent.movement = self.rules[random.below(self.rules.len())];
        agent.immovable = random.chance(0.15);
        agent.slowed_by_cost = random.chance(0.1);
        match random.below(60) {
            0..9 => {
                agent.speed = [0.0, 0.1, 0.25, 0.4, 0.5, 0.5, 0.9, 1.5, f32::NAN][random.below(9)]
            }
            9..16 => agent.chance = [0.0, 0.3, 0.6, 0.6, 0.6, -1.0][random.below(6)],
            16..26 => agent.sight = Some([0, 3, 8, u32::MAX][random.below(4)]),
            26..32 => agent.price = Some(random.below(3) as u8),
            32 => agent.movement.size = [0, 32, 33][random.below(3)],
            _ => {}
        }
        agent
    }
}
