use wayfare::{Cell, Point};

use super::Input;
use crate::{Colour, Picture, middle, square};

/// Stands in for a mouse: the arrow keys move it and the space bar clicks.
pub(super) struct Cursor {
    /// Hidden until a key is struck, and again when the mouse is used.
    pub cell: Option<Cell>,
    size: Cell,
}

impl Cursor {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            cell: None,
            size: Cell::new(width as i32, height as i32),
        }
    }

    /// Follows an input, and gives the point that it clicks, if it does.
    pub fn click(&mut self, input: Input) -> Option<Point> {
        let cell = self
            .cell
            .unwrap_or(Cell::new(self.size.x / 2, self.size.y / 2));
        if let Input::Click(point) = input {
            self.cell = None;
            return Some(point);
        }
        if let Some(Cell { x, y }) = input.arrow().map(|way| cell.step(way)) {
            self.cell = Some(Cell::new(
                x.rem_euclid(self.size.x),
                y.rem_euclid(self.size.y),
            ));
        }
        (input.letter() == Some(' ')).then(|| middle(*self.cell.insert(cell)))
    }

    pub fn draw(&self, picture: &mut Picture, colour: Colour) {
        if let Some(cell) = self.cell {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
            picture.line(
                corners.map(|corner| square(cell).min + corner.into()),
                0.12,
                colour,
            );
            picture.rect(square(cell), colour.faded(0.35));
            picture.glyph(middle(cell), '+', colour);
        }
    }
}
