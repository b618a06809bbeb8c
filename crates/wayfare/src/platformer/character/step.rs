//! One tick of the built-in controller: velocity, then x, then y, then what the body touches.

use super::Character;
use super::collide::Collider;
use super::state::{CharacterState, SPENT};
use crate::Point;
use crate::platformer::controller::usable_frame;
use crate::platformer::terrain::grown;
use crate::platformer::{Buttons, Contact, Controller, Motion, Moves, SKIN, View};

/// How far from a wall a wall jump still works.
const WALL_REACH: f32 = 1.0;

impl Character {
    /// Runs one frame, for games without a fixed tick. A frame of no length changes nothing, and one
    /// of more than a quarter of a second counts as that long.
    pub fn advance(&self, state: &mut CharacterState, buttons: Buttons, view: &View, seconds: f32) {
        if let Some(frame) = usable_frame(seconds) {
            self.run(state, buttons, view, frame);
        }
    }

    #[inline]
    pub(super) fn run(
        &self,
        state: &mut CharacterState,
        buttons: Buttons,
        view: &View,
        seconds: f32,
    ) {
        if state.motion.contact == Contact::Dead {
            return;
        }
        let pressed = buttons - state.held;
        (state.held, state.moves) = (buttons, Moves::NONE);
        let collider = Collider {
            body: self.body(),
            view,
        };
        self.hold_ladder(state, &collider);
        self.accelerate(state, pressed, &collider, seconds);

        let (from, shift) = (state.motion.position, state.motion.velocity * seconds);
        let swept = collider.body.at(from).union(collider.body.at(from + shift));
        if !state.motion.contact.is_standing() && view.is_clear(grown(swept, SKIN)) {
            (state.motion.position, state.motion.contact) = (from + shift, Contact::Air);
        } else {
            self.collide(state, pressed, &collider, seconds);
        }
        self.settle(state, seconds);
    }

    #[inline]
    fn hold_ladder(&self, state: &mut CharacterState, collider: &Collider) {
        let (
            Motion {
                position,
                velocity,
                contact,
            },
            vertical,
        ) = (state.motion, state.held.vertical());
        if let Some(speed) = self.climb_speed
            && contact != Contact::Ladder
            && (vertical < 0.0 || (vertical > 0.0 && contact.is_standing()))
            && velocity.y >= -speed
            && !state.is_dashing()
            && collider
                .ladder(position + Point::new(0.0, vertical * 2.0 * SKIN))
                .is_some()
        {
            state.motion.contact = Contact::Ladder;
        }
    }

    #[inline]
    fn accelerate(
        &self,
        state: &mut CharacterState,
        pressed: Buttons,
        collider: &Collider,
        seconds: f32,
    ) {
        let (wanted, contact) = (state.held.horizontal(), state.motion.contact);
        if wanted != 0.0 && !state.is_dashing() {
            state.faces_left = wanted < 0.0;
        }
        if let Some(dash) = self.dash {
            if pressed.has(Buttons::DASH) && state.can_dash {
                (state.dash, state.can_dash, state.can_cut) = (dash.duration, false, false);
                (state.coyote, state.lock, state.moves) = (0.0, 0.0, Moves::DASH);
            }
            if state.is_dashing() {
                state.motion.velocity = Point::new(
                    if state.faces_left {
                        -dash.speed
                    } else {
                        dash.speed
                    },
                    0.0,
                );
                if contact == Contact::Ladder {
                    state.motion.contact = Contact::Air;
                }
                return;
            }
        }

        let velocity = &mut state.motion.velocity;
        let climb = self.climb_speed.unwrap_or(0.0);
        match contact {
            Contact::Ladder => {
                *velocity = Point::new(wanted, state.held.vertical()) * climb;
                // Drawn to the middle, so that a shaft as narrow as the ladder can be entered.
                if wanted == 0.0
                    && let Some(middle) = collider
                        .ladder(state.motion.position - Point::new(0.0, SKIN / 2.0))
                        .or_else(|| collider.ladder(state.motion.position + Point::new(0.0, SKIN)))
                    && (middle - state.motion.position.x).abs() > SKIN
                {
                    velocity.x = ((middle - state.motion.position.x) / seconds)
                        .clamp(-self.run_speed, self.run_speed);
                }
            }
            Contact::Rope => velocity.x = wanted * climb,
            _ if state.lock > SPENT => {}
            _ => {
                let rate = if contact == Contact::Floor {
                    self.acceleration
                } else {
                    self.air_acceleration
                };
                let (target, most) = (
                    wanted * self.run_speed,
                    rate.map_or(f32::INFINITY, |rate| rate * seconds),
                );
                let change = target - velocity.x;
                velocity.x = if change.abs() <= most {
                    target
                } else {
                    velocity.x + most.copysign(change)
                };
            }
        }

        if pressed.has(Buttons::JUMP) || state.buffer > SPENT {
            self.jump(state, pressed.has(Buttons::JUMP), collider);
        }
        let Motion {
            velocity, contact, ..
        } = &mut state.motion;
        if state.can_cut && !state.held.has(Buttons::JUMP) {
            state.can_cut = false;
            if velocity.y < 0.0 {
                velocity.y *= self.jump_cut.unwrap_or(1.0);
            }
        }
        if *contact != Contact::Ladder {
            velocity.y += self.gravity * seconds;
            let sliding = self.wall_slide_speed.filter(|_| *contact == Contact::Wall);
            if let Some(limit) = sliding.or(self.max_fall_speed)
                && velocity.y > limit
            {
                velocity.y = limit;
            }
        }
    }

