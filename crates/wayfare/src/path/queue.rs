use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::metric::Length;

/// A priority queue that orders keys only to within a fifth of a step, at constant cost.
///
/// Within a bucket the latest item comes first, which drives a search on through ties. A search
/// stays exact by expanding a node again if it improves, and by stopping only when
/// [`Queue::pop_below`] proves that no key under its best result is left.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// For each bucket of the ring, its latest entry. Only valid where `occupied` says so.
    heads: Box<[u32; RING]>,
    occupied: [u64; RING / 64],
    /// Which words of `occupied` are not zero.
    summary: u64,
    entries: Vec<Entry>,
    /// The first of a list of entries to use again.
    free: u32,
    /// The lowest bucket that may hold anything.
    floor: u64,
    /// Items that are beyond the ring, by bucket.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    item: u32,
    next: u32,
}

const RING: usize = 4096;
const BUCKET_BITS: u32 = 23;
const END: u32 = u32::MAX;

impl Default for Queue {
    fn default() -> Self {
        Self {
            heads: Box::new([0; RING]),
            occupied: [0; RING / 64],
            summary: 0,
            entries: Vec::with_capacity(RING),
            free: END,
            floor: 0,
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue for keys from `least` up.
    #[inline]
    pub(super) fn reset(&mut self, least: Length) {
        (self.occupied, self.summary) = ([0; RING / 64], 0);
        self.entries.clear();
        self.far.clear();
        (self.free, self.floor) = (END, least >> BUCKET_BITS);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Length, item: u32) {
        let bucket = (key >> BUCKET_BITS).max(self.floor);
        if bucket - self.floor >= RING as u64 {
            return self.push_far(bucket, item);
        }
        let slot = bucket as usize % RING;
        let word = &mut self.occupied[slot / 64];
        let was_empty = *word >> (slot % 64) & 1 == 0;
        *word |= 1 << (slot % 64);
        self.summary |= 1 << (slot / 64);
        let next = std::hint::select_unpredictable(was_empty, END, self.heads[slot]);
        if let Some(entry) = self.entries.get_mut(self.free as usize) {
            self.heads[slot] = std::mem::replace(&mut self.free, entry.next);
            *entry = Entry { item, next };
        } else {
            self.heads[slot] = self.entries.len() as u32;
            self.entries.push(Entry { item, next });
        }
    }

    #[cold]
    fn push_far(&mut self, bucket: u64, item: u32) {
        self.far.push(Reverse((bucket, item)));
    }

    /// An item of the lowest bucket, unless no key below `bound` can be left.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, bound: Length) -> Option<u32> {
        let bucket = self.lowest_in_ring();
        if let Some(&Reverse((far, item))) = self.far.peek()
            && far < bucket
        {
            return (far << BUCKET_BITS < bound).then(|| {
                self.far.pop();
                self.floor = far;
                item
            });
        }
        (bucket <= bound.checked_sub(1)? >> BUCKET_BITS).then(|| self.take(bucket))
    }

    /// Lets keys down to `least` be pushed in their proper order again.
    pub(super) fn rewind(&mut self, least: Length) {
        if least >> BUCKET_BITS < self.floor {
            while self.summary != 0 {
                let bucket = self.lowest_in_ring();
                let item = self.take(bucket);
                self.push_far(bucket, item);
            }
            self.floor = least >> BUCKET_BITS;
        }
    }

    #[inline(always)]
    fn lowest_in_ring(&self) -> u64 {
        let slot = self.floor as usize % RING;
        let rest_of_word = self.occupied[slot / 64] >> (slot % 64);
        if rest_of_word != 0 {
            return self.floor + u64::from(rest_of_word.trailing_zeros());
        }
        if self.summary == 0 {
            return u64::MAX;
        }
        let words = self
            .summary
            .rotate_right(slot as u32 / 64 + 1)
            .trailing_zeros() as usize
            + 1;
        let bit = self.occupied[(slot / 64 + words) % 64].trailing_zeros();
        (self.floor & !63) + words as u64 * 64 + u64::from(bit)
    }

    #[inline(always)]
    fn take(&mut self, bucket: u64) -> u32 {
        self.floor = bucket;
        let slot = bucket as usize % RING;
        let head = self.heads[slot];
        let entry = &mut self.entries[head as usize];
        let next = std::mem::replace(&mut entry.next, self.free);
        (self.heads[slot], self.free) = (next, head);
        let word = &mut self.occupied[slot / 64];
        *word ^= u64::from(next == END) << (slot % 64);
        self.summary ^= u64::from(*word == 0) << (slot / 64);
        entry.item
    }
}
