//! Where the head has been, measured by distance and not by time.

use std::collections::VecDeque;

use super::bounds::Bounds;
use crate::Point;

/// One dot of a worm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dot {
    /// Its middle, inside the arena.
    pub centre: Point,
    /// The way that it is travelling, as an offset of length 1.
    pub heading: Point,
}

impl Dot {
    /// Its heading in radians, clockwise from north, for turning a sprite.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.heading.x, -self.heading.y)
    }
}

/// A straight stretch, which lasts until the next begins.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub start: Dot,
    /// The distance travelled before it.
    pub from: f64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trail {
    pub head: Dot,
    /// Oldest first, and never empty.
    pub legs: VecDeque<Leg>,
    pub travelled: f64,
    /// The distance travelled before the latest tick.
    pub before: f64,
}

impl Trail {
    pub fn new(head: Dot) -> Self {
        Self {
            head,
            legs: [Leg {
                start: head,
                from: 0.0,
            }]
            .into(),
            travelled: 0.0,
            before: 0.0,
        }
    }

    /// Begins a tick, and forgets what lies more than `reach` behind the head.
    #[inline]
    pub fn begin_tick(&mut self, reach: f64) {
        self.before = self.travelled;
        while self
            .legs
            .get(1)
            .is_some_and(|next| next.from < self.travelled - reach)
        {
            self.legs.pop_front();
        }
    }

    /// Moves the head in a straight line. `fresh` begins a leg even if the heading is the same.
    #[inline]
    pub fn extend(&mut self, bounds: Bounds, heading: Point, distance: f32, fresh: bool) {
        if fresh || heading != self.head.heading {
            self.legs.push_back(Leg {
                start: Dot {
                    heading,
                    ..self.head
                },
                from: self.travelled,
            });
        }
        self.travelled += f64::from(distance);
        self.head = self.legs[self.legs.len() - 1].at(bounds, self.travelled);
    }

    /// Dots `spacing` apart from the head back, a `share` of the way through the latest tick.
    pub fn dots(&self, bounds: Bounds, spacing: f32, share: f32) -> impl Iterator<Item = Dot> {
        let rest = if share < 1.0 {
            1.0 - f64::from(share.max(0.0))
        } else {
            0.0
        };
        let head = self.travelled - (self.travelled - self.before) * rest;
        let mut leg = self.legs.len() - 1;
        (0u32..).map_while(move |index| {
            let distance = head - f64::from(index) * f64::from(spacing);
            while leg > 0 && self.legs[leg].from >= distance {
                leg -= 1;
            }
            (self.legs[leg].from <= distance).then(|| self.legs[leg].at(bounds, distance))
        })
    }
}

impl Leg {
    #[inline]
    fn at(self, bounds: Bounds, distance: f64) -> Dot {
        let Dot { centre, heading } = self.start;
        Dot {
            centre: bounds.wrap(centre + heading * (distance - self.from) as f32),
            heading,
        }
    }
}
