//! One tick's circumstances, and what can be told from them alone.

use crate::platformer::link::PATH_STEP;
use crate::platformer::physics::can_stop;
use crate::platformer::terrain::grown;
use crate::platformer::{
    Buttons, Contact, Controller, JumpGraph, Link, Material, Moves, Observed, Platform,
    PlatformKind, SKIN, View,
};
use crate::{Point, Rect};

/// Below this many pixels a second, a character is at rest.
pub(super) const STILL: f32 = 2.0;
/// The parts that a line of sight is checked in.
const SIGHT_STEPS: u8 = 16;

pub(super) struct Moment<'a, C> {
    pub graph: &'a JumpGraph<C>,
    pub seen: Observed,
    /// The seconds that the buttons will be held for.
    pub frame: f32,
}

impl<C: Controller> Moment<'_, C> {
    /// The character's place along a platform's line, whether or not it is on it.
    #[inline]
    pub fn along(&self, platform: &Platform) -> f32 {
        platform.along(self.seen.position - platform.offset(&self.graph.terrain, self.seen.time))
    }

    /// The seconds that it would take to come to rest at a place on a platform.
    pub fn time_to_stop_at(&self, platform: &Platform, along: f32) -> f32 {
        let gait = platform.gait(self.graph.profile());
        gait.time_to_stop_at(
            along - self.along(platform),
            platform.along(self.seen.velocity),
        )
    }

    /// Its place along a platform that it can go along. Floors and ropes may overlap, and contact
    /// flickers in some engines, so only a ladder must be what it is in touch with.
    #[inline]
    pub fn place_on(&self, platform: &Platform) -> Option<f32> {
        let place = platform.place_of(&self.graph.terrain, &self.seen);
        place.filter(|_| platform.is_ladder() == (self.seen.contact == Contact::Ladder))
    }

    /// The platform that holds it up.
    fn footing(&self) -> Option<&Platform> {
        let graph = self.graph;
        let (id, _) = graph
            .platforms
            .under(&graph.terrain, graph.profile(), &self.seen)?;
        Some(&graph.platforms[id])
    }

    /// Whether it could stop on a platform that it is on, with some pixels to spare.
    #[inline]
    pub fn can_stop_on(&self, platform: &Platform, spare: f32) -> bool {
        let speed = platform.along(self.seen.velocity);
        can_stop(
            platform,
            self.graph.profile(),
            self.along(platform),
            speed,
            spare,
        )
    }

    /// Whether it is on a platform and could stop on it.
    pub fn can_rest(&self) -> bool {
        self.footing()
            .is_some_and(|platform| self.can_stop_on(platform, 0.0))
    }

    /// Whether it comes to no harm by doing nothing: it can rest, or is dropping onto ground close by.
    pub fn can_wait(&self) -> bool {
        let (
            graph,
            Observed {
                position,
                velocity,
                time,
                ..
            },
        ) = (self.graph, self.seen);
        let is_close = |(id, along)| {
            let platform: &Platform = &graph.platforms[id];
            !platform.is_ladder()
                && platform.keeps(position.x, position.x)
                && platform.at(along).distance(position) < 4.0 * graph.profile().unit
        };
        self.can_rest()
            || (velocity.x == 0.0
                && velocity.y >= 0.0
                && graph
                    .platforms
                    .below(&graph.terrain, graph.profile(), position, time)
                    .is_some_and(is_close))
    }

    /// Whether nothing solid lies between its middle and that of one like it with its feet at a point.
    pub fn sees(&self, feet: Point) -> bool {
        let (view, lift) = (
            View::new(&self.graph.terrain, self.seen.time),
            Point::new(0.0, self.graph.profile().body.height / 2.0),
        );
        let at = |step: u8| {
            Rect::centred(
                self.seen
                    .position
                    .lerp(feet, f32::from(step) / f32::from(SIGHT_STEPS))
                    - lift,
                0.5,
                0.5,
            )
        };
        let is_clear = |from, to| !view.touches(at(from).union(at(to)), Material::Solid);
        is_clear(0, SIGHT_STEPS) || (0..SIGHT_STEPS).all(|step| is_clear(step, step + 1))
    }

    /// The buttons that push along a platform, for a sign, and that keep it on the platform.
    #[inline]
    pub fn push(&self, platform: &Platform, sign: f32) -> Buttons {
        let (profile, seen) = (self.graph.profile(), &self.seen);
        let (gait, speed) = (platform.gait(profile), platform.along(seen.velocity));
        // A body that slides is let go at a low speed, and may then creep off the end.
        if sign == 0.0
            && !gait.coasts
            && speed.abs() > STILL
            && !self.can_stop_on(platform, gait.creep * speed.abs())
        {
            return platform.push(-speed.signum());
        }
        // A ladder is known to be safe only along its middle, which a climber may still be drawn to.
        let is_hazard_near = || {
            View::new(&self.graph.terrain, seen.time).touches(
                grown(profile.body.at(seen.position), profile.unit / 2.0),
                Material::Hazard,
            )
        };
        if platform.is_ladder() && seen.velocity.x.abs() > STILL && is_hazard_near() {
            return Buttons::NONE;
        }
        // A rope that crosses a slope would carry it off the slope.
        let is_caught = seen.contact == Contact::Rope
            && platform.kind == PlatformKind::Floor
            && platform.at(seen.position.x).y > seen.position.y + SKIN;
        platform.push(sign) | Buttons::DOWN.when(is_caught)
    }

    /// The buttons that slow it down, wherever it is.
    pub fn brake(&self) -> Buttons {
        let (gait, speed) = (
            self.graph.profile().sideways(self.seen.contact),
            self.seen.velocity.x,
        );
        let sign = gait.brake(speed, self.frame);
        match (!gait.coasts && speed != 0.0)
            .then(|| self.footing())
            .flatten()
        {
            Some(platform) if !platform.is_ladder() => self.push(platform, sign),
            _ => Buttons::toward(sign),
        }
    }

    /// How far a flight is from the baked one, about so many seconds after its take-off.
    pub fn strays(&self, link: &Link, flown: f32) -> f32 {
        let path = link.path();
        let index =
            ((flown / PATH_STEP.max(self.graph.profile().tick)) as usize).min(path.len() - 1);
        let nearby = &path[index.saturating_sub(2)..(index + 2).min(path.len())];
        let distances = nearby
            .iter()
            .map(|point| point.distance(self.seen.position));
        distances.fold(f32::INFINITY, f32::min)
    }

    /// Whether its velocity has changed since the last frame as no plain flight's could. `before` is
    /// that frame's, if it was in the air.
    pub fn is_jolted(&self, link: &Link, before: Point, held: Buttons) -> bool {
        let (profile, now) = (self.graph.profile(), self.seen.velocity);
        let special =
            Moves::AIR_JUMP | Moves::WALL_JUMP | Moves::DASH | Moves::SPRING | Moves::DOOR;
        let slack = profile.ground.speed / 2.0;
        // Walls and ceilings only take speed away, and a jump may come just after a ledge.
        let is_pushed = now.x != 0.0
            && (now.x - before.x).abs()
                > slack + 2.0 * profile.air.kick.max(profile.air.braking) * self.frame
            && (now.x.abs() > before.x.abs() || now.x * before.x < 0.0);
        let is_lifted =
            now.y < before.y.min(0.0) - slack && !(held.has(Buttons::JUMP) && before.y >= 0.0);
        (is_pushed || is_lifted) && self.seen.contact == Contact::Air && !link.moves.has(special)
    }

    /// Whether it strays further than `leeway` and a difference in physics would explain.
    pub fn is_off_course(&self, link: &Link, flown: f32, leeway: f32) -> bool {
        let profile = self.graph.profile();
        // A small, fast body can be far from both of the path's points that it is between.
        let near = profile
            .unit
            .max(self.seen.velocity.length() * PATH_STEP / 2.0);
        let allowed = near + leeway.max(profile.unit) + 0.25 * profile.ground.speed * flown;
        // A few links can go more than one way, and the path shows only one of them.
        let has_one_course =
            link.door().is_none() && link.detail.longest < 1.5 * link.seconds + 0.2;
        has_one_course && !self.seen.contact.is_standing() && self.strays(link, flown) > allowed
    }
}
