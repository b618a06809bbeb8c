//! Cells, points, boxes and directions as plain numbers.

use wayfare::{Cell, Direction, Point, Rect};

pub fn cells(pairs: &[i32]) -> impl Iterator<Item = Cell> {
    pairs.as_chunks().0.iter().map(|&pair| Cell::from(pair))
}

pub fn pairs(cells: impl IntoIterator<Item = Cell>) -> Vec<i32> {
    let cells = cells.into_iter();
    cells.flat_map(|cell| [cell.x, cell.y]).collect()
}

pub fn points(pairs: &[f32]) -> Vec<Point> {
    let pairs = pairs.as_chunks().0.iter();
    pairs.map(|&pair| Point::from(pair)).collect()
}

/// The first box of a list that gives each as its left, top, width and height.
pub fn rect(numbers: &[f32]) -> Rect {
    Rect::new(numbers[0], numbers[1], numbers[2], numbers[3])
}

/// A direction by its number, clockwise from north.
pub fn direction(number: usize) -> Direction {
    Direction::ALL[number]
}
