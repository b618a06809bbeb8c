//! Each behaviour and setting by itself.

use wayfare::crowd::{Agent, Behaviour, Crowd, CrowdError, Event, Status, Stuck};
use wayfare::{Cell, Cost, Direction, Grid, GridError, Movement, Point, Random};

use crate::reference::{Map, SIZES, movements};
use crate::stage::{Stage, four_way, moves};

#[test]
fn a_lone_agent_takes_a_cheapest_path_or_says_that_there_is_none() {
    let (mut random, rules) = (Random::new(0), movements());
    let mut walked = 0;
    for round in 0..900 {
        let (width, height) = SIZES[round % SIZES.len()];
        let dearest = [1, 1, 9][random.below(3)];
        let map = Map::random(&mut random, width, height, dearest);
        let rule = if round % 5 < 2 {
            Movement::FOUR_WAY
        } else {
            rules[random.below(rules.len())]
        };
        let (start, goal) = (map.any_cell(&mut random), map.any_cell(&mut random));
        if map.under(start, rule.size).is_none() {
            continue;
        }
        let least = map.costs_from(start, rule)[map.index(goal).unwrap()];
        let mut stage = Stage::on(map, round as u64);
        let id = stage.spawn(start, Agent::new(Behaviour::GoTo(goal)).movement(rule));
        let mut cost = 0.0;
        while matches!(stage.status(id), Status::Planning | Status::Moving) {
            if let Event::Moved { from, to, .. } = stage.run(1)[0] {
                cost += stage.map.step(from, to, rule).unwrap();
            }
            assert!(cost < least + 1e-6, "round {round}");
        }
        let expected = match stage.map.under(goal, rule.size) {
            None => Status::Stuck(Stuck::GoalBlocked),
            Some(_) if least.is_infinite() => Status::Stuck(Stuck::NoPath),
            Some(_) => Status::Arrived,
        };
        assert_eq!(stage.status(id), expected, "round {round}");
        walked += usize::from(cost > 0.0);
    }
    assert!(walked > 200);
}

