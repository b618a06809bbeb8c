//! Times crowds, with one array BFS an agent as the yardstick. See docs/speed.md.

#[path = "fields/plain.rs"]
#[expect(dead_code, reason = "only its breadth-first search is needed")]
mod plain;

use plain::Plain;
use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event, Status};
use wayfare::{Cell, Cost, Direction, Grid, Movement, Random};
use wayfare_bench::{best_of, data, timed};
use wayfare_levels::{Level, Scenario};

/// Each map, the end of its scenario's name, and the number of agents.
const SCENARIOS: [(&str, &str, usize); 10] = [
    ("random-32-32-20", "-random-1", 400),
    ("room-64-64-8", "-random-1", 1000),
    ("den520d", "-random-1", 1000),
    ("brc202d", "-random-1", 1000),
    ("Paris_1_256", "-random-1", 1000),
    ("warehouse-20-40-10-2-2", "-10000agents-1", 10_000),
    ("maze-128-128-1", "-random-1", 500),
    ("tunnel", "", 4),
    ("tree", "", 3),
    ("connector", "", 6),
];

const RULES: [(&str, Movement); 2] = [
    ("4-way", Movement::FOUR_WAY),
    ("8-way", Movement::EIGHT_WAY),
];

fn main() {
    let only = std::env::args().nth(1);
    let parts: [(&str, fn()); 7] = [
        ("4-way", || scenarios(&SCENARIOS, Movement::FOUR_WAY, false)),
        ("8-way", || {
            scenarios(&SCENARIOS[..6], Movement::EIGHT_WAY, false)
        }),
        ("weighted", || {
            RULES
                .iter()
                .for_each(|rule| scenarios(&SCENARIOS[..6], rule.1, true));
        }),
        ("chase", chase),
        ("budget", budget),
        ("towers", towers),
        ("sizes", sizes),
    ];
    for (name, part) in parts {
        if only.as_deref().is_none_or(|only| only == name) {
            println!("\n{name}");
            part();
        }
    }
}

fn load(map: &str) -> Grid {
    Level::load(data(&format!("crowds/{map}.map")))
        .unwrap()
        .grid()
}

fn trips(map: &str, suffix: &str, agents: usize) -> Vec<(Cell, Cell)> {
    let scenario = Scenario::load(data(&format!("crowds/{map}{suffix}.scen"))).unwrap();
    scenario.rows[..agents]
        .iter()
        .map(|row| (row.start, row.goal))
        .collect()
}

/// Runs until all have arrived. Returns the ticks, how many are short, and the sum of costs.
fn deliver(
    grid: &Grid,
    trips: &[(Cell, Cell)],
    movement: Movement,
    seed: u64,
) -> (u64, usize, u64) {
    let mut crowd = Crowd::new(seed);
    for &(start, goal) in trips {
        let agent = Agent::new(Behaviour::GoTo(goal)).movement(movement);
        crowd.spawn(grid, start, agent).unwrap();
    }
    let mut short = trips.iter().filter(|(start, goal)| start != goal).count();
    let mut last_steps = vec![0; trips.len()];
    while short > 0 && crowd.ticks() < 10_000 {
        for event in &crowd.tick(grid) {
            if let &Event::Moved {
                agent, from, to, ..
            } = event
            {
                let goal = trips[agent.index()].1;
                short = short + usize::from(from == goal) - usize::from(to == goal);
                last_steps[agent.index()] = crowd.ticks();
            }
        }
    }
    (crowd.ticks(), short, last_steps.iter().sum())
}

