//! Fields against a plain reference, under every movement rule.

mod reference;

use reference::{Map, SIZES, movements};
use wayfare::field::{Distances, Field, FieldError, Goal, NoWay};
use wayfare::{Cell, Cost, Direction, Grid, GridError, Movement, Random, Walker};

/// Lowers each value to that of a neighbour plus the step there, until none falls. Only the cells
/// that are `open` take part.
fn relax(map: &Map, movement: Movement, values: &mut [f64], open: impl Fn(usize) -> bool) {
    let cell_at = |index: usize| Cell::new(index as i32 % map.width, index as i32 / map.width);
    let mut changed: std::collections::VecDeque<usize> = (0..values.len()).collect();
    while let Some(to) = changed.pop_front() {
        if !open(to) || values[to].is_infinite() {
            continue;
        }
        for from in Direction::ALL.map(|direction| cell_at(to).step(direction)) {
            if map.under(from, movement.size).is_some()
                && let Some(index) = map.index(from).filter(|&index| open(index))
                && let Some(step) = map.step(from, cell_at(to), movement)
                && values[to] + step < values[index] - 1e-9
            {
                values[index] = values[to] + step;
                changed.push_back(index);
            }
        }
    }
}

/// A random question, with all that it takes to answer it plainly.
struct Case {
    /// As the walker prices it.
    map: Map,
    grid: Grid,
    priced: bool,
    movement: Movement,
    goals: Vec<Goal>,
    range: f64,
}

impl Case {
    fn random(random: &mut Random, movement: Movement) -> Self {
        // The extra size has fronts that fill a bucket many times over.
        let (width, height) = *SIZES
            .get(random.below(SIZES.len() + 1))
            .unwrap_or(&(90, 70));
        let dearest = [1, 1, 5, 255][random.below(4)];
        let mut map = Map::random(random, width, height, dearest);
        let raise = [0, 0, 6][random.below(3)];
        for cost in map.costs.iter_mut().filter(|cost| **cost > 0) {
            *cost = cost.saturating_add(raise);
        }
        let (grid, priced) = (map.grid(), random.chance(0.3));
        for _ in 0..usize::from(priced) * map.costs.len() / 4 {
            map.set(map.any_cell(random), random.below(6) as u8);
        }
        let spread = [0.0, 0.0, 8.0, 4000.0][random.below(4)];
        let goals = (0..1 + random.below(2) * random.below(9))
            .map(|_| {
                Goal::weighted(
                    map.any_cell(random),
                    (random.below(65) as f64 / 64.0 - 0.25) * spread,
                )
            })
            .collect();
        let range = [f64::INFINITY, f64::INFINITY, 0.0, 5.0, 40.5][random.below(5)];
        Self {
            map,
            grid,
            priced,
            movement,
            goals,
            range,
        }
    }

    fn walk<T>(&self, with: impl FnOnce(Walker) -> T) -> T {
        let price = |cell, _| Cost::new(self.map.costs[self.map.index(cell).unwrap()]);
        with(if self.priced {
            self.movement.priced(&price)
        } else {
            self.movement.into()
        })
    }

    fn usable_goals(&self) -> impl Iterator<Item = (usize, f64)> {
        let fits = |goal: &&Goal| self.map.under(goal.cell, self.movement.size).is_some();
        let goals = self
            .goals
            .iter()
            .filter(fits)
            .filter(|goal| goal.weight <= self.range);
        goals.map(|goal| (self.map.index(goal.cell).unwrap(), goal.weight))
    }

    fn distances(&self) -> Vec<f64> {
        let mut values = vec![f64::INFINITY; self.map.costs.len()];
        for (index, weight) in self.usable_goals() {
            values[index] = values[index].min(weight);
        }
        relax(&self.map, self.movement, &mut values, |_| true);
        let in_range = |value: f64| {
            if value <= self.range + 1e-9 {
                value
            } else {
                f64::INFINITY
            }
        };
        values.into_iter().map(in_range).collect()
    }

