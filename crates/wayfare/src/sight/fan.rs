use super::ones;
use crate::{Cell, Direction};

/// The quarter of a view that lies in one straight direction, between the two diagonals.
///
/// A cell in it has a depth, from 1, and a column, which is its offset to the side.
#[derive(Clone, Debug)]
pub(super) struct Fan {
    pub(super) facing: Direction,
    /// A row for each depth that light has reached.
    words: Vec<Word>,
    words_per_row: usize,
    /// The column of each row's lowest bit.
    first_column: i32,
}

/// Sixty-four cells of a row.
#[derive(Clone, Copy, Debug, Default)]
struct Word([u64; 2]);

/// The two sets of cells in a view.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// In line of sight.
    Seen,
    /// In line of sight, or opaque with some part lit.
    Shown,
}

impl Fan {
    pub(super) const fn new(facing: Direction) -> Self {
        Self {
            facing,
            words: Vec::new(),
            words_per_row: 1,
            first_column: 0,
        }
    }

    /// Whether depth runs along x, so that rows are the map's columns.
    #[inline]
    pub(super) fn is_sideways(&self) -> bool {
        self.facing.offset().y == 0
    }

    /// Empties the fan, and makes room for a view from anywhere on a map of this extent.
    pub(super) fn reset(&mut self, first_column: i32, breadth: i32, depth: i32) {
        self.first_column = first_column;
        self.words_per_row = (breadth as usize).div_ceil(64);
        self.words.clear();
        self.words.reserve(self.words_per_row * depth as usize);
    }

    /// Makes sure of the rows down to a depth.
    #[inline]
    pub(super) fn deepen(&mut self, depth: i32) {
        let words = depth as usize * self.words_per_row;
        if self.words.len() < words {
            self.words.resize(words, Word::default());
        }
    }

    /// Adds cells to a row: `bits` holds those from `column` on.
    #[inline]
    pub(super) fn add(&mut self, depth: i32, column: i32, bits: [u64; 2]) {
        let (index, shift) = self.place(depth, column);
        for (word, bits) in self.words[index].0.iter_mut().zip(bits) {
            *word |= bits << shift;
        }
        if self.words_per_row > 1
            && let Some(next) = self.words.get_mut(index + 1)
        {
            for (word, bits) in next.0.iter_mut().zip(bits) {
                *word |= bits >> 1 >> (63 - shift);
            }
        }
    }

    #[inline]
    fn place(&self, depth: i32, column: i32) -> (usize, usize) {
        let bit = (column - self.first_column) as usize;
        (
            (depth - 1) as usize * self.words_per_row + bit / 64,
            bit % 64,
        )
    }

    /// Whether a cell of the map that is within the radius is in a layer.
    #[inline]
    pub(super) fn contains(&self, layer: Layer, depth: i32, column: i32) -> bool {
        let (index, shift) = self.place(depth, column);
        (self.words.get(index)).is_some_and(|word| word.0[layer as usize] >> shift & 1 == 1)
    }

    /// The offsets of the cells in a layer. A diagonal belongs to the fan above or below.
    #[inline]
    pub(super) fn offsets(&self, layer: Layer) -> impl Iterator<Item = Cell> + Clone {
        let (forward, sideways) = (self.facing.offset(), self.is_sideways());
        let side = Cell::new(forward.y.abs(), forward.x.abs());
        let rows = (1..).zip(self.words.chunks(self.words_per_row));
        rows.flat_map(move |(depth, row)| {
            let columns =
                (self.first_column..)
                    .step_by(64)
                    .zip(row)
                    .flat_map(move |(first, word)| {
                        ones(word.0[layer as usize]).map(move |bit| first + bit)
                    });
            columns
                .filter(move |column| !sideways || column.abs() < depth)
                .map(move |column| forward * depth + side * column)
        })
    }
}
