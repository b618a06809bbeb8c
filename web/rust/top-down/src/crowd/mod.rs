mod agent;
mod event;

use wasm_bindgen::prelude::*;
use wayfare::crowd::{self, CrowdError, Events, Status};

use crate::Result;
use crate::grid::{Grid, priced};
use agent::{Agent, Behaviour, id, number};

#[wasm_bindgen]
pub struct Crowd {
    crowd: crowd::Crowd,
    /// The tables of prices, by the number that the crowd knows each under.
    prices: Vec<Vec<u8>>,
    events: Option<Events>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: f64, budget: Option<usize>) -> Self {
        let mut crowd = crowd::Crowd::new(seed as u64);
        if let Some(budget) = budget {
            crowd.set_budget((budget < usize::MAX).then_some(budget));
        }
        Self {
            crowd,
            prices: Vec::new(),
            events: None,
        }
    }

    pub fn count(&self) -> usize {
        self.crowd.len()
    }

    pub fn spawn(&mut self, grid: &Grid, x: i32, y: i32, agent: Agent) -> Result<f64> {
        let agent = self.settings(agent)?;
        Ok(number(self.crowd.spawn(&grid.0, (x, y), agent)?))
    }

    pub fn scatter(&mut self, grid: &Grid, count: usize, agent: Agent) -> Result<Vec<f64>> {
        let agent = self.settings(agent)?;
        let ids = self.crowd.scatter(&grid.0, count, agent)?;
        Ok(ids.into_iter().map(number).collect())
    }

    pub fn remove(&mut self, agent: f64) -> bool {
        self.crowd.remove(id(agent)).is_some()
    }

    pub fn place(&mut self, grid: &Grid, agent: f64, x: i32, y: i32) -> Result {
        Ok(self.crowd.place(&grid.0, id(agent), (x, y))?)
    }

    pub fn set_agent(&mut self, grid: &Grid, agent: f64, settings: Agent) -> Result {
        let settings = self.settings(settings)?;
        Ok(self.crowd.set_agent(&grid.0, id(agent), settings)?)
    }

    pub fn set_speed(&mut self, agent: f64, speed: f32) -> Result {
        Ok(self.crowd.set_speed(id(agent), speed)?)
    }

    pub fn set_behaviour(&mut self, agent: f64, behaviour: Behaviour) -> Result {
        Ok(self.crowd.set_behaviour(id(agent), behaviour.0)?)
    }

    pub fn steer(&mut self, agent: f64, direction: usize) -> Result {
        Ok(self.crowd.steer(id(agent), flat::direction(direction))?)
    }

    pub fn tick(&mut self, grid: &Grid) {
        // Letting go of the last events first lets this tick use their memory.
        self.events = None;
        self.events = Some(self.crowd.tick(&grid.0));
    }

    /// The last tick's steps, or else its other events.
    pub fn events(&self, steps: bool) -> Vec<f64> {
        let mut numbers = Vec::new();
        for each in self.events.iter().flatten() {
            if event::is_step(each) == steps {
                event::write(each, &mut numbers);
            }
        }
        numbers
    }

    pub fn has(&self, agent: f64) -> bool {
        self.crowd.agent(id(agent)).is_some()
    }

    pub fn occupant(&self, x: i32, y: i32) -> Option<f64> {
        self.crowd.occupant((x, y)).map(number)
    }

    pub fn cell(&self, agent: f64) -> Result<Vec<i32>> {
        Ok(flat::pairs([found(agent, self.crowd.cell(id(agent)))?]))
    }

    pub fn position(&self, agent: f64, share: f32) -> Result<Vec<f32>> {
        let point = found(agent, self.crowd.position(id(agent), share))?;
        Ok(vec![point.x, point.y])
    }

    pub fn status(&self, agent: f64) -> Result<u8> {
        found(agent, self.crowd.status(id(agent))).map(event::status)
    }

    pub fn stuck_reason(&self, agent: f64) -> Result<Option<u8>> {
        Ok(match found(agent, self.crowd.status(id(agent)))? {
            Status::Stuck(reason) => Some(event::stuck(reason)),
            _ => None,
        })
    }

    pub fn ids(&self) -> Vec<f64> {
        self.crowd.ids().map(number).collect()
    }

    pub fn cells(&self) -> Vec<i32> {
        flat::pairs(self.crowd.ids().filter_map(|id| self.crowd.cell(id)))
    }

    pub fn positions(&self, share: f32) -> Vec<f32> {
        let ids = self.crowd.ids();
        let points = ids.filter_map(|id| self.crowd.position(id, share));
        points.flat_map(|point| [point.x, point.y]).collect()
    }
}

impl Crowd {
    /// Agents with equal prices get one number, so that they can share routes.
    fn settings(&mut self, Agent { settings, prices }: Agent) -> Result<crowd::Agent> {
        let Some(prices) = prices else {
            return Ok(settings);
        };
        let known = self.prices.iter().position(|known| *known == prices);
        let number = u8::try_from(known.unwrap_or(self.prices.len()))
            .map_err(|_| JsError::new("a crowd holds at most 256 different `prices`"))?;
        if known.is_none() {
            self.prices.push(prices.clone());
            self.crowd
                .set_price(number, move |_, cost| priced(&prices, cost));
        }
        Ok(settings.price(number))
    }
}

fn found<T>(agent: f64, answer: Option<T>) -> Result<T> {
    Ok(answer.ok_or(CrowdError::NoSuchAgent(id(agent)))?)
}
