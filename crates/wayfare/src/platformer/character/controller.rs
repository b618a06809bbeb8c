//! The built-in character as a [`Controller`].

use super::collide::{Collider, Probe};
use super::state::{CharacterState, SPENT};
use super::{Character, CharacterError};
use crate::Point;
use crate::platformer::{Body, Buttons, Contact, Controller, Material, Motion, Moves, SKIN, View};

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
        self.run(state, buttons, view, self.tick_rate.recip());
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
