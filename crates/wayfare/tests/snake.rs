//! Snakes, checked against plain lists of cells.

use std::collections::VecDeque;

use wayfare::Direction::{self, East, North, South, West};
use wayfare::grid::Grid;
use wayfare::snake::{
    Board, Edges, Event, Hit, Occupant, Opposite, Rules, Segment, SnakeError, SnakeId, Tail,
};
use wayfare::{Cell, Random};

/// A snake as every cell from head to tail, each with the way to the one ahead.
#[derive(Clone, Debug)]
struct Plain {
    id: SnakeId,
    cells: VecDeque<Cell>,
    ways: VecDeque<Direction>,
    growth: u32,
    course: Direction,
}

impl Plain {
    fn reverse(&mut self) {
        self.cells = self.cells.iter().rev().copied().collect();
        self.ways = self.ways.iter().rev().map(|way| way.opposite()).collect();
        self.course = self.ways[0];
    }

    fn steer(&mut self, way: Direction, rules: Rules) {
        match (self.ways.front() == Some(&way.opposite()), rules.opposite) {
            (true, Opposite::Ignore) => {}
            (true, Opposite::Reverse) => self.reverse(),
            _ => self.course = way,
        }
    }

    fn shrink(&mut self) {
        if self.growth > 0 {
            self.growth -= 1;
        } else if self.ways.pop_back().is_some() {
            self.cells.pop_back();
        }
    }

    fn target(&self, board: &Board) -> Cell {
        let Cell { x, y } = self.cells[0].step(self.course);
        match board.rules().edges {
            Edges::Wall => Cell::new(x, y),
            Edges::Wrap => Cell::new(
                x.rem_euclid(board.width() as i32),
                y.rem_euclid(board.height() as i32),
            ),
        }
    }

    #[track_caller]
    fn assert_matches(&self, board: &Board) {
        let snake = board.snake(self.id).unwrap();
        let segments = self.cells.iter().enumerate().map(|(index, &cell)| Segment {
            cell,
            way_in: self.ways.get(index).copied(),
            way_out: index.checked_sub(1).map(|ahead| self.ways[ahead]),
        });
        assert!(
            snake.segments().eq(segments.clone()),
            "{snake:?} is not {self:?}"
        );
        let bends = |segment: &Segment| {
            segment
                .way_in
                .zip(segment.way_out)
                .is_some_and(|(a, b)| a != b)
        };
        assert!(snake.corners().eq(segments.filter(bends)));
        assert_eq!(
            (snake.tail(), snake.growth(), snake.course()),
            (*self.cells.back().unwrap(), self.growth, self.course)
        );
        for (&cell, leaves) in self.cells.iter().rev().zip(self.growth + 1..) {
            assert_eq!(
                (board.occupant(cell), board.free_in(cell)),
                (Occupant::Snake(self.id), Some(leaves))
            );
        }
    }
}

/// Moves plain snakes at once, and tells which collided. The board supplies only food and obstacles.
fn plain_tick(snakes: &mut [Plain], board: &Board) -> Vec<SnakeId> {
    let targets: Vec<Cell> = snakes.iter().map(|snake| snake.target(board)).collect();
    let eats = |index: usize| board.food().contains(&targets[index]);
    let mut stuck = vec![false; snakes.len()];
    for _ in 0..=snakes.len() {
        for (index, snake) in snakes.iter().enumerate() {
            let target = targets[index];
            let in_the_way = |(other, them): (usize, &Plain)| {
                let leaves = board.rules().tail == Tail::Free
                    && them.growth == 0
                    && !eats(other)
                    && !stuck[other];
                let facing = them.cells[0] == target && targets[other] == snake.cells[0];
                other != index && (targets[other] == target || facing)
                    || them
                        .cells
                        .iter()
                        .rev()
                        .skip(leaves.into())
                        .any(|&cell| cell == target)
            };
            let hits = snakes.iter().enumerate().any(in_the_way);
            stuck[index] |= hits
                || board.occupant(target) == Occupant::Obstacle
                || snake.ways.front() == Some(&snake.course.opposite());
        }
    }
    for (index, snake) in snakes
        .iter_mut()
        .enumerate()
        .filter(|(index, _)| !stuck[*index])
    {
        snake.cells.push_front(targets[index]);
        snake.ways.push_front(snake.course);
        if !eats(index) {
            snake.shrink();
        }
    }
    snakes
        .iter()
        .zip(stuck)
        .filter(|(_, stuck)| *stuck)
        .map(|(snake, _)| snake.id)
        .collect()
}

