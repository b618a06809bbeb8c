//! One-way streets on which a snake cannot trap itself.
//!
//! Cut a rectangle into *blocks* of 2 x 2 cells, and call the points where blocks meet *posts*,
//! with the whole rim as one post. Traffic runs clockwise round each block, so from a cell there
//! are two steps: round the block to the next post, or round the post into the next block. A cycle
//! through every cell is then the outline of a tree that spans the blocks, and a body lies on such
//! a cycle as long as it has closed no loop of blocks and no loop of posts. So a step may not go to
//! a block or post that the body touches, unless the other step is taken up by the body, which
//! means that it is coming back along its own side.
//!
//! An odd last row hangs under the blocks as a detour that every cycle takes.

use crate::Cell;
use crate::snake::{Board, Occupant};

/// A cell, block or post. The cells come first, row by row.
pub(super) type Place = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Junction {
    pub block: Place,
    pub post: Place,
    /// The next cell round the block.
    pub stay: Place,
    /// The next cell round the post, unless the rim is in the way.
    pub leave: Option<Place>,
}

/// Why a step is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// It is the only one from its cell.
    Rim,
    /// The body takes up the other.
    Back,
    /// It goes to an untouched post.
    Stay,
    /// It goes to an untouched block.
    Leave,
}

/// The streets of a rectangle of even width.
#[derive(Clone, Debug, Default)]
pub(super) struct Streets {
    pub size: Cell,
    pub junctions: Vec<Junction>,
    pub places: usize,
}

impl Streets {
    pub fn new(size: Cell) -> Self {
        let Cell {
            x: width,
            y: height,
        } = size;
        let paired = height & !1;
        let (cells, blocks) = (width * height, width * paired / 4);
        let junction = |x: i32, y: i32| {
            let (across, down) = ((x + 1 - 2 * (y & 1), y), (x, y - 1 + 2 * (x & 1)));
            let (stay, leave) = match (x & 1, y & 1) {
                (1, _) if y == paired => ((x - 1, y), None),
                (0, _) if y == paired => (down, None),
                (1, 1) if y + 1 == paired && paired < height => (down, None),
                (0, 0) | (1, 1) => (across, Some(down)),
                _ => (down, Some(across)),
            };
            let place = |(x, y)| (y * width + x) as Place;
            let on_rim = x == 0 || y == 0 || x == width - 1 || y >= paired - 1;
            let post = if on_rim {
                0
            } else {
                (y + 1) / 2 * (width / 2) + (x + 1) / 2
            };
            Junction {
                block: (cells + y.min(paired - 1) / 2 * (width / 2) + x / 2) as Place,
                post: (cells + blocks + post) as Place,
                stay: place(stay),
                leave: leave
                    .filter(|(x, y)| (0..width).contains(x) && (0..paired).contains(y))
                    .map(place),
            }
        };
        let junctions = (0..cells)
            .map(|index| junction(index % width, index / width))
            .collect();
        Self {
            size,
            junctions,
            places: (cells + 2 * blocks) as usize,
        }
    }

    /// The 64-bit words in a set of places.
    #[inline]
    pub fn words(&self) -> usize {
        self.places.div_ceil(64)
    }

    /// The cell itself, its block and its post.
    #[inline]
    pub fn touched(&self, cell: Place) -> [Place; 3] {
        let Junction { block, post, .. } = self.junctions[cell as usize];
        [cell, block, post]
    }

    /// The steps from a head that keep its body on a cycle through every cell, given the places
    /// that the body touches. There is always one, unless the body fills the rectangle.
    #[inline]
    pub fn steps(&self, head: Place, taken: impl Fn(Place) -> bool) -> [Option<(Place, Step)>; 2] {
        let Junction { stay, leave, .. } = self.junctions[head as usize];
        let Some(leave) = leave else {
            return [(!taken(stay)).then_some((stay, Step::Rim)), None];
        };
        match (taken(stay), taken(leave)) {
            (true, true) => [None, None],
            (false, true) => [Some((stay, Step::Back)), None],
            (true, false) => [Some((leave, Step::Back)), None],
            (false, false) => [
                (!taken(self.junctions[stay as usize].post)).then_some((stay, Step::Stay)),
                (!taken(self.junctions[leave as usize].block)).then_some((leave, Step::Leave)),
            ],
        }
    }

    #[inline]
    pub fn cell(&self, place: Place) -> Cell {
        Cell::new(place as i32 % self.size.x, place as i32 / self.size.x)
    }
}

/// One way of laying the streets on a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overlay {
    /// The streets' own size, in which the width is even.
    pub size: Cell,
    /// The board's cell under the streets' first.
    origin: Cell,
    /// The board's offsets for one of the streets' steps right and down.
    axes: [Cell; 2],
}

impl Overlay {
    /// The four mirror images, if the board is open on a rectangle round this cell and nowhere
    /// else, and that rectangle has a cycle through every cell.
    pub fn all(board: &Board, inside: Cell) -> Option<[Self; 4]> {
        let open = |cell: &Cell| board.occupant(*cell) != Occupant::Obstacle;
        let furthest = |x, y| {
            let line = std::iter::successors(Some(inside), |&cell| Some(cell + Cell::new(x, y)));
            line.take_while(open).last().unwrap_or(inside)
        };
        let first = Cell::new(furthest(-1, 0).x, furthest(0, -1).y);
        let last = Cell::new(furthest(1, 0).x, furthest(0, 1).y);
        let Cell {
            x: width,
            y: height,
        } = last - first + Cell::new(1, 1);
        let area = (width * height) as usize;
        let mut cells =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
        let fits = width.min(height) >= 2
            && area.is_multiple_of(2)
            && area + board.tiles.obstacles == board.tiles.extent.area()
            && (board.tiles.obstacles == 0 || cells.all(|cell| open(&cell)));
        let overlay = |(x, right): (i32, i32), (y, down): (i32, i32)| {
            let (origin, right, down) = (Cell::new(x, y), Cell::new(right, 0), Cell::new(0, down));
            match width % 2 {
                0 => Self {
                    size: Cell::new(width, height),
                    origin,
                    axes: [right, down],
                },
                _ => Self {
                    size: Cell::new(height, width),
                    origin,
                    axes: [down, right],
                },
            }
        };
        let (across, down) = ([(first.x, 1), (last.x, -1)], [(first.y, 1), (last.y, -1)]);
        fits.then(|| [0, 1, 2, 3].map(|image| overlay(across[image % 2], down[image / 2])))
    }

    /// The streets' cell over one of the board's.
    #[inline]
    pub fn place(&self, cell: Cell) -> Place {
        let offset = cell - self.origin;
        let [x, y] = self.axes.map(|axis| axis.x * offset.x + axis.y * offset.y);
        (y * self.size.x + x) as Place
    }

    /// The board's cell under one of the streets'.
    #[inline]
    pub fn cell(&self, cell: Cell) -> Cell {
        self.origin + self.axes[0] * cell.x + self.axes[1] * cell.y
    }
}
