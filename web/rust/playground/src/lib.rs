//! What the playground page runs: a studio for side-view levels, and the five games.
//!
//! Pictures, rules and characters cross as JSON. The module also exports the level readers.

mod files;
mod game;
mod report;
mod runner;
mod studio;

type Result<T = ()> = std::result::Result<T, wasm_bindgen::JsError>;

fn json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}
