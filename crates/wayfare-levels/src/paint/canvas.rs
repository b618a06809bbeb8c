//! Lays things over a level: as whole tiles where they fit the grid, and as shapes where not.

use std::collections::BTreeMap;

use wayfare::{Cell, Point, Rect};

use super::extent::check_near;
use super::{Subject, cover};
use crate::drawing::{Frame, Label, Outline, bounds};
use crate::error::{Error, Result};
use crate::limits::{self, Meter};
use crate::{Kind, Level, Shape, Square};

/// Half a cell, less what rounding may lose.
const HALF: f32 = 0.499;
/// What anything that takes memory counts for, against [`limits::MAX_PAINT`].
const HEAVY_STEP: usize = 32;

pub(crate) struct Canvas<'a> {
    level: &'a mut Level,
    /// From the editor's pixels to the level's, in which cells are square.
    to_pixels: Frame,
    /// From the editor's pixels to the level's cells.
    to_cells: Frame,
    /// How much of some cells is covered so far, where that is less than half.
    partial: BTreeMap<(usize, Square), f32>,
    work: Meter,
    corners: Meter,
}

/// From the editor's pixels to the level's own space, in which a cell is a square of this side.
pub(super) fn frame_for(level: &Level, side: f32) -> Frame {
    let grid = Point::new(level.tile_size, level.tile_height);
    let origin = Point::new(
        level.origin.x as f32 * grid.x,
        level.origin.y as f32 * grid.y,
    );
    Frame::IDENTITY
        .shifted(-origin)
        .resized(grid, Point::new(side, side))
}

impl<'a> Canvas<'a> {
    pub fn new(level: &'a mut Level) -> Self {
        Self {
            to_pixels: frame_for(level, level.tile_size),
            to_cells: frame_for(level, 1.0),
            level,
            partial: BTreeMap::new(),
            work: Meter::new(limits::MAX_PAINT, "steps in laying shapes over cells"),
            corners: Meter::new(limits::MAX_CORNERS, "corners in a level's shapes"),
        }
    }

    /// Paints a figure, which `frame` puts in place in the editor's pixels.
    pub fn put(&mut self, subject: &Subject, figure: &Label, frame: Frame) -> Result<()> {
        let outlines = subject.outlines(figure, frame);
        let painted = outlines.and_then(|outlines| self.add(subject, outlines));
        painted.map_err(|error| error.near(frame.apply(Point::ZERO)))
    }

    /// Paints a box in the editor's pixels.
    pub fn put_box(&mut self, subject: &Subject, area: Rect) -> Result<()> {
        let (min, max) = (self.to_cells.apply(area.min), self.to_cells.apply(area.max));
        if self.fill(subject, cover::whole_box(Rect { min, max }))? {
            return Ok(());
        }
        let painted = self.add(subject, vec![Outline::rectangle(area)]);
        painted.map_err(|error| error.near(area.min))
    }

    /// Ends an object or a layer of tiles: what follows does not add to its cover.
    pub fn forget_partial_cover(&mut self) {
        self.partial.clear();
    }

    fn add(&mut self, subject: &Subject, outlines: Vec<Outline>) -> Result<()> {
        let rule = subject.rule;
        for outline in &outlines {
            self.work.spend(HEAVY_STEP + outline.points.len())?;
            outline.points.iter().copied().try_for_each(check_near)?;
        }
        if rule.track.is_some() {
            return self.add_mover(subject, &outlines);
        }
        for outline in outlines
            .into_iter()
            .filter(|outline| outline.points.len() > 1)
        {
            let in_cells = outline.through(self.to_cells);
            if self.fill(subject, cover::whole_cells(&in_cells))? {
                continue;
            }
            // Flips and shapes decide which way a slope leans, whatever its rule called it.
            let (material, shown) = match rule.kind() {
                Kind::Slope | Kind::SlopeUp | Kind::SlopeDown => {
                    (Kind::Solid, cover::lean(&in_cells.points))
                }
                kind => (kind, kind),
            };
            match cover::whole_slope(&in_cells).filter(|_| material == Kind::Solid) {
                Some((cell, slope)) => {
                    self.fill_box(cell, cell + Cell::new(1, 1), rule.square(slope))?
                }
                None if material == Kind::Empty => {}
                None => self.add_shape(subject, material, outline)?,
            }
            self.cover(&in_cells, rule.square(shown), rule.square(material))?;
        }
        Ok(())
    }

