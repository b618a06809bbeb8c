//! Making way, getting out of dead ends, and coming to rest.

use std::collections::BTreeSet;

use wayfare::crowd::{Agent, Behaviour, Crowd, Event, Status, Stuck};
use wayfare::{Cell, Grid, Movement, Random};

use crate::reference::Map;
use crate::stage::{Stage, four_way, moves};

/// A random tree of cells, with now and then a loop.
fn warren(random: &mut Random, side: i32, cells: usize) -> (Map, Vec<Cell>) {
    let mut map = Map {
        width: side,
        height: side,
        costs: vec![0; (side * side) as usize],
    };
    let mut open = vec![Cell::new(side / 2, side / 2)];
    map.set(open[0], 1);
    while open.len() < cells {
        let cell = map.any_cell(random);
        let touching = open
            .iter()
            .filter(|other| other.distance_squared(cell) == 1)
            .count();
        if !open.contains(&cell) && (touching == 1 || (touching > 1 && random.chance(0.03))) {
            map.set(cell, 1);
            open.push(cell);
        }
    }
    (map, open)
}

/// Every arrangement that moving one agent at a time can lead to.
fn arrangements(map: &Map, open: &[Cell], starts: &[Cell], rule: Movement) -> BTreeSet<Vec<Cell>> {
    let mut seen = BTreeSet::from([starts.to_vec()]);
    let mut stack = vec![starts.to_vec()];
    while let Some(cells) = stack.pop() {
        for agent in 0..cells.len() {
            for &to in open
                .iter()
                .filter(|&&to| !cells.contains(&to) && map.step(cells[agent], to, rule).is_some())
            {
                let mut next = cells.clone();
                next[agent] = to;
                if seen.insert(next.clone()) {
                    stack.push(next);
                }
            }
        }
    }
    seen
}

fn stage_for(map: &Map, starts: &[Cell], goals: &[Cell], rule: Movement, seed: u64) -> Stage {
    let mut stage = Stage::on(map.clone(), seed);
    for (&start, &goal) in starts.iter().zip(goals) {
        stage.spawn(start, Agent::new(Behaviour::GoTo(goal)).movement(rule));
    }
    stage
}

#[test]
fn small_puzzles_are_solved_if_they_can_be_and_reported_if_not() {
    let (mut solvable, mut reported) = (0, 0);
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let cells = 4 + random.below(7);
        let (map, mut open) = warren(&mut random, 5, cells);
        let agents = (2 + random.below(4)).min(cells - 1);
        let rule = [Movement::FOUR_WAY, Movement::FOUR_WAY, Movement::ROGUELIKE][random.below(3)];
        let [starts, goals] = [(); 2].map(|()| {
            random.shuffle(&mut open);
            open[..agents].to_vec()
        });
        let mut stage = stage_for(&map, &starts, &goals, rule, seed);
        if arrangements(&map, &open, &starts, rule).contains(&goals) {
            solvable += 1;
            assert!(
                stage.delivers(1500),
                "seed {seed}: {map:?} {starts:?} {goals:?}"
            );
        } else {
            // Turning a full ring at once can solve some that single steps cannot.
            let is_over = |stage: &Stage| {
                let mut statuses = stage.crowd.ids().map(|id| stage.status(id));
                statuses.clone().all(|status| status == Status::Arrived)
                    || statuses.any(|status| status == Status::Stuck(Stuck::Jammed))
            };
            assert!(
                stage.until(400, is_over).is_some(),
                "seed {seed}: {map:?} {starts:?} {goals:?}"
            );
            reported += 1;
        }
    }
    assert!(solvable > 150 && reported > 50, "{solvable} and {reported}");
}

#[test]
fn crowded_warrens_are_solved() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let cells = 25 + random.below(50);
        let (map, mut open) = warren(&mut random, 13, cells);
        random.shuffle(&mut open);
        let starts = open[..cells / 2].to_vec();
        // Goals that a long random shuffle has reached can be reached.
        let mut goals = starts.clone();
        for _ in 0..60_000 {
            let agent = random.below(goals.len());
            let to = goals[agent].step(wayfare::Direction::STRAIGHT[random.below(4)]);
            if map.under(to, 1).is_some() && !goals.contains(&to) {
                goals[agent] = to;
            }
        }
        let mut stage = stage_for(&map, &starts, &goals, Movement::FOUR_WAY, seed);
        assert!(stage.delivers(3000), "seed {seed}");
    }
}

#[test]
fn a_long_dead_end_is_turned_inside_out() {
    let (row, wall) = (".".repeat(64), format!("....{}", "#".repeat(60)));
    let mut stage = Stage::new(&format!("{wall} {row} {wall}"), 0);
    for agent in 0..8 {
        stage.spawn((56 + agent, 1), four_way(Behaviour::go_to((63 - agent, 1))));
    }
    assert!(stage.delivers(4000));
}

