use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_transform::prelude::*;
use bevy_wayfare::prelude::*;
use wayfare::crowd::{Crowd, CrowdError, Stuck};
use wayfare::{Cell, Direction, Grid, GridError, Movement, Random};

use crate::game::{Game, ODD_SPACE, at};

/// Frames in one tick of the crowd.
const TICK: u32 = 8;

/// Two rooms, with a door at 10,8.
fn rooms() -> Grid {
    Grid::from_fn(20, 10, |cell| cell.x != 10 || cell.y == 8).unwrap()
}

fn game() -> Game {
    let mut game = Game::new();
    game.insert_resource(GridLevel(rooms()));
    game
}

fn centre(x: i32, y: i32) -> Vec2 {
    ODD_SPACE.centre_of((x, y))
}

fn walker(from: Vec2, intent: Intent) -> impl Bundle {
    (GridAgent::default(), at(from), intent)
}

impl Game {
    fn cell(&self, entity: Entity) -> Option<(i32, i32)> {
        let Cell { x, y } = self.get::<GridState>(entity).cell()?;
        Some((x, y))
    }

    fn crowd(&mut self) -> Mut<'_, GridCrowd> {
        self.world_mut().resource_mut()
    }

    fn set_open(&mut self, cell: (i32, i32), is_open: bool) {
        let mut level = self.world_mut().resource_mut::<GridLevel>();
        level.set(cell, is_open).unwrap();
    }
}

#[test]
fn rows_run_down_the_world() {
    assert_eq!(centre(0, 0), Vec2::new(-96.0, 56.0));
    assert_eq!(centre(2, 3), Vec2::new(-80.0, 32.0));
    assert_eq!(ODD_SPACE.cell_at(Vec2::new(-76.1, 28.1)), Cell::new(2, 3));
    assert_eq!(
        ODD_SPACE.cell_at(Vec2::new(-100.1, 60.1)),
        Cell::new(-1, -1)
    );
}

#[test]
fn an_agent_walks_to_a_point_keeps_its_depth_and_says_so_once() {
    let mut game = game();
    let orc = game.spawn(walker(centre(1, 1), Intent::go_to(centre(18, 1))));
    game.edit::<Transform>(orc).translation.z = 3.0;
    game.run(40 * TICK);
    assert_eq!(
        game.get::<Transform>(orc).translation,
        centre(18, 1).extend(3.0)
    );
    assert_eq!(
        game.get::<GridState>(orc).status(),
        Some(GridStatus::Arrived)
    );
    let mut messages = game.messages::<GridMessage>();
    messages.retain(|message| !matches!(message.event, GridEvent::Moved { .. }));
    assert!(matches!(
        messages[..],
        [GridMessage { entity, event: GridEvent::Arrived { .. }, other: None }] if entity == orc
    ));

    // At rest it wakes none of the game's systems.
    let changes = |game: &mut Game| {
        let orc = game.entity(orc);
        [
            orc.get_change_ticks::<Transform>(),
            orc.get_change_ticks::<GridState>(),
        ]
        .map(|ticks| ticks.unwrap().changed)
    };
    let before = changes(&mut game);
    game.run(3 * TICK);
    assert_eq!(changes(&mut game), before);
}

#[test]
fn entities_step_exactly_as_the_bare_crowd_does_at_any_frame_rate() {
    let (grid, mut cells) = (rooms(), Vec::from_iter(rooms().cells()));
    cells.retain(|&cell| grid.is_open(cell));
    Random::new(3).shuffle(&mut cells);
    let trips = || cells.chunks(2).take(30).map(|pair| (pair[0], pair[1]));
    for rate in [20, 64, 250] {
        let (mut game, mut crowd) = (game(), Crowd::new(0));
        game.set_frame_rate(rate);
        let pairs = Vec::from_iter(trips().map(|(from, to)| {
            let intent = Intent::go_to(ODD_SPACE.centre_of(to));
            let id = crowd.spawn(&grid, from, Behaviour::go_to(to)).unwrap();
            (game.spawn(walker(ODD_SPACE.centre_of(from), intent)), id)
        }));
        for _ in 0..5 * rate {
            game.update();
            while crowd.ticks() < game.crowd().ticks() {
                crowd.tick(&grid);
            }
            for &(entity, id) in pairs.iter().filter(|_| crowd.ticks() > 0) {
                assert_eq!(game.get::<GridState>(entity).cell(), crowd.cell(id));
            }
        }
        assert_eq!(crowd.ticks(), 5 * 8);
    }
}

