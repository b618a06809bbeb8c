use super::area::Area;
use super::metric::{Length, Metric};
use crate::Cell;

/// The cells at which a search may end.
#[derive(Clone, Debug)]
pub(super) struct Goals {
    /// Sorted, so that the order in which they were given changes nothing.
    cells: Vec<Cell>,
    bounds: Area,
}

impl Goals {
    /// Up to this many, it pays to look at each goal from each node.
    pub(super) const FEW: usize = 16;

    pub(super) fn new() -> Self {
        Self {
            cells: Vec::with_capacity(2 * Self::FEW),
            bounds: Area::default(),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.clear();
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.cells.dedup();
        if let Some((&first, rest)) = self.cells.split_first() {
            self.bounds = Area::new(first, first);
            rest.iter().for_each(|&cell| self.bounds.include(cell));
        }
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(super) fn bounds(&self) -> Area {
        self.bounds
    }

    #[inline]
    pub(super) fn are_few(&self) -> bool {
        self.cells.len() <= Self::FEW
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// No more than the distance to the nearest goal, and 0 on a goal.
    #[inline]
    pub(super) fn estimate(&self, metric: Metric, cell: Cell) -> Length {
        match self.cells[..] {
            [goal] => metric.between(cell, goal),
            _ if self.are_few() => {
                let distances = self.cells.iter().map(|&goal| metric.between(cell, goal));
                distances.min().unwrap_or(0)
            }
            _ => metric.between(cell, self.bounds.nearest_to(cell)),
        }
    }
}
