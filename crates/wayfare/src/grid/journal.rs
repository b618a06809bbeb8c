use std::collections::VecDeque;

use super::{Cost, Footing};
use crate::Cell;
use crate::random::mix;

/// A fingerprint of a grid's costs, for caches that are kept outside the grid.
///
/// It depends on the size and costs alone, so every edit changes it and saving a grid does not.
/// See [`Grid::edits_since`](super::Grid::edits_since).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(pub(crate) u64);

/// The current revision and the latest edits that led to it.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    pub(super) revision: Revision,
    /// Each edited cell with the revision before its edit, oldest first.
    edits: VecDeque<(Revision, Cell)>,
}

impl Journal {
    const LENGTH: usize = 1024;

    pub(super) fn new(ground: &Footing) -> Self {
        let (words, rest) = ground.costs().as_chunks::<WORD>();
        let words = words.iter().map(|costs| word(costs)).chain([word(rest)]);
        let size = mix((ground.width() as u64) << 32 | ground.height() as u64);
        let terms = words.enumerate().map(|(index, word)| term(index, word));
        Self {
            revision: Revision(terms.fold(size, u64::wrapping_add)),
            edits: VecDeque::new(),
        }
    }

    /// Takes note of an edit that is about to be made to the ground.
    pub(super) fn record(&mut self, ground: &Footing, cell: Cell, cost: Cost) {
        if self.edits.len() == Self::LENGTH {
            self.edits.pop_front();
        }
        self.edits.push_back((self.revision, cell));
        let (index, byte) = (ground.index(cell) / WORD, ground.index(cell) % WORD);
        let old = word(&ground.costs()[index * WORD..]);
        let new = old & !(0xff << (8 * byte)) | u64::from(cost.get()) << (8 * byte);
        let others = self.revision.0.wrapping_sub(term(index, old));
        self.revision = Revision(others.wrapping_add(term(index, new)));
    }

    pub(super) fn since(&self, revision: Revision) -> Option<impl ExactSizeIterator<Item = Cell>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.iter().rposition(|edit| edit.0 == revision)?
        };
        Some(self.edits.range(first..).map(|edit| edit.1))
    }
}

/// A revision is a sum, with a term for each run of this many cells.
const WORD: usize = 8;

/// The first costs of a slice as one number.
#[inline]
fn word(costs: &[Cost]) -> u64 {
    let mut bytes = [0; WORD];
    for (byte, cost) in bytes.iter_mut().zip(costs) {
        *byte = cost.get();
    }
    u64::from_le_bytes(bytes)
}

#[inline]
fn term(index: usize, word: u64) -> u64 {
    mix(mix(index as u64) ^ word)
}
