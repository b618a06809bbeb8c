//! A bounded search over inputs, for the links that no family finds: wall jumps, chains over
//! platforms too short to stop on, flights that thread between things.

mod distances;
mod round;

use distances::Distances;
use round::{Frontier, Round};

use super::trial::{Proof, Trial};
use crate::platformer::{Controller, Link};

/// Looks for any flight at all, and then for the best proof that can be had of one. It borrows
/// nothing, so it can wait from one call to the next.
#[derive(Clone, Debug)]
pub(super) struct Search {
    map: Distances,
    wall: Option<f32>,
    frontier: Frontier,
    pub best: Option<Link>,
}

impl Search {
    /// A search for a job's [`Way::Search`](super::job::Way::Search), unless it is plainly hopeless.
    pub fn new<C: Controller>(
        trial: &mut Trial<C>,
        is_far: bool,
        wall: Option<f32>,
    ) -> Option<Self> {
        let map = Distances::of(trial, is_far)?;
        Some(Self {
            frontier: Frontier::new(Proof::Exact, &map),
            map,
            wall,
            best: None,
        })
    }

    /// Goes on until the trial's work reaches a budget, and says whether it is over.
    pub fn advance<C: Controller>(&mut self, trial: &mut Trial<C>, budget: usize) -> bool {
        loop {
            let round = Round::resume(trial, &self.map, self.wall, &mut self.frontier);
            let Some(found) = round.run(budget) else {
                return false;
            };
            self.best = found.or(self.best.take());
            let next = match (self.frontier.proof, &self.best) {
                (_, Some(link)) if link.is_dependable => return true,
                (Proof::Exact, _) if self.frontier.has_landed => Proof::Dependable,
                (Proof::Dependable, best)
                    if best.as_ref().is_none_or(|link| link.margin() == 0.0) =>
                {
                    Proof::Fragile
                }
                _ => return true,
            };
            self.frontier = Frontier::new(next, &self.map);
        }
    }
}
