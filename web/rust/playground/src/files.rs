//! Characters and rules, between the page's JSON and the files that users keep.

use wasm_bindgen::prelude::*;
use wayfare::Point;
use wayfare::platformer::{Actor, Buttons, Character, Terrain};
use wayfare_levels::Rules;

use crate::{Result, json};

#[wasm_bindgen]
pub fn character_names() -> Vec<String> {
    Character::NAMES.map(Into::into).into()
}

#[wasm_bindgen]
pub fn named_character(name: &str) -> Result<String> {
    json(&Character::named(name).unwrap_or_default())
}

#[wasm_bindgen]
pub fn scaled_character(character: &str, factor: f32) -> Result<String> {
    json(&serde_json::from_str::<Character>(character)?.scaled(factor))
}

#[wasm_bindgen]
pub fn character_file(character: &str) -> Result<String> {
    let character = serde_json::from_str(character)?;
    Ok(wayfare_levels::character_to_toml(&character))
}

/// The height and length in pixels of a full jump at full speed, found by making one.
#[wasm_bindgen]
pub fn measure_jump(character: &str) -> Result<Vec<f32>> {
    let character: Character = serde_json::from_str(character)?;
    let terrain = Terrain::from_fn(32, 2, 4096.0, |cell| cell.y == 1)?;
    let mut actor = Actor::new(&character, &terrain, terrain.feet_in((0, 0)));
    let mut step = |buttons| {
        actor.step(&character, &terrain, buttons);
        actor.observed()
    };
    let ticks = (5.0 * character.tick_rate) as usize;
    let run_up = (0..ticks).map(|_| step(Buttons::RIGHT).position);
    let start = run_up.fold(Point::ZERO, |_, feet| feet);
    let (mut height, mut length) = (0.0_f32, 0.0);
    for _ in 0..4 * ticks {
        let seen = step(Buttons::RIGHT | Buttons::JUMP);
        height = height.max(start.y - seen.position.y);
        length = seen.position.x - start.x;
        if seen.contact.is_standing() {
            break;
        }
    }
    Ok(vec![height, length])
}

/// The text of a rules file, if it is sound.
#[wasm_bindgen]
pub fn rules_text(name: &str, file: &[u8]) -> Result<String> {
    let text = wayfare_levels::decode(file);
    Rules::from_toml(&text).map_err(|error| JsError::new(&format!("{name}: {error}")))?;
    Ok(text)
}

#[wasm_bindgen]
pub fn rules_from_file(file: &[u8]) -> Result<String> {
    json(&wayfare_js_levels::read_rules(file)?)
}

#[wasm_bindgen]
pub fn rules_file(rules: &str) -> Result<String> {
    Ok(serde_json::from_str::<Rules>(rules)?.to_toml())
}
