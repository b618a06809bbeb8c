//! Measures platformer navigation on the public side-view levels. See docs/speed.md.
//!
//! Arguments: what to measure (`speed`, `routes`, `places`, `windows`, `growth` or `soak`), then
//! optionally some characters with commas between, and part of a level's name. With a level named,
//! each miss is listed on standard error.

#[path = "../../../../crates/wayfare-levels/tests/side_view_data/mod.rs"]
mod data;

mod growth;
#[path = "../paths/peer.rs"]
mod peer;
mod soak;
mod speed;

use data::{CHARACTERS, Measures, Tally, character, entrance, levels};
use wayfare::platformer::{JumpGraph, Terrain};

/// Random routes for each level and character.
const ROUTES: usize = 100;

/// A part of a level that is small enough for the oracle with every ability: at the bottom, and
/// in the middle.
fn window(level: &Terrain) -> Terrain {
    let (width, height) = (level.width().min(24), level.height().min(14));
    let corner = wayfare::Cell::new(
        (level.width() - width) as i32 / 2,
        (level.height() - height) as i32,
    );
    let mut window = Terrain::from_fn(width, height, level.tile_size(), |cell| {
        level.tile(corner + cell)
    })
    .expect("within limits");
    window.set_edges(level.edges());
    window
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let what = arguments.next().unwrap_or("speed".into());
    let names = arguments.next().unwrap_or(CHARACTERS.join(","));
    let filter = arguments.next().unwrap_or_default();
    let names: Vec<_> = names.split(',').collect();
    let titles = match what.as_str() {
        "speed" => return speed::report(&names),
        "growth" => return growth::report(&names),
        "soak" => return soak::report(&names),
        "routes" => {
            "| Character | Arrive | Called dependable | Of those, arrive with physics off by up to 5% |"
        }
        "places" | "windows" => {
            "| Character | Oracle's places found | Claimed places that replay | Median time over the oracle's |"
        }
        _ => {
            return eprintln!(
                "Say what to measure: speed, routes, places, windows, growth or soak."
            );
        }
    };
    println!("{titles}\n| --- | --- | --- | --- |");
    let mut levels = levels(&filter);
    if what == "windows" {
        let sample = levels.iter().step_by(if filter.is_empty() { 4 } else { 1 });
        levels = (sample.map(|(name, terrain)| (name.clone(), window(terrain)))).collect();
    }
    for name in names {
        let mut measures = Measures::default();
        for ((level, terrain), seed) in levels.iter().zip(1..) {
            let graph =
                JumpGraph::bake(terrain.clone(), character(name)).expect("a sound character");
            if what == "routes" {
                measures.routes(level, &graph, ROUTES, seed);
            } else if let Some(start) = entrance(&graph) {
                measures.places(level, &graph, start);
            }
        }
        let show = |title: &str, tally: &Tally| {
            tally
                .faults
                .iter()
                .filter(|_| !filter.is_empty())
                .for_each(|fault| eprintln!("{name} not {title}: {fault}"));
            format!("{:.2}% of {}", 100.0 * tally.share(), tally.tries)
        };
        let cells = if what == "routes" {
            [
                show("arrived", &measures.arrived),
                show("dependable", &measures.dependable),
                show("survived", &measures.survived),
            ]
        } else {
            [
                show("found", &measures.found),
                show("replayed", &measures.claimed),
                format!("{:.2}x", measures.median_ratio()),
            ]
        };
        println!("| {name} | {} |", cells.join(" | "));
    }
}
