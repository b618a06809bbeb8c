//! One tick of the built-in controller: velocity, then x, then y, then what the body touches.

use super::collide::{Collider, Probe};
use super::{Character, CharacterError};
use crate::Point;
use crate::platformer::terrain::grown;
use crate::platformer::{Body, Buttons, Contact, Controller, Material, Motion, Moves, SKIN, View};

/// One [`Character`] from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CharacterState {
    /// Where it is and how it moves. A game may write to this, to shove it.
    pub motion: Motion,
    pub(super) held: Buttons,
    pub(super) moves: Moves,
    faces_left: bool,
    /// Whether letting go of jump would still cut this jump short.
    pub(super) can_cut: bool,
    can_dash: bool,
    air_jumps: u8,
    /// Seconds left of each grace or effect.
    pub(super) coyote: f32,
    buffer: f32,
    lock: f32,
    pub(super) dash: f32,
    /// The y that a fall is measured from.
    pub(super) peak: f32,
    /// The steepness of the ground underfoot.
    pub(super) slope: f32,
}

/// A timer with less than this left has run out, whatever the rounding.
const SPENT: f32 = 1e-4;
/// How far from a wall a wall jump still works.
const WALL_REACH: f32 = 1.0;

impl CharacterState {
    /// Whether the last direction pressed was left.
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    /// Whether a dash is under way.
    pub fn is_dashing(&self) -> bool {
        self.dash > SPENT
    }
}

impl Character {
    /// Runs one frame of any length, for games without a fixed tick.
    #[inline]
    pub fn advance(&self, state: &mut CharacterState, buttons: Buttons, view: &View, seconds: f32) {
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
    fn refresh(&self, state: &mut CharacterState) {
        (state.air_jumps, state.can_dash) = (self.air_jumps, !state.is_dashing());
        (state.coyote, state.lock, state.can_cut) = (self.coyote_time, 0.0, false);
        state.peak = state.motion.position.y;
    }
}

impl Controller for Character {
    type State = CharacterState;

    #[inline]
    fn body(&self) -> Body {
        Body {
            width: self.width,
            height: self.height,
            step_height: self.step_height,
            max_slope: self.max_slope,
        }
    }

    #[inline]
    fn tick_rate(&self) -> f32 {
        self.tick_rate
    }

    fn buttons(&self) -> Buttons {
        (Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN)
            | Buttons::UP.when(self.climb_speed.is_some())
            | Buttons::JUMP.when(self.jump_speed > 0.0 || self.wall_jump.is_some())
            | Buttons::DASH.when(self.dash.is_some())
    }

    fn state(&self, motion: Motion, view: &View) -> CharacterState {
        let collider = Collider {
            body: self.body(),
            view,
        };
        let mut state = CharacterState {
            motion,
            faces_left: motion.velocity.x < 0.0,
            ..CharacterState::default()
        };
        let Motion {
            position,
            velocity,
            contact,
        } = &mut state.motion;
        *position = collider.freed(*position);
        let climbs = self.climb_speed.is_some();
        if *contact != Contact::Dead && !(climbs && *contact == Contact::Ladder) {
            // Other engines hold a body a little off the ground, or let it sink a little in.
            let play = if contact.is_standing() { 1.0 } else { 0.0 };
            let raised = *position - Point::new(0.0, play);
            let probe = Probe {
                drop: 2.0 * play + SKIN,
                travel: 0.0,
                walking: None,
                one_ways: true,
                ropes: climbs,
            };
            let may_stand = contact.is_standing() || velocity.y == 0.0;
            *contact = Contact::Air;
            if may_stand && let Some(ground) = collider.ground(raised, probe) {
                (position.y, velocity.y, state.slope) = (ground.y, 0.0, ground.slope.abs());
                *contact = if ground.piece.material == Material::Rope {
                    Contact::Rope
                } else {
                    Contact::Floor
                };
            } else if may_stand {
                let rect = collider.body.at(*position);
                view.movers(rect, 0.0, |mover, _| {
                    if (mover.min.y - rect.max.y).abs() <= play + SKIN
                        && mover.min.x < rect.max.x
                        && mover.max.x > rect.min.x
                    {
                        (position.y, velocity.y, *contact) = (mover.min.y, 0.0, Contact::Floor);
                    }
                });
            }
        }
        state.peak = position.y;
        if contact.is_standing() {
            self.refresh(&mut state);
        }
        state
    }

    #[inline]
    fn step(&self, state: &mut CharacterState, buttons: Buttons, view: &View) {
        self.advance(state, buttons, view, self.tick_rate.recip());
    }

    #[inline]
    fn motion(&self, state: &CharacterState) -> Motion {
        state.motion
    }

    fn key(&self, state: &CharacterState) -> u32 {
        let rising = state.motion.velocity.y < 0.0;
        let flags = [
            state.can_cut && rising,
            state.can_dash && self.dash.is_some(),
            state.coyote > SPENT,
            state.lock > SPENT,
        ];
        let fallen = self.safe_fall.map_or(0.0, |_| {
            (state.motion.position.y - state.peak) / self.height
        });
        flags
            .into_iter()
            .fold(u32::from(state.air_jumps), |key, flag| {
                key << 1 | u32::from(flag)
            })
            | ((state.dash * self.tick_rate) as u32 & 0xff) << 8
            | (fallen as u32 & 0xff) << 16
    }

    #[inline]
    fn moves(&self, state: &CharacterState) -> Moves {
        state.moves
    }

    fn varied(&self, gravity: f32, run_speed: f32) -> Option<Self> {
        Some(Self {
            gravity: self.gravity * gravity,
            run_speed: self.run_speed * run_speed,
            ..*self
        })
    }

    fn check(&self) -> Result<(), CharacterError> {
        Character::check(self)
    }
}
