//! Line of sight and field of view, against a plain statement of the rule.

mod reference;

use std::collections::BTreeSet;

use reference::{Map, SIZES};
use wayfare::sight::{Explored, Viewer};
use wayfare::{Cell, Grid, Random};

/// Whether a ray reaches the row of `to`, if it is aimed `aside` of a cell from that one's centre.
fn ray_arrives(grid: &Grid, from: Cell, to: Cell, aside: f64) -> bool {
    let offset = to - from;
    let steep = offset.y.abs() >= offset.x.abs();
    let (depth, column) = if steep {
        (offset.y, offset.x)
    } else {
        (offset.x, offset.y)
    };
    (1..depth.abs()).all(|row| {
        let side = ((f64::from(column) + aside) * f64::from(row) / f64::from(depth.abs())).round();
        let (ahead, side) = (row * depth.signum(), side as i32);
        !grid.is_opaque(from + Cell::from(if steep { (side, ahead) } else { (ahead, side) }))
    })
}

fn plainly_sees(grid: &Grid, from: Cell, to: Cell) -> bool {
    [-1e-7, 1e-7]
        .iter()
        .any(|&aside| ray_arrives(grid, from, to, aside))
}

/// Walls, with some windows and smoke.
fn random_grid(random: &mut Random, (width, height): (i32, i32)) -> (Map, Grid) {
    let map = Map::random(random, width, height, 1);
    let mut grid = map.grid();
    for _ in 0..random.below(2) * map.costs.len() / 30 {
        grid.set_opaque(map.any_cell(random), random.chance(0.5))
            .unwrap();
    }
    (map, grid)
}

#[test]
fn views_and_lines_follow_the_rule_from_both_ends() {
    let mut random = Random::new(1);
    let mut viewer = Viewer::new();
    for size in SIZES.into_iter().chain([(150, 140)]).cycle().take(130) {
        let (map, grid) = random_grid(&mut random, size);
        for radius in [0, 1, 2, 7, 31, 32, 70, u32::MAX] {
            let eye = map.any_cell(&mut random);
            let visible = viewer.look(&grid, eye, radius);
            for cell in grid.cells() {
                let in_line = plainly_sees(&grid, eye, cell);
                assert_eq!(grid.sees(eye, cell), in_line, "{eye} to {cell}");
                assert_eq!(grid.sees(cell, eye), in_line, "{cell} to {eye}");
                let near = eye.distance_squared(cell) <= u64::from(radius).pow(2);
                assert_eq!(
                    visible.sees(cell),
                    in_line && near,
                    "{eye} to {cell} in {radius}"
                );
            }
            let sorted = |mut cells: Vec<Cell>| {
                cells.sort_by_key(|cell| (cell.y, cell.x));
                cells
            };
            let those = |test: &dyn Fn(Cell) -> bool| {
                grid.cells().filter(|&cell| test(cell)).collect::<Vec<_>>()
            };
            assert_eq!(
                sorted(visible.seen().collect()),
                those(&|cell| visible.sees(cell))
            );
            assert_eq!(
                sorted(visible.shown().collect()),
                those(&|cell| visible.shows(cell))
            );
        }
    }
}

#[test]
fn an_opaque_cell_is_shown_if_any_ray_reaches_it() {
    let mut random = Random::new(2);
    let mut viewer = Viewer::new();
    for _ in 0..60 {
        let (map, grid) = random_grid(&mut random, (13, 12));
        let eye = map.any_cell(&mut random);
        let visible = viewer.look(&grid, eye, 9);
        for cell in grid
            .cells()
            .filter(|&cell| eye.distance_squared(cell) <= 81)
        {
            let offset = cell - eye;
            // A cell on a diagonal has a face in each of two quarters.
            let faces = [(offset.x, offset.y, false), (offset.y, offset.x, true)];
            let lit = faces.into_iter().any(|(column, depth, swap)| {
                let aims =
                    (0..400).map(|aim| f64::from(column) - 0.5 + (f64::from(aim) + 0.5) / 400.0);
                aims.filter(|aim| aim.abs() < f64::from(depth.abs()))
                    .any(|aim| {
                        (1..depth.abs()).all(|row| {
                            let side =
                                (aim * f64::from(row) / f64::from(depth.abs())).round() as i32;
                            let ahead = row * depth.signum();
                            !grid.is_opaque(
                                eye + Cell::from(if swap { (ahead, side) } else { (side, ahead) }),
                            )
                        })
                    })
            });
            let expected = visible.sees(cell) || grid.is_opaque(cell) && lit;
            assert_eq!(visible.shows(cell), expected, "{eye} to {cell} on {map:?}");
        }
    }
}

#[test]
fn a_room_shows_all_its_walls_from_anywhere_inside() {
    let room = Grid::from_fn(30, 7, |cell| {
        (1..29).contains(&cell.x) && (1..6).contains(&cell.y)
    })
    .unwrap();
    let mut viewer = Viewer::new();
    for eye in room.cells().filter(|&cell| room.is_open(cell)) {
        assert_eq!(viewer.look(&room, eye, 40).shown().count(), 30 * 7);
    }
}

#[test]
fn sight_is_exact_along_the_longest_map() {
    let mut random = Random::new(3);
    let grid = Grid::from_fn(Grid::MAX_SIDE, 9, |_| !random.chance(0.0001)).unwrap();
    let mut viewer = Viewer::new();
    for eye in [Cell::new(0, 0), Cell::new(31_999, 5)] {
        let visible = viewer.look(&grid, eye, u32::MAX);
        // A fault would show at the edge of a shadow.
        let edges = grid
            .cells()
            .filter(|&cell| visible.sees(cell) != visible.sees(cell + Cell::new(1, 0)));
        let edges: Vec<Cell> = edges
            .flat_map(|cell| [cell, cell + Cell::new(1, 0)])
            .collect();
        assert!(edges.len() > 20);
        for cell in edges {
            assert_eq!(visible.sees(cell), grid.sees(cell, eye), "{eye} to {cell}");
        }
    }
}

#[test]
fn nothing_off_the_map_sees_or_is_seen() {
    let grid = Grid::from_fn(5, 5, |_| true).unwrap();
    let mut viewer = Viewer::new();
    for outside in [(-1, 2), (5, 2), (2, 5), (i32::MIN, i32::MAX)] {
        assert!(!viewer.look(&grid, (2, 2), u32::MAX).shows(outside));
        assert!(!grid.sees(outside, (2, 2)) && !grid.sees((2, 2), outside));
        let visible = viewer.look(&grid, outside, 9);
        assert_eq!(visible.shown().count(), 0);
        assert!(!visible.sees((2, 2)) && !visible.sees(outside));
    }
}

#[test]
fn the_frontier_is_the_unexplored_cells_beside_explored_ones() {
    let mut random = Random::new(4);
    for size in SIZES {
        let (map, grid) = random_grid(&mut random, size);
        let known: BTreeSet<Cell> = (0..map.costs.len() / 9)
            .map(|_| map.any_cell(&mut random))
            .collect();
        let mut explored = Explored::new(&grid);
        explored.extend(known.iter().copied().chain([Cell::new(-1, 0), size.into()]));
        assert_eq!(explored.cells().collect::<BTreeSet<_>>(), known);
        let beside = |cell: Cell| known.iter().any(|&other| cell.distance_squared(other) <= 2);
        let expected = grid
            .cells()
            .filter(|&cell| !known.contains(&cell) && beside(cell));
        assert!(explored.frontier().eq(expected));
    }
}