    fn dangers(&self, boldness: f64) -> Vec<f64> {
        let lightest = self
            .goals
            .iter()
            .map(|goal| goal.weight)
            .fold(f64::INFINITY, f64::min);
        let distances = self.distances();
        let inverted = |&value: &f64| {
            if value.is_finite() {
                (lightest - value) * boldness
            } else {
                value
            }
        };
        let mut values: Vec<f64> = distances.iter().map(inverted).collect();
        let mut open: Vec<bool> = distances.iter().map(|value| value.is_finite()).collect();
        for (index, _) in self.usable_goals() {
            (values[index], open[index]) = (0.0, false);
        }
        relax(&self.map, self.movement, &mut values, |index| open[index]);
        values
    }

    /// Checks every distance that is there, that a complete field has them all, and that each
    /// step is legal and loses just what it costs.
    fn check(&self, distances: Distances, expected: &[f64], may_end: impl Fn(Cell, f64) -> bool) {
        let known = |cell| Some((cell, distances.get(cell)?));
        assert!(distances.cells().eq(self.grid.cells().filter_map(known)));
        for (cell, &expected) in self.grid.cells().zip(expected) {
            let Some(value) = distances.get(cell) else {
                assert!(
                    expected.is_infinite() || !distances.is_complete(),
                    "{cell} is missing"
                );
                assert!(distances.path(cell).is_err() && distances.next_step(cell).is_none());
                continue;
            };
            assert!(
                (value - expected).abs() < 1e-6,
                "{cell}: {value} for {expected}"
            );
            match distances.next_step(cell) {
                None => assert!(may_end(cell, value), "the path ends at {cell}"),
                Some(step) => {
                    let cost = self.map.step(cell, cell.step(step), self.movement).unwrap();
                    let rest = distances.get(cell.step(step)).unwrap();
                    let on_threat = value == 0.0 && self.goals.iter().any(|goal| goal.cell == cell);
                    assert!((rest + cost - value).abs() < 1e-6 || on_threat && rest < 0.0);
                }
            }
        }
    }

    /// Checks a field spread in large slices, in tiny ones, and all at once.
    fn check_field(
        &self,
        field: &mut Field,
        expected: &[f64],
        may_end: &dyn Fn(Cell, f64) -> bool,
    ) {
        let budget = 1 + expected.len() / 3;
        field.set_range(self.range);
        self.walk(|walker| {
            loop {
                let before = field.work_done();
                let distances = field.work(&self.grid, walker, budget).unwrap();
                self.check(distances, expected, may_end);
                let complete = distances.is_complete();
                assert!(field.work_done() - before <= budget as u64);
                if complete {
                    break;
                }
            }
            field.restart();
            let mut slices = (1..4).cycle();
            while !(field
                .work(&self.grid, walker, slices.next().unwrap())
                .unwrap())
            .is_complete()
            {}
            self.check(field.read(&self.grid).unwrap(), expected, may_end);
            field.restart();
            let distances = field.spread(&self.grid, walker).unwrap();
            assert!(distances.is_complete());
            self.check(distances, expected, may_end);
        });
    }
}

fn cases(seed: u64, rounds: usize) -> impl Iterator<Item = Case> {
    let mut random = Random::new(seed);
    let rules = movements();
    let count = rules.len() * rounds;
    (rules.into_iter().cycle().take(count)).map(move |movement| Case::random(&mut random, movement))
}

#[test]
fn one_reused_field_matches_the_reference() {
    let mut field = Field::default();
    for case in cases(1, 100) {
        field.set_goals(case.goals.iter().copied());
        let at_goal = |cell, value: f64| {
            (case.goals.iter()).any(|goal| goal.cell == cell && (goal.weight - value).abs() < 1e-6)
        };
        case.check_field(&mut field, &case.distances(), &at_goal);
    }
}

#[test]
fn flee_fields_match_the_reference() {
    let mut field = Field::default();
    for (case, boldness) in cases(2, 50).zip([1.0, 1.25, 1.5, 2.0, 4.0].into_iter().cycle()) {
        field.set_threats(case.goals.iter().copied());
        field.set_boldness(boldness);
        let dangers = case.dangers(boldness);
        let no_better = |cell: Cell, value: f64| {
            Direction::ALL
                .map(|step| cell.step(step))
                .iter()
                .all(|&next| {
                    (case.map.step(cell, next, case.movement)).is_none_or(|cost| {
                        dangers[case.map.index(next).unwrap()] + cost > value - 1e-6
                    })
                })
        };
        case.check_field(&mut field, &dangers, &no_better);
    }
}

