//! Checks what a field was asked for, and works out where and from what it spreads.

use super::focus::Focus;
use super::labels::{STRAIGHT, from_distance};
use super::window::{Packed, Window};
use super::{Field, Goal};
use crate::grid::Surface;
use crate::{Cell, GridError};

/// Why a field could not be spread.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldError {
    /// A goal or threat lies outside the grid.
    #[error("the goal {0} is off the map")]
    GoalOffMap(Cell),
    /// A goal's weight is not a number, or is past [`Goal::MAX_WEIGHT`].
    #[error("the goal {} has weight {}, which must be from -{max} to {max}", .0.cell, .0.weight, max = Goal::MAX_WEIGHT)]
    Weight(Goal),
    /// The range is not a number.
    #[error("a field's range must be a number")]
    Range,
    /// The boldness is outside [`Field::BOLDNESS`].
    #[error("boldness must be within {range:?}, not {0}", range = Field::BOLDNESS)]
    Boldness(f64),
    /// The movement rule is not valid.
    #[error(transparent)]
    Movement(#[from] GridError),
}

/// What the game asked for.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) goals: Vec<Goal>,
    pub(super) fleeing: bool,
    pub(super) range: f64,
    pub(super) boldness: f64,
    /// See [`Field::set_focus`].
    pub(super) focus: Option<(Cell, f64)>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            goals: Vec::new(),
            fleeing: false,
            range: f64::INFINITY,
            boldness: 1.5,
            focus: None,
        }
    }
}

/// A goal that the field spreads from, with its label.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub(super) label: u64,
    pub(super) cell: Packed,
}

/// A request as it applies to one grid and walker.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The goals that the body fits on and that are in range, lightest first.
    pub(super) seeds: Vec<Seed>,
    pub(super) blocked_goals: usize,
    /// The most goals that the field has had room for.
    most_goals: usize,
    /// The least weight, which is the distance that label 0 stands for.
    pub(super) lightest: f64,
    /// The highest label in range.
    pub(super) limit: u64,
    /// No step costs less.
    pub(super) cheapest_step: u64,
    /// The first and last cells of the box round the seeds.
    pub(super) bounds: (Cell, Cell),
    pub(super) window: Window,
    pub(super) focus: Option<Focus>,
}

impl Plan {
    pub(super) fn make(&mut self, request: &Request, surface: &Surface) -> Result<(), FieldError> {
        if request.range.is_nan() {
            return Err(FieldError::Range);
        }
        if !Field::BOLDNESS.contains(&request.boldness) {
            return Err(FieldError::Boldness(request.boldness));
        }
        let map = surface.layout();
        self.lightest = Goal::MAX_WEIGHT;
        for &goal in &request.goals {
            if !map.contains(goal.cell) {
                return Err(FieldError::GoalOffMap(goal.cell));
            }
            if !(-Goal::MAX_WEIGHT..=Goal::MAX_WEIGHT).contains(&goal.weight) {
                return Err(FieldError::Weight(goal));
            }
            self.lightest = self.lightest.min(goal.weight);
        }
        self.limit = from_distance(request.range - self.lightest);

        self.seeds.clear();
        self.seeds.reserve(request.goals.len());
        (self.blocked_goals, self.most_goals) = (0, request.goals.capacity());
        let mut bounds = None;
        for &Goal { cell, weight } in &request.goals {
            if surface.cost(cell).is_wall() {
                self.blocked_goals += 1;
            } else if weight <= request.range {
                self.seeds.push(Seed {
                    label: from_distance(weight - self.lightest),
                    cell: Packed::new(cell),
                });
                let (first, last) = bounds.get_or_insert((cell, cell));
                *first = Cell::new(first.x.min(cell.x), first.y.min(cell.y));
                *last = Cell::new(last.x.max(cell.x), last.y.max(cell.y));
            }
        }
        self.seeds.sort_unstable_by_key(|seed| seed.label);

        self.cheapest_step = STRAIGHT * u64::from(surface.cost_range().0);
        let reach = self.limit / self.cheapest_step;
        let size = (map.width() as u32, map.height() as u32);
        self.bounds = bounds.unwrap_or_default();
        self.window = Window::around(self.bounds, reach, size);
        self.focus = request.focus.map(|(cell, _)| {
            let bound = self.limit.min(i64::MAX as u64);
            Focus::new(cell, bound, surface.movement, surface.cost_range().0)
        });
        Ok(())
    }

    /// Room for a front several times longer than that of any usual map, so that a queue seldom grows.
    #[inline]
    pub(super) fn queue_room(&self) -> usize {
        let room = self.window.room;
        room.min(24 << room.max(1).ilog2().div_ceil(2)) + self.most_goals
    }

    /// Whether no goal has a head start on another.
    pub(super) fn starts_level(&self) -> bool {
        self.seeds.last().is_none_or(|seed| seed.label == 0)
    }
}