    /// Paints a box of whole cells as tiles, and says whether tiles can stand for it.
    fn fill(&mut self, subject: &Subject, cells: Option<(Cell, Cell)>) -> Result<bool> {
        let Some((first, end)) = cells else {
            return Ok(false);
        };
        let kind = match subject.rule.kind() {
            Kind::Spring | Kind::MovingPlatform => return Ok(false),
            // Each row of tiles would be a foothold, where the box is only one.
            Kind::OneWay | Kind::Rope if (end - first).y > 1 => return Ok(false),
            Kind::Slope | Kind::SlopeUp | Kind::SlopeDown => Kind::Solid,
            kind => kind,
        };
        self.fill_box(first, end, subject.rule.square(kind))?;
        Ok(true)
    }

    fn fill_box(&mut self, first: Cell, end: Cell, square: Square) -> Result<()> {
        let within = |from: i32, to: i32, count: u32| {
            from.clamp(0, count as i32) as usize..to.clamp(0, count as i32) as usize
        };
        let columns = within(first.x, end.x, self.level.width);
        for y in within(first.y, end.y, self.level.height) {
            self.work.spend(columns.len().max(1))?;
            let row = &mut self.level.tiles[y * self.level.width as usize..];
            for tile in &mut row[columns.clone()] {
                *tile = tile.with(square);
            }
        }
        Ok(())
    }

    /// Counts an outline for each cell that it half covers: as `whole` where it fills the cell.
    fn cover(&mut self, outline: &Outline, part: Square, whole: Square) -> Result<()> {
        if part == Square::EMPTY {
            return Ok(());
        }
        let (level, partial, work) = (&mut *self.level, &mut self.partial, &mut self.work);
        level.covers.resize(level.tiles.len(), Square::EMPTY);
        let size = Cell::new(level.width as i32, level.height as i32);
        cover::shares(outline, size, |cell, mut share, effort| {
            work.spend(effort)?;
            let index = cell.y as usize * level.width as usize + cell.x as usize;
            if share > 0.0 && share < HALF {
                work.spend(HEAVY_STEP)?;
                let total = partial.entry((index, part)).or_default();
                *total += share;
                share = *total;
            }
            if share >= HALF {
                let square = if share >= 2.0 * HALF { whole } else { part };
                level.covers[index] = level.covers[index].with(square);
            }
            Ok(())
        })
    }

    fn add_shape(&mut self, subject: &Subject, kind: Kind, outline: Outline) -> Result<()> {
        self.corners.spend(outline.points.len())?;
        let speed = subject.number(&subject.rule.speed)?;
        if kind == Kind::Spring && !(speed > 0.0 && speed.is_finite()) {
            return Err(Error::malformed(format!(
                "a spring's speed must be above 0, not {speed}"
            )));
        }
        let Outline { points, closed } = outline.through(self.to_pixels);
        let closed = closed && points.len() > 2;
        self.level.shapes.push(Shape {
            kind,
            points,
            closed,
            speed,
        });
        Ok(())
    }

    fn add_mover(&mut self, subject: &Subject, outlines: &[Outline]) -> Result<()> {
        let boxes = outlines
            .iter()
            .map(|outline| bounds(&outline.through(self.to_pixels).points));
        let (Some(area), Some(track)) = (boxes.reduce(Rect::union), &subject.rule.track) else {
            return Ok(());
        };
        self.corners.spend(HEAVY_STEP)?;
        let bottom = self.level.height as f32 * self.level.tile_size;
        let mover = subject.mover(track, area, self.to_pixels.apply(Point::ZERO), bottom)?;
        self.level.movers.push(mover);
        Ok(())
    }
}
