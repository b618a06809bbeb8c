//! Adding and removing shapes off the tile grid.

use super::{BLOCK, Material, Piece, ShapeId, Terrain, TerrainError, piece};
use crate::{Point, Rect};

impl Terrain {
    /// Adds a rectangle, which need not keep to the tile grid.
    pub fn add_rect(&mut self, rect: Rect, material: Material) -> Result<ShapeId, TerrainError> {
        check_points(&[rect.min, rect.max], 2)?;
        if rect.width() < 0.0 || rect.height() < 0.0 {
            return Err(TerrainError::InsideOut(rect.min));
        }
        self.add(vec![Piece::of_rect(rect, material)], material)
    }

    /// Adds a filled polygon, convex or not, with its corners in either order.
    pub fn add_polygon(
        &mut self,
        corners: &[Point],
        material: Material,
    ) -> Result<ShapeId, TerrainError> {
        check_points(corners, 3)?;
        self.add(piece::cut_polygon(corners, material), material)
    }

    /// Adds a line with no thickness, such as a one-way platform or the outline of a hill.
    pub fn add_polyline(
        &mut self,
        points: &[Point],
        material: Material,
    ) -> Result<ShapeId, TerrainError> {
        check_points(points, 2)?;
        self.add(piece::cut_polyline(points, material), material)
    }

    fn add(&mut self, mut pieces: Vec<Piece>, material: Material) -> Result<ShapeId, TerrainError> {
        check_material(material)?;
        if material == Material::Ladder {
            let tops: Vec<_> = pieces.iter().map(Piece::ladder_top).collect();
            pieces.extend(tops);
        }
        self.make_room(&pieces)?;
        let id = self.shapes.insert(pieces.clone());
        self.file(id, &pieces);
        Ok(id)
    }

    pub(super) fn make_room(&mut self, pieces: &[Piece]) -> Result<(), TerrainError> {
        let covered = (pieces.iter()).flat_map(|piece| self.blocks_over(piece.bounds()));
        let held = self.held + covered.take(Self::MAX_PIECES + 1).count();
        if held > Self::MAX_PIECES {
            return Err(TerrainError::Intricate);
        }
        self.held = held;
        let blocks = self.width.div_ceil(BLOCK) * self.height.div_ceil(BLOCK);
        self.blocks.resize(blocks, Vec::new());
        Ok(())
    }

    /// Puts a shape's pieces in the blocks. They go by id, so that a loaded terrain has the same order.
    pub(super) fn file(&mut self, id: ShapeId, pieces: &[Piece]) {
        for &piece in pieces {
            self.changed(piece.bounds());
            for block in self.blocks_over(piece.bounds()) {
                let place = self.blocks[block].partition_point(|known| known.0 <= id);
                self.blocks[block].insert(place, (id, piece));
            }
        }
    }

    /// Takes a shape away, and says whether it was there.
    pub fn remove_shape(&mut self, shape: ShapeId) -> bool {
        let Some(pieces) = self.shapes.remove(shape) else {
            return false;
        };
        for piece in pieces {
            self.changed(piece.bounds());
            for block in self.blocks_over(piece.bounds()) {
                self.held -= 1;
                self.blocks[block].retain(|(id, _)| *id != shape);
            }
        }
        true
    }

    /// The shapes that were added, each as the pieces it was cut into.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, &[Piece])> {
        self.shapes
            .iter()
            .map(|(id, pieces)| (id, pieces.as_slice()))
    }
}

pub(super) fn check_points(points: &[Point], least: usize) -> Result<(), TerrainError> {
    if !(least..=Terrain::MAX_POINTS).contains(&points.len()) {
        return Err(TerrainError::PointCount {
            found: points.len(),
            least,
        });
    }
    let near = |point: &&Point| {
        point.x.abs() <= Terrain::MAX_EXTENT && point.y.abs() <= Terrain::MAX_EXTENT
    };
    points
        .iter()
        .find(|point| !near(point))
        .map_or(Ok(()), |&point| Err(TerrainError::Point(point)))
}

pub(super) fn check_material(material: Material) -> Result<(), TerrainError> {
    match material {
        Material::Spring { velocity } => check_points(&[velocity], 1),
        Material::Door { seconds, .. } if !(0.0..f32::INFINITY).contains(&seconds) => {
            Err(TerrainError::DoorSeconds(seconds))
        }
        Material::Door { exit, .. } => check_points(&[exit], 1),
        _ => Ok(()),
    }
}
