//! Platformer graphs, reachable ground and runs.

use wayfare::platformer::{
    Body, Controller, JumpGraph, Link, Moves, PlatformId, PlatformKind, Terrain,
};
use wayfare::{Point, Rect};

use crate::{Colour, Picture, palette};

/// The colour of each kind of link. The first that applies is used.
pub const LINK_COLOURS: [(Moves, Colour, &str); 5] = [
    (
        Moves::from_bits(Moves::SPRING.bits() | Moves::DOOR.bits() | Moves::RIDE.bits()),
        palette::TEAL,
        "teal springs, doors and rides",
    ),
    (
        Moves::from_bits(Moves::AIR_JUMP.bits() | Moves::WALL_JUMP.bits() | Moves::DASH.bits()),
        palette::PURPLE,
        "purple abilities",
    ),
    (Moves::JUMP, palette::BLUE, "blue jumps"),
    (Moves::CLIMB, palette::ORANGE, "orange climbs"),
    (Moves::ALL, palette::MUTED, "grey falls"),
];

/// A platform, as the line of the feet. A moving one is left out, as it has no one place.
pub fn platform<C: Controller>(
    picture: &mut Picture,
    graph: &JumpGraph<C>,
    id: PlatformId,
    colour: Colour,
) {
    if let Some(platform) = graph
        .platform(id)
        .filter(|platform| !matches!(platform.kind(), PlatformKind::Moving(_)))
    {
        let size = graph.terrain().tile_size();
        picture.line(
            platform.points().iter().map(|&point| point / size),
            0.16,
            colour,
        );
    }
}

/// A link's flight, in the colour of its kind, or red if it is fragile.
pub fn link(picture: &mut Picture, terrain: &Terrain, link: &Link, opacity: f32) {
    let kind = LINK_COLOURS
        .iter()
        .find(|(moves, ..)| link.moves().has(*moves));
    let colour = kind
        .filter(|_| link.is_dependable())
        .map_or(palette::RED, |(_, colour, _)| *colour);
    let points = link.path().iter().map(|&point| point / terrain.tile_size());
    picture.line(points, 0.05, colour.faded(opacity));
}

/// Every platform and link.
pub fn graph<C: Controller>(picture: &mut Picture, graph: &JumpGraph<C>) {
    for each in graph.links() {
        link(picture, graph.terrain(), each, 0.5);
    }
    for (id, _) in graph.platforms() {
        platform(picture, graph, id, palette::TEXT);
    }
}

/// The track of a body's middle, from the positions of its feet. It breaks where a door moved it.
pub fn trail(picture: &mut Picture, terrain: &Terrain, body: Body, feet: &[Point]) {
    let size = terrain.tile_size();
    for stretch in feet.chunk_by(|a, b| a.distance(*b) < 2.0 * size.max(body.height)) {
        let middles = stretch
            .iter()
            .map(|&feet| (feet - Point::new(0.0, body.height.min(size) / 2.0)) / size);
        picture.line(middles, 0.12, palette::PATH.glyph('*'));
    }
}

/// A character's box.
pub fn body(picture: &mut Picture, terrain: &Terrain, body: Body, feet: Point, colour: Colour) {
    let (Rect { min, max }, size) = (body.at(feet), terrain.tile_size());
    picture.rect(
        Rect {
            min: min / size,
            max: max / size,
        },
        colour.glyph('@'),
    );
}
