//! A route over even ground with 4-way steps, in two bits a cell.
//!
//! This is A* from the goal, 64 cells at a time. With the Manhattan distance to a centre as the
//! estimate, a step toward the centre leaves a cell's total as it is, and a step away adds 2. So
//! the cells of one total, a *level*, are a flood fill by steps toward the centre, which takes a
//! few shifts for a whole tile of 8 x 8 cells. Neighbours are at most one level apart, so
//! whether each level is odd is enough to tell which of two is nearer the goal.
//!
//! A flood of the whole map works the other way about: steps away from a centre at the goal are
//! the free ones. The level of a cell is then half its detour, so a tile has only a few.

use super::sparse::Sparse;
use crate::field::Block;
use crate::grid::Steps;
use crate::{Cell, Direction, Grid};

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;
const NORTH_EDGE: u64 = 0xff;
const SOUTH_EDGE: u64 = NORTH_EDGE << 56;

/// Each bit of a byte, spread out to a byte of its own.
const BYTE_A_BIT: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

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

/// The tiles that a flood has reached, in blocks of 2 x 2.
#[derive(Clone, Debug, Default)]
struct Tiles(Sparse<[Tile; 4]>);

impl Tiles {
    #[inline(always)]
    fn locate((x, y): Place) -> (Cell, usize) {
        let block = Cell::new((x / 2).into(), (y / 2).into());
        (block, usize::from(y % 2 * 2 + x % 2))
    }

    #[inline(always)]
    fn get(&self, place: Place) -> Tile {
        let (block, tile) = Self::locate(place);
        self.0
            .get(block)
            .map_or_else(Tile::default, |block| block[tile])
    }

    #[inline(always)]
    fn get_mut(&mut self, place: Place) -> &mut Tile {
        let (block, tile) = Self::locate(place);
        &mut self.0.entry(block)[tile]
    }
}

/// Open cells of a tile that may be new, and the step that led onto them if it came from another.
#[derive(Clone, Copy, Debug)]
struct Seeds {
    place: Place,
    cells: u64,
    step: Option<Direction>,
}

/// What floods share.
#[derive(Clone, Debug, Default)]
pub(super) struct Flooder {
    /// The open cells of the map as tiles: row by row, inside a frame of closed tiles. Empty until
    /// first needed.
    open: Vec<u64>,
    size: Place,
    queue: Vec<Seeds>,
}

impl Flooder {
    /// Takes in the edits to the map, or starts again if they are not known.
    pub(super) fn follow(&mut self, grid: &Grid, edits: Option<impl Iterator<Item = Cell>>) {
        let Some(edits) = edits.filter(|_| !self.open.is_empty()) else {
            return self.open.clear();
        };
        for cell in edits {
            let (index, bit) = (self.index(place_of(cell)), bit_of(cell));
            self.open[index] =
                self.open[index] & !(1 << bit) | u64::from(grid.is_open(cell)) << bit;
        }
    }

    fn read(&mut self, grid: &Grid) {
        let (width, height, rows) = (grid.width(), grid.height(), &grid.footing(1).open().rows);
        self.size = (width.div_ceil(8) as u16, height.div_ceil(8) as u16);
        self.open.resize(self.index((0, self.size.1 + 2)), 0);
        for y in 0..height as i32 {
            for cell in (0..width as i32).step_by(8).map(|x| Cell::new(x, y)) {
                let index = self.index(place_of(cell));
                self.open[index] |= (rows.ahead(rows.position(cell)) & 0xff) << bit_of(cell);
            }
        }
    }

    /// Begins a flood at `source`, which need not be open, to spread toward `start` first, or
    /// else over the whole map.
    pub(super) fn start(
        &mut self,
        flood: &mut Flood,
        grid: &Grid,
        source: Cell,
        start: Option<Cell>,
    ) {
        flood.is_outward = start.is_none();
        let start = start.unwrap_or(source);
        if self.open.is_empty() {
            self.read(grid);
        }
        let block = |cell| Tiles::locate(place_of(cell)).0;
        flood.tiles.0.reset((block(source), block(start)), 0);
        // The centre lies just past the start, so that every step toward the start is free.
        let past = |source: i32, start: i32| start + if start > source { 7 } else { 0 };
        flood.centre = place_of(Cell::new(past(source.x, start.x), past(source.y, start.y)));
        flood.seeds.clear();
        flood.seeds.reserve(32);
        flood.seeds.push(Seeds {
            place: place_of(source),
            cells: 1 << bit_of(source),
            step: None,
        });
        (flood.level, flood.recent) = Default::default();
    }

    /// Floods until a cell is covered, or the whole map if it is for that, or until `work` comes to `limit`, and says whether it is done.
    pub(super) fn run(
        &mut self,
        flood: &mut Flood,
        cell: Cell,
        work: &mut u64,
        limit: u64,
    ) -> bool {
        while (flood.is_outward || !flood.covers(cell)) && !flood.seeds.is_empty() {
            if *work >= limit {
                return false;
            }
            *work += flood.rise(self);
        }
        true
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
    /// Whether the free steps are those away from the centre.
    is_outward: bool,
    /// Where the next level starts.
    seeds: Vec<Seeds>,
    level: u32,
}

impl Flood {
    #[inline]
    fn covers(&self, cell: Cell) -> bool {
        self.tiles.get(place_of(cell)).reached >> bit_of(cell) & 1 == 1
    }

