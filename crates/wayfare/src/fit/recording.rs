//! A recording as steps from frame to frame, marked with what the level must have done to each.

use std::ops::Range;

use super::{Fit, FitError, Sample};
use crate::Point;
use crate::platformer::Buttons;

/// A gentle acceleration, in pixels a second squared. How long it can hide behind rounding is how
/// long a coordinate must keep its value to be taken as still.
const GENTLE: f32 = 300.0;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub seconds: f32,
    pub buttons: Buttons,
    pub moved: Point,
    /// Whether it ends with no speed along x, at rest or against a wall.
    pub stops: bool,
    /// Whether it ends on the ground.
    pub lands: bool,
    /// Whether it ends against a ceiling.
    pub bumps: bool,
    /// Whether its y says nothing: a fall whose start is lost in rounding, or a lift over a lip.
    pub is_vague: bool,
}

pub(super) struct Recording {
    pub steps: Vec<Step>,
    pub starts_on_ground: bool,
    pub rate: f32,
    /// Whether all steps take the same time.
    pub is_regular: bool,
    /// What positions are rounded to, in pixels.
    pub rounding: f32,
    /// A fast but usual speed along each axis.
    pub speeds: Point,
    pub y_up: bool,
}

impl Recording {
    /// If `late`, each sample's buttons are the ones that produced it.
    pub fn new(samples: &[Sample], late: bool) -> Result<Self, FitError> {
        let (rate, is_regular) = timing(samples)?;
        let step = |pair: &[Sample]| Step {
            seconds: if is_regular {
                rate.recip()
            } else {
                (pair[1].time - pair[0].time) as f32
            },
            buttons: pair[usize::from(late)].buttons,
            moved: pair[1].position - pair[0].position,
            stops: false,
            lands: false,
            bumps: false,
            is_vague: false,
        };
        let steps: Vec<_> = samples.windows(2).map(step).collect();
        let usual = |axis: fn(&Step) -> f32| quantile(steps.iter().map(axis), 0.9) * rate;
        let (across, down) = (usual(|step| step.moved.x), usual(|step| step.moved.y));
        let either = across.max(down);
        if either == 0.0 || steps.iter().all(|step| step.buttons == Buttons::NONE) {
            return Err(FitError::Idle);
        }
        let or_other = |speed: f32| if speed > 0.0 { speed } else { either };
        let mut recording = Self {
            steps,
            starts_on_ground: false,
            rate,
            is_regular,
            rounding: rounding(samples),
            speeds: Point::new(or_other(across), or_other(down)),
            y_up: false,
        };
        recording.turn_y_down();
        recording.mark_stops();
        recording.mark_floors();
        recording.mark_leaps();
        Ok(recording)
    }

    pub fn is_coarse(&self) -> bool {
        self.rounding >= 1.0
    }

    /// The usual upward speed just after jump is pressed on the ground, or 0 if it never rises.
    pub fn take_off_speed(&self) -> f32 {
        let jumps =
            |run: &&[Step]| run[0].lands && (run[1].buttons - run[0].buttons).has(Buttons::JUMP);
        let speed =
            |run: &[Step]| (run[1].moved.y + run[2].moved.y) / (run[1].seconds + run[2].seconds);
        let speeds = self.steps.windows(3).filter(jumps).map(speed);
        quantile(
            speeds.filter(|speed| speed.is_finite() && *speed < 0.0),
            0.6,
        )
    }

    /// How many steps of a coordinate can keep their value while it is still moving.
    fn patience(&self) -> usize {
        (2.0 * (2.0 * self.rounding / GENTLE).sqrt() * self.rate) as usize
    }

    /// The stretches over which a coordinate keeps its value.
    fn plateaus(&self, axis: fn(Point) -> f32) -> Vec<Range<usize>> {
        let is_still = |step: &Step| axis(step.moved) == 0.0;
        let (mut found, mut start) = (Vec::new(), 0);
        for run in self.steps.chunk_by(|a, b| is_still(a) == is_still(b)) {
            if is_still(&run[0]) {
                found.push(start..start + run.len());
            }
            start += run.len();
        }
        found
    }

    /// From level ground, a jump goes up and anything but a climb goes down.
    fn turn_y_down(&mut self) {
        let mut votes = 0.0;
        for level in self
            .plateaus(|moved| moved.y)
            .into_iter()
            .filter(|run| run.len() > 3)
        {
            if let Some([before, last, first]) = self.steps.get(level.end - 2..=level.end) {
                let jumps = (last.buttons | first.buttons).has(Buttons::JUMP)
                    && !before.buttons.has(Buttons::JUMP);
                let rises = jumps || first.buttons.has(Buttons::UP);
                // A jump starts with a long step, so it outweighs slopes and falls.
                votes += first.moved.y.clamp(-8.0, 8.0) * if rises { 1.0 } else { -0.1 };
            }
        }
        self.y_up = votes > 0.0;
        if self.y_up {
            self.steps
                .iter_mut()
                .for_each(|step| step.moved.y = -step.moved.y);
        }
    }

