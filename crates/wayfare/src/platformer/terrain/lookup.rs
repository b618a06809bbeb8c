//! Finds the pieces of terrain in an area.

use std::ops::Range;

use super::{BLOCK, Edge, FAR, Material, MoverId, Piece, SKIN, ShapeId, Terrain, Tile, grown};
use crate::{Cell, Point, Rect};

impl Terrain {
    /// The columns and rows that an area covers. What is outside counts as the nearest tile.
    #[inline]
    pub(super) fn cover(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let tile = |pixel: f32, count: usize| {
            ((pixel * self.per_pixel) as i32).clamp(0, count as i32 - 1) as usize
        };
        (
            tile(area.min.x, self.width)..tile(area.max.x, self.width) + 1,
            tile(area.min.y, self.height)..tile(area.max.y, self.height) + 1,
        )
    }

    #[inline]
    pub(super) fn blocks_over(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = self.cover(area);
        let stride = self.width.div_ceil(BLOCK);
        (rows.start / BLOCK..rows.end.div_ceil(BLOCK)).flat_map(move |row| {
            (columns.start / BLOCK..columns.end.div_ceil(BLOCK))
                .map(move |column| row * stride + column)
        })
    }

    #[inline]
    pub(super) fn is_inside(&self, area: Rect) -> bool {
        area.min.x > 0.0
            && area.max.x < self.bounds.max.x
            && area.max.y < self.bounds.max.y
            && (area.min.y > 0.0 || self.edges.top == Edge::Open)
    }

    #[inline]
    pub(super) fn is_clear(&self, area: Rect) -> bool {
        let (columns, rows) = self.cover(area);
        let mut kinds = 0;
        if columns.len() <= 2 && rows.len() <= 3 {
            // Most bodies are this small, and loops of uneven length are slow to predict.
            for row in [rows.start, (rows.start + rows.end - 1) / 2, rows.end - 1] {
                let first = row * self.width;
                kinds |= self.tiles[first + columns.start].kinds
                    | self.tiles[first + columns.end - 1].kinds;
            }
        } else {
            for row in rows {
                for column in columns.clone() {
                    kinds |= self.tiles[row * self.width + column].kinds;
                }
            }
        }
        kinds == 0
            && self.is_inside(area)
            && (self.blocks.is_empty()
                || self
                    .blocks_over(area)
                    .all(|block| self.blocks[block].is_empty()))
    }

    /// Visits every fixed piece that reaches into an area, be it a tile, a shape or the wall beyond
    /// an edge. Some that lie close by may be visited too, and a large one more than once.
    #[inline]
    pub fn pieces(&self, area: Rect, mut visit: impl FnMut(&Piece)) {
        let (columns, rows) = self.cover(area);
        for row in rows {
            for column in columns.clone() {
                let tile = self.tiles[row * self.width + column];
                if tile.kinds == 0 {
                    continue;
                }
                let cell = Cell::new(column as i32, row as i32);
                if tile.kinds == Tile::SOLID.kinds {
                    visit(&Piece::of_rect(self.cell_rect(cell), Material::Solid));
                } else {
                    self.tile_pieces(cell, &mut visit);
                }
            }
        }
        if !self.blocks.is_empty() || !self.is_inside(area) {
            self.other_pieces(area, &mut visit);
        }
    }

    /// The same without what no body can get to: solid tiles under solid tiles, and the walls other
    /// than the bottom one. None is visited twice.
    pub(crate) fn exposed_pieces(&self, area: Rect, visit: &mut dyn FnMut(&Piece)) {
        let (columns, rows) = self.cover(area);
        for row in rows {
            let tiles = &self.tiles[row * self.width..][columns.clone()];
            for (&tile, column) in tiles.iter().zip(columns.clone()) {
                let cell = Cell::new(column as i32, row as i32);
                if tile != Tile::EMPTY
                    && !(tile == Tile::SOLID && self.tile((cell.x, cell.y - 1)) == Tile::SOLID)
                {
                    self.tile_pieces(cell, visit);
                }
            }
        }
        self.shapes_near(area, |_, piece| visit(piece));
        let Point { x, y } = self.bounds.max;
        if self.edges.bottom == Edge::Wall && area.max.y >= y {
            visit(&Piece::of_rect(Rect::new(0.0, y, x, 0.0), Material::Solid));
        }
    }

