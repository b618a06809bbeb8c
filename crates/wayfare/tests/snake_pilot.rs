//! The snake's pilot, in whole games.

use wayfare::Direction::{self, East, North, South, West};
use wayfare::Random;
use wayfare::grid::Grid;
use wayfare::snake::{Board, Edges, Event, Opposite, Pilot, Rules, SnakeId, Tail};

const STRICT: Rules = Rules {
    edges: Edges::Wall,
    tail: Tail::Solid,
    opposite: Opposite::Collide,
};

/// Plays until the board is full or the steps run out, with so much food on it at a time. Gives
/// the steps taken, or `None` for a crash.
fn play(
    board: &mut Board,
    id: SnakeId,
    random: &mut Random,
    food: usize,
    limit: usize,
) -> Option<usize> {
    let mut pilot = Pilot::new();
    for steps in 0..limit {
        while board.food().len() < food && board.scatter_food(random).is_some() {}
        if board.food().is_empty() {
            return Some(steps);
        }
        let way = pilot.choose(board, id).unwrap()?;
        assert!(!matches!(
            board.step(id, way).unwrap(),
            Some(Event::Collided { .. })
        ));
    }
    Some(limit)
}

#[track_caller]
fn assert_fills(mut board: Board, id: SnakeId, seed: u64, food: usize, cells: u32) {
    let start = format!("seed {seed}: {:?}", board.snake(id));
    play(
        &mut board,
        id,
        &mut Random::new(seed),
        food,
        (cells * cells + 100) as usize,
    );
    assert_eq!(board.snake(id).unwrap().length(), cells, "{start}");
}

#[test]
fn it_fills_every_even_board_under_every_rule() {
    let sizes = (2..=11).flat_map(|width| (2..=11).map(move |height| (width, height)));
    for (width, height) in sizes.filter(|(width, height)| width * height % 2 == 0) {
        for seed in 0..24 {
            let rules = Rules {
                edges: [Edges::Wall, Edges::Wrap][seed % 2],
                tail: [Tail::Free, Tail::Solid][seed / 2 % 2],
                opposite: [Opposite::Ignore, Opposite::Reverse, Opposite::Collide][seed % 3],
            };
            let mut board = Board::new(width, height, rules).unwrap();
            let head = board
                .random_free_cell(&mut Random::new(!seed as u64))
                .unwrap();
            let id = board.spawn(head, East, 1).unwrap();
            assert_fills(board, id, seed as u64, 1 + seed / 12 * 2, width * height);
        }
    }
}

#[test]
fn it_fills_the_board_from_any_straight_start() {
    for (width, height) in [
        (2, 2),
        (2, 5),
        (3, 2),
        (4, 3),
        (3, 6),
        (4, 4),
        (5, 6),
        (6, 6),
    ] {
        for (seed, head) in (0..).zip(Grid::from_fn(width, height, |_| true).unwrap().cells()) {
            for (heading, length) in Direction::STRAIGHT
                .into_iter()
                .flat_map(|way| (2..=5).map(move |length| (way, length)))
            {
                let mut board = Board::new(width, height, STRICT).unwrap();
                if let Ok(id) = board.spawn(head, heading, length) {
                    assert_fills(board, id, seed, 1, width * height);
                }
            }
        }
    }
}

#[test]
fn it_takes_over_from_a_player_and_fills_a_walled_field() {
    for seed in 0..40 {
        let inside = |cell: wayfare::Cell| (2..14).contains(&cell.x) && (1..10).contains(&cell.y);
        let mut board = Board::from_grid(&Grid::from_fn(15, 11, inside).unwrap(), STRICT).unwrap();
        let scrawl = [
            East, East, South, East, East, East, North, North, East, East, South, South, South,
            West,
        ];
        let id = board.spawn_along((3, 4), scrawl).unwrap();
        assert_fills(board, id, seed, 1, 12 * 9);
    }
}

#[test]
fn it_notices_growth_and_food_that_moves() {
    for seed in 0..40 {
        let (mut pilot, mut random) = (Pilot::new(), Random::new(seed));
        let mut board = Board::new(8, 7, STRICT).unwrap();
        let id = board.spawn((4, 4), East, 1).unwrap();
        while board.snake(id).unwrap().length() < 56 {
            match (random.below(30), board.food().first().copied()) {
                (0, _) => board.grow(id, 3).unwrap(),
                (1, Some(food)) => board.clear(food),
                (2..8, None) => drop(board.scatter_food(&mut random)),
                _ => {}
            }
            let way = pilot.choose(&board, id).unwrap().unwrap();
            assert_eq!(
                pilot.choose(&board, id),
                Ok(Some(way)),
                "asking twice changes nothing"
            );
            assert!(!matches!(
                board.step(id, way).unwrap(),
                Some(Event::Collided { .. })
            ));
        }
    }
}

