//! Snakes and worms, flattened to what crosses into JavaScript cheaply.
//!
//! Only `web/src/snakes` calls this, and it checks every argument first.

mod snake;
mod worm;

type Result<T = ()> = std::result::Result<T, wasm_bindgen::JsError>;
