//! Smoothed paths, checked by sampling points along each line.

mod reference;

use reference::{Map, movements};
use wayfare::{Cell, Corners, Grid, Movement, Random, Searcher, Ways};

/// The cost of a line by small steps, or a panic if the body is ever where it may not be.
fn sampled_cost(map: &Map, movement: Movement, from: Cell, to: Cell) -> f64 {
    const SAMPLES: i32 = 2000;
    let clears_walls = movement.moves == Ways::Four || movement.corners == Corners::Never;
    let (mut total, mut previous) = (0.0, from);
    for sample in 0..SAMPLES {
        let share = (f64::from(sample) + 0.4321) / f64::from(SAMPLES);
        let [x, y] = [(from.x, to.x), (from.y, to.y)]
            .map(|(from, to)| f64::from(from) + f64::from(to - from) * share);
        let cell = Cell::new(x.round() as i32, y.round() as i32);
        total += f64::from(
            map.under(cell, movement.size)
                .expect("the centre is in the open"),
        );
        let any_angle = Movement {
            moves: Ways::Eight,
            ..movement
        };
        assert!(cell == previous || map.step(previous, cell, any_angle).is_some());
        previous = cell;
        for (x, y) in [
            (x.floor(), y.floor()),
            (x.floor(), y.ceil()),
            (x.ceil(), y.floor()),
            (x.ceil(), y.ceil()),
        ] {
            assert!(
                !clears_walls
                    || map
                        .under(Cell::new(x as i32, y as i32), movement.size)
                        .is_some()
            );
        }
    }
    total / f64::from(SAMPLES) * (from.distance_squared(to) as f64).sqrt()
}

#[test]
fn lines_keep_to_the_rule_and_never_cost_more() {
    let mut random = Random::new(9);
    let mut searcher = Searcher::new();
    let (mut before, mut after) = (0, 0);
    for movement in movements() {
        for round in 0..30 {
            let map = Map::random(&mut random, 24, 20, [1, 1, 6][round % 3]);
            let (grid, from, to) = (
                map.grid(),
                map.any_cell(&mut random),
                map.any_cell(&mut random),
            );
            let Ok(path) = searcher.path(&grid, from, to, movement) else {
                continue;
            };
            let smooth: Vec<Cell> = path.smoothed(&grid, movement).collect();
            assert_eq!((smooth[0], smooth[smooth.len() - 1]), (from, to));
            let cost = |waypoints: &[Cell]| -> f64 {
                waypoints
                    .windows(2)
                    .map(|line| sampled_cost(&map, movement, line[0], line[1]))
                    .sum()
            };
            assert!(cost(&smooth) <= cost(path.waypoints()) * 1.005);
            before += path.waypoints().len();
            after += smooth.len();
        }
    }
    assert!(after * 10 < before * 9, "{before} waypoints became {after}");
}

#[test]
fn a_line_goes_round_a_marsh() {
    let marsh = |cell: Cell| (3..12).contains(&cell.x) && cell.y < 6;
    let grid = Grid::from_fn(15, 9, |cell| if marsh(cell) { 9 } else { 1 }).unwrap();
    let path = grid.path((0, 0), (14, 0)).unwrap();
    assert!(
        path.smoothed(&grid, Movement::default())
            .any(|cell| cell.y == 6)
    );
}
