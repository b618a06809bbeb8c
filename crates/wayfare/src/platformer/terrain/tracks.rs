//! Finds moving platforms by place.

use super::MoverId;
use crate::Rect;

#[derive(Clone, Copy, Debug)]
struct Track {
    id: MoverId,
    swept: Rect,
    /// The furthest right that this track or any before it goes.
    furthest: f32,
}

/// The boxes that moving platforms sweep, in the order of their left sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracks(Vec<Track>);

impl Tracks {
    pub fn insert(&mut self, id: MoverId, swept: Rect) {
        let place =
            (self.0).partition_point(|track| (track.swept.min.x, track.id) <= (swept.min.x, id));
        let before = self.0[..place].last();
        let furthest = before.map_or(swept.max.x, |track| track.furthest.max(swept.max.x));
        let later = self.0[place..].iter_mut();
        for track in later.take_while(|track| track.furthest < furthest) {
            track.furthest = furthest;
        }
        self.0.insert(
            place,
            Track {
                id,
                swept,
                furthest,
            },
        );
    }

    pub fn remove(&mut self, id: MoverId) {
        self.0.retain(|track| track.id != id);
        let mut furthest = f32::NEG_INFINITY;
        for track in &mut self.0 {
            furthest = furthest.max(track.swept.max.x);
            track.furthest = furthest;
        }
    }

    /// The moving platforms whose tracks come into an area.
    #[inline]
    pub fn near(&self, area: Rect) -> impl Iterator<Item = MoverId> {
        let first = self.0.partition_point(|track| track.furthest <= area.min.x);
        (self.0[first..].iter())
            .take_while(move |track| track.swept.min.x < area.max.x)
            .filter(move |track| track.swept.overlaps(area))
            .map(|track| track.id)
    }
}
