use wayfare::{Point, Rect};
use wayfare_levels::ErrorKind::{Malformed, NeedsRules, NotFound, Unreadable, Unsupported};
use wayfare_levels::{Document, Files, Kind, Level, Rules};

use crate::support::*;

fn keep(document: Document) -> Level {
    document
        .level(None, Some(&Rules::load(sample("keep.toml")).unwrap()))
        .unwrap()
}

#[test]
fn the_sample_reads_as_the_editor_shows_it() {
    let level = keep(Document::load(sample("keep.tmx")).unwrap());
    let rows = [
        "................",
        "................",
        ".............H##",
        "......==.....H..",
        "..==.........H..",
        ".............H..",
        "...###.^.....H..",
        "#########...####",
    ];
    assert_eq!(level.rows(), rows);
    assert!(level.tile((3, 6)).is(Kind::SlopeUp) && level.tile((5, 6)).is(Kind::SlopeDown));
    let places = ["Player", "Exit", "Coin"].map(|name| level.place(name).unwrap());
    assert_eq!(places, cells([(1, 6), (15, 1), (2, 3)]));
    assert_eq!(level.markers().len(), 3);

    let shapes: Vec<_> = level
        .shapes()
        .iter()
        .map(|shape| (shape.kind, shape.points[0], shape.speed))
        .collect();
    let expected = [
        (Kind::Hazard, Point::new(112.0, 102.0), 0.0),
        (Kind::OneWay, Point::new(96.0, 48.0), 0.0),
        (Kind::Spring, Point::new(240.0, 104.0), 620.0),
    ];
    assert_eq!(shapes, expected);
    assert_eq!(
        level.movers()[0].rect_at(0.5),
        Rect::new(159.0, 112.0, 24.0, 6.0)
    );
}

/// `keep.tmj` is what Tiled exports for `keep.tmx`, pointed at JSON copies of its parts.
#[test]
fn json_and_any_mixture_of_syntaxes_give_the_same_level() {
    let expected = keep(Document::load(sample("keep.tmx")).unwrap());
    let swaps = [
        ("", ""),
        (".tsx", ".tsj"),
        (".tsj", ".tsx"),
        (".tx", ".tj"),
        (".tj", ".tx"),
    ];
    for name in ["keep.tmx", "keep.tmj"] {
        for (from, to) in swaps {
            let files = samples()
                .into_iter()
                .map(|(name, text)| (name, text.replace(from, to)));
            assert_eq!(
                keep(Document::from_memory(name, &files.collect()).unwrap()),
                expected
            );
        }
        for variant in 0..as_saved("").len() {
            // Dropped on a page, files lose their folders.
            let files = samples().into_iter().map(|(name, text)| {
                (
                    name.replace("parts/", ""),
                    as_saved(&text).swap_remove(variant),
                )
            });
            assert_eq!(
                keep(Document::from_memory(name, &files.collect()).unwrap()),
                expected
            );
        }
    }
}

