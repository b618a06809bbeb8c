//! The trials that make a profile.

use super::Profile;
use super::room::{ROOM, Room};
use crate::platformer::gait::Gait;
use crate::platformer::{
    Actor, Buttons, CharacterError, Contact, Controller, Edge, Moves, Observed, Tile,
};
use crate::{Cell, Point};

impl Profile {
    pub fn measure<C: Controller>(controller: &C, tile_size: f32) -> Result<Self, CharacterError> {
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
}
