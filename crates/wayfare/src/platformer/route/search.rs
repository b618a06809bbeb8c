//! A* over links, where getting from a landing to the next take-off is priced by the place and
//! speed of both. So run-ups, and chains that never stop, are planned.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::areas::Areas;
use super::{Budget, Goal, Means, Origin, Preferences, Target};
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

/// The best way found to a node: the end of one link, or an origin.
#[derive(Clone, Copy, Debug, Default)]
struct Label {
    /// The search that wrote it, so that nothing needs clearing.
    search: u32,
    parent: u32,
    cost: f32,
    seconds: f32,
    /// The least cost of walking to this link's take-off from far off, with the sign of that walk.
    walked: f32,
}

/// The first arrival on a platform that could stop there.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    along: f32,
    cost: f32,
}

/// The memory that searches reuse.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    search: u32,
    /// One for each link, and then one for each origin.
    nodes: Vec<Label>,
    visits: Vec<Visit>,
    /// The bits of an estimate, which order as it does, above a node.
    open: BinaryHeap<Reverse<u64>>,
}

impl Labels {
    fn begin(&mut self, nodes: usize, platforms: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
        self.nodes
            .resize(nodes.max(self.nodes.len()), Label::default());
        self.visits
            .resize(platforms.max(self.visits.len()), Visit::default());
        self.open.clear();
    }

    #[inline]
    fn of(&mut self, node: usize) -> &mut Label {
        let label = &mut self.nodes[node];
        if label.search != self.search {
            (label.search, label.cost, label.walked) = (self.search, f32::INFINITY, f32::INFINITY);
        }
        label
    }

    #[inline]
    fn push(&mut self, node: usize, estimate: f32) {
        self.open
            .push(Reverse(u64::from(estimate.to_bits()) << 32 | node as u64));
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, f32)> {
        let Reverse(bits) = self.open.pop()?;
        Some((bits as u32 as usize, f32::from_bits((bits >> 32) as u32)))
    }

    pub fn parent(&self, node: usize) -> usize {
        self.nodes[node].parent as usize
    }

    /// For each platform, whether the last search could stop on it.
    pub fn has_platforms(&self) -> impl Iterator<Item = bool> {
        self.visits.iter().map(|visit| visit.search == self.search)
    }

    /// For each node, whether the last search got to it.
    pub fn has_nodes(&self) -> impl Iterator<Item = bool> {
        let is_reached = |label: &Label| label.search == self.search && label.cost.is_finite();
        self.nodes.iter().map(is_reached)
    }
}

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
}

impl Landing<'_> {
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
        Self {
            graph,
            time: seen.time,
            preferences,
            areas: Areas::new(graph, preferences, seen.position),
            targets,
            nearest_to,
            doubt,
            span: span.unwrap_or((f32::MIN, f32::MAX)),
            pace: graph.top_speed.recip(),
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
            gait,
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
            let walk = gait.time_to_stop_at(spot.along - arrival.along, arrival.speed);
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
        let try_link = |next: usize, labels: &mut Labels| {
            if !(is_beaten && links[next].take_off.has_room) {
                self.relax(landing, next, labels);
            }
        };
        if range.len() <= FEW_LINKS {
            range.clone().for_each(|next| try_link(next, labels));
            return range.len();
        }
        let is_behind = |link: &Link| link.take_off.along < arrival.along;
        let middle = range.start + links[range.clone()].partition_point(is_behind);
        // Past this distance, how it landed no longer tells on how it comes to a take-off.
        let far = 2.0 * (gait.run_up(0.0) + gait.slide(gait.speed.max(arrival.speed.abs())))
            + self.graph.profile().unit;
        let (can_walk, mut looked_at) = (arrival.settles && self.areas.is_empty(), 0);
        let mut goes_on = |next: usize| {
            let link = &links[next];
            let distance = link.take_off.along - arrival.along;
            looked_at += 1;
            if distance.abs() > far && (can_walk || is_beaten) {
                let cost = landing.label.cost + gait.time_to_stop_at(distance, arrival.speed);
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
            try_link(next, labels);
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
        let walk = (link.take_off.along - arrival.along).abs() / gait.speed;
        if label.cost + walk + link.seconds >= known.cost {
            return;
        }
        let Some(mut seconds) = arrival.time_to(&link.take_off, gait) else {
            return;
        };
        if link.moves.has(Moves::RIDE)
            && let Some(timetable) = link.detail.timetable
        {
            let now = self.time + f64::from(label.seconds);
            seconds = (timetable.next(now + f64::from(seconds + IN_HAND)) - now) as f32;
        }
        seconds += link.seconds;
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
