//! Saves from the first release, and damaged ones.

use serde_json::{Value, json};
use wayfare::crowd::{Crowd, Status, Stuck};
use wayfare::{Grid, Random};

use crate::chaos::set_prices;

/// A grid and a crowd in mid-game, with a work budget and a rescue under way.
fn fixture() -> (Grid, Value) {
    serde_json::from_str(include_str!("../fixtures/crowd-v1.json")).unwrap()
}

fn load(saved: &Value) -> Result<Crowd, String> {
    serde_json::from_value(saved.clone()).map_err(|error| error.to_string())
}

/// Whether a new save has all that an old one had. It may have further keys.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            (old.iter()).all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ if new.is_f64() => new.as_f64() == old.as_f64(),
        _ => new == old,
    }
}

#[test]
fn a_version_1_save_opens_whole_and_goes_on() {
    let (grid, saved) = fixture();
    let mut crowd = load(&saved).unwrap();
    let again = serde_json::to_string(&crowd).unwrap();
    assert!(holds(&serde_json::from_str(&again).unwrap(), &saved));
    let lacks_price = |crowd: &Crowd| {
        crowd
            .ids()
            .any(|id| crowd.status(id) == Some(Status::Stuck(Stuck::NoPrice)))
    };
    crowd.tick(&grid);
    assert!(lacks_price(&crowd));
    set_prices(&mut crowd);
    assert!(crate::stage::moves(&crowd.tick(&grid)) > 0);
    assert!(!lacks_price(&crowd));
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let (_, saved) = fixture();
    let damages = [
        ("/version", json!(2), "format version 2"),
        ("/size", json!([40_000, 1]), "no grid is 40000 x 1"),
        (
            "/queue",
            json!([999]),
            "slot 999 does not belong in its queue",
        ),
        ("/generations", json!([]), "differ in length"),
        (
            "/scripts/0/slot",
            json!(999),
            "slot 999 does not belong in its scripts",
        ),
        (
            "/members/1/cell",
            saved["members"][0]["cell"].clone(),
            "agent 1 overlaps agent 0",
        ),
        ("/members/1/cell", json!([-4, 0]), "on no grid"),
        (
            "/members/1/agent/speed",
            json!(3),
            "speed must be from 0 to 1",
        ),
    ];
    for (pointer, value, cause) in damages {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let error = load(&damaged).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(items) => items.values_mut().for_each(|item| numbers(item, found)),
        Value::Number(_) => found.push(value),
        _ => {}
    }
}

#[test]
fn a_save_with_any_numbers_is_refused_or_runs() {
    let ((grid, saved), mut random) = (fixture(), Random::new(0));
    let extremes = [
        0,
        1,
        5,
        255,
        65_535,
        i32::MIN.into(),
        i32::MAX.into(),
        u32::MAX.into(),
        -1,
        i64::MAX,
    ];
    let mut opened = 0;
    for _ in 0..800 {
        let (mut damaged, mut places) = (saved.clone(), Vec::new());
        numbers(&mut damaged, &mut places);
        let place = random.below(places.len());
        *places[place] = json!(random.pick(&extremes));
        if let Ok(mut crowd) = load(&damaged) {
            set_prices(&mut crowd);
            (0..6).for_each(|_| drop(crowd.tick(&grid)));
            assert!(
                crowd
                    .ids()
                    .all(|id| crowd.position(id, 0.5).unwrap().is_finite())
            );
            opened += 1;
        }
    }
    assert!(opened > 100);
}
