//! The saved form of a grid: what the game set, and nothing derived from it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cost, Grid, GridError, Movement};
use crate::Cell;
use crate::path::Budget;
use crate::saved::Version;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct Saved {
    version: Version<1>,
    width: u32,
    costs: Vec<Cost>,
    opaque: Vec<(Cell, bool)>,
    /// An index may choose differently among equally short paths, so it is built again.
    prepared: Vec<(Movement, Budget)>,
}

impl Saved {
    fn restore(self) -> Result<Grid, GridError> {
        let mut grid = Grid::from_slice(self.width, &self.costs)?;
        for (cell, opaque) in self.opaque {
            grid.set_opaque(cell, opaque)?;
        }
        for (movement, budget) in self.prepared {
            grid.prepare_within(movement, budget)?;
        }
        Ok(grid)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pinned = (self.opacity.iter())
            .flat_map(|opacity| self.cells().filter(|&cell| opacity.is_pinned(cell)));
        Saved {
            version: Version,
            width: self.width(),
            costs: self.cells().map(|cell| self.cost(cell)).collect(),
            opaque: pinned.map(|cell| (cell, self.is_opaque(cell))).collect(),
            prepared: self.indexes.iter().map(|index| index.recipe()).collect(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (Saved::deserialize(deserializer)?.restore()).map_err(de::Error::custom)
    }
}
