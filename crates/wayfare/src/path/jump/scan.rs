use crate::grid::{BitGrid, BitRows, Footing, Steps};
use crate::path::area::Area;
use crate::path::found::span;
use crate::{Cell, Corners, Direction, Movement};

/// Reads lines of cells for walls and for the corners where a shortest path may have to turn.
///
/// It always moves 8-way. Where corners are never cut, a diagonal is as good as two straight
/// steps, so the same scans serve 4-way moves.
#[derive(Clone, Copy)]
pub(in crate::path) struct Scanner<'a> {
    open: &'a BitGrid,
    corners: Corners,
}

/// Cells read in one go. A window also holds the cell before them and the cell after.
const STRETCH: u32 = BitRows::WINDOW - 2;

impl<'a> Scanner<'a> {
    #[inline]
    pub(in crate::path) fn new(footing: &'a Footing, movement: Movement) -> Self {
        Self {
            open: footing.open(),
            corners: movement.corners_on_lines(),
        }
    }

    /// Whether the lines from an open cell to a bend, and on to another open cell, can be walked.
    #[inline]
    pub(in crate::path) fn is_clear(self, from: Cell, bend: Cell, to: Cell) -> bool {
        // Straight lines are far quicker to test, so they get the first chance to say no.
        if from.x == bend.x || from.y == bend.y {
            self.line_is_clear(from, bend) && self.line_is_clear(bend, to)
        } else {
            self.line_is_clear(to, bend) && self.line_is_clear(from, bend)
        }
    }

    #[inline]
    fn line_is_clear(self, from: Cell, to: Cell) -> bool {
        let steps = span(from, to) as u32;
        if from.y == to.y {
            all_open(
                &self.open.rows,
                Cell::new(from.x.min(to.x), from.y),
                steps + 1,
            )
        } else if from.x == to.x {
            all_open(
                &self.open.columns,
                Cell::new(from.y.min(to.y), from.x),
                steps + 1,
            )
        } else {
            let (rows, step) = (&self.open.rows, (to - from).signum());
            let (across, down) = (step.x as isize, step.y as isize * rows.stride() as isize);
            let mut position = rows.position(from);
            (0..steps).all(|_| {
                let passes = may_step(rows, position, across, down, self.corners);
                position = position.wrapping_add_signed(across + down);
                passes
            })
        }
    }

    /// Reports each corner that a path may reach next from a cell, with the heading it arrives
    /// on, and returns the area whose cells were walked or stopped at.
    pub(super) fn fan_out(
        self,
        from: Cell,
        arrival: Option<Direction>,
        mut found: impl FnMut(Cell, Direction),
    ) -> Area {
        let movement = Movement {
            corners: self.corners,
            ..Movement::EIGHT_WAY
        };
        let around = self.open.rows.around(from);
        let wanted = arrival.map_or(u8::MAX, |arrival| {
            around.onward(arrival, self.corners != Corners::Never)
        });
        let mut area = Area::new(from, from);
        for heading in Steps(wanted & movement.allowed(around).0) {
            match self.corners {
                Corners::Never => self.scan::<false>(from, heading, &mut area, &mut found),
                _ => self.scan::<true>(from, heading, &mut area, &mut found),
            }
        }
        area
    }

    #[inline]
    fn scan<const CUTS: bool>(
        self,
        from: Cell,
        heading: Direction,
        area: &mut Area,
        found: &mut impl FnMut(Cell, Direction),
    ) {
        let BitGrid { rows, columns } = self.open;
        let (in_rows, in_columns) = (rows.position(from), columns.position(swapped(from)));
        let (steps, is_corner) = match heading {
            Direction::North => run::<false, CUTS>(columns, in_columns, self.corners),
            Direction::East => run::<true, CUTS>(rows, in_rows, self.corners),
            Direction::South => run::<true, CUTS>(columns, in_columns, self.corners),
            Direction::West => run::<false, CUTS>(rows, in_rows, self.corners),
            Direction::NorthEast => {
                return self.sweep::<true, false, CUTS>(from, heading, area, found);
            }
            Direction::SouthEast => {
                return self.sweep::<true, true, CUTS>(from, heading, area, found);
            }
            Direction::SouthWest => {
                return self.sweep::<false, true, CUTS>(from, heading, area, found);
            }
            Direction::NorthWest => {
                return self.sweep::<false, false, CUTS>(from, heading, area, found);
            }
        };
        let end = from + heading.offset() * steps;
        area.include(end);
        if is_corner {
            found(end, heading);
        }
    }

