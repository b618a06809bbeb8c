use wasm_bindgen::prelude::*;
use wayfare::Cell;
use wayfare::crowd::{self, AgentId, Order, Target};

use crate::grid::movement;

const INDICES: u64 = crowd::Crowd::MAX_AGENTS as u64;

/// An id as a whole number that JavaScript holds exactly: 20 bits of index under 32 of generation.
pub fn number(id: AgentId) -> f64 {
    ((id.to_bits() >> 32) * INDICES + id.index() as u64) as f64
}

pub fn id(number: f64) -> AgentId {
    let number = number as u64;
    AgentId::from_bits(((number / INDICES) << 32) | (number % INDICES))
}

/// An agent's id, or a cell's x and y.
fn target(numbers: &[f64]) -> Target {
    match *numbers {
        [x, y] => Cell::new(x as i32, y as i32).into(),
        _ => id(numbers[0]).into(),
    }
}

#[wasm_bindgen]
pub struct Behaviour(pub(crate) crowd::Behaviour);

#[wasm_bindgen]
impl Behaviour {
    pub fn idle() -> Self {
        Self(crowd::Behaviour::Idle)
    }

    pub fn hold() -> Self {
        Self(crowd::Behaviour::Hold)
    }

    pub fn manual() -> Self {
        Self(crowd::Behaviour::Manual)
    }

    pub fn drift() -> Self {
        Self(crowd::Behaviour::Drift)
    }

    pub fn wander(radius: Option<u32>) -> Self {
        Self(crowd::Behaviour::Wander { radius })
    }

    pub fn go_to(x: i32, y: i32) -> Self {
        Self(crowd::Behaviour::go_to((x, y)))
    }

    pub fn go_to_any(cells: &[i32]) -> Self {
        Self(crowd::Behaviour::go_to_any(flat::cells(cells)))
    }

    pub fn patrol(cells: &[i32]) -> Self {
        Self(crowd::Behaviour::patrol(flat::cells(cells)))
    }

    pub fn chase(whom: &[f64]) -> Self {
        Self(crowd::Behaviour::chase(target(whom)))
    }

    pub fn greedy(whom: &[f64], mirror: bool, fall_back: bool) -> Self {
        Self(crowd::Behaviour::Greedy {
            target: target(whom),
            order: if mirror { Order::Mirror } else { Order::Turn },
            fall_back,
        })
    }

    pub fn flee(whom: &[f64], range: u32) -> Self {
        Self(crowd::Behaviour::flee(target(whom), range))
    }

    pub fn keep_distance(whom: &[f64], near: u32, far: u32) -> Self {
        Self(crowd::Behaviour::keep_distance(target(whom), near, far))
    }
}

/// Settings that are used up by the call that takes them.
#[wasm_bindgen]
pub struct Agent {
    pub(crate) settings: crowd::Agent,
    pub(crate) prices: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Agent {
    #[wasm_bindgen(constructor)]
    pub fn new(behaviour: Behaviour, rule: u32, prices: Option<Vec<u8>>) -> Self {
        let settings = crowd::Agent::new(behaviour.0).movement(movement(rule));
        Self { settings, prices }
    }

    pub fn set_habits(
        &mut self,
        speed: f32,
        chance: f32,
        slowed_by_cost: bool,
        immovable: bool,
        sight: Option<u32>,
    ) {
        let settings = &mut self.settings;
        (settings.speed, settings.chance, settings.sight) = (speed, chance, sight);
        (settings.slowed_by_cost, settings.immovable) = (slowed_by_cost, immovable);
    }
}
