//! A search over every input on every frame. It shares nothing with the bake but the controller.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use wayfare::platformer::{Buttons, Contact, Controller, Motion, Terrain, View};
use wayfare::{Cell, Point};

/// States are merged when they agree to this many pixels, and these many pixels a second.
const GRAIN: f32 = 2.0;
const SPEED_GRAIN: Point = Point::new(40.0, 60.0);

#[derive(Default)]
struct Multiply(u64);

impl Hasher for Multiply {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are whole numbers");
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = (self.0 ^ number)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Set = HashSet<(u64, u64), BuildHasherDefault<Multiply>>;

/// The fewest seconds in which a character can come to rest in each cell of the level.
pub fn standing_times<C: Controller>(
    terrain: &Terrain,
    controller: &C,
    start: Point,
) -> BTreeMap<Cell, f32> {
    let view = View::new(terrain, 0.0);
    let inputs: Vec<_> = (0..64)
        .map(Buttons::from_bits)
        .filter(|&held| held - controller.buttons() == Buttons::NONE)
        .filter(|held| !(held.has(Buttons::LEFT) && held.has(Buttons::RIGHT)))
        .filter(|&held| (held - Buttons::LEFT - Buttons::RIGHT).names().count() <= 1)
        .collect();
    let key = |state: &C::State, held: Buttons| {
        let Motion {
            position,
            velocity,
            contact,
        } = controller.motion(state);
        let pack = |numbers: [f32; 2]| {
            numbers.into_iter().fold(0, |all, number| {
                all << 20 | (number.floor() as i64 & 0xf_ffff) as u64
            })
        };
        let speeds = pack([
            velocity.x / SPEED_GRAIN.x + 0.5,
            velocity.y / SPEED_GRAIN.y + 0.5,
        ]);
        let is_held = held.has(Buttons::JUMP) && contact.is_standing();
        (
            pack([position.x / GRAIN, position.y / GRAIN]) << 8
                | (contact as u64) << 1
                | u64::from(is_held),
            speeds << 24 ^ u64::from(controller.key(state)),
        )
    };
    let first = controller.state(
        Motion {
            position: start,
            ..Motion::default()
        },
        &view,
    );
    let mut seen = Set::from_iter([key(&first, Buttons::NONE)]);
    let mut by_tick = BTreeMap::from([(0, vec![(first, Buttons::NONE)])]);
    let mut times = BTreeMap::new();
    while let Some((tick, mut states)) = by_tick.pop_first() {
        // The first state to come is the one kept, so the fastest go first.
        let pace = |state: &C::State| controller.motion(state).velocity.x.abs();
        states.sort_by(|a, b| pace(&b.0).total_cmp(&pace(&a.0)));
        for (state, held) in states {
            let motion = controller.motion(&state);
            if let Some((feet, ticks)) = motion
                .contact
                .is_standing()
                .then(|| rest(controller, state.clone(), &view))
                .flatten()
                && terrain.bounds().contains(feet - Point::new(0.0, 0.5))
            {
                let best = times.entry(terrain.cell_at(feet)).or_insert(f32::INFINITY);
                *best = best.min((tick + ticks) as f32 / controller.tick_rate());
            }
            let here = key(&state, held);
            let is_onward = |buttons: &&Buttons| buttons.horizontal() * motion.velocity.x > 0.0;
            for &buttons in inputs
                .iter()
                .filter(is_onward)
                .chain(inputs.iter().filter(|buttons| !is_onward(buttons)))
            {
                // An input is held until it tells, or slow changes would be merged away.
                let mut next = state.clone();
                let change = (1..=8).find_map(|ticks| {
                    controller.step(&mut next, buttons, &view);
                    Some((ticks, key(&next, buttons))).filter(|(_, key)| *key != here)
                });
                let motion = controller.motion(&next);
                if let Some((ticks, key)) = change
                    && motion.contact != Contact::Dead
                    && motion.position.y < terrain.bounds().max.y + 200.0
                    && seen.insert(key)
                {
                    by_tick
                        .entry(tick + ticks)
                        .or_default()
                        .push((next, buttons));
                }
            }
        }
    }
    times
}

/// Where a character stops with no buttons held, and after how many ticks, unless it falls off.
fn rest<C: Controller>(controller: &C, mut state: C::State, view: &View) -> Option<(Point, u32)> {
    for ticks in 1..300 {
        controller.step(&mut state, Buttons::NONE, view);
        let motion = controller.motion(&state);
        if !motion.contact.is_standing() {
            return None;
        } else if motion.velocity == Point::ZERO {
            return Some((motion.position, ticks));
        }
    }
    None
}
