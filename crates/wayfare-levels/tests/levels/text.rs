use wayfare::platformer::{Character, Edge, Material, Tile};
use wayfare::{Point, Rect};
use wayfare_levels::ErrorKind::{Malformed, NotFound, Unreadable};
use wayfare_levels::{
    Document, Files, Level, Rules, Scenario, character_from_toml, character_to_toml, decode,
    load_character,
};

use crate::support::*;

const LEVEL: &str = "\n S   ==\n#H-^/\\19G\n#G@é\n";
const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn the_legend_gives_squares_markers_a_grid_and_a_terrain() {
    let level = Level::from_text(LEVEL).unwrap();
    assert_eq!(
        level.rows(),
        [".........", ".....==..", "#H-^/\\.9.", "#........"]
    );
    assert_eq!(
        level.markers().keys().collect::<Vec<_>>(),
        ["@", "G", "S", "é"]
    );
    assert_eq!(level.marker("G"), cells([(8, 2), (1, 3)]));

    let (grid, terrain) = (level.grid(), level.terrain().unwrap());
    let costs: Vec<_> = (0..9).map(|x| grid.cost((x, 2)).get()).collect();
    assert_eq!(costs, [0, 1, 1, 0, 0, 0, 1, 9, 1]);
    for (x, symbol) in (0..).zip("#H-^/\\..".chars()) {
        assert_eq!(Some(terrain.tile((x, 2))), Tile::from_symbol(symbol));
    }
    assert_eq!(terrain.tile_size(), 16.0);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for text in [LEVEL, MAP] {
        let mut variants = as_saved(text);
        variants.push(text.replace('\n', "\r").into());
        for bytes in variants {
            let document = Document::from_memory("a", &Files::from_iter([("a", bytes)]));
            assert_eq!(document.unwrap().level(None, None), Level::from_text(text));
        }
    }
    assert_eq!(
        Level::from_text(&format!("\u{feff}{LEVEL}")),
        Level::from_text(LEVEL)
    );

    let rules = std::fs::read_to_string(sample("keep.toml")).unwrap();
    for bytes in as_saved(&rules) {
        assert_eq!(
            Rules::from_toml(&decode(&bytes)),
            Rules::load(sample("keep.toml"))
        );
    }
    let ninja = Character::named("ninja").unwrap();
    for bytes in as_saved(&character_to_toml(&ninja)) {
        assert_eq!(character_from_toml(&decode(&bytes)), Ok(ninja));
    }
}

#[test]
fn what_is_not_a_level_is_refused_by_place_and_cause() {
    refused(
        Level::from_text("##\n#é?"),
        Malformed,
        "line 2, column 3: '?'",
    );
    refused(Level::from_text("#\t#"), Malformed, "no fixed width");
    refused(Level::from_text(" \n\n"), Malformed, "empty");
    refused(
        try_level("X\0X\0", "[[rule]]\nchars = 'X'\nis = 'solid'"),
        Malformed,
        "UTF-16",
    );
    refused(
        Level::load("no/such.txt"),
        Unreadable,
        "no/such.txt: cannot be read",
    );
}

#[test]
fn places_are_cells_or_markers() {
    let level = Level::from_text(LEVEL).unwrap();
    assert_eq!(level.place(" 3, 1"), Ok((3, 1).into()));
    assert_eq!(level.places("G").unwrap().len(), 2);
    refused(level.place("G"), NotFound, "occurs 2 times");
    refused(level.place("9,0"), NotFound, "off the map");
    refused(level.place("-1,0"), NotFound, "off the map");
    refused(level.place("s"), NotFound, "the nearest are \"S\"");
}

