//! Moving platforms.

use super::PLAY;
use super::segment::{Segment, cut_segment, obstacle, remains};
use crate::platformer::platform::{End, Platform, PlatformKind};
use crate::platformer::{Body, Material, MoverId, SKIN, Terrain};
use crate::{Point, Rect};

/// The longest part of a moving platform on which a rider meets nothing all the way round.
pub fn moving(terrain: &Terrain, id: MoverId, body: Body) -> Option<Platform> {
    let mover = terrain.mover(id)?;
    // Its overhangs are left out, as they may lie over a floor that it comes alongside.
    let Rect { min, max } = mover.rect_at(0.0);
    let top = Segment {
        from: min,
        to: Point::new(max.x, min.y),
        ends: [End::Drop; 2],
        material: Material::OneWay,
    };
    let mut cuts = Vec::new();
    for time in mover.times_every(body.width.min(body.height) / 4.0) {
        let offset = mover.offset_at(f64::from(time));
        let segment = Segment {
            from: top.from + offset,
            to: top.to + offset,
            ..top
        };
        let known = cuts.len();
        terrain.pieces(body.at(segment.from).union(body.at(segment.to)), |piece| {
            if obstacle(piece).is_some() {
                cut_segment(&segment, piece, body, &mut cuts);
            }
        });
        for cut in &mut cuts[known..] {
            *cut = (
                cut.0 - offset.x - SKIN,
                cut.1 - offset.x + SKIN,
                End::Danger,
            );
        }
    }
    let (left, right, ends) = remains((top.from.x, top.to.x), &mut cuts)
        .max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))?;
    let points = vec![Point::new(left, top.from.y), Point::new(right, top.from.y)];
    Some(Platform {
        overhang: body.width / 2.0,
        ..Platform::new(PlatformKind::Moving(id), points, ends, true, 2.0 * PLAY)
    })
}
