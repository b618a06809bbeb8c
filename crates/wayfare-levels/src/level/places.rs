//! Markers, and places as a person types them.

use std::collections::BTreeMap;

use wayfare::Cell;

use super::{Level, Object};
use crate::error::{Error, ErrorKind, Result};
use crate::names;

impl Level {
    /// Every object or entity of a Tiled or LDtk level, whether or not a rule matches it.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Every marker's name, with the cells where it stands.
    pub fn markers(&self) -> &BTreeMap<String, Vec<Cell>> {
        &self.markers
    }

    /// The cells where a marker stands, which are none if the level has no such marker.
    pub fn marker(&self, name: &str) -> &[Cell] {
        self.markers.get(name).map_or(&[], Vec::as_slice)
    }

    /// The cells that a marker's name or `X,Y` stands for: at least one, and all on the map.
    pub fn places(&self, place: &str) -> Result<Vec<Cell>> {
        if let Some(cells) = self.markers.get(place) {
            return Ok(cells.clone());
        }
        let stray = self.strays.get(place).map(|cells| cells[0]);
        let Some(cell) = stray.or_else(|| parse_cell(place)) else {
            let hint = names::hint(&names::nearest(place, self.markers.keys()));
            return Err(not_found(format!(
                "the level has no marker {place:?} ({hint}); a place is a marker's name or X,Y"
            )));
        };
        self.check_on_map(cell)?;
        Ok(vec![cell])
    }

    /// The one cell that a marker's name or `X,Y` stands for, as a start must be.
    pub fn place(&self, place: &str) -> Result<Cell> {
        match *self.places(place)? {
            [first, second, ref rest @ ..] => Err(not_found(format!(
                "the marker {place:?} occurs {} times; choose one as X,Y, such as {first} or {second}",
                rest.len() + 2
            ))),
            ref cells => Ok(cells[0]),
        }
    }

    pub(crate) fn mark(&mut self, name: &str, cell: Cell) {
        let list = if self.contains(cell) {
            &mut self.markers
        } else {
            &mut self.strays
        };
        match list.get_mut(name) {
            Some(cells) => cells.push(cell),
            None => _ = list.insert(name.to_owned(), vec![cell]),
        }
    }

    pub(crate) fn check_on_map(&self, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            return Ok(());
        }
        Err(self.off_map(cell))
    }

    pub(super) fn off_map(&self, cell: Cell) -> Error {
        let (width, height) = (self.width, self.height);
        not_found(format!(
            "{cell} is off the map, which is {width} x {height} cells from 0,0"
        ))
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let (x, y) = text.split_once(',')?;
    Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn not_found(cause: String) -> Error {
    Error::new(ErrorKind::NotFound, cause)
}
