//! Objects for the game's own use, and markers that rules place.

use wayfare::{Cell, Rect};
use wayfare_levels::{Document, ErrorKind, Rules, Value};

use crate::support::*;

fn cells<const N: usize>(pairs: [(i32, i32); N]) -> [Cell; N] {
    pairs.map(Cell::from)
}

#[test]
fn an_object_has_its_box_in_the_level_s_pixels_and_the_properties_that_it_inherits() {
    let group = "<group offsetx='4'><properties><property name='a' value='1'/><property name='b' value='2'/></properties>\
        <objectgroup name='Doors' offsety='2'><object name='North' type='Gate' x='-20' y='16' width='8' height='30'>\
        <properties><property name='b' value='3'/></properties></object></objectgroup></group>";
    let level = level(&map(1, 1, group).replace("<map", "<map infinite='1'"), "");
    let [gate] = level.objects() else {
        panic!("{:?}", level.objects());
    };
    assert_eq!(
        (gate.name(), gate.class(), gate.layer()),
        ("North", "Gate", "Doors")
    );
    let origin = level.origin();
    assert!(origin.x < 0);
    let (left, top) = (
        -16.0 - 16.0 * origin.x as f32,
        18.0 - 16.0 * origin.y as f32,
    );
    assert_eq!(gate.rect(), Rect::new(left, top, 8.0, 30.0));
    let (one, three) = (Value::Integer(1), Value::Integer(3));
    assert_eq!(gate.properties(), [("a", &one), ("b", &three)].into());
    assert_eq!(
        (gate.property("b"), gate.property("c")),
        (Some(&three), None)
    );
}

#[test]
fn a_rule_marks_tiles_objects_and_characters() {
    let contents = layer(4, 2, "0,1,1,0,0,0,0,1") + &objects("<object name='a' x='3' y='20'/>");
    let tiled = level(
        &map(4, 2, &contents),
        "[[rule]]\nlayer = 'L'\nmarker = 'Coin'",
    );
    assert_eq!(
        tiled.marker("Coin"),
        cells([(1, 0), (2, 0), (3, 1), (0, 1)])
    );
    assert_eq!(
        (tiled.rows(), tiled.markers().len()),
        (vec!["....".to_owned(); 2], 1)
    );

    let text = level(
        ".??\n?..",
        "[[rule]]\nchars = '?'\nis = 'one-way'\nmarker = 'Block'",
    );
    assert_eq!(text.marker("Block"), cells([(1, 0), (2, 0), (0, 1)]));
    assert_eq!(
        (text.rows(), text.shapes().len()),
        (vec![".==".into(), "=..".into()], 0)
    );
}

#[test]
fn marked_ldtk_tiles_are_where_solid_ones_would_be() {
    let document = Document::load(sample("mine.ldtk")).unwrap();
    for matcher in ["value = 'walls'", "tag = 'Sharp'"] {
        let text = format!("[[rule]]\n{matcher}\nis = 'solid'\nmarker = 'Here'");
        let level = document
            .level(None, Some(&Rules::from_toml(&text).unwrap()))
            .unwrap();
        let grid = level.grid();
        let walls = Vec::from_iter(grid.cells().filter(|&cell| !grid.is_open(cell)));
        assert!(
            !walls.is_empty() && walls == level.marker("Here"),
            "{matcher}"
        );
    }
}

#[test]
fn too_many_marked_tiles_are_refused() {
    let text = map(
        1100,
        1000,
        &layer(1100, 1000, &("1,".repeat(1_099_999) + "1")),
    );
    let outcome = try_level(&text, "[[rule]]\nlayer = 'L'\nmarker = 'Coin'");
    refused(outcome, ErrorKind::TooLarge, "markers");
}
