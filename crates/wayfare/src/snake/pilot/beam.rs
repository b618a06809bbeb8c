//! A beam search along the [streets](super::streets), one step of time after another.
//!
//! A plain shortest-path search will not do: the body leaves cells as time passes, and what a trail
//! may do next depends on all that it has touched. So every trail carries its own set of places,
//! and the cheapest is kept for each cell and time.

use super::streets::{Place, Step, Streets};
use crate::Cell;

/// How many steps longer than the first way to food a cheaper one may be.
const PATIENCE: u32 = 16;

/// Coming back along the body's side uses up cells that would be slow to reach later, so it is
/// free. Favouring it keeps the free cells together, and saves an eighth of a game's steps.
fn price(step: Step) -> u32 {
    match step {
        Step::Back => 0,
        Step::Stay => 8,
        Step::Leave | Step::Rim => 9,
    }
}

/// What to search for.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub head: Place,
    /// For each place, the number of steps after which the body will have left it.
    pub until: &'a [u32],
    /// The body is off the streets, so it is merely in the way. So is food, which would keep the
    /// tail from leaving in time.
    pub joining: bool,
    /// For each cell, whether it holds food.
    pub food: &'a [bool],
    /// When there are too many trails, those nearest to here are kept.
    pub lure: Cell,
    /// The most steps in a trail.
    pub horizon: u32,
    /// The most trails of one length.
    pub width: usize,
    /// The most trails in all.
    pub budget: usize,
}

#[derive(Clone, Copy, Debug)]
struct Trail {
    cell: Place,
    /// The trail one step shorter, by its index.
    previous: u32,
    cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Beam {
    /// In order of length.
    trails: Vec<Trail>,
    /// For each of the longest trails, a bit for every place that it touches.
    touched: Vec<u64>,
    spare: Vec<u64>,
    /// For each cell, the index of the last trail to end on it. It may be an earlier search's.
    latest: Vec<u32>,
}

impl Beam {
    /// The cells, last first and head included, of the cheapest trail to food, or else of the
    /// most promising of the longest. There are none if every trail came to a dead end.
    pub fn search(&mut self, streets: &Streets, errand: Errand) -> impl Iterator<Item = Place> {
        self.latest.resize(streets.junctions.len(), 0);
        self.trails.clear();
        self.trails.push(Trail {
            cell: errand.head,
            previous: u32::MAX,
            cost: 0,
        });
        self.touched.clear();
        self.touched.resize(streets.words(), 0);
        if errand.joining {
            touch(&mut self.touched, streets.touched(errand.head));
        }
        let promise = |trail: &Trail| {
            let Cell { x, y } = streets.cell(trail.cell) - errand.lure;
            (x.abs() + y.abs(), trail.cost, trail.cell)
        };
        let (mut first, mut time, mut horizon) = (0, 0, errand.horizon);
        let mut fed: Option<Trail> = None;
        while time < horizon && first < self.trails.len() && first < errand.budget {
            let end = self.trails.len();
            self.extend(streets, &errand, first, time);
            if self.trails.len() - end > errand.width {
                self.trails[end..].sort_unstable_by_key(promise);
                self.trails.truncate(end + errand.width);
            }
            self.inherit(streets, first, end);
            (first, time) = (end, time + 1);
            for trail in &self.trails[first..] {
                if errand.food[trail.cell as usize] && fed.is_none_or(|best| trail.cost < best.cost)
                {
                    (fed, horizon) = (Some(*trail), horizon.min(time + PATIENCE));
                }
            }
        }
        let last = fed.or_else(|| self.trails[first..].iter().copied().min_by_key(promise));
        let back = move |trail: &Trail| self.trails.get(trail.previous as usize).copied();
        std::iter::successors(last, back).map(|trail| trail.cell)
    }

    /// Adds every step from the trails that begin at index `first`, which have taken `time` steps.
    fn extend(&mut self, streets: &Streets, errand: &Errand, first: usize, time: u32) {
        let end = self.trails.len();
        let covered = |place: Place| errand.until[place as usize] > time;
        for (index, bits) in (first..end).zip(self.touched.chunks_exact(streets.words())) {
            let Trail { cell, cost, .. } = self.trails[index];
            if errand.food[cell as usize] {
                continue;
            }
            let own = |place: Place| bits[place as usize / 64] >> (place % 64) & 1 == 1;
            let taken = |place| own(place) || !errand.joining && covered(place);
            for (cell, step) in streets.steps(cell, taken).into_iter().flatten() {
                if errand.joining && (covered(cell) || errand.food[cell as usize]) {
                    continue;
                }
                let trail = Trail {
                    cell,
                    previous: index as u32,
                    cost: cost + price(step),
                };
                let latest = &mut self.latest[cell as usize];
                match self.trails[end..].get_mut((*latest as usize).wrapping_sub(end)) {
                    Some(rival) if rival.cell == cell && rival.cost <= trail.cost => {}
                    Some(rival) if rival.cell == cell => *rival = trail,
                    _ => {
                        *latest = self.trails.len() as u32;
                        self.trails.push(trail);
                    }
                }
            }
        }
    }

    /// Gives each trail from index `end` on the places of the one that it grew from, and its own.
    fn inherit(&mut self, streets: &Streets, first: usize, end: usize) {
        let (words, grown) = (streets.words(), &self.trails[end..]);
        // A lone trail needs no copy, which makes a beam of one quick on a board of any size.
        if (end - first, grown.len()) != (1, 1) {
            self.spare.clear();
            for trail in grown {
                let start = (trail.previous as usize - first) * words;
                self.spare
                    .extend_from_slice(&self.touched[start..][..words]);
            }
            std::mem::swap(&mut self.touched, &mut self.spare);
        }
        for (trail, bits) in grown.iter().zip(self.touched.chunks_exact_mut(words)) {
            touch(bits, streets.touched(trail.cell));
        }
    }
}

#[inline]
fn touch(bits: &mut [u64], places: [Place; 3]) {
    for place in places {
        bits[place as usize / 64] |= 1 << (place % 64);
    }
}
