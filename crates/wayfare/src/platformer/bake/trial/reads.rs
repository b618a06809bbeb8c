//! The record of the terrain that a job has read.

use crate::platformer::View;
use crate::platformer::terrain::NOWHERE;
use crate::{Cell, Rect};

/// The side of the table that finds a square's box. Squares this far apart share an entry.
const TABLE: usize = 16;

/// A box for each square of the level. Many small boxes follow an arc far more closely than one
/// round it all, so fewer edits touch them.
pub(super) struct Reads {
    squares_a_pixel: f32,
    boxes: Vec<(Cell, Rect)>,
    table: [[u32; TABLE]; TABLE],
}

impl Reads {
    pub fn new(square: f32) -> Self {
        Self {
            squares_a_pixel: square.recip(),
            boxes: Vec::new(),
            table: Default::default(),
        }
    }

    /// Takes over what a view has lately read.
    #[inline]
    pub fn file(&mut self, view: &View) {
        let read = view.take_read();
        let middle = read.centre() * self.squares_a_pixel;
        let square = Cell::new(middle.x as i32, middle.y as i32);
        let entry = &mut self.table[square.y as usize % TABLE][square.x as usize % TABLE];
        match self.boxes.get_mut(*entry as usize) {
            Some((known, all)) if *known == square => *all = all.union(read),
            _ if read == NOWHERE => {}
            _ => {
                *entry = self.boxes.len() as u32;
                self.boxes.push((square, read));
            }
        }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Rect> {
        self.boxes.drain(..).map(|(_, read)| read)
    }
}
