use super::Budget;
use super::chains::Chains;
use super::corners::{Corners, Lookout};
use super::entrances::Entrances;
use super::labelling::{BYTES_PER_ENTRY, Road, Signpost, Tagged, label};
use crate::grid::Footing;
use crate::path::area::Spot;
use crate::path::jump::Scanner;
use crate::path::legs::{Leg, diagonal_part};
use crate::path::metric::{Length, Metric};
use crate::{Cell, Direction};

/// For each corner, a few hubs such that any two corners share one on a shortest path.
pub(in crate::path) struct Hubs {
    metric: Metric,
    entrances: Entrances,
    corners: Vec<Labelled>,
    /// All labels end to end, each by rank.
    entries: Vec<Tagged>,
    /// For each entry, its first signpost.
    first_signposts: Vec<u32>,
    signposts: Vec<Signpost>,
}

#[derive(Clone, Copy)]
struct Labelled {
    spot: Spot,
    first_entry: u32,
    end_entry: u32,
}

/// A searcher's table of the start's distance to each hub.
#[derive(Clone, Debug, Default)]
pub(in crate::path) struct Meeting {
    /// From the top: the round, a length, and which of the start's entrances gives it.
    by_hub: Vec<u64>,
    /// It falls with each query, so that what earlier ones wrote looks too long.
    round: u64,
}

const ENTRANCE_BITS: u32 = Entrances::MOST.ilog2();
const ROUND_SHIFT: u32 = 56;
const FIRST_ROUND: u64 = 254;

impl Hubs {
    /// Fewer hubs a corner than this are never seen on a map that is large enough to matter.
    const LEAST_LABEL: usize = 16;

    pub(super) fn build(footing: &Footing, metric: Metric, budget: &mut Budget) -> Option<Self> {
        let most = (budget.bytes / (Self::LEAST_LABEL * BYTES_PER_ENTRY) as u64)
            .min(Tagged::TAGS as u64 - 1) as usize;
        let corners = Corners::find(footing, most, budget)?;
        budget.spend(0, corners.all.len() * size_of::<Labelled>())?;
        let entrances = Entrances::build(&corners, budget)?;
        let roads = roads(&corners, metric, budget)?;
        let spots: Vec<Spot> = corners
            .all
            .iter()
            .map(|corner| Spot::new(corner.cell))
            .collect();
        let (labels, mut signposts) = label(&spots, &roads, budget)?;
        signposts.shrink_to_fit();
        let mut hubs = Self {
            metric,
            entrances,
            corners: Vec::with_capacity(spots.len()),
            entries: Vec::with_capacity(signposts.len()),
            first_signposts: Vec::with_capacity(signposts.len()),
            signposts,
        };
        for (spot, label) in spots.into_iter().zip(labels) {
            let first_entry = hubs.entries.len() as u32;
            hubs.entries.extend(label.hubs);
            hubs.first_signposts.extend(label.signposts);
            hubs.corners.push(Labelled {
                spot,
                first_entry,
                end_entry: hubs.entries.len() as u32,
            });
        }
        Some(hubs)
    }

    /// Writes the legs of the shortest path to any of the goals, and returns its length.
    #[inline]
    pub(in crate::path) fn route(
        &self,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        scanner: Scanner<'_>,
        meeting: &mut Meeting,
        legs: &mut Vec<Leg>,
    ) -> Option<Length> {
        let origin = self.spread(start, meeting);
        let entrances = self.entrances.of(start);
        let mut shortest = Length::MAX;
        for goal in goals {
            let (sum, exit) = self.gather(goal, meeting);
            let length = (sum - origin) >> ENTRANCE_BITS;
            if sum >> ROUND_SHIFT == meeting.round && length < shortest {
                shortest = length;
                self.unpack(entrances[sum as usize % Entrances::MOST], exit, goal, legs);
            }
            // Hubs cover every path that passes an entrance of each end. Any other is a single
            // leg from the start, or from the goal to one of the start's entrances.
            let is_leg = |from, to| scanner.is_clear(from, from + diagonal_part(from, to), to);
            for &corner in entrances {
                let corner = self.corners[corner as usize].spot.cell();
                let length = self.metric.between(start, corner) + self.metric.between(corner, goal);
                if length < shortest && is_leg(goal, corner) {
                    shortest = length;
                    legs.clear();
                    legs.extend([Leg::new(corner, true), Leg::new(goal, false)]);
                }
            }
            if self.metric.between(start, goal) < shortest && is_leg(start, goal) {
                shortest = self.metric.between(start, goal);
                legs.clear();
                legs.push(Leg::new(goal, true));
            }
        }
        (shortest < Length::MAX).then_some(shortest)
    }