#[test]
fn a_lazy_field_gives_the_same_paths_for_less_work() {
    let mut random = Random::new(3);
    let (mut lazy, mut whole) = (Field::default(), Field::default());
    for case in cases(3, 10) {
        lazy.set_goals(case.goals.iter().copied());
        whole.set_goals(case.goals.iter().copied());
        case.walk(|walker| {
            let whole = whole.spread(&case.grid, walker).unwrap();
            let cell = case.map.any_cell(&mut random);
            let lazy = lazy
                .work_until(&case.grid, walker, cell, usize::MAX)
                .unwrap();
            let path = |distances: Distances| distances.path(cell).map(Vec::from_iter);
            assert_eq!(path(lazy), path(whole));
        });
    }
    assert!(lazy.work_done() < whole.work_done());
}

#[test]
fn edits_are_never_missed() {
    let mut random = Random::new(4);
    for mut case in cases(4, 2).filter(|case| !case.priced) {
        let mut field = Field::toward(case.goals.iter().copied()).within(case.range);
        for _ in 0..8 {
            let distances = field
                .work(&case.grid, case.movement, random.below(600))
                .unwrap();
            case.check(distances, &case.distances(), |_, _| true);
            let (cell, cost) = (case.map.any_cell(&mut random), random.below(3) as u8);
            let unchanged = case.grid.cost(cell) == Cost::new(cost);
            case.map.set(cell, cost);
            case.grid.set(cell, cost).unwrap();
            assert_eq!(field.read(&case.grid).is_some(), unchanged);
        }
    }
}

fn open(width: u32, height: u32) -> Grid {
    Grid::from_fn(width, height, |_| true).unwrap()
}

#[test]
fn clones_rules_and_prices_are_told_apart() {
    let (mut one, mut other) = (open(3, 2), open(3, 2));
    one.set((1, 0), Cost::new(2)).unwrap();
    other.set((1, 0), false).unwrap();
    let mut field = Field::toward([(2, 0)]);
    let mut distance = |grid, walker| field.spread(grid, walker).unwrap().get((0, 0)).unwrap();
    let rule = Movement::FOUR_WAY;
    assert_eq!(distance(&one, Walker::from(rule)), 3.0);
    assert_eq!(distance(&other, rule.into()), 4.0);
    assert_eq!(distance(&other, Movement::ROGUELIKE.into()), 2.0);
    assert_eq!(distance(&other, rule.priced(&|_, _| Cost::new(7))), 14.0);
    assert_eq!(distance(&other, rule.priced(&|_, _| Cost::new(9))), 18.0);
    assert_eq!(distance(&other, rule.into()), 4.0);
}

#[test]
fn work_follows_the_range_and_an_unchanged_field_does_none() {
    let grid = open(2000, 2000);
    for rule in [Movement::FOUR_WAY, Movement::EIGHT_WAY] {
        let mut field = Field::toward([(5, 1990), (1500, 20)]).within(10.0);
        field.spread(&grid, rule).unwrap();
        let work = field.work_done();
        assert!((100..2 * 21 * 21).contains(&work));
        field.spread(&grid, rule).unwrap();
        assert_eq!(field.work_done(), work);
    }
}

#[test]
fn the_classic_wavefront_counts_steps_and_leaves_the_map_alone() {
    // A front of thousands of cells, on which a queue of fixed size would overflow.
    let grid = Grid::from_fn(700, 700, |cell| cell.x != 690).unwrap();
    let (start, revision) = (Cell::new(350, 350), grid.revision());
    let mut field = Field::toward([start]);
    let labels = field.spread(&grid, Movement::ROGUELIKE).unwrap();
    for cell in grid.cells() {
        let steps = (cell.x - start.x).abs().max((cell.y - start.y).abs());
        assert_eq!(labels.get(cell), (cell.x < 690).then_some(steps.into()));
    }
    let back: Vec<Cell> = labels.path((0, 100)).unwrap().collect();
    assert_eq!(
        (back.len(), back[0], back[350]),
        (351, Cell::new(0, 100), start)
    );
    assert!(labels.path(start).unwrap().eq([start]));
    assert_eq!(labels.path((699, 0)).err(), Some(NoWay::Unreachable));
    assert_eq!(grid.revision(), revision);
}

