//! A game that has its own physics: rapier2d's character controller moves the body, at any frame
//! rate. It shares only its numbers with the [`Character`] that Wayfare bakes for.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, Vector};
use wayfare::platformer::{Buttons, Character, Contact, Observed, Terrain, Tile};
use wayfare::{Point, Rect};

/// Rapier's tolerances suit metres.
const PIXELS_A_METRE: f32 = 16.0;
/// The gap that rapier keeps round the body, in pixels.
const GAP: f32 = 0.1;

/// The most tiles in one collider. Shape casts against very long ones let a body sink in.
const LONGEST: i32 = 24;

fn metres(point: Point) -> Vector {
    Vector::new(point.x, point.y) / PIXELS_A_METRE
}

/// The solid tiles of a level, as colliders.
pub struct World {
    physics: PhysicsWorld,
    bottom: f32,
}

impl World {
    /// The level's solid tiles and side walls, and some more blocks that the level does not show.
    pub fn new(terrain: &Terrain, extra: &[Rect]) -> Self {
        let Point {
            x: right,
            y: bottom,
        } = terrain.bounds().max;
        let walls = [-64.0, right].map(|left| Rect::new(left, -200.0, 64.0, bottom + 250.0));
        let mut physics = PhysicsWorld::new();
        for rect in merged_tiles(terrain).iter().chain(&walls).chain(extra) {
            let half = metres(rect.max - rect.min) / 2.0;
            physics.insert_collider(
                ColliderBuilder::cuboid(half.x, half.y).translation(metres(rect.centre())),
                None,
            );
        }
        physics.step();
        Self { physics, bottom }
    }
}

/// Runs of solid tiles, stacked where they line up. Seams between colliders snag a body.
fn merged_tiles(terrain: &Terrain) -> Vec<Rect> {
    let mut rects = Vec::<Rect>::new();
    for y in 0..terrain.height() as i32 {
        let solids: Vec<_> = (0..terrain.width() as i32)
            .filter(|&x| terrain.tile((x, y)).has(Tile::SOLID))
            .collect();
        for run in solids.chunk_by(|a, b| a + 1 == *b && b % LONGEST != 0) {
            let row = terrain
                .cell_rect((run[0], y))
                .union(terrain.cell_rect((run[run.len() - 1], y)));
            let lines_up = |above: &&mut Rect| {
                (above.min.x, above.max.x, above.max.y) == (row.min.x, row.max.x, row.min.y)
            };
            match rects.iter_mut().find(lines_up) {
                Some(above) => *above = above.union(row),
                None => rects.push(row),
            }
        }
    }
    rects
}

/// A body that runs and jumps.
pub struct Player {
    character: Character,
    seen: Observed,
    is_jump_held: bool,
    can_cut: bool,
    seconds_in_air: f32,
}

impl Player {
    /// One that stands with its feet at a point.
    pub fn new(character: Character, feet: Point) -> Self {
        let seen = Observed {
            position: feet - Point::new(0.0, GAP),
            contact: Contact::Floor,
            ..Observed::default()
        };
        Self {
            character,
            seen,
            is_jump_held: false,
            can_cut: false,
            seconds_in_air: 0.0,
        }
    }

    /// What to tell a pilot.
    pub fn observed(&self) -> Observed {
        self.seen
    }

    /// Runs one frame.
    pub fn step(&mut self, world: &World, buttons: Buttons, seconds: f32) {
        self.accelerate(buttons, seconds);
        let shift = self.seen.velocity * seconds;
        // One axis at a time: pressed into the floor, a body that slides along it sometimes sticks.
        if self.shift(world, Point::new(shift.x, 0.0), seconds) {
            self.seen.velocity.x = 0.0;
        }
        let is_stopped = self.shift(world, Point::new(0.0, shift.y), seconds);
        let seen = &mut self.seen;
        seen.time += f64::from(seconds);
        seen.contact = match is_stopped && shift.y > 0.0 {
            _ if seen.position.y - self.character.height > world.bottom => Contact::Dead,
            true => Contact::Floor,
            false => Contact::Air,
        };
        if is_stopped {
            seen.velocity.y = 0.0;
        }
    }

    /// Has rapier move the body, and says whether it met something head on.
    fn shift(&mut self, world: &World, shift: Point, seconds: f32) -> bool {
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(GAP / PIXELS_A_METRE),
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let size = Point::new(self.character.width, self.character.height);
        let pose =
            Pose::from_translation(metres(self.seen.position - Point::new(0.0, size.y / 2.0)));
        let (shape, wanted, mut is_stopped) =
            (Cuboid::new(metres(size) / 2.0), metres(shift), false);
        let moved = controller.move_shape(
            seconds,
            &world.physics.query_pipeline(),
            &shape,
            &pose,
            wanted,
            |collision| {
                is_stopped |= collision.hit.normal1.dot(wanted) < -0.7 * wanted.length();
            },
        );
        self.seen.position += Point::new(moved.translation.x, moved.translation.y) * PIXELS_A_METRE;
        is_stopped
    }

    fn accelerate(&mut self, buttons: Buttons, seconds: f32) {
        let (character, velocity) = (&self.character, &mut self.seen.velocity);
        let is_grounded = self.seen.contact == Contact::Floor;
        self.seconds_in_air = if is_grounded {
            0.0
        } else {
            self.seconds_in_air + seconds
        };
        let rate = if is_grounded {
            character.acceleration
        } else {
            character.air_acceleration
        };
        let most = rate.map_or(f32::MAX, |rate| rate * seconds);
        velocity.x += (buttons.horizontal() * character.run_speed - velocity.x).clamp(-most, most);

        let was_held = std::mem::replace(&mut self.is_jump_held, buttons.has(Buttons::JUMP));
        if self.is_jump_held && !was_held && self.seconds_in_air <= character.coyote_time {
            (velocity.y, self.can_cut, self.seconds_in_air) =
                (-character.jump_speed, true, f32::INFINITY);
        } else if !self.is_jump_held && std::mem::take(&mut self.can_cut) && velocity.y < 0.0 {
            velocity.y *= character.jump_cut.unwrap_or(1.0);
        }
        velocity.y = (velocity.y + character.gravity * seconds)
            .min(character.max_fall_speed.unwrap_or(f32::MAX));
    }
}
