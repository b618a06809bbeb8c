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
        links.retain_mut(|link| {
            let from = renumbered(link.from).filter(|id| self.records[id.index()].listed.is_some());
            let ends = from.zip(renumbered(link.to));
            ends.inspect(|&ends| (link.from, link.to) = ends).is_some()
        });
        merge(links, staged.links);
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

/// Sorts fresh links in among those of other platforms. It works in place, from the back, as a
/// second list of a large level's links would take longer to get than all the rest of an edit.
fn merge(links: &mut Vec<Link>, mut fresh: Vec<Link>) {
    let mut unmoved = links.len();
    if unmoved == 0 {
        *links = fresh;
        return;
    }
    // These only hold the places.
    links.extend_from_slice(&fresh);
    while let Some(link) = fresh.pop() {
        while unmoved > 0 && links[unmoved - 1].from > link.from {
            links.swap(unmoved - 1, unmoved + fresh.len());
            unmoved -= 1;
        }
        links[unmoved + fresh.len()] = link;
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
    for memory in record.memories().filter(|memory| !memory.links.is_empty()) {
        let to =
            (platforms.id(memory.to)).expect("a link is forgotten with the ground it landed on");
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
    tiny_sort::stable::sort_by(&mut links[start..], |a, b| {
        a.take_off.along.total_cmp(&b.take_off.along)
    });
    Summary {
        count: (links.len() - start) as u32,
        top_speed,
        fingerprint,
    }
}
