//! Tells a turn which platforms the links so far already lead to, so that it need not look hard.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::job::{Effort, Pass};
use super::record::Record;
use crate::Rect;
use crate::platformer::platform::Platforms;
use crate::platformer::terrain::{NOWHERE, distance, grown};
use crate::platformer::{Moves, PlatformId};

/// How many platforms a detour may pass before a direct link is worth looking hard for.
const DETOUR: usize = 64;
/// The same for a quick look with several abilities at once, which seldom saves much time.
const SHORT_DETOUR: usize = 8;

/// A flood from one platform along the hops of earlier turns. It takes the nearest platforms first,
/// and goes only as far as it is asked about.
#[derive(Clone, Debug, Default)]
pub(super) struct Detours {
    pass: Pass,
    pass_number: u8,
    /// The turn's own platform comes first.
    found: Vec<PlatformId>,
    is_found: Vec<bool>,
    /// Those whose hops are yet to be followed, by the bits of their distance.
    open: BinaryHeap<Reverse<(u32, PlatformId)>>,
    expanded: usize,
    consulted: Rect,
    glances: usize,
}

impl Detours {
    pub fn begin(&mut self, source: PlatformId, number: usize, pass: Pass, platforms: &Platforms) {
        for id in self.found.drain(..) {
            self.is_found[id.index()] = false;
        }
        self.is_found.resize(platforms.all.len(), false);
        self.is_found[source.index()] = true;
        self.found.push(source);
        (self.pass, self.pass_number) = (pass, number as u8);
        self.consulted = NOWHERE;
        self.restart();
    }

    /// Starts again, as the turn has found more hops.
    pub fn restart(&mut self) {
        for id in self.found.drain(1..) {
            self.is_found[id.index()] = false;
        }
        self.open.clear();
        self.open.push(Reverse((0, self.found[0])));
        self.expanded = 0;
    }

    /// The box round the platforms whose hops the answers have depended on.
    pub fn consulted(&self) -> Rect {
        grown(self.consulted, 1.0)
    }

    /// How many hops have been looked at since this was last asked.
    pub fn take_glances(&mut self) -> usize {
        std::mem::take(&mut self.glances)
    }

    /// Whether the turn has no need to look for a link to a platform.
    pub fn covers(
        &mut self,
        target: PlatformId,
        records: &[Record],
        platforms: &Platforms,
    ) -> bool {
        let (source, barred) = (self.found[0], Moves::ABILITIES - self.pass.allowed);
        let hops_from = |id: PlatformId| {
            let passes = self.pass_number + u8::from(id <= source);
            let earlier =
                (records[id.index()].hops.iter()).take_while(move |hop| hop.pass < passes);
            earlier.filter(|hop| !hop.moves.has(barred))
        };
        let own_hops = records[source.index()].hops.len();
        let (most, dependably) = match self.pass.effort {
            Effort::Quick => match self.pass.allowed {
                // A dash beats any other way, and an air jump beats any way round.
                Moves::NONE | Moves::DASH => return false,
                Moves::AIR_JUMP => (1, true),
                _ => (SHORT_DETOUR, true),
            },
            // Even a long platform gets to follow all of its own hops.
            Effort::Stretch | Effort::Search => (DETOUR.max(own_hops), false),
            Effort::Thorough => {
                self.consulted = self.consulted.union(platforms.swept(source));
                self.glances += own_hops;
                let key = platforms.key(target);
                if !hops_from(source).any(|hop| hop.to == key) {
                    return true;
                }
                (DETOUR, true)
            }
        };
        while !self.is_found[target.index()]
            && self.expanded < most
            && let Some(Reverse((_, from))) = self.open.pop()
        {
            for hop in hops_from(from) {
                if hop.stands_alone
                    && (hop.is_dependable || !dependably)
                    && let Some(to) = platforms.id(hop.to)
                    && !std::mem::replace(&mut self.is_found[to.index()], true)
                {
                    self.found.push(to);
                    let distance = distance(platforms.swept(source), platforms.swept(to));
                    self.open.push(Reverse((distance.to_bits(), to)));
                }
            }
            self.consulted = self.consulted.union(platforms.swept(from));
            self.glances += records[from.index()].hops.len();
            self.expanded += 1;
        }
        self.is_found[target.index()]
    }
}
