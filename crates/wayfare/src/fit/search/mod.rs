//! Finds the keys under which a replay follows a recording most closely.
//!
//! A recording holds steps that no character explains: shoves, ladders, collisions not yet found.
//! So a miss counts for at most 1 however large it is (the loss of Geman and McClure), and the size
//! at which it starts to level off is narrowed in stages, from forgiving down to the rounding.

mod settle;

use super::collisions;
use super::keys::{DOUBT, Key};
use super::recording::{Recording, quantile};
use super::replay::{self, Replay};
use crate::platformer::{Character, Terrain};

/// A rise in the loss that is more than rounding can account for.
const TELLING: f64 = 1.5;
/// Whole pixels hide what one step does, so misses are then added up: at first over this many
/// steps, and in the end over this many seconds.
const COARSE_WINDOW: usize = 8;
const POLISH_WINDOW: f32 = 0.6;
const LONGEST_WINDOW: usize = 127;
pub(super) struct Search {
    pub recording: Recording,
    pub stage: Terrain,
    pub character: Character,
    /// The miss that counts for a half, in pixels.
    scale: f32,
    /// How many steps each miss is added up over.
    window: usize,
    /// The keys that change with the window.
    wavering: Vec<Key>,
    loss: f64,
}

impl Search {
    /// Gets near enough to tell one reading of a recording from another.
    pub fn rough(recording: Recording, base: Character) -> Self {
        let mut search = Self {
            character: Character {
                tick_rate: recording.rate.clamp(10.0, 1000.0),
                ..base
            },
            stage: replay::stage(),
            scale: 0.0,
            wavering: Vec::new(),
            window: if recording.is_coarse() {
                COARSE_WINDOW
            } else {
                1
            },
            loss: 0.0,
            recording,
        };
        let stride =
            search.recording.speeds.length() / search.recording.rate * search.window as f32;
        search.guess_jump(stride * 0.15);
        for share in [0.15, 0.05] {
            search.improve(stride * share, 0.004);
        }
        search
    }

    /// A weak jump looks much like a strong one that is cut short, so the search must not start
    /// from either. The take-off gives the speed, and then gravity and the cut are tried in pairs.
    fn guess_jump(&mut self, scale: f32) {
        let speed = self.recording.take_off_speed();
        if speed == 0.0 {
            return;
        }
        self.character.jump_speed = speed;
        (self.scale, self.loss) = (scale, f64::INFINITY);
        for gravity in Key::Gravity.candidates(&self.recording) {
            for cut in [0.0, 0.25, 0.5, 0.75, 1.0] {
                let jump = Character {
                    gravity,
                    ..self.character
                };
                self.attempt(Key::JumpCut.set(jump, cut), 0.0);
            }
        }
    }

    pub fn beats(&self, other: &Self) -> bool {
        self.loss + TELLING < other.loss
    }

    /// Narrows the scale until it meets the misses that are left.
    pub fn finish(&mut self) {
        let (unmarked, mut rounds_at_floor) = (self.recording.steps.clone(), 0);
        while rounds_at_floor < 2 {
            let mut misses = Vec::new();
            self.misses(&self.character, |miss| misses.push(miss));
            let floor =
                (2.0 * quantile(misses.into_iter(), 0.5)).max(1.2 * self.recording.rounding);
            let floor = floor.min(self.scale);
            rounds_at_floor += usize::from(floor >= self.scale / 4.0);
            let scale = floor.max(self.scale / 4.0);
            if rounds_at_floor > 0 {
                // A rougher character's marks may be wrong, and one wrong mark leads to another.
                self.recording.steps.clone_from(&unmarked);
                collisions::mark(
                    &mut self.recording,
                    &self.character,
                    &self.stage,
                    2.0 * scale,
                );
            }
            self.improve(
                scale,
                if rounds_at_floor > 0 {
                    0.000_02
                } else {
                    0.000_5
                },
            );
        }
        if self.recording.is_coarse() {
            self.polish();
        }
    }

    /// Fits again over a long window. Over a few steps rounding draws a speed toward whole pixels a
    /// step, and over many a brush with a wall does more harm, so a key must be the same over both.
    fn polish(&mut self) {
        let rough = self.character;
        self.window = ((POLISH_WINDOW * self.recording.rate) as usize).min(LONGEST_WINDOW);
        self.loss = self.loss_of(&rough);
        self.close_in(0.01, 0.000_3);
        let wavers = |key: &Key| (key.get(&rough) / key.get(&self.character) - 1.0).abs() > DOUBT;
        self.wavering = Key::ALL.into_iter().filter(wavers).collect();
    }

