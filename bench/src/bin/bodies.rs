//! Snakes and worms: that a step costs the same at any size, and how well the pilot plays.

use std::collections::VecDeque;

use wayfare::snake::{self, Board, Opposite, Pilot, Rules, Tail};
use wayfare::worm::{self, Arena, Settings, Worm};
use wayfare::{Cell, Direction, Random, Rect};
use wayfare_bench::{best_of, timed};

const STEPS: usize = 1_000_000;
const LENGTHS: [u32; 4] = [10, 1_000, 100_000, 1_000_000];

fn main() {
    println!(
        "| Snake's length | ns a step | ns a reversal | ns a step of a plain list |\n| --- | --- | --- | --- |"
    );
    LENGTHS.into_iter().for_each(snake_steps);
    println!("\n| Worm's length | Obstacles | Field, px | ns a step |\n| --- | --- | --- | --- |");
    for length in LENGTHS {
        worm_steps(length, 10, 190.0);
    }
    // Boxes cover 4% of each field but the last, so that the worm meets them equally often.
    for (obstacles, side) in [
        (100, 600.0),
        (1_000, 1900.0),
        (10_000, 6000.0),
        (10, 6000.0),
    ] {
        worm_steps(10, obstacles, side);
    }
    println!(
        "\n| Board | Games | Lost | Mean steps | µs a step | Worst step, µs |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (width, height, games) in [(10, 10, 1000), (30, 30, 100), (31, 20, 50), (50, 50, 3)] {
        pilot_games(width, height, games);
    }
}

fn nanoseconds(repeats: usize, mut work: impl FnMut()) -> f64 {
    best_of(3, || timed(|| (0..repeats).for_each(|_| work())).1) * 1e9 / repeats as f64
}

/// The snake spirals through every cell of a board that wraps, so it never meets itself.
fn snake_steps(length: u32) {
    const SIDE: i32 = 1024;
    let way = |Cell { x, y }| {
        if (x + y + 1) % SIDE == 0 {
            Direction::South
        } else {
            Direction::East
        }
    };
    let rules = Rules {
        edges: snake::Edges::Wrap,
        ..Rules::default()
    };
    let mut board = Board::new(SIDE as u32, SIDE as u32, rules).unwrap();
    let id = board.spawn((0, 0), Direction::East, 1).unwrap();
    board.grow(id, length - 1).unwrap();
    let mut step = || {
        let head = board.snake(id).unwrap().head();
        assert_eq!(board.step(id, way(head)), Ok(None));
    };
    (0..length).for_each(|_| step());
    let stepping = nanoseconds(STEPS, step);

    // The usual first attempt: a list of cells, searched for the new head.
    let mut list: VecDeque<Cell> = board.snake(id).unwrap().cells().collect();
    let listing = nanoseconds(10 * STEPS / length as usize, || {
        let Cell { x, y } = list[0].step(way(list[0]));
        let head = Cell::new(x % SIDE, y % SIDE);
        list.pop_back();
        assert!(!list.contains(&head));
        list.push_front(head);
    });
    let reversing = nanoseconds(STEPS, || {
        std::hint::black_box(&mut board).reverse(id).unwrap()
    });
    println!("| {length} | {stepping:.0} | {reversing:.0} | {listing:.0} |");
}

fn worm_steps(length: u32, obstacles: u32, side: f32) {
    let (mut arena, mut random) = (
        Arena::new(side, side, worm::Edges::Wrap).unwrap(),
        Random::new(1),
    );
    for _ in 0..obstacles {
        arena
            .add_obstacle(Rect::new(
                random.fraction() * side,
                random.fraction() * side,
                12.0,
                12.0,
            ))
            .unwrap();
    }
    let mut worm = Worm::new(
        &arena,
        Settings {
            length,
            ..Settings::default()
        },
        1,
    )
    .unwrap();
    let mut step = || assert_eq!(worm.step(&arena), Ok(worm::Outcome::Moved));
    (0..length).for_each(|_| step());
    println!(
        "| {length} | {obstacles} | {side} | {:.0} |",
        nanoseconds(STEPS, step)
    );
}

fn pilot_games(width: u32, height: u32, games: u64) {
    let (results, seconds) = timed(|| {
        (0..games)
            .map(|seed| play(width, height, seed, |step| step()))
            .collect::<Vec<_>>()
    });
    let steps = results.iter().flatten().sum::<usize>() as f64;
    let won = results.iter().flatten().count();
    // Reading the clock costs more than most steps, so the worst is found in a game of its own.
    let mut worst = 0.0f64;
    play(width, height, 0, |step| worst = worst.max(timed(step).1));
    println!(
        "| {width} x {height} | {games} | {} | {:.0} | {:.2} | {:.0} |",
        results.len() - won,
        steps / won as f64,
        seconds * 1e6 / steps,
        worst * 1e6
    );
}

/// The steps that a game took, unless it was lost. `run` carries out each choice of the pilot.
fn play(
    width: u32,
    height: u32,
    seed: u64,
    mut run: impl FnMut(&mut dyn FnMut()),
) -> Option<usize> {
    let rules = Rules {
        tail: Tail::Solid,
        opposite: Opposite::Collide,
        ..Rules::default()
    };
    let (mut board, mut random) = (Board::new(width, height, rules).unwrap(), Random::new(seed));
    let id = board
        .spawn(board.random_free_cell(&mut random)?, Direction::East, 1)
        .unwrap();
    let (mut pilot, mut steps, mut way) = (Pilot::new(), 0, None);
    while !board.food().is_empty() || board.scatter_food(&mut random).is_some() {
        run(&mut || way = pilot.choose(&board, id).unwrap());
        board.step(id, way?).unwrap();
        steps += 1;
    }
    Some(steps)
}
