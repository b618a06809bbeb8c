//! A game's own physics, piloted by Wayfare: whole sub-pixels, and gravity that depends on speed.
//! docs/own-controller.md walks through it. Run it with `cargo run --example own_controller`.

use wayfare::Point;
use wayfare::platformer::{Actor, Body, Buttons, Contact, Controller, JumpGraph, Motion};
use wayfare::platformer::{Pilot, Status, Terrain, Tile, View};

/// Positions are sixteenths of a pixel, and speeds are sixteenths a tick.
const PIXEL: i32 = 16;
const TILE: i32 = 16 * PIXEL;
const HALF_WIDTH: i32 = 6 * PIXEL;
const HEIGHT: i32 = 15 * PIXEL;
const TICK_RATE: f32 = 60.0;

/// All that changes from tick to tick. The position is the middle of the feet.
#[derive(Clone)]
pub struct State {
    position: [i32; 2],
    speed: [i32; 2],
    contact: Contact,
    was_jumping: bool,
}

/// Whether a body with its feet at a point overlaps a kind of tile.
fn touches(view: &View, [x, y]: [i32; 2], kind: Tile) -> bool {
    let tiles = |from: i32, to: i32| from.div_euclid(TILE)..=(to - 1).div_euclid(TILE);
    let columns = || tiles(x - HALF_WIDTH, x + HALF_WIDTH);
    tiles(y - HEIGHT, y).any(|row| columns().any(|column| view.tile((column, row)).has(kind)))
}

fn contact(state: &State, view: &View) -> Contact {
    let [x, y] = state.position;
    if touches(view, [x, y], Tile::HAZARD) || (y - HEIGHT) / PIXEL > view.bounds().max.y as i32 {
        Contact::Dead
    } else if state.speed[1] >= 0 && touches(view, [x, y + 1], Tile::SOLID) {
        Contact::Floor
    } else {
        Contact::Air
    }
}

/// The game's movement code.
fn advance(state: &mut State, buttons: Buttons, view: &View) {
    if state.contact == Contact::Dead {
        return;
    }
    let (jumps, [across, down]) = (buttons.has(Buttons::JUMP), &mut state.speed);
    *across += (buttons.horizontal() as i32 * 40 - *across).clamp(-2, 2);
    if jumps && !state.was_jumping && state.contact == Contact::Floor {
        *down = -84;
    }
    // A held jump is lighter on the way up, and lighter still at a run.
    let floats = jumps && *down < 0;
    let gravity = if floats { 4 - across.abs() / 32 } else { 7 };
    *down = (*down + gravity).min(80);
    state.was_jumping = jumps;

    for axis in 0..2 {
        let (from, speed) = (state.position[axis], state.speed[axis]);
        state.position[axis] += speed;
        while state.position[axis] != from && touches(view, state.position, Tile::SOLID) {
            state.position[axis] -= speed.signum();
            state.speed[axis] = 0;
        }
    }
    state.contact = contact(state, view);
}

/// The character as Wayfare knows it.
pub struct Courier;

impl Controller for Courier {
    type State = State;

    fn body(&self) -> Body {
        Body::new(12.0, 15.0)
    }

    fn tick_rate(&self) -> f32 {
        TICK_RATE
    }

    fn buttons(&self) -> Buttons {
        Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP
    }

    fn step(&self, state: &mut State, buttons: Buttons, view: &View) {
        advance(state, buttons, view);
    }

    fn motion(&self, state: &State) -> Motion {
        let pixels = |[x, y]: [i32; 2]| Point::new(x as f32, y as f32) / PIXEL as f32;
        Motion {
            position: pixels(state.position),
            velocity: pixels(state.speed) * TICK_RATE,
            contact: state.contact,
        }
    }

    fn state(&self, motion: Motion, view: &View) -> State {
        let whole = |point: Point| [point.x, point.y].map(|px| (px * PIXEL as f32).round() as i32);
        let mut state = State {
            position: whole(motion.position),
            speed: whole(motion.velocity / TICK_RATE),
            contact: Contact::Air,
            was_jumping: false,
        };
        state.contact = contact(&state, view);
        state
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let terrain = Terrain::from_rows(&[
        "........................",
        "......................G.",
        "..................######",
        "........................",
        ".S..........###.........",
        "######^^^^^####.........",
    ])?;
    let (start, goal) = (terrain.feet_in((1, 4)), terrain.feet_in((22, 1)));
    let graph = JumpGraph::bake(terrain, Courier)?;
    let mut courier = Actor::new(&Courier, graph.terrain(), start);
    let mut pilot = Pilot::new();
    pilot.go_to(goal);
    loop {
        let buttons = pilot.tick(&graph, courier.observed(), 1.0 / TICK_RATE);
        if pilot.status() != Status::Moving {
            break;
        }
        courier.step(&Courier, graph.terrain(), buttons);
    }
    assert_eq!(pilot.status(), Status::Arrived);
    println!("Arrived after {:.1} s", courier.observed().time);
    Ok(())
}