/// Cost is the mean over the seeds, against the sum of 4-way distances, and time is the least.
fn scenarios(scenarios: &[(&str, &str, usize)], movement: Movement, is_weighted: bool) {
    const SEEDS: u64 = 3;
    println!("| Map | Agents | Short | Ticks | Cost | ms | BFS runs an agent | Peak MB |");
    for &(map, suffix, agents) in scenarios {
        let (mut grid, trips) = (load(map), trips(map, suffix, agents));
        let (mut plain, mut bound) = (Plain::new(&grid), 0.0);
        let (_, yardstick) = timed(|| {
            trips
                .iter()
                .for_each(|trip| bound += plain.breadth_first(trip.1, trip.0))
        });
        if is_weighted {
            let mut random = Random::new(0);
            let cost = |cell| grid.cost(cell).plus(random.below(5) as u8);
            grid = Grid::from_fn(grid.width(), grid.height(), cost).unwrap();
        }
        let (mut ticks, mut short, mut cost, mut seconds) = (0, 0, 0, f64::INFINITY);
        let memory = allocation_counter::measure(|| {
            for seed in 0..SEEDS {
                let (run, time) = timed(|| deliver(&grid, &trips, movement, seed));
                (ticks, short, cost) = (ticks.max(run.0), short + run.1, cost + run.2);
                seconds = seconds.min(time);
            }
        });
        println!(
            "| {map} | {agents} | {short} | {ticks} | {:.2} | {:.1} | {:.2} | {:.1} |",
            cost as f64 / SEEDS as f64 / bound,
            seconds * 1e3,
            seconds / yardstick,
            memory.bytes_max as f64 / 1e6,
        );
    }
}

/// The mean, median and worst of some ticks, in microseconds.
fn spread(mut seconds: Vec<f64>) -> (f64, f64, f64) {
    seconds.sort_by(f64::total_cmp);
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    (
        mean * 1e6,
        seconds[seconds.len() / 2] * 1e6,
        seconds[seconds.len() - 1] * 1e6,
    )
}

/// The least time for each tick over identical runs, which leaves out the machine's own hiccups.
fn steadied(mut run: impl FnMut() -> Vec<f64>) -> Vec<f64> {
    let least =
        |one: Vec<f64>, other: Vec<f64>| one.iter().zip(other).map(|(a, b)| a.min(b)).collect();
    (0..3).map(|_| run()).reduce(least).unwrap()
}

/// Moves the player on every tick: a step where one is free, or else a leap out of the pack.
fn run_away(crowd: &mut Crowd, grid: &Grid, player: AgentId, random: &mut Random) {
    let cell = crowd.cell(player).unwrap();
    let mut steps = Direction::STRAIGHT;
    random.shuffle(&mut steps);
    if steps
        .iter()
        .all(|&step| crowd.place(grid, player, cell.step(step)).is_err())
    {
        let mut draw = |side: u32| random.below(side as usize) as i32;
        let mut anywhere =
            std::iter::repeat_with(|| Cell::new(draw(grid.width()), draw(grid.height())));
        anywhere.find(|&to| {
            to != cell
                && grid.connected(cell, to, Movement::FOUR_WAY)
                && crowd.place(grid, player, to).is_ok()
        });
    }
}

fn chase() {
    println!("| Moves | Agents | ns an agent and tick | Worst tick, us |");
    let grid = load("Paris_1_256");
    let start = trips("Paris_1_256", "-random-1", 1)[0].0;
    for (name, movement) in RULES {
        for agents in [100, 1000, 10_000] {
            let (mean, _, worst) = spread(steadied(|| {
                let (mut crowd, mut random) = (Crowd::new(0), Random::new(0));
                let player = crowd.spawn(&grid, start, Behaviour::Manual).unwrap();
                let chaser = Agent::new(Behaviour::chase(player)).movement(movement);
                crowd.scatter(&grid, agents, chaser).unwrap();
                let tick = |_| {
                    run_away(&mut crowd, &grid, player, &mut random);
                    timed(|| crowd.tick(&grid)).1
                };
                (0..500).map(tick).collect()
            }));
            println!(
                "| {name} | {agents} | {:.0} | {worst:.0} |",
                mean * 1e3 / agents as f64
            );
        }
    }
}

