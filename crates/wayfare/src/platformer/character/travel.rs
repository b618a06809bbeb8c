//! Moves the built-in controller among things: walls, floors, ladders, moving platforms and hazards.

use super::collide::{Collider, Ground, Probe};
use super::{Character, CharacterState};
use crate::Point;
use crate::platformer::terrain::grown;
use crate::platformer::{Buttons, Contact, Controller, Material, Motion, Moves, SKIN};

impl Character {
    /// Moves among things, in parts no longer than the body so that no hazard is skipped.
    pub(super) fn collide(
        &self,
        state: &mut CharacterState,
        pressed: Buttons,
        collider: &Collider,
        seconds: f32,
    ) {
        let shift = state.motion.velocity * seconds;
        let longest = (shift.x.abs() / self.width).max(shift.y.abs() / self.height);
        let parts = (longest as u32).min(255) + 1;
        let (start, part) = (state.motion.position, seconds / parts as f32);
        let rides = self.ride(state, collider, seconds);
        for _ in 0..parts {
            let from = state.motion.position;
            let is_blocked = self.move_across(state, collider, part);
            if state.motion.contact == Contact::Ladder {
                self.climb(state, collider, part);
            } else {
                self.move_down(state, collider, from, part);
            }
            let grips = self.wall_jump.is_some() || self.wall_slide_speed.is_some();
            if is_blocked
                && grips
                && state.motion.contact == Contact::Air
                && state.motion.position.y > 0.0
            {
                state.motion.contact = Contact::Wall;
            }
            if self.touch(state, pressed, collider) {
                return;
            }
        }
        self.board(state, collider, start.y, rides, seconds);
    }

    /// Takes the body sideways with a moving platform that it stands on, and says whether it does.
    #[inline]
    fn ride(&self, state: &mut CharacterState, collider: &Collider, seconds: f32) -> bool {
        let mut carry = None;
        let rect = collider.body.at(state.motion.position);
        if state.motion.contact == Contact::Floor {
            collider.view.movers(rect, seconds, |mover, shift| {
                if (mover.min.y - rect.max.y).abs() <= 2.0 * SKIN
                    && mover.min.x < rect.max.x
                    && mover.max.x > rect.min.x
                {
                    carry = Some((
                        shift.x,
                        (mover.min.x..=mover.max.x).contains(&rect.centre().x),
                    ));
                }
            });
        }
        // Where fixed ground holds it too, the middle of the feet decides.
        let probe = Probe {
            drop: SKIN,
            travel: 0.0,
            walking: None,
            one_ways: true,
            ropes: false,
        };
        let carry = carry.filter(|&(_, is_centred)| {
            is_centred || collider.ground(state.motion.position, probe).is_none()
        });
        if let Some((carry, _)) = carry {
            let feet = &mut state.motion.position;
            feet.x = collider.wall(*feet, carry).unwrap_or(feet.x + carry);
        }
        carry.is_some()
    }

    /// Lands on a moving platform that the feet have met, or stays with the one being ridden.
    #[inline]
    fn board(
        &self,
        state: &mut CharacterState,
        collider: &Collider,
        start_y: f32,
        rides: bool,
        seconds: f32,
    ) {
        let Motion {
            position: feet,
            velocity,
            contact,
        } = state.motion;
        if state.held.has(Buttons::DOWN) || contact == Contact::Ladder {
            return;
        }
        let rect = collider.body.at(feet);
        collider.view.movers(
            rect.union(collider.body.at(Point::new(feet.x, start_y))),
            seconds,
            |mover, shift| {
                let top = mover.min.y + shift.y;
                let is_over = mover.min.x + shift.x < rect.max.x - SKIN
                    && mover.max.x + shift.x > rect.min.x + SKIN;
                let stays =
                    rides && !contact.is_standing() && (start_y - mover.min.y).abs() <= 2.0 * SKIN;
                let meets = start_y <= mover.min.y + 2.0 * SKIN
                    && feet.y >= top
                    && velocity.y * seconds >= shift.y.min(0.0);
                if is_over && (stays || meets) && !collider.is_blocked(Point::new(feet.x, top)) {
                    (state.motion.position.y, state.motion.velocity.y) = (top, 0.0);
                    state.motion.contact = Contact::Floor;
                }
            },
        );
    }

    /// Says whether a wall was in the way.
    #[inline]
    fn move_across(&self, state: &mut CharacterState, collider: &Collider, seconds: f32) -> bool {
        let Motion {
            position,
            velocity,
            contact,
        } = &mut state.motion;
        let distance = velocity.x * seconds;
        if distance == 0.0 {
            return false;
        }
        let Some(stop) = collider.wall(*position, distance) else {
            position.x += distance;
            return false;
        };
        let lip = match contact {
            // A climber must not pass by an opening between one tick and the next.
            Contact::Ladder => self.step_height.max(velocity.y.abs() * seconds),
            Contact::Floor | Contact::Rope => self.step_height,
            _ => 0.0,
        };
        if let Some(raised) = collider.mount(*position, distance, lip) {
            *position = raised;
            if *contact == Contact::Ladder {
                velocity.y = velocity.y.max(0.0);
            }
            return false;
        }
        (position.x, velocity.x) = (stop, 0.0);
        true
    }

