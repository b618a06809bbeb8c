//! What a controller can do, found by trying it in empty rooms.
//!
//! The figures choose which inputs are worth simulating and estimate the time spent walking. No
//! link is ever claimed on their word.

use super::gait::Gait;
use super::{
    Actor, Body, Buttons, CharacterError, Contact, Controller, Edge, Edges, Moves, Observed,
    Terrain, Tile,
};
use crate::{Cell, Point};

/// The factors on gravity and running speed that a dependable link survives, each with the side
/// of the take-off window that makes it worst. Gravity has extra for what long frames cost a jump.
pub(crate) const STRESSES: [(f32, f32, f32); 4] = [
    (1.06, 0.95, -1.0),
    (0.945, 1.05, 1.0),
    (1.06, 1.05, 1.0),
    (0.945, 0.95, -1.0),
];

/// The longest frame that a dependable link allows for.
pub(crate) const LONG_FRAME: f32 = 1.0 / 30.0;

/// The heights of one flight, a tick at a time, with up positive.
#[derive(Clone, Debug)]
pub(crate) struct Arc {
    /// Seconds for which jump is held.
    pub hold: f32,
    pub rise: f32,
    heights: Vec<f32>,
    apex: usize,
    tick: f32,
}

impl Arc {
    /// The seconds until it comes down to a height, which it must reach.
    pub fn time_down_to(&self, height: f32) -> f32 {
        let falling = &self.heights[self.apex..];
        let index = falling.partition_point(|&y| y >= height);
        let beyond = (falling[falling.len() - 1] - height).max(0.0) / self.last_drop();
        ((self.apex + index) as f32 + beyond) * self.tick
    }

    /// The seconds until it first gets up to a height.
    pub fn time_up_to(&self, height: f32) -> f32 {
        self.heights[..self.apex].partition_point(|&y| y < height) as f32 * self.tick
    }

    fn last_drop(&self) -> f32 {
        (self.heights[self.heights.len() - 2] - self.heights[self.heights.len() - 1]).max(1e-3)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub body: Body,
    pub buttons: Buttons,
    /// Seconds a tick.
    pub tick: f32,
    /// A length about the size of the body, which spacings are measured in.
    pub unit: f32,
    pub ground: Gait,
    pub air: Gait,
    pub rope: Gait,
    pub ladder: Gait,
    /// The distance covered after each tick of a run from rest, until just past full speed.
    pub run: Vec<f32>,
    pub fall: Arc,
    /// From the lowest to the highest. Empty if it cannot jump.
    pub jumps: Vec<Arc>,
    pub gravity: f32,
    /// The longest wait after leaving a ledge that still allows a jump.
    pub coyote: Option<f32>,
    pub air_jumps: usize,
    /// The seconds and the distance of a dash.
    pub dash: (f32, f32),
    /// Which of air jump, wall jump and dash it has.
    pub abilities: Moves,
}

/// The side of a trial room, in tiles.
const ROOM: i32 = 96;

struct Room<'a, C> {
    controller: &'a C,
    terrain: Terrain,
    tick: f32,
}

