use wasm_bindgen::prelude::*;
use wayfare::platformer::{self, Status};

use crate::graph::JumpGraph;
use crate::route::{Preferences, failure, goals, links};

#[wasm_bindgen]
pub enum PilotStatus {
    Idle = "idle",
    Moving = "moving",
    AtDoor = "at-door",
    Arrived = "arrived",
    Nearest = "nearest",
    NoRoute = "no-route",
    Stuck = "stuck",
    Dead = "dead",
}

/// The calls that take a graph read its sighting.
#[wasm_bindgen]
#[derive(Default)]
pub struct Pilot(platformer::Pilot);

#[wasm_bindgen]
impl Pilot {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.0.set_preferences(preferences.0);
    }

    pub fn go_to_any(&mut self, boxes: &[f32]) {
        self.0.go_to_any(&goals(boxes));
    }

    pub fn patrol(&mut self, boxes: &[f32]) {
        self.0.patrol(goals(boxes));
    }

    pub fn chase(&mut self, graph: &JumpGraph) {
        self.0.chase(graph.sighting.read());
    }

    pub fn follow(&mut self, graph: &JumpGraph, distance: f32) {
        self.0.follow(graph.sighting.read(), distance);
    }

    pub fn roam(&mut self, seed: f64) {
        self.0.roam(seed as u64);
    }

    pub fn stop(&mut self) {
        self.0.stop();
    }

    pub fn tick(&mut self, graph: &mut JumpGraph, seconds: f32) -> u8 {
        let (router, seen) = (&mut graph.router, graph.sighting.read());
        self.0.tick_with(router, &graph.graph, seen, seconds).bits()
    }

    pub fn status(&self) -> PilotStatus {
        match self.0.status() {
            Status::Moving => PilotStatus::Moving,
            Status::AtDoor(_) => PilotStatus::AtDoor,
            Status::Arrived => PilotStatus::Arrived,
            Status::Nearest => PilotStatus::Nearest,
            Status::NoRoute(_) => PilotStatus::NoRoute,
            Status::Stuck => PilotStatus::Stuck,
            Status::Dead => PilotStatus::Dead,
            _ => PilotStatus::Idle,
        }
    }

    pub fn reason(&self) -> Option<u8> {
        match self.0.status() {
            Status::NoRoute(reason) => Some(failure(reason)),
            _ => None,
        }
    }

    pub fn door(&self, graph: &JumpGraph) -> Option<usize> {
        match self.0.status() {
            Status::AtDoor(door) => graph.shape_number(door),
            _ => None,
        }
    }

    pub fn links(&self, graph: &JumpGraph) -> Vec<f32> {
        links(&graph.graph, self.0.links())
    }
}
