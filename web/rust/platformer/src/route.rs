use wasm_bindgen::prelude::*;
use wayfare::platformer::{self, Goal, LinkId, Moves, NoRoute, Router};

use crate::Result;
use crate::graph::{JumpGraph, write_link};

/// Built up call by call, and used up by the call that takes it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Preferences(pub(crate) platformer::Preferences);

#[wasm_bindgen]
impl Preferences {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// With no seconds, the move is forbidden.
    pub fn avoid(self, bit: u32, seconds: Option<f32>) -> Self {
        let moves = Moves::from_bits(1 << bit);
        Self(match seconds {
            Some(seconds) => self.0.price(moves, seconds),
            None => self.0.forbid(moves),
        })
    }

    /// With no seconds, the area is forbidden.
    pub fn avoid_area(self, area: &[f32], seconds: Option<f32>) -> Self {
        Self(match seconds {
            Some(seconds) => self.0.price_area(flat::rect(area), seconds),
            None => self.0.forbid_area(flat::rect(area)),
        })
    }

    pub fn dependable_only(self) -> Self {
        Self(self.0.dependable_only())
    }

    pub fn daring(self) -> Self {
        Self(self.0.daring())
    }

    pub fn or_nearest(self) -> Self {
        Self(self.0.or_nearest())
    }
}

/// A reason, as `route.ts` lists them.
pub fn failure(reason: NoRoute) -> u8 {
    match reason {
        NoRoute::StartBlocked(_) => 0,
        NoRoute::NoLanding(_) => 1,
        NoRoute::GoalOutside(_) => 2,
        NoRoute::GoalBlocked(_) => 3,
        NoRoute::StillBaking => 4,
        NoRoute::TooManyGoals => 5,
        _ => 6,
    }
}

/// Each is a box to touch, or a point with a negative size.
pub fn goals(boxes: &[f32]) -> Vec<Goal> {
    let goal = |numbers: &[f32]| match flat::rect(numbers) {
        rect if numbers[2] < 0.0 => Goal::Point(rect.min),
        rect => Goal::Touch(rect),
    };
    boxes.chunks_exact(4).map(goal).collect()
}

#[wasm_bindgen]
impl JumpGraph {
    /// From the sighting: what `readRoute` in `route.ts` reads, which is one number for a failure.
    pub fn route(&mut self, to: &[f32], preferences: Preferences) -> Vec<f32> {
        let (graph, from) = (&self.graph, self.sighting.read());
        match self.router.route(graph, from, &goals(to), &preferences.0) {
            Ok(route) => {
                let (complete, dependable) = (route.is_complete(), route.is_dependable());
                let (end, seconds) = (route.end(), route.seconds());
                let mut numbers = vec![complete.into(), seconds, dependable.into(), end.x, end.y];
                numbers.push(route.goal() as f32);
                numbers.extend(links(graph, route.links().iter().copied()));
                numbers
            }
            Err(reason) => vec![failure(reason).into()],
        }
    }

    pub fn begin_frame(&mut self, budget: Option<usize>) {
        self.router
            .begin_frame(budget.unwrap_or(Router::USUAL_BUDGET));
    }

    /// From the sighting.
    pub fn reach(&self, preferences: Preferences) -> Result<Vec<i32>> {
        let reach = self.graph.reach(self.sighting.read(), &preferences.0)?;
        Ok(flat::pairs(reach.cells()))
    }
}

pub fn links(graph: &platformer::JumpGraph, ids: impl Iterator<Item = LinkId>) -> Vec<f32> {
    let mut numbers = Vec::new();
    for link in ids.filter_map(|id| graph.link(id)) {
        write_link(link, &mut numbers);
    }
    numbers
}
