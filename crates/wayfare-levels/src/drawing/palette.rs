use rustc_hash::FxHashMap;

use super::{Patch, Thing};
use crate::error::Result;
use crate::limits::Meter;

/// Gathers the different tiles of a layer, so that rules are matched once for each.
#[derive(Default)]
pub(crate) struct Palette {
    places: FxHashMap<u32, u32>,
    pub things: Vec<Thing>,
}

impl Palette {
    /// Counts some uses of the tile that a file calls `number`, and gives its place in `things`.
    pub fn place(
        &mut self,
        number: u32,
        uses: usize,
        parts: &mut Meter,
        describe: impl FnOnce(u32) -> Thing,
    ) -> Result<u32> {
        let next = self.things.len() as u32;
        let place = *self.places.entry(number).or_insert(next);
        if place == next {
            parts.spend(1)?;
            self.things.push(describe(number));
        }
        self.things[place as usize].count += uses;
        Ok(place)
    }

    /// Replaces each of a file's numbers with one more than its place in `things`.
    pub fn renumber(
        &mut self,
        patch: &mut Patch,
        parts: &mut Meter,
        mut describe: impl FnMut(u32) -> Thing,
    ) -> Result<()> {
        for run in patch.cells.chunk_by_mut(|a, b| a == b) {
            if run[0] != 0 {
                run.fill(self.place(run[0], run.len(), parts, &mut describe)? + 1);
            }
        }
        Ok(())
    }
}
