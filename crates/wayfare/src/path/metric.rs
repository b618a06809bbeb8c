use crate::{Cell, Diagonal, Movement, Ways};

/// A cost in fixed point. Sums are exact, so equal paths tie on every target.
pub(super) type Length = u64;

/// One straight step.
pub(super) const STRAIGHT: Length = 38_613_965;
/// One diagonal step. No fraction with a smaller denominator is nearer the square root of 2, so
/// two paths compare as their true lengths do unless they differ by 38 million diagonals.
const DIAGONAL: Length = 54_608_393;

/// Distance over open ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Metric {
    /// What a diagonal step costs beyond a straight one.
    surcharge: Length,
}

impl Metric {
    /// Under 4-way moves, a diagonal stands for the two straight steps that replace it.
    #[inline]
    pub(super) fn new(movement: Movement) -> Self {
        let surcharge = match (movement.moves, movement.diagonal) {
            (Ways::Four, _) => STRAIGHT,
            (Ways::Eight, Diagonal::Root2) => DIAGONAL - STRAIGHT,
            (Ways::Eight, Diagonal::One) => 0,
        };
        Self { surcharge }
    }

    #[inline]
    pub(super) fn between(self, from: Cell, to: Cell) -> Length {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        Length::from(across.max(down)) * STRAIGHT + Length::from(across.min(down)) * self.surcharge
    }

    /// Whether a detour can tie with a taut path, as when every length is a whole number.
    #[inline]
    pub(super) fn has_slack(self) -> bool {
        self.surcharge != DIAGONAL - STRAIGHT
    }
}

/// A length as the number that callers see.
#[inline]
pub(super) fn as_cost(length: Length) -> f64 {
    (length / STRAIGHT) as f64 + (length % STRAIGHT) as f64 / STRAIGHT as f64
}
