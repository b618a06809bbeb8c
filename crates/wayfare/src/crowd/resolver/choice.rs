//! The order in which an agent tries its steps.

use std::hint::select_unpredictable;

use super::{Guide, Mover, Resolver, State};
use crate::grid::Steps;
use crate::{Cell, Direction};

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
pub(in crate::crowd) fn beside(steps: u8, eighths: u32) -> u8 {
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
    #[inline(always)]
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
    #[inline(never)]
    fn giving_way(mover: &Mover, pusher: &Mover) -> Self {
        let (State::Trying(push), coming) = (pusher.state, pusher.destination()) else {
            return Self::of(mover, [u8::MAX, 0, 0, 0]);
        };
        // In proportion to how far a step leaves it from the line on which the pusher moves.
        let clearance = |step: Cell| {
            let sizes = i32::from(mover.body.size) - i32::from(coming.size);
            let apart = (mover.body.cell + step - coming.cell) * 2 + Cell::new(sizes, sizes);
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

/// The steps from a one-cell agent that lead onto another agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Company {
    all: u8,
    /// Those onto one that is going elsewhere.
    pub(super) strangers: u8,
}

impl Resolver {
    /// If nearly all are mates, marks those who have a stranger beside them. The rest then need
    /// not look at who their neighbours are.
    pub(in crate::crowd) fn find_pack(&mut self) {
        let middle = self.movers.get(self.movers.len() / 2);
        let Some(pack) = middle.map(|mover| mover.group).filter(|&group| group != 0) else {
            return;
        };
        let mut strangers = 0;
        for index in 0..self.movers.len() {
            let Mover { group, body, .. } = self.movers[index];
            if group == pack || body.size == 0 {
                continue;
            }
            strangers += 1;
            if strangers > 4 + index / 16 {
                return;
            }
            for cell in body.surroundings(1, 1) {
                if let Some(other) = self.floor.at(cell) {
                    self.movers[other].is_at_edge = true;
                }
            }
        }
        self.has_pack = true;
    }

    #[inline(always)]
    pub(super) fn company(&self, index: usize) -> Company {
        let mover = &self.movers[index];
        if mover.body.size > 1 {
            return Company::default();
        }
        if self.has_pack && !mover.is_at_edge {
            let all = self.floor.occupied(mover.spot, mover.legal);
            return Company { all, strangers: 0 };
        }
        let mut company = Company::default();
        self.look(index, Direction::STRAIGHT, &mut company);
        if mover.legal & !Steps::STRAIGHT.0 != 0 {
            self.look(index, Direction::DIAGONAL, &mut company);
        }
        company.strangers &= mover.legal;
        company
    }

    /// Whether a cell is taken cannot be predicted, so this is written without branches.
    #[inline(always)]
    fn look(&self, index: usize, directions: [Direction; 4], company: &mut Company) {
        let mover = &self.movers[index];
        for near in directions {
            let other = self.neighbour(mover, near);
            let is_mate = mover.is_mate_of(&self.movers[other.unwrap_or(index)]);
            company.all |= u8::from(other.is_some()) << near as u8;
            company.strangers |= u8::from(other.is_some() & !is_mate) << near as u8;
        }
    }

    #[inline(always)]
    pub(super) fn neighbour(&self, mover: &Mover, near: Direction) -> Option<usize> {
        self.floor.occupant(self.floor.step(mover.spot, near))
    }

    /// The next step to try. Of those that are as good for the agent itself, that is the one that
    /// is in the way of fewest others, then a free one, then the one nearest to its heading.
    #[inline(always)]
    pub(super) fn choose(
        &self,
        index: usize,
        company: Company,
        choices: &mut Choices,
        guide: &mut Guide,
    ) -> Option<Direction> {
        while choices.tiers as u8 & choices.untried == 0 {
            choices.tiers >>= 8;
            if choices.tiers == 0 {
                return None;
            }
        }
        let mover = &self.movers[index];
        let mut steps = choices.tiers as u8 & choices.untried;
        if company.strangers != 0 && !steps.is_power_of_two() {
            steps = self.least_hindering(mover, steps, company.strangers, guide);
        }
        let narrowed = |steps: u8, preferred: u8| {
            if steps & preferred == 0 {
                steps
            } else {
                steps & preferred
            }
        };
        steps = narrowed(steps, !company.all);
        let heading = mover
            .wish
            .heading
            .map_or(Steps::STRAIGHT.0, |heading| 1 << heading as u8);
        steps = narrowed(narrowed(steps, heading), beside(heading, 1));
        // Chance picks a direction, and then a sense in which to turn from it to the first step.
        let chance = (self.salt.wrapping_mul(index as u64 + 1) >> 60) as u32;
        let turned = steps.rotate_right(chance);
        let offset = select_unpredictable(
            chance & 8 == 0,
            turned.trailing_zeros(),
            turned.leading_zeros() ^ 7,
        );
        let step = Direction::ALL[(chance.wrapping_add(offset) & 7) as usize];
        choices.untried &= !(1 << step as u8);
        Some(step)
    }

    /// Those of some steps that the fewest strangers would take from the same cell.
    #[inline(never)]
    fn least_hindering(&self, mover: &Mover, steps: u8, strangers: u8, guide: &mut Guide) -> u8 {
        // The steps that hinder at least one, two and three of them.
        let mut hindering = [0; 3];
        for near in Steps(strangers) {
            if let Some(route) = self
                .neighbour(mover, near)
                .and_then(|other| self.movers[other].route)
            {
                let theirs = guide.best(route, mover.body.cell) & !(1 << near as u8);
                let [one, two, three] = hindering;
                hindering = [one | theirs, two | one & theirs, three | two & theirs];
            }
        }
        hindering
            .into_iter()
            .map(|worse| steps & !worse)
            .find(|&rest| rest != 0)
            .unwrap_or(steps)
    }
}