#[test]
fn the_cornered_run_past_and_never_through() {
    // A small room, whose door at 6,3 opens on a long hall.
    let grid = Grid::from_fn(60, 7, |cell| cell.x != 6 || cell.y == 3).unwrap();
    let escape = |threat: (i32, i32), boldness| {
        let mut field = Field::away_from([threat]);
        field.set_boldness(boldness);
        let distances = field.spread(&grid, Movement::default()).unwrap();
        assert!(distances.next_step(threat).is_some());
        let path: Vec<Cell> = distances.path((1, 3)).unwrap().collect();
        assert!(!path.contains(&threat.into()));
        path.last().unwrap().x
    };
    assert_eq!(escape((3, 3), 1.5), 59);
    assert_eq!(escape((3, 3), 1.0), 0);
    assert_eq!(escape((6, 3), 4.0), 0);
}

#[test]
fn a_long_costly_way_keeps_every_digit() {
    let side = 1001;
    let winding = |cell: Cell| cell.y % 2 == 0 || cell.x == [side - 1, 0][cell.y as usize / 2 % 2];
    let cost = |cell| if winding(cell) { 255 } else { 0 };
    let grid = Grid::from_fn(side as u32, side as u32, cost).unwrap();
    let steps = grid.cells().filter(|&cell| winding(cell)).count() - 1;
    let mut field = Field::toward([Goal::weighted((0, 0), Goal::MAX_WEIGHT)]);
    for rule in [Movement::FOUR_WAY, Movement::EIGHT_WAY] {
        let distances = field.spread(&grid, rule).unwrap();
        let end = (side - 1, side - 1);
        assert_eq!(
            distances.get(end),
            Some(Goal::MAX_WEIGHT + 255.0 * steps as f64)
        );
        assert_eq!(distances.path(end).unwrap().count(), steps + 1);
    }
}

#[test]
fn a_missing_path_says_why() {
    let grid = Grid::from_slice(6, &[1, 1, 1, 1, 0, 1]).unwrap();
    let why = |mut field: Field, budget, start| {
        let distances = field.work(&grid, Movement::default(), budget).unwrap();
        distances.path((start, 0)).err()
    };
    let field = || Field::toward([(0, 0), (4, 0)]);
    assert_eq!(why(field(), 99, 3), None);
    assert_eq!(why(field(), 99, i32::MIN), Some(NoWay::StartOffMap));
    assert_eq!(why(field(), 99, 4), Some(NoWay::StartBlocked));
    assert_eq!(why(field(), 99, 5), Some(NoWay::Unreachable));
    assert_eq!(why(field(), 1, 3), Some(NoWay::Working));
    assert_eq!(why(field().within(2.0), 99, 3), Some(NoWay::OutOfRange));
    assert_eq!(why(field().within(-1.0), 99, 0), Some(NoWay::OutOfRange));
    assert_eq!(
        why(Field::toward([(4, 0)]), 99, 0),
        Some(NoWay::GoalsBlocked)
    );
    assert_eq!(why(Field::default(), 99, 0), Some(NoWay::Unreachable));
}

#[test]
fn bad_requests_are_refused() {
    let grid = open(4, 4);
    let refusal = |mut field: Field, size| {
        let rule = Movement {
            size,
            ..Movement::default()
        };
        let error = field.spread(&grid, rule).unwrap_err();
        assert!(field.read(&grid).is_none());
        error
    };
    let field = || Field::toward([(0, 0)]);
    assert_eq!(
        refusal(Field::toward([(4, 0)]), 1),
        FieldError::GoalOffMap(Cell::new(4, 0))
    );
    assert_eq!(refusal(field().within(f64::NAN), 1), FieldError::Range);
    assert_eq!(refusal(field(), 0), GridError::BodySize(0).into());
    for number in [f64::NAN, f64::INFINITY, -2e9] {
        let heavy = Field::toward([Goal::weighted((0, 0), number)]);
        assert!(matches!(refusal(heavy, 1), FieldError::Weight(_)));
        let mut bold = Field::away_from([(0, 0)]);
        bold.set_boldness(number);
        assert!(matches!(refusal(bold, 1), FieldError::Boldness(_)));
    }
}