    fn mark_stops(&mut self) {
        let patience = self.patience();
        for still in self
            .plateaus(|moved| moved.x)
            .into_iter()
            .filter(|run| run.len() > patience)
        {
            // Motion that began with a press near the end has not shown yet.
            let held = |index: usize| self.steps[index].buttons.horizontal();
            let mut hidden = still.end - patience..still.end;
            let end = hidden
                .rfind(|&index| held(index) != held(index - 1))
                .unwrap_or(still.end);
            for step in &mut self.steps[still.start.saturating_sub(1)..end] {
                step.stops = true;
            }
        }
    }

    fn mark_floors(&mut self) {
        let (patience, sharp) = (self.patience(), 1.5 * self.rounding);
        let mut is_vague = true;
        let mut last_end = 0;
        for level in self.plateaus(|moved| moved.y) {
            let fall = |index: usize| self.steps.get(index).map_or(0.0, |step| step.moved.y);
            let came_down = (1..=2).any(|back| fall(level.start.wrapping_sub(back)) > sharp);
            let jumps = fall(level.end) < -sharp;
            // Anything else is the top of a flight.
            if !(came_down || jumps || level.len() > patience + 1) {
                continue;
            }
            for step in &mut self.steps[last_end..level.start] {
                step.is_vague = is_vague;
            }
            for step in &mut self.steps[level.start.saturating_sub(1)..level.end] {
                step.lands = true;
            }
            self.starts_on_ground |= level.start == 0;
            (is_vague, last_end) = (self.is_coarse() && !jumps, level.end);
        }
        for step in &mut self.steps[last_end..] {
            step.is_vague = is_vague;
        }
    }

    /// Marks respawns and teleports as fresh starts.
    fn mark_leaps(&mut self) {
        for step in &mut self.steps {
            let usual = self.speeds.length() * step.seconds.max(self.rate.recip());
            if step.moved.length() > 10.0 * usual {
                (step.stops, step.bumps) = (true, true);
            }
        }
    }
}

/// The frames a second, and whether they are evenly spaced.
fn timing(samples: &[Sample]) -> Result<(f32, bool), FitError> {
    if !(Fit::MIN_SAMPLES..=Fit::MAX_SAMPLES).contains(&samples.len()) {
        return Err(FitError::Length(samples.len()));
    }
    let is_usable = |sample: &Sample| sample.time.is_finite() && sample.position.length() < 1e9;
    if let Some(frame) = samples.iter().position(|sample| !is_usable(sample)) {
        return Err(FitError::Number(frame));
    }
    if let Some(frame) = samples
        .windows(2)
        .position(|pair| pair[1].time < pair[0].time)
    {
        return Err(FitError::Backward(frame + 1));
    }
    let (first, last) = (samples[0].time, samples[samples.len() - 1].time);
    let rate = (samples.len() - 1) as f64 / (last - first);
    if !(9.9..=1001.0).contains(&rate) {
        return Err(FitError::Rate(rate));
    }
    // Logged times are rounded, or read from a clock that jitters, even where the tick is fixed.
    let is_on_time = |(frame, sample): (usize, &Sample)| {
        ((sample.time - first) * rate - frame as f64).abs() < 0.75
    };
    let is_regular = samples.iter().enumerate().all(is_on_time);
    let is_whole = !is_regular || (rate / rate.round() - 1.0).abs() < 0.002;
    Ok((
        if is_whole { rate.round() } else { rate } as f32,
        is_regular,
    ))
}

fn rounding(samples: &[Sample]) -> f32 {
    let coordinates = || {
        samples
            .iter()
            .flat_map(|sample| [sample.position.x, sample.position.y])
    };
    let grain = f32::EPSILON * coordinates().fold(0.0, |most: f32, value| most.max(value.abs()));
    let divides = |unit: &f32| {
        coordinates().all(|value| (value - (value / unit).round() * unit).abs() <= 2.0 * grain)
    };
    let units = [1.0, 0.1, 0.01]
        .into_iter()
        .filter(|&unit| unit > 16.0 * grain);
    units.into_iter().find(divides).unwrap_or(0.001).max(grain)
}

/// The size that a `share` of the values other than 0 are below, or 0 if there are none.
pub(super) fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut sizes: Vec<_> = values.map(f32::abs).filter(|&size| size > 0.0).collect();
    sizes.sort_by(f32::total_cmp);
    let place = (sizes.len() as f32 * share) as usize;
    sizes.get(place).copied().unwrap_or(0.0)
}
