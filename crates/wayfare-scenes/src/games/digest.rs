use wayfare::{Cell, Point};

/// A hash (FNV-1a) that is the same on every target, which `std::hash` does not promise.
pub(super) struct Digest(pub u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn number(&mut self, number: impl Into<i64>) {
        for byte in number.into().to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn cell(&mut self, cell: Cell) {
        self.number(cell.x);
        self.number(cell.y);
    }

    pub fn point(&mut self, point: Point) {
        self.number(point.x.to_bits());
        self.number(point.y.to_bits());
    }
}
