//! A route over even ground with 4-way steps, in two bits a cell.
//!
//! This is A* from the goal, 64 cells at a time. With the Manhattan distance to a centre as the
//! estimate, a step toward the centre leaves a cell's total as it is, and a step away adds 2. So
//! the cells of one total, a *level*, are a flood fill by steps toward the centre, which takes a
//! few shifts for a whole tile of 8 x 8 cells. Neighbours are at most one level apart, so
//! whether each level is odd is enough to tell which of two is nearer the goal.

use crate::Cell;
use crate::grid::BitRows;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;
const NORTH_EDGE: u64 = 0xff;
const SOUTH_EDGE: u64 = NORTH_EDGE << 56;

/// A bit for each of 8 x 8 cells, row by row.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    reached: u64,
    odd: u64,
}

/// A tile's column and row, counted from a frame of tiles round the map.
type Place = (u16, u16);

#[inline]
fn place_of(cell: Cell) -> Place {
    ((cell.x >> 3) as u16 + 1, (cell.y >> 3) as u16 + 1)
}

#[inline]
fn bit_of(cell: Cell) -> u32 {
    (cell.y as u32 & 7) * 8 + (cell.x as u32 & 7)
}

/// Tiles in blocks of 4 x 4 that are made when first reached, so that a short trip on a huge map
/// takes little memory.
#[derive(Clone, Debug, Default)]
struct Tiles {
    /// For each block of the map, its number. Number 0 is shared by those not reached.
    numbers: Vec<u32>,
    across: usize,
    blocks: Vec<[Tile; 16]>,
}

impl Tiles {
    fn clear(&mut self, (columns, rows): Place) {
        self.across = (usize::from(columns) + 2).div_ceil(4);
        self.numbers.clear();
        self.numbers
            .resize(self.across * (usize::from(rows) + 2).div_ceil(4), 0);
        self.blocks.clear();
        self.blocks.reserve(self.numbers.len().min(9) + 1);
        self.blocks.push(Default::default());
    }

    #[inline]
    fn locate(&self, (x, y): Place) -> (usize, usize) {
        let (x, y) = (usize::from(x), usize::from(y));
        (y / 4 * self.across + x / 4, y % 4 * 4 + x % 4)
    }

    #[inline]
    fn get(&self, place: Place) -> Tile {
        let (block, tile) = self.locate(place);
        self.blocks[self.numbers[block] as usize][tile]
    }

    #[inline]
    fn get_mut(&mut self, place: Place) -> &mut Tile {
        let (block, tile) = self.locate(place);
        let number = &mut self.numbers[block];
        if *number == 0 {
            *number = self.blocks.len() as u32;
            self.blocks.push(Default::default());
        }
        &mut self.blocks[*number as usize][tile]
    }
}

/// The open cells of the map as tiles, which every flood reads.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenTiles {
    /// Row by row, inside a frame of closed tiles. Empty until first needed.
    tiles: Vec<u64>,
    size: Place,
}

impl OpenTiles {
    pub(super) fn forget(&mut self) {
        self.tiles.clear();
    }

    pub(super) fn set(&mut self, cell: Cell, open: bool) {
        let index = self.index(place_of(cell));
        if let Some(tile) = self.tiles.get_mut(index) {
            *tile = *tile & !(1 << bit_of(cell)) | u64::from(open) << bit_of(cell);
        }
    }

    pub(super) fn prepare(&mut self, rows: &BitRows, width: u32, height: u32) {
        if !self.tiles.is_empty() {
            return;
        }
        self.size = (width.div_ceil(8) as u16, height.div_ceil(8) as u16);
        self.tiles.resize(self.index((0, self.size.1 + 2)), 0);
        for y in 0..height as i32 {
            for cell in (0..width as i32).step_by(8).map(|x| Cell::new(x, y)) {
                let index = self.index(place_of(cell));
                self.tiles[index] |= (rows.ahead(rows.position(cell)) & 0xff) << bit_of(cell);
            }
        }
    }

    #[inline]
    fn index(&self, (x, y): Place) -> usize {
        usize::from(y) * (usize::from(self.size.0) + 2) + usize::from(x)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    /// The tile last asked about, and its cells from which north, east, south and west lead on.
    recent: (Place, [u64; 4]),
    tiles: Tiles,
    /// The tile whose top left cell is the centre.
    centre: Place,
    /// Where the next level starts: cells that may be open, and may be new.
    seeds: Vec<(Place, u64)>,
    level: u32,
}

impl Flood {
    /// Begins at `source`, which need not be open, to spread toward `start` first.
    pub(super) fn start(&mut self, source: Cell, start: Cell, open: &OpenTiles) {
        self.tiles.clear(open.size);
        // The centre lies just past the start, so that every step toward the start is free.
        let past = |source: i32, start: i32| start + if start > source { 7 } else { 0 };
        self.centre = place_of(Cell::new(past(source.x, start.x), past(source.y, start.y)));
        self.seeds.clear();
        self.seeds.reserve(64);
        self.seeds.push((place_of(source), 1 << bit_of(source)));
        (self.level, self.recent) = Default::default();
    }

    pub(super) fn is_complete(&self) -> bool {
        self.seeds.is_empty()
    }

    #[inline]
    pub(super) fn covers(&self, cell: Cell) -> bool {
        self.tiles.get(place_of(cell)).reached >> bit_of(cell) & 1 == 1
    }

