//! Loading levels: beside the `tiled` crate alone, and at the largest size.

use std::path::Path;

use wayfare_bench::{best_of, data, timed};
use wayfare_levels::{Document, Level, Rules};

/// A file of public data, and our rules for it.
const GAMES: [(&str, &str); 7] = [
    ("games/aaaaxy/maps/level.tmx", "aaaaxy"),
    ("games/ld45/level_hard.tmx", "ld45"),
    ("games/melonjs/map1.tmx", "melonjs"),
    ("games/nez/Platformer/tiledMap.tmx", "nez"),
    ("games/melonjs/map1.json", "melonjs"),
    ("games/nuclear-blaze/world.ldtk", "nuclear-blaze"),
    ("ldtk/WorldMap_GridVania_layout.ldtk", "ldtk-platformer"),
];

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/wayfare-levels/tests/rules");
    println!(
        "| File | Wayfare, file to `Level` | `tiled` alone | Ratio |\n| --- | --- | --- | --- |"
    );
    for (name, rules) in GAMES {
        let (file, rules) = (data(name), folder.join(rules).with_extension("toml"));
        let load = || {
            let rules = Rules::load(&rules).unwrap();
            Document::load(&file)
                .unwrap()
                .level(None, Some(&rules))
                .unwrap()
        };
        // Each side's time includes freeing all that it made.
        let ours = 1e3 * best_of(40, || timed(|| drop(load())).1);
        if name.ends_with(".tmx") {
            let load = || tiled::Loader::new().load_tmx_map(&file).unwrap();
            let theirs = 1e3 * best_of(40, || timed(|| drop(load())).1);
            println!(
                "| {name} | {ours:.2} ms | {theirs:.2} ms | {:.2} |",
                ours / theirs
            );
        } else {
            println!("| {name} | {ours:.2} ms | cannot read it | |");
        }
    }

    println!("\n| Text level | To `Level` | Then to `Grid` |\n| --- | --- | --- |");
    for side in [512, 8192] {
        let text = format!("{}\n", "..#.3.#.".repeat(side / 8)).repeat(side);
        let reading = 1e3 * best_of(3, || timed(|| Level::from_text(&text)).1);
        let level = Level::from_text(&text).unwrap();
        let gridding = 1e3 * best_of(3, || timed(|| level.grid()).1);
        println!("| {side} x {side} | {reading:.1} ms | {gridding:.1} ms |");
    }
}
