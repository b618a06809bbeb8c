//! The faults of textbook chasers and roguelike monsters, each shown to be absent.

use std::collections::BTreeSet;

use wayfare::crowd::{Agent, Behaviour, CrowdError, Event, Order, Status, Stuck};
use wayfare::{Cell, Direction, Movement, Random};

use crate::reference::Map;
use crate::stage::{Stage, moves};

fn classic(behaviour: Behaviour) -> Agent {
    Agent::new(behaviour).movement(Movement::ROGUELIKE)
}

fn monster(behaviour: Behaviour) -> Agent {
    classic(behaviour).chance(0.6).immovable()
}

/// The order in which a greedy chaser tries steps, found by walling off each that it takes.
fn steps_tried(order: Order, target: (i32, i32)) -> Vec<(i32, i32)> {
    let mut stage = Stage::open(21, 21, 0);
    let centre = Cell::new(10, 10);
    let chaser = stage.spawn(
        centre,
        classic(Behaviour::greedy(centre + target.into(), order)),
    );
    let step = |_| {
        stage.run(1);
        let to = stage.cell(chaser);
        stage.crowd.place(&stage.grid, chaser, centre).unwrap();
        stage.set(to, 0);
        (to.x - centre.x, to.y - centre.y)
    };
    (0..8).map(step).collect()
}

