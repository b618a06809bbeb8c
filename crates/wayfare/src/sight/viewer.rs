use std::fmt;

use super::fan::{Fan, Layer};
use super::shadows::{Beam, cast};
use crate::{Cell, Direction, Grid};

/// The memory for a field of view. Keep one, and looking again allocates nothing.
///
/// Time and memory follow the radius, not the map.
///
/// ```
/// use wayfare::Grid;
/// use wayfare::sight::Viewer;
///
/// let grid = Grid::from_fn(30, 30, |cell| cell != (12, 10).into())?;
/// let mut viewer = Viewer::new();
/// let visible = viewer.look(&grid, (10, 10), 8);
///
/// assert!(visible.sees((12, 10))); // the pillar
/// assert!(!visible.sees((15, 10))); // behind it
/// assert!(!visible.sees((10, 19))); // too far
/// # Ok::<(), wayfare::GridError>(())
/// ```
#[derive(Clone)]
pub struct Viewer {
    eye: Cell,
    radius: i32,
    /// Clockwise from north.
    fans: [Fan; 4],
    beams: Vec<Beam>,
    /// The furthest column within the radius at each depth.
    half_widths: Vec<i32>,
}

/// What a [`Viewer`] found. It borrows the grid, so it cannot outlive an edit.
#[derive(Clone, Copy)]
pub struct Visible<'a> {
    viewer: &'a Viewer,
    grid: &'a Grid,
}

impl Viewer {
    /// A viewer that has not looked yet.
    pub fn new() -> Self {
        Self {
            eye: Cell::default(),
            radius: 0,
            fans: Direction::STRAIGHT.map(Fan::new),
            beams: Vec::new(),
            half_widths: Vec::new(),
        }
    }

    /// Looks all round from a cell, as far as the cells whose centres are `radius` away in a
    /// straight line. `u32::MAX` means no limit. From off the map, nothing is seen.
    pub fn look<'a>(
        &'a mut self,
        grid: &'a Grid,
        eye: impl Into<Cell>,
        radius: u32,
    ) -> Visible<'a> {
        self.eye = eye.into();
        if grid.contains(self.eye) {
            self.set_radius(radius.min(grid.width() + grid.height()) as i32);
            for fan in &mut self.fans {
                cast(
                    fan,
                    &mut self.beams,
                    grid,
                    self.eye,
                    &self.half_widths,
                    self.radius,
                );
            }
        } else {
            self.fans.iter_mut().for_each(|fan| fan.reset(0, 1, 0));
        }
        Visible { viewer: self, grid }
    }

    fn set_radius(&mut self, radius: i32) {
        if radius == self.radius {
            return;
        }
        self.radius = radius;
        let mut half_width = radius;
        self.half_widths.clear();
        self.half_widths.extend((0..=radius).map(|depth| {
            while !within(Cell::new(half_width, depth), radius) {
                half_width -= 1;
            }
            half_width
        }));
    }
}

#[inline]
fn within(offset: Cell, radius: i32) -> bool {
    offset.distance_squared(Cell::default()) <= (radius as u64).pow(2)
}

impl<'a> Visible<'a> {
    /// Whether a cell is within the radius and in line of sight, as [`Grid::sees`] has it. If so,
    /// a view from that cell sees this one.
    #[inline]
    pub fn sees(&self, cell: impl Into<Cell>) -> bool {
        self.holds(Layer::Seen, cell.into())
    }

    /// Whether to draw a cell: it is seen, or it is opaque and light falls on a part of it. The
    /// walls of a room or corridor are all shown, though they hide each other's centres.
    #[inline]
    pub fn shows(&self, cell: impl Into<Cell>) -> bool {
        self.holds(Layer::Shown, cell.into())
    }

    /// Every cell for which [`Visible::sees`] holds, once each.
    pub fn seen(self) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        self.cells(Layer::Seen)
    }

    /// Every cell for which [`Visible::shows`] holds, once each.
    pub fn shown(self) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        self.cells(Layer::Shown)
    }

    #[inline]
    fn holds(&self, layer: Layer, cell: Cell) -> bool {
        let Viewer {
            eye, radius, fans, ..
        } = self.viewer;
        let offset = cell - *eye;
        if !(self.grid.contains(cell) && self.grid.contains(*eye) && within(offset, *radius)) {
            return false;
        }
        let [north, east, south, west] = fans;
        let Cell { x, y } = offset;
        if x.abs() > y.abs() {
            (if x > 0 { east } else { west }).contains(layer, x.abs(), y)
        } else {
            y == 0 || (if y > 0 { south } else { north }).contains(layer, y.abs(), x)
        }
    }

    #[inline]
    fn cells(self, layer: Layer) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        let eye = self.viewer.eye;
        let offsets = (self.viewer.fans.iter()).flat_map(move |fan| fan.offsets(layer));
        let own = self.grid.contains(eye).then_some(eye);
        own.into_iter()
            .chain(offsets.map(move |offset| eye + offset))
    }
}

impl Default for Viewer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Viewer")
            .field("eye", &self.eye)
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Visible<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Visible").field(self.viewer).finish()
    }
}
