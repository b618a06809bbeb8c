//! The order in which an agent tries its steps.

use super::{Guide, Mover, Resolver, State};
use crate::Direction;
use crate::grid::Steps;
use crate::random::mix;

/// Sets of steps, each to be tried before the next: a byte each, the first lowest.
pub(super) struct Choices {
    tiers: u64,
    untried: u8,
}

impl Mover {
    /// Whether it would rather take a step than stay.
    #[inline]
    pub(super) fn wishes(&self, direction: Direction) -> bool {
        self.wish.order.is_some() || (self.wish.best | self.wish.aside) >> direction as u8 & 1 == 1
    }
}

/// The steps that lie some eighths of a turn to either side of others.
#[inline]
fn beside(steps: u8, eighths: u32) -> u8 {
    steps.rotate_left(eighths) | steps.rotate_right(eighths)
}

impl Choices {
    #[inline]
    fn of(mover: &Mover, tiers: [u8; 4]) -> Self {
        Self {
            tiers: u32::from_le_bytes(tiers).into(),
            untried: mover.legal,
        }
    }

    /// The steps that an agent wishes for and, if it is pushed, all the others.
    #[inline]
    pub(super) fn new(mover: &Mover, pusher: Option<&Mover>) -> Self {
        let wish = mover.wish;
        match (pusher, wish.order.zip(wish.heading)) {
            (Some(pusher), _) if mover.body.size > 1 => Self::giving_way(mover, pusher),
            (_, Some((order, heading))) => Self {
                tiers: u64::from_le_bytes(order.directions(heading).map(|step| 1 << step as u8)),
                untried: mover.legal,
            },
            (Some(_), None) => {
                let across = if wish.aside == 0 {
                    0
                } else {
                    beside(wish.best, 2)
                };
                Self::of(mover, [wish.best, wish.aside, across, u8::MAX])
            }
            (None, None) => Self::of(mover, [wish.best, wish.aside, 0, 0]),
        }
    }

    /// For backing out of a corridor.
    pub(super) fn retreating(mover: &Mover, is_pushed: bool) -> Self {
        Self::of(
            mover,
            [!mover.wish.best, if is_pushed { u8::MAX } else { 0 }, 0, 0],
        )
    }

    /// One step may not get a large body out of the way. It edges aside all the same, while the
    /// pusher waits, as it would otherwise be driven straight ahead for ever.
    fn giving_way(mover: &Mover, pusher: &Mover) -> Self {
        let (State::Trying(push), coming) = (pusher.state, pusher.destination()) else {
            return Self::of(mover, [u8::MAX, 0, 0, 0]);
        };
        // In proportion to how far a step leaves it from the line on which the pusher moves.
        let clearance = |step: crate::Cell| {
            let sizes = i32::from(mover.body.size) - i32::from(coming.size);
            let apart = (mover.body.cell + step - coming.cell) * 2 + crate::Cell::new(sizes, sizes);
            (apart.x * push.offset().y - apart.y * push.offset().x).abs()
        };
        let those = |test: &dyn Fn(Direction) -> bool| {
            Steps(mover.legal)
                .filter(|&step| test(step))
                .collect::<Steps>()
                .0
        };
        let clear = those(&|step| mover.body.stepped(step).gaps(coming) != (0, 0));
        let outward = those(&|step| clearance(step.offset()) > clearance(Default::default()));
        Self::of(
            mover,
            [clear & mover.wish.best, clear & outward, outward, clear],
        )
    }
}

impl Resolver {
    /// The next step to try.
    #[inline]
    pub(super) fn choose(
        &self,
        index: usize,
        choices: &mut Choices,
        guide: &mut Guide,
    ) -> Option<Direction> {
        while choices.tiers as u8 & choices.untried == 0 {
            choices.tiers >>= 8;
            if choices.tiers == 0 {
                return None;
            }
        }
        let mut steps = Steps(choices.tiers as u8 & choices.untried);
        let step = if steps.0.is_power_of_two() {
            steps.next()?
        } else {
            self.break_tie(index, steps, guide)?
        };
        choices.untried &= !(1 << step as u8);
        Some(step)
    }

    /// Of steps that are as good for the agent itself, the one that troubles others least.
    fn break_tie(&self, index: usize, steps: Steps, guide: &mut Guide) -> Option<Direction> {
        let mover = &self.movers[index];
        let mut hindrance = [0u32; 8];
        if mover.body.size == 1 {
            for near in Steps(mover.legal) {
                let Some(other) = self.floor.occupant(self.floor.step(mover.spot, near)) else {
                    continue;
                };
                let neighbour = &self.movers[other];
                if let Some(route) = neighbour.route.filter(|_| !mover.is_mate_of(neighbour)) {
                    for step in Steps(guide.best(route, mover.body.cell) & steps.0) {
                        hindrance[step as usize] += u32::from(step != near);
                    }
                }
            }
        }
        let chance = mix(self.salt ^ index as u64);
        steps.min_by_key(|&step| {
            let taken = self
                .floor
                .occupant(self.floor.step(mover.spot, step))
                .is_some_and(|other| other != index);
            let turn = mover
                .wish
                .heading
                .map_or(u32::from(step.is_diagonal()), |heading| {
                    let eighths = (step as u32).wrapping_sub(heading as u32) & 7;
                    eighths.min(8 - eighths)
                });
            hindrance[step as usize] << 16
                | u32::from(taken) << 12
                | turn << 8
                | u32::from((chance >> (8 * step as u32)) as u8)
        })
    }
}
