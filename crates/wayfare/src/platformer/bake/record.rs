//! What the bake keeps for each platform, and what an edit makes it forget.

use std::collections::BTreeMap;

use slotmap::Key;

use super::job::Outcome;
use super::links::Summary;
use crate::Rect;
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::platform::{PlatformKey, Platforms, Update};
use crate::platformer::terrain::{NOWHERE, grown};
use crate::platformer::{Link, Moves, Platform, PlatformId};

/// What a job found, and what it depended on.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub job: Fingerprint,
    pub to: PlatformKey,
    pub clips: [(f32, f32); 2],
    pub links: Box<[Link]>,
    /// Boxes round the terrain that it read, and one round them all.
    pub reads: Box<[Rect]>,
    pub bounds: Rect,
}

impl Memory {
    pub fn new(
        job: Fingerprint,
        to: PlatformKey,
        clips: [(f32, f32); 2],
        outcome: Outcome,
    ) -> Self {
        Self {
            job,
            to,
            clips,
            links: outcome.links.into(),
            bounds: outcome.reads.iter().copied().fold(NOWHERE, Rect::union),
            reads: outcome.reads.into(),
        }
    }

    fn has_read(&self, area: Rect) -> bool {
        self.bounds.overlaps(area) && self.reads.iter().any(|read| read.overlaps(area))
    }
}

/// A link, cut down to what a search for detours needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hop {
    pub to: PlatformKey,
    /// The pass that found it.
    pub pass: u8,
    pub moves: Moves,
    pub stands_alone: bool,
    pub is_dependable: bool,
}

/// One platform's part in one pass.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub memories: Vec<Memory>,
    /// The box round the terrain and platforms that it looked at.
    looked: Rect,
    /// The box round the platforms whose hops it followed.
    consulted: Rect,
    /// Its own hops when it last ended, if it ever has.
    hops: Option<Fingerprint>,
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    /// One for each pass, or none before the first.
    pub turns: Vec<Turn>,
    /// In the order of the passes.
    pub hops: Vec<Hop>,
    /// The turns that are to be taken, a bit each.
    stale: u32,
    /// The box round the boxes of all the turns.
    extent: Rect,
    /// What the graph has of its links, unless that is out of date.
    pub listed: Option<Summary>,
}

impl Record {
    pub fn new() -> Self {
        Self {
            turns: Vec::new(),
            hops: Vec::new(),
            stale: u32::MAX,
            extent: NOWHERE,
            listed: None,
        }
    }

    pub fn is_stale(&self, pass: usize) -> bool {
        self.stale & 1 << pass != 0
    }

    pub fn memories(&self) -> impl Iterator<Item = &Memory> {
        self.turns.iter().flat_map(|turn| &turn.memories)
    }

    fn make_turns(&mut self, passes: usize) {
        self.turns.reserve_exact(passes - self.turns.len());
        self.turns.resize_with(passes, || Turn {
            memories: Vec::new(),
            looked: NOWHERE,
            consulted: NOWHERE,
            hops: None,
        });
    }

    /// Empties a turn so that it can be taken, and returns what it remembered.
    pub fn reopen(&mut self, pass: usize, passes: usize) -> Vec<Memory> {
        self.make_turns(passes);
        self.hops.retain(|hop| usize::from(hop.pass) != pass);
        self.listed = None;
        std::mem::take(&mut self.turns[pass].memories)
    }

    /// Makes a turn depend on an area.
    pub fn watch(&mut self, pass: usize, area: Rect) {
        let turn = &mut self.turns[pass];
        (turn.looked, self.extent) = (turn.looked.union(area), self.extent.union(area));
    }

    pub fn remember(&mut self, pass: usize, memory: Memory) {
        for link in &memory.links {
            let hop = Hop {
                to: memory.to,
                pass: pass as u8,
                moves: link.moves & Moves::ABILITIES,
                stands_alone: link.stands_alone(),
                is_dependable: link.is_dependable,
            };
            let end = self.hops.partition_point(|known| known.pass <= hop.pass);
            if self.hops[..end].last() != Some(&hop) {
                self.hops.insert(end, hop);
            }
        }
        self.watch(pass, memory.bounds);
        self.turns[pass].memories.push(memory);
    }

    /// Ends a turn, and says whether its hops differ from those that others may have followed.
    pub fn close(&mut self, pass: usize, looked: Rect, consulted: Rect) -> bool {
        let own = self.hops.iter().filter(|hop| usize::from(hop.pass) == pass);
        let hops = own.fold(Fingerprint::default(), |print, hop| {
            let flags = u64::from(hop.stands_alone) << 1 | u64::from(hop.is_dependable);
            (print.with(hop.to.data().as_ffi())).with(u64::from(hop.moves.bits()) << 2 | flags)
        });
        self.stale &= !(1 << pass);
        self.extent = self.extent.union(consulted);
        let turn = &mut self.turns[pass];
        (turn.looked, turn.consulted) = (looked, consulted);
        turn.memories.shrink_to_fit();
        // A new platform is reached only by a new hop, which makes whoever follows it stale.
        turn.hops.replace(hops).is_some_and(|old| old != hops)
    }

