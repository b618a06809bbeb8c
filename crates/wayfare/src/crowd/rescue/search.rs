//! A best-first search through the arrangements of a board.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, NONE, Slide, Square};
use crate::random::mix;

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    shove: Slide,
    depth: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    /// The squares of all pieces, node after node.
    arrangements: Vec<Square>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    seen: FxHashSet<u64>,
    /// How often the named pieces have been found on the same squares.
    visits: FxHashMap<u64, u32>,
    movable: Vec<Square>,
}

impl Search {
    /// Slides pieces until the `estimate` is 0, and says whether it got there within `limit`
    /// arrangements, which it counts down. If not, the board is left as it was.
    ///
    /// Only `named` pieces are told apart. The rest move only to make room for those.
    pub(super) fn run(
        &mut self,
        board: &mut Board,
        is_named: impl Fn(usize) -> bool,
        estimate: impl Fn(&Board) -> u32,
        limit: &mut usize,
    ) -> bool {
        let (count, slides) = (board.squares.len(), board.slides.len());
        let root = Node {
            parent: 0,
            shove: (NONE, NONE),
            depth: 0,
        };
        let mut is_solved = self.add(root, board, &is_named, &estimate);

        'search: while let Some(Reverse((_, parent))) = self.open.pop().filter(|_| !is_solved) {
            board.arrange(&self.arrangements[parent as usize * count..][..count]);
            let is_named_at = |square| board.piece(square).is_some_and(&is_named);
            let matters =
                |&square: &Square| is_named_at(square) || board.neighbours(square).any(is_named_at);
            self.movable.clear();
            self.movable
                .extend(board.squares.iter().copied().filter(matters));
            let depth = self.nodes[parent as usize].depth + 1;
            for index in 0..self.movable.len() {
                let from = self.movable[index];
                for shove in board.neighbours(from).map(|to| (from, to)) {
                    if board.shove(shove, &is_named) {
                        is_solved = self.add(
                            Node {
                                parent,
                                shove,
                                depth,
                            },
                            board,
                            &is_named,
                            &estimate,
                        );
                        board.rewind(slides);
                        *limit = limit.saturating_sub(1);
                        if is_solved || *limit == 0 {
                            break 'search;
                        }
                    }
                }
            }
        }

        board.arrange(&self.arrangements[..count]);
        if is_solved {
            self.replay(board, is_named);
        }
        self.clear();
        is_solved
    }

    /// Keeps the memory of a usual search, and gives back the rest after a hard one.
    fn clear(&mut self) {
        const KEPT: usize = 512;
        self.nodes.clear();
        self.nodes.shrink_to(KEPT);
        self.arrangements.clear();
        self.arrangements.shrink_to(16 * KEPT);
        self.open.clear();
        self.open.shrink_to(KEPT);
        self.seen.clear();
        self.seen.shrink_to(KEPT);
        self.visits.clear();
        self.visits.shrink_to(KEPT);
    }

    /// Notes the board's arrangement if it is new, and says whether it is a solution.
    fn add(
        &mut self,
        node: Node,
        board: &Board,
        is_named: impl Fn(usize) -> bool,
        estimate: impl Fn(&Board) -> u32,
    ) -> bool {
        let (mut named, mut others) = (0, 0);
        for (piece, &square) in board.squares.iter().enumerate() {
            if is_named(piece) {
                named ^= mix((piece as u64 + 1) << 16 | u64::from(square));
            } else {
                others ^= mix(square.into());
            }
        }
        if !self.seen.insert(named ^ others) {
            return false;
        }
        // Counting visits keeps it from trying every way of shuffling the others at one spot.
        let visits = self.visits.entry(named).or_insert(0);
        let estimate = estimate(board);
        self.open.push(Reverse((
            4 * (estimate + *visits) + node.depth,
            self.nodes.len() as u32,
        )));
        *visits += 1;
        self.nodes.push(node);
        self.arrangements.extend_from_slice(&board.squares);
        estimate == 0
    }

    /// Makes the shoves that led to the last node.
    fn replay(&mut self, board: &mut Board, is_named: impl Fn(usize) -> bool) {
        let (mut node, mut child) = (self.nodes.len() as u32 - 1, 0);
        // Each node on the way comes to point at its child instead.
        while node != 0 {
            (child, node) = (
                node,
                std::mem::replace(&mut self.nodes[node as usize].parent, child),
            );
        }
        while child != 0 {
            let Node { parent, shove, .. } = self.nodes[child as usize];
            board.shove(shove, &is_named);
            child = parent;
        }
    }
}
