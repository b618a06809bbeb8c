//! Runs one crowd for a million ticks of random edits, spawns, removals and shoves. Every tick is
//! checked, and memory must stop growing. See docs/speed.md.

#![expect(dead_code, reason = "the tests use more of these modules")]

#[path = "../../../crates/wayfare/tests/crowd/chaos.rs"]
mod chaos;
#[path = "../../../crates/wayfare/tests/crowd/checker.rs"]
mod checker;
#[path = "../../../crates/wayfare/tests/reference/mod.rs"]
mod reference;

use wayfare::crowd::Event;

const STAGES: usize = 10;

fn main() {
    let ticks = std::env::args()
        .nth(1)
        .map_or(1_000_000, |ticks| ticks.parse().expect("a number of ticks"));
    let mut chaos = chaos::Chaos::sized(1, 24, 20);
    chaos.population = 40;
    let (mut held, mut halfway) = (0, 0);
    println!("| Ticks | Agents | Steps | Arrivals | KB gained since the start |");
    for stage in 1..=STAGES {
        let (mut steps, mut arrivals) = (0, 0);
        let memory = allocation_counter::measure(|| {
            for tick in 0..ticks / STAGES {
                // Quiet spells let jams form and come to a head.
                if tick % 500 < 400 {
                    chaos.meddle();
                }
                for event in chaos.tick() {
                    steps += usize::from(matches!(event, Event::Moved { .. }));
                    arrivals += usize::from(matches!(event, Event::Arrived { .. }));
                }
            }
        });
        held += memory.bytes_current;
        if stage == STAGES / 2 {
            halfway = held;
        }
        println!(
            "| {} | {} | {steps} | {arrivals} | {} |",
            chaos.crowd.ticks(),
            chaos.crowd.len(),
            held / 1000
        );
    }
    assert!(held <= halfway + halfway / 20, "memory is still growing");
}
