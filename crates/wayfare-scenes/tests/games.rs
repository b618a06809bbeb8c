//! The games, played through the interface that every screen uses.

use wayfare::{Point, Random};
use wayfare_levels::Level;
use wayfare_scenes::games::{Game, GameError, Input, Key};

fn type_in(game: &mut Game, letter: char) {
    game.input(Input::Tap(Key::Letter(letter))).unwrap();
}

fn run(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.tick().unwrap());
}

fn status(game: &Game) -> String {
    game.picture().caption.join("\n")
}

fn on_level(name: &str, level: &str) -> Game {
    Game::with_level(name, 1, Level::from_text(level).unwrap()).unwrap()
}

/// Mashes keys and buttons, and checks that the picture keeps its size.
fn mash(game: &mut Game, seed: u64, ticks: u32) {
    let mut random = Random::new(seed);
    let size = |game: &Game| {
        let picture = game.picture();
        (picture.width, picture.height, picture.caption.len())
    };
    let first = size(game);
    let letters = " acdghmostwx".chars().map(Key::Letter);
    let keys: Vec<Key> = [Key::Up, Key::Down, Key::Left, Key::Right]
        .into_iter()
        .chain(letters)
        .collect();
    for _ in 0..ticks {
        let key = *random.pick(&keys).unwrap();
        let mut along = |side: u32| random.fraction() * (side + 4) as f32 - 2.0;
        let point = Point::new(along(first.0), along(first.1));
        let wild = Input::Drag(Point::new(
            *random.pick(&[f32::NAN, 1e30, -1e30]).unwrap(),
            1.0,
        ));
        let inputs = [
            Input::Press(key),
            Input::Release(key),
            Input::Tap(key),
            Input::Click(point),
            Input::Drag(point),
            wild,
        ];
        game.input(*random.pick(&inputs).unwrap()).unwrap();
        game.tick().unwrap();
        assert_eq!(size(game), first);
    }
}

#[test]
fn every_game_fits_eighty_by_thirty_and_survives_a_monkey() {
    for name in Game::names() {
        let mut game = Game::new(name, 3).unwrap();
        let picture = game.picture();
        assert!(
            picture.width <= 80 && picture.height as usize + picture.caption.len() + 2 <= 30,
            "{name}"
        );
        assert!(game.help().chars().count() <= 80, "{name}");
        mash(&mut game, 5, 600);
    }
}

#[test]
fn every_game_plays_or_refuses_any_level() {
    for name in Game::names() {
        let mut played = 0;
        for text in [
            "#",
            ".",
            "..",
            "S#.\n###",
            "^^^\n^S^",
            "........\n.S..#...\n........\n########",
        ] {
            match Game::with_level(name, 1, Level::from_text(text).unwrap()) {
                Ok(mut game) => {
                    (0..50).for_each(|_| game.autoplay().unwrap());
                    mash(&mut game, 1, 200);
                    played += 1;
                }
                Err(error) => assert!(matches!(error, GameError::Unplayable(_)), "{name}: {error}"),
            }
        }
        assert!(played > 0, "{name}");
        let huge = Level::from_text(&format!("{}\n", ".".repeat(600)).repeat(600)).unwrap();
        assert_eq!(
            Game::with_level(name, 1, huge).err(),
            Some(GameError::TooLarge(600, 600))
        );
    }
}

#[test]
fn every_game_pauses_steps_and_restarts() {
    for name in Game::names() {
        let mut game = Game::new(name, 2).unwrap();
        let start = game.hash();
        (0..20).for_each(|_| game.autoplay().unwrap());
        type_in(&mut game, 'p');
        let paused = game.hash();
        run(&mut game, 5);
        assert_eq!(game.hash(), paused, "{name}");
        type_in(&mut game, '.');
        assert!(game.is_paused() && game.hash() != paused, "{name}");
        type_in(&mut game, 'r');
        assert!(!game.is_paused() && game.hash() == start, "{name}");
    }
}

#[test]
fn the_snake_reverses_on_the_opposite_key_and_dies_at_a_wall() {
    let mut game = Game::new("snake", 1).unwrap();
    game.input(Input::Tap(Key::Right)).unwrap();
    run(&mut game, 6);
    assert_eq!(game.focus(), Point::new(14.5, 10.5));
    game.input(Input::Tap(Key::Left)).unwrap();
    run(&mut game, 1);
    assert_eq!(game.focus(), Point::new(10.5, 10.5));
    run(&mut game, 20);
    assert!(status(&game).contains("You hit a wall"));
}

