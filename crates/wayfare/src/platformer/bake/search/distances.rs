//! A coarse map that guides a search, and shows many to be hopeless before they begin.

use std::collections::VecDeque;

use crate::platformer::bake::trial::Trial;
use crate::platformer::{Controller, Material, Moves, Platform, SKIN, Tile};
use crate::{Cell, Point, Rect};

/// The most cells in a map of distances. Beyond it, tiles are taken several at a time.
const MOST_CELLS: f32 = 8192.0;
/// How far above the feet is the point that says which cell they are in.
const RAISED: f32 = 0.5;

#[derive(Clone, Copy, Default)]
struct Bars {
    left: bool,
    top: bool,
}

/// Steps to the target through the open tiles of a window, ignoring gravity.
#[derive(Clone, Debug)]
pub(super) struct Distances {
    window: Rect,
    size: f32,
    columns: usize,
    pub steps: Vec<u16>,
    /// Whether anything here can throw a falling body back up.
    pub has_springs: bool,
}

impl Distances {
    /// The map for a trial, unless solids seal its two platforms off from each other.
    pub fn of<C: Controller>(trial: &mut Trial<C>, may_chain: bool) -> Option<Self> {
        let (profile, tile) = (trial.profile, trial.terrain.tile_size());
        let both = trial.from.bounds.union(trial.to.bounds);
        let rise = profile.rise(trial.allowed);
        let loops = Point::new(3.0 * profile.unit, 2.0 * profile.unit);
        let mut window = Rect {
            min: Point::new(
                both.min.x - loops.x,
                (trial.from.bounds.min.y - rise).min(both.min.y) - 1.0,
            ),
            max: Point::new(
                both.max.x + loops.x,
                both.max.y + rise - profile.rise(Moves::NONE),
            ),
        };
        let has_springs = trial
            .terrain
            .fixtures_near(window)
            .iter()
            .any(|(_, piece)| matches!(piece.material, Material::Spring { .. }));
        if has_springs || trial.allowed.has(Moves::WALL_JUMP) {
            window = Rect {
                min: window.min - loops * 2.0,
                max: window.max + loops * 2.0,
            };
        }
        let coarseness = (window.width() * window.height() / (tile * tile) / MOST_CELLS)
            .sqrt()
            .ceil()
            .max(1.0);
        let size = tile * coarseness;
        let corner = Cell::new(
            (window.min.x / size).floor() as i32,
            (window.min.y / size).floor() as i32,
        );
        window.min = Point::new(corner.x as f32, corner.y as f32) * size;
        let (columns, rows) = (
            (window.width() / size) as usize + 1,
            (window.height() / size) as usize + 1,
        );
        let mut map = Self {
            window,
            size,
            columns,
            steps: vec![u16::MAX; columns * rows],
            has_springs,
        };
        trial.view.note(window);
        trial.work += map.steps.len() / 4;

        let tall = (profile.body.height / tile - 0.01).ceil() as i32;
        let is_open = |index: usize| {
            let cell = corner + Cell::new((index % columns) as i32, (index / columns) as i32);
            coarseness > 1.0
                || (0..tall).all(|up| {
                    !trial
                        .view
                        .tile((cell.x, cell.y - up))
                        .has(Tile::SOLID | Tile::HAZARD)
                })
        };
        let bars = map.bars(trial);
        let mut queue: VecDeque<_> = map.cells_of(trial.to).collect();
        queue.iter().for_each(|&index| map.steps[index] = 0);
        while let Some(index) = queue.pop_front() {
            let (column, row) = (index % columns, index / columns);
            let beside = [
                (column > 0 && !bars[index].left).then(|| index - 1),
                (column + 1 < columns && !bars[index + 1].left).then_some(index + 1),
                (row > 0 && !bars[index].top).then(|| index - columns),
                (row + 1 < rows && !bars[index + columns].top).then_some(index + columns),
            ];
            for next in beside.into_iter().flatten() {
                if map.steps[next] == u16::MAX && is_open(next) {
                    map.steps[next] = map.steps[index] + 1;
                    queue.push_back(next);
                }
            }
        }
        let is_joined = map
            .cells_of(trial.from)
            .any(|index| map.steps[index] < u16::MAX);
        let may_climb = has_springs || may_chain || trial.allowed.has(Moves::WALL_JUMP);
        (is_joined && (may_climb || map.admits_flight(trial))).then_some(map)
    }

