//! Brings agents with one aim to rest round it.
//!
//! Those that have stalled against others who are there settle too. Left at that they would form
//! a queue, so the huddle also shuffles into any free cell that is nearer than one of its
//! members. Each shuffle fills a nearer cell at the cost of a further one, so they come to an end.

use super::aim::Aim;
use super::resolver::{Guide, Mover, Resolver, Role, State, Wish};
use super::roster::Roster;
use crate::grid::Steps;
use crate::{Cell, Direction};

#[derive(Clone, Debug, Default)]
pub(super) struct Settler {
    /// The members of all huddles, the innermost first.
    members: Vec<u32>,
    /// By slot: steps from the aim, through the huddle.
    depths: Vec<u32>,
    /// Free cells beside a huddle: depth, a member next to it, and the step from that member.
    gaps: Vec<(u32, u32, Direction)>,
    /// By slot: the step toward the gap that it was last found from.
    ways: Vec<Option<Direction>>,
    frontier: Vec<u32>,
}

impl Settler {
    pub(super) fn settle(&mut self, resolver: &mut Resolver, roster: &Roster, guide: &mut Guide) {
        if !self.find_cores(&resolver.movers) {
            return;
        }
        self.gather(resolver, roster, guide);
        let deepest = self
            .members
            .last()
            .map_or(0, |&index| self.depths[index as usize]);
        self.gaps.retain(|gap| gap.0 < deepest);
        self.gaps.sort_unstable();
        self.ways.clear();
        self.ways.resize(resolver.movers.len(), None);
        for gap in 0..self.gaps.len() {
            self.fill(self.gaps[gap], resolver, roster, guide);
        }
    }

    /// Lists those that are there, if any who share their aim may have stalled.
    fn find_cores(&mut self, movers: &[Mover]) -> bool {
        // A bit for each group with a stalled member. Groups that share one only cost a needless look.
        let mut stalled = [0u64; 256];
        let place = |mover: &Mover| ((mover.group >> 6) as u8 as usize, mover.group & 63);
        self.members.clear();
        self.members.reserve(movers.len());
        for (mover, index) in movers.iter().zip(0..) {
            let (word, bit) = place(mover);
            stalled[word] |= u64::from(mover.stalled & (mover.role == Role::Travel)) << bit;
            if mover.role == Role::There && mover.group != 0 {
                self.members.push(index);
            }
        }
        self.members.retain(|&index| {
            let (word, bit) = place(&movers[index as usize]);
            stalled[word] >> bit & 1 == 1
        });
        !self.members.is_empty()
    }

    /// Settles all who have stalled in touch with a huddle, and lists the gaps round it.
    fn gather(&mut self, resolver: &mut Resolver, roster: &Roster, guide: &Guide) {
        let Resolver { floor, movers, .. } = resolver;
        self.depths.clear();
        self.depths.resize(movers.len(), 0);
        self.gaps.clear();
        self.gaps.reserve(4 * movers.len());
        let mut next = 0;
        while let Some(&index) = self.members.get(next) {
            next += 1;
            let (member, depth) = (movers[index as usize], self.depths[index as usize] + 1);
            let mut take_in = |other: usize| {
                let mover = &mut movers[other];
                if mover.role == Role::Travel && mover.stalled && mover.is_mate_of(&member) {
                    (mover.role, mover.wish) = (Role::Settled, Wish::default());
                    self.depths[other] = depth;
                    self.members.push(other as u32);
                }
            };
            for step in Steps(member.legal) {
                if member.body.size > 1 {
                    member
                        .body
                        .entering(step)
                        .filter_map(|cell| floor.at(cell))
                        .for_each(&mut take_in);
                } else if let Some(other) = floor.occupant(floor.step(member.spot, step)) {
                    take_in(other);
                } else {
                    let is_goal =
                        is_goal(roster, index as usize, member.body.cell.step(step), guide);
                    self.gaps
                        .push((if is_goal { 0 } else { depth }, index, step));
                }
            }
        }
    }

    /// Looks inward from a gap for the nearest member that is further out than it, and has the
    /// line between them shuffle along. No member is looked at twice in a tick.
    fn fill(
        &mut self,
        (depth, first, step): (u32, u32, Direction),
        resolver: &mut Resolver,
        roster: &Roster,
        guide: &mut Guide,
    ) {
        let member = resolver.movers[first as usize];
        if resolver
            .floor
            .claimant(resolver.floor.step(member.spot, step))
            .is_some()
        {
            return;
        }
        let can_shuffle = |index: usize, step: Direction, ways: &[Option<Direction>]| {
            let mover = &resolver.movers[index];
            // One that has the only goal cell keeps it.
            let has_the_goal = || matches!(&roster.members[index], Some(member) if matches!(member.mind.aim, Aim::Cell(_)));
            ways[index].is_none()
                && mover.state == State::Open
                && mover.is_mate_of(&member)
                && mover.body.size == 1
                && mover.legal >> step as u8 & 1 == 1
                && (mover.role == Role::Settled || (mover.role == Role::There && !has_the_goal()))
        };
        if !can_shuffle(first as usize, step, &self.ways) {
            return;
        }
        self.ways[first as usize] = Some(step);
        self.frontier.clear();
        self.frontier.reserve(self.ways.len());
        self.frontier.push(first);
        let mut next = 0;
        while let Some(index) = self.frontier.get(next).map(|&index| index as usize) {
            next += 1;
            if self.depths[index] > depth {
                return self.shuffle(index, resolver, guide);
            }
            let mover = &resolver.movers[index];
            for near in Steps(mover.legal) {
                let other = resolver
                    .floor
                    .occupant(resolver.floor.step(mover.spot, near));
                if let Some(other) =
                    other.filter(|&other| can_shuffle(other, near.opposite(), &self.ways))
                {
                    self.ways[other] = Some(near.opposite());
                    self.frontier.push(other as u32);
                }
            }
        }
    }

    /// Moves the line from a member to its gap, front first.
    fn shuffle(&mut self, last: usize, resolver: &mut Resolver, guide: &mut Guide) {
        let ahead = |&index: &usize| {
            resolver.floor.occupant(
                resolver
                    .floor
                    .step(resolver.movers[index].spot, self.ways[index]?),
            )
        };
        self.frontier.clear();
        self.frontier
            .extend(std::iter::successors(Some(last), ahead).map(|index| index as u32));
        for index in self.frontier.iter().rev().map(|&index| index as usize) {
            if !self.ways[index].is_some_and(|step| resolver.command(index, step, guide)) {
                return;
            }
        }
    }
}

fn is_goal(roster: &Roster, index: usize, cell: Cell, guide: &Guide) -> bool {
    roster.members[index].as_ref().is_some_and(|member| {
        member
            .mind
            .aim
            .is_reached(cell, member.agent.rule(), guide.world)
    })
}
