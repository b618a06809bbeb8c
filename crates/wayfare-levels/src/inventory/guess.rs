//! Guesses what things mean from what they are called. Guesses are only ever proposed.

use std::collections::HashSet;

use super::{Entry, Topic};
use crate::{Amount, Kind, Rule, Square, Value};

/// The first line with a word in the name decides. The first is for things that only look solid.
const WORDS: [(Option<Kind>, &str); 7] = [
    (
        None,
        "back background bg decor decoration foreground moving no non not secret shadow top",
    ),
    (
        Some(Kind::OneWay),
        "jumpthrough jumpthru oneway passthrough semisolid",
    ),
    (Some(Kind::Ladder), "climbable ladder"),
    (Some(Kind::Rope), "rope"),
    (
        Some(Kind::Hazard),
        "acid danger deadly death donttouch hazard kill lava spike",
    ),
    (Some(Kind::Slope), "ramp slope"),
    (
        Some(Kind::Solid),
        "block blocked blocking brick collidable collide collider collision dirt ground \
         obstacle platform rock solid stone terrain wall",
    ),
];

pub(super) fn by_names(entries: &mut [Entry]) {
    let with_values = entries.iter().filter(|entry| entry.topic == Topic::Value);
    let int_grids: HashSet<_> = with_values.map(|entry| entry.rule.layer.clone()).collect();
    let side = |word| {
        let mut properties = entries
            .iter()
            .filter(|entry| entry.topic == Topic::Property);
        let found = properties.find(|entry| has(&entry.name, "slope") && has(&entry.name, word));
        found.map(|entry| Amount::Property(entry.name.clone()))
    };
    let sides = side("left").zip(side("right"));

    for entry in entries.iter_mut().filter(|entry| entry.can_match()) {
        let name = match (entry.topic, &entry.rule.value) {
            (_, Some(Value::Text(name))) => name,
            (Topic::Layer, _) if int_grids.contains(&entry.rule.layer) => continue,
            _ => &entry.name,
        };
        let is_ledge = entry.topic != Topic::Layer && has(name, "platform");
        entry.rule.is = match (by_name(name), &sides) {
            (Some(Kind::Slope), Some((left, right))) if entry.topic == Topic::Property => {
                (entry.rule.left, entry.rule.right) = (Some(left.clone()), Some(right.clone()));
                Some(Kind::Slope)
            }
            // Its own shape will make it a slope.
            (Some(Kind::Slope), _) => Some(Kind::Solid),
            // A layer of platforms is the ground, but a platform among other things is a ledge.
            (Some(Kind::Solid), _) if is_ledge => Some(Kind::OneWay),
            // A main layer is the ground, but a main anything else is more likely the player.
            (None, _) if entry.topic == Topic::Layer && words(name) == ["main"] => {
                Some(Kind::Solid)
            }
            (kind, _) => kind,
        };
    }
}

/// What a character may mean: what it does in our legend, unless it is likely to be the sky.
pub(super) fn by_symbol(symbol: char, is_commonest: bool) -> Rule {
    let square = match symbol {
        'X' => Square::from_symbol('#'),
        '-' if is_commonest => None,
        _ => Square::from_symbol(symbol),
    };
    Rule {
        is: square.and_then(|square| square.kinds().next()),
        cost: square.map(Square::cost).filter(|&cost| cost > 1),
        ..Rule::default()
    }
}

fn by_name(name: &str) -> Option<Kind> {
    let words = words(name);
    let suits = |listed: &str| {
        listed
            .split(' ')
            .any(|word| words.iter().any(|own| own == word))
    };
    WORDS.iter().find(|(_, listed)| suits(listed))?.0
}

fn has(name: &str, word: &str) -> bool {
    words(name).iter().any(|own| own == word)
}

/// The words of a name in lower case and in the singular, and each two neighbours joined.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in name.chars().take(200).filter(|&letter| letter != '\'') {
        if !letter.is_alphabetic() || (after_small && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(
            letter
                .to_lowercase()
                .filter(|letter| letter.is_alphabetic()),
        );
        after_small = letter.is_lowercase();
    }
    let whole: Vec<_> = spaced.split_whitespace().collect();
    let runs = whole.windows(1).chain(whole.windows(2));
    runs.map(|run| run.concat().trim_end_matches('s').to_owned())
        .collect()
}