#[test]
fn the_snakes_pilot_wins_a_small_level() {
    let mut game = on_level(
        "snake",
        "########\n#S.....#\n#......#\n#......#\n########\n..",
    );
    type_in(&mut game, 'a');
    run(&mut game, 300);
    assert!(status(&game).contains("You win"), "{}", status(&game));
}

#[test]
fn a_miss_drops_a_box_and_the_worms_head_wins() {
    let mut game = Game::new("worm", 1).unwrap();
    game.input(Input::Click(Point::new(2.0, 2.0))).unwrap();
    assert!(status(&game).contains("Boxes 1  Missed"));
    run(&mut game, 30);
    game.input(Input::Click(game.focus())).unwrap();
    assert!(status(&game).contains("Caught it"));
}

#[test]
fn a_wall_that_stops_greedy_chasers_does_not_stop_a_search() {
    let catches = |keys: &str| {
        let mut game = on_level("chase", &(".....#####.....\n".repeat(40) + "."));
        keys.chars().for_each(|letter| type_in(&mut game, letter));
        run(&mut game, 2000);
        status(&game)
            .split("Catches ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    let searching = catches("tmm");
    assert!(searching > 30 && 2 * catches("t").max(catches("tm")) < searching);
}

#[test]
fn walls_drawn_by_hand_cut_off_the_wavefront() {
    let mut game = Game::new("chase", 1).unwrap();
    "cw".chars().for_each(|letter| type_in(&mut game, letter));
    assert!(status(&game).contains("From A to B: "));
    let corners = [
        (1.0, -1.0),
        (1.0, 1.0),
        (-1.0, 1.0),
        (-1.0, -1.0),
        (1.0, -1.0),
    ];
    let ring = corners.map(|corner| game.focus() + corner.into());
    let inward = Point::new(1.0, 1.0)
        * if game.focus().x.min(game.focus().y) < 1.0 {
            1.0
        } else {
            -1.0
        };
    game.input(Input::Click(game.focus() + inward)).unwrap();
    ring.into_iter()
        .for_each(|point| game.input(Input::Drag(point)).unwrap());
    assert!(status(&game).contains("No path"), "{}", status(&game));
}

#[test]
fn the_rogue_clears_maps_by_fighting_and_dies_by_waiting() {
    for seed in 0..10 {
        let mut game = Game::new("rogue", seed).unwrap();
        type_in(&mut game, 'x');
        run(&mut game, 1500);
        assert!(
            !status(&game).starts_with("Map 1 "),
            "seed {seed}: {}",
            status(&game)
        );
    }
    let mut game = Game::new("rogue", 1).unwrap();
    for _ in 0..500 {
        type_in(&mut game, ' ');
        run(&mut game, 1);
    }
    assert!(status(&game).contains("has run out"), "{}", status(&game));
}

#[test]
fn the_platformers_pilot_collects_every_coin() {
    for seed in 0..3 {
        let mut game = Game::new("platformer", seed).unwrap();
        type_in(&mut game, 'a');
        run(&mut game, 60 * 60);
        assert!(
            status(&game).contains("Coins left 0  Lives lost 0"),
            "seed {seed}: {}",
            status(&game)
        );
    }
}

#[test]
fn the_walker_goes_where_it_is_sent_and_hunters_catch_an_idle_player() {
    let mut game = Game::new("platformer", 1).unwrap();
    let top_left = Input::Click(Point::new(6.5, 4.5));
    game.input(top_left).unwrap();
    assert!(status(&game).contains("The lit platform leads to"));
    game.input(top_left).unwrap();
    run(&mut game, 2);
    assert!(status(&game).contains("jump to "), "{}", status(&game));
    type_in(&mut game, 'h');
    run(&mut game, 20 * 60);
    assert!(
        status(&game).contains("W has arrived") && !status(&game).contains("Lives lost 0"),
        "{}",
        status(&game)
    );
}

#[test]
fn a_held_key_runs_until_released_and_a_tapped_one_briefly() {
    let run_after = |inputs: &[Input]| {
        let mut game = on_level("platformer", &format!("S\n{}", "#".repeat(30)));
        inputs.iter().for_each(|&input| game.input(input).unwrap());
        run(&mut game, 60);
        game.focus().x - 0.5
    };
    assert!(run_after(&[Input::Press(Key::Right)]) > 7.0);
    assert_eq!(
        run_after(&[Input::Press(Key::Right), Input::Release(Key::Right)]),
        0.0
    );
    assert!((1.0..2.0).contains(&run_after(&[Input::Tap(Key::Right)])));
}
