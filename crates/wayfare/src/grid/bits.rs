//! One bit a cell, so that a scan along a row reads dozens of cells at once.

use super::Steps;
use crate::{Cell, Direction};

/// Rows of bits inside a frame of zeros, which spares scans any test for the edge.
///
/// All rows form one string of bits. Each starts on a 64-bit word and ends in at least one
/// zero, which is also the left frame of the next.
#[derive(Clone, Debug)]
pub(crate) struct BitRows {
    bytes: Vec<u8>,
    words_per_row: usize,
}

impl BitRows {
    /// How many cells [`Self::ahead`] and [`Self::behind`] are sure to hold.
    pub(crate) const WINDOW: u32 = 57;
    /// Words before the upper frame row and after the lower, so that windows stay in the buffer.
    const MARGIN: usize = 2;

    pub(crate) fn zeroed(width: usize, height: usize) -> Self {
        let words_per_row = width / 64 + 1;
        let words = words_per_row * (height + 2) + 2 * Self::MARGIN;
        Self {
            bytes: vec![0; words * 8],
            words_per_row,
        }
    }

    /// The distance in bits from a cell to the one below it.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.words_per_row * 64
    }

    /// Where a cell of the map or its frame lies in the string of bits.
    #[inline]
    pub(crate) fn position(&self, cell: Cell) -> usize {
        ((cell.y + 1) as usize * self.stride() + Self::MARGIN * 64)
            .wrapping_add_signed(cell.x as isize)
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> bool {
        self.bytes[position / 8] >> (position % 8) & 1 == 1
    }

    pub(crate) fn set(&mut self, cell: Cell, value: bool) {
        let position = self.position(cell);
        let byte = &mut self.bytes[position / 8];
        *byte = *byte & !(1 << (position % 8)) | u8::from(value) << (position % 8);
    }

    /// The bits from a position onward, with that position lowest.
    #[inline]
    pub(crate) fn ahead(&self, position: usize) -> u64 {
        self.load(position / 8) >> (position % 8)
    }

    /// The bits up to a position, with that position highest.
    #[inline]
    pub(crate) fn behind(&self, position: usize) -> u64 {
        self.load(position / 8 - 7) << (7 - position % 8)
    }

    /// The word that holds the positions from `64 * index` on.
    #[inline]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.load(index * 8)
    }

    pub(crate) fn set_word(&mut self, index: usize, word: u64) {
        self.bytes[index * 8..][..8].copy_from_slice(&word.to_le_bytes());
    }

    /// Every word, the frame's too.
    pub(crate) fn words(&self) -> impl ExactSizeIterator<Item = u64> {
        let (words, _) = self.bytes.as_chunks();
        words.iter().copied().map(u64::from_le_bytes)
    }

    #[inline]
    fn load(&self, byte: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes.copy_from_slice(&self.bytes[byte..byte + 8]);
        u64::from_le_bytes(bytes)
    }

    /// The directions in which the neighbour of a cell on the map is set.
    #[inline(always)]
    pub(crate) fn around(&self, cell: Cell) -> Steps {
        /// The answer for each block of three by three bits, read row by row.
        const BY_BLOCK: [u8; 512] = {
            let mut table = [0; 512];
            let mut entry = 0;
            while entry < 512 * 8 {
                let (block, direction) = (entry / 8, entry % 8);
                let offset = Direction::ALL[direction].offset();
                table[block] |= ((block >> (offset.y * 3 + offset.x + 4) & 1) as u8) << direction;
                entry += 1;
            }
            table
        };
        let left = self.position(cell) - 1;
        let three = |position| self.ahead(position) as usize & 7;
        let (above, below) = (left - self.stride(), left + self.stride());
        Steps(BY_BLOCK[three(above) | three(left) << 3 | three(below) << 6])
    }

    fn transposed(&self, width: usize, height: usize) -> Self {
        let mut columns = Self::zeroed(height, width);
        let word_at =
            |rows: &Self, x: usize, y: usize| rows.position(Cell::new(x as i32, y as i32)) / 64;
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut block = [0; 64];
                for (word, y) in block.iter_mut().zip(top..height) {
                    *word = self.word(word_at(self, left, y));
                }
                transpose(&mut block);
                for (word, x) in block.into_iter().zip(left..width) {
                    columns.set_word(word_at(&columns, top, x), word);
                }
            }
        }
        columns
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller quarters.
fn transpose(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for row in (0..64).filter(|row| row & half == 0) {
            let differing = (block[row] >> half ^ block[row + half]) & mask;
            block[row] ^= differing << half;
            block[row + half] ^= differing;
        }
    }
}

/// The same bits by row and by column, so that scans are quick along both axes.
#[derive(Clone, Debug)]
pub(crate) struct BitGrid {
    pub(crate) rows: BitRows,
    /// Indexed with x and y swapped.
    pub(crate) columns: BitRows,
}

impl BitGrid {
    pub(crate) fn new(rows: BitRows, width: usize, height: usize) -> Self {
        Self {
            columns: rows.transposed(width, height),
            rows,
        }
    }

    /// The bit of a cell on the map or in its frame.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.rows.get(self.rows.position(cell))
    }

    pub(crate) fn set(&mut self, cell: Cell, value: bool) {
        self.rows.set(cell, value);
        self.columns.set(Cell::new(cell.y, cell.x), value);
    }
}
