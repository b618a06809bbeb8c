//! A controller together with what has been measured of it, and running programs on it.

use super::platform::Platform;
use super::profile::{Profile, STRESSES};
use super::program::{Cursor, Program, Until};
use super::{Buttons, CharacterError, Controller, Motion, Moves, Observed, View};

#[derive(Clone, Debug)]
pub(crate) struct Physics<C> {
    pub controller: C,
    /// One for each of the stresses, or none if the controller cannot be varied.
    pub stressed: Vec<C>,
    pub profile: Profile,
}

impl<C: Controller> Physics<C> {
    pub fn new(controller: C, tile_size: f32) -> Result<Self, CharacterError> {
        let profile = Profile::measure(&controller, tile_size)?;
        let stressed: Option<_> = STRESSES
            .iter()
            .map(|&(gravity, speed, _)| controller.varied(gravity, speed))
            .collect();
        Ok(Self {
            controller,
            stressed: stressed.unwrap_or_default(),
            profile,
        })
    }
}

/// A character in a simulation.
pub(crate) struct Puppet<'a, C: Controller> {
    controller: &'a C,
    state: C::State,
    pub seen: Observed,
    /// The special moves that it has made.
    pub moves: Moves,
}

impl<C: Controller> Clone for Puppet<'_, C> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            ..*self
        }
    }
}

impl<'a, C: Controller> Puppet<'a, C> {
    pub fn new(controller: &'a C, seen: Observed, view: &mut View) -> Self {
        view.time = seen.time;
        let state = controller.state(seen.motion(), view);
        Self {
            controller,
            seen: controller.motion(&state).at(seen.time),
            state,
            moves: Moves::NONE,
        }
    }

    #[inline]
    pub fn step(&mut self, buttons: Buttons, view: &mut View, tick: f32) {
        view.time = self.seen.time;
        self.controller.step(&mut self.state, buttons, view);
        self.seen = self
            .controller
            .motion(&self.state)
            .at(self.seen.time + f64::from(tick));
        self.moves |= self.controller.moves(&self.state);
    }

    /// One tick of a program. Doors belong to the game, so a controller need not know them: the
    /// puppet is simply put at the far side.
    #[inline]
    pub fn follow(
        &mut self,
        program: &Program,
        cursor: &Cursor,
        buttons: Buttons,
        view: &mut View,
        tick: f32,
    ) {
        match cursor.press(program).map(|press| press.until) {
            Some(Until::Through { exit, seconds, .. }) => {
                let there = Motion {
                    position: exit,
                    ..Motion::default()
                }
                .at(self.seen.time + f64::from(seconds + tick));
                *self = Self {
                    moves: self.moves | Moves::DOOR,
                    ..Self::new(self.controller, there, view)
                };
            }
            _ => self.step(buttons, view, tick),
        }
    }

    pub fn key(&self) -> u32 {
        self.controller.key(&self.state)
    }
}

/// Whether a character at a place and speed can stop on a platform, with some pixels to spare.
pub(crate) fn can_stop(
    platform: &Platform,
    profile: &Profile,
    along: f32,
    speed: f32,
    spare: f32,
) -> bool {
    let gait = platform.gait(profile);
    let rest = along + gait.slide(speed);
    // A moving platform's line leaves out its overhangs, which do hold a body up.
    let spare = spare
        - if platform.is_moving() {
            profile.body.width / 2.0 - 0.1
        } else {
            0.0
        };
    gait.is_instant()
        || platform.keeps(
            if speed < 0.0 {
                rest - spare
            } else {
                f32::INFINITY
            },
            if speed > 0.0 {
                rest + spare
            } else {
                f32::NEG_INFINITY
            },
        )
}
