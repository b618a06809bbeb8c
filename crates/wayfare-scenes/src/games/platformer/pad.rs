//! From keys to buttons.

use wayfare::platformer::{Buttons, Contact};

use crate::games::{Input, Key};

/// Ticks for which a tapped arrow stays down: a little longer than from one key repeat to the next.
const TAP: u32 = 12;
/// Ticks for which a tapped jump stays down: long enough for its full height.
const JUMP_TAP: u32 = 24;

const KEYS: [(Key, Buttons); 5] = [
    (Key::Left, Buttons::LEFT),
    (Key::Right, Buttons::RIGHT),
    (Key::Up, Buttons::UP),
    (Key::Down, Buttons::DOWN),
    (Key::Letter(' '), Buttons::JUMP),
];

/// For each of [`KEYS`], the ticks for which it stays down.
#[derive(Default)]
pub(super) struct Pad([u32; KEYS.len()]);

impl Pad {
    pub fn input(&mut self, input: Input) {
        let (key, ticks) = match input {
            Input::Press(key) => (key, u32::MAX),
            Input::Release(key) => (key, 0),
            Input::Tap(key @ (Key::Up | Key::Letter(_))) => (key, JUMP_TAP),
            Input::Tap(key) => {
                // No release will come, so another arrow ends a run.
                self.0[..2].fill(0);
                (key, TAP)
            }
            Input::Click(_) | Input::Drag(_) => return,
        };
        if let Some(index) = KEYS.iter().position(|&(other, _)| other == key) {
            self.0[index] = ticks;
        }
    }

    /// The buttons for one tick. Up jumps, unless it has something to climb.
    pub fn buttons(&mut self, contact: Contact, can_climb: bool) -> Buttons {
        let mut buttons = Buttons::NONE;
        for (ticks, (key, button)) in self.0.iter_mut().zip(KEYS) {
            buttons |= button.when(*ticks > 0);
            // A terminal stops repeating an arrow once jump is struck, so a run lasts until landing.
            let lasts = contact == Contact::Air && matches!(key, Key::Left | Key::Right);
            *ticks = ticks.saturating_sub(u32::from(!lasts));
        }
        buttons | Buttons::JUMP.when(buttons.has(Buttons::UP) && !can_climb)
    }
}
