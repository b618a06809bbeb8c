use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use bevy_wayfare::prelude::*;
use wayfare::platformer::{
    Actor, Body, CharacterState, Controller, JumpGraph, Motion, Mover, NoRoute, Pilot, Terrain,
    Tile, View,
};
use wayfare::{Point, Rect};

use crate::game::{Game, ODD_SPACE, at};

const SECOND: u32 = 64;

fn terrain() -> Terrain {
    Terrain::from_rows(&[
        "........................",
        "........................",
        "........................",
        "........................",
        "...................#####",
        "...............###......",
        "########...####.........",
    ])
    .unwrap()
}

fn feet(x: i32, y: i32) -> Vec2 {
    ODD_SPACE.to_world(terrain().feet_in((x, y)))
}

fn start() -> Vec2 {
    feet(1, 5)
}

fn goal() -> Vec2 {
    feet(22, 3)
}

fn game() -> (Game, Entity) {
    let mut game = Game::new();
    let graph = JumpGraph::bake(terrain(), Character::default()).unwrap();
    let level = game.spawn(PlatformerLevel::from(graph));
    (game, level)
}

fn traveller(level: Entity) -> impl Bundle {
    (
        PlatformerAgent::new(level),
        at(start()),
        Intent::go_to(goal()),
    )
}

impl Game {
    fn statuses(&mut self) -> Vec<PilotStatus> {
        let messages = self.messages::<PilotMessage>();
        messages.iter().map(|message| message.status).collect()
    }

    #[track_caller]
    fn assert_near(&self, entity: Entity, place: Vec2) {
        let position = self.position(entity);
        assert!(position.distance(place) < 1.5, "at {position}, not {place}");
    }
}

#[test]
fn a_body_ends_exactly_where_the_bare_library_leaves_it_at_any_rate() {
    let graph = JumpGraph::bake(terrain(), Character::default()).unwrap();
    let mut actor = Actor::new(
        graph.controller(),
        graph.terrain(),
        ODD_SPACE.to_level(start()),
    );
    let mut pilot = Pilot::new();
    pilot.go_to(ODD_SPACE.to_level(goal()));
    for _ in 0..600 {
        let buttons = pilot.tick(&graph, actor.observed(), 1.0 / 60.0);
        actor.step(graph.controller(), graph.terrain(), buttons);
    }
    for (fixed_rate, frame_rate) in [(64.0, 64), (60.0, 144), (25.0, 60), (240.0, 30)] {
        let (mut game, level) = game();
        game.insert_resource(Time::<Fixed>::from_hz(fixed_rate));
        game.set_frame_rate(frame_rate);
        let hero = game.spawn(traveller(level));
        game.run(10 * frame_rate);
        game.assert_near(hero, goal());
        assert_eq!(
            game.position(hero),
            ODD_SPACE.to_world(actor.observed().position)
        );
        assert_eq!(game.statuses(), [PilotStatus::Moving, PilotStatus::Arrived]);
    }
}

#[test]
fn a_player_runs_evenly_though_three_clocks_disagree() {
    let (mut game, level) = game();
    game.set_frame_rate(144);
    let player = (
        PlatformerAgent::new(level).manual(),
        Controls(Buttons::RIGHT),
    );
    let player = game.spawn((player, at(feet(0, 5))));
    game.run(45);
    let even = game.get::<PlatformerMotion>(player).velocity / 144.0;
    assert!(even.x > 0.0);
    for stride in game.strides(player, 50) {
        assert!(stride.abs_diff_eq(even, 0.01), "{stride}, not {even}");
    }
}

#[test]
fn no_tap_of_jump_is_lost() {
    let (mut game, level) = game();
    for phase in 1..=17 {
        let player = game.spawn((PlatformerAgent::new(level).manual(), at(start())));
        game.run(phase);
        for buttons in [Buttons::JUMP, Buttons::NONE] {
            game.entity(player).insert(Controls(buttons));
            game.update();
        }
        assert!(game.get::<PlatformerMotion>(player).velocity.y > 0.0);
    }
}

#[test]
fn baking_is_spread_over_ticks_while_agents_wait() {
    let mut game = Game::new();
    game.insert_resource(BakeBudget(500));
    let level = game.spawn(PlatformerLevel::new(terrain(), Character::default()).unwrap());
    let hero = game.spawn(traveller(level));
    game.run(3);
    let graph = game.get::<PlatformerLevel>(level);
    assert!(graph.work_done() > 0 && !graph.is_baked());
    assert_eq!(
        game.statuses().pop(),
        Some(PilotStatus::NoRoute(NoRoute::StillBaking))
    );
    game.run(20 * SECOND);
    assert_eq!(game.messages::<Baked>(), [Baked { level }]);
    game.assert_near(hero, goal());
}

