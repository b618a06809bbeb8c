//! The platformer, flattened to what crosses into JavaScript cheaply.
//!
//! Only `web/src/platformer` calls this, and it checks every argument first.

mod actor;
mod character;
mod graph;
mod pilot;
mod route;
mod terrain;

use wayfare::Point;
use wayfare::platformer::{Contact, Observed};

type Result<T = (), E = wasm_bindgen::JsError> = std::result::Result<T, E>;

/// In the order that `observed.ts` lists them.
const CONTACTS: [Contact; 6] = [
    Contact::Air,
    Contact::Floor,
    Contact::Wall,
    Contact::Ladder,
    Contact::Rope,
    Contact::Dead,
];

/// Where JavaScript writes or reads what is observed of a body: its position, velocity, contact
/// and time. That happens every frame for every body, so it is done in place.
#[derive(Default)]
struct Sighting([f64; 6]);

impl Sighting {
    fn read(&self) -> Observed {
        let [x, y, speed_x, speed_y, contact, time] = self.0;
        Observed {
            position: Point::new(x as f32, y as f32),
            velocity: Point::new(speed_x as f32, speed_y as f32),
            contact: CONTACTS[contact as usize],
            time,
        }
    }

    fn write(&mut self, seen: Observed) -> *const f64 {
        let contact = CONTACTS.iter().position(|&each| each == seen.contact);
        self.0 = [
            seen.position.x.into(),
            seen.position.y.into(),
            seen.velocity.x.into(),
            seen.velocity.y.into(),
            contact.unwrap_or_default() as f64,
            seen.time,
        ];
        self.0.as_ptr()
    }
}