/// A crowd under way is given new goals all at once, and is timed for the next 200 ticks.
fn budget() {
    println!(
        "| Moves | Budget | Ticks until all are under way | Median tick, us | Worst, us | Ratio |"
    );
    let (grid, trips) = (load("Paris_1_256"), trips("Paris_1_256", "-random-1", 1000));
    let cases = [
        (0, None),
        (0, Some(20_000)),
        (1, None),
        (1, Some(20_000)),
        (1, Some(500_000)),
    ];
    for ((name, movement), budget) in cases.map(|(rule, budget)| (RULES[rule], budget)) {
        let mut waited = 0;
        let (_, median, worst) = spread(steadied(|| {
            let mut crowd = Crowd::new(0);
            let agent = |goal| Agent::new(Behaviour::GoTo(goal)).movement(movement);
            let ids = Vec::from_iter(
                trips
                    .iter()
                    .map(|trip| crowd.spawn(&grid, trip.0, agent(trip.1)).unwrap()),
            );
            (0..20).for_each(|_| drop(crowd.tick(&grid)));
            crowd.set_budget(budget);
            for (&id, trip) in ids.iter().zip(trips.iter().rev()) {
                crowd.set_behaviour(id, Behaviour::GoTo(trip.1)).unwrap();
            }
            let mut seconds = Vec::new();
            loop {
                let is_waiting = ids
                    .iter()
                    .any(|&id| crowd.status(id) == Some(Status::Planning));
                if !is_waiting && seconds.len() >= 200 {
                    return seconds;
                }
                seconds.push(timed(|| crowd.tick(&grid)).1);
                if is_waiting {
                    waited = seconds.len();
                }
            }
        }));
        println!(
            "| {name} | {budget:?} | {waited} | {median:.0} | {worst:.0} | {:.1} |",
            worst / median
        );
    }
}

/// A tower defence: 2,000 creeps make for a gate, and a tower goes up on every tick.
fn towers() {
    println!("| Moves | Mean tick, us | Worst, us | Creeps through |");
    for (name, movement) in RULES {
        let mut through = 0;
        let (mean, _, worst) = spread(steadied(|| {
            let mut grid = Grid::from_fn(128, 96, |_| true).unwrap();
            let (mut crowd, mut random) = (Crowd::new(0), Random::new(0));
            let (door, gate) = (Cell::new(0, 48), Cell::new(127, 48));
            let creep = Agent::new(Behaviour::GoTo(gate)).movement(movement);
            through = 0;
            let tick = |_| {
                let tower = Cell::new(2 + random.below(124) as i32, random.below(96) as i32);
                grid.set(tower, crowd.occupant(tower).is_some()).unwrap();
                if !grid.connected(door, gate, movement) {
                    grid.set(tower, Cost::OPEN).unwrap();
                }
                crowd
                    .scatter(&grid, 2000 - crowd.len(), creep.clone())
                    .unwrap();
                let (events, seconds) = timed(|| crowd.tick(&grid));
                for event in events {
                    if let Event::Arrived { agent } = event {
                        through += usize::from(crowd.remove(agent).is_some());
                    }
                }
                seconds
            };
            (0..1000).map(tick).collect()
        }));
        println!("| {name} | {mean:.0} | {worst:.0} | {through} |");
    }
}

/// Wanderers on maps from tiny to huge, at one to 40 cells or fewer.
fn sizes() {
    const TICKS: usize = 200;
    println!("| Moves | Side | Agents | ns an agent and tick | Peak MB |");
    for (name, movement) in RULES {
        for (side, agents) in [(16, 6), (256, 1000), (2048, 1000), (2048, 100_000)] {
            let mut random = Random::new(0);
            let grid = Grid::from_fn(side, side, |_| !random.chance(0.15)).unwrap();
            let mut seconds = 0.0;
            let memory = allocation_counter::measure(|| {
                seconds = best_of(if agents > 1000 { 1 } else { 3 }, || {
                    let mut crowd = Crowd::new(0);
                    let agent = Agent::new(Behaviour::wander_within(12)).movement(movement);
                    crowd.scatter(&grid, agents, agent).unwrap();
                    timed(|| (0..TICKS).for_each(|_| drop(crowd.tick(&grid)))).1
                });
            });
            let each = seconds * 1e9 / (agents * TICKS) as f64;
            println!(
                "| {name} | {side} | {agents} | {each:.0} | {:.1} |",
                memory.bytes_max as f64 / 1e6
            );
        }
    }
}