#[test]
fn agents_notice_edits_to_the_level() {
    let (mut game, level) = game();
    let set_steps = |game: &mut Game, tile: Tile| {
        let mut level = game.edit::<PlatformerLevel>(level);
        level.edit(|terrain| {
            (0..7).for_each(|x| terrain.set_tile((x + 11, 6 - x / 4), tile).unwrap())
        });
        assert!(!level.is_baked());
    };
    let hero = game.spawn(traveller(level));
    game.run(2);
    set_steps(&mut game, Tile::EMPTY);
    game.run(3 * SECOND);
    assert_eq!(
        game.statuses().pop(),
        Some(PilotStatus::NoRoute(NoRoute::Unreachable))
    );
    set_steps(&mut game, Tile::SOLID);
    game.run(10 * SECOND);
    game.assert_near(hero, goal());
    assert_eq!(game.messages::<Baked>().len(), 2);
}

#[test]
fn a_companion_follows_an_agent_and_stops_when_that_is_despawned() {
    let (mut game, level) = game();
    let hero = game.spawn(traveller(level));
    let dog = game.spawn((
        PlatformerAgent::new(level),
        at(start()),
        Intent::follow(hero, 16.0),
    ));
    game.run(12 * SECOND);
    let gap = game.position(dog).distance(game.position(hero));
    assert!((4.0..=16.0).contains(&gap), "{gap}");
    game.entity(hero).despawn();
    game.run(SECOND);
    assert_eq!(game.refusals(), [(dog, Refusal::TargetGone(hero))]);
    assert_eq!(
        game.get::<PlatformerAgent>(dog).pilot.status(),
        PilotStatus::Idle
    );
}

#[test]
fn a_centred_child_chases_a_plain_entity() {
    let (mut game, level) = game();
    let (origin, half) = (Vec2::new(40.0, 40.0), Vec2::new(0.0, 7.0));
    let (room, coin) = (game.spawn(at(origin)), game.spawn(at(goal() + half)));
    let body = (PlatformerAgent::new(level), Feet(-half), ChildOf(room));
    let hero = game.spawn((body, at(start() + half - origin), Intent::go_to(coin)));
    game.run(10 * SECOND);
    game.assert_near(hero, goal() + half - origin);
}

#[test]
fn a_body_can_be_shoved_killed_and_brought_back() {
    let (mut game, level) = game();
    let hero = game.spawn((PlatformerAgent::new(level), at(start())));
    game.run(5);
    game.edit::<PlatformerMotion>(hero).velocity.y = 100.0;
    game.run(5);
    assert!(game.position(hero).y > start().y + 3.0);

    game.entity(hero).insert(at(feet(23, 6)));
    game.run(2 * SECOND);
    assert_eq!(game.statuses().pop(), Some(PilotStatus::Dead));
    game.entity(hero).insert((
        at(start()),
        PlatformerMotion::default(),
        Intent::go_to(goal()),
    ));
    game.run(10 * SECOND);
    game.assert_near(hero, goal());
}

#[test]
fn a_body_stays_put_while_disabled_or_stripped() {
    let (mut game, level) = game();
    let hero = game.spawn(traveller(level));
    game.run(10);
    game.entity(hero).insert(Disabled);
    game.run(10 * SECOND);
    game.entity(hero).remove::<Disabled>();
    assert!(game.strides(hero, 1)[0].length() < 2.0);
    game.entity(hero).remove::<PlatformerAgent>();
    assert_eq!(game.strides(hero, 3), [Vec2::ZERO; 3]);
    assert_eq!(game.get::<Controls>(hero).0, Buttons::NONE);
}

#[test]
fn moving_platforms_keep_to_the_fixed_clock() {
    let mut terrain = terrain();
    let lift = Mover::new(
        Rect::new(32.0, 48.0, 48.0, 8.0),
        &[Point::new(96.0, 0.0)],
        30.0,
    )
    .unwrap();
    terrain.add_mover(lift.clone());
    let mut game = Game::new();
    let level = game.spawn(PlatformerLevel::new(terrain, Character::default()).unwrap());
    game.run(SECOND);
    let top = |game: &Game| {
        let rect = lift.rect_at(game.world().resource::<Time<Fixed>>().elapsed_secs_f64());
        ODD_SPACE.to_world((rect.centre().x, rect.min.y))
    };
    let place = top(&game);
    let rider = game.spawn((PlatformerAgent::new(level).manual(), at(place)));
    game.run(3 * SECOND);
    game.assert_near(rider, top(&game));
}

