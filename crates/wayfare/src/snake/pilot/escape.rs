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
    /// On the way to food, the index of the visit before.
    previous: u32,
    /// The steps that the tail has taken by the time that the head is here: none while it eats.
    time: u32,
}

/// What a snake faces after some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    /// No way out was found, among so many cells.
    Trapped(usize),
    /// There is a way out that winds about first. It may not be found again a step later, so the
    /// snake never chooses this for the sake of food.
    Stalling,
    /// There is a way out, with up to [`SLACK`] steps to spare.
    Free(u32),
}

/// What a search for a way out takes as given.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    board: &'a Board,
    snake: &'a Snake,
    wary: bool,
    /// When the body will have left the cell that the search begins on.
    head_leaves: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Note {
    /// The search that last came here.
    visited: u64,
    /// The imagined body that last came through here, and when it leaves.
    imagined: (u64, u32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Escape {
    notes: Vec<Note>,
    /// These count searches and imagined bodies, so that notes need no clearing.
    search: u64,
    fancy: u64,
    visits: Vec<Visit>,
    route: Vec<Cell>,
    /// The heads of other snakes nearby.
    rivals: Vec<Cell>,
}

impl Escape {
    pub fn is_safe(&mut self, board: &Board, snake: &Snake, way: Direction) -> bool {
        board.hit(snake, way).is_none()
            && self.after_step(board, snake, way, false) >= Prospect::Stalling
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
                hopeful >= Prospect::Stalling,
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
        self.begin(
            board,
            Visit {
                cell: snake.head(),
                previous: 0,
                time: 0,
            },
        );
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

    /// Imagines the snake at the end of the route, and looks for a way from there to its trail.
    /// If `wary`, that way keeps off cells that a rival could reach as soon.
    fn prospect(&mut self, board: &Board, snake: &Snake, wary: bool) -> Prospect {
        let (head, steps) = (self.route[self.route.len() - 1], self.route.len() as u32);
        let start = Visit {
            cell: head,
            previous: 0,
            time: steps - u32::from(board.occupant(head) == Occupant::Food),
        };
        let outlook = Outlook {
            board,
            snake,
            wary,
            head_leaves: snake.length() + snake.growth() + steps,
        };
        self.begin(board, start);
        self.fancy += 1;
        for back in 0..steps {
            self.imagine(
                board,
                self.route[(steps - 1 - back) as usize],
                outlook.head_leaves - back,
            );
        }
        match self.flood(outlook) {
            Prospect::Trapped(_) if self.stall(outlook, start) => Prospect::Stalling,
            prospect => prospect,
        }
    }

    /// Tries the shortest way to every cell.
    fn flood(&mut self, outlook: Outlook) -> Prospect {
        let (mut index, mut spare) = (0, None);
        while let Some(&from) = self.visits.get(index) {
            for (visit, early) in Direction::STRAIGHT
                .map(|way| self.step(outlook, from, way, index == 0))
                .into_iter()
                .flatten()
            {
                spare = spare.max(early);
                if spare >= Some(SLACK) {
                    return Prospect::Free(SLACK);
                }
                self.visit(outlook.board, visit);
            }
            index += 1;
        }
        spare.map_or(Prospect::Trapped(self.visits.len()), Prospect::Free)
    }

    /// Tries one long, winding way, for a snake that is coiled or growing and so must pass time
    /// until its trail comes free. Taking the cell with the fewest ways on wastes the least room.
    fn stall(&mut self, outlook: Outlook, start: Visit) -> bool {
        let board = outlook.board;
        self.begin(board, start);
        while let Some(&from) = self.visits.last() {
            let depth = self.visits.len() as u32;
            let steps = Direction::STRAIGHT.map(|way| self.step(outlook, from, way, depth == 1));
            if steps
                .iter()
                .flatten()
                .any(|&(_, early)| early >= Some(SLACK))
            {
                return true;
            }
            let is_new = |(visit, _): &(Visit, Option<u32>)| {
                self.note(board, visit.cell).visited != self.search
            };
            let ways_on = |visit| {
                Direction::STRAIGHT
                    .into_iter()
                    .filter_map(|way| self.step(outlook, visit, way, false))
                    .filter(is_new)
                    .count()
            };
            match steps
                .into_iter()
                .flatten()
                .filter(is_new)
                .min_by_key(|&(visit, _)| ways_on(visit))
            {
                Some((visit, _)) => {
                    self.visit(board, visit);
                    self.imagine(board, visit.cell, outlook.head_leaves + depth);
                }
                // A dead end stays imagined as body, but for good, so that it is not tried again.
                None => {
                    self.imagine(board, from.cell, u32::MAX);
                    self.visits.pop();
                }
            }
        }
        false
    }

    /// A step, if the cell is free by then. If that is its own trail, also the steps to spare.
    #[inline]
    fn step(
        &self,
        outlook: Outlook,
        from: Visit,
        way: Direction,
        is_first: bool,
    ) -> Option<(Visit, Option<u32>)> {
        let Outlook {
            board,
            snake,
            wary,
            head_leaves,
        } = outlook;
        let cell = board.tiles.extent.step(from.cell, way);
        let (real, occupant) = (board.free_in(cell)?, board.occupant(cell));
        let (own, free) = match self.note(board, cell).imagined {
            (fancy, leaves) if fancy == self.fancy => (true, leaves),
            _ => (occupant == Occupant::Snake(snake.id()), real),
        };
        // The neck is no way out, even for a snake so short that it is also the tail.
        let is_neck = is_first && own && free == head_leaves - 1 && free > from.time;
        if is_neck || wary && !own && self.is_contested(board, cell, from.time + 1) {
            return None;
        }
        let early = (from.time + 1 - margin(board)).checked_sub(free)?;
        let time = from.time + u32::from(own || occupant != Occupant::Food);
        Some((Visit { cell, time, ..from }, own.then_some(early)))
    }

    fn imagine(&mut self, board: &Board, cell: Cell, leaves: u32) {
        if let Some(index) = board.tiles.extent.index(cell) {
            self.notes[index].imagined = (self.fancy, leaves);
        }
    }

    #[inline]
    fn note(&self, board: &Board, cell: Cell) -> Note {
        board
            .tiles
            .extent
            .index(cell)
            .map_or(Note::default(), |index| self.notes[index])
    }

    /// Whether a rival's head could be on a cell within so many steps.
    fn is_contested(&self, board: &Board, cell: Cell, steps: u32) -> bool {
        self.rivals
            .iter()
            .any(|&head| board.tiles.extent.distance(head, cell) <= steps)
    }

    fn begin(&mut self, board: &Board, start: Visit) {
        self.notes
            .resize(board.tiles.extent.area(), Note::default());
        self.search += 1;
        self.visits.clear();
        self.visit(board, start);
    }

    #[inline]
    fn visit(&mut self, board: &Board, visit: Visit) {
        if let Some(index) = board.tiles.extent.index(visit.cell)
            && std::mem::replace(&mut self.notes[index].visited, self.search) != self.search
        {
            self.visits.push(visit);
        }
    }
}

/// The steps that a head must stay behind a tail.
fn margin(board: &Board) -> u32 {
    u32::from(board.rules().tail == Tail::Solid)
}
