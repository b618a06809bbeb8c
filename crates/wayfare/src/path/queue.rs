use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::metric::Length;

/// A priority queue that ignores the lowest `BUCKET_BITS` of its keys, and so has constant cost.
///
/// Within a bucket the latest item comes first, which drives a search on through ties. A search
/// stays exact by expanding a node again if it improves, and by stopping only when
/// [`Queue::pop_below`] proves that no key under its best result is left.
///
/// One that `RECYCLES` its entries is a little slower, and needs memory for a search's edge only.
#[derive(Clone, Debug)]
pub(super) struct Queue<const BUCKET_BITS: u32, const RECYCLES: bool> {
    /// For each bucket of the ring, its latest entry.
    heads: Box<[u32; RING]>,
    /// A bit for each bucket that may hold anything.
    occupied: [u64; RING / 64],
    entries: Vec<Entry>,
    /// The latest entry to be popped, which leads on to those before it.
    spare: u32,
    /// The lowest bucket that may hold anything.
    floor: u64,
    /// Entries that are beyond the ring, by bucket.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    item: u32,
    next: u32,
}

const RING: usize = 4096;
const END: u32 = u32::MAX;

impl<const BUCKET_BITS: u32, const RECYCLES: bool> Default for Queue<BUCKET_BITS, RECYCLES> {
    fn default() -> Self {
        Self {
            heads: Box::new([END; RING]),
            occupied: [0; RING / 64],
            entries: Vec::new(),
            spare: END,
            floor: 0,
            far: BinaryHeap::new(),
        }
    }
}

impl<const BUCKET_BITS: u32, const RECYCLES: bool> Queue<BUCKET_BITS, RECYCLES> {
    #[inline]
    pub(super) fn reset(&mut self) {
        for (heads, word) in self.heads.chunks_exact_mut(64).zip(&mut self.occupied) {
            if std::mem::take(word) != 0 {
                heads.fill(END);
            }
        }
        self.entries.clear();
        self.far.clear();
        (self.floor, self.spare) = (0, END);
    }

    /// Takes the memory for this many entries ahead of time.
    #[inline]
    pub(super) fn reserve(&mut self, entries: usize) {
        self.entries.reserve(entries);
        self.far.reserve(entries / 64);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: Length, item: u32) {
        let bucket = (key >> BUCKET_BITS).max(self.floor);
        let entry = match self.entries.get(self.spare as usize) {
            Some(spare) if RECYCLES => std::mem::replace(&mut self.spare, spare.next),
            _ => {
                self.entries.push(Entry { item, next: END });
                self.entries.len() as u32 - 1
            }
        };
        let next = if bucket - self.floor < RING as u64 {
            self.link(bucket, entry)
        } else {
            self.put_far(bucket, entry)
        };
        self.entries[entry as usize] = Entry { item, next };
    }

    /// Makes an entry the head of a bucket, and returns the old head.
    #[inline(always)]
    fn link(&mut self, bucket: u64, entry: u32) -> u32 {
        let slot = bucket as usize % RING;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        std::mem::replace(&mut self.heads[slot], entry)
    }

    #[cold]
    fn put_far(&mut self, bucket: u64, entry: u32) -> u32 {
        self.far.push(Reverse((bucket, entry)));
        END
    }

    /// An item of the lowest bucket, unless no key below `bound` can be left.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, bound: Length) -> Option<u32> {
        while self.heads[self.floor as usize % RING] == END {
            self.advance()?;
        }
        if self.floor << BUCKET_BITS >= bound {
            return None;
        }
        let head = &mut self.heads[self.floor as usize % RING];
        let entry = &mut self.entries[*head as usize];
        let popped = std::mem::replace(head, entry.next);
        if RECYCLES {
            entry.next = std::mem::replace(&mut self.spare, popped);
        }
        Some(entry.item)
    }

    /// Raises the floor from an empty bucket to the next that holds anything.
    #[inline(always)]
    fn advance(&mut self) -> Option<()> {
        let slot = self.floor as usize % RING;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let rest_of_word = self.occupied[slot / 64] >> (slot % 64);
        if rest_of_word != 0 && self.far.is_empty() {
            self.floor += u64::from(rest_of_word.trailing_zeros());
            return Some(());
        }
        self.advance_far()
    }

    fn advance_far(&mut self) -> Option<()> {
        let (word, bit) = (self.floor as usize / 64, self.floor % 64);
        let in_ring = (0..=RING / 64).find_map(|ahead| {
            let passed = if ahead == 0 { (1 << bit) - 1 } else { 0 };
            let bits = self.occupied[(word + ahead) % (RING / 64)] & !passed;
            (bits != 0)
                .then(|| self.floor - bit + ahead as u64 * 64 + u64::from(bits.trailing_zeros()))
        });
        self.floor = in_ring
            .into_iter()
            .chain(self.far.peek().map(|far| far.0.0))
            .min()?;
        while let Some(&Reverse((bucket, entry))) = self.far.peek()
            && bucket - self.floor < RING as u64
        {
            self.far.pop();
            self.entries[entry as usize].next = self.link(bucket, entry);
        }
        Some(())
    }

    /// Lets keys down to `least` be pushed in their proper order again.
    pub(super) fn rewind(&mut self, least: Length) {
        let (old, new) = (self.floor, self.floor.min(least >> BUCKET_BITS));
        for bucket in (new + RING as u64).max(old)..old + RING as u64 {
            let slot = bucket as usize % RING;
            self.occupied[slot / 64] &= !(1 << (slot % 64));
            let mut entry = std::mem::replace(&mut self.heads[slot], END);
            while entry != END {
                self.put_far(bucket, entry);
                entry = self.entries[entry as usize].next;
            }
        }
        self.floor = new;
    }
}