#[test]
fn every_encoding_and_compression_gives_the_same_tiles() {
    let ids = [1u32, 0, 0x8000_0002, 0, 0, 7];
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let tmx = |data: String| {
        map(
            3,
            2,
            &format!(r#"<layer name="L" width="3" height="2">{data}</layer>"#),
        )
    };
    let json = |data: String| {
        let layer = format!(r#"{{"type":"tilelayer","name":"L","width":3,"height":2,{data}}}"#);
        format!(r#"{{"width":3,"height":2,"tilewidth":16,"tileheight":16,"layers":[{layer}]}}"#)
    };
    let mut files = vec![
        map(3, 2, &layer(3, 2, "1,0,2147483650,&#10;0,0,7,\n")),
        tmx(format!(
            "<data>{}</data>",
            ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat()
        )
        .replace(r#" gid="0""#, "")),
        json(format!(r#""data":{ids:?}"#)),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(&bytes, compression);
        let (start, end) = text.split_at(8);
        files.push(tmx(format!(
            "<data encoding='base64' compression='{compression}'>\n {start}\n {end}</data>"
        )));
        let escaped = text.replace('/', "\\/");
        files.push(json(format!(
            r#""encoding":"base64","compression":"{compression}","data":"{escaped}""#
        )));
    }
    for file in files {
        assert_eq!(level(&file, ALL_SOLID).rows(), ["#.#", "..#"], "{file}");
    }
}

#[test]
fn an_infinite_map_keeps_its_coordinates_unless_they_are_negative() {
    let infinite = |x: i32, y: i32| {
        let chunk = format!(r#"{{"x":{x},"y":{y},"width":2,"height":1,"data":[1,0]}}"#);
        let spot = format!(
            r#"{{"name":"P","point":true,"x":{},"y":{}}}"#,
            x * 16 + 24,
            y * 16 + 8
        );
        let text = format!(
            r#"{{"infinite":true,"width":99999,"height":99999,"tilewidth":16,"tileheight":16,"layers":[
                {{"type":"tilelayer","name":"L","width":2,"height":1,"chunks":[{chunk}]}},
                {{"type":"objectgroup","objects":[{spot}]}}]}}"#
        );
        let level = level(&text, ALL_SOLID);
        (level.rows(), [level.origin(), level.place("P").unwrap()])
    };
    assert_eq!(
        infinite(1, 1),
        (vec!["...".into(), ".#.".into()], cells([(0, 0), (2, 1)]))
    );
    assert_eq!(
        infinite(-16, -32),
        (vec!["#.".into()], cells([(-16, -32), (1, 0)]))
    );
    assert_eq!(
        infinite(50_000, 9),
        (vec!["#.".into()], cells([(50_000, 9), (1, 0)]))
    );
}

#[test]
fn json_from_before_tiled_1_2_has_its_tile_properties() {
    let text = r#"{"width":3,"height":1,"tilewidth":16,"tileheight":16,
        "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,
            "tiles":{"1":{"type":"Spike"}},"tileproperties":{"0":{"solid":"true"}}}],
        "layers":[{"type":"tilelayer","width":3,"height":1,"data":[1,2,3]}]}"#;
    let rules = "rule = [{ property = 'solid', is = 'solid' }, { class = 'Spike', is = 'hazard' }]";
    assert_eq!(level(text, rules).rows(), ["#^."]);
}

#[test]
fn an_instance_overrides_its_template_in_any_version() {
    let template = r#"<template><object name="A" type="Wall" width="16" height="16"/></template>"#;
    let instances = objects(
        r#"<object template="t.tx"/><object template="./t.tx" x="16" class="Gap" name="B"/>
           <object template="t.tx" x="32" type="Gap"/><object template="t.tx" x="48" width="32"/>"#,
    );
    let document = open(&[("a.tmx", &map(5, 1, &instances)), ("t.tx", template)]).unwrap();
    let rules = Rules::from_toml("rule = [{ class = 'Wall', is = 'solid' }]").unwrap();
    let level = document.level(None, Some(&rules)).unwrap();
    assert_eq!(level.rows(), ["#..##"]);
    assert_eq!((level.marker("A").len(), level.marker("B").len()), (3, 1));
}

#[test]
fn tiles_that_are_not_square_keep_their_cells_from_above() {
    let text =
        map(2, 2, &layer(2, 2, "1,0,0,1")).replace(r#"tileheight="16""#, r#"tileheight="8""#);
    assert_eq!(level(&text, ALL_SOLID).rows(), ["#.", ".#"]);
    refused(
        level(&text, ALL_SOLID).terrain(),
        Unsupported,
        "`cell_size`",
    );
    let finer = level(&text, &format!("cell_size = 8\n{ALL_SOLID}"));
    assert_eq!(finer.rows(), ["##..", "..##"]);
    assert_eq!(finer.terrain().unwrap().tile_size(), 8.0);
}

#[test]
fn a_marker_that_is_sunk_into_the_ground_stands_on_it() {
    let sunk = r#"<objectgroup><object name="Goal" width="16" height="48"/></objectgroup>"#;
    let level = level(&map(1, 3, &(layer(1, 3, "0,0,1") + sunk)), ALL_SOLID);
    assert_eq!(level.marker("Goal"), cells([(0, 1)]));
}

#[test]
fn a_marker_off_the_map_says_so() {
    let level = level(
        &map(1, 1, &objects(r#"<object name="Exit" x="40" y="8"/>"#)),
        "",
    );
    assert!(level.markers().is_empty());
    refused(level.place("Exit"), NotFound, "2,0 is off the map");
}

#[test]
fn faults_name_the_file_and_the_cause() {
    refused(
        Level::load(sample("keep.tmx")),
        NeedsRules,
        "wayfare inspect",
    );
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let tmx = format!(r#"<map orientation="{orientation}"/>"#);
        let json = format!(r#"{{"orientation":"{orientation}","layers":[]}}"#);
        for text in [tmx, json] {
            refused(Document::from_text(&text), Unsupported, orientation);
        }
    }
    refused(
        Document::load(sample("parts/stone.tsx")),
        Unsupported,
        "not a Tiled map",
    );
    refused(
        Document::from_text(&map(2, 1, &layer(2, 1, "1"))),
        Malformed,
        "layer \"L\": the data ends after 1 of",
    );
    refused(
        Document::from_text(&map(1, 1, &layer(1, 1, "x"))),
        Malformed,
        "\"x\" is not a tile's number",
    );

    let with_tileset = map(
        1,
        1,
        r#"<tileset firstgid="1" source="../art/set.tsx"></tileset>"#,
    );
    let missing = open(&[("maps/a.tmx", &with_tileset)]);
    assert!(
        missing
            .as_ref()
            .unwrap_err()
            .file()
            .unwrap()
            .ends_with("art/set.tsx")
    );
    refused(missing.clone(), Unreadable, "set.tsx: cannot be read");
    refused(missing, Unreadable, ".tmx needs it");
    let broken = open(&[
        ("maps/a.tmx", &with_tileset),
        ("art/set.tsx", "<tileset tilewidth='wide'/>"),
    ]);
    refused(
        broken,
        Malformed,
        "set.tsx: Error parsing attribute 'tilewidth'",
    );
}

#[test]
fn a_cycle_of_templates_is_refused_however_it_is_spelt() {
    let text = map(1, 1, &objects(r#"<object template="a/one.tx"/>"#));
    let template = |next| format!(r#"<template><object template="{next}"/></template>"#);
    let (one, two) = (template("../a/two.tx"), template("./one.tx"));
    refused(
        open(&[("m.tmx", &text), ("a/one.tx", &one), ("a/two.tx", &two)]),
        Malformed,
        "cycle",
    );

    let one = r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>"#;
    let set = r#"<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup>
        <object template="one.tx"/></objectgroup></tile></tileset>"#;
    refused(
        open(&[("m.tmx", &text), ("a/one.tx", one), ("a/set.tsx", set)]),
        Malformed,
        "cycle",
    );
}

#[test]
fn a_file_cut_short_anywhere_is_refused_by_name() {
    let all = samples();
    let cases = [
        ("keep.tmx", "keep.tmx"),
        ("keep.tmx", "parts/stone.tsx"),
        ("keep.tmx", "parts/spring.tx"),
        ("keep.tmj", "keep.tmj"),
        ("keep.tmj", "parts/stone.tsj"),
        ("mine.ldtk", "mine.ldtk"),
        ("mine.ldtk", "mine/Shaft.ldtkl"),
    ];
    for (first, cut) in cases {
        let mut files = Files::from_iter(all.clone());
        let text = &all.iter().find(|(name, _)| name == cut).unwrap().1;
        // Nothing is lost with the very last bracket.
        for length in (0..text.trim_end().len() - 1).step_by(3) {
            files.insert(cut, &text[..length]);
            let error = Document::from_memory(first, &files).expect_err(&text[..length]);
            assert!(error.file().unwrap().ends_with(cut), "{error}");
        }
    }
}
