//! Shares a frame's planning among pilots.

/// What is left of a frame's work, and whose turn it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    /// `None` is no limit.
    left: Option<usize>,
    /// The frames that a pilot must have waited to be served in this one.
    least_wait: u32,
    /// The longest wait of those turned away in this one.
    longest_wait: u32,
}

impl Budget {
    pub fn renew(&mut self, work: usize) {
        // Pilots come in the game's order, so the first could take every frame's work. Serving only
        // the longest wait would be fairer still, but would leave much of the work unspent.
        *self = Self {
            left: Some(work.max(1)),
            least_wait: self.longest_wait.div_ceil(2),
            longest_wait: 0,
        };
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.left = self.left.map(|left| left.saturating_sub(work));
    }

    /// Whether a pilot that has been turned away so many times in a row may plan now.
    pub fn serves(&mut self, waited: u32) -> bool {
        let is_served = self.left != Some(0) && waited >= self.least_wait;
        if !is_served {
            self.longest_wait = self.longest_wait.max(waited.saturating_add(1));
        }
        is_served
    }
}
