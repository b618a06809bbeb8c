//! Finds the platforms: every line that feet can rest on, less where the body would not fit.

mod floors;
mod ladders;
mod movers;
mod segment;

pub(super) use movers::moving;

use super::{Platform, PlatformKind};
use crate::platformer::gait::Gait;
use crate::platformer::profile::Profile;
use crate::platformer::terrain::EVERYWHERE;
use crate::platformer::{Body, Material, Piece, Terrain};
use crate::{Point, Rect};

/// How far feet can be off a flat platform: other engines leave a gap, or let a body sink in.
const PLAY: f32 = 1.0;

/// The two sorts of fixed platform, which are surveyed apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// Ropes too.
    Floors,
    Ladders,
}

impl Class {
    pub fn of(platform: &Platform) -> Option<Self> {
        match platform.kind {
            PlatformKind::Floor | PlatformKind::Rope => Some(Self::Floors),
            PlatformKind::Ladder => Some(Self::Ladders),
            PlatformKind::Moving(_) => None,
        }
    }

    /// Visits what platforms of this class are made of, in and close by an area.
    pub fn pieces(
        self,
        terrain: &Terrain,
        profile: &Profile,
        area: Rect,
        mut visit: impl FnMut(Piece),
    ) {
        if self == Self::Ladders && profile.ladder == Gait::NONE {
            return;
        }
        terrain.exposed_pieces(area, &mut |piece| match (self, piece.material) {
            (Self::Ladders, Material::Ladder) => visit(*piece),
            (Self::Ladders, _) => {}
            (Self::Floors, Material::Rope) if profile.rope == Gait::NONE => {}
            (Self::Floors, _) => piece.footing().into_iter().for_each(&mut visit),
        });
    }

    /// The box round the places that a piece gives, and those that they can join on to.
    pub fn zone(self, piece: Rect, body: Body) -> Rect {
        let margin = match self {
            Self::Floors => Point::new(body.width / 2.0 + PLAY, body.step_height + PLAY),
            Self::Ladders => Point::new(PLAY, PLAY),
        };
        Rect {
            min: piece.min - margin,
            max: piece.max + margin,
        }
    }

    pub fn platforms(self, pieces: Vec<Piece>, terrain: &Terrain, body: Body) -> Vec<Platform> {
        match self {
            Self::Floors => floors::floors(pieces, terrain, body),
            Self::Ladders => ladders::ladders(&pieces, terrain, body),
        }
    }
}

/// All the platforms of a level, in order.
pub(super) fn survey(terrain: &Terrain, profile: &Profile) -> Vec<Platform> {
    let mut platforms = Vec::new();
    for class in [Class::Floors, Class::Ladders] {
        let mut pieces = Vec::new();
        class.pieces(terrain, profile, EVERYWHERE, |piece| pieces.push(piece));
        platforms.extend(class.platforms(pieces, terrain, profile.body));
    }
    platforms.extend((terrain.movers()).filter_map(|(id, _)| moving(terrain, id, profile.body)));
    sort(&mut platforms);
    platforms
}

pub(super) fn sort(platforms: &mut Vec<Platform>) {
    tiny_sort::stable::sort_by(platforms, Platform::order);
    platforms.dedup();
}

/// Tells apart the materials that can be stood on.
pub(super) fn rank(piece: &Piece) -> u8 {
    match piece.material {
        Material::Solid => 0,
        Material::OneWay => 1,
        _ => 2,
    }
}
