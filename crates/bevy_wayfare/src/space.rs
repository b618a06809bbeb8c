use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use wayfare::{Cell, Point};

/// Where the level lies in the world. Wayfare counts pixels and cells from the top left with y
/// down, Bevy has y up, and this is the one place that converts between them.
///
/// ```
/// # use bevy_math::Vec2;
/// use bevy_wayfare::LevelSpace;
///
/// let space = LevelSpace::centred(20, 10, 16.0);
/// assert_eq!(space.centre_of((0, 0)), Vec2::new(-152.0, 72.0));
/// assert_eq!(space.cell_at(Vec2::new(1.0, -1.0)), (10, 5).into());
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct LevelSpace {
    /// The world position of the level's top left corner. At first, the origin.
    pub top_left: Vec2,
    /// Pixels across a cell. At first, 16.
    pub tile_size: f32,
    /// World units across a pixel. At first, 1.
    pub scale: f32,
}

impl Default for LevelSpace {
    fn default() -> Self {
        Self {
            top_left: Vec2::ZERO,
            tile_size: 16.0,
            scale: 1.0,
        }
    }
}

impl LevelSpace {
    /// For a level of so many cells whose middle is at the origin, where a new camera looks.
    pub fn centred(width: u32, height: u32, tile_size: f32) -> Self {
        Self {
            top_left: Vec2::new(-(width as f32), height as f32) * tile_size / 2.0,
            tile_size,
            scale: 1.0,
        }
    }

    /// World units across a cell.
    #[inline]
    pub fn cell_size(&self) -> f32 {
        self.tile_size * self.scale
    }

    /// The world position of a point of the level.
    #[inline]
    pub fn to_world(&self, point: impl Into<Point>) -> Vec2 {
        self.top_left + self.vector_to_world(point)
    }

    /// The point of the level at a world position.
    #[inline]
    pub fn to_level(&self, position: Vec2) -> Point {
        self.vector_to_level(position - self.top_left)
    }

    /// A velocity or an offset of the level's, in world units.
    #[inline]
    pub fn vector_to_world(&self, vector: impl Into<Point>) -> Vec2 {
        let Point { x, y } = vector.into();
        Vec2::new(x, -y) * self.scale
    }

    /// A velocity or an offset of the world's, in the level's pixels.
    #[inline]
    pub fn vector_to_level(&self, vector: Vec2) -> Point {
        Point::new(vector.x, -vector.y) / self.scale
    }

    /// The world position of the middle of a cell.
    #[inline]
    pub fn centre_of(&self, cell: impl Into<Cell>) -> Vec2 {
        let Cell { x, y } = cell.into();
        self.to_world(Point::new(x as f32 + 0.5, y as f32 + 0.5) * self.tile_size)
    }

    /// The cell at a world position. For one that is not finite, it is a cell off every map.
    #[inline]
    pub fn cell_at(&self, position: Vec2) -> Cell {
        self.corner_of(position, 1)
    }

    /// The top left cell of a body, `size` cells across, whose middle is at a world position.
    #[inline]
    pub(crate) fn corner_of(&self, middle: Vec2, size: u8) -> Cell {
        let cells = self.to_level(middle) / self.tile_size;
        let margin = (f32::from(size) - 1.0) / 2.0;
        let index = |cells: f32| (cells - margin).floor() as i32;
        if cells.is_finite() {
            Cell::new(index(cells.x), index(cells.y))
        } else {
            Cell::new(-1, -1)
        }
    }
}
