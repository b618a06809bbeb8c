//! Reads all the best steps off a field, for a square block of cells at a time.
//!
//! The labels of neighbours differ by so little that their low bits tell as much as the whole,
//! and those can be compared several at a time. For two of them to agree by chance, the paths of
//! two neighbours would have to differ by millions of diagonal steps.

use super::Distances;
use super::labels::lengths;
use super::spread::Method;
use super::window::Window;
use crate::grid::Steps;
use crate::{Cell, Direction, Ways};

/// The cells along each side of a [`Block`].
pub(crate) const SIDE: usize = 8;
const FRAMED: usize = SIDE + 2;

/// For each cell of a square, row by row, the set of steps that start a cheapest path.
pub(crate) type Block = [[u8; SIDE]; SIDE];

/// A value for each cell of a block and of a frame round it, row by row. With the rows end to
/// end, and a little to spare, one plain loop goes over them all.
type Patch<T> = [T; FRAMED * FRAMED + 2];
/// A value for each cell from the first of a block on, in the rows of its patch.
type Run<T> = [T; SIDE * FRAMED];

/// The low bits of a label. A cell with a distance has these plus 1, and any other has 0, so that
/// no step seems to lead from one kind to the other.
#[inline(always)]
fn shorten(label: u64) -> u32 {
    (label as u32) << 1
}

impl Distances<'_> {
    /// The best steps in the block with this top left, and the directions in which the next
    /// blocks have distances too. A cell with no distance has no steps.
    pub(crate) fn best_steps(&self, corner: Cell) -> (Block, Steps) {
        let labels = self.short_labels(corner);
        let mut steps = [0; _];
        let [straight, diagonal] = lengths(self.movement);
        let has_diagonals = self.movement.moves == Ways::Eight;
        if let Method::FourWay = self.field.method {
            falls(&labels, Direction::STRAIGHT, |_| shorten(1), &mut steps);
        } else {
            let costs = self.costs(corner);
            if let Method::EightWay = self.field.method {
                let cost = u64::from(self.footing.cost_range().0);
                falls(
                    &labels,
                    Direction::STRAIGHT,
                    |_| shorten(straight * cost),
                    &mut steps,
                );
                falls(
                    &labels,
                    Direction::DIAGONAL,
                    |_| shorten(diagonal * cost),
                    &mut steps,
                );
            } else {
                let onto = step_costs(&costs, straight);
                falls(&labels, Direction::STRAIGHT, |at| onto[at], &mut steps);
                if has_diagonals {
                    let onto = step_costs(&costs, diagonal);
                    falls(&labels, Direction::DIAGONAL, |at| onto[at], &mut steps);
                }
            }
            if has_diagonals {
                self.keep_to_corner_rule(&costs, &mut steps);
            }
        }
        let mut block = [[0; SIDE]; SIDE];
        for (y, row) in block.iter_mut().enumerate() {
            row.copy_from_slice(&steps[y * FRAMED..][..SIDE]);
        }
        if self.field.request.fleeing {
            self.lead_off_threats(corner, &mut block);
        }
        (block, onward(&labels))
    }

    #[inline(always)]
    fn short_labels(&self, corner: Cell) -> Patch<u32> {
        let (field, window) = (self.field, &self.field.plan.window);
        if let Method::FourWay = field.method {
            let labels = &field.four_way.labels;
            return cut(&labels.values, window, corner, |_, _, value| {
                let is_settled = u32::from(value >= labels.base).wrapping_neg();
                (shorten(value.into()) | 1) & is_settled
            });
        }
        // Sign bits stand in for comparisons, which cannot be made several at a time.
        const MOST: u64 = i64::MAX as u64;
        let (labels, front) = (&field.dijkstra.labels, field.front().min(MOST));
        let short = |value: u64, [one, other]: [u64; 2]| {
            let label = value.wrapping_sub(labels.base);
            let signs = label | one.wrapping_sub(label) | other.wrapping_sub(label);
            (shorten(label) | 1) & !((signs >> 32) as i32 >> 31) as u32
        };
        let last = front.wrapping_sub(1);
        let Some(focus) = field.plan.focus else {
            return cut(&labels.values, window, corner, |_, _, value| {
                short(value, [last; 2])
            });
        };
        let (mut across, mut down) = ([[0; FRAMED]; 2], [[0; FRAMED]; 2]);
        for (index, offset) in (-1..=SIDE as i32).enumerate() {
            [across[0][index], across[1][index]] =
                focus.along_axis(focus.cell.x.abs_diff(corner.x + offset));
            [down[0][index], down[1][index]] =
                focus.along_axis(focus.cell.y.abs_diff(corner.y + offset));
        }
        cut(&labels.values, window, corner, |x, y, value| {
            let room = |way: usize| {
                (focus.bound.wrapping_sub(down[1 - way][y])).wrapping_sub(across[way][x])
            };
            short(value, [room(0), room(1)])
        })
    }

    /// Walls are 0, and so are cells whose price nobody has asked for.
    #[inline(always)]
    fn costs(&self, corner: Cell) -> Patch<u8> {
        if self.priced {
            let (prices, window) = (&self.field.prices.0, &self.field.plan.window);
            cut(&prices.values, window, corner, |_, _, value| {
                value.saturating_sub(prices.base) as u8
            })
        } else {
            let (map, window) = (self.footing, Window::whole(self.footing));
            cut(map.costs(), &window, corner, |_, _, cost| cost.get())
        }
    }

    #[inline(always)]
    fn keep_to_corner_rule(&self, costs: &Patch<u8>, steps: &mut Run<u8>) {
        let mut sides: Run<u8> = [!Steps::STRAIGHT.0; _];
        for (at, sides) in sides.iter_mut().enumerate() {
            for step in Direction::STRAIGHT {
                *sides |= u8::from(costs[beside(at, step)] != 0) << step as u8;
            }
        }
        for (steps, open) in steps.iter_mut().zip(sides) {
            *steps &= self.movement.allowed(Steps(open)).0;
        }
    }

    #[cold]
    fn lead_off_threats(&self, corner: Cell, block: &mut Block) {
        for threat in self.field.plan.seeds.iter().map(|seed| seed.cell.cell()) {
            let Cell { x, y } = threat - corner;
            if let Some(steps) = (block.get_mut(y as usize)).and_then(|row| row.get_mut(x as usize))
            {
                *steps = self.next_step(threat).map_or(0, |step| 1 << step as u8);
            }
        }
    }
}

