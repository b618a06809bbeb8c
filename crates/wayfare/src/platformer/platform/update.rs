//! What an edit does to the list of platforms.

use std::collections::HashSet;

use super::survey::{self, Class};
use super::{Platform, PlatformId, PlatformKey, PlatformKind, Platforms};
use crate::Rect;
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::profile::Profile;
use crate::platformer::terrain::grown;
use crate::platformer::{Piece, Terrain};

/// A platform that is no longer there.
pub(crate) struct Removed {
    pub key: PlatformKey,
    pub platform: Platform,
    pub swept: Rect,
}

/// The platforms that went and came, each list in order.
#[derive(Default)]
pub(crate) struct Update {
    pub removed: Vec<Removed>,
    pub added: Vec<PlatformId>,
    /// The new id for each old one.
    new_ids: Vec<Option<PlatformId>>,
}

impl Update {
    /// The update that drops some platforms from a list and sorts others into it.
    pub(super) fn new(old: &[Platform], dropped: &[PlatformId], fresh: &[Platform]) -> Self {
        let place = |new| old.partition_point(|known| known.order(new).is_lt());
        let mut places = fresh.iter().map(place).peekable();
        let (mut update, mut dropped) = (Self::default(), dropped.iter().peekable());
        let mut ids = (0..).map(PlatformId);
        update.new_ids.reserve_exact(old.len());
        for index in 0..=old.len() {
            while places.next_if_eq(&index).is_some() {
                update.added.extend(ids.next());
            }
            if index < old.len() {
                let stays = dropped.next_if(|id| id.index() == index).is_none();
                update.new_ids.push(if stays { ids.next() } else { None });
            }
        }
        update
    }

    /// What an id from before the edit has become.
    #[inline]
    pub fn renumbered(&self, id: PlatformId) -> Option<PlatformId> {
        self.new_ids[id.index()]
    }

    /// Does the same to a list with an item for each platform, and returns the items taken out.
    pub fn apply<T>(&self, items: &mut Vec<T>, fresh: impl IntoIterator<Item = T>) -> Vec<T> {
        let room = Vec::with_capacity(items.len() + self.added.len());
        let (mut fresh, mut taken) = (fresh.into_iter().take(self.added.len()), Vec::new());
        for (item, id) in std::mem::replace(items, room)
            .into_iter()
            .zip(&self.new_ids)
        {
            let Some(id) = id else {
                taken.push(item);
                continue;
            };
            if items.len() < id.index() {
                items.extend(fresh.by_ref().take(id.index() - items.len()));
            }
            items.push(item);
        }
        items.extend(fresh);
        taken
    }
}

impl Platforms {
    /// Surveys again the platforms that some changes to the terrain can have altered.
    pub fn update(&mut self, terrain: &Terrain, profile: &Profile, changes: &[Rect]) -> Update {
        // Where the feet are of a body that a change can touch or hold up.
        let feet = |&change: &Rect| {
            let mut feet = Class::Floors.zone(change, profile.body);
            feet.max.y += profile.body.height;
            feet
        };
        let seeds: Vec<_> = changes.iter().map(feet).collect();
        let (mut dropped, mut fresh) = (Vec::new(), Vec::new());
        for class in [Class::Floors, Class::Ladders] {
            let (pieces, zones) = flood(terrain, profile, class, &seeds);
            for zone in zones {
                dropped.extend(self.near(zone).filter(|&id| {
                    let platform = &self[id];
                    Class::of(platform) == Some(class) && zone.contains(platform.points[0])
                }));
            }
            fresh.extend(class.platforms(pieces, terrain, profile.body));
        }
        let mut movers = Vec::new();
        for &seed in &seeds {
            dropped.extend(self.near(seed).filter(|&id| self[id].is_moving()));
            movers.extend(terrain.movers_near(grown(seed, profile.body.width)));
        }
        tiny_sort::unstable::sort(&mut movers);
        movers.dedup();
        for &mover in &movers {
            let own = |id: &PlatformId| self[*id].kind == PlatformKind::Moving(mover);
            let start = terrain.mover(mover).map(|mover| mover.rect_at(0.0));
            dropped.extend(start.and_then(|start| self.near(start).find(own)));
            fresh.extend(survey::moving(terrain, mover, profile.body));
        }

        tiny_sort::unstable::sort(&mut dropped);
        dropped.dedup();
        survey::sort(&mut fresh);
        dropped.retain(|&id| fresh.binary_search_by(|new| new.order(&self[id])).is_err());
        fresh.retain(|new| self.all.binary_search_by(|old| old.order(new)).is_err());
        self.replace(&dropped, fresh, terrain, profile)
    }
}

/// The pieces of a class that can be part of one platform with anything in some areas, however
/// indirectly. Also returns those areas and the pieces' zones, where no other platform begins.
fn flood(
    terrain: &Terrain,
    profile: &Profile,
    class: Class,
    seeds: &[Rect],
) -> (Vec<Piece>, Vec<Rect>) {
    let (mut pieces, mut zones, mut seen) = (Vec::new(), seeds.to_vec(), HashSet::new());
    let mut next = 0;
    while let Some(&zone) = zones.get(next) {
        let area = class.zone(grown(zone, 1.0), profile.body);
        class.pieces(terrain, profile, area, |piece| {
            let own = class.zone(piece.bounds(), profile.body);
            let print = (Fingerprint::default().with_pair(piece.left, piece.right))
                .with_pair(piece.top[0], piece.top[1])
                .with_pair(piece.bottom[0], piece.bottom[1]);
            if own.overlaps(grown(zone, 0.5)) && seen.insert((print.bits(), survey::rank(&piece))) {
                pieces.push(piece);
                zones.push(own);
            }
        });
        next += 1;
    }
    (pieces, zones)
}