#[test]
fn greedy_chasers_keep_to_their_orders() {
    assert_eq!(
        steps_tried(Order::Mirror, (7, -3)),
        [
            (1, -1),
            (1, 0),
            (0, -1),
            (-1, -1),
            (1, 1),
            (0, 1),
            (-1, 0),
            (-1, 1)
        ]
    );
    assert_eq!(
        steps_tried(Order::Turn, (0, -5)),
        [
            (0, -1),
            (-1, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (1, 1),
            (0, 1)
        ]
    );
}

#[test]
fn a_target_in_line_does_not_freeze_the_mirror_order() {
    for target in [(6, 0), (0, 6), (-6, 0), (0, -6)] {
        let tried = steps_tried(Order::Mirror, target);
        assert_eq!(tried, steps_tried(Order::Turn, target));
        assert_eq!(BTreeSet::from_iter(tried).len(), 8);
    }
}

#[test]
fn a_looping_chaser_says_so_and_can_fall_back_on_a_path() {
    let wall = "......#####...... ".repeat(30);
    for (fall_back, quarry) in [false, true].into_iter().flat_map(|fall_back| {
        [
            (fall_back, Behaviour::Manual),
            (fall_back, Behaviour::Drift),
        ]
    }) {
        let mut stage = Stage::new(&(wall.clone() + "................."), 0);
        let target = stage.spawn((14, 3), classic(quarry)).into();
        let chaser = stage.spawn(
            (1, 3),
            classic(Behaviour::Greedy {
                target,
                order: Order::Turn,
                fall_back,
            }),
        );
        assert!(stage.reaches(chaser, Status::Stuck(Stuck::Looping), 100));
        assert_eq!(stage.reaches(chaser, Status::Caught, 100), fall_back);
    }
}

#[test]
fn a_chaser_behind_a_long_wall_is_looping_however_its_target_drifts() {
    let map = ".........#......... ".repeat(60);
    for seed in 0..36 {
        let rule = [Movement::ROGUELIKE, Movement::EIGHT_WAY, Movement::FOUR_WAY][seed % 3];
        let order = [Order::Turn, Order::Mirror][seed % 2];
        let mut stage = Stage::new(map.trim(), seed as u64);
        let target = stage.spawn((14, 30), classic(Behaviour::Drift));
        let greedy = classic(Behaviour::greedy(target, order)).movement(rule);
        let chaser = stage.spawn((1, 30), greedy);
        let is_looping = stage.reaches(chaser, Status::Stuck(Stuck::Looping), 150);
        assert!(is_looping, "seed {seed}");
    }
}

#[test]
fn a_chaser_that_trails_a_runner_is_not_looping() {
    let mut stage = Stage::open(200, 3, 0);
    let runner = stage.spawn((5, 1), Behaviour::go_to((199, 1)));
    stage.spawn(
        (0, 1),
        classic(Behaviour::greedy(runner, Order::Turn)).speed(0.5),
    );
    assert!(
        !stage
            .run(190)
            .iter()
            .any(|event| matches!(event, Event::Stuck { .. }))
    );
}

#[test]
fn a_drifting_target_minds_walls_and_takes_all_nine_steps() {
    let mut stage = Stage::new("..#.. .d... ...#. #....", 0);
    let target = stage.put('d', classic(Behaviour::Drift));
    let step = |_| {
        let from = stage.cell(target);
        stage.run(1);
        stage.cell(target) - from
    };
    assert_eq!(BTreeSet::from_iter((0..300).map(step)).len(), 9);
}

#[test]
fn a_ring_of_chasers_closes_in() {
    let mut stage = Stage::open(30, 30, 0);
    let ring = [(0, 0), (29, 0), (29, 29), (0, 29)]
        .map(|cell| stage.spawn(cell, classic(Behaviour::Idle)));
    for (index, &id) in ring.iter().enumerate() {
        stage
            .crowd
            .set_behaviour(id, Behaviour::greedy(ring[(index + 1) % 4], Order::Turn))
            .unwrap();
    }
    assert!(
        stage
            .until(60, |stage| ring
                .iter()
                .all(|&id| stage.status(id) == Status::Caught))
            .is_some()
    );
}

#[test]
fn the_wavefront_has_no_queue_to_overflow_counts_exactly_and_leaves_the_map_alone() {
    let mut stage = Stage::on(Map::random(&mut Random::new(3), 300, 300, 1), 0);
    let (start, goal) = (Cell::new(0, 0), Cell::new(299, 290));
    [start, goal]
        .into_iter()
        .for_each(|cell| stage.set(cell, 1));
    let steps = stage.map.costs_from(start, Movement::ROGUELIKE)[stage.map.index(goal).unwrap()];
    let walker = stage.spawn(start, classic(Behaviour::chase(goal)));
    assert_eq!(
        stage.until(999, |stage| stage.cell(walker) == goal),
        Some(steps as usize)
    );
    assert!(
        stage
            .grid
            .cells()
            .map(|cell| stage.grid.cost(cell).get())
            .eq(stage.map.costs)
    );
}

#[test]
fn spawning_on_a_full_map_ends() {
    let mut stage = Stage::open(80, 25, 0);
    let mut scatter = |count| {
        stage
            .crowd
            .scatter(&stage.grid, count, monster(Behaviour::wander()))
            .map(|ids| ids.len())
    };
    assert_eq!(
        scatter(2001),
        Err(CrowdError::TooFewCells {
            wanted: 2001,
            found: 2000
        })
    );
    assert_eq!(scatter(2000), Ok(2000));
    assert_eq!(
        scatter(1),
        Err(CrowdError::TooFewCells {
            wanted: 1,
            found: 0
        })
    );
    stage.run(3);
}

#[test]
fn a_wanderer_does_not_huddle_in_the_middle() {
    let mut stage = Stage::open(80, 25, 0);
    let wanderer = stage.spawn((40, 12), monster(Behaviour::wander()));
    let is_in_middle = |_: &i32| {
        stage.run(1);
        let cell = stage.cell(wanderer);
        (20..60).contains(&cell.x) && (6..19).contains(&cell.y)
    };
    assert!((0..10_000).filter(is_in_middle).count() < 6000);
}

#[test]
fn a_monster_acts_on_its_share_of_turns() {
    let mut stage = Stage::open(3000, 1, 0);
    stage.spawn((0, 0), monster(Behaviour::go_to((2999, 0))));
    assert!((1130..1270).contains(&moves(&stage.run(2000))));
}

#[test]
fn followers_come_round_walls_and_surround_the_player() {
    let mut stage = Stage::new(
        "......#..... ......#..p.. ......#..... ......#..... ............",
        0,
    );
    let player = stage.put('p', Behaviour::Manual);
    let pack = Vec::from_iter(
        (0..8).map(|index| stage.spawn((index % 4, index / 4), monster(Behaviour::chase(player)))),
    );
    assert!(
        stage
            .until(200, |stage| pack
                .iter()
                .all(|&id| stage.status(id) == Status::Caught))
            .is_some()
    );
}

#[test]
fn list_order_does_not_decide_a_contested_cell() {
    let first_wins = |&seed: &u64| {
        let mut stage = Stage::new("a.b", seed);
        let rivals = ['a', 'b'].map(|letter| stage.put(letter, classic(Behaviour::go_to((1, 0)))));
        stage.run(1);
        stage.crowd.occupant((1, 0)) == Some(rivals[0])
    };
    assert!((160..240).contains(&(0..400).filter(first_wins).count()));
}

/// With a test of each against each, this would take ten thousand million comparisons a tick.
#[test]
fn blocking_is_not_quadratic() {
    let Stage {
        mut crowd, grid, ..
    } = Stage::open(500, 400, 0);
    crowd
        .scatter(&grid, 100_000, monster(Behaviour::Drift))
        .unwrap();
    assert!((0..5).all(|_| moves(&crowd.tick(&grid)) > 10_000));
}

#[test]
fn waiting_being_blocked_and_bumping_differ() {
    let mut stage = Stage::new("#pm", 0);
    let agent = stage.put('p', Behaviour::Manual);
    let other = stage.put('m', Behaviour::Hold);
    assert_eq!(stage.run(1)[0], Event::Waited { agent });
    for (direction, event) in [
        (Direction::West, Event::Blocked { agent }),
        (Direction::East, Event::Bumped { agent, other }),
    ] {
        stage.crowd.steer(agent, direction).unwrap();
        assert_eq!(stage.run(1)[0], event);
    }
}
