use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Scanner;
use crate::grid::{Footing, Revision};
use crate::path::area::{Area, Spot};
use crate::path::metric::Length;
use crate::{Cell, Direction, Grid};

/// The corners of one map that searches have met, and which follow which.
///
/// It is only a memory of scans: a search does the same whether a fan is known or scanned anew.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    revision: Option<Revision>,
    pub(super) corners: Vec<Corner>,
    pub(super) fans: Vec<Fan>,
    pub(super) edges: Vec<Edge>,
    /// How many edges belong to no fan any more.
    dead_edges: usize,
    corner_at: FxHashMap<u32, u32>,
    /// For each corner, its fan for each heading.
    fans_of: Vec<[u32; 8]>,
    bands: Bands,
    is_sized: bool,
}

/// A cell where paths turn, with the current search's best way there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) reached: Length,
    pub(super) parent: u32,
    pub(super) spot: Spot,
}

/// Where a path can go after it arrives at a corner on one heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fan {
    /// The length at which the current search queued it, doubled, plus 1 once it is expanded.
    pub(super) queued: Length,
    pub(super) corner: u32,
    first_edge: u32,
    pub(super) area: Area,
    pub(super) edge_count: u32,
    arrival: Option<Direction>,
    pub(super) is_scanned: bool,
}

impl Fan {
    #[inline]
    pub(super) fn edges(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..(self.first_edge + self.edge_count) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) to: Spot,
    pub(super) corner: u32,
    pub(super) fan: u32,
}

/// The corner and fan that stand for the start of the current search.
pub(super) const START: u32 = 0;
/// Longer than any path.
pub(super) const UNREACHED: Length = Length::MAX >> 1;
/// How many edges one search may follow, and how many are kept from earlier ones. With its share
/// of corners and fans, an edge takes up to 100 bytes.
pub(super) const MOST_EDGES: usize = 1 << 21;
const NO_FAN: u32 = u32::MAX;

impl Graph {
    /// Forgets whatever the edits since the last search may have changed.
    #[inline]
    pub(super) fn catch_up(&mut self, grid: &Grid, size: u8) {
        if self.revision != Some(grid.revision()) {
            match self.revision.and_then(|known| grid.edits_since(known)) {
                Some(edits) => edits.for_each(|edit| self.forget(Area::touched_by(edit, size))),
                None => self.clear(grid),
            }
            self.revision = Some(grid.revision());
        } else if !self.is_sized {
            self.make_room(grid.footing(size));
        }
        if self.dead_edges > self.edges.len() / 4 * 3 + 4096 || self.edges.len() > MOST_EDGES {
            self.clear(grid);
        }
    }

    fn clear(&mut self, grid: &Grid) {
        self.corners.clear();
        self.fans.clear();
        self.edges.clear();
        self.corner_at.clear();
        self.fans_of.clear();
        self.bands.reset(grid.width().max(grid.height()));
        (self.dead_edges, self.is_sized) = (0, false);
        self.add_corner(Spot::default());
        self.add_fan(START, None);
    }

    /// A second search on one map shows that the searcher is being kept, so this takes the
    /// memory that later searches will need.
    fn make_room(&mut self, footing: &Footing) {
        const MOST_CORNERS: usize = 1 << 17;
        let rows = &footing.open().rows;
        let below = rows.words().skip(rows.stride() / 64);
        // Corners are the blocks of two by two cells that hold an odd number of walls.
        let odd = rows.words().zip(below).map(|(upper, lower)| upper ^ lower);
        let corners: usize = odd
            .map(|bits| (bits ^ bits << 1).count_ones() as usize)
            .sum();
        let corners = corners.min(MOST_CORNERS);
        self.corners.reserve(corners);
        self.fans_of.reserve(corners);
        self.corner_at.reserve(corners);
        self.fans.reserve(corners * 2);
        self.bands.blocks.reserve(corners / 32);
        self.edges.reserve(corners * 8);
        self.is_sized = true;
    }

    fn forget(&mut self, changed: Area) {
        self.bands.for_each_near(changed, |fan| {
            let fan = &mut self.fans[fan];
            fan.is_scanned &= !fan.area.overlaps(changed);
        });
    }

