//! How a worm's head moves.

use super::body::finite;
use super::{Arena, Worm, WormError};
use crate::Point;

/// A led head waits until its place is this many pixels away, so that jitter leaves no trail.
const SHORTEST_LEAD: f32 = 1.0 / 64.0;

/// How a worm's move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It went the whole distance.
    Moved,
    /// Its head is within a dot's size of its goal, and it rests there.
    Arrived,
    /// It stopped, because every bearing is blocked, or else the way that it was led.
    Blocked,
}

impl Worm {
    /// Makes it head for a point, or with `None` wander again. It swerves round small obstacles
    /// but plans nothing: in a maze, [`lead`](Self::lead) it along a path.
    pub fn set_goal(&mut self, goal: Option<Point>) -> Result<(), WormError> {
        self.goal = goal
            .map(finite)
            .transpose()?
            .map(|point| self.bounds.wrap(point));
        Ok(())
    }

    /// The point that it is heading for, unless it is wandering.
    pub fn goal(&self) -> Option<Point> {
        self.goal
    }

    /// Turns and moves by one dot.
    #[inline]
    pub fn step(&mut self, arena: &Arena) -> Result<Outcome, WormError> {
        self.advance(arena, self.settings.dot_size)
    }

    /// Moves by a distance in pixels, such as a speed times a frame's seconds. It turns once for
    /// every dot's size that it travels, so its course does not depend on the frame rate.
    pub fn advance(&mut self, arena: &Arena, mut distance: f32) -> Result<Outcome, WormError> {
        if !(0.0..=Self::MAX_ADVANCE * self.settings.dot_size).contains(&distance) {
            return Err(WormError::Distance(distance));
        }
        self.begin_tick(arena)?;
        while distance > 0.0 {
            let to_goal = self
                .goal
                .map(|goal| self.bounds.offset(self.head().centre, goal));
            if to_goal.is_some_and(|offset| offset.length() <= self.settings.dot_size) {
                return Ok(Outcome::Arrived);
            }
            // The rest of a stride was clear when it began, but a box may have been added since.
            let turns = self.stride <= 0.0 || !self.is_clear(arena, self.bearing, self.stride);
            if turns {
                let Some(bearing) = self.turn(arena, to_goal) else {
                    return Ok(Outcome::Blocked);
                };
                (self.bearing, self.stride) = (bearing, self.settings.dot_size);
            }
            let part = distance.min(self.stride);
            self.trail.extend(
                self.bounds,
                self.headings[self.bearing as usize],
                part,
                turns,
            );
            (distance, self.stride) = (distance - part, self.stride - part);
        }
        Ok(Outcome::Moved)
    }

    /// Moves its head straight to a place, by the shorter way across a seam, unless something is
    /// in between. This is for a head that the game drives: a player, a train, a squad's leader.
    pub fn lead(&mut self, arena: &Arena, head: impl Into<Point>) -> Result<Outcome, WormError> {
        let (from, to) = (self.head().centre, self.bounds.wrap(finite(head.into())?));
        self.begin_tick(arena)?;
        let offset = self.bounds.offset(from, to);
        if !arena.is_clear(from, offset, self.settings.dot_size) {
            return Ok(Outcome::Blocked);
        }
        let distance = offset.length();
        if distance >= SHORTEST_LEAD {
            self.trail
                .extend(self.bounds, offset / distance, distance, true);
            self.trail.head.centre = to;
            (self.bearing, self.stride) = (self.settings.bearing_of(offset), 0.0);
        }
        Ok(Outcome::Moved)
    }

    fn begin_tick(&mut self, arena: &Arena) -> Result<(), WormError> {
        if arena.bounds != self.bounds {
            return Err(WormError::OtherArena);
        }
        self.trail
            .begin_tick(f64::from(self.settings.length - 1) * f64::from(self.settings.dot_size));
        Ok(())
    }

    fn is_clear(&self, arena: &Arena, bearing: u32, distance: f32) -> bool {
        arena.is_clear(
            self.head().centre,
            self.headings[bearing as usize] * distance,
            self.settings.dot_size,
        )
    }

    /// The bearing for the next stride, if any is clear.
    fn turn(&mut self, arena: &Arena, to_goal: Option<Point>) -> Option<u32> {
        let (wanted, swerve) = match to_goal {
            Some(offset) => self.turn_toward(offset),
            None => (*self.random.pick(&self.settings.turns)?, 0),
        };
        let spreading = |most: i32| (1..=most).flat_map(|turn| [-turn, turn]);
        let swerves = spreading(2 * swerve)
            .map(|turn| wanted + turn)
            .filter(|turn| turn.abs() <= swerve);
        let others = [0]
            .into_iter()
            .chain(spreading(self.settings.bearings as i32 / 2));
        let turns = [wanted]
            .into_iter()
            .chain(swerves)
            .chain(self.settings.escapes.iter().copied())
            .chain(others);
        turns
            .map(|turn| self.settings.turned(self.bearing, turn))
            .find(|&bearing| self.is_clear(arena, bearing, self.settings.dot_size))
    }

    /// The turn toward a goal at this offset, and the sharpest that it may make.
    fn turn_toward(&self, offset: Point) -> (i32, i32) {
        let settings = &self.settings;
        let half = settings.bearings as i32 / 2;
        let sharpest = settings
            .turns
            .iter()
            .fold(1, |most, turn| turn.abs().max(most))
            .min(half);
        let needed =
            settings.turned(settings.bearing_of(offset), half - self.bearing as i32) as i32 - half;
        // It would orbit a goal inside its tightest circle, so it first goes straight on.
        let arc = std::f32::consts::PI * sharpest as f32 / settings.bearings as f32;
        let radius = settings.dot_size / (2.0 * libm::sinf(arc));
        let heading = self.headings[self.bearing as usize];
        let inward = Point::new(-heading.y, heading.x) * needed.signum() as f32;
        let centre = inward * (radius * libm::cosf(arc)) - heading * (settings.dot_size / 2.0);
        let too_tight = offset.distance(centre) < radius - settings.dot_size / 2.0;
        (
            if too_tight {
                0
            } else {
                needed.clamp(-sharpest, sharpest)
            },
            sharpest,
        )
    }
}
