//! The corners through which each cell enters the corner graph (after Uras, Koenig and
//! Hernández, 2013).

use rustc_hash::FxHashMap;

use super::Budget;
use crate::grid::{Footing, Steps};
use crate::{Cell, Direction};

/// For each cell, the corners that a diagonal-first path from it can round first.
///
/// A shortest path never turns at a corner that it meets head on, so those are passed over, which
/// on ragged walls is most of them. Neighbouring cells mostly agree, and then share a list.
pub(super) struct Entrances {
    /// Where each cell's list starts in `lists`, by the footing's index.
    list_of: Vec<u32>,
    /// Each list is its length, then its corners.
    lists: Vec<u32>,
    stride: usize,
}

/// An open cell that touches a wall only diagonally, with the directions of such walls.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) cell: Cell,
    walls: Steps,
}

impl Corner {
    /// Whether a path on this heading, or its opposite, can wrap round one of the walls.
    pub(super) fn is_rounded_on(self, heading: Direction) -> bool {
        !heading.is_diagonal()
            || self.walls.contains(heading.turned(2))
            || self.walls.contains(heading.turned(-2))
    }
}

/// The corners of a map, row by row.
pub(super) fn corners(footing: &Footing) -> impl Iterator<Item = Corner> {
    let cells = (0..footing.height() as i32)
        .flat_map(|y| (0..footing.width() as i32).map(move |x| Cell::new(x, y)));
    cells
        .filter(|&cell| footing.open().get(cell))
        .filter_map(|cell| {
            let Steps(open) = footing.open().rows.around(cell);
            let walls =
                Steps(!open & open.rotate_left(1) & open.rotate_right(1) & !Steps::STRAIGHT.0);
            (!walls.is_empty()).then_some(Corner { cell, walls })
        })
}

const NONE: u32 = u32::MAX;

impl Entrances {
    /// The longest list that [`super::hubs`] can number.
    pub(super) const MOST: usize = 1 << 10;
    const WORK_PER_CELL: usize = 80;
    const WORK_PER_ENTRY: usize = 25;

    pub(super) fn build(
        footing: &Footing,
        corners: &[Corner],
        budget: &mut Budget,
    ) -> Option<Self> {
        let cells = footing.costs().len();
        budget.spend(cells * Self::WORK_PER_CELL, cells * size_of::<u32>())?;
        let mut corner_at = vec![NONE; cells];
        for (number, corner) in (0..).zip(corners) {
            corner_at[footing.index(corner.cell)] = number;
        }

        // Each cell gets a chain of four chains of corners, one for each quarter of the compass.
        let mut chains = Chains::default();
        let mut list_of = vec![NONE; cells];
        for heading in Direction::STRAIGHT.map(|straight| straight.turned(1)) {
            let quarter = Quarter {
                footing,
                corners,
                corner_at: &corner_at,
                heading,
            };
            quarter.sweep(&mut chains, &mut list_of, budget)?;
        }

        let (mut lists, mut list) = (vec![0], Vec::new());
        let mut written = vec![NONE; chains.links.len()];
        for chain in &mut list_of {
            let Some(start) = written.get_mut(*chain as usize) else {
                *chain = 0;
                continue;
            };
            if *start == NONE {
                list.clear();
                list.extend(
                    chains
                        .items(*chain)
                        .flat_map(|quarter| chains.items(quarter)),
                );
                list.sort_unstable();
                list.dedup();
                (list.len() <= Self::MOST).then_some(())?;
                budget.spend(
                    list.len() * Self::WORK_PER_ENTRY,
                    (list.len() + 1) * size_of::<u32>(),
                )?;
                *start = lists.len() as u32;
                lists.push(list.len() as u32);
                lists.extend(&list);
            }
            *chain = *start;
        }
        lists.shrink_to_fit();
        Some(Self {
            list_of,
            lists,
            stride: footing.stride(),
        })
    }

    #[inline]
    pub(super) fn of(&self, cell: Cell) -> &[u32] {
        let start =
            self.list_of[(cell.y + 1) as usize * self.stride + (cell.x + 1) as usize] as usize;
        &self.lists[start + 1..][..self.lists[start] as usize]
    }
}

