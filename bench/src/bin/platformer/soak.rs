//! Measures the heap over a long run.

use wayfare::platformer::JumpGraph;

use crate::data::character;
use crate::data::side_view::chaos::Chaos;

const TICKS: usize = 1_000_000;
const STAGES: usize = 10;
const PILOTS: usize = 8;

/// The bytes that some work leaves on the heap.
fn bytes_kept<T>(work: impl FnOnce() -> T) -> i64 {
    let mut kept = None;
    allocation_counter::measure(|| kept = Some(work())).bytes_current
}

/// A million ticks of edits, shoves and orders. Every tick is checked, and memory must not grow.
pub fn report(names: &[&str]) {
    println!(
        "| Character | Ticks | Arrivals | Deaths | Graph, KB | Over a fresh bake | Pilots, bytes | KB gained since the start |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- |");
    for &name in names {
        let (mut chaos, mut held) = (Chaos::new(1, character(name), PILOTS), 0);
        for stage in 1..=STAGES {
            held += bytes_kept(|| {
                for _ in 0..TICKS / STAGES {
                    chaos.meddle();
                    chaos.tick();
                }
                chaos.graph.work(usize::MAX)
            });
            // A graph's size goes with its level, so the yardstick is a fresh bake of the same one.
            let fresh = JumpGraph::bake(chaos.graph.terrain().clone(), character(name))
                .expect("a sound character");
            let [graph, fresh] = [&chaos.graph, &fresh].map(|graph| bytes_kept(|| graph.clone()));
            let pilots = bytes_kept(|| chaos.agents.clone());
            println!(
                "| {name} | {} | {} | {} | {} | {:.2}x | {pilots} | {} |",
                stage * TICKS / STAGES,
                chaos.arrivals,
                chaos.deaths,
                graph / 1000,
                graph as f64 / fresh as f64,
                held / 1000,
            );
            assert!(graph <= fresh + fresh / 20, "the graph is growing");
            assert!(pilots <= 2000 * PILOTS as i64, "the pilots are growing");
        }
    }
}