    /// Whether an edit of a cell could change what has been found.
    pub(super) fn borders(&self, cell: Cell) -> bool {
        let (x, y) = place_of(cell);
        let near = [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        near.iter().any(|&place| self.tiles.get(place).reached != 0)
    }

    /// Fills one more level, and returns the work done.
    fn rise(&mut self, flooder: &mut Flooder) -> u64 {
        let mut queue = std::mem::take(&mut flooder.queue);
        queue.clear();
        queue.append(&mut self.seeds);
        let odd = 0u64.wrapping_sub(u64::from(self.level & 1));
        let is_outward = self.is_outward;
        let is_free = |is_inward: bool| is_inward != is_outward;
        let mut next = 0;
        while let Some(&Seeds {
            place: place @ (x, y),
            cells: seeds,
            step: arrival,
        }) = queue.get(next)
        {
            next += 1;
            let tile = self.tiles.get_mut(place);
            let free = (flooder.open[flooder.index(place)] | seeds) & !tile.reached;
            if seeds & free == 0 {
                continue;
            }
            let (eastward, southward) = (is_free(x < self.centre.0), is_free(y < self.centre.1));
            let (westward, northward) = (is_free(x > self.centre.0), is_free(y > self.centre.1));
            let filled = fill(seeds & free, free, eastward, southward);
            tile.reached |= filled;
            tile.odd |= filled & odd;

            let beside =
                (filled & !EAST_EDGE) << 1 | (filled & !WEST_EDGE) >> 1 | filled << 8 | filled >> 8;
            let cells = beside & free & !filled;
            if cells != 0 {
                self.seeds.push(Seeds {
                    place,
                    cells,
                    step: None,
                });
            }
            for (step, place, edge, turn, is_free) in [
                (Direction::East, (x + 1, y), EAST_EDGE, 7, eastward),
                (Direction::West, (x - 1, y), WEST_EDGE, 64 - 7, westward),
                (Direction::South, (x, y + 1), SOUTH_EDGE, 56, southward),
                (Direction::North, (x, y - 1), NORTH_EDGE, 64 - 56, northward),
            ] {
                let came_from_there = if arrival == Some(step.opposite()) {
                    seeds
                } else {
                    0
                };
                let cells = (filled & edge & !came_from_there).rotate_right(turn)
                    & flooder.open[flooder.index(place)];
                if cells != 0 {
                    let seeds = Seeds {
                        place,
                        cells,
                        step: Some(step),
                    };
                    if is_free { &mut queue } else { &mut self.seeds }.push(seeds);
                }
            }
        }
        flooder.queue = queue;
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
        steps_from(cell, self.recent.1)
    }

    /// The same, with no memory of the tile.
    pub(super) fn best_afresh(&self, cell: Cell) -> u8 {
        steps_from(cell, self.onward(place_of(cell)))
    }

    /// The best steps in the tile with this top left, and the directions in which the next tiles
    /// have been reached too.
    pub(super) fn best_steps(&self, corner: Cell) -> (Block, Steps) {
        let place @ (x, y) = place_of(corner);
        let mut rows = [0; 8];
        for (cells, step) in self.onward(place).into_iter().zip(Direction::STRAIGHT) {
            for (row, cells) in rows.iter_mut().zip(cells.to_le_bytes()) {
                *row |= BYTE_A_BIT[usize::from(cells)] << step as u8;
            }
        }
        let is_reached = |place| u8::from(self.tiles.get(place).reached != 0);
        let (north, south) = (is_reached((x, y - 1)), is_reached((x, y + 1)));
        let (east, west) = (is_reached((x + 1, y)), is_reached((x - 1, y)));
        let next = Steps(north | east << 2 | south << 4 | west << 6);
        (rows.map(u64::to_le_bytes), next)
    }

    /// A neighbour is nearer the source if the step from it is free and stays on a level, or is
    /// not and leaves one.
    #[inline(never)]
    fn onward(&self, place @ (x, y): Place) -> [u64; 4] {
        let here = self.tiles.get(place);
        let outward = 0u64.wrapping_sub(self.is_outward.into());
        let leads = |place: Place, shift: fn(u64, u64) -> u64, inward: u64| {
            let there = self.tiles.get(place);
            let differs = here.odd ^ shift(here.odd, there.odd);
            here.reached & shift(here.reached, there.reached) & !(differs ^ inward ^ outward)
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

/// The steps from one cell, given the cells of its tile that north, east, south and west lead on from.
#[inline(always)]
fn steps_from(cell: Cell, [north, east, south, west]: [u64; 4]) -> u8 {
    let bit = |cells: u64| (cells >> bit_of(cell)) as u8 & 1;
    bit(north) | bit(east) << 2 | bit(south) << 4 | bit(west) << 6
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
