//! The largest input that is read. Anything past a limit is refused before memory is spent on it.

use wayfare::Grid;

use crate::error::{Error, Result};

/// The most cells along one side of a level.
pub const MAX_SIDE: u32 = Grid::MAX_SIDE;

/// The most cells in a level.
pub const MAX_CELLS: usize = Grid::MAX_CELLS;

/// The most bytes in a file. The largest text level fits, even as UTF-16.
pub const MAX_FILE_BYTES: usize = 130 << 20;

/// The most bytes in a rules or character file.
pub const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// The most markers in a text level.
pub const MAX_MARKERS: usize = 1 << 20;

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
