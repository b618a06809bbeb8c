//! Which cells an outline covers, and how much of each. All lengths here are cells.

use std::ops::Range;

use wayfare::{Cell, Point, Rect};

use crate::Kind;
use crate::drawing::{Outline, bounds};
use crate::error::Result;

/// Editors round positions, and turning a shape rounds again.
const SLACK: f32 = 1.0 / 1024.0;

/// The corner of the grid that a point is on.
fn on_grid(point: Point) -> Option<Cell> {
    let (x, y) = (point.x.round(), point.y.round());
    let is_near = (point.x - x).abs() < SLACK && (point.y - y).abs() < SLACK;
    is_near.then(|| Cell::new(x as i32, y as i32))
}

/// The top left and bottom right corners of a box that is made of whole cells.
pub(super) fn whole_box(area: Rect) -> Option<(Cell, Cell)> {
    on_grid(area.min).zip(on_grid(area.max))
}

/// The same for an outline that is such a box.
pub(super) fn whole_cells(outline: &Outline) -> Option<(Cell, Cell)> {
    filling(outline, 4, 1.0)
}

/// The cell that an outline halves from corner to corner, with the ground below the cut.
pub(super) fn whole_slope(outline: &Outline) -> Option<(Cell, Kind)> {
    let (first, end) = filling(outline, 3, 0.5)?;
    let kind = lean(&outline.points);
    (end - first == Cell::new(1, 1) && kind != Kind::Solid).then_some((first, kind))
}

/// The box of a polygon that has all its `corners` on the grid, and that fills a `share` of it.
fn filling(outline: &Outline, corners: usize, share: f32) -> Option<(Cell, Cell)> {
    let points = &outline.points;
    let is_aligned = || points.iter().all(|&point| on_grid(point).is_some());
    if !(outline.closed && points.len() == corners && is_aligned()) {
        return None;
    }
    let (first, end) = whole_box(bounds(points))?;
    let whole = (end - first).x as f32 * (end - first).y as f32;
    (whole > 0.0 && (area(points) - share * whole).abs() < 0.25).then_some((first, end))
}

/// Which way the top of a polygon leans between its two ends. A level top makes it a plain solid.
pub(super) fn lean(points: &[Point]) -> Kind {
    let area = bounds(points);
    let top_at = |x: f32| {
        let there = points.iter().filter(|point| (point.x - x).abs() < SLACK);
        there.map(|point| point.y).fold(f32::INFINITY, f32::min)
    };
    match top_at(area.min.x) - top_at(area.max.x) {
        rise if rise >= SLACK => Kind::SlopeUp,
        rise if rise <= -SLACK => Kind::SlopeDown,
        _ => Kind::Solid,
    }
}

/// Visits each cell of a map of some `size` with the share of it that an outline covers, and the
/// work that took. A line covers as much of a cell as it crosses of its width or height.
pub(super) fn shares(
    outline: &Outline,
    size: Cell,
    mut visit: impl FnMut(Cell, f32, usize) -> Result<()>,
) -> Result<()> {
    if outline.closed {
        return pieces(&outline.points, size, area, &mut visit);
    }
    let reach = |piece: &[Point]| bounds(piece).width().max(bounds(piece).height());
    (outline.points.windows(2)).try_for_each(|stretch| pieces(stretch, size, reach, &mut visit))
}

fn pieces(
    points: &[Point],
    size: Cell,
    measure: fn(&[Point]) -> f32,
    visit: &mut impl FnMut(Cell, f32, usize) -> Result<()>,
) -> Result<()> {
    let (mut band, mut piece, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    let whole = bounds(points);
    for y in spanned(whole.min.y, whole.max.y, size.y) {
        clip(points, |point| point.y, y, &mut scratch, &mut band);
        // Cutting out the row is work even where it then covers nothing.
        visit(Cell::new(0, y), 0.0, points.len())?;
        let across = bounds(&band);
        for x in spanned(across.min.x, across.max.x, size.x) {
            clip(&band, |point| point.x, x, &mut scratch, &mut piece);
            visit(Cell::new(x, y), measure(&piece), band.len())?;
        }
    }
    Ok(())
}

/// The rows or columns from one coordinate to another. A border belongs to the one after it.
fn spanned(from: f32, to: f32, count: i32) -> Range<i32> {
    let first = from.floor() as i32;
    first.max(0)..(to.ceil() as i32).max(first.saturating_add(1)).min(count)
}

/// Cuts a polygon to one row or column, by Sutherland and Hodgman's method.
fn clip(
    points: &[Point],
    axis: fn(Point) -> f32,
    line: i32,
    scratch: &mut Vec<Point>,
    kept: &mut Vec<Point>,
) {
    keep_inside(points, |point| axis(point) - line as f32, scratch);
    keep_inside(scratch, |point| (line + 1) as f32 - axis(point), kept);
}

fn keep_inside(points: &[Point], depth: impl Fn(Point) -> f32, kept: &mut Vec<Point>) {
    kept.clear();
    for (from, to) in sides(points) {
        let (before, after) = (depth(from), depth(to));
        if before >= 0.0 {
            kept.push(from);
        }
        if before * after < 0.0 {
            kept.push(from.lerp(to, before / (before - after)));
        }
    }
}

fn area(points: &[Point]) -> f32 {
    let twice = sides(points).map(|(from, to)| {
        // Measuring from a corner keeps the products small far from the origin.
        let (from, to) = (from - points[0], to - points[0]);
        from.x * to.y - to.x * from.y
    });
    twice.sum::<f32>().abs() / 2.0
}

fn sides(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points
        .iter()
        .copied()
        .zip(points.iter().copied().cycle().skip(1))
}
