use std::collections::VecDeque;

use super::{Cost, Footing};
use crate::Cell;
use crate::random::mix;

/// A fingerprint of a grid's costs, for caches that are kept outside the grid.
///
/// Every change of cost gives a new one, and two clones that were edited differently never
/// share one. See [`Grid::edits_since`](super::Grid::edits_since).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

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
        let (words, rest) = ground.costs().as_chunks();
        let words = words
            .iter()
            .map(|costs| u64::from_le_bytes(costs.map(Cost::get)));
        let rest = rest.iter().map(|cost| u64::from(cost.get()));
        let size = mix((ground.width() as u64) << 32 | ground.height() as u64);
        let terms = (0..)
            .zip(words.chain(rest))
            .map(|(index, word)| mix(mix(index) ^ word));
        Self {
            revision: Revision(terms.fold(size, u64::wrapping_add)),
            edits: VecDeque::new(),
        }
    }

    pub(super) fn record(&mut self, cell: Cell, cost: Cost) {
        if self.edits.len() == Self::LENGTH {
            self.edits.pop_front();
        }
        self.edits.push_back((self.revision, cell));
        let edit = (cell.x as u64) << 32 | (cell.y as u64) << 8 | u64::from(cost.get());
        self.revision = Revision(mix(self.revision.0 ^ mix(edit)));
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
