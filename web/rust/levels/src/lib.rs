//! Level, rules and character files, read from memory.
//!
//! This is a module of its own, so that a game that builds its maps in code need not load it.
//! Levels therefore reach the other modules as plain data.

mod level;

use wasm_bindgen::prelude::*;
use wayfare_levels::{Rules, decode};

pub use level::Level;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(wayfare_levels::Files);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, name: &str, contents: Vec<u8>) {
        self.0.insert(name, contents);
    }
}

/// A level file before rules give it meaning. Calls take rules as the bytes of a rules file.
#[wasm_bindgen]
pub struct Document(wayfare_levels::Document);

#[wasm_bindgen]
impl Document {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, files: &Files) -> Result<Self> {
        Ok(Self(wayfare_levels::Document::from_memory(name, &files.0)?))
    }

    pub fn needs_rules(&self) -> bool {
        self.0.needs_rules()
    }

    pub fn level_names(&self) -> Vec<String> {
        self.0.level_names().into_iter().map(Into::into).collect()
    }

    pub fn proposed_rules(&self) -> String {
        self.0.inventory().proposal_toml()
    }

    /// As JSON, all that a rule can match as it stands.
    pub fn inventory(&self) -> Result<String> {
        let mut inventory = self.0.inventory();
        inventory.entries.retain(wayfare_levels::Entry::can_match);
        Ok(serde_json::to_string(&inventory)?)
    }

    pub fn warnings(&self, rules: &[u8]) -> Result<Vec<String>> {
        let unmatched = self.0.unmatched(&read_rules(rules)?);
        Ok(unmatched.iter().map(ToString::to_string).collect())
    }

    pub fn level(&self, name: Option<String>, rules: Option<Vec<u8>>) -> Result<Level> {
        let rules = rules.as_deref().map(read_rules).transpose()?;
        Ok(self.0.level(name.as_deref(), rules.as_ref())?.into())
    }
}

/// The rules in a file's bytes.
pub fn read_rules(file: &[u8]) -> Result<Rules> {
    Ok(Rules::from_toml(&decode(file))?)
}

/// A character file, as JSON with the same keys.
#[wasm_bindgen]
pub fn read_character(file: &[u8]) -> Result<String> {
    let character = wayfare_levels::character_from_toml(&decode(file))?;
    Ok(serde_json::to_string(&character)?)
}
