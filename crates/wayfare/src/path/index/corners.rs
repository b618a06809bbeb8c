//! The corners of a map, and which of them lie first ahead of each cell (after Uras, Koenig and
//! Hernández, 2013).

use rustc_hash::FxHashMap;

use super::Budget;
use super::chains::{Chains, NONE};
use crate::grid::{Footing, Steps};
use crate::path::jump::Scanner;
use crate::path::legs::diagonal_part;
use crate::{Cell, Direction, Movement};

/// An open cell that touches a wall only diagonally, with the directions of such walls.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) cell: Cell,
    walls: Steps,
}

impl Corner {
    fn has_wall(self, heading: Direction, eighths_aside: i32) -> bool {
        self.walls.contains(heading.turned(eighths_aside))
            || self.walls.contains(heading.turned(-eighths_aside))
    }

    /// Whether a path on this diagonal heading can wrap round a wall here. It never turns at a
    /// corner that it meets head on, which on ragged walls is most of them.
    pub(super) fn is_rounded_on(self, heading: Direction) -> bool {
        self.has_wall(heading, 2)
    }
}

pub(super) struct Corners<'a> {
    pub(super) footing: &'a Footing,
    pub(super) all: Vec<Corner>,
    /// By the footing's index.
    numbers: Vec<u32>,
}

/// Which corners a sweep reports.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lookout {
    /// From each corner, every corner that a path may round next.
    Corners,
    /// From each open cell, the same without straight lines that pass the end of no wall.
    Cells,
}

/// What lies ahead of a cell along a straight line.
#[derive(Clone, Copy)]
struct Ahead {
    passes_a_wall: bool,
    first: u32,
    /// The first corner that is of use after a diagonal.
    first_rounded: u32,
}

impl Ahead {
    const WALL: Self = Self {
        passes_a_wall: false,
        first: NONE,
        first_rounded: NONE,
    };
}

impl<'a> Corners<'a> {
    const WORK_PER_CELL: usize = 4;
    const WORK_PER_SWEPT_CELL: usize = 8;

    /// Finds the corners, unless there are more than `most`.
    pub(super) fn find(footing: &'a Footing, most: usize, budget: &mut Budget) -> Option<Self> {
        budget.spend(footing.costs().len() * Self::WORK_PER_CELL, 0)?;
        let (mut all, mut numbers) = (Vec::new(), vec![NONE; footing.costs().len()]);
        for index in (0..numbers.len()).filter(|&index| !footing.costs()[index].is_wall()) {
            let cell = footing.cell(index);
            let Steps(open) = footing.open().rows.around(cell);
            let walls =
                Steps(!open & open.rotate_left(1) & open.rotate_right(1) & !Steps::STRAIGHT.0);
            if !walls.is_empty() {
                (all.len() < most).then_some(())?;
                numbers[index] = all.len() as u32;
                all.push(Corner { cell, walls });
            }
        }
        Some(Self {
            footing,
            all,
            numbers,
        })
    }

    pub(super) fn number_at(&self, index: usize) -> u32 {
        self.numbers[index]
    }

