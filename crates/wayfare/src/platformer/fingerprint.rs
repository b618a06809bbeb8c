use crate::Point;
use crate::random::mix;

/// A hash of numbers that is the same on every target, so that it can be saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fingerprint([u32; 2]);

impl Fingerprint {
    #[inline]
    pub fn bits(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }

    #[inline]
    #[must_use]
    pub fn with(self, bits: u64) -> Self {
        // Turning one side keeps two fingerprints from giving the same in either order.
        let mixed = mix(self.bits().rotate_left(23) ^ bits);
        Self([(mixed >> 32) as u32, mixed as u32])
    }

    #[inline]
    #[must_use]
    pub fn with_pair(self, first: f32, second: f32) -> Self {
        self.with(u64::from(first.to_bits()) << 32 | u64::from(second.to_bits()))
    }

    #[inline]
    #[must_use]
    pub fn with_point(self, point: Point) -> Self {
        self.with_pair(point.x, point.y)
    }
}
