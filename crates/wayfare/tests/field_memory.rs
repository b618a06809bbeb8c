//! Reused fields and views allocate nothing, and new ones take memory by their range.

mod reference;

use allocation_counter::measure;
use reference::{Map, movements};
use wayfare::field::{Field, Goal};
use wayfare::sight::Viewer;
use wayfare::{Cell, Grid, Movement, Random, Walker};

#[test]
fn a_field_allocates_only_when_first_spread() {
    let mut random = Random::new(1);
    for movement in movements().into_iter().cycle().take(108) {
        let dearest = [1, 1, 5, 255][random.below(4)];
        let map = Map::random(&mut random, 120, 90, dearest);
        let (grid, fleeing) = (map.grid(), random.chance(0.3));
        let priced = movement.priced(&|_, cost| cost.plus(2));
        let walker = if random.chance(0.3) {
            priced
        } else {
            Walker::from(movement)
        };
        let mut field = Field::default().within([12.0, f64::INFINITY][random.below(2)]);
        let mut respread = || {
            let goal = Goal::from(map.any_cell(&mut random));
            if fleeing {
                field.set_threats([goal])
            } else {
                field.set_goals([goal])
            }
            let distances = field.spread(&grid, walker).unwrap();
            distances
                .path(map.any_cell(&mut random))
                .map_or(0, Iterator::count)
        };
        respread();
        let allocations = measure(|| (0..20).for_each(|_| _ = respread())).count_total;
        assert_eq!(
            allocations, 0,
            "{walker:?} on costs up to {dearest}, {field:?}"
        );
    }
}

#[test]
fn a_view_allocates_only_when_it_first_looks() {
    let mut random = Random::new(2);
    for radius in [3, 30, u32::MAX].into_iter().cycle().take(30) {
        let map = Map::random(&mut random, 200, 150, 1);
        let (grid, mut viewer) = (map.grid(), Viewer::new());
        viewer.look(&grid, (0, 0), radius);
        let look = |_| {
            _ = viewer
                .look(&grid, map.any_cell(&mut random), radius)
                .shown()
                .count()
        };
        assert_eq!(measure(|| (0..100).for_each(look)).count_total, 0);
    }
}

#[test]
fn memory_follows_the_range_and_not_the_map() {
    let bytes = |side: u32| {
        let grid = Grid::from_fn(side, side, |_| true).unwrap();
        let middle = Cell::new(50, 50);
        let used = measure(|| {
            Field::away_from([middle])
                .within(10.0)
                .spread(&grid, Movement::default())
                .unwrap();
            Field::toward([middle])
                .within(10.0)
                .spread(&grid, Movement::FOUR_WAY)
                .unwrap();
            Viewer::new().look(&grid, middle, 10);
        });
        used.bytes_total
    };
    assert_eq!(bytes(100), bytes(2000));
    assert!(bytes(100) < 100_000);
}
