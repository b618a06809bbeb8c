//! Steering where nothing can be promised: among obstacles, with other snakes, or on an odd board.
//!
//! A snake that can reach a cell of its own body after that cell has come free can follow its
//! trail from there for ever. So it goes for food only if it could still do that after eating.

use crate::snake::{Board, Occupant, Opposite, Snake, Tail};
use crate::{Cell, Direction};

/// Steps in hand for food that appears on the way out.
const SLACK: u32 = 2;
/// Heads that are more steps away than this are no threat yet.
const RIVAL_RANGE: u32 = 12;

#[derive(Clone, Copy, Debug)]
struct Visit {
    cell: Cell,
    /// The visit before, by its index.
    previous: u32,
    /// The steps that the tail has taken by the time that the head is here: none while it eats.
    time: u32,
}

/// What a snake faces after some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// No way out was found, among so many cells.
    Trapped(usize),
    /// There is a way out, with up to [`SLACK`] steps to spare.
    Free(u32),
}

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// The flood that last came here.
    visited: u64,
    /// The flood for which the snake is imagined to have come through here, and when it leaves.
    imagined: (u64, u32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Escape {
    notes: Vec<Note>,
    flood: u64,
    visits: Vec<Visit>,
    route: Vec<Cell>,
    /// The heads of other snakes nearby.
    rivals: Vec<Cell>,
}

impl Escape {
    pub fn is_safe(&mut self, board: &Board, snake: &Snake, way: Direction) -> bool {
        board.hit(snake, way).is_none()
            && self.after_step(board, snake, way, false) >= Prospect::Free(0)
    }

    /// `whim` decides between steps that are equally good, so that the snake does not go round
    /// one loop for ever while food that it dare not take stays where it is.
    pub fn choose(&mut self, board: &Board, snake: &Snake, whim: u64) -> Option<Direction> {
        let mut ways = Direction::STRAIGHT;
        ways.rotate_left(whim as usize % 4);
        if whim & 4 == 0 {
            ways.reverse();
        }
        let others = board
            .snakes()
            .iter()
            .filter(|other| other.id() != snake.id());
        self.rivals.clear();
        self.rivals.extend(
            others
                .map(Snake::head)
                .filter(|&head| board.tiles.extent.distance(head, snake.head()) <= RIVAL_RANGE),
        );
        let alone = self.rivals.is_empty();
        if let Some(way) = self.toward_food(board, snake, ways)
            && self.prospect(board, snake, false) >= Prospect::Free(1)
            && (alone || self.after_step(board, snake, way, true) >= Prospect::Free(0))
        {
            return Some(way);
        }
        let open = ways
            .into_iter()
            .filter(|&way| board.hit(snake, way).is_none());
        let best = open.max_by_key(|&way| {
            let hopeful = self.after_step(board, snake, way, false);
            let wary = if alone {
                hopeful
            } else {
                self.after_step(board, snake, way, true)
            };
            (
                hopeful >= Prospect::Free(0),
                !self.is_contested(board, snake.ahead(way), 1),
                wary,
                hopeful,
            )
        });
        best.or_else(|| {
            let mut reversed =
                (board.rules().opposite == Opposite::Reverse).then(|| snake.clone())?;
            reversed.reverse();
            let clear = snake.length() > 1 && board.hit(&reversed, reversed.heading()).is_none();
            clear.then_some(snake.heading().opposite())
        })
    }

    /// Finds the route to the nearest food, and gives its first step.
    fn toward_food(
        &mut self,
        board: &Board,
        snake: &Snake,
        ways: [Direction; 4],
    ) -> Option<Direction> {
        board.food().first()?;
        self.begin(board, snake.head(), 0);
        for way in ways {
            let cell = snake.ahead(way);
            if board.hit(snake, way).is_none() && !self.is_contested(board, cell, 1) {
                self.visit(
                    board,
                    Visit {
                        cell,
                        previous: 0,
                        time: 1,
                    },
                );
            }
        }
        let mut index = 1;
        while board.occupant(self.visits.get(index)?.cell) != Occupant::Food {
            let Visit { cell, time, .. } = self.visits[index];
            for cell in ways.map(|way| board.tiles.extent.step(cell, way)) {
                if board
                    .free_in(cell)
                    .is_some_and(|free| free + margin(board) <= time + 1)
                {
                    self.visit(
                        board,
                        Visit {
                            cell,
                            previous: index as u32,
                            time: time + 1,
                        },
                    );
                }
            }
            index += 1;
        }
        self.route.clear();
        while index > 0 {
            self.route.push(self.visits[index].cell);
            index = self.visits[index].previous as usize;
        }
        self.route.reverse();
        ways.into_iter()
            .find(|&way| snake.ahead(way) == self.route[0] && !snake.is_backward(way))
    }

    fn after_step(&mut self, board: &Board, snake: &Snake, way: Direction, wary: bool) -> Prospect {
        self.route.clear();
        self.route.push(snake.ahead(way));
        self.prospect(board, snake, wary)
    }

    /// Imagines the snake at the end of the route, and floods from there until it meets its trail.
    /// If `wary`, the flood keeps off cells that a rival could reach as soon.
    fn prospect(&mut self, board: &Board, snake: &Snake, wary: bool) -> Prospect {
        let extent = board.tiles.extent;
        let eats = |cell| board.occupant(cell) == Occupant::Food;
        let (head, steps) = (self.route[self.route.len() - 1], self.route.len() as u32);
        self.begin(board, head, steps - u32::from(eats(head)));
        let neck_leaves = snake.length() + snake.growth() + steps - 1;
        for (&cell, leaves) in self.route.iter().rev().zip((0..=neck_leaves + 1).rev()) {
            if let Some(index) = extent.index(cell) {
                self.notes[index].imagined = (self.flood, leaves);
            }
        }
        let (mut index, mut spare) = (0, None);
        while let Some(&Visit { cell, time, .. }) = self.visits.get(index) {
            for cell in Direction::STRAIGHT.map(|way| extent.step(cell, way)) {
                let (Some(free), Some(place)) = (board.free_in(cell), extent.index(cell)) else {
                    continue;
                };
                let (own, free) = match self.notes[place].imagined {
                    (flood, leaves) if flood == self.flood => (true, leaves),
                    _ => (board.occupant(cell) == Occupant::Snake(snake.id()), free),
                };
                // The neck is no way out, even for a snake so short that it is also the tail.
                let neck = index == 0 && own && free == neck_leaves && neck_leaves > time;
                let Some(early) = (time + 1)
                    .checked_sub(free + margin(board))
                    .filter(|_| !neck)
                else {
                    continue;
                };
                if wary && !own && self.is_contested(board, cell, time + 1) {
                    continue;
                }
                if own {
                    spare = spare.max(Some(early));
                }
                if spare >= Some(SLACK) {
                    return Prospect::Free(SLACK);
                }
                self.visit(
                    board,
                    Visit {
                        cell,
                        previous: index as u32,
                        time: time + u32::from(own || !eats(cell)),
                    },
                );
            }
            index += 1;
        }
        spare.map_or(Prospect::Trapped(self.visits.len()), Prospect::Free)
    }

    /// Whether a rival's head could be on a cell within so many steps.
    fn is_contested(&self, board: &Board, cell: Cell, steps: u32) -> bool {
        self.rivals
            .iter()
            .any(|&head| board.tiles.extent.distance(head, cell) <= steps)
    }

    fn begin(&mut self, board: &Board, cell: Cell, time: u32) {
        self.notes
            .resize(board.tiles.extent.area(), Note::default());
        self.flood += 1;
        self.visits.clear();
        self.visit(
            board,
            Visit {
                cell,
                previous: 0,
                time,
            },
        );
    }

    #[inline]
    fn visit(&mut self, board: &Board, visit: Visit) {
        if let Some(index) = board.tiles.extent.index(visit.cell)
            && std::mem::replace(&mut self.notes[index].visited, self.flood) != self.flood
        {
            self.visits.push(visit);
        }
    }
}

/// The steps that a head must stay behind a tail.
fn margin(board: &Board) -> u32 {
    u32::from(board.rules().tail == Tail::Solid)
}
