use crate::{Cell, Direction, Movement, Ways};

/// The square that an agent covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Body {
    /// The top left.
    pub(super) cell: Cell,
    pub(super) size: u8,
}

impl Body {
    #[inline]
    pub(super) fn new(cell: Cell, size: u8) -> Self {
        Self { cell, size }
    }

    #[inline]
    pub(super) fn stepped(self, direction: Direction) -> Self {
        Self::new(self.cell.step(direction), self.size)
    }

    #[inline]
    pub(super) fn middle(self) -> Cell {
        self.cell + Cell::new(1, 1) * i32::from(self.size / 2)
    }

    #[inline]
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let side = 0..i32::from(self.size);
        (side.clone()).flat_map(move |y| side.clone().map(move |x| self.cell + Cell::new(x, y)))
    }

    #[inline]
    pub(super) fn covers(self, cell: Cell) -> bool {
        let offset = cell - self.cell;
        (offset.x as u32).max(offset.y as u32) < u32::from(self.size)
    }

    /// The cells that a step would newly cover.
    #[inline]
    pub(super) fn entering(self, direction: Direction) -> impl Iterator<Item = Cell> + Clone {
        (self.stepped(direction).cells()).filter(move |&cell| !self.covers(cell))
    }

    /// The places where a body of another size would overlap this one, or lie within a margin.
    pub(super) fn surroundings(self, size: u8, margin: u8) -> impl Iterator<Item = Cell> + Clone {
        let before = size - 1 + margin;
        let corner = self.cell - Cell::new(1, 1) * i32::from(before);
        Self::new(corner, before + self.size + margin).cells()
    }

    /// The steps across and down that it would take for the two to overlap.
    #[inline]
    pub(super) fn gaps(self, other: Self) -> (u32, u32) {
        let gap = |here: i32, there: i32| {
            let size = if here <= there { self.size } else { other.size };
            here.abs_diff(there).saturating_sub(u32::from(size) - 1)
        };
        (
            gap(self.cell.x, other.cell.x),
            gap(self.cell.y, other.cell.y),
        )
    }

    /// The number of steps to another body over open ground.
    #[inline]
    pub(super) fn steps_to(self, other: Self, movement: Movement) -> u32 {
        let (across, down) = self.gaps(other);
        match movement.moves {
            Ways::Four => across.saturating_add(down),
            Ways::Eight => across.max(down),
        }
    }

    /// The direction given by the signs of the gaps to another body.
    #[inline]
    pub(super) fn toward(self, other: Self) -> Option<Direction> {
        let (across, down) = self.gaps(other);
        let sign = |gap: u32, here: i32, there: i32| i32::from(gap > 0) * there.cmp(&here) as i32;
        let x = sign(across, self.cell.x, other.cell.x);
        let y = sign(down, self.cell.y, other.cell.y);
        Direction::toward(Cell::default(), Cell::new(x, y))
    }
}
