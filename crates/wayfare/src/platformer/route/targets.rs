//! Ties the goals of a route to places on platforms.

use super::query::Spot;
use super::{Budget, Goal, NoRoute};
use crate::platformer::physics::Puppet;
use crate::platformer::terrain::grown;
use crate::platformer::{
    Buttons, Contact, Controller, JumpGraph, LinkId, Motion, PlatformId, PlatformKind, View,
};
use crate::{Cell, Point, Rect};

/// In body sizes: how far from something to be touched that links through it are looked for.
const TOUCH_RANGE: f32 = 20.0;
/// The longest jump on the spot that is followed, in seconds.
const LONGEST_HOP: f32 = 5.0;

/// How a goal is met by a route that ends at some spot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Means {
    #[default]
    Standing,
    /// By a jump straight up from there.
    Hop,
    /// By the flight of its last link.
    Link(LinkId),
}

/// One way for a route to end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Target {
    /// Its place among the goals.
    pub goal: usize,
    pub spot: Spot,
    pub means: Means,
}

impl<C: Controller> JumpGraph<C> {
    /// How near to a spot on a platform counts as being there, with frames of some length.
    pub(crate) fn tolerance(&self, platform: PlatformId, frame: f32) -> f32 {
        (0.55 * self.platforms[platform].gait(self.profile()).grain(frame)).max(0.4)
    }

    /// The nearest place to `along` at which a character can be asked to stop.
    pub(crate) fn spot(&self, platform: PlatformId, along: f32) -> Spot {
        let (first, last) = self.platforms[platform]
            .inset(self.tolerance(platform, self.profile().tick) + self.profile().unit / 6.0);
        Spot {
            platform,
            along: along.max(first).min(last),
        }
    }

    /// The best place on a fixed platform to stop so as to be standing in a cell.
    pub(super) fn spot_in(&self, id: PlatformId, cell: Cell) -> Option<Spot> {
        let (platform, rect) = (&self.platforms[id], self.terrain.cell_rect(cell));
        let tolerance = self.tolerance(id, self.profile().tick);
        let is_in = |along: f32| self.terrain.cell_at(platform.at(along)) == cell;
        let serves = |&along: &f32| {
            platform.keeps(along - tolerance, along + tolerance)
                && [along - tolerance, along, along + tolerance]
                    .into_iter()
                    .all(is_in)
        };
        let (first, last) = (
            platform.along(rect.min).max(platform.range().0),
            platform.along(rect.max).min(platform.range().1),
        );
        let middle = self.spot(id, platform.along(rect.centre())).along;
        // A slope may only clip the cell's corner.
        let others = (0..=32u8)
            .flat_map(|step| [0.5 - f32::from(step) / 64.0, 0.5 + f32::from(step) / 64.0])
            .map(|share| first + (last - first) * share);
        if !grown(platform.bounds, 0.01).overlaps(Rect {
            min: rect.min + Point::new(0.0, 0.5),
            max: rect.max + Point::new(0.0, 0.5),
        }) {
            return None;
        }
        let along = [middle].into_iter().chain(others).find(serves)?;
        (!platform.is_moving()).then_some(Spot {
            platform: id,
            along,
        })
    }

    /// Where a goal is in the level.
    pub(super) fn point_of(&self, goal: Goal) -> Point {
        match goal {
            Goal::Point(point) => point,
            Goal::Cell(cell) => self.terrain.feet_in(cell),
            Goal::Touch(rect) => rect.centre(),
        }
    }

