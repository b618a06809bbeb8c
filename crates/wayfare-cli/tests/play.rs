//! `wayfare play`, as far as it goes without a terminal.

mod support;

use support::{Folder, wayfare};
use wayfare_scenes::games::Game;

#[test]
fn without_a_terminal_it_says_how_to_record() {
    wayfare(&["play", "snake"]).refused("needs a terminal");
    wayfare(&["play", "chess"]).refused("snake, worm, rogue");
}

#[test]
fn every_game_records_an_animation() {
    let folder = Folder::new();
    for name in Game::names() {
        let run = wayfare(&[
            "play",
            name,
            "--ticks",
            "30",
            "--seed",
            "4",
            "--picture",
            &folder.path("a.gif"),
        ]);
        let mut game = Game::new(name, 4).unwrap();
        (0..30).for_each(|_| game.autoplay().unwrap());
        assert!(
            run.stdout.ends_with(&format!("{:016x}\n", game.hash())),
            "{run:?}"
        );
        let frames = gif::Decoder::new(std::fs::File::open(folder.path("a.gif")).unwrap())
            .unwrap()
            .into_iter();
        assert!(frames.map(Result::unwrap).count() > 5, "{name}");
    }
}

#[test]
fn a_level_that_does_not_suit_is_refused_by_name() {
    let folder = Folder::new();
    let level = folder.file("solid.txt", "###");
    for name in Game::names() {
        wayfare(&["play", name, &level, "--ticks", "1"]).refused("solid.txt: ");
    }
}
