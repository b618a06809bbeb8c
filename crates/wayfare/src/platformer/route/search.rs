//! A* over links, where getting from a landing to the next take-off is priced by the place and
//! speed of both. So run-ups, and chains that never stop, are planned.

use super::areas::Areas;
use super::labels::{Label, Labels, Visit};
use super::{Budget, FloorDash, Goal, Means, Origin, Preferences, Target};
use crate::platformer::gait::Gait;
use crate::platformer::link::Arrival;
use crate::platformer::{Controller, JumpGraph, Link, Moves, Observed, PlatformId};

/// Seconds to have in hand when making for a departure by timetable.
const IN_HAND: f32 = 0.15;
/// How many links are looked at in the time of one simulated tick.
const LINKS_A_TICK: usize = 8;
/// On a platform with no more links than this, trying them all is quicker than choosing.
const FEW_LINKS: usize = 48;
/// A walk must be sooner by this many seconds to count as sooner, as costs are rounded.
const SOONER: f32 = 0.005;

/// The best end found so far.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub node: usize,
    pub target: Target,
    pub seconds: f32,
    /// How far it is from the goal.
    pub miss: f32,
    cost: f32,
}

/// A node that is being expanded.
struct Landing<'a> {
    node: usize,
    label: Label,
    platform: PlatformId,
    arrival: Arrival,
    gait: &'a Gait,
    dash: Option<FloorDash>,
}

impl Landing<'_> {
    /// The seconds that dashing saves on the way to a place.
    #[inline]
    fn saved(&self, along: f32) -> f32 {
        self.dash
            .map_or(0.0, |dash| dash.saves(along - self.arrival.along))
    }

    /// The seconds to come to rest at a place.
    #[inline]
    fn time_to_stop_at(&self, along: f32) -> f32 {
        let Arrival {
            along: from, speed, ..
        } = self.arrival;
        self.gait.time_to_stop_at(along - from, speed) - self.saved(along)
    }

    /// More than the seconds lost, against passing at full speed, by stopping and setting off again.
    fn catch_up(&self) -> f32 {
        2.0 * self.gait.speed * (self.gait.acceleration.recip() + self.gait.braking.recip())
    }
}

/// One query. With no targets and nothing to get near, it labels everything that can be reached.
pub(super) struct Search<'a, C, D> {
    graph: &'a JumpGraph<C>,
    time: f64,
    preferences: &'a Preferences,
    areas: Areas<'a, C>,
    dash: Option<FloorDash>,
    targets: &'a [Target],
    nearest_to: &'a [Goal],
    /// A pilot's own toll on each link.
    doubt: D,
    /// The least and greatest x of the targets.
    span: (f32, f32),
    /// No route takes fewer seconds a pixel of x.
    pace: f32,
}

impl<'a, C: Controller, D: Fn(&Link) -> f32> Search<'a, C, D> {
    pub fn new(
        graph: &'a JumpGraph<C>,
        seen: &Observed,
        preferences: &'a Preferences,
        targets: &'a [Target],
        nearest_to: &'a [Goal],
        doubt: D,
    ) -> Self {
        let span = targets
            .iter()
            .map(|Target { spot, .. }| graph.platforms[spot.platform].at(spot.along).x)
            .map(|x| (x, x))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let dash = FloorDash::of(graph.profile(), preferences);
        Self {
            graph,
            dash,
            time: seen.time,
            preferences,
            areas: Areas::new(graph, preferences, seen.position),
            targets,
            nearest_to,
            doubt,
            span: span.unwrap_or((f32::MIN, f32::MAX)),
            pace: graph
                .top_speed
                .recip()
                .min(dash.map_or(f32::MAX, |dash| dash.pace)),
        }
    }