    /// Notes the start's distance to each of its hubs, and returns what those count from.
    #[inline]
    fn spread(&self, start: Cell, meeting: &mut Meeting) -> u64 {
        if meeting.round == 0 || meeting.by_hub.len() < self.corners.len() {
            meeting.by_hub.clear();
            meeting
                .by_hub
                .resize(self.corners.len(), FIRST_ROUND << ROUND_SHIFT);
            meeting.round = FIRST_ROUND;
        }
        meeting.round -= 1;
        let (origin, by_hub) = (meeting.round << ROUND_SHIFT, &mut meeting.by_hub[..]);
        for (number, &corner) in (0..).zip(self.entrances.of(start)) {
            let corner = self.corners[corner as usize];
            let entered =
                origin + (self.metric.between(start, corner.spot.cell()) << ENTRANCE_BITS) + number;
            for hub in self.label(corner) {
                let known = &mut by_hub[hub.tag()];
                *known = (*known).min(entered + (hub.length() << ENTRANCE_BITS));
            }
        }
        origin
    }

    /// The least sum of the start's and the goal's distances to a hub, and the goal's entry there.
    #[inline]
    fn gather(&self, goal: Cell, meeting: &Meeting) -> (u64, usize) {
        let mut best = (u64::MAX, self.corners.first().copied());
        for &corner in self.entrances.of(goal) {
            let corner = self.corners[corner as usize];
            let left = self.metric.between(goal, corner.spot.cell()) << ENTRANCE_BITS;
            let sum = self
                .sums(corner, meeting)
                .min()
                .unwrap_or(u64::MAX)
                .saturating_add(left);
            best = std::hint::select_unpredictable(sum < best.0, (sum, Some(corner)), best);
        }
        let entry = best.1.map_or(0, |corner| {
            let left = self.metric.between(goal, corner.spot.cell()) << ENTRANCE_BITS;
            let place = self
                .sums(corner, meeting)
                .position(|sum| sum + left == best.0);
            corner.first_entry as usize + place.unwrap_or(0)
        });
        (best.0, entry)
    }

    #[inline]
    fn sums(&self, corner: Labelled, meeting: &Meeting) -> impl Iterator<Item = u64> {
        let hubs = self.label(corner).iter();
        hubs.map(|hub| meeting.by_hub[hub.tag()] + (hub.length() << ENTRANCE_BITS))
    }

    #[inline]
    fn label(&self, corner: Labelled) -> &[Tagged] {
        &self.entries[corner.first_entry as usize..corner.end_entry as usize]
    }

    /// Follows the signposts to the hub from both sides.
    #[inline]
    fn unpack(&self, entrance: u32, exit_entry: usize, goal: Cell, legs: &mut Vec<Leg>) {
        let (entrance, hub) = (
            self.corners[entrance as usize],
            self.entries[exit_entry].tag(),
        );
        let place = self
            .label(entrance)
            .partition_point(|entry| entry.tag() < hub);
        let first = |entry: usize| self.signposts[self.first_signposts[entry] as usize];
        let (mut outward, mut inward) = (
            first(entrance.first_entry as usize + place),
            first(exit_entry),
        );

        legs.clear();
        legs.push(Leg {
            to: entrance.spot,
            diagonal_first: true,
        });
        while let Some((next, leg)) = outward.next(&self.signposts) {
            legs.push(leg);
            outward = next;
        }
        let half = legs.len();
        legs.push(Leg::new(goal, false));
        while let Some((next, leg)) = inward.next(&self.signposts) {
            legs.push(Leg {
                to: inward.spot,
                diagonal_first: !leg.diagonal_first,
            });
            inward = next;
        }
        legs[half..].reverse();
    }
}

/// The legs between corners that a shortest path can take, both ways.
fn roads(corners: &Corners<'_>, metric: Metric, budget: &mut Budget) -> Option<Vec<Vec<Road>>> {
    let mut roads = vec![Vec::new(); corners.all.len()];
    for heading in Direction::DIAGONAL {
        let pave = |chains: &mut Chains, index, found| {
            let from = corners.number_at(index);
            let corner = corners.all[from as usize];
            for to in chains
                .items(found)
                .filter(|_| corner.is_rounded_on(heading))
            {
                let length = metric.between(corner.cell, corners.all[to as usize].cell);
                roads[from as usize].push(Road {
                    to,
                    length,
                    diagonal_first: true,
                });
                roads[to as usize].push(Road {
                    to: from,
                    length,
                    diagonal_first: false,
                });
            }
        };
        corners.sweep(
            heading,
            Lookout::Corners,
            &mut Chains::default(),
            budget,
            pave,
        )?;
    }
    for roads in &mut roads {
        roads.sort_by_key(|road| road.to);
        roads.dedup_by_key(|road| road.to);
    }
    Some(roads)
}
