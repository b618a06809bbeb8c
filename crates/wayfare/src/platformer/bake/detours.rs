//! Tells a turn which platforms the links so far already lead to, so that it need not look hard.

use super::job::{Effort, Pass};
use super::record::Record;
use crate::Rect;
use crate::platformer::platform::Platforms;
use crate::platformer::terrain::{NOWHERE, grown};
use crate::platformer::{Moves, PlatformId};

/// How many platforms a detour may pass before a direct link is worth looking hard for.
const DETOUR: usize = 64;
/// The same for a quick look with abilities, which would otherwise link everything in sight.
const SHORT_DETOUR: usize = 8;

/// A flood from one platform along the hops of earlier turns. It goes only as far as it is asked about.
#[derive(Clone, Debug, Default)]
pub(super) struct Detours {
    pass: Pass,
    pass_number: u8,
    /// The turn's own platform comes first.
    found: Vec<PlatformId>,
    is_found: Vec<bool>,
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
        (self.expanded, self.consulted) = (0, NOWHERE);
    }

    /// Starts again, as the turn has found more hops.
    pub fn restart(&mut self) {
        for id in self.found.drain(1..) {
            self.is_found[id.index()] = false;
        }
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
        let (most, dependably) = match self.pass.effort {
            Effort::Quick if self.pass.allowed == Moves::NONE => return false,
            Effort::Quick => (SHORT_DETOUR, true),
            Effort::Stretch | Effort::Search => (DETOUR, false),
            Effort::Thorough => {
                self.consulted = self.consulted.union(platforms.swept(source));
                self.glances += records[source.index()].hops.len();
                let key = platforms.key(target);
                if !hops_from(source).any(|hop| hop.to == key) {
                    return true;
                }
                (DETOUR, true)
            }
        };
        while !self.is_found[target.index()] && self.expanded < self.found.len().min(most) {
            let from = self.found[self.expanded];
            for hop in hops_from(from) {
                if hop.stands_alone
                    && (hop.is_dependable || !dependably)
                    && let Some(to) = platforms.id(hop.to)
                    && !std::mem::replace(&mut self.is_found[to.index()], true)
                {
                    self.found.push(to);
                }
            }
            self.consulted = self.consulted.union(platforms.swept(from));
            self.glances += records[from.index()].hops.len();
            self.expanded += 1;
        }
        self.is_found[target.index()]
    }
}
