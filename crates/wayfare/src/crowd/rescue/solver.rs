//! Solves a board: directly if it is small, and otherwise two pieces at a time.
//!
//! Which squares are filled can be changed at will, by shifting pieces along. What remains is to
//! put the right piece on each. Any two can trade places by going to a fork, passing there, and
//! having everyone retrace their steps (Luna and Bekris, "Push and Swap", 2011).

use super::board::{Board, NONE, Square};
use super::search::Search;

#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    search: Search,
    distances: Vec<u16>,
    forks: Vec<Square>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Solved,
    /// No way was found, and not for want of time.
    Impossible,
    Unknown,
}

impl Solver {
    /// Brings each piece to its target, where it has one, within about `limit` arrangements.
    pub(super) fn solve(
        &mut self,
        board: &mut Board,
        targets: &[Square],
        mut limit: usize,
    ) -> Verdict {
        if self.solve_directly(board, targets, limit / 4)
            || self.solve_by_trades(board, targets, &mut limit)
        {
            board.tidy();
            return Verdict::Solved;
        }
        board.rewind(0);
        if limit == 0 {
            Verdict::Unknown
        } else {
            Verdict::Impossible
        }
    }

    fn solve_directly(&mut self, board: &mut Board, targets: &[Square], mut limit: usize) -> bool {
        self.distances.clear();
        let aims = || {
            targets
                .iter()
                .enumerate()
                .filter(|(_, target)| **target != NONE)
        };
        for (_, &target) in aims() {
            board.measure([target], &mut self.distances);
        }
        let estimate = |board: &Board| {
            let tables = self.distances.chunks(board.cells.len());
            aims()
                .zip(tables)
                .map(|((piece, _), table)| u32::from(table[usize::from(board.squares[piece])]))
                .sum()
        };
        estimate(board) < NONE.into()
            && self
                .search
                .run(board, |piece| targets[piece] != NONE, estimate, &mut limit)
    }

    fn solve_by_trades(
        &mut self,
        board: &mut Board,
        targets: &[Square],
        limit: &mut usize,
    ) -> bool {
        let aims = || {
            targets
                .iter()
                .copied()
                .enumerate()
                .filter(|(_, target)| *target != NONE)
        };
        for (piece, target) in aims() {
            if board.piece(target).is_none() && !fill(board, targets, piece) {
                return false;
            }
        }
        self.forks.clear();
        self.forks.extend(
            (0..board.cells.len() as Square).filter(|&square| board.neighbours(square).count() > 2),
        );
        self.distances.clear();
        board.measure(self.forks.iter().copied(), &mut self.distances);
        aims().all(|(piece, target)| match board.piece(target) {
            Some(other) if other != piece => {
                !self.forks.is_empty() && self.trade(board, [piece, other], limit)
            }
            _ => true,
        })
    }

    /// Has two pieces trade places, and leaves all others where they are.
    fn trade(&mut self, board: &mut Board, pair: [usize; 2], limit: &mut usize) -> bool {
        // How far it is from the first standing on a fork, with the second and two gaps beside it.
        let shortfall = |board: &Board, [first, second]: [usize; 2]| {
            let (first, second) = (board.squares[first], board.squares[second]);
            let offset = board.cells[usize::from(first)] - board.cells[usize::from(second)];
            let is_beside = board.neighbours(first).any(|square| square == second);
            let apart = if is_beside {
                0
            } else {
                offset.x.unsigned_abs() + offset.y.unsigned_abs()
            };
            let missing = 2 - gaps(board, first).take(2).count() as u32;
            2 * u32::from(self.distances[usize::from(first)]) + apart + missing
        };
        let orders = [pair, [pair[1], pair[0]]];
        let estimate = |board: &Board| shortfall(board, orders[0]).min(shortfall(board, orders[1]));
        let before = board.slides.len();
        if !self
            .search
            .run(board, |piece| pair.contains(&piece), estimate, limit)
        {
            return false;
        }
        let approach = before..board.slides.len();
        let [fork, stem] =
            orders[usize::from(shortfall(board, pair) != 0)].map(|piece| board.squares[piece]);
        let mut gaps = gaps(board, fork);
        let (Some(left), Some(right)) = (gaps.next(), gaps.next()) else {
            return false;
        };
        drop(gaps);
        for slide in [
            (fork, left),
            (stem, fork),
            (fork, right),
            (left, fork),
            (fork, stem),
            (right, fork),
        ] {
            board.slide(slide);
        }
        for index in approach.rev() {
            let (from, to) = board.slides[index];
            board.slide((to, from));
        }
        true
    }
}

fn gaps(board: &Board, square: Square) -> impl Iterator<Item = Square> {
    board
        .neighbours(square)
        .filter(|&near| board.piece(near).is_none())
}

/// Fills a piece's empty target from a square that is nobody's target: with the piece itself if
/// it stands on one, and round the others if it can.
fn fill(board: &mut Board, targets: &[Square], piece: usize) -> bool {
    let (own, target) = (board.squares[piece], targets[piece]);
    let is_spare =
        |board: &Board, square| board.piece(square).is_some() && !targets.contains(&square);
    let spare = if is_spare(board, own) {
        Some(own)
    } else {
        board.walk([target], |_, _| true, is_spare)
    };
    let is_target = |_: &Board, square| square == target;
    let end = spare.and_then(|spare| {
        let round = board.walk(
            [spare],
            |board, square| board.piece(square).is_none(),
            is_target,
        );
        round.or_else(|| board.walk([spare], |_, _| true, is_target))
    });
    end.map(|end| board.shift(end)).is_some()
}
