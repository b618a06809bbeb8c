//! Finds routes: A* over links, where getting from a landing to the next take-off is priced by
//! the place and speed of both. So run-ups, and chains that never stop, are planned.

mod ends;
mod query;
mod reach;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use ends::Descent;
use ends::Origin;
pub(crate) use query::Spot;
pub use query::{Goal, NoRoute, Preferences, Route, Start};
pub use reach::Reach;

use super::link::Arrival;
use super::{Controller, JumpGraph, Link, LinkId, Moves, Observed, PlatformId};
use crate::{Point, Rect};

/// Seconds to have in hand when making for a departure by timetable.
const IN_HAND: f32 = 0.15;

/// The best way found to the end of one link, or to an origin.
#[derive(Clone, Copy, Debug, Default)]
struct Label {
    /// The search that wrote it, so that nothing needs clearing.
    search: u32,
    parent: u32,
    cost: f32,
    seconds: f32,
}

/// The first arrival on a platform that could stop there.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    along: f32,
    cost: f32,
}

/// The best end found so far.
#[derive(Clone, Copy)]
struct Finish {
    node: usize,
    spot: Spot,
    cost: f32,
    seconds: f32,
    /// How far it is from the goal.
    miss: f32,
}

/// Scratch memory for route searches. Keep one, and searches stop allocating.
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
    search: u32,
    /// One for each link, and then one for each origin.
    labels: Vec<Label>,
    visits: Vec<Visit>,
    /// The bits of an estimate, which order as it does, above a node.
    open: BinaryHeap<Reverse<u64>>,
    origins: Vec<Origin>,
    spots: Vec<Spot>,
    route: Route,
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
    /// One with no memory yet.
    pub fn new() -> Self {
        Self::default()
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

    /// The same, with a pilot's own tolls on links.
    pub(crate) fn plan<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        seen: &Observed,
        goals: &[Goal],
        preferences: &Preferences,
        or_nearest: bool,
        doubt: impl Fn(&Link) -> f32,
    ) -> Result<&Route, NoRoute> {
        graph.origins(seen, &mut self.origins)?;
        self.spots.clear();
        let refusal = goals
            .iter()
            .filter_map(|&goal| graph.spots(goal, seen.time, &mut self.spots).err())
            .last();
        if let Some(refusal) = refusal.filter(|&refusal| {
            refusal == NoRoute::NotFinite || (self.spots.is_empty() && !or_nearest)
        }) {
            return Err(refusal);
        }
        let nearest_to = if or_nearest { goals } else { &[] };
        let failure = if graph.is_baked() {
            NoRoute::Unreachable
        } else {
            NoRoute::StillBaking
        };
        let finish = self
            .search(graph, seen, preferences, nearest_to, doubt)
            .ok_or(failure)?;

        let route = &mut self.route;
        route.links.clear();
        let mut node = finish.node;
        while node < graph.links.len() {
            route.links.push(LinkId(node as u32));
            node = self.labels[node].parent as usize;
        }
        route.links.reverse();
        let platform = &graph.platforms[finish.spot.platform];
        route.end = platform.at(finish.spot.along)
            + platform.offset(&graph.terrain, seen.time + f64::from(finish.seconds));
        route.descent = self.origins[node - graph.links.len()].descent;
        route.is_dependable = route
            .links
            .iter()
            .all(|id| graph.links[id.index()].is_dependable);
        (route.spot, route.seconds, route.is_complete) =
            (finish.spot, finish.seconds, finish.miss == 0.0);
        Ok(route)
    }

    fn begin(&mut self, nodes: usize, platforms: usize) {
        if self.search == u32::MAX {
            (self.search, self.labels, self.visits) = Default::default();
        }
        self.search += 1;
        self.labels
            .resize(nodes.max(self.labels.len()), Label::default());
        self.visits
            .resize(platforms.max(self.visits.len()), Visit::default());
        self.open.clear();
    }

    /// With no spots and nothing to get near, this labels everything that can be reached.
    fn search<C: Controller>(
        &mut self,
        graph: &JumpGraph<C>,
        seen: &Observed,
        preferences: &Preferences,
        nearest_to: &[Goal],
        doubt: impl Fn(&Link) -> f32,
    ) -> Option<Finish> {
        let (links, profile) = (&graph.links, graph.profile());
        self.begin(links.len() + self.origins.len(), graph.platforms.all.len());
        let xs = self
            .spots
            .iter()
            .map(|spot| graph.platforms[spot.platform].at(spot.along).x);
        let (left, right) = xs.fold((f32::INFINITY, f32::NEG_INFINITY), |(left, right), x| {
            (left.min(x), right.max(x))
        });
        let pace = if self.spots.is_empty() {
            0.0
        } else {
            graph.top_speed.recip()
        };
        let (left, right) = if self.spots.is_empty() {
            (0.0, 0.0)
        } else {
            (left, right)
        };
        let estimate = |id: PlatformId, along: f32| {
            let platform = &graph.platforms[id];
            let x = if platform.is_ladder() {
                platform.bounds.min.x
            } else {
                along
            };
            (left - x).max(x - right).max(0.0) * pace
        };
        let entry =
            |estimate: f32, node: usize| Reverse(u64::from(estimate.to_bits()) << 32 | node as u64);
        let areas = Areas {
            graph,
            areas: &preferences.areas,
            start: profile.body.at(seen.position),
        };
        for (node, origin) in (links.len()..).zip(&self.origins) {
            self.labels[node] = Label {
                search: self.search,
                parent: 0,
                cost: origin.seconds,
                seconds: origin.seconds,
            };
            self.open.push(entry(
                origin.seconds + estimate(origin.platform, origin.arrival.along),
                node,
            ));
        }

        let mut best: Option<Finish> = None;
        while let Some(Reverse(popped)) = self.open.pop() {
            let (bound, node) = (
                f32::from_bits((popped >> 32) as u32),
                popped as u32 as usize,
            );
            if best.is_some_and(|best| best.miss == 0.0 && best.cost <= bound) {
                break;
            }
            let label = self.labels[node];
            let (id, arrival) = self.arrival(links, node);
            if bound > label.cost + estimate(id, arrival.along) {
                continue;
            }
            let (platform, range) = (&graph.platforms[id], graph.range_from(id));
            let gait = platform.gait(profile);

            // An earlier arrival that could stop, walk here and get up to speed can do all that this can.
            let visit = &mut self.visits[id.index()];
            let is_first = visit.search != self.search;
            let catch_up = 2.0 * gait.speed * (gait.acceleration.recip() + gait.braking.recip());
            let is_beaten = !is_first
                && areas.areas.is_empty()
                && visit.cost + (visit.along - arrival.along).abs() / gait.speed + catch_up
                    <= label.cost;
            if is_beaten
                && (arrival.speed == 0.0
                    || links[range.clone()]
                        .iter()
                        .all(|link| link.take_off.has_room))
            {
                continue;
            }
            if arrival.settles {
                if is_first {
                    *visit = Visit {
                        search: self.search,
                        along: arrival.along,
                        cost: label.cost,
                    };
                }
                let exact = self
                    .spots
                    .iter()
                    .filter(|spot| spot.platform == id)
                    .map(|&spot| (spot, 0.0));
                let near = nearest_to
                    .iter()
                    .filter(|_| !platform.is_moving())
                    .map(|&goal| {
                        let (along, miss) = platform.nearest(graph.point_of(goal));
                        (graph.spot(id, along), miss + 1.0)
                    });
                for (spot, miss) in exact.chain(near) {
                    let walk = gait.time_to_stop_at(spot.along - arrival.along, arrival.speed);
                    let cost = label.cost + walk + areas.on_foot(id, arrival.along, spot.along);
                    if cost < f32::INFINITY
                        && best.is_none_or(|best| (miss, cost) < (best.miss, best.cost))
                    {
                        best = Some(Finish {
                            node,
                            spot,
                            cost,
                            seconds: label.seconds + walk,
                            miss,
                        });
                    }
                }
            }

            for (next, link) in range.clone().zip(&links[range]) {
                let known = &mut self.labels[next];
                let to_beat = if known.search == self.search {
                    known.cost
                } else {
                    f32::INFINITY
                };
                if label.cost
                    + link.seconds
                    + (link.take_off.along - arrival.along).abs() / gait.speed
                    >= to_beat
                {
                    continue;
                }
                let Some(mut seconds) = arrival.time_to(&link.take_off, gait) else {
                    continue;
                };
                if link.moves.has(Moves::RIDE)
                    && let Some(timetable) = link.detail.timetable
                {
                    let now = seen.time + f64::from(label.seconds);
                    seconds = (timetable.next(now + f64::from(seconds + IN_HAND)) - now) as f32;
                }
                seconds += link.seconds;
                let mut cost = label.cost + seconds + preferences.toll_for(link) + doubt(link);
                if !areas.areas.is_empty() {
                    cost += areas.by_link(link, arrival.along);
                }
                if cost < to_beat {
                    *known = Label {
                        search: self.search,
                        parent: node as u32,
                        cost,
                        seconds: label.seconds + seconds,
                    };
                    self.open
                        .push(entry(cost + estimate(link.to, link.arrival.along), next));
                }
            }
        }
        best
    }

    #[inline]
    fn arrival(&self, links: &[Link], node: usize) -> (PlatformId, Arrival) {
        match links.get(node) {
            Some(link) => (link.to, link.arrival),
            None => (
                self.origins[node - links.len()].platform,
                self.origins[node - links.len()].arrival,
            ),
        }
    }
}

