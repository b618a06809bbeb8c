//! What a pilot has learnt about links that do not work as they were baked.

use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::{Controller, JumpGraph, Link};

/// The marks against a link for failing, and for going off course, which may have been a shove.
pub(super) const FAILURE: u8 = 2;
pub(super) const MISHAP: u8 = 1;
/// The seconds that a link counts for with each number of marks. Past these it is given up.
const TOLLS: [f32; 6] = [0.0, 0.0, 10.0, 20.0, 40.0, 80.0];
/// How many links may have marks against them before those that edits have removed are forgotten.
const SPARE: usize = 32;

/// Links that have failed in the real world, and the marks against them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Failures(Vec<(Fingerprint, u8)>);

impl Failures {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn blame(&mut self, link: Fingerprint, marks: u8) {
        match self.0.iter_mut().find(|(known, _)| *known == link) {
            Some((_, count)) => *count = count.saturating_add(marks),
            None => self.0.push((link, marks)),
        }
    }

    /// One success wipes a link's marks.
    pub fn forgive(&mut self, link: Fingerprint) {
        self.0.retain(|(known, _)| *known != link);
    }

    /// The extra seconds for a link. Infinite if it has been given up.
    #[inline]
    pub fn toll(&self, link: &Link) -> f32 {
        let marked = self
            .0
            .iter()
            .find(|(known, _)| *known == link.detail.fingerprint);
        marked.map_or(0.0, |&(_, marks)| {
            *TOLLS.get(usize::from(marks)).unwrap_or(&f32::INFINITY)
        })
    }

    /// The same, with some links ruled out for now.
    #[inline]
    pub fn doubt(&self, rejected: &[Fingerprint], link: &Link) -> f32 {
        let is_rejected = rejected
            .iter()
            .any(|&print| print == link.detail.fingerprint);
        if is_rejected {
            f32::INFINITY
        } else {
            self.toll(link)
        }
    }

    /// Forgets links that are gone. A few are kept, as they may come back when a gate opens again.
    pub fn prune<C: Controller>(&mut self, graph: &JumpGraph<C>) {
        if self.0.len() > SPARE && graph.is_baked() {
            let exists = |print| {
                graph
                    .links
                    .iter()
                    .any(|link| link.detail.fingerprint == print)
            };
            self.0.retain(|&(print, _)| exists(print));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{Character, Terrain};

    #[test]
    fn marks_against_links_that_are_gone_do_not_pile_up() {
        let terrain = Terrain::from_rows(&["......", "##..##"]).unwrap();
        let graph = JumpGraph::bake(terrain, Character::default()).unwrap();
        let (mut failures, real) = (Failures::default(), graph.links[0].detail.fingerprint);
        failures.blame(real, 3);
        for gone in 0..1000 {
            failures.blame(Fingerprint::default().with(gone), 1);
            failures.prune(&graph);
        }
        assert!(failures.0.len() <= SPARE && failures.0.contains(&(real, 3)));
    }
}
