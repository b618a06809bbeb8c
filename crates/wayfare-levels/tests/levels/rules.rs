use wayfare::Rect;
use wayfare_levels::ErrorKind::Malformed;
use wayfare_levels::{Document, Kind, Rules};

use crate::support::*;

/// Five tiles in a row. The first four have a property `p` with these types and values.
fn five_tiles() -> String {
    let values = [
        ("bool", "true"),
        ("bool", "false"),
        ("string", "True"),
        ("float", "2.5"),
    ];
    let tiles = (0..).zip(values).map(|(id, (kind, value))| {
        format!(r#"<tile id="{id}"><properties><property name="p" type="{kind}" value="{value}"/></properties></tile>"#)
    });
    let tiles: String = tiles.collect();
    let tileset = format!(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">{tiles}</tileset>"#
    );
    map(
        5,
        1,
        &format!(
            r#"{tileset}<group name="G">{}</group>"#,
            layer(5, 1, "1,2,3,4,5")
        ),
    )
}

#[test]
fn each_key_matches_what_it_says() {
    let cases = [
        ("property = 'p'", "#.##."),
        ("property = 'p', when_absent = true", "#.###"),
        ("property = 'p', equals = false", ".#..."),
        ("property = 'p', equals = 2.5", "...#."),
        ("property = 'p', equals = '2.5'", "...#."),
        ("tileset = 'set', tiles = [1, 4]", ".#..#"),
        ("layer = 'G'", "#####"),
        ("layer = 'G/L', class = '', shape = 'tile'", "#####"),
        ("layer = 'X/L'", "....."),
        ("layer = 'L', name = 'x'", "....."),
    ];
    for (keys, row) in cases {
        let rules = format!("rule = [{{ {keys}, is = 'solid' }}]");
        assert_eq!(level(&five_tiles(), &rules).rows(), [row], "{keys}");
    }
}

#[test]
fn properties_are_inherited_from_layers_and_reach_into_classes() {
    let text = map(
        2,
        1,
        &objects(
            r#"<properties><property name="solid">true</property></properties>
           <object width="16" height="16"/>
           <object x="16" width="16" height="16"><properties>
             <property name="solid" value="false"/>
             <property name="body" type="class"><properties><property name="hot" type="bool" value="true"/></properties></property>
           </properties></object>"#,
        ),
    );
    let rules =
        "rule = [{ property = 'body.hot', is = 'hazard' }, { property = 'solid', is = 'solid' }]";
    assert_eq!(level(&text, rules).rows(), ["#^"]);
}

#[test]
fn the_last_rule_decides_for_a_tile_but_layers_combine() {
    let kinds = ["solid", "slope-up", "one-way", "ladder", "rope", "hazard"];
    let rules = (0..)
        .zip(kinds)
        .map(|(id, kind)| format!("{{ tiles = [{id}], is = '{kind}', cost = {} }},", id + 1));
    let rules = format!(
        "rule = [{{ layer = 'L', is = 'solid' }}, {}]",
        rules.collect::<String>()
    );
    let tileset = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"/>"#;
    for (under, over) in [
        ("1,2,3,4,5,6", "2,3,4,5,6,1"),
        ("2,3,4,5,6,1", "1,2,3,4,5,6"),
    ] {
        let level = level(
            &map(
                6,
                1,
                &[tileset, &layer(6, 1, under), &layer(6, 1, over)].concat(),
            ),
            &rules,
        );
        assert_eq!(level.rows(), ["#/=H^#"]);
        let has = |x, kind| level.square((x, 0)).is(kind);
        assert!(!has(0, Kind::SlopeUp) && !has(1, Kind::OneWay));
        assert!(has(2, Kind::Ladder) && has(3, Kind::Rope) && has(5, Kind::Hazard));
        assert_eq!(level.grid().cost((3, 0)).get(), 5);
    }
}

#[test]
fn sight_is_blocked_as_the_rules_say() {
    let rules =
        "rule = [{ chars = 'w', is = 'solid', opaque = false }, { chars = 't', opaque = true }]";
    let grid = level("wt", rules).grid();
    assert!(!grid.is_open((0, 0)) && !grid.is_opaque((0, 0)));
    assert!(grid.is_open((1, 0)) && grid.is_opaque((1, 0)));
}

#[test]
fn slopes_take_their_sides_from_properties() {
    let rules =
        "rule = [{ tiles = [3], is = 'slope', left = { property = 'p', times = 2 }, right = 0 }]";
    let sloped = level(&five_tiles(), rules);
    assert_eq!(sloped.rows(), [".../."]);
    assert_eq!(
        sloped.shapes()[0].points[..2],
        [(48.0, 5.0).into(), (64.0, 0.0).into()]
    );
    let lacking = try_level(&five_tiles(), &rules.replace('3', "4"));
    refused(
        lacking,
        Malformed,
        "at pixel (64, 0): its rule needs a number in the property \"p\"",
    );
}

#[test]
fn a_track_between_bounds_starts_the_way_that_its_speed_points() {
    let text = map(
        10,
        10,
        &objects(r#"<object x="50" y="50" width="20" height="10"/>"#),
    );
    let corners = |speed: i32, track: &str| {
        let rules = format!(
            "rule = [{{ layer = 'L', is = 'moving-platform', speed = {speed}, track = {{ {track} }} }}]"
        );
        let mover = level(&text, &rules).movers()[0].clone();
        assert_eq!(mover.rect_at(0.0), Rect::new(50.0, 50.0, 20.0, 10.0));
        [1.0, 5.0]
            .map(|time| mover.rect_at(time).min)
            .map(|at| (at.x.round(), at.y.round()))
    };
    assert_eq!(
        corners(10, "left = 0, right = 90"),
        [(60.0, 50.0), (40.0, 50.0)]
    );
    assert_eq!(
        corners(-10, "left = 40, right = 150"),
        [(40.0, 50.0), (80.0, 50.0)]
    );
    assert_eq!(
        corners(10, "top = 0, bottom = 80"),
        [(50.0, 60.0), (50.0, 40.0)]
    );
    assert_eq!(
        corners(10, "top = 130, bottom = 0, y_up = true"),
        [(50.0, 40.0), (50.0, 60.0)]
    );
}

#[test]
fn a_rule_that_matches_nothing_is_reported_with_the_nearest_names() {
    let cases = [
        (
            "mine.ldtk",
            "layer = 'rock'",
            "no layer \"rock\" (the nearest are \"Rock\"",
        ),
        ("mine.ldtk", "value = 'wall'", "the nearest are \"walls\""),
        ("mine.ldtk", "tag = 'Shrap'", "the nearest are \"Sharp\""),
        (
            "mine.ldtk",
            "layer = 'Fine', value = 'walls'",
            "nothing matches them all",
        ),
        ("mine.ldtk", "property = 'key'", "\"key\" is never true"),
        ("keep.tmx", "class = 'Spikes'", "the nearest are \"Spike\""),
        ("keep.tmx", "chars = 'X'", "is for text levels"),
    ];
    for (file, keys, cause) in cases {
        let rules = Rules::from_toml(&format!("rule = [{{ {keys}, is = 'solid' }}]")).unwrap();
        let warning = Document::load(sample(file)).unwrap().unmatched(&rules)[0].to_string();
        assert!(
            warning.starts_with("rule 1 matches nothing") && warning.contains(cause),
            "{warning}"
        );
    }
    let none = Document::load(sample("keep.tmx"))
        .unwrap()
        .unmatched(&Rules::default());
    assert!(none[0].to_string().contains("no [[rule]]"));
    // `rubble` occurs only in the project's last level.
    let rules = Rules::load(sample("mine.toml")).unwrap();
    assert_eq!(
        Document::load(sample("mine.ldtk"))
            .unwrap()
            .unmatched(&rules),
        []
    );
    assert_eq!(
        Document::from_text("#").unwrap().unmatched(&rules).len(),
        rules.rules.len()
    );
}

#[test]
fn a_rule_that_makes_no_sense_is_refused() {
    let cases = [
        (
            "layr = 'L', is = 'solid'",
            "line 1, column 11: unknown field `layr`",
        ),
        (
            "layer = 'L', is = 'wall'",
            "expected one of `empty`, `solid`",
        ),
        ("is = 'solid'", "rule 1: it needs something to match"),
        ("layer = 'L'", "needs `is`"),
        ("layer = 'L', cost = 0", "`cost` must be"),
        ("layer = 'L', equals = 1, is = 'solid'", "need a `property`"),
        ("layer = 'L', is = 'spring'", "needs a `speed`"),
        (
            "layer = 'L', is = 'spring', speed = true",
            "a property's name",
        ),
        (
            "layer = 'L', is = 'moving-platform', speed = 1, track = { left = 0 }",
            "`left` and `right`",
        ),
    ];
    for (keys, cause) in cases {
        refused(
            Rules::from_toml(&format!("rule = [{{ {keys} }}]")),
            Malformed,
            cause,
        );
    }
    refused(
        Rules::from_toml("tile_size = nan"),
        Malformed,
        "`tile_size`",
    );
}

#[test]
fn rules_are_written_back_whole() {
    let mut files = files_under(&beside_tests("rules"));
    files.extend([sample("keep.toml"), sample("mine.toml")]);
    for file in files {
        let mut rules = Rules::load(file).unwrap();
        rules.edges.top = wayfare::platformer::Edge::Fatal;
        assert_eq!(Rules::from_toml(&rules.to_toml()).as_ref(), Ok(&rules));
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
    }
}

#[test]
fn slips_of_layout_get_their_remedy() {
    for (text, remedy) in [
        (
            "[rule] # walls\nlayer = 'L'\nis = 'solid'",
            "double brackets",
        ),
        (
            "[[rule]]\r\nlayer = 'L'\r\nedges = { top = 'wall' }",
            "before the first [[rule]]",
        ),
        ("edges = { up = 'wall' }", "unknown field `up`"),
    ] {
        refused(
            Rules::from_toml(text),
            wayfare_levels::ErrorKind::Malformed,
            remedy,
        );
    }
}

#[test]
fn an_empty_name_matches_objects_and_no_tiles() {
    let contents = layer(2, 1, "1,0") + &objects("<object x='16' width='16' height='16'/>");
    let level = level(&map(2, 1, &contents), "[[rule]]\nname = ''\nis = 'hazard'");
    assert_eq!(level.rows(), [".^"]);
}
