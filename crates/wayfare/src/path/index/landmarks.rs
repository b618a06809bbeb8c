use super::Budget;
use crate::grid::{Footing, Surface};
use crate::path::cells::CellSearch;
use crate::path::goals::Goals;
use crate::path::metric::Length;
use crate::{Cell, Grid, Movement, Random};

/// Each cell's distance from a few far-flung cells (Goldberg and Harrelson, 2005). Two cells are
/// at least as far apart as their distances from any landmark differ.
///
/// On a map of one cost, lengths are as if that cost were 1, which is how jumps count them.
pub(in crate::path) struct Landmarks {
    /// By the footing's index, in units, rounded down. Outside the landmarks' region all are 0.
    distances: Vec<[i16; COUNT]>,
    unit: Length,
    stride: usize,
}

const COUNT: usize = 16;

impl Landmarks {
    pub(super) fn price(footing: &Footing) -> Budget {
        const WORK_PER_CELL: u64 = 22;
        let cells = footing.costs().len() as u64;
        Budget {
            work: cells * (COUNT as u64 + 1) * WORK_PER_CELL,
            bytes: cells * size_of::<[i16; COUNT]>() as u64,
        }
    }

    /// Starts in the largest region, and puts each landmark as far as can be from those before.
    pub(super) fn build(grid: &Grid, movement: Movement) -> Option<Self> {
        let (surface, footing) = (
            Surface::new(grid, movement.into()).ok()?,
            grid.footing(movement.size),
        );
        let cost = Length::from(footing.one_cost().unwrap_or(1));
        let mut search = CellSearch::default();
        let mut next = in_largest_region(footing, movement)?;
        let mut landmarks = Self {
            distances: vec![[0; COUNT]; footing.costs().len()],
            unit: 0,
            stride: footing.stride(),
        };
        let mut from_nearest = vec![i16::MAX; footing.costs().len()];
        // The first flood only finds an edge of the region, and a bound on all distances.
        for landmark in [None].into_iter().chain((0..COUNT).map(Some)) {
            search.begin(surface, next, &Goals::new(), false);
            search.run(surface, &Goals::new(), None, &mut { u64::MAX });
            let reached =
                (0..from_nearest.len()).filter_map(|index| Some((search.length_at(index)?, index)));
            let Some(landmark) = landmark else {
                let (furthest, index) = reached.max()?;
                (landmarks.unit, next) = (
                    2 * furthest / cost / i16::MAX as Length + 1,
                    footing.cell(index),
                );
                continue;
            };
            let mut loneliest = (0, footing.index(next));
            for (length, index) in reached {
                let distance = i16::try_from(length / (landmarks.unit * cost)).unwrap_or(i16::MAX);
                landmarks.distances[index][landmark] = distance;
                from_nearest[index] = from_nearest[index].min(distance);
                loneliest = loneliest.max((from_nearest[index], index));
            }
            next = footing.cell(loneliest.1);
        }
        Some(landmarks)
    }

    /// A lower bound on the distance from any cell to this goal, on a map of one cost.
    #[inline]
    pub(in crate::path) fn either_way(&self, goal: Cell) -> impl Fn(Cell) -> Length {
        self.estimator(goal, |here, there| (here - there).max(there - here))
    }

    /// The same where costs differ. There a way costs more or less than the way back, so only
    /// landmarks behind the cell tell anything.
    #[inline]
    pub(in crate::path) fn one_way(&self, goal: Cell) -> impl Fn(Cell) -> Length {
        self.estimator(goal, |here, there| there - here)
    }

    #[inline]
    fn estimator(&self, goal: Cell, gap: impl Fn(i16, i16) -> i16) -> impl Fn(Cell) -> Length {
        let of = |cell: Cell| &self.distances[Footing::index_by(self.stride, cell)];
        let goal = *of(goal);
        move |cell| {
            let gaps = of(cell)
                .iter()
                .zip(goal)
                .map(|(&here, there)| gap(here, there));
            // Rounding can widen a gap by up to one unit.
            (gaps.fold(1, i16::max) - 1) as Length * self.unit
        }
    }
}

/// An open cell of the region that holds most of a sample of them.
fn in_largest_region(footing: &Footing, movement: Movement) -> Option<Cell> {
    let mut random = Random::new(0);
    let costs = footing.costs();
    let sample: Vec<Cell> = (0..64)
        .filter_map(|_| {
            (random.below(costs.len())..costs.len()).find(|&index| !costs[index].is_wall())
        })
        .map(|index| footing.cell(index))
        .collect();
    let company = |&&cell: &&Cell| {
        sample
            .iter()
            .filter(|&&other| footing.connected(cell, other, movement.squeezes()))
            .count()
    };
    sample.iter().max_by_key(company).copied()
}
