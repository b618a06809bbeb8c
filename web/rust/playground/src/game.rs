use wasm_bindgen::prelude::*;
use wayfare_scenes::games;

use crate::studio::Studio;
use crate::{Result, json};

#[wasm_bindgen]
pub struct Game(games::Game);

#[wasm_bindgen]
impl Game {
    pub fn names() -> Vec<String> {
        games::Game::names().map(Into::into).collect()
    }

    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, seed: u32) -> Result<Self> {
        Ok(Self(games::Game::new(name, seed.into())?))
    }

    /// On the studio's level, as it has been painted.
    pub fn on_level(name: &str, seed: u32, studio: &Studio) -> Result<Self> {
        let level = studio.level().clone();
        Ok(Self(games::Game::with_level(name, seed.into(), level)?))
    }

    /// The hash at the end of a game's scripted run, as `golden.json` writes it.
    pub fn golden_hash(name: &str) -> Result<String> {
        Ok(format!("{:016x}", games::Game::scripted(name)?.hash()))
    }

    pub fn help(&self) -> String {
        format!("{} | {}", self.0.help(), games::Game::COMMON_HELP)
    }

    pub fn ticks_per_second(&self) -> u32 {
        self.0.ticks_per_second()
    }

    pub fn input(&mut self, input: &str) -> Result {
        Ok(self.0.input(serde_json::from_str(input)?)?)
    }

    pub fn tick(&mut self) -> Result {
        Ok(self.0.tick()?)
    }

    pub fn picture(&self) -> Result<String> {
        let mut picture = self.0.picture();
        if self.0.is_paused() {
            picture.caption.insert(0, "Paused".into());
        }
        json(&picture)
    }
}
