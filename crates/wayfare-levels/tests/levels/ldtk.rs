use wayfare_levels::ErrorKind::{Malformed, NotFound, Unreadable, Unsupported};
use wayfare_levels::{Document, Error, Files, Level, Rules};

use crate::support::*;

fn mine(name: Option<&str>) -> Result<Level, Error> {
    Document::load(sample("mine.ldtk"))?.level(name, Some(&Rules::load(sample("mine.toml"))?))
}

/// Reads the sample with one change to its files.
fn changed(from: &str, to: &str) -> Result<Document, Error> {
    let files = samples()
        .into_iter()
        .map(|(name, text)| (name, text.replace(from, to)));
    Document::from_memory("mine.ldtk", &Files::from_iter(files))
}

#[test]
fn values_entities_and_tagged_tiles_take_their_meaning() {
    let level = mine(None).unwrap();
    assert_eq!(level.rows(), [".^.H#", "./\\H#", "###=#"]);
    assert_eq!(level.marker("Player"), cells([(0, 1)]));
    assert_eq!(level.marker("Door"), cells([(4, 0)]));
}

#[test]
fn levels_are_picked_by_name_and_world() {
    let document = Document::load(sample("mine.ldtk")).unwrap();
    assert_eq!(
        document.level_names(),
        ["Upper/Shaft", "Upper/Hall", "Lower/Hall"]
    );
    assert_eq!(mine(Some("Shaft")), mine(None));
    assert_eq!(mine(Some("Upper/Hall")).unwrap().rows(), [".."]);
    refused(
        mine(Some("Hall")),
        NotFound,
        "\"Upper/Hall\" or \"Lower/Hall\"",
    );
    refused(
        mine(Some("Upper/Shift")),
        NotFound,
        "the nearest are \"Upper/Shaft\"",
    );
}

#[test]
fn cells_are_those_of_the_finest_layer_that_means_something() {
    let fine = mine(Some("Lower/Hall")).unwrap();
    assert_eq!(
        (fine.tile_size(), fine.rows()),
        (8.0, vec!["##4.".into(), "##.4".into()])
    );
    let rules = Rules::from_toml("rule = [{ value = 'walls', is = 'solid' }]").unwrap();
    let document = Document::load(sample("mine.ldtk")).unwrap();
    let coarse = document.level(Some("Lower/Hall"), Some(&rules)).unwrap();
    assert_eq!(
        (coarse.tile_size(), coarse.rows()),
        (16.0, vec!["#.".into()])
    );
}

#[test]
fn a_level_file_opens_alone_with_numbers_for_values() {
    let rules = Rules::from_toml("rule = [{ value = 1, is = 'solid' }]").unwrap();
    let level = Document::load(sample("mine/Shaft.ldtkl"))
        .unwrap()
        .level(None, Some(&rules));
    assert_eq!(level.unwrap().rows()[2], "###.#");
}

#[test]
fn faults_name_the_file_and_the_cause() {
    assert!(changed("1.5.3", "0.9.3").is_ok());
    refused(changed("1.5.3", "0.8.1"), Unsupported, "LDtk 0.8.1");
    refused(changed("mine/Shaft", "mine/Gone"), Unreadable, "Gone.ldtkl");
    refused(
        changed("[1, 0]", "[1]"),
        Malformed,
        "level \"Hall\": layer \"Rock\": there are 1",
    );
    refused(
        changed("\"px\": [8, 32]", "\"px\": 8"),
        Malformed,
        "Shaft.ldtkl:9:",
    );
}