#[test]
fn it_beats_the_best_known_mean_on_thirty_by_thirty() {
    let games = (0..8).map(|seed| {
        let mut board = Board::new(30, 30, STRICT).unwrap();
        let id = board.spawn((15, 15), East, 1).unwrap();
        play(&mut board, id, &mut Random::new(seed), 1, usize::MAX).unwrap()
    });
    assert!(games.sum::<usize>() / 8 < 47_918);
}

#[test]
fn it_goes_nearly_straight_to_food_on_a_large_board() {
    let mut board = Board::new(400, 300, STRICT).unwrap();
    let id = board.spawn((15, 15), East, 5).unwrap();
    play(&mut board, id, &mut Random::new(1), 1, 5000).unwrap();
    // Two random cells are 233 steps apart on average.
    assert!(board.snake(id).unwrap().length() > 5 + 15);
}

#[test]
fn among_obstacles_it_grows_long_and_never_crashes() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let grid = Grid::from_fn(16, 16, |cell| {
            cell.x % 4 != 2 || cell.y % 4 != 2 || random.chance(0.3)
        })
        .unwrap();
        let rules = Rules {
            tail: [Tail::Free, Tail::Solid][seed as usize % 2],
            ..STRICT
        };
        let mut board = Board::from_grid(&grid, rules).unwrap();
        let id = board.spawn((4, 0), East, 3).unwrap();
        let outcome = play(&mut board, id, &mut random, 1, 3000);
        let length = board.snake(id).unwrap().length();
        assert!(
            outcome.is_some() && length > 100,
            "seed {seed}: {outcome:?} at length {length}"
        );
    }
}

#[test]
fn a_dead_end_is_no_safe_move_even_with_food_in_it() {
    let rows = ["....#", ".....", "....#"];
    let grid = Grid::from_fn(5, 3, |cell| {
        rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.'
    })
    .unwrap();
    let mut board = Board::from_grid(&grid, STRICT).unwrap();
    let id = board.spawn((3, 1), East, 3).unwrap();
    board.add_food((4, 1)).unwrap();
    let mut pilot = Pilot::new();
    assert_eq!(
        pilot.safe_moves(&board, id).unwrap().collect::<Vec<_>>(),
        [North, South]
    );
    assert_eq!(play(&mut board, id, &mut Random::new(0), 1, 200), Some(200));
}

#[test]
fn it_backs_out_of_a_dead_end_where_the_rules_allow() {
    for (opposite, way) in [(Opposite::Reverse, Some(West)), (Opposite::Ignore, None)] {
        let mut board = Board::new(5, 1, Rules { opposite, ..STRICT }).unwrap();
        let id = board.spawn((4, 0), East, 3).unwrap();
        assert_eq!(Pilot::new().choose(&board, id), Ok(way));
    }
}

#[test]
fn rival_pilots_share_a_board() {
    let (mut crashes, mut eaten) = (0, 0);
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut board = Board::new(24, 24, Rules::default()).unwrap();
        let mut pilots =
            [3, 9, 15, 21].map(|y| (board.spawn((5, y), East, 3).unwrap(), Pilot::new()));
        for _ in 0..250 {
            while board.food().len() < 3 && board.scatter_food(&mut random).is_some() {}
            for (id, pilot) in &mut pilots {
                if let Ok(Some(way)) = pilot.choose(&board, *id) {
                    board.steer(*id, way).unwrap();
                }
            }
            for event in board.tick().to_vec() {
                match event {
                    Event::Ate { .. } => eaten += 1,
                    Event::Collided { snake, .. } => {
                        board.remove(snake).unwrap();
                        crashes += 1;
                    }
                }
            }
        }
    }
    assert!(
        eaten > 700 && crashes * 100 < eaten,
        "{crashes} crashes for {eaten} meals"
    );
}

#[test]
fn a_growing_snake_has_safe_moves_for_as_long_as_it_has_room() {
    for (growth, safe) in [(3, 3), (50, 3), (200, 0)] {
        let mut board = Board::new(11, 11, STRICT).unwrap();
        let id = board.spawn((5, 5), East, 3).unwrap();
        board.grow(id, growth).unwrap();
        assert_eq!(Pilot::new().safe_moves(&board, id).unwrap().count(), safe);
    }
}
