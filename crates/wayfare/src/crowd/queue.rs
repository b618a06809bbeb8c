/// Who has the right of way: travellers, in the order in which they set out.
///
/// The first is never turned aside, and each comes to be first, which is why all of them arrive.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    order: Vec<u32>,
    /// By slot: whether its entry in the order still stands.
    waiting: Vec<bool>,
    /// Rank and index of those who set out on this tick.
    newcomers: Vec<(u64, u32)>,
}

impl Queue {
    pub(super) fn make_room(&mut self, slots: usize) {
        self.waiting.resize(slots, false);
        self.order.reserve(slots.saturating_sub(self.order.len()));
        self.newcomers.reserve(slots);
    }

    #[inline]
    pub(super) fn holds(&self, index: usize) -> bool {
        self.waiting[index]
    }

    /// Joins at the back. Of those who join on one tick, a lower rank goes first.
    pub(super) fn join(&mut self, index: usize, rank: u64) {
        self.newcomers.push((rank, index as u32));
    }

    #[inline]
    pub(super) fn leave(&mut self, index: usize) {
        if let Some(waiting) = self.waiting.get_mut(index) {
            *waiting = false;
        }
    }

    /// Closes the gaps and takes in the newcomers.
    pub(super) fn close_up(&mut self) {
        self.order.retain(|&index| self.waiting[index as usize]);
        self.newcomers.sort_unstable();
        for (_, index) in self.newcomers.drain(..) {
            self.waiting[index as usize] = true;
            self.order.push(index);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let order = self.order.iter().map(|&index| index as usize);
        order.filter(|&index| self.waiting[index])
    }
}
