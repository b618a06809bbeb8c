//! Paths at the limits of size and cost, and a searcher's use of memory.

mod reference;

use reference::Map;
use wayfare::field::Field;
use wayfare::path::Query;
use wayfare::{Cell, Grid, Movement, Random, Searcher};

const SIDE: i32 = 8192;

/// One corridor that winds through every other row of the largest map.
fn serpent(cost: impl Fn(Cell) -> u8) -> Grid {
    let is_open =
        |cell: Cell| cell.y % 2 == 0 || cell.x == if cell.y % 4 == 1 { SIDE - 1 } else { 0 };
    Grid::from_fn(SIDE as u32, SIDE as u32, |cell| {
        u8::from(is_open(cell)) * cost(cell)
    })
    .unwrap()
}

#[test]
fn the_longest_and_costliest_path_has_its_exact_cost() {
    let steps = f64::from(SIDE / 2 * (SIDE + 1) - 1);
    let (start, end) = (Cell::new(0, 0), Cell::new(0, SIDE - 1));
    let mut grid = serpent(|_| 255);
    let path = grid.path(start, end).unwrap();
    assert_eq!(
        (path.cost(), path.waypoints().len()),
        (steps * 255.0, SIDE as usize + 1)
    );
    // A second cost rules out jumping, so this goes cell by cell.
    grid.set(end, 1).unwrap();
    assert_eq!(grid.path(start, end).unwrap().cost(), steps * 255.0 - 254.0);
}

#[test]
fn the_longest_side_can_be_crossed() {
    let last = Grid::MAX_SIDE as i32 - 1;
    for (width, height, end) in [
        (Grid::MAX_SIDE, 3, (last, 1)),
        (3, Grid::MAX_SIDE, (1, last)),
    ] {
        let mut grid = Grid::from_fn(width, height, |cell| {
            cell.x.max(cell.y) % 4000 != 2000 || cell.x.min(cell.y) == 2
        })
        .unwrap();
        let live = grid.path((0, 0), end).unwrap().cost();
        assert!((live - (f64::from(last) + 3.0 * (2_f64.sqrt() - 1.0))).abs() < 1e-6);
        grid.prepare(Movement::default()).unwrap();
        assert_eq!(grid.path((0, 0), end).unwrap().cost(), live);
    }
}

#[test]
fn a_reused_searcher_allocates_nothing() {
    let mut random = Random::new(11);
    let plain = Grid::from_fn(150, 150, |_| !random.chance(0.1)).unwrap();
    let weighted = Grid::from_fn(150, 150, |_| random.below(6) as u8).unwrap();
    let mut prepared = plain.clone();
    prepared.prepare(Movement::default()).unwrap();
    let places = Map {
        width: 150,
        height: 150,
        costs: Vec::new(),
    };
    for grid in [plain, weighted, prepared] {
        let mut searcher = Searcher::new();
        let mut ask = |queries| {
            for _ in 0..queries {
                let query = Query::new(places.any_cell(&mut random), places.any_cell(&mut random));
                if let Some(path) = searcher.search(&grid, query.or_nearest()).path() {
                    assert!(path.smoothed(&grid, Movement::default()).count() > 0);
                }
            }
        };
        ask(99);
        assert_eq!(allocation_counter::measure(|| ask(500)).count_total, 0);
    }
}

#[test]
fn a_searcher_stays_right_when_its_counters_come_round() {
    let wall = |cell: Cell| cell.x == 2 && cell.y < 3;
    let plain = Grid::from_fn(1024, 1024, |cell| !wall(cell)).unwrap();
    let same = |_, cost| cost;
    let mut searcher = Searcher::new();
    for round in 0..3000 {
        for walker in [Movement::FOUR_WAY.into(), Movement::FOUR_WAY.priced(&same)] {
            let path = searcher
                .path(&plain, (0, round % 3), (4, 0), walker)
                .unwrap();
            assert_eq!(path.cost(), f64::from(10 - round % 3));
        }
    }
}

#[test]
fn a_search_through_millions_of_corners_is_exact_and_keeps_only_a_word_a_cell() {
    const SIDE: u32 = 2800;
    let mut random = Random::new(3);
    // A wall that is open only at the far end makes the search cover nearly all of the noise.
    let is_open = |cell: Cell| match cell.y {
        0 => true,
        1 => cell.x == SIDE as i32 - 1,
        _ => cell.x % (SIDE as i32 - 1) == 0 || !random.chance(0.2),
    };
    let grid = Grid::from_fn(SIDE, SIDE, is_open).unwrap();
    let (mut searcher, mut cost) = (Searcher::new(), 0.0);
    let heap = allocation_counter::measure(|| {
        let path = searcher.path(&grid, (0, 2), (0, 0), Movement::default());
        cost = path.unwrap().cost();
    });
    assert!(heap.bytes_current < i64::from(SIDE * SIDE) * 9);

    let mut field = Field::toward([(0, 0)]);
    let distances = field.spread(&grid, Movement::default()).unwrap();
    assert!((distances.get((0, 2)).unwrap() - cost).abs() < 1e-3);
}
