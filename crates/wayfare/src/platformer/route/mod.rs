//! Finds routes over a graph's links.

mod areas;
mod budget;
mod dash;
mod labels;
mod origins;
mod query;
mod reach;
mod search;
mod targets;

use budget::Budget;
pub(crate) use dash::FloorDash;
use labels::Labels;
use origins::Origin;
pub(crate) use origins::{Descent, arrival_at};
pub(crate) use query::Spot;
pub use query::{Goal, NoRoute, Preferences, Route, Start};
pub use reach::Reach;
use search::Search;
pub(crate) use targets::{Means, Target};

use super::{Controller, JumpGraph, Link, LinkId, Observed};

/// Scratch memory for route searches. Keep one, and searches stop allocating. Pilots can share
/// one, and with it a [budget](Router::begin_frame).
///
/// ```
/// use wayfare::platformer::{Character, Goal, JumpGraph, Moves, NoRoute, Preferences, Router, Terrain};
///
/// let graph = JumpGraph::bake(Terrain::from_rows(&["........", "##...###"])?, Character::default())?;
/// let (mut router, goals) = (Router::new(), [Goal::from((120.0, 16.0))]);
/// let on_foot = Preferences::default().forbid(Moves::JUMP);
/// assert_eq!(router.route(&graph, (8.0, 16.0), &goals, &on_foot), Err(NoRoute::Unreachable));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Router {
    labels: Labels,
    origins: Vec<Origin>,
    targets: Vec<Target>,
    route: Route,
    pub(crate) budget: Budget,
}

impl<C: Controller> JumpGraph<C> {
    /// The quickest dependable route, or else the one with the fewest fragile links.
    /// A [`Router`] takes preferences and several goals, and reuses its memory.
    pub fn route(&self, from: impl Into<Start>, to: impl Into<Goal>) -> Result<Route, NoRoute> {
        let mut router = Router::new();
        router.route(self, from, &[to.into()], &Preferences::default())?;
        Ok(router.route)
    }
}

impl Router {
    /// A [budget](Router::begin_frame) that takes one or two milliseconds.
    pub const USUAL_BUDGET: usize = 20_000;
    /// The most goals that a route chooses among.
    pub const MAX_GOALS: usize = 1024;

    /// One with no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the pilots that share this router spend about `budget` on planning until the next call,
    /// in the units of [`JumpGraph::work`]. Call it once a frame. A router that is never told has
    /// no limit.
    ///
    /// Once the budget is spent, a pilot that needs a plan waits where it is, and those that have
    /// waited longest are served first. A plan that has begun is finished, and a character that
    /// would fall or slide off while it waited is always served.
    ///
    /// ```
    /// use wayfare::platformer::{Actor, Character, JumpGraph, Pilot, Router, Terrain};
    ///
    /// let graph = JumpGraph::bake(Terrain::from_rows(&["........", "##...###"])?, Character::default())?;
    /// let actor = Actor::new(graph.controller(), graph.terrain(), (8.0, 16.0));
    /// let (mut router, mut horde) = (Router::new(), vec![(Pilot::new(), actor); 500]);
    /// for _ in 0..60 {
    ///     router.begin_frame(Router::USUAL_BUDGET);
    ///     for (pilot, actor) in &mut horde {
    ///         pilot.go_to((120.0, 16.0));
    ///         let buttons = pilot.tick_with(&mut router, &graph, actor.observed(), 1.0 / 60.0);
    ///         actor.step(graph.controller(), graph.terrain(), buttons);
    ///     }
    /// }
    /// assert!(horde.iter().all(|(_, actor)| actor.observed().position.x > 60.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn begin_frame(&mut self, budget: usize) {
        self.budget.renew(budget);
    }

    /// The best route to whichever of the goals is best to go to.
    pub fn route<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        from: impl Into<Start>,
        goals: &[Goal],
        preferences: &Preferences,
    ) -> Result<&Route, NoRoute> {
        self.plan(
            graph,
            &from.into().0,
            goals,
            preferences,
            preferences.or_nearest,
            |_| 0.0,
        )
    }

    /// The last route that was found.
    pub(crate) fn last_route(&self) -> &Route {
        &self.route
    }

    /// The same as [`Router::route`], with a pilot's own tolls on links.
    pub(crate) fn plan<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        seen: &Observed,
        goals: &[Goal],
        preferences: &Preferences,
        or_nearest: bool,
        doubt: impl Fn(&Link) -> f32,
    ) -> Result<&Route, NoRoute> {
        if goals.len() > Self::MAX_GOALS {
            return Err(NoRoute::TooManyGoals);
        }
        graph.origins(seen, &mut self.origins, &mut self.budget)?;
        self.targets.clear();
        let refusal = goals
            .iter()
            .enumerate()
            .filter_map(|(index, &goal)| {
                let add = |spot, means| {
                    self.targets.push(Target {
                        goal: index,
                        spot,
                        means,
                    })
                };
                graph.targets(goal, seen.time, &mut self.budget, add).err()
            })
            .last();
        if let Some(refusal) = refusal.filter(|&refusal| {
            refusal == NoRoute::NotFinite || (self.targets.is_empty() && !or_nearest)
        }) {
            return Err(refusal);
        }
        let nearest_to = if or_nearest { goals } else { &[] };
        let failure = if graph.is_baked() {
            NoRoute::Unreachable
        } else {
            NoRoute::StillBaking
        };
        let finish = Search::new(graph, seen, preferences, &self.targets, nearest_to, doubt)
            .run(&self.origins, &mut self.labels, &mut self.budget)
            .ok_or(failure)?;

        let route = &mut self.route;
        route.links.clear();
        let mut node = finish.node;
        while node < graph.links.len() {
            route.links.push(LinkId(node as u32));
            node = self.labels.parent(node);
        }
        route.links.reverse();
        let platform = &graph.platforms[finish.target.spot.platform];
        route.end = platform.at(finish.target.spot.along)
            + platform.offset(&graph.terrain, seen.time + f64::from(finish.seconds));
        route.descent = self.origins[node - graph.links.len()].descent;
        route.is_dependable = route
            .links
            .iter()
            .all(|id| graph.links[id.index()].is_dependable);
        (route.target, route.seconds, route.is_complete) =
            (finish.target, finish.seconds, finish.miss == 0.0);
        Ok(route)
    }
}
