//! Reads steps off a field. A step starts a cheapest path if the label falls by just what it costs.

use std::num::Wrapping;
use std::ops::Add;

use super::Distances;
use super::labels::lengths;
use super::spread::Method;
use crate::grid::Steps;
use crate::{Cell, Direction};

impl Distances<'_> {
    /// The first step of a cheapest path from a cell. There is none where that path ends, or
    /// where the cell has no distance.
    ///
    /// Of equally good steps it takes a straight one before a diagonal, then the first clockwise
    /// from north.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Direction> {
        let cell = cell.into();
        self.rank(cell)?;
        let mut best = [0];
        self.best_steps_along(cell, &mut best);
        let best = best[0] & self.steps(cell).0;
        let straight = best & Steps::STRAIGHT.0;
        Steps(if straight != 0 { straight } else { best }).next()
    }

    /// Fills `sets` with every step that starts a cheapest path, for each cell of a box that holds
    /// all the distances, and gives the box's top left and width. A cell with no distance has no
    /// steps. The sets may also hold diagonals that the corner rule forbids.
    pub(crate) fn best_steps(&self, sets: &mut Vec<u8>) -> (Cell, usize) {
        let (first, last) = self.bounds();
        let size = last - first + Cell::new(1, 1);
        let width = size.x as usize;
        sets.resize(width * size.y as usize, 0);
        if let Method::EightWay = self.field.method {
            self.best_steps_on_even_ground(first, width, sets);
        } else {
            for (y, row) in (first.y..).zip(sets.chunks_mut(width)) {
                self.best_steps_along(Cell::new(first.x, y), row);
            }
        }
        (first, width)
    }

    /// Labels a step apart differ by so little that their low bits tell as much as the whole, and
    /// those can be compared several at a time. The box is worked through in upright strips.
    #[inline(never)]
    fn best_steps_on_even_ground(&self, first: Cell, width: usize, sets: &mut [u8]) {
        const STRIP: usize = 256;
        let (window, labels) = (self.field.plan.window, &self.field.dijkstra.labels);
        let cost = self.footing.cost_range().0;
        // Sign bits stand in for comparisons, which cannot be made several at a time.
        let front = self.field.front().min(i64::MAX as u64);
        // Every label is a multiple of the cost, so its lowest bits may say nothing.
        let shorten = |label: u64| Wrapping(((label >> cost.trailing_zeros()) as u32) << 1);
        let steps = Direction::ALL.map(|direction| shorten(self.step_cost(direction, cost)));
        for left in (0..width).step_by(STRIP) {
            let count = STRIP.min(width - left);
            let mut start = window.index(first) + left - window.stride - 1;
            // Settled cells are odd and the rest 0, so no step leads from one kind to the other.
            let mut read_row = |row: &mut [Wrapping<u32>; STRIP + 2]| {
                for (short, value) in row.iter_mut().zip(&labels.values[start..][..count + 2]) {
                    let label = value.wrapping_sub(labels.base);
                    let is_settled = (label.wrapping_sub(front) & !label) as i64 >> 63;
                    *short = (shorten(label) | Wrapping(1)) & Wrapping(is_settled as u32);
                }
                start += window.stride;
            };
            let mut rows = [[Wrapping(0); STRIP + 2]; 3];
            let [mut above, mut middle, mut below] = rows.each_mut();
            read_row(above);
            read_row(middle);
            for sets in sets.chunks_mut(width) {
                read_row(below);
                Block([&*above, &*middle, &*below].map(|row| &row[..count + 2])).falls(
                    Direction::ALL,
                    |_| true,
                    |_, direction| steps[direction as usize],
                    &mut sets[left..][..count],
                );
                (above, middle, below) = (middle, below, above);
            }
        }
    }

    /// The best steps for a run of cells in one row of the field's window.
    #[inline(always)]
    fn best_steps_along(&self, first: Cell, sets: &mut [u8]) {
        let field = self.field;
        let (window, count) = (field.plan.window, sets.len());
        let (index, stride) = (window.index(first), window.stride);
        if let Method::FourWay = field.method {
            let labels = &field.four_way.labels;
            let values = Block::new(&labels.values, index, stride, count);
            let settled = |value| value >= labels.base;
            return values.falls(Direction::STRAIGHT, settled, |_, _| 1, sets);
        }

        let labels = &field.dijkstra.labels;
        let values = Block::new(&labels.values, index, stride, count);
        let range = labels.base..labels.base.saturating_add(field.front());
        let settled = |value| range.contains(&value);
        let step = |direction, cost: u8| self.step_cost(direction, cost);
        if let Method::EightWay = field.method {
            let cost = self.footing.cost_range().0;
            values.falls(
                Direction::ALL,
                settled,
                |_, direction| step(direction, cost),
                sets,
            );
        } else if self.priced {
            let cost = |along, direction| field.prices.cost(window.step(index + along, direction));
            let step = |along, direction| {
                step(
                    direction,
                    cost(along, direction).map_or(0, |cost| cost.get()),
                )
            };
            values.falls(Direction::ALL, settled, step, sets);
        } else {
            let map = self.footing;
            let costs = Block::new(map.costs(), map.index(first), map.stride(), count);
            let step = |along, direction| step(direction, costs.beside(along, direction).get());
            values.falls(Direction::ALL, settled, step, sets);
        }

        if field.request.fleeing && field.complete {
            for (x, set) in (first.x..).zip(sets) {
                let cell = Cell::new(x, first.y);
                if self.rank(cell) == Some(field.flight.peak) {
                    *set = self
                        .way_out(cell)
                        .map_or(0, |direction| 1 << direction as u8);
                }
            }
        }
    }

    #[inline(always)]
    fn step_cost(&self, direction: Direction, cost: u8) -> u64 {
        lengths(self.movement)[usize::from(direction.is_diagonal())] * u64::from(cost)
    }

    /// The best step off a threat's own cell, whose label owes nothing to its neighbours.
    #[cold]
    fn way_out(&self, threat: Cell) -> Option<Direction> {
        let danger = |direction: Direction| {
            let next = threat.step(direction);
            let there = self
                .rank(next)
                .filter(|&there| there < self.field.flight.peak)?;
            let step = self.step_cost(direction, self.cost(next)?.get());
            Some((there + step, direction.is_diagonal(), direction))
        };
        Some(self.steps(threat).filter_map(danger).min()?.2)
    }
}

