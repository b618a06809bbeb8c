//! Times fields beside array BFS and a binary-heap Dijkstra. See docs/speed.md.

mod plain;

use plain::Plain;
use wayfare::field::Field;
use wayfare::{Cell, Grid, Movement, Random, Walker};
use wayfare_bench::{THE_SEVEN, best_of, data, geometric_mean, timed};
use wayfare_levels::Level;

/// Timed after the usual seven, as they have no long straight lines.
const CRAMPED: [&str; 2] = ["maze512-1-0", "random512-20-0"];

type Baseline = fn(&mut Plain, Cell, Cell) -> f64;

fn main() {
    let only = std::env::args().nth(1);
    let wanted = |part: &str| only.as_deref().is_none_or(|only| only == part);
    let load = |name| {
        Level::load(data(&format!("grids/{name}.map")))
            .unwrap()
            .grid()
    };
    if wanted("maps") {
        whole_maps(
            THE_SEVEN
                .into_iter()
                .chain(CRAMPED)
                .map(|name| (name.to_owned(), load(name))),
        );
    }
    if wanted("sizes") {
        whole_maps(
            [8, 32, 512, 4096]
                .into_iter()
                .map(|side| (format!("{side} x {side}"), scattered(side))),
        );
    }
    if wanted("uses") {
        uses(&load("Berlin_0_512"));
        ranges();
    }
    if wanted("longest") {
        longest();
    }
}

/// Open ground with one wall in 50 cells.
fn scattered(side: u32) -> Grid {
    let mut random = Random::new(1);
    Grid::from_fn(side, side, |_| !random.chance(0.02)).unwrap()
}

/// Goals in the part of the map where most cells are, and how many cells that has.
fn goals(grid: &Grid, count: usize) -> (Vec<Cell>, usize) {
    let mut random = Random::new(2);
    let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    let region = |_| {
        let seed = *random.pick(&open).unwrap();
        let joined = |&cell: &Cell| grid.connected(seed, cell, Movement::FOUR_WAY);
        open.iter().copied().filter(joined).collect::<Vec<_>>()
    };
    let region = (0..3).map(region).max_by_key(Vec::len).unwrap();
    let goals = (0..count).map(|_| *random.pick(&region).unwrap());
    (goals.collect(), region.len())
}

fn whole_maps(maps: impl Iterator<Item = (String, Grid)>) {
    println!("\nNanoseconds a reached cell: Wayfare / baseline (ratio)\n");
    println!("| Map | 4-way | Octile | Costs 1-5 |\n| --- | --- | --- | --- |");
    let mut ratios = [const { Vec::new() }; 3];
    for (name, grid) in maps {
        let mut random = Random::new(3);
        let cost = |cell| grid.cost(cell).plus(random.below(5) as u8);
        let weighted = Grid::from_fn(grid.width(), grid.height(), cost).unwrap();
        let (goals, reached) = goals(&grid, (2_000_000 / grid.cells().count()).max(1));
        let probe = goals[goals.len() / 2];
        let rows: [(_, _, Baseline); 3] = [
            (&grid, Movement::FOUR_WAY, Plain::breadth_first),
            (&grid, Movement::EIGHT_WAY, Plain::dijkstra),
            (&weighted, Movement::EIGHT_WAY, Plain::dijkstra),
        ];
        print!("| {name} |");
        for ((grid, movement, baseline), ratios) in rows.into_iter().zip(&mut ratios) {
            let (mut field, mut plain) = (Field::default(), Plain::new(grid));
            let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
            for _ in 0..4 {
                let spread = |&goal| {
                    field.set_goals([goal]);
                    field.spread(grid, movement).unwrap().get(probe).unwrap()
                };
                let (found, seconds) = timed(|| goals.iter().map(spread).sum::<f64>());
                ours = ours.min(seconds);
                let search = |&goal| baseline(&mut plain, goal, probe);
                let (expected, seconds) = timed(|| goals.iter().map(search).sum::<f64>());
                theirs = theirs.min(seconds);
                assert!((found - expected).abs() <= 1e-3 * expected);
            }
            let scale = 1e9 / (goals.len() * reached) as f64;
            print!(
                " {:.1} / {:.1} ({:.2}x) |",
                ours * scale,
                theirs * scale,
                theirs / ours
            );
            ratios.push(theirs / ours);
        }
        println!();
    }
    let [four, octile, weighted] = ratios.map(|ratios| geometric_mean(&ratios));
    println!("| Geometric mean | {four:.2}x | {octile:.2}x | {weighted:.2}x |");
}

