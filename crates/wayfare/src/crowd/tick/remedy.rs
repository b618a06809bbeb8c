//! Notices an agent that is getting nowhere, and changes its tactics.

use super::Tick;
use crate::crowd::aim::Aim;
use crate::crowd::resolver::{Mover, Role};
use crate::crowd::roster::Member;
use crate::crowd::{Behaviour, Stuck};
use crate::{Direction, Ways};

/// The stall at which a greedy chaser is taken to be going round in circles.
const LOOPING: u16 = 24;
/// How often a stalled agent looks for a way round those who will not move.
const RETRY: u16 = 16;
/// The stall at which an agent in heavy traffic says that it is jammed.
const PATIENCE: u16 = 512;

impl Tick<'_> {
    /// Counts an agent's progress, and chooses a remedy if it makes none.
    #[inline(always)]
    pub(super) fn take_stock(&mut self, index: usize, movers: &[Mover]) {
        let mover = &movers[index];
        let Some(member) = &mut self.roster.members[index] else {
            return;
        };
        let step = mover.step();
        let onward = step.map(|step| mover.wish.best >> step as u8 & 1 == 1);
        let progress = &mut member.progress;
        match mover.role {
            _ if mover.scripted => return progress.measure(onward),
            Role::Settled => return progress.settle(),
            Role::Fail(Stuck::Jammed) => {
                // There is no way round, so it goes back to waiting as near as it can get.
                progress.change_route();
                progress.follow(None);
                return (progress.wary, progress.stuck) = (false, Some(Stuck::Jammed));
            }
            Role::Idle | Role::There | Role::Fail(_) => {
                progress.rest(self.number);
                return step.into_iter().for_each(|_| progress.follow(Some(false)));
            }
            Role::Wait => return,
            Role::Travel if !mover.acts || matches!(member.mind.aim, Aim::Nothing) => return,
            Role::Travel => {}
        }

        if mover.wish.order.is_some() {
            let target = member.mind.aim.body(1).map_or(member.cell, |aim| aim.cell);
            // Without diagonals, either step beside the heading is as straight as it can go. If a
            // wall bars the other, though, it is only sliding along that wall.
            let is_beside = |step: Direction| {
                let sides = mover.wish.best.rotate_left(1) | mover.wish.best.rotate_right(1);
                member.agent.movement.moves == Ways::Four
                    && sides & !mover.legal == 0
                    && sides >> step as u8 & 1 == 1
            };
            progress.approach(
                member.cell,
                target,
                onward == Some(true) || step.is_some_and(is_beside),
            );
            if progress.stall >= LOOPING {
                progress.stuck = Some(Stuck::Looping);
                progress.routed = matches!(
                    member.agent.behaviour,
                    Behaviour::Greedy {
                        fall_back: true,
                        ..
                    }
                );
            }
            return;
        }
        progress.follow(onward);
        progress.jostles = false;
        if progress.stall >= 2 {
            self.seek_remedy(index, movers);
        }
    }

    #[inline]
    fn seek_remedy(&mut self, own: usize, movers: &[Mover]) {
        let mover = &movers[own];
        let obstacle = mover.obstacle.map(|other| other as usize);
        let member = |index: usize| self.roster.members[index].as_ref();
        let (mut faces_anchor, mut jostles, mut patience) = (false, false, PATIENCE);
        if let Some((index, other)) = obstacle.map(|index| (index, &movers[index])) {
            if mover.is_mate_of(other) {
                // A queue is jammed only if its head is.
                let is_jammed = |member: &Member| member.progress.stuck.is_some();
                let is_due =
                    member(own).is_some_and(|own| own.progress.stall.is_multiple_of(RETRY));
                patience = if is_due && member(index).is_some_and(is_jammed) {
                    0
                } else {
                    u16::MAX
                };
            } else {
                faces_anchor = (!other.pushable || !other.acts)
                    && member(index).is_some_and(Member::is_anchored);
                let is_large = mover.body.size.max(other.body.size) > 1;
                jostles = !faces_anchor && (is_large || !(other.pushable || other.scripted));
                patience = if is_large { PATIENCE / 8 } else { PATIENCE };
            }
        }
        let Some(Member { progress, .. }) = &mut self.roster.members[own] else {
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
}