/// A run of cells in a row, with the cells all round it.
struct Block<'a, T>([&'a [T]; 3]);

impl<'a, T: Copy> Block<'a, T> {
    #[inline(always)]
    fn new(cells: &'a [T], first: usize, stride: usize, count: usize) -> Self {
        let row = |first: usize| &cells[first - 1..][..count + 2];
        Self([row(first - stride), row(first), row(first + stride)])
    }

    #[inline(always)]
    fn beside(&self, along: usize, direction: Direction) -> T {
        let offset = direction.offset() + Cell::new(1, 1);
        self.0[offset.y as usize][along + offset.x as usize]
    }

    /// For each settled cell, the directions in which its value falls by just the cost of the step.
    #[inline(always)]
    fn falls<const WAYS: usize>(
        &self,
        directions: [Direction; WAYS],
        settled: impl Fn(T) -> bool,
        step: impl Fn(usize, Direction) -> T,
        sets: &mut [u8],
    ) where
        T: Eq + Add<Output = T>,
    {
        for (along, set) in sets.iter_mut().enumerate() {
            let here = self.0[1][along + 1];
            let mut falls = 0;
            for direction in directions {
                let there = self.beside(along, direction);
                falls |= u8::from(there + step(along, direction) == here) << direction as u8;
            }
            *set = if settled(here) { falls } else { 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::field::Field;
    use crate::grid::Steps;
    use crate::{Cell, Cost, Grid, Movement, Random, Walker};

    #[test]
    fn best_steps_are_all_those_that_lose_what_they_cost() {
        let mut random = Random::new(1);
        let (mut field, mut sets) = (Field::default(), Vec::new());
        for round in 0..240 {
            let (across, down) = [(40, 30), (40, 30), (300, 9)][random.below(3)];
            let (raise, dearest) = ([0, 2, 127][random.below(3)], [1, 4][random.below(2)]);
            let cost =
                |_| Cost::from(!random.chance(0.2)).plus(raise + random.below(dearest) as u8);
            let grid = Grid::from_fn(across as u32, down as u32, cost).unwrap();
            let rule = [Movement::FOUR_WAY, Movement::EIGHT_WAY, Movement::ROGUELIKE][round % 3];
            let walker = if round % 5 == 0 {
                rule.priced(&|_, cost| cost)
            } else {
                Walker::from(rule)
            };
            let goal = Cell::new(random.below(across) as i32, random.below(down) as i32);
            if round % 4 == 0 {
                field.set_threats([goal])
            } else {
                field.set_goals([goal])
            }
            field.set_range([9.0, 99.0, 1e5][random.below(3)]);
            let distances = field.work(&grid, walker, random.below(3000)).unwrap();
            let (first, width) = distances.best_steps(&mut sets);
            for (index, &set) in sets.iter().enumerate() {
                let cell = first + Cell::new((index % width) as i32, (index / width) as i32);
                let legal = grid.steps(cell, rule);
                let best = legal.filter(|&step| {
                    let cost = rule.step_length(step) * f64::from(grid.cost(cell.step(step)).get());
                    let ends = distances.get(cell).zip(distances.get(cell.step(step)));
                    ends.is_some_and(|(here, there)| (there + cost - here).abs() < 1e-9)
                });
                assert!(
                    cell == goal || Steps(set & legal.0) == best.collect(),
                    "{round}: {cell}"
                );
            }
        }
    }
}