#[test]
fn an_agent_glides_evenly_between_ticks() {
    let mut game = game();
    game.set_frame_rate(200);
    game.crowd().tick_rate = 5.0;
    let ant = game.spawn(walker(centre(0, 8), Intent::go_to(centre(19, 8))));
    game.run(10);
    let even = 5.0 * ODD_SPACE.cell_size() / 200.0;
    for stride in game.strides(ant, 400) {
        assert!(
            stride.y == 0.0 && (stride.x / even - 1.0).abs() < 0.08,
            "{stride}"
        );
    }
    let travelled = game.position(ant).x - centre(0, 8).x;
    assert!((travelled / even - 407.0).abs() < 3.0, "{travelled}");

    game.crowd().tick_rate = 0.0;
    game.run(4);
    assert_eq!(game.strides(ant, 99), [Vec2::ZERO; 99]);
}

#[test]
fn a_chaser_catches_an_agent_and_gives_up_when_that_is_despawned() {
    let mut game = game();
    let wolf = game.spawn((GridAgent::default(), at(centre(1, 1))));
    let sheep = game.spawn((GridAgent::new(Behaviour::Manual), at(centre(15, 2))));
    game.entity(wolf).insert(Intent::go_to(sheep));
    game.run(30 * TICK);
    assert!(game.messages::<GridMessage>().iter().any(|message| {
        matches!(message.event, GridEvent::Caught { .. })
            && (message.entity, message.other) == (wolf, Some(sheep))
    }));

    game.entity(sheep).despawn();
    game.run(3 * TICK);
    assert_eq!(game.refusals(), [(wolf, Refusal::TargetGone(sheep))]);
    assert!(!game.entity(wolf).contains::<Intent>());
    assert_eq!(game.get::<GridState>(wolf).status(), Some(GridStatus::Idle));
    assert_eq!(game.crowd().len(), 1);
}

#[test]
fn any_entity_can_be_chased_followed_or_fled() {
    let mut game = game();
    let lure = game.spawn(at(centre(7, 1)));
    let four_cells = 4.0 * ODD_SPACE.cell_size();
    let wolf = game.spawn(walker(centre(0, 0), Intent::go_to(lure)));
    let dog = game.spawn(walker(centre(0, 9), Intent::follow(lure, four_cells)));
    game.run(3 * TICK);
    game.entity(lure).insert(at(centre(19, 0)));
    let hare = game.spawn(walker(centre(18, 0), Intent::flee(lure, four_cells)));
    game.run(50 * TICK);
    let steps_away = |entity| game.cell(entity).map(|(x, y)| (19 - x).max(y)).unwrap();
    assert_eq!((steps_away(wolf), steps_away(dog)), (0, 4));
    assert!((3..=5).contains(&steps_away(hare)));
}

#[test]
fn without_an_intent_an_agent_goes_back_to_its_own_behaviour() {
    let mut game = game();
    let beat = Intent::patrol([centre(5, 0), centre(5, 5)]);
    let guard = game.spawn((
        GridAgent::new(Behaviour::go_to((0, 9))),
        at(centre(0, 0)),
        beat,
    ));
    game.run(10 * TICK);
    assert_eq!(game.cell(guard), Some((5, 5)));

    // New settings do not restart the patrol.
    game.edit::<GridAgent>(guard).speed = 0.5;
    game.run(6 * TICK);
    assert_eq!(game.cell(guard), Some((5, 2)));

    game.entity(guard).remove::<Intent>();
    game.run(30 * TICK);
    assert_eq!(game.cell(guard), Some((0, 9)));
}

#[test]
fn agents_notice_edits_to_the_level() {
    let mut game = game();
    let orc = game.spawn(walker(centre(1, 1), Intent::go_to(centre(18, 1))));
    game.run(2 * TICK);
    game.set_open((10, 8), false);
    game.run(2 * TICK);
    let status = game.get::<GridState>(orc).status();
    assert_eq!(status, Some(GridStatus::Stuck(Stuck::NoPath)));
    game.set_open((10, 0), true);
    game.run(30 * TICK);
    assert_eq!(game.position(orc), centre(18, 1));
}

#[test]
fn agents_wait_for_a_level_and_join_a_new_crowd() {
    let mut game = Game::new();
    let first = game.spawn(walker(centre(0, 0), Intent::go_to(centre(9, 0))));
    let second = game.spawn(walker(centre(0, 5), Intent::go_to(centre(9, 5))));
    game.run(2 * TICK);
    assert_eq!(
        (game.cell(first), game.position(first)),
        (None, centre(0, 0))
    );
    game.insert_resource(GridLevel(rooms()));
    game.run(3 * TICK);
    game.insert_resource(GridCrowd::new(9));
    game.entity(first).despawn();
    game.run(12 * TICK);
    assert_eq!(
        (game.crowd().len(), game.position(second)),
        (1, centre(9, 5))
    );
    assert_eq!(game.refusals(), []);
}

#[test]
fn entities_spawned_on_one_cell_file_out_of_it() {
    let mut game = game();
    let goal = |row| Intent::go_to(centre(8, row));
    let creeps = [0, 2, 4, 6].map(|row| (game.spawn(walker(centre(0, 0), goal(row))), row));
    game.run(20 * TICK);
    for (creep, row) in creeps {
        assert_eq!(game.cell(creep), Some((8, row)));
    }
    assert_eq!(game.refusals().len(), 3);
}

