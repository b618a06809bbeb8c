//! The platforms of a level, and finding them by place.

use std::ops::Index;

use slotmap::SlotMap;

use super::survey::survey;
use super::update::{Removed, Update};
use super::{Platform, PlatformId};
use crate::platformer::profile::Profile;
use crate::platformer::terrain::{EVERYWHERE, grown};
use crate::platformer::{Material, Observed, Terrain};
use crate::{Point, Rect};

slotmap::new_key_type! {
    /// Names a platform for as long as edits leave it alone, which its id does not.
    pub(crate) struct PlatformKey;
}

#[derive(Clone, Debug)]
pub(crate) struct Platforms {
    pub all: Vec<Platform>,
    /// The box round everywhere that each one can be.
    swept: Vec<Rect>,
    keys: Vec<PlatformKey>,
    ids: SlotMap<PlatformKey, PlatformId>,
    /// The platforms that reach into each square block of the level, in order. Row by row.
    blocks: Vec<Vec<PlatformKey>>,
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
        let block_size = 8.0 * profile.unit.max(terrain.tile_size());
        let count = |pixels: f32| (pixels / block_size) as usize + 1;
        let columns = count(terrain.bounds().width());
        let mut platforms = Self {
            all: Vec::new(),
            swept: Vec::new(),
            keys: Vec::new(),
            ids: SlotMap::default(),
            blocks: vec![Vec::new(); columns * count(terrain.bounds().height())],
            columns,
            block_size,
        };
        platforms.replace(&[], survey(terrain, profile), terrain, profile);
        platforms
    }

    /// Takes some platforms out and puts others in. Both lists are in order.
    pub(super) fn replace(
        &mut self,
        dropped: &[PlatformId],
        fresh: Vec<Platform>,
        terrain: &Terrain,
        profile: &Profile,
    ) -> Update {
        let mut update = Update::new(&self.all, dropped, &fresh);
        for &id in dropped {
            let key = self.key(id);
            self.ids.remove(key);
            for block in self.blocks_over(self.swept(id)) {
                self.blocks[block].retain(|&known| known != key);
            }
        }
        let swept = |platform: &Platform| match platform.mover(terrain) {
            Some(mover) => grown(mover.swept(), profile.body.width / 2.0),
            None => platform.bounds,
        };
        let swept = update.apply(&mut self.swept, fresh.iter().map(swept));
        let keys = update.added.iter().map(|&id| self.ids.insert(id));
        let keys = update.apply(&mut self.keys, keys);
        let platforms = update.apply(&mut self.all, fresh);
        update.removed = (keys.into_iter().zip(platforms).zip(swept))
            .map(|((key, platform), swept)| Removed {
                key,
                platform,
                swept,
            })
            .collect();
        for (id, &key) in self.ids().zip(&self.keys) {
            self.ids[key] = id;
        }
        for &id in &update.added {
            for block in self.blocks_over(self.swept(id)) {
                let place = self.blocks[block].partition_point(|&key| self.ids[key] < id);
                self.blocks[block].insert(place, self.keys[id.index()]);
            }
        }
        update
    }

    #[inline]
    pub fn key(&self, id: PlatformId) -> PlatformKey {
        self.keys[id.index()]
    }

    #[inline]
    pub fn id(&self, key: PlatformKey) -> Option<PlatformId> {
        self.ids.get(key).copied()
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
            .flat_map(|block| self.blocks[block].iter().map(|&key| self.ids[key]));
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
        self.sound(terrain, profile, point, time).0
    }

    /// The same, and the y below which nothing had a part in the answer.
    pub fn sound(
        &self,
        terrain: &Terrain,
        profile: &Profile,
        point: Point,
        time: f64,
    ) -> (Option<(PlatformId, f32)>, f32) {
        let half = profile.body.width / 2.0;
        let resting = |id: PlatformId| {
            let platform = &self[id];
            let offset = platform.offset(terrain, time);
            let local = point - offset;
            let spot = platform.abreast(local);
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
        // Whether something bars the way from one y down to another.
        let is_barred = |from: f32, to: f32| {
            let ray = Rect::new(point.x - 0.1, from - 0.5, 0.2, (to - from).max(0.2));
            let mut is_barred = false;
            terrain.pieces(ray, |piece| {
                is_barred |= matches!(piece.material, Material::Solid | Material::Hazard)
                    && piece.overlaps(ray)
            });
            is_barred
        };
        if is_barred(point.y, point.y) {
            return (None, point.y);
        }
        let (mut top, width) = (point.y - 4.0 * profile.unit, half + terrain.tile_size());
        loop {
            let band = Rect::new(point.x - width, top, 2.0 * width, 2.0 * self.block_size);
            let best = self
                .near(band)
                .filter_map(resting)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            top = band.max.y.max(0.0);
            let is_last = top > terrain.bounds().max.y || top.is_nan();
            match best {
                Some((depth, id, along)) if point.y + depth <= top || is_last => {
                    let is_open = !is_barred(point.y, point.y + depth - self[id].play);
                    return (is_open.then_some((id, along)), point.y + depth);
                }
                _ if is_last => return (None, EVERYWHERE.max.y),
                _ => {}
            }
        }
    }
}
