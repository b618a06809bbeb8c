//! `wayfare snake`.

mod support;

use support::{Folder, wayfare};

#[test]
fn the_same_seed_plays_the_same_games() {
    let play = |seed| {
        wayfare(&[
            "snake", "--board", "8x7", "--games", "5", "--seed", seed, "--json",
        ])
    };
    let run = play("1");
    assert_eq!((run.status, run.json()["lost"].as_u64()), (0, Some(0)));
    let steps = &run.json()["steps"];
    assert_eq!(steps.as_array().unwrap().len(), 5);
    assert_eq!(steps, &play("1").json()["steps"]);
    assert_ne!(steps, &play("2").json()["steps"]);
}

#[test]
fn boards_that_cannot_always_be_filled_still_end() {
    for board in ["5x5", "1x9"] {
        let run = wayfare(&["snake", "--board", board, "--games", "30", "--json"]);
        assert_eq!(run.status, 1);
        assert!(run.json()["lost"].as_u64() > Some(0));
    }
    assert_eq!(wayfare(&["snake", "--board", "1x1"]).status, 0);
}

#[test]
fn bad_sizes_are_refused() {
    wayfare(&["snake", "--board", "30"]).refused("such as 30x30");
    wayfare(&["snake", "--board", "0x4"]).refused("from 1 to 16384 cells");
    wayfare(&["snake", "--games", "0"]).refused("--games");
}

#[test]
fn a_gif_has_a_frame_for_every_step_of_a_short_game() {
    let folder = Folder::new();
    let run = wayfare(&[
        "snake",
        "--board",
        "4x4",
        "--json",
        "--picture",
        &folder.path("a.gif"),
    ]);
    let frames = gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap())
        .unwrap()
        .into_iter();
    assert_eq!(
        Some(frames.map(Result::unwrap).count() as u64 - 1),
        run.json()["steps"][0].as_u64()
    );
}
