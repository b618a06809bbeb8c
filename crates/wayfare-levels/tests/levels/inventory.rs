use wayfare_levels::{Document, Kind, Rules, Topic};

use crate::support::*;

#[test]
fn everything_that_rules_can_match_is_counted_over_all_levels() {
    let inventory = Document::load(sample("mine.ldtk")).unwrap().inventory();
    let found: Vec<_> = inventory
        .entries
        .iter()
        .map(|entry| (entry.topic, &*entry.name, entry.count, entry.rule.is))
        .collect();
    let expected = [
        (Topic::Layer, "Entities", 2, None),
        (Topic::Layer, "Props", 2, None),
        (Topic::Layer, "Rock", 8, None),
        (Topic::Layer, "Fine", 2, None),
        (Topic::Value, "Rock: ladder", 2, Some(Kind::Ladder)),
        (Topic::Value, "Rock: walls", 5, Some(Kind::Solid)),
        (Topic::Value, "Rock: 3", 1, Some(Kind::Solid)),
        (Topic::Value, "Fine: rubble", 2, None),
        (Topic::Class, "Player", 1, None),
        (Topic::Class, "Door", 1, None),
        (Topic::Tag, "actor", 1, None),
        (Topic::Tag, "Ramp", 2, Some(Kind::Solid)),
        (Topic::Tag, "Sharp", 1, None),
        (Topic::Property, "key", 1, None),
        (Topic::Property, "locked", 1, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_proposal_is_a_rules_file_with_or_without_its_comments_opened() {
    let awkward = map(
        1,
        1,
        &layer(1, 1, "1").replace("\"L\"", "\"a&#10;[[rule]] '''&quot;\""),
    );
    let texts = [awkward.as_str(), "--?-\nXX\\\""].map(Document::from_text);
    for document in ["keep.tmx", "mine.ldtk"]
        .map(sample)
        .map(Document::load)
        .into_iter()
        .chain(texts)
    {
        let document = document.unwrap();
        let (inventory, text) = (document.inventory(), document.inventory().proposal_toml());
        assert_eq!(Rules::from_toml(&text), Ok(inventory.proposal()));

        let (guessed, rest) = text.split_once("any that do not.").unwrap();
        let all = Rules::from_toml(&[guessed, &rest.replace("\n# ", "\n")].concat()).unwrap();
        assert_eq!(
            all.rules.len(),
            inventory
                .entries
                .iter()
                .filter(|entry| entry.can_match())
                .count()
        );
        assert_eq!(document.unmatched(&all), []);
    }
}

#[test]
fn guesses_go_by_whole_words() {
    let cases = [
        ("Platforms", Some(Kind::Solid)),
        ("isOneWayPlatform", Some(Kind::OneWay)),
        ("pass-through", Some(Kind::OneWay)),
        ("Don't Touch", Some(Kind::Hazard)),
        ("Properties", None),
        ("Background", None),
        ("Wall_shadows", None),
        ("floor", None),
    ];
    for (name, kind) in cases {
        let text = map(
            1,
            1,
            &layer(1, 1, "1").replace("\"L\"", &format!("\"{name}\"")),
        );
        assert_eq!(
            Document::from_text(&text).unwrap().inventory().entries[0]
                .rule
                .is,
            kind,
            "{name}"
        );
    }
}

#[test]
fn a_main_layer_is_guessed_to_be_ground_and_a_main_player_is_not() {
    let contents =
        layer(1, 1, "1").replace("\"L\"", "'main'") + &objects("<object name='mainPlayer'/>");
    let inventory = Document::from_text(&map(1, 1, &contents))
        .unwrap()
        .inventory();
    let rules = inventory.proposal().to_toml();
    assert_eq!(rules, "[[rule]]\nlayer = \"main\"\nis = \"solid\"\n");
}