    /// Walks a diagonal whose first step is allowed, and runs along both axes from each cell.
    fn sweep<const RIGHT: bool, const DOWN: bool, const CUTS: bool>(
        self,
        mut cell: Cell,
        heading: Direction,
        area: &mut Area,
        found: &mut impl FnMut(Cell, Direction),
    ) {
        let BitGrid { rows, columns } = self.open;
        let corners = if CUTS { self.corners } else { Corners::Never };
        let step = Cell::new(if RIGHT { 1 } else { -1 }, if DOWN { 1 } else { -1 });
        let sideways = if RIGHT {
            Direction::East
        } else {
            Direction::West
        };
        let upright = if DOWN {
            Direction::South
        } else {
            Direction::North
        };
        let (across, down) = (step.x as isize, step.y as isize * rows.stride() as isize);
        let column_step = step.x as isize * columns.stride() as isize + step.y as isize;
        let (mut in_rows, mut in_columns) = (rows.position(cell), columns.position(swapped(cell)));
        let mut furthest = cell + step;
        loop {
            cell = cell + step;
            in_rows = in_rows.wrapping_add_signed(across + down);
            in_columns = in_columns.wrapping_add_signed(column_step);
            if CUTS && self.turns_at(cell, heading) {
                found(cell, heading);
                area.include(cell);
                break;
            }
            let (steps, is_corner) = run::<RIGHT, CUTS>(rows, in_rows, corners);
            let x = cell.x + step.x * steps;
            furthest.x = if RIGHT {
                furthest.x.max(x)
            } else {
                furthest.x.min(x)
            };
            if is_corner {
                found(Cell::new(x, cell.y), sideways);
            }
            let (steps, is_corner) = run::<DOWN, CUTS>(columns, in_columns, corners);
            let y = cell.y + step.y * steps;
            furthest.y = if DOWN {
                furthest.y.max(y)
            } else {
                furthest.y.min(y)
            };
            if is_corner {
                found(Cell::new(cell.x, y), upright);
            }
            if !may_step(rows, in_rows, across, down, corners) {
                break;
            }
        }
        area.include(furthest);
    }

    /// Whether a diagonal that cuts corners may have to turn square at a cell.
    #[inline]
    fn turns_at(self, cell: Cell, heading: Direction) -> bool {
        let around = self.open.rows.around(cell);
        let square = 0b0100_0100_u8.rotate_left(heading as u32);
        around.onward(heading, true) & square & around.0 != 0
    }
}

#[inline]
fn swapped(cell: Cell) -> Cell {
    Cell::new(cell.y, cell.x)
}

#[inline]
fn may_step(rows: &BitRows, position: usize, across: isize, down: isize, corners: Corners) -> bool {
    let open = |offset| u8::from(rows.get(position.wrapping_add_signed(offset)));
    open(across + down) & corners.pass(open(across), open(down)) == 1
}

#[inline]
fn all_open(rows: &BitRows, first: Cell, mut count: u32) -> bool {
    let mut position = rows.position(first);
    loop {
        let open = rows.ahead(position).trailing_ones();
        if count <= STRETCH || open < STRETCH {
            return open >= count;
        }
        position += STRETCH as usize;
        count -= STRETCH;
    }
}

/// The steps along a row to the first wall or corner, and whether it is a corner.
#[inline(always)]
fn run<const FORWARD: bool, const CUTS: bool>(
    rows: &BitRows,
    mut position: usize,
    corners: Corners,
) -> (i32, bool) {
    let read = |position| {
        if FORWARD {
            rows.ahead(position)
        } else {
            rows.behind(position)
        }
    };
    let previous = |bits: u64| if FORWARD { bits << 1 } else { bits >> 1 };
    let next = |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 };
    let stretch = ((1_u64 << STRETCH) - 1) << 1;
    let stretch = if FORWARD {
        stretch
    } else {
        stretch.reverse_bits()
    };
    let mut passed = 0;
    loop {
        let line = read(position);
        let (above, below) = (
            read(position - rows.stride()),
            read(position + rows.stride()),
        );
        // A path turns where a wall beside it ends: just after the end, or just before if it
        // may cut the corner.
        let turns = if CUTS {
            let way_on = if corners == Corners::One {
                next(line)
            } else {
                u64::MAX
            };
            (!above & next(above) | !below & next(below)) & way_on
        } else {
            above & !previous(above) | below & !previous(below)
        };
        let stops = (turns | !line) & stretch;
        if stops != 0 {
            let steps = if FORWARD {
                stops.trailing_zeros()
            } else {
                stops.leading_zeros()
            };
            let is_open = if FORWARD {
                line >> steps & 1
            } else {
                line << steps >> 63
            };
            return ((passed + steps) as i32, is_open == 1);
        }
        passed += STRETCH;
        position = if FORWARD {
            position + STRETCH as usize
        } else {
            position - STRETCH as usize
        };
    }
}
