//! Refuses what would take too long or too much memory to bake.

use super::Level;
use super::job::{Effort, Pass};
use super::planner::Planner;
use crate::platformer::terrain::EVERYWHERE;
use crate::platformer::{Body, CharacterError, Terrain};

/// Why a level cannot be baked for a character.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// The character makes no sense.
    #[error(transparent)]
    Character(#[from] CharacterError),
    /// The tiles are too small for the body.
    #[error(
        "a body of {} x {} px is over {most} tiles of {tile_size} px wide or high: use larger tiles",
        body.width,
        body.height,
        most = Self::MAX_BODY_TILES
    )]
    Body {
        /// The character's box.
        body: Body,
        /// The side of a tile, in pixels.
        tile_size: f32,
    },
    /// The level has too much in it.
    #[error(
        "the level has over {} exposed tiles, pieces of shapes and moving platforms: bake it in parts",
        Self::MAX_SURFACES
    )]
    Surfaces,
    /// Too many shapes lie on top of each other.
    #[error(
        "too many of the level's shapes lie within the same few tiles: merge them, or use smaller tiles"
    )]
    Overlaps,
    /// The character has too many choices.
    #[error(
        "the level has over {} ways between platforms for this character to try: bake it in parts",
        Self::MAX_WAYS
    )]
    Ways,
}

impl BakeError {
    /// The most tiles that a body may be wide or high.
    pub const MAX_BODY_TILES: f32 = 128.0;
    /// The most pieces of shapes, moving platforms, and tiles that are not empty or buried in solid.
    pub const MAX_SURFACES: usize = 1 << 18;
    /// The most pairs of shapes' pieces that share a block of 4 x 4 tiles.
    pub const MAX_OVERLAPS: u64 = 1 << 27;
    /// The most pairs of platforms within a flight of each other. A pair that runs alongside for
    /// long, or that has a moving platform in it, counts several times.
    pub const MAX_WAYS: usize = 1 << 20;
}

/// The checks to make before a controller is measured and the platforms are found.
pub(crate) fn check_terrain(terrain: &Terrain, body: Body) -> Result<(), BakeError> {
    let tile_size = terrain.tile_size();
    if body.width.max(body.height) > BakeError::MAX_BODY_TILES * tile_size {
        return Err(BakeError::Body { body, tile_size });
    }
    let mut surfaces = terrain.movers().count();
    terrain.exposed_pieces(EVERYWHERE, &mut |_| surfaces += 1);
    if surfaces > BakeError::MAX_SURFACES {
        Err(BakeError::Surfaces)
    } else if terrain.overlaps() > BakeError::MAX_OVERLAPS {
        Err(BakeError::Overlaps)
    } else {
        Ok(())
    }
}

/// The check to make once they are found.
pub(crate) fn check_ways<C>(level: &Level<C>) -> Result<(), BakeError> {
    let (effort, allowed) = (Effort::Quick, level.physics.profile.abilities);
    let (planner, mut ways) = (Planner::new(level, Pass { effort, allowed }), 0);
    for source in level.platforms.ids() {
        ways += planner.count_ways(source);
        if ways > BakeError::MAX_WAYS {
            return Err(BakeError::Ways);
        }
    }
    Ok(())
}
