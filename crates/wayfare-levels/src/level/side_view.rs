//! A level seen from the side.

use wayfare::platformer::{Material, Mover, Terrain, Tile};
use wayfare::{Cell, Point};

use super::{Level, Square};
use crate::Kind;
use crate::error::{Error, ErrorKind, Result};

/// A part of a level that is not made of whole cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Solid (as slopes are), one-way, ladder, rope, hazard or spring.
    pub kind: Kind,
    /// Its corners, in pixels from the level's top left.
    pub points: Vec<Point>,
    /// Whether it is a polygon, and not a line.
    pub closed: bool,
    /// How fast a spring throws upward, in pixels a second. It is 0 for anything else.
    pub speed: f32,
}

impl Level {
    /// What a cell holds, leaving out the [`shapes`](Self::shapes) that reach into it.
    #[inline]
    pub fn tile(&self, cell: impl Into<Cell>) -> Square {
        self.index(cell.into())
            .map_or(Square::EMPTY, |index| self.tiles[index])
    }

    /// The parts that are not whole tiles: free polygons and lines, tiles' own shapes, and springs.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The platforms that rules have set moving.
    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    /// The level seen from the side, with every shape as it was drawn.
    ///
    /// ```
    /// use wayfare::platformer::Tile;
    ///
    /// let terrain = wayfare_levels::Level::from_text(".=H\n###")?.terrain()?;
    /// assert_eq!(terrain.tile((1, 0)), Tile::ONE_WAY);
    /// # Ok::<(), wayfare_levels::Error>(())
    /// ```
    pub fn terrain(&self) -> Result<Terrain> {
        let (across, down) = (self.tile_size, self.tile_height);
        if across != down {
            let cause = format!(
                "a side view needs square cells, and these are {across} x {down} pixels: \
                 give the rules a `cell_size`"
            );
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let mut terrain = Terrain::from_fn(self.width, self.height, across, |cell| {
            as_tile(self.tile(cell))
        })
        .map_err(Error::too_large)?;
        terrain.set_edges(self.edges);
        for shape in &self.shapes {
            let add = if shape.closed {
                Terrain::add_polygon
            } else {
                Terrain::add_polyline
            };
            add(&mut terrain, &shape.points, shape.material())
                .map_err(|cause| Error::too_large(cause).near(shape.points[0]))?;
        }
        for mover in &self.movers {
            terrain.add_mover(mover.clone());
        }
        Ok(terrain)
    }
}

impl Shape {
    fn material(&self) -> Material {
        match self.kind {
            Kind::OneWay => Material::OneWay,
            Kind::Ladder => Material::Ladder,
            Kind::Rope => Material::Rope,
            Kind::Hazard => Material::Hazard,
            Kind::Spring => Material::Spring {
                velocity: Point::new(0.0, -self.speed),
            },
            _ => Material::Solid,
        }
    }
}

fn as_tile(square: Square) -> Tile {
    let tiles = square.symbols().filter_map(Tile::from_symbol);
    tiles.fold(Tile::EMPTY, |all, tile| all | tile)
}
