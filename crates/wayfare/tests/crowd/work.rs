//! Work budgets, and memory.

use wayfare::crowd::{Agent, Behaviour, Crowd, Event, Status};
use wayfare::{Cell, Direction, Grid, Movement};

use crate::stage::{Stage, moves};

const RULES: [Movement; 2] = [Movement::FOUR_WAY, Movement::EIGHT_WAY];

/// Forty agents, each with a lane of its own.
fn lanes(rule: Movement, budget: usize) -> Stage {
    let mut stage = Stage::open(200, 41, 0);
    stage.crowd.set_budget(budget);
    for y in 0..40 {
        stage.spawn(
            (0, y),
            Agent::new(Behaviour::go_to((199, y))).movement(rule),
        );
    }
    stage
}

#[test]
fn a_budget_has_agents_set_out_in_turn() {
    for (rule, budget) in RULES.into_iter().zip([200, 1500]) {
        let mut stage = lanes(rule, budget);
        assert!((1..10).contains(&moves(&stage.run(1))));
        assert!(stage.until(60, |stage| planning(stage) == 0).is_some());
        assert!(stage.delivers(220));
    }
}

#[test]
fn under_a_budget_edits_neither_stop_nor_starve_anyone() {
    for (rule, budget) in RULES.into_iter().zip([300, 25_000]) {
        let mut stage = lanes(rule, budget);
        stage.run(30);
        for tick in 0..120 {
            stage.set((tick, 40), 0);
            assert_eq!(moves(&stage.run(1)), 40, "tick {tick}");
        }
    }
}

#[test]
fn a_search_larger_than_the_budget_is_spread_over_ticks() {
    for (rule, budget) in RULES.into_iter().zip([10, 500]) {
        let mut stage = Stage::open(120, 120, 0);
        // On even ground, an 8-way agent would set out on a path without waiting.
        stage.set((0, 119), if rule == Movement::EIGHT_WAY { 2 } else { 1 });
        (0..100).for_each(|y| stage.set((60, y), 0));
        stage.crowd.set_budget(budget);
        let id = stage.spawn(
            (0, 0),
            Agent::new(Behaviour::go_to((119, 0))).movement(rule),
        );
        let waited = stage.until(999, |stage| stage.status(id) == Status::Moving);
        assert!(waited.is_some_and(|ticks| ticks > 20));
    }
}

#[test]
fn a_budget_that_comes_and_goes_leaves_the_heap_as_it_is() {
    let Stage {
        mut crowd, grid, ..
    } = Stage::open(20, 20, 0);
    let walker = Agent::new(Behaviour::go_to((19, 19))).speed(0.0).price(0);
    crowd.set_price(0, |_, cost| cost);
    let id = crowd.spawn(&grid, (0, 0), walker).unwrap();
    let mut play = |goal: i32| {
        crowd.set_budget(None);
        crowd.set_budget(5000);
        let behaviour = Behaviour::go_to((19, 19 - goal % 2));
        crowd.set_behaviour(id, behaviour).unwrap();
        crowd.tick(&grid);
    };
    (0..4).for_each(&mut play);
    let memory = allocation_counter::measure(|| (0..4).for_each(play));
    assert_eq!(memory.count_total, 0);
}

#[cfg(feature = "serde")]
#[test]
fn a_search_that_was_given_up_leaves_no_head_start() {
    let mut stage = Stage::open(120, 120, 0);
    stage.set((0, 119), 2);
    let id = stage.spawn((0, 0), Behaviour::go_to((119, 119)));
    stage.crowd.set_budget(300);
    stage.run(5);
    stage.crowd.set_budget(None);
    stage.crowd.set_budget(300);
    let saved = serde_json::to_string(&stage.crowd).unwrap();
    let mut restored: Crowd = serde_json::from_str(&saved).unwrap();
    assert_eq!(stage.status(id), Status::Planning);
    for _ in 0..3 {
        stage.run(1);
        restored.tick(&stage.grid);
        let [one, other] = [&stage.crowd, &restored].map(serde_json::to_string);
        assert_eq!(one.unwrap(), other.unwrap());
    }
}

