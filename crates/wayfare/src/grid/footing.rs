use super::regions::Connectivity;
use super::{BitGrid, BitRows, Cost};
use crate::Cell;

/// Where a body of one size can stand, and what it pays there.
///
/// To a search, a large body on the map is a single cell on its footing.
#[derive(Clone, Debug)]
pub(crate) struct Footing {
    width: usize,
    height: usize,
    /// Row by row, inside a frame of walls one cell thick.
    costs: Vec<Cost>,
    open: BitGrid,
    /// How many cells have each cost.
    census: Box<[u32; 256]>,
    /// The least and greatest cost of any open cell.
    cost_range: (u8, u8),
    /// Without and with squeezing between corners.
    connectivity: [Connectivity; 2],
}

impl Footing {
    pub(super) fn from_fn(width: usize, height: usize, mut cost: impl FnMut(Cell) -> Cost) -> Self {
        let mut costs = vec![Cost::WALL; (width + 2) * (height + 2)];
        let mut rows = BitRows::zeroed(width, height);
        let mut census = Box::new([0; 256]);
        for (y, row) in (0..height as i32).zip(costs.chunks_mut(width + 2).skip(1)) {
            let row = &mut row[1..=width];
            for (x, slot) in (0..).zip(row.iter_mut()) {
                *slot = cost(Cell::new(x, y));
            }
            let first_word = rows.position(Cell::new(0, y)) / 64;
            for (index, cells) in (first_word..).zip(row.chunks(64)) {
                let open = cells.iter().rev().map(|cost| u64::from(!cost.is_wall()));
                let word = open.fold(0, |word, bit| word << 1 | bit);
                rows.set_word(index, word);
                // Counting plain ground a word at a time keeps the usual map quick to build.
                if cells.iter().fold(0, |any, cost| any | cost.get()) <= 1 {
                    census[1] += word.count_ones();
                } else {
                    let open = cells.iter().filter(|cost| !cost.is_wall());
                    open.for_each(|cost| census[usize::from(cost.get())] += 1);
                }
            }
        }
        Self {
            width,
            height,
            costs,
            open: BitGrid::new(rows, width, height),
            cost_range: cost_range(&census),
            census,
            connectivity: Default::default(),
        }
    }

    /// The footing of a body `size` cells a side on this ground.
    pub(super) fn for_body(&self, size: u8) -> Self {
        // Each pass takes in the cells to the right, then below. The frame stops a body at the
        // edge, so it does no harm that a pass reads on into the next row.
        let mut costs = self.costs.clone();
        let mut ahead = Vec::new();
        for step in [1, self.stride()] {
            let mut covered = 1;
            while covered < usize::from(size) {
                let gain = covered.min(usize::from(size) - covered);
                ahead.clear();
                ahead.extend_from_slice(costs.get(gain * step..).unwrap_or_default());
                ahead.resize(costs.len(), Cost::WALL);
                for (cost, &further) in costs.iter_mut().zip(&ahead) {
                    *cost = cost.dearer(further);
                }
                covered += gain;
            }
        }
        Self::from_fn(self.width, self.height, |cell| costs[self.index(cell)])
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32 as usize) < self.width && (cell.y as u32 as usize) < self.height
    }

    /// Every cost, the frame's too, in the order of [`Self::index`].
    #[inline]
    pub(crate) fn costs(&self) -> &[Cost] {
        &self.costs
    }

    /// The difference in index between a cell and the one below it.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width + 2
    }

    /// The index of a cell on the map or in its frame. It is the same for every body size.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        Self::index_by(self.stride(), cell)
    }

    /// As [`Self::index`], for a table that keeps only the stride.
    #[inline]
    pub(crate) fn index_by(stride: usize, cell: Cell) -> usize {
        (cell.y + 1) as usize * stride + (cell.x + 1) as usize
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride() as u32);
        Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// The cost of any cell, with walls all round the map.
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> Cost {
        if self.contains(cell) {
            self.costs[self.index(cell)]
        } else {
            Cost::WALL
        }
    }

    #[inline]
    pub(crate) fn open(&self) -> &BitGrid {
        &self.open
    }

    /// The least and greatest cost of any open cell.
    #[inline]
    pub(crate) fn cost_range(&self) -> (u8, u8) {
        self.cost_range
    }

    /// The cost of every open cell, if all have the same.
    #[inline]
    pub(crate) fn one_cost(&self) -> Option<u8> {
        let (least, greatest) = self.cost_range;
        (least == greatest).then_some(least)
    }

    /// Whether two open cells are joined. This labels the map if no exact labels are at hand.
    pub(crate) fn connected(&self, from: Cell, to: Cell, squeezes: bool) -> bool {
        self.connectivity[usize::from(squeezes)].connected(&self.open.rows, squeezes, from, to)
    }

    /// Labels the map, unless exact labels are at hand.
    pub(crate) fn label(&self, squeezes: bool) {
        self.connectivity[usize::from(squeezes)].exact(&self.open.rows, squeezes);
    }

    /// Whether the labels at hand, if any, already show that two open cells are not joined.
    #[inline]
    pub(crate) fn known_apart(&self, from: Cell, to: Cell, squeezes: bool) -> bool {
        self.connectivity[usize::from(squeezes)].known_apart(&self.open.rows, from, to)
    }

    /// Changes a cell on the map, and repairs all that is derived from it.
    pub(super) fn set(&mut self, cell: Cell, cost: Cost) {
        let index = self.index(cell);
        let old = std::mem::replace(&mut self.costs[index], cost);
        let mut range_changed = false;
        if !old.is_wall() {
            self.census[usize::from(old.get())] -= 1;
            range_changed |= self.census[usize::from(old.get())] == 0;
        }
        if !cost.is_wall() {
            self.census[usize::from(cost.get())] += 1;
            range_changed |= self.census[usize::from(cost.get())] == 1;
        }
        if range_changed {
            self.cost_range = cost_range(&self.census);
        }
        if old.is_wall() != cost.is_wall() {
            self.open.set(cell, !cost.is_wall());
            for (connectivity, squeezes) in self.connectivity.iter_mut().zip([false, true]) {
                connectivity.toggled(&self.open.rows, squeezes, cell);
            }
        }
    }
}

fn cost_range(census: &[u32; 256]) -> (u8, u8) {
    let mut present = (1..=u8::MAX).filter(|&cost| census[usize::from(cost)] > 0);
    let least = present.next().unwrap_or(1);
    (least, present.next_back().unwrap_or(least))
}

/// The cost under a body whose top left is at `cell`: that of the costliest cell it covers.
#[inline]
pub(super) fn cost_under(cell: Cell, size: u8, cost: impl Fn(Cell) -> Cost) -> Cost {
    let mut dearest = Cost::OPEN;
    for y in 0..i32::from(size) {
        for x in 0..i32::from(size) {
            dearest = dearest.dearer(cost(cell + Cell::new(x, y)));
            if dearest.is_wall() {
                return dearest;
            }
        }
    }
    dearest
}
