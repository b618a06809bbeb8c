use crate::Cell;

/// A cell of the map or its frame in four bytes, for tables that must stay in the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    x: i16,
    y: i16,
}

impl Spot {
    #[inline]
    pub(super) fn new(cell: Cell) -> Self {
        Self {
            x: cell.x as i16,
            y: cell.y as i16,
        }
    }

    #[inline]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub(super) fn to_bits(self) -> u32 {
        u32::from(self.y as u16) << 16 | u32::from(self.x as u16)
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self {
            x: bits as i16,
            y: (bits >> 16) as i16,
        }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    min: Spot,
    max: Spot,
}

impl Area {
    #[inline]
    pub(super) fn new(min: Cell, max: Cell) -> Self {
        Self {
            min: Spot::new(min),
            max: Spot::new(max),
        }
    }

    /// The cells whose steps an edit can change, for a body of this size.
    pub(super) fn touched_by(edit: Cell, size: u8) -> Self {
        Self::new(edit - Cell::new(1, 1) * size.into(), edit + Cell::new(1, 1))
    }

    #[inline]
    pub(super) fn min(self) -> Cell {
        self.min.cell()
    }

    #[inline]
    pub(super) fn max(self) -> Cell {
        self.max.cell()
    }

    #[inline]
    pub(super) fn include(&mut self, cell: Cell) {
        let Spot { x, y } = Spot::new(cell);
        self.min = Spot {
            x: self.min.x.min(x),
            y: self.min.y.min(y),
        };
        self.max = Spot {
            x: self.max.x.max(x),
            y: self.max.y.max(y),
        };
    }

    #[inline]
    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        self.overlaps(Self::new(cell, cell))
    }

    /// The cell of the area that is nearest to another.
    #[inline]
    pub(super) fn nearest_to(self, cell: Cell) -> Cell {
        let (min, max) = (self.min(), self.max());
        Cell::new(cell.x.max(min.x).min(max.x), cell.y.max(min.y).min(max.y))
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let (min, max) = (self.min(), self.max());
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
    }
}
