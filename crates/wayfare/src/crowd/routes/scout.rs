use super::quest::Quest;
use crate::crowd::world::World;
use crate::path::{Outcome, Query};
use crate::{Cell, Path, Searcher, Ways};

/// Finds one path by jump point search, which is many times quicker than the narrowest field.
#[derive(Clone, Debug, Default)]
pub(super) struct Scout(Searcher);

impl Scout {
    /// A searcher takes as many calls whatever it has learnt, so counting them measures its work.
    const SLICE: usize = 128;
    const SLICE_WORK: u64 = 192;
    const MOST_SLICES: u64 = 128;

    /// Whether it can find the way, and is of use: with 4-way steps, a flood is about as quick.
    pub(super) fn suits(quest: &Quest, world: &World) -> bool {
        quest.movement.moves == Ways::Eight && quest.even_cost(world).is_some()
    }

    /// Reads something off a cheapest path, unless it takes too long to find. It adds to `work`.
    pub(super) fn read<T>(
        &mut self,
        (start, goal): (Cell, Cell),
        quest: &Quest,
        world: &World,
        work: &mut u64,
        read: impl FnOnce(&Path) -> T,
    ) -> Option<T> {
        let query = Query::new(start, goal).walker(quest.movement);
        self.0.cancel();
        for slices in 1..=Self::MOST_SLICES {
            match self.0.search(world.grid, query.budget(Self::SLICE)) {
                Outcome::Working => {}
                Outcome::Complete(path) => {
                    *work += slices * Self::SLICE_WORK;
                    return Some(read(path));
                }
                _ => break,
            }
        }
        // How soon it fails does depend on what the grid has learnt.
        *work += Self::MOST_SLICES * Self::SLICE_WORK;
        None
    }
}
