use super::{Edge, Material, NOWHERE, Piece, Terrain, Tile, grown};
use crate::{Cell, Point, Rect};

/// A controller's window on the terrain at one moment.
///
/// It notes what was looked at, which is how an edit knows which links to bake again. So a
/// controller must learn about the level from here and nowhere else.
#[derive(Debug)]
pub struct View<'a> {
    terrain: &'a Terrain,
    pub(crate) time: f64,
    /// Links between fixed platforms are baked as if no moving platform were about.
    pub(crate) shows_movers: bool,
    read: std::cell::Cell<Rect>,
}

impl<'a> View<'a> {
    /// The terrain as it is `time` seconds after its moving platforms set off.
    #[inline]
    pub fn new(terrain: &'a Terrain, time: f64) -> Self {
        Self {
            terrain,
            time,
            shows_movers: !terrain.movers.is_empty(),
            read: NOWHERE.into(),
        }
    }

    /// The time at the start of the tick.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The side of a tile, in pixels.
    #[inline]
    pub fn tile_size(&self) -> f32 {
        self.terrain.tile_size
    }

    /// The box that the tiles fill.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.terrain.bounds
    }

    /// The tile in a cell, for controllers that know only tiles. Beyond an edge that is a wall,
    /// every tile is solid.
    #[inline]
    pub fn tile(&self, cell: impl Into<Cell>) -> Tile {
        let cell = cell.into();
        self.note(self.terrain.cell_rect(cell));
        self.terrain.tile(cell)
    }

    /// Visits every fixed piece that reaches into an area, and perhaps some others close by.
    #[inline]
    pub fn pieces(&self, area: Rect, visit: impl FnMut(&Piece)) {
        self.note(area);
        self.terrain.pieces(area, visit);
    }

    /// Whether anything of a material overlaps a box.
    #[inline]
    pub fn touches(&self, rect: Rect, material: Material) -> bool {
        let mut found = false;
        self.pieces(rect, |piece| {
            found |= piece.material == material && piece.overlaps(rect)
        });
        found
    }

    /// A quick test: `true` promises that an area holds nothing, fixed or moving.
    #[inline]
    pub fn is_clear(&self, area: Rect) -> bool {
        self.note(area);
        self.terrain.is_clear(area)
            && !(self.shows_movers && self.terrain.movers_near(area).next().is_some())
    }

    /// Visits the moving platforms near an area: where each is now, and how far it will go in the
    /// next `seconds`.
    #[inline]
    pub fn movers(&self, area: Rect, seconds: f32, mut visit: impl FnMut(Rect, Point)) {
        if !self.shows_movers {
            return;
        }
        self.note(area);
        for id in self.terrain.movers_near(grown(area, 1.0)) {
            let mover = &self.terrain.movers[id];
            let now = mover.rect_at(self.time);
            visit(
                now,
                mover.rect_at(self.time + f64::from(seconds)).min - now.min,
            );
        }
    }

    /// Whether a body has wholly left the level by a fatal edge.
    #[inline]
    pub fn is_out(&self, body: Rect) -> bool {
        let Terrain { bounds, edges, .. } = self.terrain;
        (body.min.y > bounds.max.y && edges.bottom == Edge::Fatal)
            || (body.max.y < 0.0 && edges.top == Edge::Fatal)
            || (body.max.x < 0.0 && edges.left == Edge::Fatal)
            || (body.min.x > bounds.max.x && edges.right == Edge::Fatal)
    }

    /// The box round everything that has been looked at since this was last asked.
    pub(crate) fn take_read(&self) -> Rect {
        self.read.replace(NOWHERE)
    }

    #[inline]
    pub(crate) fn note(&self, area: Rect) {
        let Rect { min, max } = self.read.get();
        // Plain comparisons: `f32::min` also orders NaN, which costs time on this hot path.
        let least = |a: f32, b: f32| if a < b { a } else { b };
        let most = |a: f32, b: f32| if a > b { a } else { b };
        self.read.set(Rect {
            min: Point::new(least(min.x, area.min.x), least(min.y, area.min.y)),
            max: Point::new(most(max.x, area.max.x), most(max.y, area.max.y)),
        });
    }
}
