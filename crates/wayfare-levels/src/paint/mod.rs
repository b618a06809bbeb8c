//! Makes a level of a room, by painting each tile and object as the rules say.

mod canvas;
mod cover;
mod extent;
mod markers;
mod subject;

use wayfare::{Cell, Point};

pub(crate) use canvas::Canvas;
pub(crate) use subject::Subject;

use crate::drawing::{Layer, Room};
use crate::error::Result;
use crate::{Level, Rule, Rules};

/// A layer, with the rule that decides about each of its things.
struct Ruled<'a> {
    layer: &'a Layer,
    rules: Vec<Option<&'a Rule>>,
}

/// How a tile is painted. Neighbours with equal strokes that fill their cells are painted as one,
/// which is quicker and leaves no seams.
#[derive(PartialEq)]
enum Stroke {
    None,
    /// Under this rule; and for this tile alone, if the rule reads its properties.
    Whole(*const Rule, Option<usize>),
    Shaped(usize),
}

pub(crate) fn level(room: &Room, rules: &Rules) -> Result<Level> {
    let layers: Vec<_> = room
        .layers
        .iter()
        .map(|layer| Ruled::new(layer, rules))
        .collect();
    let grid = match rules.cell_size {
        Some(side) => Point::new(side, side),
        None => extent::grid(&layers).unwrap_or(room.grid),
    };
    let (origin, width, height) = extent::cells(room, grid)?;
    let mut level = Level::empty(width, height, grid.x, rules.edges);
    (level.origin, level.tile_height) = (origin, grid.y);

    let mut canvas = Canvas::new(&mut level);
    for ruled in layers
        .iter()
        .filter(|ruled| ruled.rules.iter().any(Option::is_some))
    {
        let painted = ruled.paint(&mut canvas);
        painted.map_err(|error| error.within("layer", &ruled.layer.name))?;
    }
    markers::add(&mut level, &layers)?;
    Ok(level)
}

impl<'a> Ruled<'a> {
    fn new(layer: &'a Layer, rules: &'a Rules) -> Self {
        let rules = layer
            .things
            .iter()
            .map(|thing| rules.deciding(layer, thing))
            .collect();
        Self { layer, rules }
    }

    fn subject(&self, index: usize) -> Option<Subject<'a>> {
        Some(Subject::of(
            self.rules[index]?,
            self.layer,
            &self.layer.things[index],
        ))
    }

    fn paint(&self, canvas: &mut Canvas) -> Result<()> {
        if !self.layer.patches.is_empty() {
            self.paint_patches(canvas)?;
        }
        for &(place, index) in &self.layer.loose {
            self.put(canvas, index as usize, self.layer.offset + place)?;
            if self.layer.things[index as usize].is_object() {
                canvas.forget_partial_cover();
            }
        }
        canvas.forget_partial_cover();
        Ok(())
    }

    fn paint_patches(&self, canvas: &mut Canvas) -> Result<()> {
        let layer = self.layer;
        let strokes = (0..self.rules.len()).map(|index| self.stroke(index));
        let strokes: Vec<_> = std::iter::once(Stroke::None).chain(strokes).collect();
        let alike = |&a: &u32, &b: &u32| a == b || strokes[a as usize] == strokes[b as usize];
        for (mut cell, row) in layer.patches.iter().flat_map(|patch| patch.rows()) {
            for run in row.chunk_by(alike) {
                let number = run[0] as usize;
                match strokes[number] {
                    Stroke::None => {}
                    Stroke::Shaped(index) => (0..run.len() as i32).try_for_each(|step| {
                        self.put(canvas, index, layer.run(cell + Cell::new(step, 0), 1).min)
                    })?,
                    Stroke::Whole(..) => {
                        let subject = self
                            .subject(number - 1)
                            .expect("only a rule makes a stroke");
                        canvas.put_box(&subject, layer.run(cell, run.len()))?;
                    }
                }
                cell = cell + Cell::new(run.len() as i32, 0);
            }
        }
        Ok(())
    }

    fn put(&self, canvas: &mut Canvas, index: usize, place: Point) -> Result<()> {
        let thing = &self.layer.things[index];
        self.subject(index).map_or(Ok(()), |subject| {
            canvas.put(&subject, thing.figure(), thing.frame.shifted(place))
        })
    }

    fn stroke(&self, index: usize) -> Stroke {
        let (Some(subject), thing) = (self.subject(index), &self.layer.things[index]) else {
            return Stroke::None;
        };
        let in_cells = thing.frame.resized(self.layer.grid, Point::new(1.0, 1.0));
        let its_cell = Some((Cell::new(0, 0), Cell::new(1, 1)));
        match subject.outlines(thing.figure(), in_cells).as_deref() {
            Ok([outline]) if cover::whole_cells(outline) == its_cell => {
                Stroke::Whole(subject.rule, subject.reads_properties().then_some(index))
            }
            _ => Stroke::Shaped(index),
        }
    }
}
