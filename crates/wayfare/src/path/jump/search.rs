use super::Scanner;
use super::graph::{Graph, MOST_EDGES, START, UNREACHED};
use crate::path::Progress;
use crate::path::found::span;
use crate::path::goals::Goals;
use crate::path::legs::{Leg, diagonal_part};
use crate::path::metric::{Length, Metric};
use crate::path::queue::Queue;
use crate::{Cell, Grid};

/// A* from corner to corner, for one body size and corner rule.
#[derive(Clone, Debug, Default)]
pub(in crate::path) struct JumpSearch {
    graph: Graph,
    /// Buckets of a tenth of a step. Wider ones have noisy maps expand many corners twice.
    queue: Queue<22, false>,
    /// What the current search counts lengths from. It falls with each search, so that all that
    /// earlier ones wrote looks too long and needs no clearing.
    origin: Length,
    /// The shortest path so far: its length, its last corner and its goal.
    best: (Length, u32, Cell),
    /// How many edges the current search has followed.
    followed: usize,
}

/// More than the length of any path at cost 1.
const ORIGIN_STEP: Length = 1 << 53;

impl JumpSearch {
    #[inline]
    pub(in crate::path) fn begin(&mut self, grid: &Grid, size: u8, start: Cell) {
        let graph = &mut self.graph;
        graph.catch_up(grid, size);
        graph.move_start(start);
        if self.origin < ORIGIN_STEP {
            graph
                .corners
                .iter_mut()
                .for_each(|corner| corner.reached = UNREACHED);
            graph
                .fans
                .iter_mut()
                .for_each(|fan| fan.queued = Length::MAX);
            self.origin = UNREACHED;
        }
        self.origin -= ORIGIN_STEP;
        (self.best, self.followed) = ((Length::MAX, START, start), 0);
        graph.corners[START as usize].reached = self.origin;
        graph.fans[START as usize].queued = self.origin << 1;
        self.queue.reset();
        self.queue.reserve(graph.fans.capacity());
        self.queue.push(0, START);
    }

    pub(in crate::path) fn run(
        &mut self,
        scanner: Scanner<'_>,
        metric: Metric,
        goals: &Goals,
        estimate: impl Fn(Cell) -> Length,
        budget: &mut u64,
    ) -> Progress {
        let (graph, queue, origin) = (&mut self.graph, &mut self.queue, self.origin);
        // A tie can be dropped only if the way that is kept is as taut as the other.
        let keeps_ties = metric.has_slack();
        while *budget > 0 && self.followed <= MOST_EDGES {
            let Some(index) = queue.pop_below(self.best.0) else {
                return if self.best.0 == Length::MAX {
                    Progress::Exhausted
                } else {
                    Progress::Found
                };
            };
            let fan = &mut graph.fans[index as usize];
            let parent = fan.corner;
            let corner = graph.corners[parent as usize];
            let (here, reached) = (corner.spot.cell(), corner.reached);
            if fan.queued != reached << 1
                || self.best.0 != Length::MAX && reached - origin + estimate(here) >= self.best.0
            {
                continue;
            }
            fan.queued |= 1;
            if !fan.is_scanned {
                graph.scan(index, scanner);
            }
            let fan = graph.fans[index as usize];

            if fan.area.overlaps(goals.bounds()) {
                for &goal in goals
                    .cells()
                    .iter()
                    .filter(|&&goal| fan.area.contains(goal))
                {
                    let length = reached - origin + metric.between(here, goal);
                    let bend = here + diagonal_part(here, goal);
                    if length < self.best.0 && scanner.is_clear(here, bend, goal) {
                        self.best = (length, parent, goal);
                    }
                }
            }

            for edge in &graph.edges[fan.edges()] {
                let cell = edge.to.cell();
                let length = reached + metric.between(here, cell);
                let corner = &mut graph.corners[edge.corner as usize];
                if length < corner.reached + Length::from(keeps_ties) {
                    let next = &mut graph.fans[edge.fan as usize];
                    if keeps_ties && next.queued >> 1 == length {
                        continue;
                    }
                    (corner.reached, corner.parent) = (length, parent);
                    next.queued = length << 1;
                    let leads_nowhere = next.is_scanned
                        & (next.edge_count == 0)
                        & !next.area.overlaps(goals.bounds());
                    if !leads_nowhere {
                        queue.push(length - origin + estimate(cell), edge.fan);
                    }
                }
            }
            // The charge is for scanning the fan, known or not, so that a search takes as many
            // calls on a new searcher as on an old one.
            let scanning = span(fan.area.min(), fan.area.max()) as u32 / 8 + 1;
            let work = fan.edge_count + scanning * u32::from(fan.edge_count > 0);
            self.followed += fan.edge_count as usize;
            *budget = budget.saturating_sub(work.into());
        }
        Progress::Working
    }

    /// Whether the search has stopped for good, as the map has too many corners to remember.
    pub(in crate::path) fn is_swamped(&self) -> bool {
        self.followed > MOST_EDGES
    }

    /// Writes the legs of the path that was found, and returns its length.
    #[inline]
    pub(in crate::path) fn trace(&self, legs: &mut Vec<Leg>) -> Length {
        let (length, mut corner, goal) = self.best;
        legs.clear();
        legs.push(Leg::new(goal, true));
        while corner != START {
            let passed = self.graph.corners[corner as usize];
            legs.push(Leg {
                to: passed.spot,
                diagonal_first: true,
            });
            corner = passed.parent;
        }
        legs.reverse();
        length
    }
}
