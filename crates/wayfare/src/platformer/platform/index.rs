//! The platforms of a level, and finding them by place.

use std::ops::Index;

use super::survey::survey;
use super::{Platform, PlatformId, PlatformKind};
use crate::platformer::profile::Profile;
use crate::platformer::terrain::grown;
use crate::platformer::{Material, Observed, Terrain};
use crate::{Point, Rect};

#[derive(Clone, Debug, Default)]
pub(crate) struct Platforms {
    pub all: Vec<Platform>,
    /// The box round everywhere that each one can be.
    swept: Vec<Rect>,
    /// The platforms that reach into each square block of the level, row by row.
    blocks: Vec<Vec<PlatformId>>,
    columns: usize,
    block_size: f32,
}

impl Index<PlatformId> for Platforms {
    type Output = Platform;

    #[inline]
    fn index(&self, id: PlatformId) -> &Platform {
        &self.all[id.index()]
    }
}

impl Platforms {
    pub fn of(terrain: &Terrain, profile: &Profile) -> Self {
        let all = survey(terrain, profile);
        let swept = |platform: &Platform| match platform.kind {
            PlatformKind::Moving(id) => terrain.mover(id).map_or(platform.bounds, |mover| {
                grown(mover.swept(), profile.body.width / 2.0)
            }),
            _ => platform.bounds,
        };
        let block_size = 8.0 * profile.unit.max(terrain.tile_size());
        let count = |pixels: f32| (pixels / block_size) as usize + 1;
        let columns = count(terrain.bounds().width());
        let blocks = vec![Vec::new(); columns * count(terrain.bounds().height())];
        let mut platforms = Self {
            swept: all.iter().map(swept).collect(),
            all,
            blocks,
            columns,
            block_size,
        };
        for id in platforms.ids() {
            for block in platforms.blocks_over(platforms.swept[id.index()]) {
                platforms.blocks[block].push(id);
            }
        }
        platforms
    }

    pub fn ids(&self) -> impl Iterator<Item = PlatformId> + use<> {
        (0..self.all.len() as u32).map(PlatformId)
    }

    pub fn swept(&self, id: PlatformId) -> Rect {
        self.swept[id.index()]
    }

    fn blocks_over(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.blocks.len() / self.columns);
        let block = |pixel: f32, count: usize| ((pixel / self.block_size) as usize).min(count - 1);
        let across = block(area.min.x, columns)..=block(area.max.x, columns);
        (block(area.min.y, rows)..=block(area.max.y, rows))
            .flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    /// The platforms that reach into an area. One may come more than once.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = PlatformId> {
        let area = grown(area, 0.01);
        let ids = self
            .blocks_over(area)
            .flat_map(|block| self.blocks[block].iter().copied());
        ids.filter(move |id| self.swept[id.index()].overlaps(area))
    }

    /// The platform that holds a character up, and the place along it.
    pub fn under(
        &self,
        terrain: &Terrain,
        profile: &Profile,
        seen: &Observed,
    ) -> Option<(PlatformId, f32)> {
        let area = Rect::centred(seen.position, 0.0, 0.0);
        let held = |id| Some((id, self[id].holding(terrain, seen)?));
        let miss = |&(id, along): &(PlatformId, f32)| {
            let feet = self[id].at(along) + self[id].offset(terrain, seen.time);
            // Of two at one height, the moving one has the say.
            feet.distance(seen.position) - if self[id].is_moving() { 0.01 } else { 0.0 }
        };
        let play = 4.0 * profile.unit + terrain.tile_size();
        self.near(grown(area, play))
            .filter_map(held)
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// The platform that a point is on or straight above, and the place along it.
    pub fn below(
        &self,
        terrain: &Terrain,
        profile: &Profile,
        point: Point,
        time: f64,
    ) -> Option<(PlatformId, f32)> {
        let half = profile.body.width / 2.0;
        let resting = |id: PlatformId| {
            let platform = &self[id];
            let offset = platform.offset(terrain, time);
            let local = point - offset;
            let spot = platform.at(platform.along(local));
            let is_over = if platform.is_ladder() {
                (spot.x - local.x).abs() <= platform.play && (spot.y - local.y).abs() < 0.01
            } else {
                (spot.x - local.x).abs() <= half + 0.01
                    && platform.keeps(local.x, local.x)
                    && spot.y >= local.y - platform.play
            };
            // Of a ladder and the floor at its foot, the floor is meant.
            let depth = (spot.y - local.y).abs() + if platform.is_ladder() { 1.0 } else { 0.0 };
            is_over.then_some((depth, id, platform.along(spot)))
        };
        let mut top = point.y - 4.0 * profile.unit;
        loop {
            let band = Rect::new(
                point.x - half - terrain.tile_size(),
                top,
                2.0 * (half + terrain.tile_size()),
                2.0 * self.block_size,
            );
            let best = self
                .near(band)
                .filter_map(resting)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            top = band.max.y.max(0.0);
            let is_last = top > terrain.bounds().max.y || top.is_nan();
            match best {
                Some((depth, id, along)) if point.y + depth <= top || is_last => {
                    let ray = Rect::new(
                        point.x - 0.1,
                        point.y - 0.5,
                        0.2,
                        (depth - self[id].play).max(0.2),
                    );
                    let mut is_barred = false;
                    terrain.pieces(ray, |piece| {
                        is_barred |= matches!(piece.material, Material::Solid | Material::Hazard)
                            && piece.overlaps(ray)
                    });
                    return (!is_barred).then_some((id, along));
                }
                _ if is_last => return None,
                _ => {}
            }
        }
    }
}