    /// Reports, by the footing's index, the chain of corners that diagonal-first paths meet first
    /// within one quarter of the compass. It goes over the map against the heading, so that each
    /// cell builds on those ahead of it.
    pub(super) fn sweep(
        &self,
        heading: Direction,
        lookout: Lookout,
        chains: &mut Chains,
        budget: &mut Budget,
        mut report: impl FnMut(&mut Chains, usize, u32),
    ) -> Option<()> {
        let (footing, step) = (self.footing, heading.offset());
        let against = |side: usize, step: i32| {
            (0..side as i32).map(move |count| {
                if step > 0 {
                    side as i32 - 1 - count
                } else {
                    count
                }
            })
        };
        let lines = [
            if step.x > 0 {
                Direction::East
            } else {
                Direction::West
            },
            if step.y > 0 {
                Direction::South
            } else {
                Direction::North
            },
        ];
        let mut sieve = Sieve {
            corners: self,
            heading,
            lines,
            known: FxHashMap::default(),
            latest: [([NONE; 3], NONE); 2],
            kept: Vec::new(),
            work: 0,
        };
        let mut uprights = vec![Ahead::WALL; footing.width()];
        // What a diagonal finds from the moment that it enters each cell of a row.
        let mut entering = vec![NONE; footing.width() + 2];
        let mut entering_next_row = entering.clone();
        for y in against(footing.height(), step.y) {
            let (mut level, links) = (Ahead::WALL, chains.len());
            for x in against(footing.width(), step.x) {
                let (index, upright) = (footing.index(Cell::new(x, y)), &mut uprights[x as usize]);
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
                let here = self.numbers[index];
                if lookout == Lookout::Cells || here != NONE {
                    let found = sieve.prepend(0, chains, [level.first, upright.first, diagonal]);
                    report(chains, index, found);
                }
                let corner = self.all.get(here as usize);
                let is_rounded = corner.is_some_and(|corner| corner.is_rounded_on(heading));
                *slot = if is_rounded {
                    chains.prepend(here, NONE)
                } else {
                    sieve.prepend(
                        1,
                        chains,
                        [level.first_rounded, upright.first_rounded, diagonal],
                    )
                };
                let Some(corner) = corner else { continue };
                for (ahead, line) in [&mut level, upright].into_iter().zip(lines) {
                    ahead.passes_a_wall |= corner.has_wall(line, 3);
                    if ahead.passes_a_wall || lookout == Lookout::Corners {
                        ahead.first = here;
                        ahead.first_rounded = if is_rounded {
                            here
                        } else {
                            ahead.first_rounded
                        };
                    }
                }
            }
            std::mem::swap(&mut entering, &mut entering_next_row);
            let work =
                (chains.len() - links) * Chains::WORK_PER_LINK + std::mem::take(&mut sieve.work);
            budget.spend(work + footing.width() * Self::WORK_PER_SWEPT_CELL, 0)?;
        }
        Some(())
    }
}

/// Puts the corners of two straight lines before those of a diagonal, and sifts out any of the
/// latter that can be reached as quickly by way of the former.
struct Sieve<'a> {
    corners: &'a Corners<'a>,
    heading: Direction,
    lines: [Direction; 2],
    known: FxHashMap<[u32; 3], u32>,
    /// Each caller's latest question and answer, which along a row it mostly asks again.
    latest: [([u32; 3], u32); 2],
    kept: Vec<u32>,
    work: usize,
}

impl Sieve<'_> {
    const WORK_PER_CORNER: usize = 20;

    #[inline]
    fn prepend(&mut self, caller: usize, chains: &mut Chains, question: [u32; 3]) -> u32 {
        if let [NONE, NONE, diagonal] = question {
            return diagonal;
        }
        if self.latest[caller].0 != question {
            let known = self.known.get(&question).copied();
            self.latest[caller] = (
                question,
                known.unwrap_or_else(|| self.sift(chains, question)),
            );
        }
        self.latest[caller].1
    }

    fn sift(&mut self, chains: &mut Chains, question: [u32; 3]) -> u32 {
        let [level, upright, diagonal] = question;
        let (all, heading) = (&self.corners.all, self.heading);
        let scanner = Scanner::new(self.corners.footing, Movement::default());
        let hides = |near: u32, line: Direction, far: u32| {
            all.get(near as usize).is_some_and(|near| {
                let far = all[far as usize].cell;
                let bend = near.cell + diagonal_part(near.cell, far);
                near.is_rounded_on(heading)
                    && Direction::toward(near.cell, bend) == Some(heading)
                    && Direction::toward(bend, far).is_none_or(|way| way == line)
                    && scanner.is_clear(near.cell, bend, far)
            })
        };
        self.kept.clear();
        self.kept.extend([level, upright]);
        for far in chains.items(diagonal) {
            self.work += Self::WORK_PER_CORNER;
            if !hides(level, self.lines[0], far) && !hides(upright, self.lines[1], far) {
                self.kept.push(far);
            }
        }
        let chain = self
            .kept
            .iter()
            .rfold(NONE, |rest, &item| chains.prepend(item, rest));
        self.known.insert(question, chain);
        self.work += Chains::WORK_PER_LINK;
        chain
    }
}
