//! The editors' own samples, and levels from published games.

use std::path::PathBuf;

use serde_json::Value;
use wayfare::Cell;
use wayfare_levels::ErrorKind::Unsupported;
use wayfare_levels::{Document, Level, Rules, Scenario};

use crate::support::*;

fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("WAYFARE_DATA").expect("WAYFARE_DATA names the public data");
    PathBuf::from(folder).join(name)
}

fn game(file: &str, rules: &str) -> Level {
    let rules = Rules::load(beside_tests(&format!("rules/{rules}.toml"))).unwrap();
    Document::load(data(file))
        .unwrap()
        .level(None, Some(&rules))
        .unwrap()
}

fn files_ending(folders: &[&str], extension: &str) -> Vec<PathBuf> {
    let all = folders.iter().flat_map(|folder| files_under(&data(folder)));
    let found: Vec<_> = all
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
    assert!(!found.is_empty(), "no {extension} files");
    found
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn every_editor_file_loads_or_says_what_it_is() {
    let mut levels = 0;
    for extension in ["tmx", "json", "ldtk", "ldtkl", "tsx", "tx", "world"] {
        for path in files_ending(&["tiled", "ldtk", "games"], extension) {
            let text = std::fs::read_to_string(&path).unwrap();
            let loaded = Document::load(&path);
            if text.contains("\"oblique\"") {
                refused(loaded, Unsupported, "oblique");
            } else if !text.contains("<map ")
                && !text.contains("\"layers\"")
                && extension != "ldtkl"
            {
                refused(loaded, Unsupported, "not a Tiled map");
            } else {
                let document = loaded.unwrap();
                let rules = Rules::from_toml(&document.inventory().proposal_toml()).unwrap();
                assert!(
                    document
                        .unmatched(&rules)
                        .iter()
                        .all(|idle| idle.rule.is_none())
                );
                for name in document.level_names().into_iter().map(Some).chain([None]) {
                    document
                        .level(name, Some(&rules))
                        .unwrap()
                        .terrain()
                        .unwrap();
                    levels += 1;
                }
            }
        }
    }
    assert!(levels > 100, "{levels}");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn one_map_in_every_syntax_is_one_level() {
    assert_eq!(
        game("games/melonjs/map1.tmx", "melonjs"),
        game("games/melonjs/map1.json", "melonjs")
    );
    let rules =
        Rules::from_toml("rule = [{ layer = 'Tile Layer 1', tiles = [34, 16, 29], is = 'solid' }]")
            .unwrap();
    let rows = |name| {
        let document = Document::load(data(&format!("tiled/tiled_{name}.tmx"))).unwrap();
        document.level(None, Some(&rules)).unwrap().rows()
    };
    assert!(rows("xml").concat().contains('#'));
    assert!(rows("csv").concat().contains('#'));
    for name in [
        "base64",
        "base64_gzip",
        "base64_zlib",
        "base64_zstandard",
        "base64_external",
    ] {
        assert_eq!(rows(name), rows("csv"), "{name}");
    }
}

/// The `tiled` crate decodes the tile data itself here, which we never ask of it.
#[test]
#[ignore = "needs WAYFARE_DATA"]
fn tiles_are_where_the_tiled_crate_finds_them() {
    let mut compared = 0;
    for path in files_ending(&["tiled", "games"], "tmx") {
        let (Ok(map), Ok(document)) = (
            tiled::Loader::new().load_tmx_map(&path),
            Document::load(&path),
        ) else {
            continue;
        };
        for layer in map.layers() {
            let Some(tiles) = layer.as_tile_layer() else {
                continue;
            };
            let odd: Vec<_> = (1..2000).step_by(2).collect();
            let rule = format!(
                "layer = {:?}, tiles = {odd:?}, is = 'solid', ignore_shape = true",
                layer.name
            );
            let rules = Rules::from_toml(&format!("rule = [{{ {rule} }}]")).unwrap();
            let level = document.level(None, Some(&rules)).unwrap();
            for cell in level.grid().cells() {
                let Cell { x, y } = cell + level.origin();
                let expected = tiles.get_tile(x, y).is_some_and(|tile| tile.id() % 2 == 1);
                assert_eq!(
                    level.square(cell).blocks(),
                    expected,
                    "{path:?} {} {cell}",
                    layer.name
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 40, "{compared}");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn entities_are_in_the_cells_that_ldtk_wrote_down() {
    let json =
        |path: &PathBuf| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    let list = |value: &Value, key: &str| value[key].as_array().unwrap().clone();
    let mut compared = 0;
    for path in files_ending(&["ldtk", "games"], "ldtk") {
        let document = Document::load(&path).unwrap();
        for entry in list(&json(&path), "levels") {
            let level = document
                .level(entry["identifier"].as_str(), Some(&Rules::default()))
                .unwrap();
            let separate = entry["externalRelPath"]
                .as_str()
                .map(|name| json(&path.with_file_name(name)));
            for layer in list(&separate.unwrap_or(entry), "layerInstances") {
                let scale =
                    (layer["__gridSize"].as_f64().unwrap() / f64::from(level.tile_size())) as i32;
                for entity in list(&layer, "entityInstances") {
                    let cell: Cell = serde_json::from_value(entity["__grid"].clone()).unwrap();
                    let ours = level.marker(entity["__identifier"].as_str().unwrap());
                    let found = ours
                        .iter()
                        .any(|own| Cell::new(own.x / scale, own.y / scale) == cell);
                    assert!(
                        found || !level.contains(cell),
                        "{path:?}: {ours:?} for {entity}"
                    );
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 700, "{compared}");
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn each_game_has_what_its_rules_ask_for() {
    let cases = [
        ("nuclear-blaze/world.ldtk", "nuclear-blaze", "#"),
        ("battle-city/levels.ldtk", "battle-city", "#"),
        ("ld45/level_easy.tmx", "ld45", "#^"),
        ("aaaaxy/maps/level.tmx", "aaaaxy", "#="),
        ("melonjs/map1.tmx", "melonjs", "#=/"),
        ("arcade/map_with_ladders.json", "arcade", "#H"),
        ("nez/Platformer/tiledMap.tmx", "nez", "#=/\\^"),
        ("nez/NinjaAdventure/map/tilemap.tmx", "nez", "#"),
    ];
    for (file, rules, symbols) in cases {
        let rows = game(&format!("games/{file}"), rules).rows().concat();
        assert!(
            symbols.chars().all(|symbol| rows.contains(symbol)),
            "{file}"
        );
    }
    // The game's lift keeps between 150 and 580 from the bottom of a map drawn at half size.
    let lift = game("games/arcade/map_with_ladders.json", "arcade").movers()[0].swept();
    assert_eq!(
        (lift.min.y, lift.max.y),
        (17.0 * 128.0 - 1160.0, 17.0 * 128.0 - 300.0)
    );
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn benchmark_maps_scenarios_and_text_levels_load() {
    for path in files_ending(&["grids"], "map") {
        let scenario = Scenario::load(path.with_added_extension("scen")).unwrap();
        scenario.check(&Level::load(path).unwrap()).unwrap();
    }
    for path in files_ending(&["side-view"], "txt") {
        let rules = Rules::load(path.with_file_name("rules.toml")).unwrap();
        let level = Document::load(path)
            .unwrap()
            .level(None, Some(&rules))
            .unwrap();
        assert!(level.rows().concat().contains(['#', 'H']));
    }
}