/// The patch round a block, made from the values of a window. Outside that it holds zeros.
#[inline(always)]
fn cut<T: Copy, U: Copy + Default>(
    values: &[T],
    window: &Window,
    corner: Cell,
    convert: impl Fn(usize, usize, T) -> U,
) -> Patch<U> {
    let mut patch = [U::default(); _];
    let (first, last) = (
        corner - Cell::new(1, 1),
        corner + Cell::new(1, 1) * SIDE as i32,
    );
    if let Some((start, _)) = window.find(first).zip(window.find(last)) {
        for (y, row) in patch.as_chunks_mut::<FRAMED>().0.iter_mut().enumerate() {
            let values = &values[start + y * window.stride..][..FRAMED];
            for x in 0..FRAMED {
                row[x] = convert(x, y, values[x]);
            }
        }
    } else {
        for (y, row) in patch.as_chunks_mut::<FRAMED>().0.iter_mut().enumerate() {
            for (x, slot) in row.iter_mut().enumerate() {
                if let Some(index) = window.find(first + Cell::new(x as i32, y as i32)) {
                    *slot = convert(x, y, values[index]);
                }
            }
        }
    }
    patch
}

/// What a step of some length onto each cell costs. Not even one onto a wall is free.
#[inline(always)]
fn step_costs(costs: &Patch<u8>, length: u64) -> Patch<u32> {
    let mut onto = [0; _];
    for (step, &cost) in onto.iter_mut().zip(costs) {
        *step = shorten(length).wrapping_mul(cost.max(1).into());
    }
    onto
}

/// The place in a patch that is one step from a place in a run.
#[inline(always)]
fn beside(at: usize, step: Direction) -> usize {
    let offset = step.offset() + Cell::new(1, 1);
    at + offset.y as usize * FRAMED + offset.x as usize
}