    /// For each cell, the sides that a solid shape such as a shut gate lets no feet cross.
    fn bars<C: Controller>(&self, trial: &Trial<C>) -> Vec<Bars> {
        let (mut bars, body) = (vec![Bars::default(); self.steps.len()], trial.profile.body);
        let rows = bars.len() / self.columns;
        trial.terrain.shapes_near(self.window, |_, piece| {
            let (top, bottom) = (
                piece.top[0].max(piece.top[1]),
                piece.bottom[0].min(piece.bottom[1]),
            );
            if piece.material != Material::Solid || top > bottom {
                return;
            }
            // The first and last corner of a cell where feet would put the body in the piece.
            let cells = |x, y| (Point::new(x, y - RAISED) - self.window.min) / self.size;
            let half = body.width / 2.0 - 8.0 * SKIN;
            let first = cells(piece.left - half, top + 8.0 * SKIN);
            let last = cells(piece.right + half, bottom + body.height - 8.0 * SKIN);
            let within =
                |from: f32, to: f32, count| from.ceil() as usize..((to + 1.0) as usize).min(count);
            for row in within(first.y, last.y, rows) {
                for column in within(first.x, last.x, self.columns) {
                    let bars = &mut bars[row * self.columns + column];
                    bars.left |= (row + 1) as f32 <= last.y;
                    bars.top |= (column + 1) as f32 <= last.x;
                }
            }
        });
        bars
    }

    /// Whether the tiles leave a way that goes up and then down, and only so far sideways in each
    /// row. Nothing that fails this can be flown, and most hopeless jobs do.
    fn admits_flight<C: Controller>(&self, trial: &Trial<C>) -> bool {
        let (profile, columns) = (trial.profile, self.columns);
        let in_row = profile.ground.speed
            * ((2.0 * self.size / profile.gravity).sqrt() + profile.coyote.unwrap_or(0.0));
        let dashed = if trial.allowed.has(Moves::DASH) {
            profile.dash.1
        } else {
            0.0
        };
        let sideways = ((in_row + dashed) / self.size).ceil() as usize;
        let mut is_reached = vec![false; self.steps.len()];
        self.cells_of(trial.from)
            .for_each(|index| is_reached[index] = true);
        let rows = self.steps.len() / columns;
        let top = trial.from.bounds.min.y - profile.rise(trial.allowed) - 0.5 - self.window.min.y;
        let highest = ((top / self.size) as usize).min(rows);
        for _ in 0..profile.flights(trial.allowed) {
            let rising = (highest..rows).rev().map(|row| (row, row + 1));
            for (row, before) in rising.chain((highest..rows).map(|row| (row, row.wrapping_sub(1))))
            {
                let cells = row * columns..(row + 1) * columns;
                for index in cells.clone().filter(|_| before < rows) {
                    is_reached[index] |= is_reached[before * columns + index % columns]
                        && self.steps[index] < u16::MAX;
                }
                let mut spread = |indices: &mut dyn Iterator<Item = usize>| {
                    let mut left = 0;
                    for index in indices {
                        left = if is_reached[index] {
                            sideways + 1
                        } else if self.steps[index] < u16::MAX {
                            left.max(1) - 1
                        } else {
                            0
                        };
                        is_reached[index] = left > 0;
                    }
                };
                spread(&mut cells.clone());
                spread(&mut cells.rev());
            }
        }
        self.cells_of(trial.to).any(|index| is_reached[index])
    }

    fn cells_of(&self, platform: &Platform) -> impl Iterator<Item = usize> {
        let count =
            ((platform.bounds.width() + platform.bounds.height()) * 2.0 / self.size) as usize + 1;
        (0..=count)
            .filter_map(move |index| self.index(platform.point_at(index as f32 / count as f32)))
    }

    pub fn index(&self, feet: Point) -> Option<usize> {
        let inside = feet - Point::new(0.0, RAISED) - self.window.min;
        let (column, row) = (
            (inside.x / self.size) as usize,
            (inside.y.max(0.0) / self.size) as usize,
        );
        Some(row * self.columns + column)
            .filter(|&index| inside.x >= 0.0 && column < self.columns && index < self.steps.len())
    }
}