    /// Makes a cell the start, whose fan spreads in all directions.
    #[inline]
    pub(super) fn move_start(&mut self, start: Cell) {
        self.corners[START as usize].spot = Spot::new(start);
        self.fans[START as usize].is_scanned = false;
    }

    #[inline(never)]
    pub(super) fn scan(&mut self, index: u32, scanner: Scanner<'_>) {
        let old = self.fans[index as usize];
        let from = self.corners[old.corner as usize].spot.cell();
        let end = self.edges.len();
        let area = scanner.fan_out(from, old.arrival, |cell, heading| {
            let edge = self.edge_to(Spot::new(cell), heading);
            self.edges.push(edge);
        });
        // The new edges take the old ones' place if they fit.
        let (count, old_count) = (self.edges.len() - end, old.edge_count as usize);
        let mut first_edge = end;
        if count <= old_count || old.edges().end == end {
            first_edge = old.first_edge as usize;
            self.edges.copy_within(end.., first_edge);
        }
        if old.edges().end == end {
            self.edges.truncate(first_edge + count);
        } else if count <= old_count {
            self.edges.truncate(end);
            self.dead_edges += old_count - count;
        } else {
            self.dead_edges += old_count;
        }
        self.fans[index as usize] = Fan {
            first_edge: first_edge as u32,
            edge_count: count as u32,
            area,
            is_scanned: true,
            ..old
        };
        if index != START {
            self.bands.insert(index as usize, area);
        }
    }

    #[inline]
    fn edge_to(&mut self, to: Spot, heading: Direction) -> Edge {
        let corner = match self.corner_at.entry(to.to_bits()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                unknown.insert(self.corners.len() as u32);
                self.add_corner(to)
            }
        };
        let mut fan = self.fans_of[corner as usize][heading as usize];
        if fan == NO_FAN {
            fan = self.add_fan(corner, Some(heading));
            self.fans_of[corner as usize][heading as usize] = fan;
        }
        Edge { to, corner, fan }
    }

    fn add_corner(&mut self, spot: Spot) -> u32 {
        self.corners.push(Corner {
            reached: UNREACHED,
            parent: START,
            spot,
        });
        self.fans_of.push([NO_FAN; 8]);
        self.corners.len() as u32 - 1
    }

    fn add_fan(&mut self, corner: u32, arrival: Option<Direction>) -> u32 {
        self.fans.push(Fan {
            queued: Length::MAX,
            corner,
            first_edge: 0,
            area: Area::default(),
            edge_count: 0,
            arrival,
            is_scanned: false,
        });
        self.fans.len() as u32 - 1
    }
}

/// Finds the fans near an edit. The map is cut into 32 bands each way, and each band has a bit
/// for every fan that has ever reached into it.
#[derive(Clone, Debug, Default)]
struct Bands {
    shift: u32,
    /// For each 64 fans: the upright bands, then the level ones.
    blocks: Vec<[[u64; 32]; 2]>,
}

impl Bands {
    fn reset(&mut self, side: u32) {
        self.shift = (side / 32 + 1).next_power_of_two().ilog2();
        self.blocks.clear();
    }

    fn covering(&self, area: Area) -> [std::ops::RangeInclusive<usize>; 2] {
        let band = |coordinate: i32| coordinate.max(0) as usize >> self.shift;
        let (min, max) = (area.min(), area.max());
        [band(min.x)..=band(max.x), band(min.y)..=band(max.y)]
    }

    fn insert(&mut self, fan: usize, area: Area) {
        if self.blocks.len() <= fan / 64 {
            self.blocks.resize(fan / 64 + 1, [[0; 32]; 2]);
        }
        for (axis, range) in self.covering(area).into_iter().enumerate() {
            for band in &mut self.blocks[fan / 64][axis][range] {
                *band |= 1 << (fan % 64);
            }
        }
    }

    fn for_each_near(&self, area: Area, mut visit: impl FnMut(usize)) {
        let [across, down] = self.covering(area);
        let any = |bands: &[u64]| bands.iter().fold(0, |any, band| any | band);
        for (block, [upright, level]) in self.blocks.iter().enumerate() {
            let mut fans = any(&upright[across.clone()]) & any(&level[down.clone()]);
            while fans != 0 {
                visit(block * 64 + fans.trailing_zeros() as usize);
                fans &= fans - 1;
            }
        }
    }
}