    pub fn run(
        &self,
        origins: &[Origin],
        labels: &mut Labels,
        budget: &mut Budget,
    ) -> Option<Finish> {
        let (graph, links) = (self.graph, &self.graph.links);

        labels.begin(links.len() + origins.len(), graph.platforms.all.len());
        for (node, origin) in (links.len()..).zip(origins) {
            let label = labels.of(node);
            (label.cost, label.seconds) = (origin.seconds, origin.seconds);
            labels.push(
                node,
                origin.seconds + self.estimate(origin.platform, origin.arrival.along),
            );
        }

        let (mut best, mut looked_at): (Option<Finish>, _) = (None, 0);
        while let Some((node, bound)) = labels.pop() {
            if best.is_some_and(|best| best.miss == 0.0 && best.cost <= bound) {
                break;
            }
            let (platform, arrival) = match links.get(node) {
                Some(link) => (link.to, link.arrival),
                None => (
                    origins[node - links.len()].platform,
                    origins[node - links.len()].arrival,
                ),
            };
            let landing = Landing {
                node,
                label: labels.nodes[node],
                platform,
                arrival,
                gait: graph.platforms[platform].gait(graph.profile()),
                dash: self
                    .dash
                    .filter(|_| FloorDash::suits(&graph.platforms[platform])),
            };
            looked_at += LINKS_A_TICK;

            if bound > landing.label.cost + self.estimate(platform, arrival.along) {
                continue;
            }
            let is_beaten = self.visit(&landing, labels);

            if arrival.settles {
                self.try_finishing(&landing, &mut best);
                looked_at += self.targets.len() + 4 * self.nearest_to.len();
            }
            if arrival.speed != 0.0 || !is_beaten {
                let effort = 1 + self.preferences.areas.len();
                looked_at += effort * self.expand(&landing, is_beaten, labels);
            }
        }
        budget.spend(looked_at / LINKS_A_TICK);
        best
    }

    #[inline]
    fn estimate(&self, id: PlatformId, along: f32) -> f32 {
        let platform = &self.graph.platforms[id];
        let x = if platform.is_ladder() {
            platform.bounds.min.x
        } else {
            along
        };
        (self.span.0 - x).max(x - self.span.1).max(0.0) * self.pace
    }

    /// Says whether an earlier arrival could stop, walk here and get up to speed in less time. That
    /// one can take every link that this can, but for those that have no room for a run-up.
    #[inline]
    fn visit(&self, landing: &Landing, labels: &mut Labels) -> bool {
        let (along, cost) = (landing.arrival.along, landing.label.cost);
        let (search, first) = (labels.search, &mut labels.visits[landing.platform.index()]);
        if first.search == search {
            let walk = (first.along - along).abs() / landing.gait.speed;
            return self.areas.is_empty() && first.cost + walk + landing.catch_up() <= cost;
        } else if landing.arrival.settles {
            *first = Visit {
                search,
                along,
                cost,
            };
        }
        false
    }

    #[inline]
    fn try_finishing(&self, landing: &Landing, best: &mut Option<Finish>) {
        let &Landing {
            node,
            label,
            platform: id,
            arrival,
            ..
        } = landing;
        let platform = &self.graph.platforms[id];
        let is_met = |target: &&Target| match target.means {
            Means::Link(link) => link.index() == node,
            _ => target.spot.platform == id,
        };
        let exact = self
            .targets
            .iter()
            .filter(is_met)
            .map(|&target| (target, 0.0));
        let near = self
            .nearest_to
            .iter()
            .enumerate()
            .filter(|_| !platform.is_moving())
            .map(|(index, &goal)| {
                let (along, miss) = platform.nearest(self.graph.point_of(goal));
                (
                    Target {
                        goal: index,
                        spot: self.graph.spot(id, along),
                        means: Means::Standing,
                    },
                    miss + 1.0,
                )
            });
        for (target @ Target { spot, .. }, miss) in exact.chain(near) {
            let walk = landing.time_to_stop_at(spot.along);
            let hop = if target.means == Means::Hop {
                self.graph.profile().best_arc().time_down_to(0.0)
                    + self.preferences.toll_for_moves(Moves::JUMP)
            } else {
                0.0
            };
            let cost = label.cost + walk + hop + self.areas.on_foot(id, arrival.along, spot.along);
            if cost < f32::INFINITY && best.is_none_or(|best| (miss, cost) < (best.miss, best.cost))
            {
                *best = Some(Finish {
                    node,
                    target,
                    seconds: label.seconds + walk,
                    miss,
                    cost,
                });
            }
        }
    }

