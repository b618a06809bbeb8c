//! The platformer's targets on the public side-view levels. The oracle is slow, so here it takes a
//! sample; `wayfare-bench --bin platformer` takes every level.

mod side_view_data;

use side_view_data::{Measures, character, entrance, levels};
use wayfare::platformer::JumpGraph;

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn routes_arrive_even_when_the_physics_are_off() {
    let mut measures = Measures::default();
    for name in ["runner", "knight", "hero", "walker"] {
        for ((level, terrain), seed) in levels("").into_iter().zip(1..) {
            measures.routes(
                &level,
                &JumpGraph::bake(terrain, character(name)).unwrap(),
                70,
                seed,
            );
        }
    }
    assert!(measures.arrived.tries >= 10_000);
    assert_eq!(measures.arrived.faults, [""; 0]);
    assert!(
        measures.dependable.share() >= 0.9,
        "{}",
        measures.dependable.share()
    );
    assert!(
        measures.survived.share() >= 0.99,
        "{:#?}",
        measures.survived.faults
    );
}

#[test]
#[ignore = "needs WAYFARE_DATA"]
fn finds_the_places_that_a_per_frame_search_does() {
    let mut measures = Measures::default();
    for (name, filter) in [
        ("knight", ""),
        ("walker", ""),
        ("runner", "mario-1-3"),
        ("runner", "Level 13"),
        ("ninja", "Level 6"),
    ] {
        for (level, terrain) in levels(filter) {
            let graph = JumpGraph::bake(terrain, character(name)).unwrap();
            if let Some(start) = entrance(&graph) {
                measures.places(&level, &graph, start);
            }
        }
    }
    assert!(
        measures.found.share() >= 0.995,
        "{:#?}",
        measures.found.faults
    );
    assert_eq!(measures.claimed.faults, [""; 0]);
    assert!(measures.median_ratio() <= 1.2);
}
