//! Saved snakes and worms carry on exactly as if they had never been saved.
#![cfg(feature = "serde")]

use serde_json::{Value, json};
use wayfare::snake::{Board, Edges, Opposite, Pilot, Rules};
use wayfare::worm::{Arena, Settings, Worm};
use wayfare::{Direction, Random, Rect};

type SnakeGame = (Board, Pilot, Random);
type WormGame = (Arena, Worm);

fn play_snake((board, pilot, random): &mut SnakeGame, steps: usize) {
    let id = board.snakes()[0].id();
    for _ in 0..steps {
        if board.food().is_empty() {
            board.scatter_food(random);
        }
        let way = pilot.choose(board, id).unwrap().unwrap();
        board.step(id, way).unwrap();
    }
}

fn play_worm((arena, worm): &mut WormGame, steps: usize) {
    for _ in 0..steps {
        worm.advance(arena, 7.0).unwrap();
    }
}

fn snake_fixture() -> Value {
    serde_json::from_str(include_str!("fixtures/snake-v1.json")).unwrap()
}

fn worm_fixture() -> Value {
    serde_json::from_str(include_str!("fixtures/worm-v1.json")).unwrap()
}

#[test]
fn a_snake_game_saved_at_every_step_plays_the_same() {
    for obstacles in [0, 3] {
        let mut board = Board::new(
            8,
            7,
            Rules {
                opposite: Opposite::Reverse,
                ..Rules::default()
            },
        )
        .unwrap();
        (0..obstacles).for_each(|x| board.add_obstacle((2 + x, 3)).unwrap());
        board.spawn((3, 1), Direction::East, 3).unwrap();
        let mut game = (board, Pilot::new(), Random::new(4));
        let mut saved = game.clone();
        for step in 0..150 {
            saved = serde_json::from_value(json!(saved)).unwrap();
            play_snake(&mut game, 1);
            play_snake(&mut saved, 1);
            assert_eq!(json!(saved), json!(game), "step {step}");
        }
    }
}

#[test]
fn a_worm_saved_at_every_step_moves_the_same() {
    let mut arena = Arena::new(150.0, 100.0, Edges::Wrap).unwrap();
    arena
        .add_obstacle(Rect::new(140.0, 20.0, 30.0, 12.0))
        .unwrap();
    let worm = Worm::new(
        &arena,
        Settings {
            length: 5,
            ..Settings::default()
        },
        2,
    )
    .unwrap();
    let mut game = (arena, worm);
    let mut saved = game.clone();
    for _ in 0..300 {
        saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        play_worm(&mut game, 1);
        play_worm(&mut saved, 1);
        assert!(saved.1.dots().eq(game.1.dots()));
    }
}

#[test]
fn saves_of_the_first_format_still_open() {
    let mut game: SnakeGame = serde_json::from_value(snake_fixture()).unwrap();
    assert_eq!(json!(game.0), snake_fixture()[0]);
    let length = game.0.snakes()[0].length();
    play_snake(&mut game, 60);
    assert!(game.0.snakes()[0].length() > length);

    let mut game: WormGame = serde_json::from_value(worm_fixture()).unwrap();
    assert_eq!((game.0.obstacles().len(), game.1.dots().count()), (1, 5));
    play_worm(&mut game, 60);
}

#[test]
fn a_starving_pilot_plans_all_the_way_to_food() {
    let mut board = Board::new(600, 600, Rules::default()).unwrap();
    let id = board.spawn((1, 1), Direction::East, 1).unwrap();
    board.add_food((590, 590)).unwrap();
    let mut saved = json!(Pilot::new());
    saved["hunger"] = json!(1_000_000);
    let mut pilot: Pilot = serde_json::from_value(saved).unwrap();
    pilot.choose(&board, id).unwrap();
    assert!(json!(pilot)["plan"].as_array().unwrap().len() >= 2 * 589);
}

#[test]
fn damaged_saves_are_refused_by_cause() {
    let damaged = |mut save: Value, place: &str, value: Value| {
        *save.pointer_mut(place).unwrap() = value;
        save
    };
    for (place, value, cause) in [
        ("/0/version", json!(2), "version 2"),
        ("/0/width", json!(0), "cannot be 0 x 7"),
        ("/0/next_id", json!(0), "ids must rise"),
        ("/0/snakes/0/runs/0/1", json!(u32::MAX), " is "),
        ("/0/snakes/0/course", json!("NorthEast"), "diagonally"),
    ] {
        let error = serde_json::from_value::<SnakeGame>(damaged(snake_fixture(), place, value))
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (place, value, cause) in [
        ("/0/obstacles/0/1/max", json!([0, 0]), "an obstacle cannot"),
        ("/1/settings/bearings", json!(0), "`bearings`"),
        ("/1/bearing", json!(8), "bearing"),
        ("/1/trail/legs", json!([]), "trail"),
    ] {
        let error =
            serde_json::from_value::<WormGame>(damaged(worm_fixture(), place, value)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