    fn jump(&self, state: &mut CharacterState, is_new_press: bool, collider: &Collider) {
        let Motion {
            position,
            velocity,
            contact,
        } = &mut state.motion;
        // The walls beyond the level's edges go up for ever, so they give no grip above its top.
        let wall = || {
            [-1.0, 1.0].into_iter().find(|side| {
                position.y > 0.0 && collider.wall(*position, side * WALL_REACH).is_some()
            })
        };
        if (contact.is_standing() || state.coyote > SPENT) && self.jump_speed > 0.0 {
            velocity.y = -self.jump_speed;
            state.moves |= Moves::JUMP;
        } else if let Some(jump) = self.wall_jump.filter(|_| !contact.is_standing())
            && let Some(side) = wall()
        {
            *velocity = Point::new(-side * jump.speed_x, -jump.speed_y);
            (state.lock, state.faces_left) = (jump.lock, side > 0.0);
            state.moves |= Moves::WALL_JUMP;
        } else if is_new_press && state.air_jumps > 0 && self.jump_speed > 0.0 {
            velocity.y = -self.jump_speed;
            state.air_jumps -= 1;
            state.moves |= Moves::AIR_JUMP;
        } else {
            if is_new_press {
                state.buffer = self.jump_buffer;
            }
            return;
        }
        (*contact, state.peak) = (Contact::Air, position.y);
        (state.can_cut, state.coyote, state.buffer) = (self.jump_cut.is_some(), 0.0, 0.0);
    }

    /// Runs the timers down, and gives back on landing what was spent in the air.
    #[inline]
    fn settle(&self, state: &mut CharacterState, seconds: f32) {
        let was_dashing = state.is_dashing();
        for timer in [
            &mut state.coyote,
            &mut state.buffer,
            &mut state.lock,
            &mut state.dash,
        ] {
            *timer = if *timer > seconds {
                *timer - seconds
            } else {
                0.0
            };
        }
        if was_dashing && !state.is_dashing() {
            state.motion.velocity.x = state
                .motion
                .velocity
                .x
                .clamp(-self.run_speed, self.run_speed);
        }
        let Motion {
            position, contact, ..
        } = state.motion;
        if contact.is_standing() {
            if self
                .safe_fall
                .is_some_and(|safe| position.y - state.peak > safe + SKIN)
            {
                state.motion.contact = Contact::Dead;
            }
            self.refresh(state);
        } else if position.y < state.peak
            || (contact == Contact::Wall && self.wall_slide_speed.is_some())
        {
            state.peak = position.y;
        }
    }

    #[inline]
    pub(super) fn refresh(&self, state: &mut CharacterState) {
        (state.air_jumps, state.can_dash) = (self.air_jumps, !state.is_dashing());
        (state.coyote, state.lock, state.can_cut) = (self.coyote_time, 0.0, false);
        state.peak = state.motion.position.y;
    }
}