/// Prices walks and links by the areas that they enter.
struct Areas<'a, C> {
    graph: &'a JumpGraph<C>,
    areas: &'a [(Rect, Option<f32>)],
    start: Rect,
}

impl<C: Controller> Areas<'_, C> {
    fn toll(&self, enters: impl Fn(Rect) -> bool) -> f32 {
        // From inside a forbidden area, the way out is dear but not barred.
        let toll = |&(area, toll): &(Rect, Option<f32>)| {
            toll.map_or(
                if area.overlaps(self.start) {
                    60.0
                } else {
                    f32::INFINITY
                },
                |toll| toll.max(0.0),
            )
        };
        self.areas
            .iter()
            .filter(|(area, _)| enters(*area))
            .map(toll)
            .sum()
    }

    fn sweep(&self, from: Point, to: Point) -> Rect {
        let body = self.graph.profile().body;
        body.at(from).union(body.at(to))
    }

    fn walk_enters(&self, id: PlatformId, from: f32, to: f32, area: Rect) -> bool {
        let platform = &self.graph.platforms[id];
        if platform.is_moving() {
            let swept = self.graph.platforms.swept(id);
            return self.sweep(swept.min, swept.max).overlaps(area);
        }
        let within =
            |point: Point| platform.at(platform.along(point).max(from.min(to)).min(from.max(to)));
        platform
            .points()
            .windows(2)
            .any(|pair| self.sweep(within(pair[0]), within(pair[1])).overlaps(area))
    }

    fn on_foot(&self, id: PlatformId, from: f32, to: f32) -> f32 {
        self.toll(|area| self.walk_enters(id, from, to, area))
    }

    fn by_link(&self, link: &Link, from: f32) -> f32 {
        let (take_off, detail) = (&link.take_off, &link.detail);
        let run_up = take_off.along - take_off.run * self.graph.profile().ground.run_up(0.0);
        // The first step of a link through a door is not a flight.
        let flight = &detail.path[usize::from(detail.door.is_some())..];
        self.toll(|area| {
            self.walk_enters(link.from, from, take_off.along, area)
                || self.walk_enters(link.from, run_up, take_off.along, area)
                || (self
                    .sweep(detail.bounds.min, detail.bounds.max)
                    .overlaps(area)
                    && flight
                        .windows(2)
                        .any(|pair| self.sweep(pair[0], pair[1]).overlaps(area)))
        })
    }
}