    /// How many pairs of shapes' pieces share a block.
    pub(crate) fn overlaps(&self) -> u64 {
        let pairs = |count: u64| count * count.saturating_sub(1) / 2;
        (self.blocks.iter().map(|block| pairs(block.len() as u64))).sum()
    }

    /// Whether a block is the first of those that an area shares with a box.
    #[inline]
    fn is_first_shared(&self, block: usize, area: Rect, rect: Rect) -> bool {
        let corner = Point::new(area.min.x.max(rect.min.x), area.min.y.max(rect.min.y));
        self.blocks_over(Rect::centred(corner, 0.0, 0.0)).next() == Some(block)
    }

    /// Visits once each piece of a shape that reaches into an area.
    pub(crate) fn shapes_near(&self, area: Rect, mut visit: impl FnMut(ShapeId, &Piece)) {
        if self.blocks.is_empty() {
            return;
        }
        for block in self.blocks_over(area) {
            for (id, piece) in &self.blocks[block] {
                if piece.bounds().overlaps(area)
                    && self.is_first_shared(block, area, piece.bounds())
                {
                    visit(*id, piece);
                }
            }
        }
    }

    /// The moving platforms whose tracks come into an area.
    #[inline]
    pub(crate) fn movers_near(&self, area: Rect) -> impl Iterator<Item = MoverId> {
        self.tracks.near(area)
    }

    fn tile_pieces(&self, cell: Cell, visit: &mut dyn FnMut(&Piece)) {
        let (tile, rect) = (self.tile(cell), self.cell_rect(cell));
        let kinds = [
            (Tile::SOLID, Material::Solid),
            (Tile::ONE_WAY, Material::OneWay),
            (Tile::LADDER, Material::Ladder),
            (Tile::ROPE, Material::Rope),
            (Tile::HAZARD, Material::Hazard),
        ];
        for (kind, material) in kinds {
            if tile.has(kind) {
                visit(&Piece::of_rect(rect, material));
            }
        }
        if let Some((left, right)) = tile.slope_heights() {
            let top = [left, right].map(|share| rect.max.y - share * self.tile_size);
            visit(&Piece {
                top,
                ..Piece::of_rect(rect, Material::Solid)
            });
        }
        if tile.has(Tile::LADDER) && !self.tile((cell.x, cell.y - 1)).has(Tile::LADDER) {
            visit(&Piece::of_rect(rect, Material::Ladder).ladder_top());
        }
    }

    pub(super) fn other_pieces(&self, area: Rect, visit: &mut dyn FnMut(&Piece)) {
        let near = grown(area, SKIN);
        if !self.blocks.is_empty() {
            for block in self.blocks_over(area) {
                let pieces = self.blocks[block].iter().map(|(_, piece)| piece);
                pieces
                    .filter(|piece| piece.bounds().overlaps(near))
                    .for_each(&mut *visit);
            }
        }
        let Point {
            x: right,
            y: bottom,
        } = self.bounds.max;
        let walls = [
            (self.edges.left, (-FAR, -FAR), (0.0, FAR)),
            (self.edges.right, (right, -FAR), (FAR, FAR)),
            (self.edges.top, (-FAR, -FAR), (FAR, 0.0)),
            (self.edges.bottom, (-FAR, bottom), (FAR, FAR)),
        ];
        for (edge, min, max) in walls {
            let wall = Rect {
                min: min.into(),
                max: max.into(),
            };
            if edge == Edge::Wall && wall.overlaps(near) {
                visit(&Piece::of_rect(wall, Material::Solid));
            }
        }
    }

    /// The springs and doors that reach into an area, from left to right.
    pub(crate) fn fixtures_near(&self, area: Rect) -> Vec<(ShapeId, Piece)> {
        let mut found = Vec::new();
        self.shapes_near(area, |id, piece| {
            if matches!(
                piece.material,
                Material::Spring { .. } | Material::Door { .. }
            ) {
                found.push((id, *piece));
            }
        });
        tiny_sort::stable::sort_by(&mut found, |(_, a), (_, b)| {
            a.left
                .total_cmp(&b.left)
                .then(a.top[0].total_cmp(&b.top[0]))
        });
        found
    }
}