    /// Reports each way to meet a goal.
    pub(super) fn targets(
        &self,
        goal: Goal,
        time: f64,
        budget: &mut Budget,
        mut found: impl FnMut(Spot, Means),
    ) -> Result<(), NoRoute> {
        let (point, bounds) = (self.point_of(goal), self.terrain.bounds());
        if !point.is_finite() {
            return Err(NoRoute::NotFinite);
        }
        let mut has_any = false;
        let mut add = |spot, means| {
            has_any = true;
            found(spot, means);
        };
        let below = || {
            self.platforms
                .below(&self.terrain, self.profile(), point, time)
                .map(|(id, along)| self.spot(id, along))
        };
        match goal {
            Goal::Point(_) => below()
                .into_iter()
                .for_each(|spot| add(spot, Means::Standing)),
            Goal::Cell(cell) => {
                let near = self
                    .platforms
                    .near(grown(self.terrain.cell_rect(cell), 1.0));
                let mut inside = near.filter_map(|id| self.spot_in(id, cell)).peekable();
                let instead = inside.peek().is_none().then(below).flatten();
                inside
                    .chain(instead)
                    .for_each(|spot| add(spot, Means::Standing));
            }
            Goal::Touch(rect) => self.touches(rect, time, budget, add),
        }
        if has_any {
            Ok(())
        } else if point.x < 0.0 || point.x > bounds.max.x || point.y > bounds.max.y {
            Err(NoRoute::GoalOutside(point))
        } else {
            Err(NoRoute::GoalBlocked(point))
        }
    }

    /// Reports each way for the body to overlap a box, with a little to spare.
    fn touches(
        &self,
        rect: Rect,
        time: f64,
        budget: &mut Budget,
        mut found: impl FnMut(Spot, Means),
    ) {
        let profile = self.profile();
        let inner = |feet: Point| {
            grown(
                profile.body.at(feet),
                -profile.body.width.min(profile.body.height) / 8.0,
            )
        };
        let meets = |feet: Point| inner(feet).overlaps(rect);
        let range = (TOUCH_RANGE * profile.unit).max(profile.best_arc().rise + profile.body.height);
        for id in self.platforms.near(grown(rect, range)) {
            let platform = &self.platforms[id];
            if platform.is_moving() {
                continue;
            }
            let spot = self.spot(id, platform.along(rect.centre()));
            let feet = platform.at(spot.along);
            let top = feet - Point::new(0.0, profile.best_arc().rise);
            if meets(feet) {
                found(spot, Means::Standing);
            } else if platform.kind == PlatformKind::Floor
                && inner(feet).union(inner(top)).overlaps(rect)
                && self.hop_meets(feet, time, budget, meets)
            {
                found(spot, Means::Hop);
            }
            budget.spend(1 + self.range_from(id).len() / 8);
            for index in self.range_from(id) {
                let (link, detail) = (&self.links[index], &self.links[index].detail);
                if link.arrival.settles
                    && detail.timetable.is_none()
                    && inner(detail.bounds.min)
                        .union(inner(detail.bounds.max))
                        .overlaps(rect)
                    && detail.path.iter().copied().any(meets)
                {
                    let slide = self.platforms[link.to]
                        .gait(profile)
                        .slide(link.arrival.speed);
                    found(
                        self.spot(link.to, link.arrival.along + slide),
                        Means::Link(LinkId(index as u32)),
                    );
                }
            }
        }
    }

    /// Whether a full jump from rest passes through a place, and lands alive.
    fn hop_meets(
        &self,
        feet: Point,
        time: f64,
        budget: &mut Budget,
        meets: impl Fn(Point) -> bool,
    ) -> bool {
        let (tick, mut view) = (self.profile().tick, View::new(&self.terrain, time));
        let start = Motion {
            position: feet,
            contact: Contact::Floor,
            ..Motion::default()
        };
        let (mut puppet, mut has_met) = (
            Puppet::new(self.controller(), start.at(time), &mut view),
            false,
        );
        for _ in 0..(LONGEST_HOP / tick) as usize {
            puppet.step(Buttons::JUMP, &mut view, tick);
            budget.spend(1);
            has_met |= meets(puppet.seen.position);
            if puppet.seen.contact != Contact::Air {
                return has_met && puppet.seen.contact.is_standing();
            }
        }
        false
    }
}
