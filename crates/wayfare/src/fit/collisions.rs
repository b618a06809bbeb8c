//! Finds the brushes with the level that show only against a replay: a ceiling, a wall touched in
//! passing, a landing that lasts one frame, a slope.

use super::recording::{Recording, Step};
use super::replay::Replay;
use crate::platformer::{Character, Terrain};

/// The steepest ground that is recognised, as rise over run.
const STEEPEST: f32 = 2.0;

/// Marks each step that misses by more than `noise`, where the level explains what follows.
pub(super) fn mark(recording: &mut Recording, character: &Character, stage: &Terrain, noise: f32) {
    // Finely logged steps tell at once, and a longer look might take in the next brush.
    let ahead = if recording.is_coarse() {
        (recording.rate / 8.0) as usize + 1
    } else {
        2
    };
    let mut replay = Replay::new(recording, character, stage);
    for index in 0..recording.steps.len() {
        for axis in 0..2 {
            let later = &recording.steps[index + 1..];
            let trial = Trial {
                replay,
                later: &later[..ahead.min(later.len())],
                axis,
                noise,
                is_coarse: recording.is_coarse(),
                stood: index >= 2 && recording.steps[index - 2].lands,
            };
            if let Some(marked) = trial.explain(recording.steps[index]) {
                recording.steps[index] = marked;
            }
        }
        replay.step(&recording.steps[index]);
    }
}

/// A replay that has come as far as some step, and is checked on one axis.
struct Trial<'a> {
    replay: Replay<'a>,
    later: &'a [Step],
    axis: usize,
    noise: f32,
    is_coarse: bool,
    /// Whether the step before last ended on the ground.
    stood: bool,
}

impl Trial<'_> {
    /// The step with a mark that accounts for its miss.
    fn explain(&self, step: Step) -> Option<Step> {
        let miss = { self.replay }.step(&step)[self.axis]?;
        if miss.abs() < self.noise / 3.0 {
            return None;
        }
        let is_plain = miss.abs() > self.noise;
        let moved = [step.moved.x, step.moved.y][self.axis];
        let climb = STEEPEST * step.moved.x.abs() + self.noise;
        if self.axis == 1 && !step.lands && is_plain {
            // A lip or a slope lifts a flight without changing its speed.
            let lifted = Step {
                is_vague: true,
                ..step
            };
            let flies_on = self.later.first().is_some_and(|next| !next.lands) || self.is_coarse;
            let is_lifted = miss.abs() <= climb && flies_on && self.drift(&lifted) <= self.noise;
            // Ground takes a body along with it. The first step down a slope can pass for a fall.
            let is_carried =
                self.replay.is_standing() || (self.stood && !self.is_coarse && !is_lifted);
            // It also ends a fall sooner than the replay expects.
            let is_caught = if self.is_coarse {
                miss > 4.0 * self.noise
                    && moved.abs() <= climb
                    && (moved <= 0.0 || self.goes_straight_on())
            } else {
                miss > 0.0 && moved >= -climb && !is_lifted
            };
            if moved + miss >= 0.0 && (is_caught || (is_carried && moved.abs() <= climb)) {
                return Some(Step {
                    lands: true,
                    ..step
                });
            } else if is_lifted {
                return Some(lifted);
            }
        }
        let marked = match self.axis {
            _ if miss * moved < 0.0 || (self.axis == 1 && step.lands) => return None,
            0 => Step {
                stops: true,
                ..step
            },
            _ if miss > 0.0 => Step {
                lands: true,
                ..step
            },
            _ => Step {
                bumps: true,
                ..step
            },
        };
        let drift = self.drift(&marked);
        let helps = is_plain || self.drift(&step) > drift + self.noise;
        (helps && drift <= 2.0 * self.noise).then_some(marked)
    }

    /// Whether the next two steps lie along one line, as on a slope.
    fn goes_straight_on(&self) -> bool {
        self.later.first_chunk().is_some_and(|[first, second]| {
            let (first, second) = (first.moved, second.moved);
            (first.x * second.y - first.y * second.x).abs() < self.noise * first.x.abs()
        })
    }

    /// How far the replay strays over the steps after this one.
    fn drift(&self, step: &Step) -> f32 {
        let mut replay = self.replay;
        replay.step(step);
        let misses = self
            .later
            .iter()
            .filter_map(|next| replay.step(next)[self.axis]);
        misses.sum::<f32>().abs()
    }
}