#[test]
fn bystanders_make_way_and_guards_come_back() {
    let mut stage = Stage::new("a..g..i.A ####.####", 0);
    let guard = stage.put('g', Behaviour::Hold);
    stage.put('i', Behaviour::Idle);
    stage.send('a');
    assert!(stage.delivers(200));
    assert_eq!(stage.cell(guard), stage.mark('g'));
}

#[test]
fn a_guard_gives_its_post_up_to_one_whose_goal_it_is() {
    let mut stage = Stage::new("a..A. .....", 0);
    let guard = stage.put('A', Behaviour::Hold);
    let visitor = stage.send('a');
    stage.run(10);
    assert_eq!(moves(&stage.run(10)), 0);
    assert_eq!(stage.status(visitor), Status::Arrived);
    stage.crowd.remove(visitor);
    stage.run(2);
    assert_eq!(stage.cell(guard), stage.mark('A'));
}

#[test]
fn those_who_cannot_be_pushed_are_walked_round() {
    let fixtures = [
        Agent::new(Behaviour::Hold).immovable(),
        Behaviour::Manual.into(),
        Agent::default().speed(0.0),
    ];
    for fixture in fixtures {
        let mut stage = Stage::new("a..x..A .#####. .#####. .......", 0);
        let fixture = stage.put('x', fixture);
        let walker = stage.send('a');
        assert!(stage.reaches(walker, Status::Arrived, 30));
        assert_eq!(stage.cell(fixture), stage.mark('x'));
    }
}

#[test]
fn a_barred_door_is_reported_and_then_used() {
    let mut stage = Stage::new("ab.x..AB", 0);
    let player = stage.put('x', Behaviour::Manual);
    let walkers = [stage.send('b'), stage.send('a')];
    let events = stage.run(120);
    for agent in walkers {
        let stuck = Event::Stuck {
            agent,
            reason: Stuck::Jammed,
        };
        assert_eq!(events.iter().filter(|&&event| event == stuck).count(), 1);
    }
    stage.crowd.remove(player);
    assert!(stage.delivers(30));
}

#[test]
fn immovable_and_slow_travellers_still_pass_each_other() {
    let kinds: [fn(Agent) -> Agent; 3] = [
        Agent::immovable,
        |agent| agent.speed(0.3),
        |agent| agent.chance(0.5),
    ];
    for (seed, kind) in (0..).zip(kinds.repeat(4)) {
        for map in [
            "aB.......Ab #######.###",
            "........... aB.......Ab ...........",
        ] {
            let mut stage = Stage::new(map, seed);
            for (start, goal) in [('a', 'A'), ('b', 'B')] {
                stage.put(start, kind(four_way(Behaviour::GoTo(stage.mark(goal)))));
            }
            assert!(stage.delivers(300), "seed {seed} on {map}");
        }
    }
}

#[test]
fn large_bodies_pass_in_the_open_and_report_a_tight_corridor() {
    for (seed, rule) in (0..).zip([Movement::FOUR_WAY, Movement::EIGHT_WAY].repeat(3)) {
        for sizes in [[2, 2], [3, 1], [3, 2], [4, 4]] {
            let mut stage = Stage::open(30, 14, seed);
            for (size, (start, goal)) in sizes.into_iter().zip([(0, 25), (25, 0)]) {
                stage.spawn(
                    (start, 5),
                    Agent::new(Behaviour::go_to((goal, 5))).movement(Movement { size, ..rule }),
                );
            }
            assert!(stage.delivers(90), "seed {seed}, {sizes:?}");
        }
    }
    let mut stage = Stage::open(12, 3, 0);
    let ogre = |goal| {
        Agent::new(Behaviour::go_to((goal, 0))).movement(Movement {
            size: 2,
            ..Movement::default()
        })
    };
    let ogres = [stage.spawn((0, 0), ogre(10)), stage.spawn((10, 0), ogre(0))];
    let is_reported = |stage: &Stage| {
        ogres
            .iter()
            .any(|&id| stage.status(id) == Status::Stuck(Stuck::Jammed))
    };
    assert!(stage.until(150, is_reported).is_some());
}

#[test]
fn a_crowd_settles_closely_round_a_shared_target() {
    for (seed, rule) in
        (0..).zip([Movement::FOUR_WAY, Movement::EIGHT_WAY, Movement::ROGUELIKE].repeat(2))
    {
        let mut stage = Stage::open(60, 31, seed);
        let centre = Cell::new(40, 15);
        let behaviour = match seed < 3 {
            true => Behaviour::GoTo(centre),
            false => Behaviour::chase(stage.spawn(centre, Behaviour::Manual)),
        };
        // All come from one side, and have to get round to the other.
        let cells = (0..120).map(|agent| (agent % 20, 12 + agent / 20));
        let ids = Vec::from_iter(
            cells.map(|cell| stage.spawn(cell, Agent::new(behaviour.clone()).movement(rule))),
        );
        stage.run(250);
        assert_eq!(moves(&stage.run(10)), 0, "seed {seed}");
        for id in ids {
            assert!(matches!(
                stage.status(id),
                Status::Arrived | Status::Caught | Status::Settled
            ));
            assert!(stage.cell(id).distance_squared(centre) <= 81, "seed {seed}");
        }
    }
}