fn collided(events: &[Event]) -> Vec<SnakeId> {
    let id = |event: &Event| match event {
        Event::Collided { snake, .. } => Some(*snake),
        Event::Ate { .. } => None,
    };
    events.iter().filter_map(id).collect()
}

fn cells_of(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    Grid::from_fn(board.width(), board.height(), |_| true)
        .unwrap()
        .cells()
}

/// Tries every move on this body and on every longer one that grows from it, and counts the bodies.
fn explore(board: &Board, plain: &Plain) -> usize {
    let mut bodies = 1;
    for (way, growth, reversed) in Direction::STRAIGHT.into_iter().flat_map(|way| {
        [
            (way, 0, false),
            (way, 1, false),
            (way, 0, true),
            (way, 1, true),
        ]
    }) {
        let (mut board, mut plain) = (board.clone(), [plain.clone()]);
        let (id, length) = (plain[0].id, plain[0].cells.len());
        if reversed && length > 1 {
            board.reverse(id).unwrap();
            plain[0].reverse();
        }
        board.grow(id, growth).unwrap();
        plain[0].growth = growth;
        plain[0].steer(way, board.rules());
        let stuck = plain_tick(&mut plain, &board);
        assert_eq!(collided(board.step(id, way).unwrap().as_slice()), stuck);
        plain[0].assert_matches(&board);
        if growth == 1 && !reversed && stuck.is_empty() && length < 10 {
            bodies += explore(&board, &plain[0]);
        }
    }
    bodies
}

#[test]
fn every_body_up_to_length_ten_moves_grows_and_reverses_like_a_list() {
    for tail in [Tail::Free, Tail::Solid] {
        // No body of ten can meet itself round this board, and most cross its seam.
        let rules = Rules {
            edges: Edges::Wrap,
            tail,
            opposite: Opposite::Collide,
        };
        let mut board = Board::new(11, 11, rules).unwrap();
        let id = board.spawn((1, 1), East, 1).unwrap();
        let plain = Plain {
            id,
            cells: [Cell::new(1, 1)].into(),
            ways: [].into(),
            growth: 0,
            course: East,
        };
        // The numbers of self-avoiding walks of 0 to 9 steps.
        let walks = [1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268];
        assert_eq!(explore(&board, &plain), walks.iter().sum());
    }
}

#[test]
fn many_snakes_in_long_runs_match_lists_under_every_rule() {
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let rules = Rules {
            edges: [Edges::Wall, Edges::Wrap][seed as usize % 2],
            tail: [Tail::Free, Tail::Solid][seed as usize / 2 % 2],
            opposite: [Opposite::Ignore, Opposite::Reverse, Opposite::Collide][seed as usize % 3],
        };
        let (width, height) = (1 + random.below(9) as u32, 1 + random.below(9) as u32);
        let grid = Grid::from_fn(width, height, |_| random.chance(0.95)).unwrap();
        let mut board = Board::from_grid(&grid, rules).unwrap();
        let mut snakes: Vec<Plain> = Vec::new();
        for _ in 0..2000 {
            if snakes.len() < 6
                && let Some(cell) = board.random_free_cell(&mut random)
            {
                let id = board.spawn(cell, North, 1).unwrap();
                snakes.push(Plain {
                    id,
                    cells: [cell].into(),
                    ways: [].into(),
                    growth: 0,
                    course: North,
                });
            }
            if board.food().len() < 3 && random.chance(0.3) {
                board.scatter_food(&mut random);
            }
            for snake in &mut snakes {
                match random.below(12) {
                    0 => {
                        board.grow(snake.id, 1).unwrap();
                        snake.growth += 1;
                    }
                    1 => {
                        board.shrink(snake.id, 1).unwrap();
                        snake.shrink();
                    }
                    choice => {
                        board
                            .steer(snake.id, Direction::STRAIGHT[choice % 4])
                            .unwrap();
                        snake.steer(Direction::STRAIGHT[choice % 4], rules);
                    }
                }
            }
            let stuck = plain_tick(&mut snakes, &board);
            assert_eq!(collided(board.tick()), stuck, "seed {seed}");
            snakes.iter().for_each(|snake| snake.assert_matches(&board));
            let count = |is: fn(Occupant) -> bool| {
                cells_of(&board)
                    .filter(|&cell| is(board.occupant(cell)))
                    .count()
            };
            assert_eq!(
                count(|on| matches!(on, Occupant::Snake(_))),
                snakes.iter().map(|snake| snake.cells.len()).sum()
            );
            assert_eq!(count(|on| on == Occupant::Food), board.food().len());
            for id in stuck.into_iter().filter(|_| random.chance(0.05)) {
                board.remove(id).unwrap();
                snakes.retain(|snake| snake.id != id);
            }
        }
    }
}

