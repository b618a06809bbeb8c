//! Ties the start of a route to platforms, from the air if need be.

use super::{Budget, NoRoute};
use crate::platformer::link::Arrival;
use crate::platformer::physics::{Puppet, can_stop};
use crate::platformer::profile::Profile;
use crate::platformer::program::{Cursor, Program};
use crate::platformer::terrain::grown;
use crate::platformer::{
    Buttons, Contact, Controller, JumpGraph, Material, Observed, Platform, PlatformId, View,
};
use crate::{Point, Rect};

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
        tiny_sort::unstable::sort(&mut sites);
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
        tiny_sort::unstable::sort_by(&mut aims, |a, b| a.0.total_cmp(&b.0));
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
}
