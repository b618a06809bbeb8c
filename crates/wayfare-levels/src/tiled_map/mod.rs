//! Tiled maps, as TMX or JSON.
//!
//! Every file takes the same road. JSON is first respelt as TMX. The TMX is screened: held to the
//! limits, with its tile data decoded and set aside. The `tiled` crate then resolves tilesets,
//! templates, objects and properties, and its map becomes a [`Room`].

mod data;
mod json;
mod loading;
mod objects;
mod screen;
mod tiles;

use std::path::Path;
use std::sync::Arc;

use tiled::LayerType;
use wayfare::Point;

use crate::drawing::{Layer, Palette, Patch, Room};
use crate::error::{Error, Result};
use crate::files::Source;
use crate::limits::Usage;
use tiles::Tiles;

pub(crate) fn read(text: String, file: &Path, source: Source) -> Result<Room> {
    let (map, aside, usage) = loading::load(text, file, source)?;
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(Error::malformed("the map's tiles have no size"));
    }
    let grid = Point::new(map.tile_width as f32, map.tile_height as f32);
    let mut reader = Layers {
        tiles: Tiles::new(&map, aside.first_ids, grid),
        patches: aside.patches.into_iter(),
        usage,
        grid,
        layers: Vec::new(),
    };
    reader.add(map.layers(), None)?;
    let size = Point::new(map.width as f32 * grid.x, map.height as f32 * grid.y);
    Ok(Room {
        name: String::new(),
        size: (!aside.infinite).then_some(size),
        grid,
        layers: reader.layers,
    })
}

/// Flattens a map's tree of layers.
struct Layers<'map> {
    tiles: Tiles<'map>,
    /// The data of each tile layer, in the file's order.
    patches: std::vec::IntoIter<Vec<Patch>>,
    usage: Usage,
    grid: Point,
    layers: Vec<Layer>,
}

impl<'map> Layers<'map> {
    fn add(
        &mut self,
        sources: impl Iterator<Item = tiled::Layer<'map>>,
        group: Option<Arc<Layer>>,
    ) -> Result<()> {
        let inherited = group.as_ref().map_or(Point::ZERO, |group| group.offset);
        for source in sources {
            let mut layer = Layer {
                name: source.name.clone(),
                group: group.clone(),
                properties: objects::properties(&source.properties),
                offset: inherited + Point::new(source.offset_x, source.offset_y),
                grid: self.grid,
                ..Layer::default()
            };
            // A layer's path repeats the names of its groups.
            self.usage
                .bytes
                .spend(layer.lineage().map(|layer| layer.name.len()).sum())?;
            match source.layer_type() {
                LayerType::Group(members) => {
                    self.add(members.layers(), Some(Arc::new(layer)))?;
                    continue;
                }
                LayerType::Image(_) => continue,
                LayerType::Tiles(_) => self.fill(&mut layer)?,
                LayerType::Objects(members) => {
                    layer.things.reserve_exact(members.objects().len());
                    for object in members.objects() {
                        layer.add_object(objects::thing(&object, &mut self.tiles));
                    }
                }
            }
            // Inherited properties are not copied, but they are read for each thing that has them.
            let lists = layer
                .things
                .iter()
                .flat_map(|thing| thing.properties(&layer));
            self.usage
                .bytes
                .spend(lists.fold(0, |sum, list| (4 * list.iter().len()).saturating_add(sum)))?;
            self.layers.push(layer);
        }
        Ok(())
    }

    fn fill(&mut self, layer: &mut Layer) -> Result<()> {
        let mut palette = Palette::default();
        layer.patches = self.patches.next().unwrap_or_default();
        for patch in &mut layer.patches {
            palette.renumber(patch, &mut self.usage.parts, |id| self.tiles.thing(id))?;
        }
        layer.things = palette.things;
        Ok(())
    }
}