#[test]
fn an_agent_leaves_when_disabled_or_stripped_and_can_come_back() {
    let mut game = game();
    let orc = game.spawn(walker(centre(0, 0), Intent::go_to(centre(9, 0))));
    game.run(2 * TICK);
    game.entity(orc).insert(Disabled);
    assert!(game.crowd().is_empty());
    game.entity(orc).remove::<Disabled>();
    game.run(TICK);
    assert_eq!(game.crowd().len(), 1);

    game.entity(orc).remove::<GridAgent>();
    assert_eq!(game.strides(orc, TICK), [Vec2::ZERO; TICK as usize]);
    assert!(game.crowd().is_empty());
    game.entity(orc).insert(GridAgent::default());
    game.run(12 * TICK);
    assert_eq!(game.position(orc), centre(9, 0));
}

#[test]
fn writing_a_transform_teleports_even_between_fixed_ticks() {
    let mut game = game();
    game.set_frame_rate(500);
    let orc = game.spawn((GridAgent::default(), at(centre(0, 0))));
    game.run(10);
    game.entity(orc).insert(at(centre(15, 5)));
    game.run(10);
    assert_eq!(
        (game.cell(orc), game.position(orc)),
        (Some((15, 5)), centre(15, 5))
    );

    game.entity(orc).insert(at(centre(10, 0)));
    game.run(10);
    assert_eq!(
        game.refusals(),
        [(orc, CrowdError::Blocked(Cell::new(10, 0)).into())]
    );
    assert_eq!(game.position(orc), centre(15, 5));
}

#[test]
fn a_child_moves_in_world_space() {
    let mut game = game();
    let origin = Vec2::new(30.0, -50.0);
    let room = game.spawn(at(origin).with_scale(Vec3::splat(2.0)));
    let local = |world: Vec2| (world - origin) / 2.0;
    let lure = game.spawn((at(local(centre(6, 4))), ChildOf(room)));
    let orc = game.spawn((
        walker(local(centre(1, 4)), Intent::go_to(lure)),
        ChildOf(room),
    ));
    game.update();
    assert_eq!(game.cell(orc), Some((2, 4)));
    game.run(8 * TICK);
    assert_eq!(game.position(orc), local(centre(6, 4)));
}

#[test]
fn a_large_agent_is_placed_by_its_middle() {
    let mut game = game();
    let middle = |x, y| centre(x, y).midpoint(centre(x + 1, y + 1));
    let movement = Movement {
        size: 2,
        ..Movement::default()
    };
    let ogre = game.spawn((
        GridAgent::new(Agent::default().movement(movement)),
        at(middle(0, 0)),
    ));
    game.update();
    assert_eq!(game.cell(ogre), Some((0, 0)));
    game.entity(ogre).insert(Intent::go_to(middle(8, 8)));
    game.run(12 * TICK);
    assert_eq!(game.position(ogre), middle(8, 8));
}

#[test]
fn a_turn_based_crowd_ticks_only_when_asked() {
    let mut game = game();
    game.crowd().is_turn_based = true;
    let player = game.spawn((GridAgent::new(Behaviour::Manual), at(centre(5, 5))));
    let orc = game.spawn(walker(centre(0, 0), Intent::go_to(centre(9, 0))));
    game.run(5 * TICK);
    let id = game.get::<GridState>(player).id().unwrap();
    game.crowd().steer(id, Direction::North).unwrap();
    game.crowd().take_turn();
    game.crowd().take_turn();
    game.run(5 * TICK);
    assert_eq!(
        (game.position(player), game.position(orc)),
        (centre(5, 4), centre(2, 0))
    );
}

#[test]
fn bad_input_is_refused_once() {
    let mut game = game();
    let nowhere = game.spawn((GridAgent::default(), at(Vec2::NAN)));
    let idle = game.spawn(walker(centre(0, 0), Intent::patrol([])));
    let lost = game.spawn(walker(centre(3, 3), Intent::go_to(Vec2::NAN)));
    game.run(3 * TICK);
    game.edit::<GridAgent>(idle).speed = 2.0;
    game.run(3 * TICK);
    let expected = [
        (nowhere, GridError::OffMap(Cell::new(-1, -1)).into()),
        (idle, CrowdError::NoCells),
        (
            idle,
            CrowdError::OutOfRange {
                name: "speed",
                value: 2.0,
            },
        ),
    ];
    assert_eq!(
        game.refusals(),
        expected.map(|(entity, error)| (entity, error.into()))
    );
    let status = game.get::<GridState>(lost).status();
    assert_eq!(status, Some(GridStatus::Stuck(Stuck::GoalOffMap)));
}