#[test]
fn crowds_come_to_rest_on_any_ground() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut stage = Stage::on(
            Map::random(&mut random, 24, 20, [1, 9][seed as usize % 2]),
            seed,
        );
        let rules = crate::reference::movements();
        let goals = [(); 3].map(|()| stage.map.any_cell(&mut random));
        let behaviour = if seed % 3 == 0 {
            Behaviour::go_to_any(goals)
        } else {
            Behaviour::GoTo(goals[0])
        };
        let agent = Agent::new(behaviour).movement(rules[random.below(12)]);
        stage.crowd.scatter(&stage.grid, 60, agent).unwrap();
        stage.run(300);
        assert_eq!(moves(&stage.run(20)), 0, "seed {seed}");
        assert!(
            stage
                .crowd
                .ids()
                .all(|id| stage.status(id) != Status::Moving),
            "seed {seed}"
        );
    }
}

#[test]
fn a_party_fills_the_cells_that_it_is_sent_to() {
    let mut stage = Stage::open(30, 9, 0);
    let area = Behaviour::go_to_any((0..16).map(|cell| (24 + cell % 4, 3 + cell / 4)));
    for x in 0..16 {
        stage.spawn((x, 4), area.clone());
    }
    assert!(stage.delivers(150));
}

#[test]
fn a_huddle_lets_a_stranger_through() {
    let mut stage = Stage::new("#.......# a...G...A #.......#", 0);
    let stranger = stage.put('a', Behaviour::Manual);
    stage
        .crowd
        .scatter(&stage.grid, 12, Behaviour::GoTo(stage.mark('G')))
        .unwrap();
    stage.run(40);
    stage
        .crowd
        .set_behaviour(stranger, Behaviour::GoTo(stage.mark('A')))
        .unwrap();
    assert!(stage.reaches(stranger, Status::Arrived, 20));
}

/// Sends large and small agents with one goal through a gap that just fits, and removes each as it
/// arrives. Gives how many are left.
fn left_behind_a_gap(seed: u64, sizes: &[u8], speed: f32, movement: Movement) -> usize {
    let mut stage = Stage::open(16, 10, seed);
    (0..10)
        .filter(|y| !(4..6).contains(y))
        .for_each(|y| stage.set((8, y), 0));
    let mut random = Random::new(seed);
    for &size in sizes {
        let agent = Agent::new(Behaviour::go_to((14, 4))).speed(speed);
        let agent = agent.movement(Movement { size, ..movement });
        let mut cells =
            std::iter::repeat_with(|| (random.below(8) as i32, random.below(10) as i32));
        cells.find(|&cell| stage.crowd.spawn(&stage.grid, cell, agent.clone()).is_ok());
    }
    while !stage.crowd.is_empty() && stage.crowd.ticks() < 1500 {
        for event in stage.run(1) {
            if let Event::Arrived { agent } = event {
                stage.crowd.remove(agent);
            }
        }
    }
    stage.crowd.len()
}

#[test]
fn large_bodies_with_one_goal_do_not_wedge_each_other_or_small_ones() {
    let mut failures = Vec::new();
    for (large, small) in [(2, 0), (4, 0), (1, 10), (3, 10)] {
        let sizes = [vec![2; large], vec![1; small]].concat();
        for seed in 0..32 {
            let speed = [1.0, 0.25][seed as usize % 2];
            let movement = [Movement::EIGHT_WAY, Movement::FOUR_WAY][seed as usize / 2 % 2];
            if left_behind_a_gap(seed, &sizes, speed, movement) > 0 {
                failures.push((large, small, seed));
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn a_long_queue_that_moves_is_no_jam() {
    let grid = Grid::from_fn(70, 50, |cell| cell.x != 60 || cell.y == 25).unwrap();
    let mut crowd = Crowd::new(0);
    for cell in (0..1000).map(|number| (number / 50 * 2, number % 50)) {
        crowd
            .spawn(&grid, cell, Behaviour::go_to((69, 25)))
            .unwrap();
    }
    while !crowd.is_empty() {
        for event in crowd.tick(&grid) {
            match event {
                Event::Arrived { agent } => drop(crowd.remove(agent)),
                event => assert!(!matches!(event, Event::Stuck { .. }), "{event:?}"),
            }
        }
        assert!(crowd.ticks() < 3000);
    }
}
