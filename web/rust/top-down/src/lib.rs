//! Paths, fields, sight and crowds, flattened to what crosses into JavaScript cheaply.
//!
//! Only `web/src` calls this. It checks the type and range of every argument first, because the
//! generated glue would coerce them, and it documents the API that users see.

mod crowd;
mod field;
mod grid;
mod path;
mod sight;

type Result<T = ()> = std::result::Result<T, wasm_bindgen::JsError>;
