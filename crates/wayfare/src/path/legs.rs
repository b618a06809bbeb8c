//! Legs: stretches of a path with at most one bend, as between two corners.

use super::Path;
use super::area::Spot;
use super::found::span;
use super::jump::Scanner;
use crate::{Cell, Ways};

/// The way on to a cell, as one diagonal and one straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) to: Spot,
    pub(super) diagonal_first: bool,
}

impl Leg {
    #[inline]
    pub(super) fn new(to: Cell, diagonal_first: bool) -> Self {
        Self {
            to: Spot::new(to),
            diagonal_first,
        }
    }

    #[inline]
    fn bend(self, from: Cell) -> Cell {
        let to = self.to.cell();
        let diagonal = diagonal_part(from, to);
        std::hint::select_unpredictable(self.diagonal_first, from + diagonal, to - diagonal)
    }
}

/// The offset that the diagonal steps of a shortest path cover.
#[inline]
pub(super) fn diagonal_part(from: Cell, to: Cell) -> Cell {
    let offset = to - from;
    let steps = offset.x.abs().min(offset.y.abs());
    Cell::new(
        offset.x.max(-steps).min(steps),
        offset.y.max(-steps).min(steps),
    )
}

/// The two cells at which a shortest path over open ground can make its only turn.
#[inline]
pub(super) fn bends(from: Cell, to: Cell, moves: Ways) -> [Cell; 2] {
    match moves {
        Ways::Four => [Cell::new(to.x, from.y), Cell::new(from.x, to.y)],
        Ways::Eight => [from + diagonal_part(from, to), to - diagonal_part(from, to)],
    }
}

/// Adds legs to a path.
#[inline]
pub(super) fn follow(path: &mut Path, legs: &[Leg], scanner: Scanner<'_>, moves: Ways) {
    let mut from = path.end();
    for leg in legs {
        let (bend, to) = (leg.bend(from), leg.to.cell());
        match moves {
            Ways::Four => square_off(path, bend, to, scanner),
            Ways::Eight => {
                path.line_to(bend);
                path.line_to(to);
            }
        }
        from = to;
    }
}

/// Follows a leg without diagonals: in one turn if that is clear, or else half by half.
fn square_off(path: &mut Path, bend: Cell, to: Cell, scanner: Scanner<'_>) {
    let from = path.end();
    let mut turns = bends(from, to, Ways::Four);
    if matches!(path.waypoints(), [.., before, _] if before.x == from.x) {
        turns.reverse(); // Keeping the heading saves a turn.
    }
    if let Some(turn) = turns
        .into_iter()
        .find(|&turn| scanner.is_clear(from, turn, to))
    {
        path.line_to(turn);
        return path.line_to(to);
    }
    // A single diagonal step has both sides open, so the halving ends.
    let middle = if bend == from || bend == to {
        from + (to - from).signum() * (span(from, to) / 2)
    } else {
        bend
    };
    square_off(path, middle, middle, scanner);
    square_off(path, to, to, scanner);
}
