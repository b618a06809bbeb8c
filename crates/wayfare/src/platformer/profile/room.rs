//! An empty room to try a controller in.

use super::Arc;
use crate::platformer::gait::Gait;
use crate::platformer::{
    Actor, Buttons, Contact, Controller, Edge, Edges, Observed, Terrain, Tile,
};
use crate::{Cell, Point};

/// The side of a trial room, in tiles.
pub(super) const ROOM: i32 = 96;

pub(super) struct Room<'a, C> {
    pub controller: &'a C,
    pub terrain: Terrain,
    pub tick: f32,
}

impl<'a, C: Controller> Room<'a, C> {
    pub fn new(
        controller: &'a C,
        tile_size: f32,
        floor: Edge,
        tile: impl Fn(Cell) -> Tile,
    ) -> Self {
        let tile_size = tile_size.min(Terrain::MAX_EXTENT / ROOM as f32).floor();
        let mut terrain = Terrain::from_fn(ROOM as u32, ROOM as u32, tile_size, tile)
            .expect("the size is within limits");
        terrain.set_edges(Edges {
            left: Edge::Open,
            right: Edge::Open,
            top: Edge::Open,
            bottom: floor,
        });
        Self {
            controller,
            terrain,
            tick: controller.tick_rate().recip(),
        }
    }

    pub fn actor(&self, cell: (i32, i32), contact: Contact) -> Actor<C> {
        let position = self.terrain.feet_in(cell);
        Actor::seen(
            self.controller,
            &self.terrain,
            Observed {
                position,
                contact,
                ..Observed::default()
            },
        )
    }

    pub fn step(&self, actor: &mut Actor<C>, buttons: Buttons) -> Observed {
        actor.step(self.controller, &self.terrain, buttons);
        actor.observed()
    }

    /// Holds buttons until something is so, or for at most some seconds. Returns the ticks.
    pub fn until(
        &self,
        actor: &mut Actor<C>,
        buttons: Buttons,
        seconds: f32,
        mut done: impl FnMut(Observed) -> bool,
    ) -> usize {
        let most = (seconds / self.tick) as usize;
        (1..=most)
            .find(|_| done(self.step(actor, buttons)))
            .unwrap_or(most)
    }

    /// Measures a gait along the axis that `along` reads. Also returns the distance at each tick.
    pub fn gait(
        &self,
        mut actor: Actor<C>,
        [on, back]: [Buttons; 2],
        along: fn(Point) -> f32,
    ) -> (Gait, Vec<f32>) {
        let (start, contact) = (along(actor.observed().position), actor.observed().contact);
        let mut tapped = actor.clone();
        let tap = self.step(&mut tapped, on);
        self.until(&mut tapped, Buttons::NONE, 2.0, |seen| {
            along(seen.velocity) <= 0.0
        });
        let crept = along(tapped.observed().position - tap.position) / along(tap.velocity);
        let (mut distances, mut speed, mut steady) = (vec![0.0], 0.0f32, 0.0);
        self.until(&mut actor, on, 8.0, |seen| {
            distances.push(along(seen.position) - start);
            steady = if along(seen.velocity) > speed * 1.0005 {
                0.0
            } else {
                steady + self.tick
            };
            speed = speed.max(along(seen.velocity));
            steady > 0.07 || seen.contact != contact
        });
        if speed <= 0.0 || actor.observed().contact != contact {
            return (Gait::NONE, distances);
        }
        // Steady rates that lose the same ground as the real ones, whatever their curves.
        let rate = |lost: f32| {
            if lost < 0.2 * speed * self.tick {
                f32::INFINITY
            } else {
                speed * speed / (2.0 * lost + speed * self.tick)
            }
        };
        let braking = |buttons| {
            let (mut actor, mut furthest) = (actor.clone(), along(actor.observed().position));
            let from = furthest;
            self.until(&mut actor, buttons, 8.0, |seen| {
                furthest = furthest.max(along(seen.position));
                along(seen.velocity) <= speed * 0.002
            });
            rate(furthest - from)
        };
        let (coasting, reversing) = (braking(Buttons::NONE), braking(back));
        let coasts = coasting >= 0.9 * reversing;
        let acceleration =
            rate(speed * self.tick * (distances.len() - 1) as f32 - distances[distances.len() - 1]);
        // Drag makes the last of the speed slow to come, and a run-up has to allow for that.
        let is_slow = |pair: &&[f32]| pair[1] - pair[0] < 0.97 * speed * self.tick;
        let run_up = distances
            .windows(2)
            .take_while(is_slow)
            .last()
            .map_or(0.0, |pair| pair[0]);
        let acceleration = acceleration.min(speed * speed / (2.0 * run_up));
        (
            Gait {
                speed,
                acceleration,
                braking: if coasts { coasting } else { reversing },
                coasts,
                kick: acceleration.max(along(tap.velocity) / self.tick),
                // With no drag at all it never comes to rest unaided, and there is nothing to allow for.
                creep: if crept < 1.0 { crept.max(0.0) } else { 0.0 },
            },
            distances,
        )
    }

    /// The flight of an actor that holds jump for some ticks, carried on in this room once it is up.
    pub fn arc(&self, mut actor: Actor<C>, first_room: &Self, hold: usize) -> Arc {
        let (start, onward) = (
            actor.observed().position.y,
            Buttons::toward(actor.observed().velocity.x),
        );
        let (mut heights, mut apex) = (vec![0.0f32], 0);
        while heights.len() < apex + (2.0 / self.tick) as usize && (apex as f32) < 20.0 / self.tick
        {
            let room = if heights.len() == 1 { first_room } else { self };
            let seen = room.step(
                &mut actor,
                onward | Buttons::JUMP.when(heights.len() <= hold),
            );
            if seen.contact == Contact::Dead && heights.len() > apex + 1 {
                break;
            }
            heights.push(start - seen.position.y);
            if heights[heights.len() - 1] > heights[apex] {
                apex = heights.len() - 1;
            }
        }
        heights.push(2.0 * heights[heights.len() - 1] - heights[heights.len() - 2]);
        Arc {
            hold: hold.min(apex) as f32 * self.tick,
            rise: heights[apex],
            heights,
            apex,
            tick: self.tick,
        }
    }
}