#[test]
fn a_head_that_runs_in_line_into_the_tails_tip_hits_it() {
    let mut board = Board::new(5, 5, Rules::default()).unwrap();
    let id = board
        .spawn_along((1, 2), [South, East, North, North, West])
        .unwrap();
    assert_eq!(board.probe(id, South), Ok(None));
    board.grow(id, 1).unwrap();
    assert_eq!(board.probe(id, South), Ok(Some(Hit::Itself)));
}

#[test]
fn collisions_say_who_hit_what() {
    let mut board = Board::new(9, 9, Rules::default()).unwrap();
    board.add_obstacle((1, 8)).unwrap();
    let mut spawn = |head: (i32, i32), heading, length| board.spawn(head, heading, length).unwrap();
    let (edge, follower) = (spawn((8, 0), East, 2), spawn((6, 0), East, 2));
    let (left, right) = (spawn((2, 3), East, 2), spawn((3, 3), West, 2));
    let (upper, lower) = (spawn((7, 4), South, 1), spawn((7, 6), North, 1));
    let walled = spawn((0, 8), East, 1);
    let hits = [
        (edge, (9, 0), Hit::Edge),
        (follower, (7, 0), Hit::Snake(edge)),
        (left, (3, 3), Hit::HeadOn(right)),
        (right, (2, 3), Hit::HeadOn(left)),
        (upper, (7, 5), Hit::HeadOn(lower)),
        (lower, (7, 5), Hit::HeadOn(upper)),
        (walled, (1, 8), Hit::Obstacle),
    ];
    assert_eq!(
        board.tick(),
        hits.map(|(snake, cell, hit)| Event::Collided {
            snake,
            cell: cell.into(),
            hit
        })
    );
}

#[test]
fn bad_calls_are_refused_and_change_nothing() {
    assert_eq!(
        Board::new(0, 5, Rules::default()).err(),
        Some(SnakeError::Size(0, 5))
    );
    assert!(Board::new(u32::MAX, u32::MAX, Rules::default()).is_err());
    let mut board = Board::new(4, 4, Rules::default()).unwrap();
    assert_eq!(
        board.spawn((2, 0), East, u32::MAX),
        Err(SnakeError::OffBoard((-1, 0).into()))
    );
    assert_eq!(board.spawn((2, 0), East, 0), Err(SnakeError::NoLength));
    assert_eq!(
        board.spawn_along((0, 0), [East, West]),
        Err(SnakeError::Occupied((0, 0).into()))
    );
    assert!(board.spawn((2, 2), Direction::NorthEast, 1).is_err());
    assert!(cells_of(&board).all(|cell| board.occupant(cell) == Occupant::Free));
    let id = board.spawn((2, 0), East, 2).unwrap();
    board.remove(id).unwrap();
    board.spawn((2, 0), East, 2).unwrap();
    assert_eq!(board.steer(id, North), Err(SnakeError::NoSuchSnake(id)));
}
