//! Prices walks and links by the areas that they enter.

use super::Preferences;
use crate::platformer::{Controller, JumpGraph, Link, PlatformId};
use crate::{Point, Rect};

/// The priced areas of one query.
pub(super) struct Areas<'a, C> {
    graph: &'a JumpGraph<C>,
    areas: &'a [(Rect, Option<f32>)],
    start: Rect,
}

impl<'a, C: Controller> Areas<'a, C> {
    pub fn new(graph: &'a JumpGraph<C>, preferences: &'a Preferences, start: Point) -> Self {
        Self {
            graph,
            areas: &preferences.areas,
            start: graph.profile().body.at(start),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    fn toll(&self, enters: impl Fn(Rect) -> bool) -> f32 {
        // From inside a forbidden area, the way out is dear but not barred.
        let toll = |&(area, toll): &(Rect, Option<f32>)| {
            toll.map_or(
                if area.overlaps(self.start) {
                    60.0
                } else {
                    f32::INFINITY
                },
                |toll| toll.max(0.0),
            )
        };
        self.areas
            .iter()
            .filter(|(area, _)| enters(*area))
            .map(toll)
            .sum()
    }

    fn sweep(&self, from: Point, to: Point) -> Rect {
        let body = self.graph.profile().body;
        body.at(from).union(body.at(to))
    }

    fn walk_enters(&self, id: PlatformId, from: f32, to: f32, area: Rect) -> bool {
        let platform = &self.graph.platforms[id];
        if platform.is_moving() {
            let swept = self.graph.platforms.swept(id);
            return self.sweep(swept.min, swept.max).overlaps(area);
        }
        let within =
            |point: Point| platform.at(platform.along(point).max(from.min(to)).min(from.max(to)));
        platform
            .points()
            .windows(2)
            .any(|pair| self.sweep(within(pair[0]), within(pair[1])).overlaps(area))
    }

    pub fn on_foot(&self, id: PlatformId, from: f32, to: f32) -> f32 {
        self.toll(|area| self.walk_enters(id, from, to, area))
    }

    pub fn by_link(&self, link: &Link, from: f32) -> f32 {
        let (take_off, detail) = (&link.take_off, &link.detail);
        let run_up = take_off.along - take_off.run * self.graph.profile().ground.run_up(0.0);
        // The first step of a link through a door is not a flight.
        let flight = &detail.path[usize::from(detail.door.is_some())..];
        self.toll(|area| {
            self.walk_enters(link.from, from, take_off.along, area)
                || self.walk_enters(link.from, run_up, take_off.along, area)
                || (self
                    .sweep(detail.bounds.min, detail.bounds.max)
                    .overlaps(area)
                    && flight
                        .windows(2)
                        .any(|pair| self.sweep(pair[0], pair[1]).overlaps(area)))
        })
    }
}
