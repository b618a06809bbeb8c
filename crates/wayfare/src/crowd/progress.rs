use super::Stuck;
use crate::Cell;

/// Whether an agent is getting anywhere, and what it has resorted to if not.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Progress {
    /// How many steps it has fallen back from the nearest that it has been.
    lag: u16,
    /// Actions since it last came nearer than ever.
    pub(super) stall: u16,
    /// Ticks since it last moved.
    pub(super) still: u8,
    /// Where a greedy chaser last came nearer than ever.
    mark: Option<Cell>,
    /// Its route leads round anchored agents.
    pub(super) wary: bool,
    /// A greedy chaser has fallen back on a real path.
    pub(super) routed: bool,
    /// It faces someone whom it cannot push, and may step aside for nothing.
    pub(super) jostles: bool,
    /// What it has given up over, until it gets nearer.
    pub(super) stuck: Option<Stuck>,
}

impl Progress {
    /// The stall at which an agent is ready to settle beside others with its aim.
    pub(super) const SETTLING: u16 = 3;

    /// Counts an action on a route: a step along it, a step off it, or none.
    #[inline]
    pub(super) fn follow(&mut self, onward: Option<bool>) {
        match onward {
            Some(true) if self.lag == 0 => return self.advance(),
            Some(true) => self.lag -= 1,
            Some(false) => self.lag = self.lag.saturating_add(1),
            None => {}
        }
        self.falter();
    }

    /// Counts an action without a route. Measuring from the mark to where the target is now
    /// keeps a chaser that trails a runner from looking stuck.
    pub(super) fn approach(&mut self, cell: Cell, target: Cell) {
        let is_nearer = |mark: Cell| cell.distance_squared(target) < mark.distance_squared(target);
        if self.mark.is_none_or(is_nearer) {
            self.mark = Some(cell);
            self.advance();
        } else {
            self.falter();
        }
    }

    /// Counts a tick with nowhere to go. The stall fades slowly, so that two agents that keep
    /// pushing each other off their goals are still noticed.
    #[inline]
    pub(super) fn rest(&mut self, tick: u64) {
        *self = Self {
            stall: self.stall.saturating_sub(u16::from(tick.is_multiple_of(4))),
            still: self.still,
            ..Self::default()
        };
    }

    /// Counts a tick among others that have settled.
    #[inline]
    pub(super) fn settle(&mut self) {
        *self = Self {
            stall: Self::SETTLING,
            still: self.still,
            ..Self::default()
        };
    }

    /// Takes a new route as the measure from here on.
    pub(super) fn change_route(&mut self) {
        self.lag = 0;
    }

    #[inline]
    fn advance(&mut self) {
        (self.stall, self.stuck) = (0, None);
    }

    #[inline]
    fn falter(&mut self) {
        // It stays high but keeps counting, as remedies are tried at intervals.
        self.stall = self.stall.checked_add(1).unwrap_or(1 << 15);
    }
}
