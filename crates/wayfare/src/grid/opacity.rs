use super::{BitGrid, BitRows, Footing};
use crate::Cell;

/// What can be seen through, on a map where that differs from what can be walked on.
#[derive(Clone, Debug)]
pub(super) struct Opacity {
    pub(super) clear: BitGrid,
    /// The cells that the game has decided. The rest are opaque where they are walls.
    pinned: BitRows,
}

impl Opacity {
    pub(super) fn new(ground: &Footing) -> Self {
        Self {
            clear: ground.open().clone(),
            pinned: BitRows::zeroed(ground.width(), ground.height()),
        }
    }

    pub(super) fn is_pinned(&self, cell: Cell) -> bool {
        self.pinned.get(self.pinned.position(cell))
    }

    pub(super) fn pin(&mut self, ground: &Footing, cell: Cell, opaque: Option<bool>) {
        self.pinned.set(cell, opaque.is_some());
        self.clear.set(cell, opaque != Some(true));
        self.follow(ground, cell);
    }

    /// Makes an unpinned cell agree with the ground.
    pub(super) fn follow(&mut self, ground: &Footing, cell: Cell) {
        if !self.is_pinned(cell) {
            self.clear.set(cell, ground.open().get(cell));
        }
    }
}