    /// Makes stale the turns, from a pass on, that may have followed the hops from a place.
    pub fn doubt_detours(&mut self, first_pass: usize, place: Rect) {
        if self.extent.overlaps(place) {
            for (pass, turn) in self.turns.iter().enumerate().skip(first_pass) {
                self.stale |= u32::from(turn.consulted.overlaps(place)) << pass;
            }
        }
    }
}

/// The platforms that an edit took away, each with those that now lie where it did.
struct Heirs<'a> {
    platforms: &'a Platforms,
    by_key: BTreeMap<PlatformKey, (&'a Platform, Vec<PlatformId>)>,
}

impl<'a> Heirs<'a> {
    fn new(update: &'a Update, platforms: &'a Platforms) -> Self {
        let by_key = update.removed.iter().map(|gone| {
            let mut heirs: Vec<_> = platforms.near(gone.swept).collect();
            heirs.retain(|id| update.added.binary_search(id).is_ok());
            tiny_sort::unstable::sort(&mut heirs);
            heirs.dedup();
            (gone.key, (&gone.platform, heirs))
        });
        Self {
            platforms,
            by_key: by_key.collect(),
        }
    }

    /// The platform that is now just as one was over a range along it: itself, or an heir.
    fn of(&self, key: PlatformKey, clip: (f32, f32)) -> Option<PlatformId> {
        let Some((gone, heirs)) = self.by_key.get(&key) else {
            return self.platforms.id(key);
        };
        let part = gone.clipped(clip);
        heirs.iter().copied().find(|&id| {
            let heir = &self.platforms[id];
            grown(heir.bounds, 1.0).overlaps(part.bounds) && heir.clipped(clip) == part
        })
    }
}

/// Brings the records into line with edited platforms. The memories that are left are still true.
pub(super) fn forget(
    records: &mut Vec<Record>,
    changes: &[Rect],
    update: &Update,
    platforms: &Platforms,
) {
    let heirs = Heirs::new(update, platforms);
    let orphans = update.apply(records, std::iter::repeat_with(Record::new));
    for (orphan, gone) in orphans.into_iter().zip(&update.removed) {
        let passes = orphan.turns.len();
        for (pass, turn) in orphan.turns.into_iter().enumerate() {
            for memory in turn.memories {
                if let Some(heir) = heirs.of(gone.key, memory.clips[0]) {
                    let record = &mut records[heir.index()];
                    record.make_turns(passes);
                    record.watch(pass, turn.looked);
                    record.turns[pass].memories.push(memory);
                }
            }
        }
    }

    let moved = (update.removed.iter().map(|gone| gone.swept))
        .chain(update.added.iter().map(|&id| platforms.swept(id)));
    let touched: Vec<_> = (changes.iter().copied())
        .chain(moved.map(|swept| grown(swept, 1.0)))
        .collect();
    let (changes, touched) = (Areas::new(changes), Areas::new(&touched));
    for record in records {
        if !touched.any(|area| area.overlaps(record.extent)) {
            continue;
        }
        for (pass, turn) in record.turns.iter_mut().enumerate() {
            if touched.any(|area| area.overlaps(turn.looked)) {
                record.stale |= 1 << pass;
                record.listed = None;
                turn.memories.retain_mut(|memory| {
                    !changes.any(|change| memory.has_read(change))
                        && (heirs.of(memory.to, memory.clips[1]))
                            .inspect(|&to| memory.to = platforms.key(to))
                            .is_some()
                });
            }
        }
    }
}

/// Many boxes, in runs that each have a box round them so that most can be passed over.
struct Areas<'a> {
    runs: Vec<(Rect, &'a [Rect])>,
}

impl<'a> Areas<'a> {
    fn new(areas: &'a [Rect]) -> Self {
        let bounded = |run: &'a [Rect]| (run.iter().copied().fold(NOWHERE, Rect::union), run);
        let runs = areas.chunks(areas.len().isqrt().max(16)).map(bounded);
        Self {
            runs: runs.collect(),
        }
    }

    /// Whether any box passes a test, which a box round it must then pass too.
    fn any(&self, test: impl Fn(Rect) -> bool) -> bool {
        (self.runs.iter()).any(|&(all, run)| test(all) && run.iter().any(|&area| test(area)))
    }
}
