/// A list with slots to spare, so that an entry can be written first and then kept or not. That
/// saves a branch which no processor could predict.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots<T> {
    slots: Vec<T>,
    pub(super) count: usize,
}

/// Adds to [`Slots`], with its count held in a register until it is dropped.
pub(super) struct Writer<'a, T> {
    slots: &'a mut [T],
    count: usize,
    home: &'a mut usize,
}

impl<T: Copy + Default> Slots<T> {
    pub(super) fn reset(&mut self, room: usize) {
        self.count = 0;
        self.slots.reserve(room.saturating_sub(self.slots.len()));
    }

    #[inline]
    pub(super) fn entries(&mut self) -> &mut [T] {
        &mut self.slots[..self.count]
    }

    /// Removes up to `most` entries, as far as the budget pays for them.
    #[inline]
    pub(super) fn take(&mut self, most: usize, budget: &mut usize) -> &[T] {
        let taken = self.count.min(most).min(*budget);
        (self.count, *budget) = (self.count - taken, *budget - taken);
        &self.slots[self.count..][..taken]
    }

    #[inline]
    pub(super) fn push(&mut self, entry: T) {
        self.writer(1).push_if(true, entry);
    }

    /// A writer for at most `offers` calls of [`Writer::push_if`].
    #[inline]
    pub(super) fn writer(&mut self, offers: usize) -> Writer<'_, T> {
        if self.slots.len() < self.count + offers {
            self.slots.resize(self.count + offers, T::default());
        }
        Writer {
            slots: &mut self.slots,
            count: self.count,
            home: &mut self.count,
        }
    }
}

impl<T> Writer<'_, T> {
    #[inline]
    pub(super) fn push_if(&mut self, keep: bool, entry: T) {
        self.slots[self.count] = entry;
        self.count += usize::from(keep);
    }
}

impl<T> Drop for Writer<'_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.home = self.count;
    }
}
