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
    /// The least squared distance to its target that a greedy chaser has reached.
    record: Option<u32>,
    /// How many steps in a row it has taken straight at the target.
    run: u8,
    /// How many rescues have been tried in this stall.
    rescues: u8,
    /// Its route leads round anchored agents.
    pub(super) wary: bool,
    /// A greedy chaser has fallen back on a real path.
    pub(super) routed: bool,
    /// It faces someone whom it cannot push, and may step aside for nothing.
    pub(super) jostles: bool,
    /// A rescue has found that pushing is of no use, so it only takes free steps.
    pub(super) resigned: bool,
    /// What it has given up over, until it gets nearer.
    pub(super) stuck: Option<Stuck>,
}

impl Progress {
    /// The stall at which an agent is ready to settle beside others with its aim.
    pub(super) const SETTLING: u16 = 3;
    /// The stall at which a rescue is first tried.
    const RESCUING: u16 = 12;
    const CLEAR_RUN: u8 = 4;

    /// Rescues are tried each time that the stall doubles, and then at long intervals.
    #[inline]
    pub(super) fn needs_rescue(&self) -> bool {
        let doublings = self.rescues.min(6);
        u32::from(self.stall)
            >= u32::from(Self::RESCUING << doublings) * (1 + u32::from(self.rescues - doublings))
    }

    /// Counts an attempt at a rescue, and returns how many came before it.
    pub(super) fn attempt_rescue(&mut self) -> u8 {
        (self.rescues, self.resigned) = (self.rescues.saturating_add(1), false);
        self.rescues - 1
    }

    /// Counts an action on a route: a step along it, a step off it, or none.
    #[inline]
    pub(super) fn follow(&mut self, onward: Option<bool>) {
        self.falter();
        self.measure(onward);
    }

    /// Counts a step for its distance alone, and not for the time that it took.
    #[inline]
    pub(super) fn measure(&mut self, onward: Option<bool>) {
        match onward {
            Some(true) if self.lag == 0 => self.advance(),
            Some(true) => self.lag -= 1,
            Some(false) => self.lag = self.lag.saturating_add(1),
            None => {}
        }
    }

    /// Counts an action of a greedy chaser. One with a clear run is not stuck, even if its target
    /// is drawing away.
    pub(super) fn approach(&mut self, cell: Cell, target: Cell, is_straight: bool) {
        let distance = u32::try_from(cell.distance_squared(target)).unwrap_or(u32::MAX);
        self.run = if is_straight {
            self.run.saturating_add(1)
        } else {
            0
        };
        if self.run >= Self::CLEAR_RUN || self.record.is_none_or(|record| distance < record) {
            self.record = Some(distance);
            self.advance();
        } else {
            self.falter();
        }
    }

    /// Counts a tick with nowhere to go. The stall fades slowly, so that two agents that keep
    /// pushing each other off their goals are still noticed.
    #[inline]
    pub(super) fn rest(&mut self, tick: u64) {
        self.stall = self.stall.saturating_sub(u16::from(tick.is_multiple_of(4)));
        if self.stall == 0 {
            self.advance();
        }
        self.stuck.take_if(|_| !self.resigned);
        (self.lag, self.record, self.wary, self.routed, self.jostles) =
            (0, None, false, false, false);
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
        (self.stall, self.rescues, self.resigned, self.stuck) = (0, 0, false, None);
    }

    #[inline]
    fn falter(&mut self) {
        // It stays high but keeps counting, as remedies are tried at intervals.
        match self.stall.checked_add(1) {
            Some(stall) => self.stall = stall,
            None => (self.stall, self.rescues) = (1 << 10, 7),
        }
    }
}
