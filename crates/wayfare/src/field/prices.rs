use super::labels::Labels;
use super::window::Window;
use crate::grid::{Steps, Surface};
use crate::{Cell, Cost, Direction};

/// A walker's own prices, each asked for once. Keeping them also means that a field is read back
/// with the prices that it was spread with.
#[derive(Clone, Debug, Default)]
pub(super) struct Prices(pub(super) Labels<u32>);

impl Prices {
    pub(super) fn forget(&mut self, window: &Window) {
        self.0.forget(window.room);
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
        let cost = self.learn_one(surface, index, cell);
        let mut open = 0;
        for direction in Direction::ALL {
            let beside =
                self.learn_one(surface, window.step(index, direction), cell.step(direction));
            open |= u8::from(!beside.is_wall()) << direction as u8;
        }
        (cost, surface.movement.allowed(Steps(open)))
    }

    #[inline(always)]
    fn learn_one(&mut self, surface: &Surface, index: usize, cell: Cell) -> Cost {
        self.cost(index)
            .unwrap_or_else(|| self.ask(surface, index, cell))
    }

    #[inline(never)]
    fn ask(&mut self, surface: &Surface, index: usize, cell: Cell) -> Cost {
        let cost = surface.cost(cell);
        self.0.set(index, Some(cost.get().into()));
        cost
    }

    /// The cost at an index, if it was asked for.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> Option<Cost> {
        let cost = self.0.get(index)?;
        Some(Cost::new(cost as u8))
    }
}
