//! Tidies the keys that a search has found, and judges which of them the recording pins down.

use super::{Search, TELLING, rounded};
use crate::fit::keys::Key;
use crate::platformer::Character;

/// The misses in a stretch, and by how many times their spread the stretches must favour a value.
const STRETCH: usize = 60;
const AGREEMENT: f64 = 1.25;

impl Search {
    /// Puts each key in its plainest form that matches as well, and names those left in doubt.
    pub fn settle(&mut self, base: &Character) -> Vec<&'static str> {
        let mut undetermined = vec!["width", "height"];
        if !self.recording.is_regular {
            undetermined.insert(0, "tick_rate");
        }
        // Whole pixels leave too little of the 1% for tidying a number far.
        let tidy = if self.recording.is_coarse() {
            0.001
        } else {
            0.004
        };
        for key in Key::ALL {
            let value = key.get(&self.character);
            let round = (2..=4).map(|digits| rounded(value, digits));
            let near = round.filter(|round| (round / value - 1.0).abs() < tidy);
            let plain = key.extremes().iter().rev().copied().chain(near);
            self.prefer(key, plain);
            if self.wavering.contains(&key) || !self.is_determined(key) {
                self.prefer(key, [key.get(base)]);
                undetermined.push(key.name());
            }
        }
        undetermined
    }

    fn is_determined(&self, key: Key) -> bool {
        let value = key.get(&self.character);
        key.rivals(value, &self.recording).into_iter().all(|rival| {
            let alone = key.set(self.character, rival);
            // Stronger gravity makes much the same arc of a faster jump.
            let jump_speed = alone.jump_speed * (alone.gravity / self.character.gravity).sqrt();
            self.rules_out(&alone)
                && self.rules_out(&Character {
                    jump_speed,
                    ..alone
                })
        })
    }

    /// Whether another character is tellingly worse. In whole pixels a stray brush with the level can
    /// decide that alone, so there the stretches of the recording must mostly agree.
    fn rules_out(&self, rival: &Character) -> bool {
        let [ours, theirs] = [&self.character, rival].map(|character| {
            let mut losses = Vec::new();
            self.misses(character, |miss| losses.push(self.weigh(miss)));
            losses
        });
        let stretches = theirs.chunks(STRETCH).zip(ours.chunks(STRETCH));
        let (rise, squares) = stretches
            .map(|(theirs, ours)| theirs.iter().sum::<f64>() - ours.iter().sum::<f64>())
            .fold((0.0, 0.0), |(sum, squares), rise| {
                (sum + rise, squares + rise * rise)
            });
        if self.recording.is_coarse() {
            rise > 2.0 * TELLING && rise > AGREEMENT * f64::sqrt(squares)
        } else {
            rise > TELLING
        }
    }

    /// Takes the first of some values that is not tellingly worse.
    fn prefer(&mut self, key: Key, values: impl IntoIterator<Item = f32>) {
        let character = self.character;
        let _ = values
            .into_iter()
            .any(|value| self.attempt(key.set(character, value), -TELLING));
    }
}
