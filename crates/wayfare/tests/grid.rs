//! Grids, their edits and the movement rule, against the plain reference.

mod reference;

use reference::{Map, SIZES, movements};
use wayfare::{Cost, Direction, Grid, GridError, Movement, Random};

#[test]
fn steps_and_connections_match_the_reference_through_edits() {
    let mut random = Random::new(1);
    for movement in movements() {
        for (width, height) in SIZES {
            let mut map = Map::random(&mut random, width, height, 3);
            let mut grid = map.grid();
            for _ in 0..12 {
                let from = map.any_cell(&mut random);
                let costs = map.costs_from(from, movement);
                for (cell, cost) in grid.cells().zip(costs) {
                    assert_eq!(grid.connected(from, cell, movement), cost.is_finite());
                    let steps = grid.steps(cell, movement);
                    for direction in Direction::ALL {
                        let allowed = map.step(cell, cell.step(direction), movement).is_some();
                        assert_eq!(steps.contains(direction), allowed);
                    }
                }
                let same = |_, cost| cost;
                assert_eq!(
                    grid.steps(from, movement.priced(&same)),
                    grid.steps(from, movement)
                );
                for _ in 0..random.below(6) {
                    let (cell, cost) = (map.any_cell(&mut random), random.below(2) as u8);
                    map.set(cell, cost);
                    grid.set(cell, cost).unwrap();
                }
            }
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (width, height) in [
        (0, 5),
        (5, 0),
        (32_001, 1),
        (8193, 8192),
        (u32::MAX, u32::MAX),
    ] {
        let refusal = Grid::from_fn(width, height, |_| true).unwrap_err();
        assert!(matches!(refusal, GridError::Size { .. }));
    }
    let ragged = Grid::from_slice(2, &[true; 5]).unwrap_err();
    assert_eq!(ragged, GridError::Ragged { cells: 5, width: 2 });
    assert!(Grid::from_slice(0, &[true; 5]).is_err());
}

#[test]
fn places_off_the_map_and_senseless_bodies_do_no_harm() {
    let mut grid = Grid::from_fn(4, 4, |_| true).unwrap();
    for cell in [(-1, 0), (0, 4), (i32::MIN, i32::MAX), (i32::MAX, 0)] {
        assert_eq!(grid.set(cell, true), Err(GridError::OffMap(cell.into())));
        assert!(!grid.is_open(cell) && grid.is_opaque(cell));
        assert!(grid.steps(cell, Movement::default()).is_empty());
    }
    for size in [0, 5, 32, 33, 255] {
        assert!(!grid.fits(
            (0, 0),
            Movement {
                size,
                ..Movement::default()
            }
        ));
    }
}

#[test]
fn sight_follows_walls_until_the_game_decides() {
    let mut grid = Grid::from_slice(3, &[true, false, true]).unwrap();
    grid.set_opaque((1, 0), false).unwrap();
    grid.set((1, 0), true).unwrap();
    grid.set((1, 0), false).unwrap();
    grid.set((2, 0), false).unwrap();
    assert!(!grid.is_opaque((1, 0)) && grid.is_opaque((2, 0)));
    grid.set_opaque((1, 0), None).unwrap();
    assert!(grid.is_opaque((1, 0)));
}

#[test]
fn revisions_tell_differently_edited_clones_apart() {
    let original = Grid::from_fn(4, 4, |_| true).unwrap();
    let (mut left, mut right) = (original.clone(), original.clone());
    left.set((1, 1), Cost::WALL).unwrap();
    right.set((2, 2), Cost::WALL).unwrap();
    assert_ne!(left.revision(), right.revision());
    assert!(left.edits_since(right.revision()).is_none());
    let edits: Vec<_> = left.edits_since(original.revision()).unwrap().collect();
    assert_eq!(edits, [(1, 1).into()]);
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_grid_opens_whole_and_gives_the_same_paths() {
    let saved = include_str!("fixtures/grid-v1.json");
    let grid: Grid = serde_json::from_str(saved).unwrap();
    assert_eq!(
        (grid.width(), grid.height(), grid.cost((0, 0))),
        (3, 2, Cost::new(2))
    );
    assert!(!grid.is_open((1, 0)) && !grid.is_opaque((1, 0)));
    assert_eq!(grid.path((0, 0), (2, 0)).unwrap().cost(), 8.0);
    assert_eq!(serde_json::to_string(&grid).unwrap(), saved.trim());

    let later = saved.replace("\"version\":1", "\"version\":2");
    let refusal = serde_json::from_str::<Grid>(&later).unwrap_err();
    assert!(refusal.to_string().contains("format version 2"));
    assert!(serde_json::from_str::<Grid>(&saved.replace("\"width\":3", "\"width\":4")).is_err());
}
