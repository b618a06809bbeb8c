use crate::grid::Footing;
use crate::{Cell, Direction};

/// The part of the map that a field can reach, with a frame one cell thick, laid out by rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    /// The top left of the frame.
    origin: Cell,
    pub(super) stride: usize,
    rows: usize,
    /// Room for the window wherever it lies, so that goals can move without an allocation.
    pub(super) room: usize,
}

impl Window {
    /// The cells within `reach` steps of the box from `first` to `last`, on a map of this size.
    pub(super) fn around((first, last): (Cell, Cell), reach: u64, size: (u32, u32)) -> Self {
        let side = |first: i32, last: i32, side: u32| {
            let reach = reach.min(side.into()) as i32;
            let (start, end) = ((first - reach).max(0), (last + reach + 1).min(side as i32));
            let most = (last - first + 2 * reach + 1).min(side as i32);
            (start - 1, (end - start + 2) as usize, most as usize + 2)
        };
        let (left, stride, widest) = side(first.x, last.x, size.0);
        let (top, rows, tallest) = side(first.y, last.y, size.1);
        let whole = (size.0 as usize + 2) * (size.1 as usize + 2);
        Self {
            origin: Cell::new(left, top),
            stride,
            rows,
            room: (widest * tallest).next_power_of_two().min(whole),
        }
    }

    /// The window in which a map's own costs are laid out.
    #[inline]
    pub(super) fn whole(map: &Footing) -> Self {
        Self {
            origin: Cell::new(-1, -1),
            stride: map.stride(),
            rows: map.height() + 2,
            room: map.costs().len(),
        }
    }

    /// The first and last cells inside the frame.
    pub(super) fn corners(&self) -> (Cell, Cell) {
        let inner = Cell::new(self.stride as i32 - 2, self.rows as i32 - 2);
        (self.origin + Cell::new(1, 1), self.origin + inner)
    }

    /// The index of a cell that is known to be in the window.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        let offset = cell - self.origin;
        offset.y as usize * self.stride + offset.x as usize
    }

    #[inline]
    pub(super) fn cell(&self, index: u32) -> Cell {
        let stride = self.stride as u32;
        self.origin + Cell::new((index % stride) as i32, (index / stride) as i32)
    }

    /// The index of any cell, if it is in the window.
    #[inline]
    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        let offset = cell - self.origin;
        let inside = (offset.x as usize) < self.stride && (offset.y as usize) < self.rows;
        inside.then(|| self.index(cell))
    }

    /// The index one step on from a cell inside the frame.
    #[inline]
    pub(super) fn step(&self, index: usize, direction: Direction) -> usize {
        let offset = direction.offset();
        index.wrapping_add_signed(offset.y as isize * self.stride as isize + offset.x as isize)
    }
}

/// A cell of the map in half the space, for queues.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Packed(pub(super) u32);

impl Packed {
    #[inline]
    pub(super) const fn new(cell: Cell) -> Self {
        Self(((cell.y << 16) + cell.x) as u32)
    }

    #[inline]
    pub(super) fn cell(self) -> Cell {
        Cell::new((self.0 & 0xffff) as i32, (self.0 >> 16) as i32)
    }

    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        const OFFSETS: [u32; 8] = {
            let (mut offsets, mut turn) = ([0; 8], 0);
            while turn < 8 {
                offsets[turn] = Packed::new(Direction::ALL[turn].offset()).0;
                turn += 1;
            }
            offsets
        };
        Self(self.0.wrapping_add(OFFSETS[direction as usize]))
    }
}
