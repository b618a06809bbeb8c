use crate::grid::{BitRows, Footing};
use crate::{Cell, Movement};

/// Lists the cells that can be reached from `start` and are closest to a goal in a straight line.
///
/// It reads rows outward from each goal and asks the region labels once for each run of open
/// cells, so it walks no part of the map.
pub(super) fn closest_reachable(
    footing: &Footing,
    movement: Movement,
    start: Cell,
    goals: &[Cell],
    closest: &mut Vec<Cell>,
) {
    closest.clear();
    let rows = &footing.open().rows;
    let mut least = goals
        .iter()
        .map(|goal| goal.distance_squared(start))
        .min()
        .unwrap_or(0);
    for &goal in goals {
        for away in 0_i32.. {
            if u64::from(away.unsigned_abs()).pow(2) > least {
                break;
            }
            for (y, sideways) in [(-away, -1), (-away, 1), (away, -1), (away, 1)] {
                let mut cell = goal + Cell::new(0, y);
                while footing.contains(cell) && cell.distance_squared(goal) <= least {
                    if footing.open().get(cell)
                        && footing.connected(start, cell, movement.squeezes())
                    {
                        if cell.distance_squared(goal) < least {
                            least = cell.distance_squared(goal);
                            closest.clear();
                        }
                        closest.push(cell);
                        break;
                    }
                    cell.x += sideways * alike(rows, cell, sideways);
                }
            }
        }
    }
}

/// How many cells in a row, from this one on, are all open or all walls, as far as one read tells.
fn alike(rows: &BitRows, cell: Cell, sideways: i32) -> i32 {
    let position = rows.position(cell);
    let bits = if sideways > 0 {
        rows.ahead(position)
    } else {
        rows.behind(position).reverse_bits()
    };
    bits.trailing_ones()
        .max(bits.trailing_zeros())
        .min(BitRows::WINDOW) as i32
}
