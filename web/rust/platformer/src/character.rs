//! Characters as numbers under the keys of a character file.
//!
//! They go through the file's own reader, for its defaults and its checks. JSON would serve too,
//! but its parser and printer would be a sixth of this module.

use serde::de::value::{Error, MapDeserializer};
use serde::de::{Deserialize, Deserializer, IntoDeserializer, Visitor};
use wasm_bindgen::prelude::*;
use wayfare::platformer::Character;

use crate::Result;

/// A number, or a table of them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Keys {
    number: Option<f64>,
    table: Vec<(String, Keys)>,
}

#[wasm_bindgen]
impl Keys {
    #[wasm_bindgen(constructor)]
    pub fn new(number: Option<f64>) -> Self {
        let table = Vec::new();
        Self { number, table }
    }

    pub fn insert(&mut self, key: String, value: Self) {
        self.table.push((key, value));
    }
}

impl Keys {
    pub fn character(self) -> Result<Character> {
        Ok(Character::deserialize(self)?)
    }
}

impl<'de> Deserializer<'de> for Keys {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.number {
            Some(number) if f64::from(number as u8) == number => visitor.visit_u8(number as u8),
            Some(number) => visitor.visit_f64(number),
            None => visitor.visit_map(MapDeserializer::new(self.table.into_iter())),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Keys {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A built-in character, as a line of `key number` for each key that it has.
#[wasm_bindgen]
pub fn built_in_character(name: &str, tile_size: f32) -> Result<String> {
    let character = Character::named(name).ok_or_else(|| {
        let names = Character::NAMES.join(", ");
        JsError::new(&format!(
            "the built-in characters are {names}, not \"{name}\""
        ))
    })?;
    let it = character.scaled(tile_size / 16.0);
    let keys = [
        ("tickRate", Some(it.tick_rate)),
        ("width", Some(it.width)),
        ("height", Some(it.height)),
        ("runSpeed", Some(it.run_speed)),
        ("acceleration", it.acceleration),
        ("airAcceleration", it.air_acceleration),
        ("gravity", Some(it.gravity)),
        ("maxFallSpeed", it.max_fall_speed),
        ("jumpSpeed", Some(it.jump_speed)),
        ("jumpCut", it.jump_cut),
        ("coyoteTime", Some(it.coyote_time)),
        ("jumpBuffer", Some(it.jump_buffer)),
        ("climbSpeed", it.climb_speed),
        ("airJumps", Some(it.air_jumps.into())),
        ("wallSlideSpeed", it.wall_slide_speed),
        ("wallJump.speedX", it.wall_jump.map(|jump| jump.speed_x)),
        ("wallJump.speedY", it.wall_jump.map(|jump| jump.speed_y)),
        ("wallJump.lock", it.wall_jump.map(|jump| jump.lock)),
        ("dash.speed", it.dash.map(|dash| dash.speed)),
        ("dash.duration", it.dash.map(|dash| dash.duration)),
        ("safeFall", it.safe_fall),
        ("stepHeight", Some(it.step_height)),
        ("maxSlope", Some(it.max_slope)),
    ];
    let lines = keys.iter();
    let lines = lines.filter_map(|&(key, number)| Some(format!("{key} {}\n", number?)));
    Ok(lines.collect())
}