/// Adds those of some steps by which the label falls by just the cost of stepping onto that place.
#[inline(always)]
fn falls(
    labels: &Patch<u32>,
    directions: [Direction; 4],
    cost: impl Fn(usize) -> u32,
    steps: &mut Run<u8>,
) {
    let mut found: Run<u32> = [0; _];
    for (at, found) in found.iter_mut().enumerate() {
        for step in directions {
            let (here, there) = (labels[at + FRAMED + 1], beside(at, step));
            *found |= u32::from(labels[there].wrapping_add(cost(there)) == here) << step as u8;
        }
    }
    for (steps, found) in steps.iter_mut().zip(found) {
        *steps |= found as u8;
    }
}

/// The directions in which the frame of a patch has a distance. A corner is left out if a side
/// next to it has one, as the block on that side leads to it.
#[inline(always)]
fn onward(labels: &Patch<u32>) -> Steps {
    const LAST: usize = FRAMED - 1;
    let labels = labels.as_chunks::<FRAMED>().0;
    let row = |y: usize| (1..LAST).fold(0, |any, x| any | labels[y][x]) != 0;
    let column = |x: usize| (1..LAST).fold(0, |any, y| any | labels[y][x]) != 0;
    let (north, east, south, west) = (row(0), column(LAST), row(LAST), column(0));
    let corner = |x: usize, y: usize, sides: bool| (labels[y][x] != 0) & !sides;
    Steps::from_flags([
        north,
        corner(LAST, 0, north | east),
        east,
        corner(LAST, LAST, south | east),
        south,
        corner(0, LAST, south | west),
        west,
        corner(0, 0, north | west),
    ])
}

#[cfg(test)]
mod tests {
    use super::SIDE;
    use crate::field::Field;
    use crate::grid::Steps;
    use crate::{Cell, Cost, Grid, Movement, Random, Walker};

    #[test]
    fn best_steps_are_all_those_that_lose_what_they_cost() {
        let mut random = Random::new(1);
        let (mut field, mut whole) = (Field::default(), Field::default());
        let mut narrowed = 0;
        for round in 0..400 {
            let (across, down) = [(40, 30), (40, 30), (300, 9)][random.below(3)];
            let (raise, dearest) = ([0, 2, 127][random.below(3)], [1, 4][random.below(2)]);
            let walls = [0.02, 0.2][random.below(2)];
            let cost =
                |_| Cost::from(!random.chance(walls)).plus(raise + random.below(dearest) as u8);
            let grid = Grid::from_fn(across as u32, down as u32, cost).unwrap();
            let rule = [Movement::FOUR_WAY, Movement::EIGHT_WAY, Movement::ROGUELIKE][round % 3];
            let walker = if round % 5 == 0 {
                rule.priced(&|_, cost| cost)
            } else {
                Walker::from(rule)
            };
            let mut draw = || Cell::new(random.below(across) as i32, random.below(down) as i32);
            let (goal, start) = (draw(), draw());
            let range = [9.0, 40.0, 99.0, 1e5][random.below(4)];
            for field in [&mut field, &mut whole] {
                match round % 4 {
                    0 => field.set_threats([goal]),
                    _ => field.set_goals([goal]),
                }
                field.set_range(range);
            }
            let is_focused = round % 2 == 1;
            field.set_focus(is_focused.then_some((start, 3.0)));
            let budget = if is_focused {
                usize::MAX
            } else {
                random.below(3000)
            };
            let distances = field.work(&grid, walker, budget).unwrap();
            let whole = whole.spread(&grid, walker).unwrap();
            assert!(
                !is_focused || distances.get(start) == whole.get(start),
                "{round}"
            );
            narrowed +=
                usize::from(is_focused && distances.cells().count() < whole.cells().count());

            for cell in grid.cells().filter(|&cell| cell != goal) {
                let (x, y) = (cell.x as usize % SIDE, cell.y as usize % SIDE);
                let (block, _) = distances.best_steps(cell - Cell::new(x as i32, y as i32));
                let best = grid.steps(cell, rule).filter(|&step| {
                    let cost = rule.step_length(step) * f64::from(grid.cost(cell.step(step)).get());
                    let ends = distances.get(cell).zip(whole.get(cell.step(step)));
                    ends.is_some_and(|(here, there)| (there + cost - here).abs() < 1e-9)
                });
                assert_eq!(Steps(block[y][x]), best.collect(), "{round}: {cell}");
            }
        }
        assert!(narrowed > 40, "{narrowed}");
    }
}
