use super::labels::Labels;
use super::window::Window;
use crate::grid::{Steps, Surface};
use crate::{Cell, Cost, Direction};

/// A walker's own prices, each asked for once. Keeping them also means that a field is read back
/// with the prices that it was spread with.
#[derive(Clone, Debug, Default)]
pub(super) struct Prices(Labels<u32>);

impl Prices {
    pub(super) fn forget(&mut self, window: &Window) {
        self.0.forget(window.room);
        self.0.highest = u8::MAX.into();
    }

    /// The cost of a cell and the steps from it, asking for any prices not yet known.
    #[inline]
    pub(super) fn learn(
        &mut self,
        surface: &Surface,
        window: &Window,
        cell: Cell,
    ) -> (Cost, Steps) {
        let index = window.index(cell);
        let Labels { values, base, .. } = &mut self.0;
        let mut learn = |index: usize, cell: Cell| {
            if values[index] < *base {
                values[index] = *base + u32::from(surface.cost(cell).get());
            }
            Cost::new((values[index] - *base) as u8)
        };
        let cost = learn(index, cell);
        let mut open = 0;
        for direction in Direction::ALL {
            let beside = learn(window.step(index, direction), cell.step(direction));
            open |= u8::from(!beside.is_wall()) << direction as u8;
        }
        (cost, surface.movement.allowed(Steps(open)))
    }

    /// The cost at an index, if it was asked for.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> Option<Cost> {
        let cost = self.0.get(index)?;
        Some(Cost::new(cost as u8))
    }
}