    /// Whether an edit of a cell could change what has been found.
    pub(super) fn borders(&self, cell: Cell) -> bool {
        let (x, y) = place_of(cell);
        let near = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        near.iter().any(|&place| self.tiles.get(place).reached != 0)
    }

    /// Fills one more level, and returns the work done.
    pub(super) fn rise(&mut self, open: &OpenTiles, queue: &mut Vec<(Place, u64)>) -> u64 {
        queue.clear();
        queue.append(&mut self.seeds);
        let odd = 0u64.wrapping_sub(u64::from(self.level & 1));
        let mut next = 0;
        while let Some(&(place @ (x, y), seeds)) = queue.get(next) {
            let source = if (self.level, next) == (0, 0) {
                seeds
            } else {
                0
            };
            next += 1;
            let free = (open.tiles[open.index(place)] | source) & !self.tiles.get(place).reached;
            if seeds & free == 0 {
                continue;
            }
            let (eastward, southward) = (x < self.centre.0, y < self.centre.1);
            let filled = fill(seeds & free, free, eastward, southward);
            let tile = self.tiles.get_mut(place);
            tile.reached |= filled;
            tile.odd |= filled & odd;

            let beside =
                (filled & !EAST_EDGE) << 1 | (filled & !WEST_EDGE) >> 1 | filled << 8 | filled >> 8;
            let mut sow = |place: Place, seeds: u64, is_free: bool| {
                if seeds != 0 {
                    if is_free {
                        &mut *queue
                    } else {
                        &mut self.seeds
                    }
                    .push((place, seeds));
                }
            };
            sow(place, beside & free & !filled, false);
            sow((x + 1, y), (filled & EAST_EDGE) >> 7, eastward);
            sow((x - 1, y), (filled & WEST_EDGE) << 7, x > self.centre.0);
            sow((x, y + 1), (filled & SOUTH_EDGE) >> 56, southward);
            sow((x, y - 1), (filled & NORTH_EDGE) << 56, y > self.centre.1);
        }
        self.level += 1;
        self.recent = Default::default();
        next as u64
    }

    /// The steps that lead nearer the source from a cell on the map. There are none until the
    /// flood covers it.
    #[inline]
    pub(super) fn best(&mut self, cell: Cell) -> u8 {
        let place = place_of(cell);
        if self.recent.0 != place {
            self.recent = (place, self.onward(place));
        }
        let [north, east, south, west] =
            self.recent.1.map(|cells| (cells >> bit_of(cell)) as u8 & 1);
        north | east << 2 | south << 4 | west << 6
    }

    /// A neighbour is nearer the source if it is on the same level and further from the centre,
    /// or on another level and nearer the centre.
    #[inline(never)]
    fn onward(&self, place @ (x, y): Place) -> [u64; 4] {
        let here = self.tiles.get(place);
        let leads = |place: Place, shift: fn(u64, u64) -> u64, inward: u64| {
            let there = self.tiles.get(place);
            let differs = here.odd ^ shift(here.odd, there.odd);
            here.reached & shift(here.reached, there.reached) & !(differs ^ inward)
        };
        // The cells from which a step back along an axis, or forward, nears the centre.
        let back = |tile: u16, centre: u16, edge: u64| match tile.cmp(&centre) {
            std::cmp::Ordering::Less => 0,
            std::cmp::Ordering::Equal => !edge,
            std::cmp::Ordering::Greater => u64::MAX,
        };
        let forward = |tile: u16, centre: u16| if tile < centre { u64::MAX } else { 0 };
        [
            leads(
                (x, y - 1),
                |own, next| own << 8 | next >> 56,
                back(y, self.centre.1, NORTH_EDGE),
            ),
            leads(
                (x + 1, y),
                |own, next| (own & !WEST_EDGE) >> 1 | (next & WEST_EDGE) << 7,
                forward(x, self.centre.0),
            ),
            leads(
                (x, y + 1),
                |own, next| own >> 8 | next << 56,
                forward(y, self.centre.1),
            ),
            leads(
                (x - 1, y),
                |own, next| (own & !EAST_EDGE) << 1 | (next & EAST_EDGE) >> 7,
                back(x, self.centre.0, WEST_EDGE),
            ),
        ]
    }
}

/// The free cells of a tile that seeds reach by steps along two directions.
#[inline]
fn fill(mut filled: u64, free: u64, eastward: bool, southward: bool) -> u64 {
    // Rotating left by 63 or 56 is rotating right by 1 or 8, and the masks stop the wrap.
    let (across, entered_across) = if eastward {
        (1, free & !WEST_EDGE)
    } else {
        (63, free & !EAST_EDGE)
    };
    let (down, entered_down) = if southward {
        (8, free & !NORTH_EDGE)
    } else {
        (56, free & !SOUTH_EDGE)
    };
    let slide = |mut cells: u64, mut entered: u64, by: u32| {
        for times in [1, 2, 4] {
            cells |= cells.rotate_left(by * times) & entered;
            entered &= entered.rotate_left(by * times);
        }
        cells
    };
    loop {
        filled = slide(slide(filled, entered_across, across), entered_down, down);
        if filled.rotate_left(across) & entered_across & !filled == 0 {
            return filled;
        }
    }
}