    fn climb(&self, state: &mut CharacterState, collider: &Collider, seconds: f32) {
        let Motion {
            position,
            velocity,
            contact,
        } = &mut state.motion;
        let distance = velocity.y * seconds;
        let probe = Probe {
            drop: distance.abs() + SKIN,
            travel: 0.0,
            walking: None,
            one_ways: false,
            ropes: false,
        };
        if distance < 0.0 {
            position.y = collider
                .ceiling(*position, -distance)
                .unwrap_or(position.y + distance);
        } else if distance > 0.0 {
            let floor = collider.ground(*position, probe);
            position.y = floor.map_or(position.y + distance, |floor| floor.y);
            // While it is being drawn to the middle, it may yet clear the lip of a shaft.
            if floor.is_some() && (velocity.x == 0.0 || state.held.horizontal() != 0.0) {
                (*contact, velocity.y) = (Contact::Floor, 0.0);
            }
        }
        if *contact == Contact::Ladder
            && collider
                .ladder(*position - Point::new(0.0, SKIN / 2.0))
                .is_none()
        {
            if state.held.horizontal() == 0.0 {
                velocity.x = 0.0;
            }
            let top = collider.ground(
                *position,
                Probe {
                    one_ways: distance <= 0.0,
                    ..probe
                },
            );
            position.y = top.map_or(position.y, |top| top.y);
            (*contact, velocity.y) = (
                if top.is_some() {
                    Contact::Floor
                } else {
                    Contact::Air
                },
                0.0,
            );
        }
    }

    #[inline]
    fn move_down(
        &self,
        state: &mut CharacterState,
        collider: &Collider,
        from: Point,
        seconds: f32,
    ) {
        let Motion {
            position,
            velocity,
            contact,
        } = &mut state.motion;
        let distance = velocity.y * seconds;
        let was_standing = std::mem::take(contact).is_standing();
        if distance < 0.0 {
            match collider.ceiling(*position, -distance) {
                Some(y) => (position.y, velocity.y) = (y, 0.0),
                None => position.y += distance,
            }
            return;
        }
        let holds_on = !state.held.has(Buttons::DOWN);
        let probe = Probe {
            drop: distance,
            travel: (position.x - from.x).abs(),
            walking: was_standing.then_some(state.slope),
            one_ways: holds_on,
            ropes: holds_on && self.climb_speed.is_some(),
        };
        let Some(ground) = collider.ground(*position, probe) else {
            position.y += distance;
            return;
        };
        if was_standing
            && distance > 0.0
            && ground.y == from.y
            && let Some(x) = self.hole_before(&ground, from.x, *position, collider, probe)
        {
            *position = Point::new(x, position.y + distance.max(3.0 * SKIN));
            return;
        }
        if ground.slope.abs() > self.max_slope + SKIN {
            let aside = (position.y + distance - ground.y) / ground.slope;
            let below = Point::new(position.x + aside, position.y + distance);
            if !collider.is_blocked(below) {
                *position = below;
                return;
            }
        }
        (position.y, velocity.y, state.slope) = (
            ground.y,
            0.0,
            ground.piece.slope().abs().min(self.max_slope),
        );
        *contact = if ground.piece.material == Material::Rope {
            Contact::Rope
        } else {
            Contact::Floor
        };
    }

    /// The x at which the body fits a hole that it has just stepped right over. Falling into it
    /// must not depend on where the ticks happen to land.
    #[inline]
    fn hole_before(
        &self,
        ground: &Ground,
        from_x: f32,
        feet: Point,
        collider: &Collider,
        probe: Probe,
    ) -> Option<f32> {
        let half = self.width / 2.0;
        let x = if feet.x > from_x {
            ground.piece.left - half
        } else {
            ground.piece.right + half
        };
        let is_passed = (x - from_x) * (feet.x - x) > 0.0;
        (is_passed && collider.ground(Point::new(x, feet.y), probe).is_none()).then_some(x)
    }

    /// Applies hazards, springs and doors. Says whether one of them ended the move.
    #[inline]
    fn touch(&self, state: &mut CharacterState, pressed: Buttons, collider: &Collider) -> bool {
        let rect = collider.body.at(state.motion.position);
        let enters = pressed.has(Buttons::UP) && state.motion.contact == Contact::Floor;
        let (mut is_dead, mut thrown, mut way_out) = (collider.view.is_out(rect), None, None);
        collider
            .view
            .pieces(grown(rect, -SKIN), |piece| match piece.material {
                Material::Hazard => is_dead |= piece.overlaps(rect),
                Material::Spring { velocity } if piece.overlaps(rect) => thrown = Some(velocity),
                Material::Door {
                    exit, automatic, ..
                } if (automatic || enters) && piece.overlaps(rect) => way_out = Some(exit),
                _ => {}
            });
        if is_dead {
            state.motion.contact = Contact::Dead;
        } else if let Some(exit) = way_out {
            let held = state.held;
            *state = self.state(
                Motion {
                    position: exit,
                    ..Motion::default()
                },
                collider.view,
            );
            (state.held, state.moves) = (held, Moves::DOOR);
        } else if let Some(Point { x, y }) = thrown {
            state.motion.velocity =
                Point::new(if x == 0.0 { state.motion.velocity.x } else { x }, y);
            (state.motion.contact, state.peak) = (Contact::Air, state.motion.position.y);
            (state.can_cut, state.coyote, state.dash) = (false, 0.0, 0.0);
            state.moves |= Moves::SPRING;
        }
        is_dead || way_out.is_some() || thrown.is_some()
    }
}
