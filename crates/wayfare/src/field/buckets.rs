use super::labels::STRAIGHT;
use super::window::Packed;

/// A queue of cells by label: a ring of buckets, each no wider than the cheapest step (Dial 1969,
/// Dinitz 1978). No cell can then improve another in its bucket, so their order does not matter.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// The last link pushed into each bucket.
    heads: Vec<u32>,
    /// One pool serves every bucket, so memory follows the size of the front and not its shape.
    links: Vec<Link>,
    free: u32,
    count: usize,
    /// The logarithm of a bucket's width.
    shift: u32,
    /// The lowest label of the bucket being emptied.
    front: u64,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    cell: Packed,
    next: u32,
}

const END: u32 = u32::MAX;
/// The dearest step spans 416 buckets.
const RING: usize = 512;

impl Buckets {
    pub(super) fn reset(&mut self, cheapest: u8, room: usize) {
        if self.count > 0 || self.heads.is_empty() {
            self.heads.clear();
            self.heads.resize(RING, END);
        }
        self.links.clear();
        self.links.reserve(room);
        (self.free, self.count, self.front) = (END, 0, 0);
        self.shift = (STRAIGHT * u64::from(cheapest)).ilog2();
    }

    #[inline]
    pub(super) fn front(&self) -> u64 {
        self.front
    }

    #[inline]
    pub(super) fn width(&self) -> u64 {
        1 << self.shift
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(super) fn same_bucket(&self, one: u64, other: u64) -> bool {
        one ^ other < self.width()
    }

    #[inline]
    fn slot(&self, label: u64) -> usize {
        (label >> self.shift) as usize % RING
    }

    #[inline]
    pub(super) fn push(&mut self, label: u64, cell: Packed) {
        let slot = self.slot(label);
        let head = &mut self.heads[slot];
        let link = Link { cell, next: *head };
        if let Some(spare) = self.links.get_mut(self.free as usize) {
            *head = std::mem::replace(&mut self.free, spare.next);
            *spare = link;
        } else {
            *head = self.links.len() as u32;
            self.links.push(link);
        }
        self.count += 1;
    }

    /// A cell from the front bucket, until that is empty.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Packed> {
        let slot = self.slot(self.front);
        let head = &mut self.heads[slot];
        let link = self.links.get_mut(*head as usize)?;
        let next = std::mem::replace(&mut link.next, self.free);
        self.free = std::mem::replace(head, next);
        self.count -= 1;
        Some(link.cell)
    }

    /// Moves the front up to the next bucket with a cell, but no further than that of `label`.
    #[inline]
    pub(super) fn move_up(&mut self, label: u64) {
        let last = label >> self.shift << self.shift;
        if self.is_empty() {
            self.front = self.front.max(last);
        }
        while self.front < last && self.heads[self.slot(self.front)] == END {
            self.front += self.width();
        }
    }

    /// Takes the front of an empty queue back to label 0.
    pub(super) fn rewind(&mut self) {
        self.front = 0;
    }
}