#[test]
fn rules_replace_the_legend_or_add_to_it() {
    let rule = "[[rule]]\nchars = 'XS'\nis = 'solid'\n[[rule]]\nchars = 'S~'\ncost = 30";
    let replaced = level(
        "X#-~SE?",
        &format!("tile_size = 8\nedges.top = 'wall'\n{rule}"),
    );
    assert_eq!(replaced.rows(), ["#..99.."]);
    assert_eq!(replaced.markers().keys().collect::<Vec<_>>(), ["E"]);
    assert_eq!(replaced.grid().cost((3, 0)).get(), 30);
    let terrain = replaced.terrain().unwrap();
    assert_eq!(
        (terrain.tile_size(), terrain.edges().top),
        (8.0, Edge::Wall)
    );

    assert_eq!(
        level("X#-~", &format!("keep_legend = true\n{rule}")).rows(),
        ["##-9"]
    );
    assert_eq!(level("#-", "tile_size = 8").rows(), ["#-"]);
}

#[test]
fn runs_of_characters_become_springs_and_moving_platforms() {
    let rules = "keep_legend = true
        rule = [
            { chars = 'T', is = 'spring', speed = 500 },
            { chars = 'M', is = 'moving-platform', speed = 16, track = { x = 32 } },
            { chars = 'a', is = 'slope', left = 8, right = 0 },
        ]";
    let level = level("MM..M\nTTaa#", rules);
    assert_eq!(level.rows(), [".....", "..//#"]);
    let [first, _] = level.movers() else {
        panic!("{level:?}")
    };
    assert_eq!(first.rect_at(2.0), Rect::new(32.0, 0.0, 32.0, 16.0));
    let terrain = level.terrain().unwrap();
    let spring = terrain.shapes().next().unwrap().1[0];
    assert_eq!(spring.bounds(), Rect::new(0.0, 16.0, 32.0, 16.0));
    assert_eq!(
        spring.material,
        Material::Spring {
            velocity: Point::new(0.0, -500.0)
        }
    );
    assert_eq!((terrain.shapes().count(), terrain.movers().count()), (3, 2));
}

#[test]
fn moving_ai_maps_keep_to_their_header() {
    let level = Level::from_text(MAP).unwrap();
    assert_eq!(level.rows(), ["...#", "###."]);
    assert!(level.markers().is_empty());
    refused(
        Level::from_text(&MAP[..MAP.len() - 2]),
        Malformed,
        "line 6: this row has 3",
    );
    refused(
        Level::from_text(&MAP[..MAP.len() - 5]),
        Malformed,
        "has 1 rows",
    );
    refused(
        Level::from_text(&MAP.replace('W', "#")),
        Malformed,
        "Moving AI legend",
    );
    refused(
        Level::from_text("type octile\nheight two"),
        Malformed,
        "line 2: \"two\"",
    );
}

#[test]
fn scenarios_name_the_row_at_fault() {
    let text = "version 1\n0\tmy maps/a.map\t4\t2\t0\t0\t2\t0\t2\n\n1 a.map 4 2 0 0 4 1 4.41\n";
    let scenario = Scenario::from_text(text).unwrap();
    let ends: Vec<_> = scenario
        .rows
        .iter()
        .map(|row| (row.goal, row.length))
        .collect();
    assert_eq!(ends, [((2, 0).into(), 2.0), ((4, 1).into(), 4.41)]);
    for bytes in as_saved(text) {
        assert_eq!(Scenario::from_text(&decode(&bytes)).as_ref(), Ok(&scenario));
    }
    refused(
        scenario.check(&MAP.parse().unwrap()),
        NotFound,
        "line 4: 4,1 is off the map",
    );
    refused(
        Scenario::from_text("version 1\n0 a.map 4 2 0 0"),
        Malformed,
        "line 2",
    );
}

#[test]
fn a_character_that_makes_no_sense_is_refused_by_key() {
    let base = "width = 8\nheight = 8\nrun_speed = 50\n";
    refused(
        character_from_toml(&format!("{base}gravity = 0")),
        Malformed,
        "`gravity`",
    );
    refused(
        character_from_toml(&format!("{base}gravty = 9")),
        Malformed,
        "line 4, column 1",
    );
    refused(load_character("heroine"), NotFound, "hero, walker");
    refused(load_character("absent.toml"), Unreadable, "absent.toml");
}