/// A game's own movement code, in Bevy's units and on Bevy's tick.
fn run_and_jump(
    time: Res<Time>,
    level: Single<&PlatformerLevel>,
    body: Single<(&Controls, &mut Transform, &mut PlatformerMotion)>,
    mut state: Local<Option<CharacterState>>,
) {
    let (controls, mut transform, mut motion) = body.into_inner();
    let (character, view) = (level.controller(), View::new(level.terrain(), 0.0));
    let position = ODD_SPACE.to_level(transform.translation.xy());
    let state = state.get_or_insert_with(|| {
        character.state(
            Motion {
                position,
                ..Motion::default()
            },
            &view,
        )
    });
    character.advance(state, controls.0, &view, time.delta_secs());
    *transform = at(ODD_SPACE.to_world(state.motion.position));
    motion.velocity = ODD_SPACE.vector_to_world(state.motion.velocity);
    motion.contact = state.motion.contact;
}

#[test]
fn a_game_with_its_own_physics_gets_buttons() {
    let (mut game, level) = game();
    let hero = game.spawn((PlatformerAgent::new(level).own_physics(), at(start())));
    game.entity(hero).insert(Intent::go_to(goal()));
    game.edit::<PlatformerMotion>(hero).contact = Contact::Floor;
    assert_eq!(game.strides(hero, 5), [Vec2::ZERO; 5]);
    assert_eq!(game.get::<Controls>(hero).0, Buttons::RIGHT);
    game.add_systems(FixedUpdate, run_and_jump.after(WayfareSystems::Move));
    game.run(10 * SECOND);
    game.assert_near(hero, goal());
}

/// The hero, but with left and right as its only buttons.
struct Grounded(Character);

impl Controller for Grounded {
    type State = CharacterState;

    fn body(&self) -> Body {
        self.0.body()
    }

    fn tick_rate(&self) -> f32 {
        self.0.tick_rate()
    }

    fn buttons(&self) -> Buttons {
        Buttons::LEFT | Buttons::RIGHT
    }

    fn state(&self, motion: Motion, view: &View) -> CharacterState {
        self.0.state(motion, view)
    }

    fn step(&self, state: &mut CharacterState, buttons: Buttons, view: &View) {
        self.0.step(state, buttons & self.buttons(), view);
    }

    fn motion(&self, state: &CharacterState) -> Motion {
        state.motion
    }
}

#[test]
fn a_controller_of_the_games_own_runs_beside_the_built_in_one() {
    let (mut game, level) = game();
    game.add_plugins(ControllerPlugin::<Grounded>::default());
    let low = game.spawn(PlatformerLevel::new(terrain(), Grounded(Character::default())).unwrap());
    let hero = game.spawn(traveller(level));
    let snail = game.spawn((
        PlatformerAgent::<Grounded>::custom(low),
        at(start()),
        Intent::go_to(hero),
    ));
    game.run(12 * SECOND);
    game.assert_near(hero, goal());
    assert!(game.position(snail).distance(feet(7, 5)) < 10.0);
    let pilot = &game.get::<PlatformerAgent<Grounded>>(snail).pilot;
    assert_eq!(pilot.status(), PilotStatus::Nearest);
}

#[test]
fn bad_input_is_refused_once() {
    let (mut game, level) = game();
    let coward = game.spawn((
        PlatformerAgent::new(level),
        at(start()),
        Intent::flee(goal(), 9.0),
    ));
    let nowhere = game.spawn((PlatformerAgent::new(level), at(Vec2::NAN)));
    game.run(5);
    assert_eq!(
        game.refusals(),
        [(coward, Refusal::CannotFlee), (nowhere, Refusal::NotFinite)]
    );

    game.entity(coward).insert(Intent::go_to(goal()));
    game.run(5);
    game.entity(level).despawn();
    game.run(5);
    assert_eq!(game.refusals(), [(coward, Refusal::NoLevel(level))]);
    assert_eq!(game.get::<Controls>(coward).0, Buttons::NONE);
}

#[test]
fn a_horde_sets_out_in_turn() {
    let (mut game, level) = game();
    let horde: Vec<_> = (0..1000).map(|_| game.spawn(traveller(level))).collect();
    let under_way = |game: &Game| {
        let has_route =
            |&&agent: &&Entity| game.get::<PlatformerAgent>(agent).pilot.links().len() > 0;
        horde.iter().filter(has_route).count()
    };
    let usual = game.world().resource::<PlanBudget>().0;
    game.insert_resource(PlanBudget(usual / 100));
    game.run(1);
    assert!((1..500).contains(&under_way(&game)));
    game.insert_resource(PlanBudget(usize::MAX));
    game.run(1);
    assert_eq!(under_way(&game), 1000);
}
