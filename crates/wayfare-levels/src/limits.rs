//! The largest input that is read. Anything past a limit is refused before memory is spent on it.

use wayfare::Grid;

use crate::error::{Error, Result};

/// The most cells along one side of a level.
pub const MAX_SIDE: u32 = Grid::MAX_SIDE;

/// The most cells in a level, and in all the layers of a Tiled or LDtk file together.
pub const MAX_CELLS: usize = Grid::MAX_CELLS;

/// The most bytes in a text level or scenario. The largest level fits, even as UTF-16.
pub const MAX_FILE_BYTES: usize = 130 << 20;

/// The most bytes in a Tiled or LDtk file together with the files that it refers to. A template
/// or an inherited property counts each time that it is used.
pub const MAX_PROJECT_BYTES: usize = 64 << 20;

/// The most bytes in a rules or character file.
pub const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// The most bytes in a recording of a character.
pub const MAX_RECORDING_BYTES: usize = 16 << 20;

/// The most layers, objects, properties and distinct tiles in a Tiled or LDtk file together.
pub const MAX_PARTS: usize = 500_000;

/// The deepest nesting of groups and properties, and the longest chain of files.
pub const MAX_DEPTH: usize = 32;

/// The most rules in a rules file.
pub const MAX_RULES: usize = 500;

/// The most markers in a text level, with its cells of springs and moving platforms.
pub const MAX_MARKERS: usize = 1 << 20;

/// The most corners in all of a level's shapes that are not whole cells.
pub const MAX_CORNERS: usize = 1 << 21;

/// The most work in laying a level's shapes over its cells: about a unit for each cell covered
/// whole, and one for each corner of a shape in each cell that it covers in part.
pub const MAX_PAINT: usize = 4 * MAX_CELLS;

/// The furthest that anything lies from the origin, in pixels.
pub const MAX_PIXELS: f32 = 16_777_216.0;

/// The number of cells in a level or layer of this size, if it is within the limits.
pub(crate) fn cells(width: u64, height: u64) -> Result<usize> {
    if width.max(height) > u64::from(MAX_SIDE) || width * height > MAX_CELLS as u64 {
        return Err(Error::too_large(format!(
            "{width} x {height} cells is past the limit of {MAX_SIDE} a side and {MAX_CELLS} in all"
        )));
    }
    Ok((width * height) as usize)
}

/// Refuses a `count` of `things` that is past its `limit`.
pub(crate) fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::too_large(format!(
            "past the limit of {limit} {things}"
        )));
    }
    Ok(())
}

/// A running total that must stay within a limit.
#[derive(Debug)]
pub(crate) struct Meter {
    spent: usize,
    limit: usize,
    things: &'static str,
}

impl Meter {
    pub fn new(limit: usize, things: &'static str) -> Self {
        Self {
            spent: 0,
            limit,
            things,
        }
    }

    pub fn spend(&mut self, count: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(count);
        check(self.spent, self.limit, self.things)
    }

    pub fn spent(&self) -> usize {
        self.spent
    }
}

/// What one Tiled or LDtk file has used, with all that it refers to.
#[derive(Debug)]
pub(crate) struct Usage {
    pub bytes: Meter,
    pub cells: Meter,
    pub parts: Meter,
}

impl Usage {
    pub fn new() -> Self {
        Self {
            bytes: Meter::new(MAX_PROJECT_BYTES, "bytes in a project's files together"),
            cells: Meter::new(MAX_CELLS, "cells in all layers together"),
            parts: Meter::new(MAX_PARTS, "layers, objects, properties and distinct tiles"),
        }
    }

    /// Charges for a block of cells, and says how many they are.
    pub fn block(&mut self, width: u32, height: u32) -> Result<usize> {
        let count = cells(width.into(), height.into())?;
        self.cells.spend(count)?;
        Ok(count)
    }
}
