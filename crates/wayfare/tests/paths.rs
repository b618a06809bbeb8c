//! Paths under every rule, against a plain Dijkstra.

mod reference;

use reference::{Map, SIZES, movements};
use wayfare::path::{Budget, Method, Outcome, Query};
use wayfare::{Cell, Corners, Cost, Grid, Movement, NoPath, Path, Random, Searcher, Ways};

/// Walks a path by the reference's rule, and checks that it costs what it says and should.
#[track_caller]
fn check_walk(map: &Map, movement: Movement, path: &Path, start: Cell, least: f64) {
    let cells: Vec<Cell> = path.cells().collect();
    let steps = cells
        .windows(2)
        .map(|pair| map.step(pair[0], pair[1], movement));
    let walked = steps.sum::<Option<f64>>();
    let context = || format!("{movement:?} {path:?} {map:?}");
    assert_eq!((cells[0], cells[cells.len() - 1]), (start, path.end()));
    assert!(
        walked.is_some_and(|cost| (cost - path.cost()).abs() < 1e-7),
        "{walked:?} {}",
        context()
    );
    assert!(
        (path.cost() - least).abs() < 1e-7,
        "not {least}: {}",
        context()
    );
    for [before, at, after] in path.waypoints().array_windows() {
        assert_ne!(
            (*at - *before).signum(),
            (*after - *at).signum(),
            "no turn at {at}"
        );
    }
}

/// Checks an outcome against the costs from the start to every cell.
#[track_caller]
fn check(
    map: &Map,
    movement: Movement,
    start: Cell,
    goals: &[Cell],
    or_nearest: bool,
    costs: &[f64],
    outcome: Outcome,
) {
    let cost = |cell: Cell| costs[map.index(cell).unwrap()];
    let least = goals
        .iter()
        .map(|&goal| cost(goal))
        .fold(f64::INFINITY, f64::min);
    let blocked = |cell: &Cell| map.under(*cell, movement.size).is_none();
    match outcome {
        _ if blocked(&start) => assert_eq!(outcome, Outcome::Failed(NoPath::StartBlocked(start))),
        Outcome::Complete(path) => {
            assert!(goals.contains(&path.end()));
            check_walk(map, movement, path, start, least);
        }
        _ if least.is_finite() => panic!("{outcome:?} {start} {goals:?} {movement:?} {map:?}"),
        Outcome::Nearest(path) if or_nearest => {
            let gap = |cell: Cell| goals.iter().map(|goal| goal.distance_squared(cell)).min();
            let reachable = || {
                (0..map.height)
                    .flat_map(|y| (0..map.width).map(move |x| Cell::new(x, y)))
                    .filter(|&cell| cost(cell).is_finite())
            };
            assert_eq!(Some(gap(path.end())), reachable().map(gap).min());
            let as_near = reachable().filter(|&cell| gap(cell) == gap(path.end()));
            check_walk(
                map,
                movement,
                path,
                start,
                as_near.map(cost).fold(f64::INFINITY, f64::min),
            );
        }
        _ => {
            let cause = if goals.iter().all(blocked) {
                NoPath::GoalBlocked(goals[0])
            } else {
                NoPath::Unreachable
            };
            assert_eq!((outcome, or_nearest), (Outcome::Failed(cause), false));
        }
    }
}

fn any_goals(map: &Map, random: &mut Random) -> Vec<Cell> {
    let count = [1, 1, 1, 1, 2, 5, 20][random.below(7)];
    (0..count).map(|_| map.any_cell(random)).collect()
}

fn query<'a>(start: Cell, goals: &'a [Cell], or_nearest: bool) -> Query<'a> {
    let query = Query::to_any(start, goals);
    if or_nearest {
        query.or_nearest()
    } else {
        query
    }
}

fn edit(map: &mut Map, grid: &mut Grid, random: &mut Random, dearest: u8) {
    let cell = map.any_cell(random);
    let cost = random.below(2) as u8 * (1 + random.below(dearest.into()) as u8);
    map.set(cell, cost);
    grid.set(cell, cost).unwrap();
}

#[test]
fn every_rule_is_optimal_through_edits_and_a_used_searcher_answers_as_a_new_one() {
    let mut random = Random::new(2);
    let mut searcher = Searcher::new();
    for movement in movements() {
        for ((width, height), dearest) in SIZES
            .into_iter()
            .flat_map(|size| [(size, 1), (size, 1), (size, 9)])
        {
            let mut map = Map::random(&mut random, width, height, dearest);
            let mut grid = map.grid();
            if random.chance(0.3) {
                grid.prepare(movement).unwrap();
            }
            for _ in 0..8 {
                let start = map.any_cell(&mut random);
                let costs = map.costs_from(start, movement);
                for _ in 0..8 {
                    let (goals, or_nearest) = (any_goals(&map, &mut random), random.chance(0.3));
                    let query = query(start, &goals, or_nearest).walker(movement);
                    let outcome = searcher.search(&grid, query);
                    check(&map, movement, start, &goals, or_nearest, &costs, outcome);
                    assert_eq!(outcome, Searcher::new().search(&grid, query));
                }
                for _ in 0..random.below(3) {
                    edit(&mut map, &mut grid, &mut random, dearest);
                }
            }
        }
    }
}

