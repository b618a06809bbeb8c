//! Notices an agent that is getting nowhere, and changes its tactics.

use crate::Ways;
use crate::crowd::aim::Aim;
use crate::crowd::resolver::{Mover, Role, beside};
use crate::crowd::roster::Member;
use crate::crowd::{Behaviour, Stuck};

/// The stall at which a greedy chaser is taken to be going round in circles.
const LOOPING: u16 = 24;
/// How often a stalled agent looks for a way round those who will not move.
const RETRY: u16 = 16;
/// The stall at which an agent in heavy traffic says that it is jammed.
const PATIENCE: u16 = 512;

impl Member {
    /// Counts its progress, and says whether it is making so little as to need a remedy.
    #[inline(always)]
    pub(super) fn take_stock(&mut self, mover: &Mover, tick: u64) -> bool {
        let onward = mover
            .step()
            .map(|step| mover.wish.best >> step as u8 & 1 == 1);
        let progress = &mut self.progress;
        match mover.role {
            _ if mover.scripted => progress.measure(onward),
            Role::Travel if !mover.acts || matches!(self.mind.aim, Aim::Nothing) => {}
            Role::Travel if mover.wish.order.is_some() => self.take_stock_of_greed(mover),
            Role::Travel => {
                progress.follow(onward);
                progress.jostles = false;
                return progress.stall >= 2;
            }
            Role::Settled => progress.settle(),
            Role::Fail(Stuck::Jammed) => {
                // There is no way round, so it goes back to waiting as near as it can get.
                progress.change_route();
                progress.follow(None);
                (progress.wary, progress.stuck) = (false, Some(Stuck::Jammed));
            }
            Role::Idle | Role::There | Role::Fail(_) => {
                progress.rest(tick);
                if onward.is_some() {
                    progress.follow(Some(false));
                }
            }
            Role::Wait => {}
        }
        false
    }

    #[inline(never)]
    fn take_stock_of_greed(&mut self, mover: &Mover) {
        let target = self.mind.aim.body(1).map_or(self.cell, |aim| aim.cell);
        // Without diagonals, either step beside the heading is as straight as it can go. If a
        // wall bars the other, though, it is only sliding along that wall.
        let sides = beside(mover.wish.best, 1);
        let has_sides = self.agent.movement.moves == Ways::Four && sides & !mover.legal == 0;
        let straight = mover.wish.best | if has_sides { sides } else { 0 };
        let is_straight = mover
            .step()
            .is_some_and(|step| straight >> step as u8 & 1 == 1);
        self.progress.approach(self.cell, target, is_straight);
        if self.progress.stall >= LOOPING {
            self.progress.stuck = Some(Stuck::Looping);
            self.progress.routed = matches!(
                self.agent.behaviour,
                Behaviour::Greedy {
                    fall_back: true,
                    ..
                }
            );
        }
    }
}

/// Chooses what a stalled agent is to try next, given who is in its way.
#[inline(always)]
pub(super) fn seek_remedy(own: usize, members: &mut [Option<Member>], movers: &[Mover]) {
    let mover = &movers[own];
    let obstacle = mover.obstacle.map(|other| other as usize);
    let member = |index: usize| members[index].as_ref();
    let (mut faces_anchor, mut jostles) = (false, false);
    // One that is walking freely is no more than making up lost ground.
    let mut patience = mover.step().map_or(PATIENCE, |_| u16::MAX);
    if let Some((index, other)) = obstacle.map(|index| (index, &movers[index])) {
        let is_large = mover.body.size.max(other.body.size) > 1;
        if mover.is_mate_of(other) {
            jostles = is_large;
            // A queue is jammed only if its head is.
            let is_jammed = |member: &Member| member.progress.stuck.is_some();
            let is_due = member(own).is_some_and(|own| own.progress.stall.is_multiple_of(RETRY));
            patience = if is_due && member(index).is_some_and(is_jammed) {
                0
            } else if is_large {
                PATIENCE
            } else {
                u16::MAX
            };
        } else {
            faces_anchor =
                (!other.pushable || !other.acts) && member(index).is_some_and(Member::is_anchored);
            jostles = !faces_anchor && (is_large || !(other.pushable || other.scripted));
            // No puzzle is solved for large bodies, so it gives up sooner, unless the other is
            // getting somewhere and is only slow.
            let gets_on = |member: &Member| member.progress.stall < PATIENCE / 8;
            let is_traffic = other.role == Role::Travel && member(index).is_some_and(gets_on);
            patience = if is_large && !is_traffic {
                PATIENCE / 8
            } else {
                PATIENCE
            };
        }
    }
    let Some(Member { progress, .. }) = &mut members[own] else {
        return;
    };
    if faces_anchor
        && !progress.wary
        && (progress.stuck.is_none() || progress.stall.is_multiple_of(RETRY))
    {
        progress.change_route();
        progress.wary = true;
    }
    progress.jostles = jostles;
    if progress.stall >= patience {
        progress.stuck.get_or_insert(Stuck::Jammed);
    }
}