    /// Tries the platform's links, which are in order along it, outward from the landing. Each way
    /// it stops where another landing has walked by sooner, or one long floor would cost the square
    /// of its length. Returns how many links it looked at.
    #[inline]
    fn expand(&self, landing: &Landing, is_beaten: bool, labels: &mut Labels) -> usize {
        let (Landing { arrival, gait, .. }, links) = (landing, &self.graph.links);
        let range = self.graph.range_from(landing.platform);
        let pace = gait.speed.recip();
        let (search, cost) = (labels.search, landing.label.cost);
        // Most links are ruled out by this alone, so it is kept small.
        let may_gain = |link: &Link, known: &Label| {
            let least = cost + link.seconds + (link.take_off.along - arrival.along).abs() * pace
                - landing.saved(link.take_off.along);
            !(is_beaten && link.take_off.has_room) && (known.search != search || least < known.cost)
        };
        if range.len() <= FEW_LINKS {
            for (next, link) in range.clone().zip(&links[range.clone()]) {
                if may_gain(link, &labels.nodes[next]) {
                    self.relax(landing, next, labels);
                }
            }
            return range.len();
        }
        let is_behind = |link: &Link| link.take_off.along < arrival.along;
        let middle = range.start + links[range.clone()].partition_point(is_behind);
        // Past this distance, how it landed no longer tells on how it comes to a take-off.
        let far = 2.0 * (gait.run_up(0.0) + gait.slide(gait.speed.max(arrival.speed.abs())))
            + landing
                .dash
                .map_or(self.graph.profile().unit, |dash| dash.room);
        let (can_walk, mut looked_at) = (arrival.settles && self.areas.is_empty(), 0);
        let mut goes_on = |next: usize| {
            let link = &links[next];
            let distance = link.take_off.along - arrival.along;
            looked_at += 1;
            if distance.abs() > far && (can_walk || is_beaten) {
                let cost = landing.label.cost + landing.time_to_stop_at(link.take_off.along);
                let walked = &mut labels.of(next).walked;
                let turn = if *walked * distance < 0.0 {
                    landing.catch_up()
                } else {
                    0.0
                };
                if is_beaten || walked.abs() + turn <= cost + SOONER {
                    return false;
                } else if cost < walked.abs() {
                    *walked = cost.copysign(distance);
                }
            }
            if may_gain(link, &labels.nodes[next]) {
                self.relax(landing, next, labels);
            }
            true
        };
        (middle..range.end).all(&mut goes_on);
        (range.start..middle).rev().all(&mut goes_on);
        looked_at
    }

    #[inline]
    fn relax(&self, landing: &Landing, next: usize, labels: &mut Labels) {
        let &Landing {
            node,
            label,
            arrival,
            gait,
            ..
        } = landing;
        let (link, known) = (&self.graph.links[next], labels.of(next));
        // A pilot that is making for a departure does not dash.
        let saved = if link.moves.has(Moves::RIDE) {
            0.0
        } else {
            landing.saved(link.take_off.along)
        };
        let Some(mut seconds) = arrival.time_to(&link.take_off, gait) else {
            return;
        };
        if link.moves.has(Moves::RIDE)
            && let Some(timetable) = link.detail.timetable
        {
            let now = self.time + f64::from(label.seconds);
            seconds = (timetable.next(now + f64::from(seconds + IN_HAND)) - now) as f32;
        }
        seconds += link.seconds - saved;
        let mut cost = label.cost + seconds + self.preferences.toll_for(link) + (self.doubt)(link);
        if !self.areas.is_empty() {
            cost += self.areas.by_link(link, arrival.along);
        }
        if cost < known.cost {
            (known.parent, known.cost, known.seconds) =
                (node as u32, cost, label.seconds + seconds);
            labels.push(next, cost + self.estimate(link.to, link.arrival.along));
        }
    }
}