#[test]
fn all_pairs_are_optimal_live_and_under_each_kind_of_index() {
    let mut random = Random::new(3);
    let mut searcher = Searcher::new();
    let movements: Vec<_> = movements()
        .into_iter()
        .filter(|rule| rule.size == 1)
        .collect();
    for round in 0..160 {
        let (width, height) = (5 + random.below(12) as i32, 5 + random.below(12) as i32);
        let map = Map::random(&mut random, width, height, [1, 1, 1, 9, 255][round % 5]);
        let movement = if round % 2 == 0 {
            Movement::default()
        } else {
            *random.pick(&movements).unwrap()
        };
        let [live, mut best, mut small] = [(); 3].map(|()| map.grid());
        let cuts = movement.moves == Ways::Eight && movement.corners != Corners::Never;
        let method = best.prepare(movement).unwrap().method;
        assert_eq!(
            method,
            if cuts || round % 5 > 2 {
                Method::Landmarks
            } else {
                Method::Hubs
            }
        );
        let bytes = 32 * (width as u64 + 2) * (height as u64 + 2);
        let prepared = small
            .prepare_within(
                movement,
                Budget {
                    bytes,
                    ..Budget::usual(&live)
                },
            )
            .unwrap();
        assert!(prepared.bytes <= bytes && prepared.method != Method::Live);
        for start in live.cells() {
            let costs = map.costs_from(start, movement);
            for grid in [&live, &best, &small] {
                for goal in live.cells() {
                    let outcome = searcher.search(grid, Query::new(start, goal).walker(movement));
                    check(&map, movement, start, &[goal], false, &costs, outcome);
                }
            }
        }
    }
}

#[test]
fn prices_act_like_a_grid_with_those_costs() {
    let mut random = Random::new(4);
    let mut searcher = Searcher::new();
    for movement in movements() {
        for (width, height) in SIZES {
            let mut grid = Map::random(&mut random, width, height, 1).grid();
            grid.prepare(movement).unwrap();
            let dearest = [1, 4, 255][random.below(3)];
            let map = Map::random(&mut random, width, height, dearest);
            let price = |cell, _| Cost::new(map.costs[map.index(cell).unwrap()]);
            let start = map.any_cell(&mut random);
            let costs = map.costs_from(start, movement);
            for _ in 0..10 {
                let (goals, or_nearest) = (any_goals(&map, &mut random), random.chance(0.3));
                let query = query(start, &goals, or_nearest).walker(movement.priced(&price));
                check(
                    &map,
                    movement,
                    start,
                    &goals,
                    or_nearest,
                    &costs,
                    searcher.search(&grid, query),
                );
            }
        }
    }
}

#[test]
fn a_search_spread_over_frames_is_right_for_the_grid_it_ends_on() {
    let mut random = Random::new(5);
    let mut searcher = Searcher::new();
    let mut pauses = 0;
    for movement in movements() {
        for round in 0..60 {
            let dearest = [1, 5][round % 2];
            let mut map = Map::random(&mut random, 30, 25, dearest);
            let mut grid = map.grid();
            if round % 5 < 2 {
                grid.prepare(movement).unwrap();
            }
            let (start, goals) = (map.any_cell(&mut random), any_goals(&map, &mut random));
            let (or_nearest, edits) = (random.chance(0.3), [0.0, 0.1, 1.0][round % 3]);
            let query = query(start, &goals, or_nearest).walker(movement);
            let sliced = query.budget(1 + random.below(20));
            for frame in 0.. {
                assert!(frame < 20_000, "edits keep the search from ending");
                let outcome = searcher.search(&grid, sliced);
                if outcome != Outcome::Working {
                    let costs = map.costs_from(start, movement);
                    check(&map, movement, start, &goals, or_nearest, &costs, outcome);
                    assert!(edits > 0.0 || outcome == Searcher::new().search(&grid, query));
                    break;
                }
                pauses += 1;
                if random.chance(edits) {
                    edit(&mut map, &mut grid, &mut random, dearest);
                }
            }
        }
    }
    assert!(pauses > 10_000);
}

