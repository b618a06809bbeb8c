//! Ties the two ends of a route to platforms.

use super::query::Spot;
use super::{Budget, Goal, NoRoute};
use crate::platformer::link::Arrival;
use crate::platformer::physics::{Puppet, can_stop};
use crate::platformer::profile::Profile;
use crate::platformer::program::{Cursor, Program};
use crate::platformer::terrain::grown;
use crate::platformer::{
    Buttons, Contact, Controller, JumpGraph, Material, Observed, Platform, PlatformId, View,
};
use crate::{Cell, Point, Rect};

/// How to steer down from the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Descent {
    pub aim: f32,
    pub grabs: bool,
}

impl Descent {
    pub fn program(self) -> Program {
        Program {
            aim: self.aim,
            grab: Buttons::UP.when(self.grabs),
            ..Program::default()
        }
    }
}

/// A first platform for a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub platform: PlatformId,
    pub arrival: Arrival,
    pub seconds: f32,
    pub descent: Option<Descent>,
}

/// How many of the platforms around a falling character are aimed for.
const LANDING_SITES: usize = 6;
/// The longest fall that is followed, in seconds.
const LONGEST_FALL: f32 = 30.0;

/// The arrival of a character whose place and speed on a platform are known exactly.
pub(crate) fn arrival_at(
    platform: &Platform,
    profile: &Profile,
    along: f32,
    speed: f32,
) -> Arrival {
    Arrival {
        along,
        speed,
        range: (along, along),
        slowest: speed.abs(),
        settles: can_stop(platform, profile, along, speed, 0.0),
    }
}

impl<C: Controller> JumpGraph<C> {
    fn origin(&self, seen: &Observed, seconds: f32, descent: Option<Descent>) -> Option<Origin> {
        let (id, along) = self.platforms.under(&self.terrain, self.profile(), seen)?;
        let platform = &self.platforms[id];
        let arrival = arrival_at(
            platform,
            self.profile(),
            along,
            platform.along(seen.velocity),
        );
        Some(Origin {
            platform: id,
            arrival,
            seconds,
            descent,
        })
    }

    /// The platform that a character is on. If it cannot stop there, also those that it can steer down to.
    pub(super) fn origins(
        &self,
        seen: &Observed,
        origins: &mut Vec<Origin>,
        budget: &mut Budget,
    ) -> Result<(), NoRoute> {
        origins.clear();
        if !(seen.position.is_finite() && seen.velocity.is_finite() && seen.time.is_finite()) {
            return Err(NoRoute::NotFinite);
        }
        origins.extend(self.origin(seen, 0.0, None));
        if origins.iter().any(|origin| origin.arrival.settles) {
            return Ok(());
        }
        let (profile, mut view) = (self.profile(), View::new(&self.terrain, seen.time));
        let puppet = Puppet::new(self.controller(), *seen, &mut view);
        let inside = grown(profile.body.at(puppet.seen.position), -0.25);
        if view.touches(inside, Material::Solid) || view.touches(inside, Material::Hazard) {
            return Err(NoRoute::StartBlocked(seen.position));
        }
        origins.extend(self.origin(&puppet.seen, 0.0, None));
        if origins.iter().any(|origin| origin.arrival.settles) {
            return Ok(());
        }

        let Point { x, y } = seen.position;
        let drift = x + profile.air.slide(seen.velocity.x).clamp(-1e4, 1e4);
        let far = 16.0 * profile.unit;
        let mut sites: Vec<_> = self
            .platforms
            .near(Rect::new(x - far, y - far / 2.0, 2.0 * far, 2.0 * far))
            .collect();
        sites.sort_unstable();
        sites.dedup();
        let aim_at = |id: PlatformId| {
            let platform = &self.platforms[id];
            let (offset, (first, last)) = (
                platform.offset(&self.terrain, seen.time + 0.3),
                platform.inset(profile.unit),
            );
            let spot = platform.at(platform
                .along(Point::new(drift, y) - offset)
                .max(first)
                .min(last))
                + offset;
            let effort = (spot.x - drift).abs()
                + if spot.y < y {
                    4.0 * (y - spot.y)
                } else {
                    0.2 * (spot.y - y)
                };
            (
                effort,
                Descent {
                    aim: spot.x,
                    grabs: platform.is_ladder(),
                },
            )
        };
        let mut aims: Vec<_> = sites.into_iter().map(aim_at).collect();
        aims.sort_by(|a, b| a.0.total_cmp(&b.0));
        let blind = [if drift.is_finite() { drift } else { x }, x - 1e5, x + 1e5]
            .map(|aim| Descent { aim, grabs: false });
        for descent in aims
            .into_iter()
            .take(LANDING_SITES)
            .map(|(_, descent)| descent)
            .chain(blind)
        {
            let (program, mut cursor, mut puppet) =
                (descent.program(), Cursor::default(), puppet.clone());
            while cursor.flown < LONGEST_FALL && puppet.seen.contact != Contact::Dead {
                let buttons = cursor.buttons(&program, profile, &puppet.seen, profile.tick);
                puppet.step(buttons, &mut view, profile.tick);
                budget.spend(1);
                if puppet.seen.contact.is_standing()
                    && let Some(origin) = self.origin(&puppet.seen, cursor.flown, Some(descent))
                    && origin.arrival.settles
                {
                    origins.push(origin);
                    break;
                }
            }
        }
        if origins.is_empty() {
            Err(NoRoute::NoLanding(seen.position))
        } else {
            Ok(())
        }
    }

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
    pub(crate) fn point_of(&self, goal: Goal) -> Point {
        match goal {
            Goal::Point(point) => point,
            Goal::Cell(cell) => self.terrain.feet_in(cell),
        }
    }

    /// Adds the places that count as being at a goal.
    pub(crate) fn spots(
        &self,
        goal: Goal,
        time: f64,
        spots: &mut Vec<Spot>,
    ) -> Result<(), NoRoute> {
        let (point, bounds) = (self.point_of(goal), self.terrain.bounds());
        if !point.is_finite() {
            return Err(NoRoute::NotFinite);
        }
        let known = spots.len();
        if let Goal::Cell(cell) = goal {
            spots.extend(
                self.platforms
                    .near(grown(self.terrain.cell_rect(cell), 1.0))
                    .filter_map(|id| self.spot_in(id, cell)),
            );
        }
        if spots.len() == known {
            let below = self
                .platforms
                .below(&self.terrain, self.profile(), point, time);
            let is_outside = point.x < 0.0 || point.x > bounds.max.x || point.y > bounds.max.y;
            let (id, along) = below.ok_or(if is_outside {
                NoRoute::GoalOutside(point)
            } else {
                NoRoute::GoalBlocked(point)
            })?;
            spots.push(self.spot(id, along));
        }
        Ok(())
    }
}
