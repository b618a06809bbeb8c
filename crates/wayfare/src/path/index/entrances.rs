use super::Budget;
use super::chains::{Chains, NONE};
use super::corners::{Corners, Lookout};
use crate::grid::Footing;
use crate::{Cell, Direction};

/// For each cell, the corners through which it enters the graph of corners. A shortest path to
/// anywhere passes one of them, or else is a single diagonal-first leg.
pub(super) struct Entrances {
    /// Where each cell's list starts in `lists`, by the footing's index. Neighbours mostly share.
    list_of: Vec<u32>,
    /// Each list is its length, then its corners.
    lists: Vec<u32>,
    stride: usize,
}

impl Entrances {
    /// The longest list that [`super::hubs`] can number.
    pub(super) const MOST: usize = 1 << 10;
    const WORK_PER_ENTRY: usize = 15;

    pub(super) fn build(corners: &Corners<'_>, budget: &mut Budget) -> Option<Self> {
        let cells = corners.footing.costs().len();
        budget.spend(0, cells * size_of::<u32>())?;
        // Each cell gets a chain of four chains of corners, one for each quarter of the compass.
        let mut chains = Chains::default();
        let mut list_of = vec![NONE; cells];
        for heading in Direction::DIAGONAL {
            corners.sweep(
                heading,
                Lookout::Cells,
                &mut chains,
                budget,
                |chains, index, found| {
                    list_of[index] = chains.prepend(found, list_of[index]);
                },
            )?;
        }

        let (mut lists, mut list) = (vec![0], Vec::new());
        let mut written = vec![NONE; chains.len()];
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
            stride: corners.footing.stride(),
        })
    }

    #[inline]
    pub(super) fn of(&self, cell: Cell) -> &[u32] {
        let start = self.list_of[Footing::index_by(self.stride, cell)] as usize;
        &self.lists[start + 1..][..self.lists[start] as usize]
    }
}
