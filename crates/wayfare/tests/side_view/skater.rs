//! A controller that is hard to drive.

use wayfare::platformer::{Body, Buttons, Contact, Controller, Motion, Tile, View};
use wayfare::{Point, Rect};

/// Unlike the built-in controller in every way that matters: it knows only tiles, slides on ice
/// with friction in proportion to its speed, cannot steer in the air, and ticks 40 times a second.
pub struct Skater;

impl Controller for Skater {
    type State = (Motion, bool);

    fn body(&self) -> Body {
        Body::new(8.0, 12.0)
    }

    fn tick_rate(&self) -> f32 {
        40.0
    }

    fn buttons(&self) -> Buttons {
        Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP
    }

    fn state(&self, motion: Motion, view: &View) -> Self::State {
        let stands =
            motion.velocity.y == 0.0 && self.hits(motion.position + Point::new(0.0, 0.1), view);
        (
            Motion {
                contact: if stands { Contact::Floor } else { Contact::Air },
                ..motion
            },
            false,
        )
    }

    fn step(&self, (motion, was_held): &mut Self::State, buttons: Buttons, view: &View) {
        let Motion {
            position,
            velocity,
            contact,
        } = motion;
        if *contact == Contact::Floor {
            velocity.x += 0.2 * (140.0 * buttons.horizontal() - velocity.x);
            if velocity.x.abs() < 5.0 {
                velocity.x = 0.0;
            }
            if buttons.has(Buttons::JUMP) && !*was_held {
                velocity.y = -330.0;
            }
        }
        (*was_held, *contact, velocity.y) = (
            buttons.has(Buttons::JUMP),
            Contact::Air,
            (velocity.y + 20.0).min(400.0),
        );
        position.x += velocity.x / 40.0;
        if self.hits(*position, view) {
            let front = 4f32.copysign(velocity.x);
            (position.x, velocity.x) = (((position.x + front) / 16.0).round() * 16.0 - front, 0.0);
        }
        position.y += velocity.y / 40.0;
        if self.hits(*position, view) {
            let is_falling = velocity.y > 0.0;
            position.y = if is_falling {
                (position.y / 16.0).floor() * 16.0
            } else {
                ((position.y - 12.0) / 16.0).ceil() * 16.0 + 12.0
            };
            (velocity.y, *contact) = (
                0.0,
                if is_falling {
                    Contact::Floor
                } else {
                    Contact::Air
                },
            );
        }
        if view.is_out(self.body().at(*position)) {
            *contact = Contact::Dead;
        }
    }

    fn motion(&self, state: &Self::State) -> Motion {
        state.0
    }
}

impl Skater {
    fn hits(&self, feet: Point, view: &View) -> bool {
        let Rect { min, max } = self.body().at(feet);
        let corners = [min.x + 0.03, max.x - 0.03]
            .into_iter()
            .flat_map(|x| [(x, min.y + 0.03), (x, max.y - 0.03)]);
        corners.into_iter().any(|(x, y)| {
            view.tile(((x / 16.0).floor() as i32, (y / 16.0).floor() as i32))
                .has(Tile::SOLID)
        })
    }
}