fn uses(grid: &Grid) {
    let (goals, reached) = goals(grid, 100);
    let (one, rule) = ([goals[0]], Movement::default());
    println!("\n| On Berlin_0_512 | Nanoseconds a reached cell |\n| --- | --- |");
    let report = |name: &str, work: &mut dyn FnMut() -> usize| {
        let seconds = best_of(5, || timed(&mut *work).1);
        println!("| {name} | {:.1} |", seconds * 1e9 / reached as f64);
    };
    let respread = |name: &str, mut field: Field, walker: Walker| {
        report(name, &mut || {
            field.restart();
            field.spread(grid, walker).unwrap().blocked_goals()
        });
    };
    respread(
        "Roguelike moves",
        Field::toward(one),
        Movement::ROGUELIKE.into(),
    );
    respread("100 goals", Field::toward(goals), rule.into());
    respread(
        "A walker's own prices",
        Field::toward(one),
        rule.priced(&|_, cost| cost.plus(1)),
    );
    respread("Flee", Field::away_from(one), rule.into());
    report("A new field", &mut || {
        Field::toward(one)
            .spread(grid, rule)
            .unwrap()
            .blocked_goals()
    });
    let mut field = Field::toward(one);
    let distances = field.spread(grid, rule).unwrap();
    report("Reading every next step", &mut || {
        grid.cells()
            .filter_map(|cell| distances.next_step(cell))
            .count()
    });

    let mut slices = Vec::new();
    for _ in 0..5 {
        field.restart();
        for slice in 0.. {
            let (complete, seconds) =
                timed(|| field.work(grid, rule, 10_000).unwrap().is_complete());
            slices.resize(slices.len().max(slice + 1), f64::INFINITY);
            slices[slice] = seconds.min(slices[slice]);
            if complete {
                break;
            }
        }
    }
    slices.sort_by(f64::total_cmp);
    let (median, worst) = (
        slices[slices.len() / 2] * 1e6,
        slices[slices.len() - 1] * 1e6,
    );
    println!("\nSlices of 10,000 cells: median {median:.0} us, worst {worst:.0} us");
}

fn ranges() {
    println!(
        "\n| Range 10, microseconds | Reused | New | Flee, reused |\n| --- | --- | --- | --- |"
    );
    for side in [64, 512, 8192] {
        let grid = scattered(side);
        let mut random = Random::new(4);
        let mut inland = || 11 + random.below(side as usize - 22) as i32;
        let goals: Vec<Cell> = (0..1000).map(|_| Cell::new(inland(), inland())).collect();
        let each = |aim: fn(&mut Field, Cell)| {
            let mut field = Field::default().within(10.0);
            let mut spread = |&goal: &Cell| {
                aim(&mut field, goal);
                field.spread(&grid, Movement::default()).unwrap();
            };
            best_of(5, || timed(|| goals.iter().for_each(&mut spread)).1) * 1e6 / goals.len() as f64
        };
        let reused = each(|field, goal| field.set_goals([goal]));
        let new = each(|field, goal| *field = Field::toward([goal]).within(10.0));
        let flee = each(|field, goal| field.set_threats([goal]));
        println!("| {side} x {side} | {reused:.1} | {new:.1} | {flee:.1} |");
    }
}

/// One corridor that winds over the largest map at the highest cost, checked to the last digit.
fn longest() {
    const SIDE: i32 = 8192;
    let winding = |cell: Cell| cell.y % 2 == 0 || cell.x == [SIDE - 1, 0][cell.y as usize / 2 % 2];
    let mut grid = Grid::from_fn(SIDE as u32, SIDE as u32, |cell| {
        u8::from(winding(cell)) * 255
    })
    .unwrap();
    let steps = grid.cells().filter(|&cell| winding(cell)).count() - 1;
    let (end, expected) = (Cell::new(0, SIDE - 1), 255.0 * steps as f64);
    println!("\n| A way that costs {expected} | Seconds |\n| --- | --- |");
    let check = |name: &str, grid: &Grid, mut field: Field, rule: Movement, expected: f64| {
        let (found, seconds) = timed(|| field.spread(grid, rule).unwrap().get(end));
        assert_eq!(found, Some(expected));
        println!("| {name} | {seconds:.2} |");
    };
    let toward = || Field::toward([(0, 0)]);
    check("4-way", &grid, toward(), Movement::FOUR_WAY, expected);
    check("8-way", &grid, toward(), Movement::EIGHT_WAY, expected);
    let mut boldest = Field::away_from([(0, 0)]);
    boldest.set_boldness(4.0);
    check("Flee", &grid, boldest, Movement::EIGHT_WAY, -4.0 * expected);
    grid.set((0, 0), true).unwrap();
    check(
        "One cell of cost 1",
        &grid,
        toward(),
        Movement::EIGHT_WAY,
        expected - 254.0,
    );
}