#[test]
fn a_path_over_open_ground_turns_at_most_once() {
    let mut random = Random::new(6);
    let mut searcher = Searcher::new();
    let plain = Grid::from_fn(70, 70, |_| true).unwrap();
    let mut prepared = plain.clone();
    let marsh = Grid::from_fn(70, 70, |cell| if cell == (69, 69).into() { 1 } else { 3 }).unwrap();
    let same = |_, cost| cost;
    for movement in movements() {
        prepared.prepare(movement).unwrap();
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| (random.below(60) as i32, random.below(60) as i32));
            for grid in [&plain, &prepared, &marsh] {
                for walker in [movement.into(), movement.priced(&same)] {
                    assert!(
                        searcher
                            .path(grid, from, to, walker)
                            .unwrap()
                            .waypoints()
                            .len()
                            <= 3
                    );
                }
            }
        }
    }
}

#[test]
fn one_searcher_tells_differently_edited_clones_apart() {
    let mut random = Random::new(7);
    let mut searcher = Searcher::new();
    let map = Map::random(&mut random, 40, 40, 1);
    let mut twins = [(map.clone(), map.grid()), (map.clone(), map.grid())];
    for _ in 0..400 {
        let (map, grid) = &mut twins[random.below(2)];
        // Now and then, more edits than a grid remembers.
        for _ in 0..if random.chance(0.02) { 3000 } else { 1 } {
            edit(map, grid, &mut random, 1);
        }
        let (start, goal) = (map.any_cell(&mut random), map.any_cell(&mut random));
        let costs = map.costs_from(start, Movement::default());
        let outcome = searcher.search(grid, Query::new(start, goal));
        check(
            map,
            Movement::default(),
            start,
            &[goal],
            false,
            &costs,
            outcome,
        );
    }
}

#[test]
fn odd_ends_have_outcomes_that_say_so() {
    let grid = Grid::from_slice(3, &[true, false, true]).unwrap();
    let still = grid.path((0, 0), (0, 0)).unwrap();
    assert_eq!(
        (still.waypoints(), still.cost()),
        (&[Cell::new(0, 0)][..], 0.0)
    );
    assert_eq!(still.cells().count(), 1);
    assert_eq!(grid.path((0, 0), (2, 0)), Err(NoPath::Unreachable));
    assert_eq!(
        grid.path((1, 0), (2, 0)),
        Err(NoPath::StartBlocked((1, 0).into()))
    );
    assert_eq!(
        grid.path((0, 0), (1, 0)),
        Err(NoPath::GoalBlocked((1, 0).into()))
    );
    for outside in [(-1, 0), (3, 0), (i32::MIN, i32::MAX)] {
        assert_eq!(
            grid.path(outside, (0, 0)),
            Err(NoPath::StartOffMap(outside.into()))
        );
        assert_eq!(
            grid.path((0, 0), outside),
            Err(NoPath::GoalOffMap(outside.into()))
        );
    }
    let mut searcher = Searcher::new();
    assert_eq!(
        searcher.search(&grid, Query::to_any((0, 0), &[])),
        Outcome::Failed(NoPath::NoGoals)
    );
    let nobody = Movement {
        size: 0,
        ..Movement::default()
    };
    assert!(matches!(
        searcher.path(&grid, (0, 0), (0, 0), nobody),
        Err(NoPath::Movement(_))
    ));
}

#[test]
fn a_sealed_goal_is_refused_without_flooding_the_map_each_time() {
    let sealed = |cell: Cell| (cell.x - 150).abs().max((cell.y - 150).abs()) == 3;
    let mut grid = Grid::from_fn(200, 200, |cell| {
        u8::from(!sealed(cell)) * (1 + (cell.x % 3) as u8)
    })
    .unwrap();
    let mut searcher = Searcher::new();
    let refused = Outcome::Failed(NoPath::Unreachable);
    let query = Query::new((0, 0), (150, 150));
    assert_eq!(searcher.search(&grid, query), refused);
    for x in 1..100 {
        grid.set((x, 50), x % 3 == 0).unwrap();
        assert_eq!(Searcher::new().search(&grid, query.budget(1)), refused);
    }
    let same = |_, cost| cost;
    assert_eq!(
        searcher.search(
            &grid,
            query.walker(Movement::default().priced(&same)).budget(500)
        ),
        refused
    );
}

#[test]
fn an_index_that_cannot_fit_is_left_out() {
    let mut grid = Map::random(&mut Random::new(8), 60, 60, 1).grid();
    for budget in [
        Budget {
            work: 0,
            bytes: u64::MAX,
        },
        Budget {
            work: u64::MAX,
            bytes: 0,
        },
    ] {
        assert_eq!(
            grid.prepare_within(Movement::default(), budget)
                .unwrap()
                .method,
            Method::Live
        );
    }
}