#[test]
fn each_of_a_pack_takes_cheapest_steps_while_it_is_clear_of_the_others() {
    let (mut random, mut checked) = (Random::new(0), 0);
    for round in 0..60 {
        let map = Map::random(&mut random, 50, 37, 1);
        let rule = [Movement::FOUR_WAY, Movement::EIGHT_WAY][round % 3 / 2];
        let mut stage = Stage::on(map, round as u64);
        let prey = stage
            .crowd
            .scatter(&stage.grid, 1, Behaviour::Manual)
            .unwrap()[0];
        let goal = stage.cell(prey);
        let costs = stage.map.costs_from(goal, rule);
        // The cheapest way to touch it need not be the cheapest onto it, unless all steps are alike.
        let behaviour = match round % 3 {
            0 => Behaviour::chase(prey),
            _ => Behaviour::go_to(goal),
        };
        let pack = Agent::new(behaviour).movement(rule);
        stage.crowd.scatter(&stage.grid, 6, pack).unwrap();
        for _ in 0..25 {
            let cells = Vec::from_iter(stage.crowd.ids().map(|id| stage.cell(id)));
            let is_clear = |from: Cell| {
                cells
                    .iter()
                    .filter(|cell| cell.distance_squared(from) < 9)
                    .count()
                    == 1
            };
            let cost = |cell: Cell| costs[cell.y as usize * 50 + cell.x as usize];
            for event in stage.run(1) {
                match event {
                    Event::Moved { from, to, .. } if is_clear(from) => {
                        let step = stage.map.step(from, to, rule).unwrap();
                        assert!((cost(from) - cost(to) - step).abs() < 1e-6, "round {round}");
                        checked += 1;
                    }
                    Event::Stuck {
                        agent,
                        reason: Stuck::NoPath,
                    } => assert!(cost(stage.cell(agent)).is_infinite()),
                    _ => {}
                }
            }
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn edits_are_answered_on_the_next_tick() {
    for rule in [Movement::FOUR_WAY, Movement::EIGHT_WAY] {
        let mut stage = Stage::new("a...d...A", 0);
        let agent = stage.put(
            'a',
            Agent::new(Behaviour::GoTo(stage.mark('A'))).movement(rule),
        );
        stage.run(1);
        stage.set(stage.mark('d'), 0);
        assert_eq!(
            stage.run(1),
            [
                Event::Blocked { agent },
                Event::Stuck {
                    agent,
                    reason: Stuck::NoPath
                }
            ]
        );
        stage.set(stage.mark('d'), 1);
        // A wall is built on it, and it steps out on the side of its goal.
        stage.set(stage.cell(agent), 0);
        assert_eq!(
            stage.until(7, |stage| stage.status(agent) == Status::Arrived),
            Some(7)
        );
    }
}

#[test]
fn a_grid_of_another_size_can_be_swapped_in() {
    let (large, small) = (
        Grid::from_fn(40, 40, |_| true).unwrap(),
        Grid::from_fn(5, 5, |_| true).unwrap(),
    );
    let mut crowd = Crowd::new(0);
    let inside = crowd
        .spawn(&large, (0, 0), Behaviour::go_to((30, 0)))
        .unwrap();
    let outside = crowd
        .spawn(&large, (30, 30), Behaviour::chase(inside))
        .unwrap();
    for behaviour in [Behaviour::wander(), Behaviour::Drift] {
        crowd.scatter(&large, 100, behaviour).unwrap();
    }
    (0..3).for_each(|_| drop(crowd.tick(&small)));
    assert_eq!(crowd.status(inside), Some(Status::Stuck(Stuck::GoalOffMap)));
    assert_eq!(crowd.cell(outside), Some(Cell::new(30, 30)));
    assert!((0..80).any(|_| {
        crowd
            .tick(&large)
            .contains(&Event::Arrived { agent: inside })
    }));
}

#[test]
fn a_chaser_catches_once_then_bumps_and_misses_a_removed_target() {
    let mut stage = Stage::new("c..p", 0);
    let target = stage.put('p', Behaviour::Manual);
    let agent = stage.put('c', Behaviour::chase(target));
    let events = stage.run(5);
    let count = |wanted: Event| events.iter().filter(|&&event| event == wanted).count();
    assert_eq!(count(Event::Caught { agent, target }), 1);
    assert_eq!(
        count(Event::Bumped {
            agent,
            other: target
        }),
        3
    );
    stage.crowd.remove(target);
    stage.put('p', Behaviour::Manual);
    stage.run(1);
    assert_eq!(stage.status(agent), Status::Stuck(Stuck::TargetGone));
}

#[test]
fn nobody_is_caught_through_a_corner_that_the_rule_closes() {
    for (rule, status) in [
        (Movement::ROGUELIKE, Status::Caught),
        (Movement::EIGHT_WAY, Status::Stuck(Stuck::NoPath)),
    ] {
        let mut stage = Stage::new("c# #p", 0);
        let player = stage.put('p', Behaviour::Manual);
        let chaser = stage.put('c', Agent::new(Behaviour::chase(player)).movement(rule));
        assert!(stage.reaches(chaser, status, 1));
    }
}

#[test]
fn a_chaser_with_sight_searches_where_it_last_saw_its_target() {
    let mut stage = Stage::new("c.........p.. ############# h............", 0);
    let target = stage.put('h', Behaviour::Manual);
    let agent = stage.put('c', Agent::new(Behaviour::chase(target)).sight(12));
    assert_eq!(moves(&stage.run(5)), 0);
    stage
        .crowd
        .place(&stage.grid, target, stage.mark('p'))
        .unwrap();
    assert!(stage.run(1).contains(&Event::Spotted { agent, target }));
    stage
        .crowd
        .place(&stage.grid, target, stage.mark('h'))
        .unwrap();
    assert!(stage.run(1).contains(&Event::Lost { agent, target }));
    assert_eq!(
        stage.until(8, |stage| stage.cell(agent) == stage.mark('p')),
        Some(8)
    );
    assert!(moves(&stage.run(40)) >= 3);
    assert_eq!(stage.status(agent), Status::Idle);
}

#[test]
fn prey_runs_past_its_pursuer_rather_than_into_a_corner() {
    let row = ".".repeat(34);
    let mut stage = Stage::new(&format!("......{row} .f.t..{row} ......{row}"), 0);
    let threat = stage.put('t', Behaviour::Manual);
    let prey = stage.put('f', Behaviour::flee(threat, 25));
    stage.run(40);
    assert!(stage.cell(prey).x >= 25);
    assert_eq!(stage.status(prey), Status::Idle);
}

#[test]
fn an_archer_keeps_its_distance_from_either_side() {
    for start in [21, 39] {
        let mut stage = Stage::open(40, 21, 0);
        let target = stage.spawn((20, 10), Behaviour::Manual);
        let archer = stage.spawn((start, 10), Behaviour::keep_distance(target, 5, 6));
        stage.run(20);
        let offset = stage.cell(archer) - stage.cell(target);
        assert_eq!(
            offset.x.abs().max(offset.y.abs()),
            if start == 21 { 5 } else { 6 }
        );
        assert_eq!(moves(&stage.run(5)), 0);
    }
}

#[test]
fn a_patrol_visits_its_stops_in_turn_and_skips_a_sealed_one() {
    let mut stage = Stage::new("gA..B#D ....C##", 0);
    stage.put(
        'g',
        Behaviour::patrol(['A', 'B', 'D', 'C'].map(|letter| stage.mark(letter))),
    );
    let events = stage.run(18);
    let arrivals = events.windows(2).filter_map(|pair| match pair {
        &[Event::Moved { to, .. }, Event::Arrived { .. }] => Some(to),
        _ => None,
    });
    assert!(arrivals.eq("ABCABCA".chars().map(|letter| stage.mark(letter))));
}

#[test]
fn a_wanderer_keeps_near_home_and_moves_even_in_a_small_room() {
    let mut stage = Stage::open(300, 300, 0);
    let homely = stage.spawn((100, 100), Behaviour::wander_within(3));
    stage.spawn((0, 0), Behaviour::wander());
    (0..3).for_each(|along| {
        [(2, along), (along, 2)]
            .into_iter()
            .for_each(|cell| stage.set(cell, 0))
    });
    for _ in 0..100 {
        assert!(moves(&stage.run(1)) >= 1);
        assert!(stage.cell(homely).distance_squared(Cell::new(100, 100)) <= 18);
    }
    assert!(moves(&stage.run(50)) > 90);
}

#[test]
fn speeds_are_kept_exactly_and_drawn_smoothly() {
    for (speed, steps) in [
        (1.0, 60),
        (0.5, 30),
        (1.0 / 3.0, 20),
        (0.4, 24),
        (0.1, 6),
        (0.0, 0),
    ] {
        let mut stage = Stage::open(70, 1, 0);
        let id = stage.spawn((0, 0), Agent::new(Behaviour::go_to((69, 0))).speed(speed));
        let mut drawn = Point::new(0.5, 0.5);
        for _ in 0..60 {
            stage.run(1);
            assert!(stage.crowd.position(id, 0.0).unwrap().distance(drawn) < 1e-4);
            let next = stage.crowd.position(id, 1.0).unwrap();
            assert!((speed * 0.8..=speed * 1.3).contains(&(next.x - drawn.x)));
            drawn = next;
        }
        assert_eq!(stage.cell(id).x, steps);
    }
}

#[test]
fn mud_slows_only_those_whom_cost_slows() {
    let mut stage = Stage::new("a.44.A ###### b.44.B", 0);
    let wader = stage.put(
        'a',
        Agent::new(Behaviour::GoTo(stage.mark('A'))).slowed_by_cost(),
    );
    let skater = stage.send('b');
    assert!(stage.reaches(skater, Status::Arrived, 5));
    assert_eq!(
        stage.until(9, |stage| stage.status(wader) == Status::Arrived),
        Some(6)
    );
}

#[test]
fn one_that_does_not_act_is_never_pushed() {
    let mut stage = Stage::open(60, 1, 0);
    let snail = stage.spawn((1, 0), Agent::default().speed(0.25));
    stage.spawn((0, 0), Behaviour::go_to((50, 0)));
    stage.run(40);
    assert_eq!(stage.cell(snail).x, 11);
}

#[test]
fn steered_agents_go_first_together_and_push_nobody() {
    let mut stage = Stage::new("abc.i", 0);
    let line = ['a', 'b', 'c'].map(|letter| stage.put(letter, Behaviour::Manual));
    let idler = stage.put('i', Behaviour::Idle);
    for expected in [3, 0] {
        line.iter()
            .for_each(|&id| stage.crowd.steer(id, Direction::East).unwrap());
        let events = stage.run(1);
        assert_eq!(moves(&events), expected);
        assert_eq!(
            events.contains(&Event::Bumped {
                agent: line[2],
                other: idler
            }),
            expected == 0
        );
    }
}

#[test]
fn prices_open_doors_for_some_and_can_be_changed() {
    let grid = Grid::from_fn(5, 2, |cell| cell.x != 2).unwrap();
    let mut crowd = Crowd::new(0);
    let walker = |y| four_way(Behaviour::go_to((4, y)));
    assert_eq!(
        crowd.spawn(&grid, (0, 0), walker(0).price(7)),
        Err(CrowdError::NoPrice(7))
    );
    crowd.set_price(7, |_, cost| cost);
    let keyholder = crowd.spawn(&grid, (0, 0), walker(0).price(7)).unwrap();
    let other = crowd.spawn(&grid, (0, 1), walker(1)).unwrap();
    crowd.tick(&grid);
    assert_eq!(crowd.status(keyholder), Some(Status::Stuck(Stuck::NoPath)));
    crowd.set_price(7, |cell, cost| {
        if cell == Cell::new(2, 0) {
            Cost::OPEN
        } else {
            cost
        }
    });
    (0..4).for_each(|_| drop(crowd.tick(&grid)));
    assert_eq!(crowd.status(keyholder), Some(Status::Arrived));
    assert_eq!(crowd.status(other), Some(Status::Stuck(Stuck::NoPath)));
}

#[test]
fn bad_calls_are_refused_by_name() {
    let Stage {
        mut crowd, grid, ..
    } = Stage::new("..# ...", 0);
    let id = crowd
        .spawn(&grid, (1, 1), Agent::default().tag(42))
        .unwrap();
    let mut refusal =
        |cell: (i32, i32), agent: Agent| crowd.spawn(&grid, cell, agent).unwrap_err().to_string();
    let sized = |size| {
        Agent::default().movement(Movement {
            size,
            ..Movement::default()
        })
    };
    assert_eq!(refusal((3, 0), sized(1)), "3,0 is off the map");
    assert_eq!(refusal((2, 0), sized(1)), "the agent does not fit at 2,0");
    assert_eq!(refusal((0, 0), sized(2)), "1,1 is taken by agent 0");
    assert_eq!(
        refusal((0, 0), sized(0)),
        GridError::BodySize(0).to_string()
    );
    assert_eq!(
        refusal((0, 0), sized(1).speed(f32::NAN)),
        "an agent's speed must be from 0 to 1, not NaN"
    );
    assert_eq!(
        crowd.scatter(&grid, usize::MAX, Behaviour::Idle),
        Err(CrowdError::Full)
    );
    assert_eq!(
        crowd.set_behaviour(id, Behaviour::chase(id)),
        Err(CrowdError::OwnTarget(id))
    );
    assert_eq!(crowd.remove(id).map(|agent| agent.tag), Some(42));
    let heir = crowd.spawn(&grid, (1, 1), Behaviour::Idle).unwrap();
    assert_eq!((heir.index(), crowd.cell(id)), (id.index(), None));
    assert_eq!(
        crowd.steer(id, Direction::North),
        Err(CrowdError::NoSuchAgent(id))
    );
}

#[test]
fn a_position_never_jumps_when_the_speed_changes() {
    let mut stage = Stage::open(600, 1, 0);
    let id = stage.spawn((0, 0), Behaviour::go_to((599, 0)));
    let (mut random, mut drawn) = (wayfare::Random::new(1), 0.5);
    for _ in 0..1000 {
        stage.run(1);
        // The game may change it at any moment between two ticks.
        for share in [0.0, 0.5, 1.0] {
            if random.chance(0.1) {
                let speed = *random.pick(&[0.0, 0.03, 0.1, 0.25, 0.7, 1.0]).unwrap();
                stage.crowd.set_speed(id, speed).unwrap();
            }
            let x = stage.crowd.position(id, share).unwrap().x;
            let most = if share == 0.0 { 0.0 } else { 0.5 };
            assert!(
                (-1e-3..most + 1e-3).contains(&(x - drawn)),
                "{drawn} to {x}"
            );
            drawn = x;
        }
    }
    assert!(drawn > 200.0 && stage.crowd.set_speed(id, 2.0).is_err());
}
