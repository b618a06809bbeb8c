//! Input past a limit is refused before memory is spent on it.

use wayfare_levels::ErrorKind::{self, Malformed, TooLarge};
use wayfare_levels::{Document, Error, Level, Rules, limits};

use crate::support::*;

#[track_caller]
fn refused_within<T: std::fmt::Debug>(
    megabytes: u64,
    kind: ErrorKind,
    cause: &str,
    read: impl FnOnce() -> Result<T, Error>,
) {
    let memory = allocation_counter::measure(|| refused(read(), kind, cause));
    assert!(
        memory.bytes_max < megabytes << 20,
        "{} bytes for {cause}",
        memory.bytes_max
    );
}

#[test]
fn sizes_are_checked_before_cells_are_made() {
    let ldtk = r#"{"identifier":"A","pxWid":4000000,"pxHei":4000000}"#;
    let texts = [
        "#".repeat(32_001),
        "#".repeat(9_000) + &"\n#".repeat(9_000),
        "type octile\nheight 9000\nwidth 9000\nmap\n.".into(),
        "type octile\nheight 9000000000000\nwidth 9000000000000\nmap\n.".into(),
        map(100_000, 100_000, ""),
        map(1, 1, &layer(4_000_000_000, 4_000_000_000, "1")),
        map(1, 1, &objects(r#"<object/><object x="900000"/>"#))
            .replace("<map", "<map infinite='1'"),
        ldtk.into(),
    ];
    for text in texts {
        refused_within(1, TooLarge, "past the limit of 32000 a side", || {
            try_level(&text, "")
        });
    }
}

#[test]
fn compressed_data_is_not_inflated_past_its_layer() {
    for compression in ["zlib", "gzip", "zstd"] {
        let data = packed(&vec![0; 16 << 20], compression);
        let text = map(2, 2, &layer(2, 2, &data))
            .replace("\"csv\"", &format!("'base64' compression='{compression}'"));
        refused_within(4, Malformed, "more than the 4 tiles", || {
            Document::from_text(&text)
        });
    }
}

#[test]
fn a_layer_that_only_claims_to_be_large_takes_no_memory() {
    let text = map(8192, 8192, &layer(8192, 8192, "AQAAAA==")).replace("csv", "base64");
    refused_within(1, Malformed, "ends after 1 of", || {
        Document::from_text(&text)
    });
}

#[test]
fn a_tileset_may_claim_any_number_of_tiles() {
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4000000000">
        <image source="a.png" width="0" height="0"/></tileset>"#;
    assert_eq!(
        level(
            &map(1, 1, &(tileset.to_owned() + &layer(1, 1, "9"))),
            ALL_SOLID
        )
        .rows(),
        ["#"]
    );
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = |open: &str, close: &str| open.repeat(5_000) + &close.repeat(5_000);
    let json = |layer: String| format!(r#"{{"layers":[{layer}]}}"#);
    let class = nested(
        r#"<properties><property name="a" type="class">"#,
        "</property></properties>",
    );
    let texts = [
        map(1, 1, &nested("<group>", "</group>")),
        map(1, 1, &nested("<unknown>", "</unknown>")),
        map(1, 1, &objects(&class)),
        json(nested(r#"{"type":"group","layers":["#, "]}")),
        json(format!(
            r#"{{"type":"group","properties":{}}}"#,
            nested(r#"{"a":"#, "}").replacen(":}", ":1}", 1)
        )),
    ];
    for text in texts {
        refused_within(4, TooLarge, "levels of nesting", || {
            Document::from_text(&text)
        });
    }
}

#[test]
fn templates_count_each_time_that_they_are_used() {
    let points = vec!["1000.25,1000.25"; 20_000].join(" ");
    let template = format!(r#"<template><object><polygon points="{points}"/></object></template>"#);
    let text = map(
        1,
        1,
        &objects(&r#"<object template="t.tx"/>"#.repeat(20_000)),
    );
    refused_within(64, TooLarge, "bytes in a project", || {
        open(&[("a.tmx", &text), ("t.tx", &template)])
    });
}

#[test]
fn inherited_properties_count_each_time_that_they_are_used() {
    let list: String = (0..5_000)
        .map(|name| format!("<property name='{name}'/>"))
        .collect();
    let heirs = "<object/>".repeat(5_000);
    let text = map(
        1,
        1,
        &objects(&format!("<properties>{list}</properties>{heirs}")),
    );
    refused_within(16, TooLarge, "bytes in a project", || {
        Document::from_text(&text)
    });
}

#[test]
fn counts_of_things_are_limited() {
    let crowded = map(1, 1, &objects(&"<object/>".repeat(limits::MAX_PARTS)));
    refused_within(16, TooLarge, "layers, objects", || {
        Document::from_text(&crowded)
    });
    let letters = format!("{}\n", "a".repeat(2_000)).repeat(600);
    refused_within(40, TooLarge, "markers", || Level::from_text(&letters));
    let rules = "[[rule]]\nlayer = 'L'\nis = 'solid'\n".repeat(limits::MAX_RULES + 1);
    refused_within(4, TooLarge, "500 rules", || Rules::from_toml(&rules));
    let attributes: String = (0..50_000).map(|number| format!(" a{number}=''")).collect();
    refused_within(4, TooLarge, "attributes", || {
        Document::from_text(&format!("<map {attributes}/>"))
    });
}

#[test]
fn positions_that_are_not_numbers_or_far_away_are_refused() {
    for object in [
        r#"<object x="NaN"/>"#,
        r#"<object y="-1e30" width="1" height="1"/>"#,
        r#"<object width="inf" height="1"/>"#,
        r#"<object><polygon points="0,0 NaN,1 1,1"/></object>"#,
    ] {
        refused(
            try_level(&map(1, 1, &objects(object)), ALL_SOLID),
            TooLarge,
            "from the origin",
        );
    }
}
