use crate::Cell;

/// A cell of the puzzle, by number.
pub(super) type Square = u16;
/// A piece's step from one square to the next.
pub(super) type Slide = (Square, Square);

/// No square, or no piece.
pub(super) const NONE: u16 = u16::MAX;

/// Squares, the steps between them, and pieces that move one at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Board {
    pub(super) cells: Vec<Cell>,
    /// By square and direction. Every link has its reverse.
    pub(super) links: Vec<[Square; 8]>,
    /// By square.
    pub(super) pieces: Vec<u16>,
    /// By piece.
    pub(super) squares: Vec<Square>,
    /// Every slide so far.
    pub(super) slides: Vec<Slide>,
    /// The squares that the last walk came to, and by square, where it came from.
    seen: Vec<Square>,
    parents: Vec<Square>,
}

impl Board {
    pub(super) fn neighbours(
        &self,
        square: Square,
    ) -> impl Iterator<Item = Square> + Clone + use<> {
        self.links[usize::from(square)]
            .into_iter()
            .filter(|&next| next != NONE)
    }

    pub(super) fn piece(&self, square: Square) -> Option<usize> {
        Some(self.pieces[usize::from(square)])
            .filter(|&piece| piece != NONE)
            .map(usize::from)
    }

    /// Puts the pieces on these squares, and forgets no slides.
    pub(super) fn arrange(&mut self, squares: &[Square]) {
        for &square in &self.squares {
            self.pieces[usize::from(square)] = NONE;
        }
        self.squares.clear();
        self.squares.extend_from_slice(squares);
        for (piece, &square) in (0..).zip(squares) {
            self.pieces[usize::from(square)] = piece;
        }
    }

    pub(super) fn slide(&mut self, (from, to): Slide) {
        let piece = std::mem::replace(&mut self.pieces[usize::from(from)], NONE);
        self.pieces[usize::from(to)] = piece;
        self.squares[usize::from(piece)] = to;
        self.slides.push((from, to));
    }

    /// Takes back the slides after the first `count`.
    pub(super) fn rewind(&mut self, count: usize) {
        while self.slides.len() > count {
            let (from, to) = self.slides[self.slides.len() - 1];
            self.slide((to, from));
            self.slides.truncate(self.slides.len() - 2);
        }
    }

    /// Walks outward from some squares, through those that are `open`, to the nearest `end`.
    pub(super) fn walk(
        &mut self,
        starts: impl IntoIterator<Item = Square>,
        open: impl Fn(&Self, Square) -> bool,
        end: impl Fn(&Self, Square) -> bool,
    ) -> Option<Square> {
        self.parents
            .resize(self.parents.len().max(self.cells.len()), NONE);
        for square in self.seen.drain(..) {
            self.parents[usize::from(square)] = NONE;
        }
        for start in starts {
            self.parents[usize::from(start)] = start;
            self.seen.push(start);
        }
        let mut next = 0;
        while let Some(&square) = self.seen.get(next) {
            next += 1;
            for near in self.neighbours(square) {
                if self.parents[usize::from(near)] == NONE && (end(self, near) || open(self, near))
                {
                    self.parents[usize::from(near)] = square;
                    self.seen.push(near);
                    if end(self, near) {
                        return Some(near);
                    }
                }
            }
        }
        None
    }

    /// Appends each square's distance from the nearest start of a walk over the whole board.
    pub(super) fn measure(
        &mut self,
        starts: impl IntoIterator<Item = Square>,
        distances: &mut Vec<u16>,
    ) {
        self.walk(starts, |_, _| true, |_, _| false);
        let first = distances.len();
        distances.resize(first + self.cells.len(), NONE);
        let distances = &mut distances[first..];
        for square in self.seen.iter().map(|&square| usize::from(square)) {
            // A start is its own parent, and wraps round to 0.
            distances[square] = distances[usize::from(self.parents[square])].wrapping_add(1);
        }
    }

    /// Empties the start of the last walk and fills its `end`, which must be empty. Each piece on
    /// the way moves up to where the next one stood.
    pub(super) fn shift(&mut self, end: Square) {
        let mut gap = end;
        let mut square = end;
        while self.parents[usize::from(square)] != square {
            square = self.parents[usize::from(square)];
            if self.piece(square).is_some() {
                // Parents lead backward, so the slides are listed first and then made in reverse.
                let first = self.slides.len();
                while gap != square {
                    let parent = self.parents[usize::from(gap)];
                    self.slides.push((parent, gap));
                    gap = parent;
                }
                self.slides[first..].reverse();
                let goal = self.slides[self.slides.len() - 1].1;
                self.slide((square, goal));
                self.slides.pop();
            }
        }
    }

    /// Slides a piece to the next square, after shoving aside any there that is not `fixed`.
    pub(super) fn shove(&mut self, (from, to): Slide, is_fixed: impl Fn(usize) -> bool) -> bool {
        let is_loose =
            |board: &Self, square| square != from && !board.piece(square).is_some_and(&is_fixed);
        if self.piece(to).is_some() {
            if !is_loose(self, to) {
                return false;
            }
            match self.walk([to], is_loose, |board, square| {
                board.piece(square).is_none()
            }) {
                Some(gap) => self.shift(gap),
                None => return false,
            }
        }
        self.slide((from, to));
        true
    }

    /// Drops each pair of slides of which the second only undoes the first.
    pub(super) fn tidy(&mut self) {
        let mut kept = 0;
        for index in 0..self.slides.len() {
            let (from, to) = self.slides[index];
            let meets = |other: &Slide| {
                [from, to]
                    .iter()
                    .any(|square| [other.0, other.1].contains(square))
            };
            match self.slides[..kept].iter().rposition(meets) {
                Some(last) if self.slides[last] == (to, from) => {
                    self.slides.copy_within(last + 1..kept, last);
                    kept -= 1;
                }
                _ => {
                    self.slides[kept] = (from, to);
                    kept += 1;
                }
            }
        }
        self.slides.truncate(kept);
    }
}
