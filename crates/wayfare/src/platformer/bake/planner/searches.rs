//! The jobs that search over inputs.

use super::{Planner, in_order, lattice_and_ends, separation};
use crate::platformer::bake::job::{Job, Way};
use crate::platformer::platform::End;
use crate::platformer::terrain::{distance, grown};
use crate::platformer::{Material, Moves, PlatformId, PlatformKind, SKIN};
use crate::{Point, Rect};

/// In body sizes: how far up and across a search follows walls.
const WALL_RANGE: Point = Point::new(20.0, 48.0);

impl Planner<'_> {
    /// The platforms that a search might get to, nearest first.
    pub(super) fn search_targets(&self, source: PlatformId) -> Vec<PlatformId> {
        let (from, unit, gait) = (
            self.platforms.swept(source),
            self.profile.unit,
            &self.profile.ground,
        );
        let mut found = self.neighbours(source);
        let mut extra = None;
        if self.pass.allowed.has(Moves::WALL_JUMP) {
            extra = Some(Rect {
                min: from.min - WALL_RANGE * unit,
                max: from.max + Point::new(WALL_RANGE.x * unit, 0.0),
            });
        }
        let springs = self.fixtures(self.range_of(from, self.profile.rise(self.pass.allowed)));
        if springs
            .iter()
            .any(|(_, piece)| matches!(piece.material, Material::Spring { .. }))
        {
            extra = Some(grown(from, WALL_RANGE.y * unit));
        }
        // A platform too short to stop on may still be a stepping stone.
        let is_stone = |id: &PlatformId| {
            let platform = &self.platforms[*id];
            platform.kind == PlatformKind::Floor
                && platform.ends == [End::Drop; 2]
                && platform.bounds.width() < gait.slide(gait.speed) / 2.0
        };
        let mut stones: Vec<_> = found.iter().copied().filter(is_stone).collect();
        let mut next = 0;
        while next < stones.len().min(8) {
            for beyond in self.neighbours(stones[next]) {
                if is_stone(&beyond) && !stones.contains(&beyond) {
                    stones.push(beyond);
                }
                found.push(beyond);
            }
            next += 1;
        }
        found.extend(extra.into_iter().flat_map(|area| self.near(area)));
        let mut found = in_order(found);
        found.retain(|&id| {
            id != source && !self.platforms[id].is_moving() && !self.platforms[source].is_moving()
        });
        let distance = |id: &PlatformId| distance(from, self.platforms.swept(*id));
        tiny_sort::stable::sort_by(&mut found, |a, b| distance(a).total_cmp(&distance(b)));
        found
    }

    pub(super) fn search_jobs(&self, source: PlatformId, target: PlatformId, jobs: &mut Vec<Job>) {
        let (from, to) = (self.platforms[source].bounds, self.platforms[target].bounds);
        let (gap, rise) = separation(from, to);
        let reach = self.reach(rise.min(0.0)).unwrap_or(0.0).max(gap);
        let shared = lattice_and_ends(
            (from.min.x.max(to.min.x), from.max.x.min(to.max.x)),
            2.0 * reach.max(self.profile.unit),
            0.0,
        );
        let walls = [from.min.x + SKIN / 2.0, from.max.x - SKIN / 2.0]
            .into_iter()
            .zip(self.platforms[source].ends);
        let walls = walls
            .filter(|(_, end)| *end == End::Wall && self.profile.ground.is_instant())
            .map(|(x, _)| x);
        let wall = |x: f32| {
            walls
                .clone()
                .min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
        };
        let nearest = shared
            .is_empty()
            .then_some(to.centre().x.clamp(from.min.x, from.max.x));
        jobs.extend(shared.into_iter().chain(nearest).map(|x| {
            let way = Way::Search {
                x,
                is_far: !self.in_range(from, to),
                wall: wall(x),
            };
            let floor = [source, target]
                .map(|id| &self.platforms[id])
                .into_iter()
                .find(|end| !end.is_ladder());
            let y = floor.map_or(from.min.y.max(to.min.y), |floor| floor.at(x).y);
            self.job([source, target], way, Point::new(x, y), 1.5 * reach)
        }));
    }
}
