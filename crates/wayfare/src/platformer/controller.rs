//! What Wayfare needs to know of a character's physics.

use super::{Buttons, CharacterError, Moves, Terrain, View};
use crate::{Point, Rect};

/// The seconds that a game's frame counts for: none if it is paused, and few if it has stalled.
pub(crate) fn usable_frame(seconds: f32) -> Option<f32> {
    (seconds > 0.0).then(|| seconds.min(0.25))
}

/// A character's box, and the ground that it can walk over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// In pixels.
    pub width: f32,
    /// In pixels.
    pub height: f32,
    /// The highest lip that it walks up and down without a jump, in pixels.
    pub step_height: f32,
    /// The steepest ground that it walks on, as rise over run. 1 is 45 degrees.
    pub max_slope: f32,
}

impl Body {
    /// A box that walks on slopes of up to 45 degrees, and over no lips.
    pub const fn new(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            step_height: 0.0,
            max_slope: 1.0,
        }
    }

    /// The box when the middle of the feet is at a point.
    #[inline]
    pub fn at(&self, feet: Point) -> Rect {
        Rect {
            min: Point::new(feet.x - self.width / 2.0, feet.y - self.height),
            max: Point::new(feet.x + self.width / 2.0, feet.y),
        }
    }
}

/// What a character is in touch with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Contact {
    /// Nothing.
    #[default]
    Air,
    /// Ground, a one-way platform or a moving platform.
    Floor,
    /// A wall that it can slide down or jump off.
    Wall,
    /// A ladder that it holds.
    Ladder,
    /// A rope that it hangs from.
    Rope,
    /// A hazard, a fatal edge, or the end of too long a fall.
    Dead,
}

impl Contact {
    /// Whether a character can stay put like this: on a floor, a ladder or a rope.
    #[inline]
    pub fn is_standing(self) -> bool {
        matches!(self, Self::Floor | Self::Ladder | Self::Rope)
    }
}

/// Where a character is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// The middle of the feet.
    pub position: Point,
    /// Pixels a second, leaving out what a moving platform adds.
    pub velocity: Point,
    /// What it is in touch with.
    pub contact: Contact,
}

/// What a game tells a pilot each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Observed {
    /// The middle of the feet.
    pub position: Point,
    /// Pixels a second, leaving out what a moving platform adds.
    pub velocity: Point,
    /// What the character is in touch with.
    pub contact: Contact,
    /// Seconds since the moving platforms set off. A level without any can leave it at 0.
    pub time: f64,
}

impl Observed {
    /// The same, without the time.
    #[inline]
    pub fn motion(self) -> Motion {
        Motion {
            position: self.position,
            velocity: self.velocity,
            contact: self.contact,
        }
    }
}

impl Motion {
    /// This motion as seen at a time.
    #[inline]
    pub fn at(self, time: f64) -> Observed {
        Observed {
            position: self.position,
            velocity: self.velocity,
            contact: self.contact,
            time,
        }
    }
}

/// A character's physics. Baking only ever simulates this, so a game's own controller is planned
/// for just as the built-in [`Character`](super::Character) is.
///
/// The same state, buttons and terrain must always give the same next state.
pub trait Controller: Sized {
    /// Everything about one character that changes from tick to tick.
    type State: Clone;

    /// The box that collides.
    fn body(&self) -> Body;

    /// Ticks a second.
    fn tick_rate(&self) -> f32;

    /// The buttons that do anything. Leaving out the others makes the bake quicker.
    fn buttons(&self) -> Buttons;

    /// The state of a character that is seen moving like this, with no button held. In the air,
    /// take it that abilities such as air jumps are spent.
    fn state(&self, motion: Motion, view: &View) -> Self::State;

    /// Runs one tick.
    fn step(&self, state: &mut Self::State, buttons: Buttons, view: &View);

    /// Reads a state.
    fn motion(&self, state: &Self::State) -> Motion;

    /// Tells apart states that move alike now but can do different things next: jumps left, dash
    /// spent. A search keeps only one state for each motion and key.
    fn key(&self, _state: &Self::State) -> u32 {
        0
    }

    /// The special moves that the last tick began, such as [`Moves::AIR_JUMP`], so that queries can
    /// forbid or price the links that use them.
    fn moves(&self, _state: &Self::State) -> Moves {
        Moves::NONE
    }

    /// The same controller with its gravity and running speed multiplied by factors close to 1.
    /// A link is dependable only if these can fly it too. Without them, a link is dependable if it
    /// has room for error at the take-off.
    fn varied(&self, _gravity: f32, _run_speed: f32) -> Option<Self> {
        None
    }

    /// Refuses settings that make no sense. Baking calls this first.
    fn check(&self) -> Result<(), CharacterError> {
        Ok(())
    }
}

/// One character in a level, with its own clock: the short way to run a [`Controller`].
///
/// ```
/// use wayfare::platformer::{Actor, Buttons, Character, Contact, Terrain};
///
/// let (terrain, hero) = (Terrain::from_rows(&["....", "####"])?, Character::default());
/// let mut player = Actor::new(&hero, &terrain, terrain.feet_in((1, 0)));
/// player.step(&hero, &terrain, Buttons::JUMP);
/// assert_eq!(player.observed().contact, Contact::Air);
/// # Ok::<(), wayfare::platformer::TerrainError>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Actor<C: Controller = super::Character> {
    state: C::State,
    motion: Motion,
    time: f64,
}

impl<C: Controller> Clone for Actor<C> {
    fn clone(&self) -> Self {
        Self {
            state: self.state.clone(),
            ..*self
        }
    }
}

impl<C: Controller> Actor<C> {
    /// A character at rest with its feet at a point, at time 0.
    pub fn new(controller: &C, terrain: &Terrain, feet: impl Into<Point>) -> Self {
        Self::seen(
            controller,
            terrain,
            Observed {
                position: feet.into(),
                ..Observed::default()
            },
        )
    }

    /// A character that is already moving, or that joins at a later time. It also serves to shove one.
    pub fn seen(controller: &C, terrain: &Terrain, observed: Observed) -> Self {
        let state = controller.state(observed.motion(), &View::new(terrain, observed.time));
        Self {
            motion: controller.motion(&state),
            state,
            time: observed.time,
        }
    }

    /// Puts it at rest at a point, alive, as for a respawn. Its clock runs on, and so do moving platforms.
    pub fn place(&mut self, controller: &C, terrain: &Terrain, feet: impl Into<Point>) {
        let motion = Motion {
            position: feet.into(),
            ..Motion::default()
        };
        *self = Self::seen(controller, terrain, motion.at(self.time));
    }

    /// Runs one tick.
    #[inline]
    pub fn step(&mut self, controller: &C, terrain: &Terrain, buttons: Buttons) {
        controller.step(&mut self.state, buttons, &View::new(terrain, self.time));
        self.motion = controller.motion(&self.state);
        self.time += f64::from(controller.tick_rate().recip());
    }

    /// What to tell a pilot.
    #[inline]
    pub fn observed(&self) -> Observed {
        self.motion.at(self.time)
    }

    /// The controller's own state.
    pub fn state(&self) -> &C::State {
        &self.state
    }
}
