//! Times crowds, with one array BFS an agent as the yardstick. See docs/speed.md.

#[path = "fields/plain.rs"]
#[expect(dead_code, reason = "only its breadth-first search is needed")]
mod plain;

use plain::Plain;
use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event, Status};
use wayfare::{Cell, Cost, Direction, Grid, Movement, Random};
use wayfare_bench::{data, timed};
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
    let parts: [(&str, fn()); 6] = [
        ("goals", goals),
        ("rules", rules),
        ("chase", chase),
        ("budget", budget),
        ("towers", towers),
        ("sizes", sizes),
    ];
    for (name, part) in parts {
        if only.as_deref().is_none_or(|only| only == name) {
            println!("\n{name}\n");
            part();
        }
    }
}

fn heading(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("|{}", " --- |".repeat(columns.len()));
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

/// What came of running a scenario until all had arrived.
#[derive(Default)]
struct Delivery {
    ticks: u64,
    /// The mean over the seeds of the sum of the ticks at which each agent last arrived.
    cost: f64,
    /// The least over the seeds, of the whole run and of its longest tick.
    seconds: f64,
    worst_tick: f64,
    megabytes: f64,
}

fn deliver(grid: &Grid, trips: &[(Cell, Cell)], movement: Movement, seeds: u64) -> Delivery {
    let mut all = Delivery {
        seconds: f64::INFINITY,
        worst_tick: f64::INFINITY,
        ..Delivery::default()
    };
    let mut run = |seed| {
        let (mut crowd, mut seconds) = timed(|| {
            let mut crowd = Crowd::new(seed);
            for &(start, goal) in trips {
                let agent = Agent::new(Behaviour::GoTo(goal)).movement(movement);
                crowd.spawn(grid, start, agent).unwrap();
            }
            crowd
        });
        let mut short = trips.iter().filter(|(start, goal)| start != goal).count();
        let (mut last_steps, mut worst) = (vec![0; trips.len()], 0.0);
        while short > 0 {
            assert!(crowd.ticks() < 10_000, "{short} never arrive");
            let (events, time) = timed(|| crowd.tick(grid));
            (seconds, worst) = (seconds + time, time.max(worst));
            for event in &events {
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
        all.ticks = all.ticks.max(crowd.ticks());
        all.cost += last_steps.iter().sum::<u64>() as f64 / seeds as f64;
        (all.seconds, all.worst_tick) = (all.seconds.min(seconds), all.worst_tick.min(worst));
    };
    let memory = allocation_counter::measure(|| (0..seeds).for_each(&mut run));
    all.megabytes = memory.bytes_max as f64 / 1e6;
    all
}

/// Agents with goals of their own, with 4-way steps. Cost is against the sum of their distances.
fn goals() {
    heading(&[
        "4-way",
        "Agents",
        "Ticks",
        "Cost",
        "ms",
        "Worst tick, ms",
        "BFS runs an agent",
        "MB",
    ]);
    for (map, suffix, agents) in SCENARIOS {
        let (grid, trips) = (load(map), trips(map, suffix, agents));
        let mut plain = Plain::new(&grid);
        let distances = trips.iter().map(|trip| plain.breadth_first(trip.1, trip.0));
        let (bound, yardstick) = timed(|| distances.sum::<f64>());
        let run = deliver(&grid, &trips, Movement::FOUR_WAY, 3);
        println!(
            "| {map} | {agents} | {} | {:.2} | {:.1} | {:.1} | {:.1} | {:.1} |",
            run.ticks,
            run.cost / bound,
            run.seconds * 1e3,
            run.worst_tick * 1e3,
            run.seconds / yardstick,
            run.megabytes,
        );
    }
}

/// The same under each rule, and over ground that costs 1 to 5 at random.
fn rules() {
    heading(&[
        "ms (worst tick, ms), MB",
        "4-way",
        "8-way",
        "4-way, weighted",
        "8-way, weighted",
    ]);
    for &(map, suffix, agents) in &SCENARIOS[..6] {
        let (even, trips, mut random) = (load(map), trips(map, suffix, agents), Random::new(0));
        let cost = |cell| even.cost(cell).plus(random.below(5) as u8);
        let weighted = Grid::from_fn(even.width(), even.height(), cost).unwrap();
        print!("| {map} |");
        for grid in [&even, &weighted] {
            for (_, movement) in RULES {
                let run = deliver(grid, &trips, movement, if agents > 1000 { 1 } else { 3 });
                let (whole, worst) = (run.seconds * 1e3, run.worst_tick * 1e3);
                print!(" {whole:.0} ({worst:.1}), {:.1} |", run.megabytes);
            }
        }
        println!();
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
    heading(&[
        "ns an agent and tick (worst tick, ms)",
        "100",
        "1,000",
        "10,000",
    ]);
    let grid = load("Paris_1_256");
    let start = trips("Paris_1_256", "-random-1", 1)[0].0;
    for (name, movement) in RULES {
        print!("| {name} |");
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
            print!(" {:.0} ({:.1}) |", mean * 1e3 / agents as f64, worst / 1e3);
        }
        println!();
    }
}

/// A crowd under way is given new goals all at once, and is timed for the next 200 ticks.
fn budget() {
    heading(&[
        "Moves",
        "Budget",
        "Ticks until all are under way",
        "Median tick, ms",
        "Worst, ms",
    ]);
    let (grid, trips) = (load("Paris_1_256"), trips("Paris_1_256", "-random-1", 1000));
    let budgets = |tight| [("none", Some(None)), ("default", None), tight];
    let four_way = budgets(("14,000", Some(Some(14_000)))).map(|budget| (RULES[0], budget));
    let eight_way = budgets(("40,000", Some(Some(40_000)))).map(|budget| (RULES[1], budget));
    for ((name, movement), (label, budget)) in four_way.into_iter().chain(eight_way) {
        let mut waited = 0;
        let (_, median, worst) = spread(steadied(|| {
            let mut crowd = Crowd::new(0);
            let agent = |goal| Agent::new(Behaviour::GoTo(goal)).movement(movement);
            let ids = Vec::from_iter(
                trips
                    .iter()
                    .map(|trip| crowd.spawn(&grid, trip.0, agent(trip.1)).unwrap()),
            );
            (0..40).for_each(|_| drop(crowd.tick(&grid)));
            if let Some(budget) = budget {
                crowd.set_budget(budget);
            }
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
            "| {name} | {label} | {waited} | {:.3} | {:.3} |",
            median / 1e3,
            worst / 1e3
        );
    }
}

/// A tower defence: 2,000 creeps make for a gate, and a tower goes up on every tick.
fn towers() {
    heading(&["Moves", "Mean tick, µs", "Worst, µs", "Creeps through"]);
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

/// Wanderers, and agents that make for four goals, among pillars on maps from tiny to huge.
fn sizes() {
    const TICKS: usize = 60;
    heading(&[
        "ns an agent and tick (worst tick, ms), MB",
        "Agents",
        "Wander, 4-way",
        "Wander, 8-way",
        "Four goals, 8-way",
    ]);
    for (side, agents) in [
        (16, 8),
        (512, 12),
        (200, 1000),
        (640, 10_000),
        (2048, 100_000),
    ] {
        let mut random = Random::new(0);
        let grid = Grid::from_fn(side, side, |_| !random.chance(0.15)).unwrap();
        let open = Vec::from_iter(grid.cells().filter(|&cell| grid.is_open(cell)));
        let goals = [(); 4].map(|()| Behaviour::GoTo(*random.pick(&open).unwrap()));
        let wander = [(); 4].map(|()| Behaviour::wander_within(12));
        print!("| {side} x {side} | {agents} |");
        for (behaviours, (_, movement)) in
            [(&wander, RULES[0]), (&wander, RULES[1]), (&goals, RULES[1])]
        {
            let run = || {
                let mut crowd = Crowd::new(0);
                for behaviour in behaviours {
                    let agent = Agent::new(behaviour.clone()).movement(movement);
                    crowd.scatter(&grid, agents / 4, agent).unwrap();
                }
                Vec::from_iter((0..TICKS).map(|_| timed(|| crowd.tick(&grid)).1))
            };
            let mut seconds = Vec::new();
            let memory = allocation_counter::measure(|| {
                seconds = if agents > 10_000 {
                    run()
                } else {
                    steadied(run)
                };
            });
            let (mean, _, worst) = spread(seconds);
            let (each, megabytes) = (mean * 1e3 / agents as f64, memory.bytes_max as f64 / 1e6);
            print!(" {each:.0} ({:.2}), {megabytes:.1} |", worst / 1e3);
        }
        println!();
    }
}
