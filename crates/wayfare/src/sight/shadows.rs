//! Symmetric shadowcasting (Albert Ford), on rows of bits.
//!
//! Light spreads in beams between two slopes. In each row an opaque cell stops the light over its
//! width, and a cell is seen if a beam holds its centre. A row of a beam is read in one go.

use super::fan::Fan;
use crate::grid::BitRows;
use crate::{Cell, Grid};

/// Slopes are columns per row, with this many bits after the point.
const POINT: u32 = 40;
const ONE: i64 = 1 << POINT;
/// On the largest grid, rounding moves a beam's edge by less than 2^-25 of a cell, and an edge
/// that misses a cell's centre or side misses by more than 2^-16. A margin between the two makes
/// every comparison exact.
const MARGIN: i64 = ONE >> 20;

/// The light between two slopes, about to enter a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    depth: i32,
    start: i64,
    end: i64,
}

/// The slope of the seam between a column and the one before it.
#[inline]
fn seam(column: i32, depth: i32) -> i64 {
    (i64::from(2 * column - 1) << (POINT - 1)) / i64::from(depth)
}

#[inline]
fn floor(place: i64) -> i32 {
    (place >> POINT) as i32
}

/// The lowest `count` bits, up to a window's worth.
#[inline]
fn lowest(count: i32) -> u64 {
    (1 << count.clamp(0, BitRows::WINDOW as i32)) - 1
}

/// Lights one fan. `half_widths` holds the furthest column within the radius at each depth.
pub(super) fn cast(
    fan: &mut Fan,
    beams: &mut Vec<Beam>,
    grid: &Grid,
    eye: Cell,
    half_widths: &[i32],
    radius: i32,
) {
    let size = Cell::new(grid.width() as i32, grid.height() as i32);
    let forward = fan.facing.offset();
    let swapped = |cell: Cell| Cell::new(cell.y, cell.x);
    let (clear, eye, size, forward) = if fan.is_sideways() {
        (
            &grid.clear().columns,
            swapped(eye),
            swapped(size),
            forward.x,
        )
    } else {
        (&grid.clear().rows, eye, size, forward.y)
    };
    let (leftmost, rightmost) = (-eye.x, size.x - 1 - eye.x);
    let deepest = radius.min(if forward < 0 {
        eye.y
    } else {
        size.y - 1 - eye.y
    });
    let breadth = size.x.min(2 * radius + 1);
    fan.reset(leftmost.max(-radius), breadth, radius.min(size.y));
    // Each beam that waits has a shadow to itself.
    beams.reserve(breadth as usize);

    beams.push(Beam {
        depth: 1,
        start: -ONE,
        end: ONE,
    });
    while let Some(Beam {
        mut depth,
        mut start,
        end,
    }) = beams.pop()
    {
        while depth <= deepest {
            let (left, right) = (start * i64::from(depth), end * i64::from(depth));
            let half_width = half_widths[depth as usize];
            let first = floor(left + ONE / 2 + MARGIN).max(leftmost.max(-half_width));
            let last = floor(right + ONE / 2 - MARGIN).min(rightmost.min(half_width));
            let (first_seen, last_seen) = (floor(left + ONE - MARGIN), floor(right + MARGIN));
            fan.deepen(depth);

            // Where the light that is passing at this column began.
            let mut passing = (first <= last).then_some(start);
            let mut column = first;
            while column <= last {
                let lit = lowest(last + 1 - column);
                let open = clear.ahead(clear.position(eye + Cell::new(column, forward * depth)));
                let seen = lowest(last_seen + 1 - column) & !lowest(first_seen - column);
                fan.add(depth, column, [seen & lit, (seen | !open) & lit]);

                let mut changes = (open ^ (open << 1 | u64::from(passing.is_some()))) & lit;
                while changes != 0 {
                    let at = column + changes.trailing_zeros() as i32;
                    changes &= changes - 1;
                    match passing.take() {
                        None => passing = Some(seam(at, depth)),
                        Some(_) if at == first => {}
                        Some(start) => beams.push(Beam {
                            depth: depth + 1,
                            start,
                            end: seam(at, depth),
                        }),
                    }
                }
                column += BitRows::WINDOW as i32;
            }
            let Some(onward) = passing else { break };
            (depth, start) = (depth + 1, onward);
        }
    }
}
