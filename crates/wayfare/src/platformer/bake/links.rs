//! Lays out what the bake remembers as the graph's one list of links.

use super::record::Record;
use super::{Bake, GLANCES_A_TICK};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::platform::Platforms;
use crate::platformer::{Link, PlatformId};

/// How many of a platform's latest links a new one is compared with. Only neighbouring jobs find
/// the same flight.
const RECENT: usize = 16;
/// What laying out a link costs, in ticks of simulation.
const LINK_WORK: usize = 2;

/// What a graph needs to know of one platform's links without going through them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub count: u32,
    /// The fastest that any of them covers x.
    pub top_speed: f32,
    /// Of the platform and the links.
    pub fingerprint: Fingerprint,
}

/// The links of the records that are out of date, as far as they have been laid out.
#[derive(Clone, Debug, Default)]
pub(super) struct Staged {
    links: Vec<Link>,
    summaries: Vec<Summary>,
    /// How many records it has got past.
    passed: usize,
}

impl Staged {
    pub fn is_whole(&self, records: &[Record]) -> bool {
        self.passed == records.len()
    }

    /// Lays out the next record that needs it, and returns the work that it took.
    pub fn advance(&mut self, records: &[Record], platforms: &Platforms) -> usize {
        let ahead = records[self.passed..].iter();
        let skipped = ahead.take_while(|record| record.listed.is_some()).count();
        self.passed += skipped;
        let known = self.links.len();
        if let Some(record) = records.get(self.passed) {
            let from = PlatformId(self.passed as u32);
            self.summaries
                .push(append(&mut self.links, record, from, platforms));
            self.passed += 1;
        }
        LINK_WORK * (self.links.len() - known) + skipped / GLANCES_A_TICK
    }
}

impl Bake {
    /// Brings a list of links up to date, given the present id of each platform that it names.
    /// Those of a platform whose turns have not been touched are only renumbered.
    pub fn list(
        &mut self,
        links: &mut Vec<Link>,
        platforms: &Platforms,
        renumbered: impl Fn(PlatformId) -> Option<PlatformId>,
    ) {
        let mut staged = std::mem::take(&mut self.staged);
        while !staged.is_whole(&self.records) {
            staged.advance(&self.records, platforms);
        }
        let kept: u32 = self.summaries().map(|summary| summary.count).sum();
        let mut old = std::mem::replace(links, staged.links).into_iter();
        if kept > 0 {
            let room = Vec::with_capacity(kept as usize + links.len());
            let mut fresh = std::mem::replace(links, room).into_iter();
            let mut counts = staged
                .summaries
                .iter()
                .map(|summary| summary.count as usize);
            for (record, from) in self.records.iter().zip(platforms.ids()) {
                let Some(Summary { count, .. }) = record.listed else {
                    links.extend(fresh.by_ref().take(counts.next().unwrap_or(0)));
                    continue;
                };
                let is_spent = |link: &Link| renumbered(link.from) != Some(from);
                while count > 0 && old.as_slice().first().is_some_and(is_spent) {
                    old.next();
                }
                links.extend((0..count).filter_map(|_| {
                    let link = old.next()?;
                    Some(Link {
                        from,
                        to: renumbered(link.to)?,
                        ..link
                    })
                }));
            }
        }
        let unlisted = self
            .records
            .iter_mut()
            .filter(|record| record.listed.is_none());
        for (record, summary) in unlisted.zip(staged.summaries) {
            record.listed = Some(summary);
        }
    }

    /// One for each platform, once the links have been listed.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> {
        self.records.iter().filter_map(|record| record.listed)
    }
}

/// Adds the links that one platform's record holds, in the order of their take-offs along it.
fn append(
    links: &mut Vec<Link>,
    record: &Record,
    from: PlatformId,
    platforms: &Platforms,
) -> Summary {
    let (start, mut top_speed) = (links.len(), 0.0f32);
    let mut fingerprint = platforms[from].fingerprint();
    for memory in record.memories() {
        let to = (platforms.id(memory.to)).expect("a memory goes with its platform");
        for link in &memory.links {
            let print = link.detail.fingerprint;
            let mut recent = links[start..].iter().rev().take(RECENT);
            if !recent.any(|known| known.detail.fingerprint == print) {
                let across = platforms[to].at(link.arrival.along).x
                    - platforms[from].at(link.take_off.along).x;
                top_speed = top_speed.max(across.abs() / link.seconds);
                fingerprint = fingerprint.with(print.bits());
                links.push(Link {
                    from,
                    to,
                    ..link.clone()
                });
            }
        }
    }
    links[start..].sort_by(|a, b| a.take_off.along.total_cmp(&b.take_off.along));
    Summary {
        count: (links.len() - start) as u32,
        top_speed,
        fingerprint,
    }
}