/// One diagonal heading, with the two straight ones that a path may take after it.
struct Quarter<'a> {
    footing: &'a Footing,
    corners: &'a [Corner],
    corner_at: &'a [u32],
    heading: Direction,
}

/// What lies ahead of a cell along a straight line.
#[derive(Clone, Copy)]
struct Ahead {
    any: u32,
    /// The first corner that is of use after a diagonal.
    rounded: u32,
}

impl Ahead {
    const WALL: Self = Self {
        any: NONE,
        rounded: NONE,
    };
}

impl Quarter<'_> {
    /// Goes over the map against the heading, so that each cell builds on those ahead of it.
    fn sweep(&self, chains: &mut Chains, list_of: &mut [u32], budget: &mut Budget) -> Option<()> {
        let (footing, step) = (self.footing, self.heading.offset());
        let against = |side: usize, step: i32| {
            (0..side as i32).map(move |count| {
                if step > 0 {
                    side as i32 - 1 - count
                } else {
                    count
                }
            })
        };
        let mut upright = vec![Ahead::WALL; footing.width()];
        // What a diagonal finds from the moment that it enters each cell of a row.
        let mut entering = vec![NONE; footing.width() + 2];
        let mut entering_next_row = entering.clone();
        for y in against(footing.height(), step.y) {
            let (mut level, known) = (Ahead::WALL, chains.links.len());
            for x in against(footing.width(), step.x) {
                let (cell, upright) = (Cell::new(x, y), &mut upright[x as usize]);
                let index = footing.index(cell);
                let slot = &mut entering[x as usize + 1];
                if footing.costs()[index].is_wall() {
                    (level, *upright, *slot) = (Ahead::WALL, Ahead::WALL, NONE);
                    continue;
                }
                let sides = [Cell::new(x + step.x, y), Cell::new(x, y + step.y)];
                let passes = sides.iter().all(|&side| footing.open().get(side));
                let diagonal = if passes {
                    entering_next_row[(x + 1 + step.x) as usize]
                } else {
                    NONE
                };

                // Each quarter answers for one of the four straight lines.
                let straight = if step.x == step.y {
                    level.any
                } else {
                    upright.any
                };
                let found = chains.prepend(0, straight, diagonal);
                list_of[index] = chains.prepend(1, found, list_of[index]);

                let here = self.corner_at[index];
                if here != NONE && self.corners[here as usize].is_rounded_on(self.heading) {
                    *slot = chains.prepend(2, here, NONE);
                    (level.rounded, upright.rounded) = (here, here);
                } else {
                    let rest = chains.prepend(2, level.rounded, diagonal);
                    *slot = chains.prepend(3, upright.rounded, rest);
                }
                if here != NONE {
                    (level.any, upright.any) = (here, here);
                }
            }
            std::mem::swap(&mut entering, &mut entering_next_row);
            budget.spend((chains.links.len() - known) * Chains::WORK_PER_LINK, 0)?;
        }
        Some(())
    }
}

/// Linked lists in which equal lists are the same list.
#[derive(Default)]
struct Chains {
    /// An item and the chain after it.
    links: Vec<(u32, u32)>,
    known: FxHashMap<(u32, u32), u32>,
    /// Each caller's latest chain, which along a row it mostly asks for again.
    latest: [u32; 4],
}

impl Chains {
    const WORK_PER_LINK: usize = 60;

    /// The chain that is `item` and then `rest`, or just `rest` if there is no item.
    #[inline]
    fn prepend(&mut self, caller: usize, item: u32, rest: u32) -> u32 {
        if item == NONE {
            return rest;
        }
        if self.links.get(self.latest[caller] as usize) != Some(&(item, rest)) {
            self.latest[caller] = *self.known.entry((item, rest)).or_insert_with(|| {
                self.links.push((item, rest));
                self.links.len() as u32 - 1
            });
        }
        self.latest[caller]
    }

    fn items(&self, chain: u32) -> impl Iterator<Item = u32> {
        let link = |chain: u32| self.links.get(chain as usize);
        std::iter::successors(link(chain), move |previous| link(previous.1)).map(|link| link.0)
    }
}