impl<'a, C: Controller> Room<'a, C> {
    fn new(controller: &'a C, tile_size: f32, floor: Edge, tile: impl Fn(Cell) -> Tile) -> Self {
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

    fn actor(&self, cell: (i32, i32), contact: Contact) -> Actor<C> {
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

    fn step(&self, actor: &mut Actor<C>, buttons: Buttons) -> Observed {
        actor.step(self.controller, &self.terrain, buttons);
        actor.observed()
    }

    /// Holds buttons until something is so, or for at most some seconds. Returns the ticks.
    fn until(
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
    fn gait(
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
    fn arc(&self, mut actor: Actor<C>, first_room: &Self, hold: usize) -> Arc {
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

impl Profile {
    pub fn measure<C: Controller>(controller: &C, tile_size: f32) -> Result<Self, CharacterError> {
        controller.check()?;
        let (body, buttons) = (controller.body(), controller.buttons());
        CharacterError::unless_within("tick_rate", controller.tick_rate(), 10.0, 1000.0)?;
        CharacterError::unless_within("width", body.width, 1.0, 4096.0)?;
        CharacterError::unless_within("height", body.height, 1.0, 4096.0)?;
        CharacterError::unless_within("step_height", body.step_height, 0.0, body.height)?;
        CharacterError::unless_within("max_slope", body.max_slope, 0.0, 8.0)?;

        let room = |floor, tile: fn(Cell) -> Tile| Room::new(controller, tile_size, floor, tile);
        let (flat, void) = (
            room(Edge::Wall, |_| Tile::EMPTY),
            room(Edge::Open, |_| Tile::EMPTY),
        );
        let standing = || flat.actor((2, ROOM - 1), Contact::Floor);
        let sideways = [Buttons::RIGHT, Buttons::LEFT];
        if flat.step(&mut standing(), Buttons::NONE).contact != Contact::Floor {
            return Err(CharacterError::Behaviour(
                "does not report `Contact::Floor`",
            ));
        }
        let (ground, run) = flat.gait(standing(), sideways, |point| point.x);
        if ground == Gait::NONE {
            return Err(CharacterError::Behaviour(
                "does not run to the right when `Buttons::RIGHT` is held",
            ));
        }
        let fall = void.arc(void.actor((2, 0), Contact::Air), &void, 0);
        let climbing = |tile, contact, buttons, along| {
            let room = room(Edge::Wall, tile);
            let actor = room.actor((1, ROOM / 2), contact);
            if actor.observed().contact == contact {
                room.gait(actor, buttons, along).0
            } else {
                Gait::NONE
            }
        };
        let tick = flat.tick;
        let sample = (0.1 / tick) as usize;
        let mut profile = Self {
            body,
            buttons,
            tick,
            unit: body.width.max(body.height / 2.0),
            ground,
            air: void
                .gait(void.actor((2, 0), Contact::Air), sideways, |point| point.x)
                .0,
            rope: climbing(|_| Tile::ROPE, Contact::Rope, sideways, |point| point.x),
            ladder: climbing(
                |_| Tile::LADDER,
                Contact::Ladder,
                [Buttons::UP, Buttons::DOWN],
                |point| -point.y,
            ),
            run,
            gravity: (-2.0 * fall.heights[sample.min(fall.heights.len() - 1)]
                / (0.1 * (0.1 + tick)))
                .max(1.0),
            fall,
            jumps: Vec::new(),
            coyote: None,
            air_jumps: 0,
            dash: (0.0, 0.0),
            abilities: Moves::NONE,
        };
        if buttons.has(Buttons::JUMP) {
            profile.measure_jumps(&flat, &void);
            profile.measure_ledge(&room(Edge::Open, |cell| {
                (cell.x < ROOM / 2 && cell.y >= ROOM / 2).into()
            }));
        }
        if buttons.has(Buttons::DASH) {
            profile.measure_dash(&flat, &void);
        }
        Ok(profile)
    }

    fn measure_jumps<C: Controller>(&mut self, flat: &Room<C>, void: &Room<C>) {
        let standing = || flat.actor((2, ROOM - 1), Contact::Floor);
        // Some characters jump higher at a run. The arcs are bounds, so they go by the higher.
        let mut running = standing();
        flat.until(
            &mut running,
            Buttons::RIGHT,
            self.run.len() as f32 * self.tick,
            |_| false,
        );
        let [from_rest, from_run] =
            [standing(), running].map(|actor| (void.arc(actor.clone(), flat, usize::MAX), actor));
        let (full, jumper) = if from_run.0.rise > from_rest.0.rise + 0.5 {
            from_run
        } else {
            from_rest
        };
        if full.rise <= 0.0 {
            return;
        }
        for share in [0.0, 0.12, 0.22, 0.35, 0.55] {
            let arc = void.arc(
                jumper.clone(),
                flat,
                ((full.apex as f32 * share) as usize).max(1),
            );
            let lower = self.jumps.last().map_or(0.0, |last| last.rise);
            if arc.rise > lower + 0.5 && arc.rise < full.rise - 0.5 {
                self.jumps.push(arc);
            }
        }
        self.jumps.push(full);

        let mut actor = standing();
        flat.step(&mut actor, Buttons::JUMP);
        while self.air_jumps < 8 {
            void.until(&mut actor, Buttons::JUMP, 20.0, |seen| {
                seen.velocity.y > 0.0
            });
            void.until(&mut actor, Buttons::NONE, 0.1, |_| false);
            if void.step(&mut actor, Buttons::JUMP).velocity.y >= 0.0 {
                break;
            }
            self.air_jumps += 1;
            self.abilities |= Moves::AIR_JUMP;
        }
    }

    /// Finds coyote time off the top of a cliff, and wall jumps against its face.
    fn measure_ledge<C: Controller>(&mut self, cliff: &Room<C>) {
        let mut actor = cliff.actor((ROOM / 2 - 1, ROOM / 2 - 1), Contact::Floor);
        cliff.until(&mut actor, Buttons::RIGHT, 8.0, |seen| {
            seen.contact != Contact::Floor
        });
        for waited in 0..(0.3 / self.tick) as usize {
            let mut jumper = actor.clone();
            let rises = cliff
                .step(&mut jumper, Buttons::RIGHT | Buttons::JUMP)
                .velocity
                .y
                < 0.0;
            if !rises
                || cliff
                    .controller
                    .moves(jumper.state())
                    .has(Moves::AIR_JUMP | Moves::WALL_JUMP)
            {
                break;
            }
            self.coyote = Some(waited as f32 * self.tick);
            cliff.step(&mut actor, Buttons::RIGHT);
        }

        let face = cliff.terrain.cell_rect((ROOM / 2, ROOM / 2)).min;
        let position = face + Point::new(self.body.width / 2.0, 2.0 * self.body.height);
        let mut actor = Actor::seen(
            cliff.controller,
            &cliff.terrain,
            Observed {
                position,
                ..Observed::default()
            },
        );
        cliff.until(&mut actor, Buttons::LEFT, 0.11, |_| false);
        let seen = cliff.step(&mut actor, Buttons::LEFT | Buttons::JUMP);
        self.abilities |= Moves::WALL_JUMP.when(seen.velocity.y < 0.0);
    }

    fn measure_dash<C: Controller>(&mut self, flat: &Room<C>, void: &Room<C>) {
        let mut actor = flat.actor((2, ROOM - 1), Contact::Floor);
        let start = actor.observed().position.x;
        flat.step(&mut actor, Buttons::RIGHT | Buttons::DASH);
        let ticks = 1 + void.until(&mut actor, Buttons::RIGHT, 5.0, |seen| {
            seen.velocity.y > 0.0
        });
        self.dash = (
            ticks as f32 * self.tick,
            actor.observed().position.x - start,
        );
        self.abilities |= Moves::DASH;
    }

    /// The highest plain flight.
    pub fn best_arc(&self) -> &Arc {
        self.jumps.last().unwrap_or(&self.fall)
    }

    fn flights(&self, allowed: Moves) -> f32 {
        1.0 + if allowed.has(Moves::AIR_JUMP) {
            self.air_jumps as f32
        } else {
            0.0
        }
    }

    /// The most that it can rise without a wall or a spring.
    pub fn rise(&self, allowed: Moves) -> f32 {
        self.best_arc().rise * self.flights(allowed) + self.body.step_height
    }

    /// A bound on how far sideways it can get while ending `rise` higher, if it can rise so far.
    pub fn reach(&self, rise: f32, allowed: Moves) -> Option<f32> {
        let (arc, flights) = (self.best_arc(), self.flights(allowed));
        let mut seconds = flights * arc.time_down_to((rise / flights).min(arc.rise))
            + self.coyote.unwrap_or(0.0)
            + self.tick;
        let mut dashed = 0.0;
        if allowed.has(Moves::DASH) {
            // A dash also starts the fall afresh.
            seconds += 0.4 * self.fall.time_down_to(rise.min(0.0) - arc.rise);
            dashed = self.dash.1;
        }
        (rise <= self.rise(allowed))
            .then(|| seconds * self.ground.speed.max(self.air.speed) + dashed)
    }

    /// The gait that left and right work by, for a contact.
    #[inline]
    pub fn sideways(&self, contact: Contact) -> &Gait {
        match contact {
            Contact::Floor => &self.ground,
            Contact::Rope => &self.rope,
            Contact::Ladder => &self.ladder,
            _ => &self.air,
        }
    }
}
