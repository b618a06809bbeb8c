//! What an editor's file holds, in one form for Tiled and LDtk, before rules give it meaning.

mod geometry;
mod label;
mod palette;

use std::sync::Arc;

use wayfare::{Cell, Point, Rect};

pub(crate) use geometry::{Frame, Outline, bounds, corners};
pub use label::{Form, Value};
pub(crate) use label::{Label, Properties};
pub(crate) use palette::Palette;

/// One level of a file. All lengths are the editor's pixels.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// `World/Level` in a project of several worlds, and empty in a Tiled map.
    pub name: String,
    /// `None` in an infinite map, which is as large as its contents.
    pub size: Option<Point>,
    /// The size of a cell, where no layer has another.
    pub grid: Point,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub name: String,
    /// The group that it is in, which is a layer with nothing on it.
    pub group: Option<Arc<Layer>>,
    pub properties: Properties,
    /// Its own offset and its groups' together.
    pub offset: Point,
    pub grid: Point,
    /// Each different tile on the layer, or each object.
    pub things: Vec<Thing>,
    pub patches: Vec<Patch>,
    /// Things that are placed one at a time: where, and which.
    pub loose: Vec<(Point, u32)>,
}

/// A block of a layer's cells.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub corner: Cell,
    pub width: u32,
    /// Row by row: 0 for an empty cell, or else a number that the [`Palette`] gives meaning.
    pub cells: Vec<u32>,
}

/// A tile, an IntGrid value or an object: what one rule decides about.
#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub label: Arc<Label>,
    /// The tile that an object shows. It gives the object its shape and whatever else it lacks.
    pub tile: Option<Arc<Label>>,
    /// From the figure's own pixels to an offset from the place where the thing is put.
    pub frame: Frame,
    pub role: Role,
    /// How often it is placed.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Tile,
    /// A tile that LDtk paints over an IntGrid layer. It may stray outside the layer's values, so
    /// only rules that ask for tiles match it.
    Trim,
    Object,
    /// An LDtk entity, with the point that the editor places it by.
    Entity(Point),
}

impl Layer {
    /// This layer, then each group that it lies in.
    pub fn lineage(&self) -> impl Iterator<Item = &Layer> {
        std::iter::successors(Some(self), |layer| layer.group.as_deref())
    }

    /// Its name after those of its groups, as in `Cave/Walls`.
    pub fn path(&self) -> String {
        let mut names: Vec<_> = self.lineage().map(|layer| layer.name.as_str()).collect();
        names.reverse();
        names.join("/")
    }

    /// Adds a thing that occurs once, at the place that its frame gives.
    pub fn add_object(&mut self, thing: Thing) {
        self.loose.push((Point::ZERO, self.things.len() as u32));
        self.things.push(thing);
    }

    /// Where each thing is put, in the room's pixels, with its place in `things`.
    pub fn placed(&self) -> impl Iterator<Item = (Point, usize)> {
        let rows = self.patches.iter().flat_map(Patch::rows);
        let tiles = rows.flat_map(move |(first, row)| {
            (0..).zip(row).filter_map(move |(x, &number)| {
                let index = number.checked_sub(1)?;
                Some((self.run(first + Cell::new(x, 0), 1).min, index))
            })
        });
        let loose = (self.loose.iter()).map(|&(place, index)| (self.offset + place, index));
        tiles
            .chain(loose)
            .map(|(place, index)| (place, index as usize))
    }

    /// The box of a run of cells in a row, in the room's pixels.
    pub fn run(&self, first: Cell, length: usize) -> Rect {
        Rect::new(
            self.offset.x + first.x as f32 * self.grid.x,
            self.offset.y + first.y as f32 * self.grid.y,
            length as f32 * self.grid.x,
            self.grid.y,
        )
    }
}

impl Patch {
    /// Each row, with its first cell.
    pub fn rows(&self) -> impl Iterator<Item = (Cell, &[u32])> {
        let rows = self.cells.chunks(self.width.max(1) as usize).enumerate();
        rows.map(|(y, row)| (self.corner + Cell::new(0, y as i32), row))
    }
}

impl Thing {
    pub fn tile(label: Arc<Label>, frame: Frame, role: Role) -> Self {
        Self {
            label,
            tile: None,
            frame,
            role,
            count: 0,
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.role, Role::Object | Role::Entity(_))
    }

    /// The label that gives it its size and outlines.
    pub fn figure(&self) -> &Label {
        self.tile.as_deref().unwrap_or(&self.label)
    }

    pub fn class(&self) -> &str {
        match self.label.class.as_str() {
            "" => &self.figure().class,
            class => class,
        }
    }

    /// Its own properties, then those that it inherits. The first of a name counts.
    pub fn properties<'a>(
        &'a self,
        layer: &'a Layer,
    ) -> impl Iterator<Item = &'a Properties> + use<'a> {
        let labels = std::iter::once(&self.label).chain(&self.tile);
        let own = labels.map(|label| &label.properties);
        own.chain(layer.lineage().map(|layer| &layer.properties))
    }

    pub fn property<'a>(&'a self, layer: &'a Layer, name: &str) -> Option<&'a Value> {
        self.properties(layer).find_map(|list| list.get(name))
    }

    /// The box around it as the editor shows it, from the place where it is put.
    pub fn bounds(&self) -> Rect {
        let figure = self.figure();
        let own = match (figure.form, figure.outlines.first()) {
            (Form::Polygon | Form::Polyline, Some(outline)) => bounds(&outline.points),
            _ => figure.area(),
        };
        bounds(&corners(own).map(|corner| self.frame.apply(corner)))
    }
}
