use wasm_bindgen::prelude::*;
use wayfare::platformer::{self, Buttons};

use crate::Sighting;
use crate::graph::JumpGraph;

#[wasm_bindgen]
pub struct Actor {
    actor: platformer::Actor,
    sighting: Sighting,
}

#[wasm_bindgen]
impl Actor {
    /// As the graph's sighting has it.
    #[wasm_bindgen(constructor)]
    pub fn new(graph: &JumpGraph) -> Self {
        let (seen, graph) = (graph.sighting.read(), &graph.graph);
        Self {
            actor: platformer::Actor::seen(graph.controller(), graph.terrain(), seen),
            sighting: Sighting::default(),
        }
    }

    pub fn place(&mut self, graph: &JumpGraph) {
        *self = Self::new(graph);
    }

    pub fn step(&mut self, graph: &JumpGraph, buttons: u8) {
        let (graph, buttons) = (&graph.graph, Buttons::from_bits(buttons));
        self.actor
            .step(graph.controller(), graph.terrain(), buttons);
    }

    pub fn observed(&mut self) -> *const f64 {
        self.sighting.write(self.actor.observed())
    }
}
