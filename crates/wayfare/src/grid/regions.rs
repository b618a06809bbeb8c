//! Labels for the connected parts of a map, so that a sealed goal is refused without a search.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{BitRows, Steps};
use crate::Cell;

/// The labels of one map, made when first needed and patched by edits.
#[derive(Clone, Debug, Default)]
pub(super) struct Connectivity {
    exact: OnceLock<Regions>,
    /// Labels from before a wall went up that may have split a region. Cells that they tell
    /// apart are still apart.
    loose: Option<Regions>,
}

impl Connectivity {
    pub(super) fn connected(&self, open: &BitRows, squeezes: bool, from: Cell, to: Cell) -> bool {
        !self.known_apart(open, from, to) && !self.exact(open, squeezes).apart(open, from, to)
    }

    pub(super) fn exact(&self, open: &BitRows, squeezes: bool) -> &Regions {
        self.exact.get_or_init(|| Regions::new(open, squeezes))
    }

    #[inline]
    pub(super) fn known_apart(&self, open: &BitRows, from: Cell, to: Cell) -> bool {
        let regions = self.exact.get().or(self.loose.as_ref());
        regions.is_some_and(|regions| regions.apart(open, from, to))
    }

    /// Takes account of a cell that has just been opened or closed.
    pub(super) fn toggled(&mut self, open: &BitRows, squeezes: bool, cell: Cell) {
        let mut exact = self.exact.get().is_some();
        let Some(mut regions) = self.exact.take().or(self.loose.take()) else {
            return;
        };
        let around = open.around(cell);
        if open.get(open.position(cell)) {
            let joined = if squeezes { u8::MAX } else { Steps::STRAIGHT.0 };
            regions.add(open, cell, Steps(around.0 & joined));
        } else {
            exact &= !may_split(around, squeezes);
        }
        if regions.is_worn() {
            // They are made afresh when next needed.
        } else if exact {
            self.exact = regions.into();
        } else {
            self.loose = Some(regions);
        }
    }
}

/// Whether the open neighbours of a new wall have lost touch within the ring that they form.
fn may_split(Steps(around): Steps, squeezes: bool) -> bool {
    let straight = around & Steps::STRAIGHT.0;
    let between_straights = straight.rotate_left(1) & straight.rotate_right(1);
    let ring = if squeezes {
        around | between_straights
    } else {
        straight | around & between_straights
    };
    (ring & !ring.rotate_left(1)).count_ones() > 1
}

/// A label for each run of open cells in a row, which is far less than one for each cell.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    /// For each word of the bit rows: where runs start, and how many start before it.
    words: Vec<(u64, u32)>,
    /// A forest over runs, then added cells. Two are connected if they share a root.
    parents: Vec<u32>,
    /// The place in the forest of each cell that was opened after the runs were found.
    added: BTreeMap<usize, u32>,
    runs: usize,
}

impl Regions {
    fn new(open: &BitRows, squeezes: bool) -> Self {
        let (mut runs, mut previous) = (0, 0);
        let words = open.words().map(|word| {
            let entry = (run_starts(word, previous), runs);
            (runs, previous) = (runs + entry.0.count_ones(), word);
            entry
        });
        let mut regions = Self {
            words: words.collect(),
            parents: (0..runs).collect(),
            added: BTreeMap::new(),
            runs: runs as usize,
        };
        regions.join_rows(open, open.stride());
        if squeezes {
            regions.join_rows(open, open.stride() - 1);
            regions.join_rows(open, open.stride() + 1);
        }
        // Parents come before their children, so one pass leaves each run next to its root.
        for run in 0..regions.runs {
            regions.parents[run] = regions.parents[regions.parents[run] as usize];
        }
        regions
    }

    /// Joins the runs of all pairs of open cells that lie `offset` bits apart.
    fn join_rows(&mut self, open: &BitRows, offset: usize) {
        let (skip, shift) = (offset / 64, offset % 64);
        let mut previous = 0;
        for index in 0..self.words.len() - skip - 1 {
            let pair =
                u128::from(open.word(index + skip + 1)) << 64 | u128::from(open.word(index + skip));
            let both = open.word(index) & (pair >> shift) as u64;
            let mut contacts = run_starts(both, previous);
            previous = both;
            while contacts != 0 {
                let position = index * 64 + contacts.trailing_zeros() as usize;
                self.join(self.run(position), self.run(position + offset));
                contacts &= contacts - 1;
            }
        }
    }

    #[inline]
    fn run(&self, position: usize) -> u32 {
        let (starts, before) = self.words[position / 64];
        before + (starts << (63 - position % 64)).count_ones() - 1
    }

    #[inline]
    fn member(&self, position: usize) -> u32 {
        let added = self.added.get(&position).copied();
        added.unwrap_or_else(|| self.run(position))
    }

    #[inline]
    fn root(&self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    /// Rem's union, which shortens the paths that it walks.
    fn join(&mut self, mut first: u32, mut second: u32) {
        while self.parents[first as usize] != self.parents[second as usize] {
            if self.parents[first as usize] < self.parents[second as usize] {
                std::mem::swap(&mut first, &mut second);
            }
            let lower = self.parents[second as usize];
            first = std::mem::replace(&mut self.parents[first as usize], lower);
        }
    }

    #[inline]
    fn apart(&self, open: &BitRows, from: Cell, to: Cell) -> bool {
        let root = |cell| self.root(self.member(open.position(cell)));
        root(from) != root(to)
    }

    fn add(&mut self, open: &BitRows, cell: Cell, neighbours: Steps) {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        self.added.insert(open.position(cell), member);
        for direction in neighbours {
            self.join(member, self.member(open.position(cell.step(direction))));
        }
    }

    /// Whether patches have grown to cost about as much as labelling again.
    fn is_worn(&self) -> bool {
        self.parents.len() - self.runs > 256 + self.words.len() / 4
    }
}

fn run_starts(word: u64, previous: u64) -> u64 {
    word & !(word << 1 | previous >> 63)
}
