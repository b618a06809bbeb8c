use super::labels::{DIAGONAL, STRAIGHT};
use super::window::Packed;

/// A queue of cells by label: a ring of buckets, each no wider than the cheapest step (Dial 1969,
/// Dinitz 1978). No cell can then improve another in its bucket, so their order does not matter.
///
/// Each bucket is a stack of chunks from one pool, so memory follows the size of the front and not
/// its shape. A chunk's first slot links to the one under it.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// The first free slot of each bucket.
    tops: Vec<u32>,
    pool: Vec<u32>,
    /// The first spare chunk.
    spare: u32,
    count: usize,
    /// The logarithm of a bucket's width.
    shift: u32,
    /// The lowest label of the bucket being emptied.
    front: u64,
}

const CHUNK: usize = 32;
/// No link leads to slot 0 of the pool, which is itself a link.
const NO_LINK: u32 = 0;
/// The most cells pushed at once. A bucket always has this many free slots.
const BURST: usize = 4;

/// How many buckets are tested for being empty at once.
const STRETCH: usize = 16;

/// The top of a bucket that is empty. Each keeps a chunk of its own.
#[inline]
fn bottom(bucket: usize) -> u32 {
    (bucket * CHUNK + 1) as u32
}

impl Buckets {
    /// How many buckets past the front a cell may be pushed, however cheap the ground.
    pub(super) const LOOKAHEAD: u64 = 5;

    pub(super) fn reset(&mut self, (cheapest, dearest): (u8, u8), room: usize) {
        self.shift = (STRAIGHT * u64::from(cheapest)).ilog2();
        let span = ((DIAGONAL * u64::from(dearest)) >> self.shift) + 2;
        let buckets = span.max(Self::LOOKAHEAD).next_power_of_two() as usize;
        if self.count > 0 || self.tops.len() != buckets {
            self.tops.clear();
            self.tops.extend((0..buckets).map(bottom));
            self.pool.clear();
            // A price calls for hundreds of buckets, which a little more room must not double.
            self.pool.reserve_exact(buckets * CHUNK + room);
            self.pool.resize(buckets * CHUNK, NO_LINK);
            (self.spare, self.count) = (NO_LINK, 0);
        }
        self.front = 0;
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

    /// The lowest label of the bucket after that of `label`.
    #[inline]
    pub(super) fn end_of(&self, label: u64) -> u64 {
        (label | (self.width() - 1)).saturating_add(1)
    }

    #[inline]
    fn bucket(&self, label: u64) -> usize {
        (label >> self.shift) as usize & (self.tops.len() - 1)
    }

    /// Pushes those of some cells that are marked, without a branch on the marks.
    #[inline(always)]
    pub(super) fn push<const COUNT: usize>(&mut self, label: u64, cells: [(Packed, bool); COUNT]) {
        let bucket = self.bucket(label);
        let top = self.tops[bucket] as usize;
        let slots = &mut self.pool[top..top + BURST];
        let mut kept = 0;
        for (cell, keep) in cells {
            slots[kept % BURST] = cell.0;
            kept += usize::from(keep);
        }
        self.count += kept;
        self.set_top(bucket, top + kept);
    }

    #[inline]
    fn set_top(&mut self, bucket: usize, top: usize) {
        self.tops[bucket] = top as u32;
        if top % CHUNK >= CHUNK - BURST {
            self.add_chunk(bucket);
        }
    }

    #[cold]
    fn add_chunk(&mut self, bucket: usize) {
        let mut chunk = self.spare as usize;
        if self.spare == NO_LINK {
            chunk = self.pool.len();
            self.pool.resize(chunk + CHUNK, NO_LINK);
        }
        self.spare = std::mem::replace(&mut self.pool[chunk], self.tops[bucket]);
        self.tops[bucket] = chunk as u32 + 1;
    }

    /// Takes up to `most` cells from the front bucket. It gives none only if that is empty.
    #[inline]
    pub(super) fn take<'a>(&mut self, most: usize, cells: &'a mut Batch) -> &'a mut [u32] {
        let bucket = self.bucket(self.front);
        let mut top = self.tops[bucket] as usize;
        if top % CHUNK == 1 && self.pool[top - 1] != NO_LINK {
            let chunk = top - 1;
            top = std::mem::replace(&mut self.pool[chunk], self.spare) as usize;
            self.spare = chunk as u32;
        }
        let (chunk, filled) = (top / CHUNK * CHUNK, top % CHUNK);
        let taken = most.min(filled - 1);
        cells.copy_from_slice(&self.pool[chunk..chunk + CHUNK]);
        self.set_top(bucket, top - taken);
        self.count -= taken;
        &mut cells[filled - taken..filled]
    }

    /// Moves the front up to the next bucket with a cell, but no further than that of `label`.
    #[inline]
    pub(super) fn move_up(&mut self, label: u64) {
        let last = label >> self.shift << self.shift;
        if self.is_empty() {
            self.front = self.front.max(last);
        }
        while self.front < last {
            let bucket = self.bucket(self.front);
            if self.tops[bucket] != bottom(bucket) {
                break;
            }
            // Costly ground leaves long gaps, which are quicker to cross a stretch at a time.
            let stretch = self.tops[bucket..].first_chunk::<STRETCH>();
            let empty = stretch.is_some_and(|tops| {
                (bucket..)
                    .zip(tops)
                    .fold(0, |filled, (bucket, top)| filled | top ^ bottom(bucket))
                    == 0
            });
            let gap = if empty { STRETCH as u64 } else { 1 };
            self.front = last.min(self.front + gap * self.width());
        }
    }

    /// Takes the front of an empty queue back to label 0.
    pub(super) fn rewind(&mut self) {
        self.front = 0;
    }
}

/// Room for the cells of one [`Buckets::take`].
pub(super) type Batch = [u32; CHUNK];