    /// Tries each key across its range, then closes in by steps down to a share of `finest`.
    fn improve(&mut self, scale: f32, finest: f32) {
        self.scale = scale;
        self.loss = self.loss_of(&self.character);
        for key in Key::ALL {
            for value in key.candidates(&self.recording) {
                self.attempt(key.set(self.character, value), 0.0);
            }
        }
        self.add_graces();
        self.close_in(0.1, finest);
    }

    /// Nudges the keys by steps from one share of their values down to another.
    fn close_in(&mut self, mut share: f32, finest: f32) {
        while share > finest {
            // The bound keeps a key that has no effect from creeping on for ever.
            let _ = (0..12).all(|_| self.nudge(1.0 + share) | self.nudge(1.0 / (1.0 + share)));
            share /= 3.0;
        }
    }

    /// Tries multiplying each key by a factor, and says whether any was better for it.
    fn nudge(&mut self, factor: f32) -> bool {
        // A faster jump makes much the same arc under stronger gravity, or with a deeper cut.
        let pairs = [(Key::Gravity, factor), (Key::JumpCut, factor.recip())];
        let scaled = |character, key: Key, factor| key.set(character, key.get(&character) * factor);
        let mut improved = false;
        for key in Key::ALL {
            improved |= self.attempt(scaled(self.character, key, factor), 0.0);
        }
        for (key, partner) in pairs {
            let faster = scaled(self.character, Key::JumpSpeed, factor);
            improved |= self.attempt(scaled(faster, key, partner), 0.0);
        }
        improved
    }

    /// Allows the jumps that the recording makes from off the ground, as sparingly as will do.
    fn add_graces(&mut self) {
        for ticks in 1..=12 {
            let seconds = rounded(ticks as f32 / self.character.tick_rate, 2).min(1.0);
            self.attempt(
                Character {
                    coyote_time: seconds,
                    ..self.character
                },
                TELLING,
            );
            self.attempt(
                Character {
                    jump_buffer: seconds,
                    ..self.character
                },
                TELLING,
            );
        }
        for air_jumps in 0..=3 {
            self.attempt(
                Character {
                    air_jumps,
                    ..self.character
                },
                TELLING,
            );
        }
    }

    /// Takes a character if it lowers the loss by more than `margin`.
    fn attempt(&mut self, character: Character, margin: f64) -> bool {
        let is_new = character != self.character || self.loss.is_infinite();
        let loss = if is_new {
            self.loss_of(&character)
        } else {
            self.loss
        };
        let is_better = loss < self.loss - margin;
        if is_better {
            (self.character, self.loss) = (character, loss);
        }
        is_better
    }

    fn loss_of(&self, character: &Character) -> f64 {
        let mut loss = 0.0;
        self.misses(character, |miss| loss += self.weigh(miss));
        loss
    }

    fn weigh(&self, miss: f32) -> f64 {
        f64::from(miss * miss / (miss * miss + self.scale * self.scale))
    }

    /// Visits the miss on each axis over the window of steps that ends at each step.
    fn misses(&self, character: &Character, mut visit: impl FnMut(f32)) {
        let mut replay = Replay::new(&self.recording, character, &self.stage);
        // The running totals of the misses, and the step at which each axis last said nothing.
        let (mut totals, mut known_from) = ([[0.0; 2]; LONGEST_WINDOW + 1], [0; 2]);
        let slot = |index: usize| index % (LONGEST_WINDOW + 1);
        for (index, step) in (1..).zip(&self.recording.steps) {
            for (axis, miss) in replay.step(step).into_iter().enumerate() {
                let total = miss.map_or(0.0, |miss| totals[slot(index - 1)][axis] + miss);
                totals[slot(index)][axis] = total;
                match miss {
                    Some(miss) if self.window == 1 => visit(miss),
                    Some(_) => visit(
                        total
                            - totals[slot(known_from[axis].max(index.saturating_sub(self.window)))]
                                [axis],
                    ),
                    None => known_from[axis] = index,
                }
            }
        }
    }
}

/// A number to so many significant digits.
fn rounded(value: f32, digits: usize) -> f32 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}