#[test]
fn ticks_allocate_nothing_in_the_steady_state() {
    for (rule, budget) in RULES
        .into_iter()
        .flat_map(|rule| [(rule, None), (rule, Some(5000))])
    {
        let Stage {
            mut crowd,
            mut grid,
            ..
        } = Stage::open(32, 32, 0);
        crowd.set_budget(budget);
        let agent = |behaviour| Agent::new(behaviour).movement(rule);
        let player = crowd.spawn(&grid, (16, 16), Behaviour::Manual).unwrap();
        let creep = agent(Behaviour::go_to((31, 31)));
        let others = [
            Behaviour::chase(player),
            Behaviour::flee(player, 8),
            Behaviour::wander(),
            Behaviour::patrol([(1, 1), (30, 2)]),
        ];
        for kind in others.map(agent).into_iter().chain([creep.clone()]) {
            crowd.scatter(&grid, 12, kind.sight(20)).unwrap();
        }
        // Buffers grow to the worst jam that they have met, so it begins with a crush.
        let crush = crowd.scatter(&grid, 600, agent(Behaviour::Hold)).unwrap();
        (0..300).for_each(|_| drop(crowd.tick(&grid)));
        crush.into_iter().for_each(|id| drop(crowd.remove(id)));
        let mut play = |ticks: usize| {
            for tick in 0..ticks {
                grid.set((8, 8), 1 + tick as u8 % 2).unwrap();
                crowd
                    .steer(player, Direction::STRAIGHT[tick / 5 % 4])
                    .unwrap();
                for event in crowd.tick(&grid) {
                    if let Event::Moved {
                        agent,
                        to: Cell { x: 31, y: 31 },
                        ..
                    } = event
                        && crowd
                            .agent(agent)
                            .is_some_and(|agent| agent.behaviour == creep.behaviour)
                        && crowd.occupant((0, 0)).is_none()
                    {
                        crowd.remove(agent);
                        crowd.spawn(&grid, (0, 0), creep.clone()).unwrap();
                    }
                }
            }
        };
        play(1500);
        assert_eq!(
            allocation_counter::measure(|| play(500)).count_total,
            0,
            "{rule:?}, {budget:?}"
        );
    }
}

/// Four hundred agents with goals of their own, on the far side of a long wall.
fn crossing(rule: Movement) -> Stage {
    let mut stage = Stage::open(200, 200, 0);
    (0..150).for_each(|y| stage.set((100, y), 0));
    for (x, y) in (0..400).map(|index| (index % 20 * 3, index / 20 * 3)) {
        stage.spawn(
            (x, y),
            Agent::new(Behaviour::go_to((199 - x, y))).movement(rule),
        );
    }
    stage
}

fn planning(stage: &Stage) -> usize {
    let ids = stage.crowd.ids();
    ids.filter(|&id| stage.status(id) == Status::Planning)
        .count()
}

#[test]
fn by_default_a_rush_of_routes_is_spread_over_a_few_ticks() {
    for rule in RULES {
        let mut stage = crossing(rule);
        stage.set((0, 199), 2);
        stage.run(1);
        assert!((1..400).contains(&planning(&stage)));
        assert!(stage.until(60, |stage| planning(stage) == 0).is_some());

        let mut stage = crossing(rule);
        stage.crowd.set_budget(None);
        stage.run(1);
        assert_eq!(planning(&stage), 0);
    }
}

#[test]
fn eight_way_travellers_set_out_on_a_path_before_their_routes_are_found() {
    let mut stage = crossing(Movement::EIGHT_WAY);
    stage.crowd.set_budget(20_000);
    // That much work finds about two of the routes.
    assert!(stage.until(20, |stage| planning(stage) == 0).is_some());
}

#[test]
fn a_short_trip_takes_no_more_memory_on_a_huge_map() {
    for rule in RULES {
        let bytes_for_800_more = |side| {
            let grid = Grid::from_fn(side, side, |cell| (cell.x + 2 * cell.y) % 7 != 0).unwrap();
            grid.connected((1, 0), (2, 0), rule);
            let peak = |agents: usize| {
                let memory = allocation_counter::measure(|| {
                    let mut crowd = Crowd::new(0);
                    let agent = Agent::new(Behaviour::wander_within(12)).movement(rule);
                    crowd.scatter(&grid, agents, agent).unwrap();
                    (0..30).for_each(|_| drop(crowd.tick(&grid)));
                });
                memory.bytes_max
            };
            peak(1000) - peak(200)
        };
        let (small, huge) = (bytes_for_800_more(200), bytes_for_800_more(1000));
        assert!(huge < small * 5 / 4, "{rule:?}: {small} and {huge}");
    }
}
