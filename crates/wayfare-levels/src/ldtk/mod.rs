//! LDtk projects, and their separate level files.

mod schema;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use wayfare::{Cell, Point};

use crate::drawing::{
    Form, Frame, Label, Layer, Palette, Patch, Properties, Role, Room, Thing, Value,
};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Source};
use crate::limits::{self, Usage};

/// The grid of a level file that is opened without its project and has no layers.
const USUAL_GRID: u32 = 16;

/// Reads a project. `version` is its `jsonVersion`.
pub(crate) fn read_project(
    text: &str,
    version: &str,
    file: &Path,
    source: Source,
) -> Result<Vec<Room>> {
    let mut numbers = version.split('.').map(str::parse::<u32>);
    if !matches!(
        (numbers.next(), numbers.next()),
        (Some(Ok(0)), Some(Ok(9..))) | (Some(Ok(1)), _)
    ) {
        let cause = format!("LDtk {version} is not covered: save the project with 0.9 to 1.5");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let project: schema::Project = files::from_json(text)?;
    let mut reader = Reader::new(project.defs, project.default_grid_size)?;
    reader.usage.bytes.spend(text.len())?;

    let mut rooms = Vec::new();
    let several = project.worlds.len() > 1;
    let worlds = project.worlds.into_iter().map(|world| {
        let prefix = if several {
            world.identifier + "/"
        } else {
            String::new()
        };
        (prefix, world.levels)
    });
    for (prefix, levels) in std::iter::once((String::new(), project.levels)).chain(worlds) {
        for level in levels {
            let mut room = match &level.external_rel_path {
                Some(path) if level.layer_instances.is_none() => {
                    let path = file.with_file_name("").join(path);
                    let text = source.read(&path, limits::MAX_PROJECT_BYTES)?;
                    reader
                        .level_file(&text)
                        .map_err(|error| error.in_file(&path))?
                }
                _ => reader.room(level)?,
            };
            reader.usage.bytes.spend(prefix.len())?;
            room.name.insert_str(0, &prefix);
            rooms.push(room);
        }
    }
    if rooms.is_empty() {
        return Err(Error::malformed("the project has no levels"));
    }
    Ok(rooms)
}

/// Reads a level file alone. The names of its IntGrid values and its tile tags are in its project.
pub(crate) fn read_level(text: &str) -> Result<Room> {
    Reader::new(schema::Definitions::default(), USUAL_GRID)?.level_file(text)
}

struct Reader {
    usage: Usage,
    grid: u32,
    /// By layer definition and number.
    value_names: HashMap<(i64, u32), Arc<str>>,
    tileset_names: HashMap<i64, Arc<str>>,
    /// By tileset and tile.
    tags: HashMap<(i64, u32), Vec<Arc<str>>>,
}

impl Reader {
    fn new(definitions: schema::Definitions, grid: u32) -> Result<Self> {
        let mut reader = Self {
            usage: Usage::new(),
            grid,
            value_names: HashMap::new(),
            tileset_names: HashMap::new(),
            tags: HashMap::new(),
        };
        for layer in definitions.layers {
            reader.usage.parts.spend(layer.int_grid_values.len())?;
            let named = layer
                .int_grid_values
                .into_iter()
                .filter_map(|value| Some(((layer.uid, value.value), value.identifier?.into())));
            reader.value_names.extend(named);
        }
        for tileset in definitions.tilesets {
            reader
                .tileset_names
                .insert(tileset.uid, tileset.identifier.into());
            for tag in tileset.enum_tags {
                reader.usage.parts.spend(tag.tile_ids.len())?;
                let name: Arc<str> = tag.enum_value_id.into();
                for id in tag.tile_ids {
                    reader
                        .tags
                        .entry((tileset.uid, id))
                        .or_default()
                        .push(name.clone());
                }
            }
        }
        Ok(reader)
    }

    fn level_file(&mut self, text: &str) -> Result<Room> {
        self.usage.bytes.spend(text.len())?;
        self.room(files::from_json(text)?)
    }

    fn room(&mut self, level: schema::Level) -> Result<Room> {
        let sources = level.layer_instances.unwrap_or_default();
        self.usage.parts.spend(1 + sources.len())?;
        let layers = sources.into_iter().map(|source| {
            let name = source.identifier.clone();
            let layer = self
                .layer(source)
                .map_err(|error| error.within("layer", &name));
            layer.map_err(|error| error.within("level", &level.identifier))
        });
        Ok(Room {
            layers: layers.collect::<Result<_>>()?,
            name: level.identifier,
            size: Some(Point::new(level.px_wid as f32, level.px_hei as f32)),
            grid: square(self.grid)?,
        })
    }

    fn layer(&mut self, mut source: schema::Layer) -> Result<Layer> {
        let mut layer = Layer {
            name: std::mem::take(&mut source.identifier),
            offset: Point::new(source.offset_x, source.offset_y),
            grid: square(source.grid_size)?,
            ..Layer::default()
        };
        if source.kind == "IntGrid" {
            self.values(&mut source, &mut layer)?;
        }
        self.tiles(&source, &mut layer)?;
        for entity in source.entity_instances {
            let parts = 1 + entity.tags.len() + entity.field_instances.len();
            self.usage.parts.spend(parts)?;
            layer.add_object(thing(entity));
        }
        Ok(layer)
    }

    fn values(&mut self, source: &mut schema::Layer, layer: &mut Layer) -> Result<()> {
        let count = self.usage.block(source.columns, source.rows)?;
        let found = source.int_grid_csv.len();
        if found != count {
            let cause = format!("there are {found} IntGrid values for {count} cells");
            return Err(Error::malformed(cause));
        }
        let mut patch = Patch {
            corner: Cell::default(),
            width: source.columns,
            cells: std::mem::take(&mut source.int_grid_csv),
        };
        let mut palette = Palette::default();
        palette.renumber(&mut patch, &mut self.usage.parts, |number| {
            let name = source
                .layer_def_uid
                .and_then(|uid| self.value_names.get(&(uid, number)));
            let label = Label {
                value: Some((number, name.cloned())),
                size: layer.grid,
                ..Label::default()
            };
            Thing::tile(Arc::new(label), Frame::IDENTITY, Role::Tile)
        })?;
        layer.patches.push(patch);
        layer.things = palette.things;
        Ok(())
    }

    fn tiles(&mut self, source: &schema::Layer, layer: &mut Layer) -> Result<()> {
        let tileset = source.tileset.unwrap_or(-1);
        let name = self
            .tileset_names
            .get(&tileset)
            .cloned()
            .unwrap_or_default();
        let role = if source.kind == "IntGrid" {
            Role::Trim
        } else {
            Role::Tile
        };
        let (mut palette, first) = (Palette::default(), layer.things.len() as u32);
        let mut tags_copied = 0;
        for tile in source.grid_tiles.iter().chain(&source.auto_layer_tiles) {
            let number = tile.id << 2 | u32::from(tile.flips & 3);
            let place = palette.place(number, 1, &mut self.usage.parts, |_| {
                let label = Label {
                    tile: Some((name.clone(), tile.id)),
                    tags: self
                        .tags
                        .get(&(tileset, tile.id))
                        .cloned()
                        .unwrap_or_default(),
                    size: layer.grid,
                    ..Label::default()
                };
                tags_copied = label.tags.len();
                let frame =
                    Frame::IDENTITY.flipped(layer.grid, tile.flips & 1 != 0, tile.flips & 2 != 0);
                Thing::tile(Arc::new(label), frame, role)
            })?;
            self.usage.parts.spend(std::mem::take(&mut tags_copied))?;
            layer.loose.push((tile.px.into(), first + place));
        }
        layer.things.extend(palette.things);
        Ok(())
    }
}

fn square(side: u32) -> Result<Point> {
    match side {
        0 => Err(Error::malformed("the grid has no size")),
        _ => Ok(Point::new(side as f32, side as f32)),
    }
}

fn thing(entity: schema::Entity) -> Thing {
    let (place, pivot) = (Point::from(entity.px), Point::from(entity.pivot));
    let size = Point::new(entity.width, entity.height);
    // Lists, points and references have no use in a rule.
    let fields = entity.field_instances.into_iter().filter_map(|field| {
        let value = match field.value.get() {
            raw if raw.starts_with(['[', '{', 'n']) => return None,
            raw => Value::parse(
                serde_json::from_str::<String>(raw)
                    .as_deref()
                    .unwrap_or(raw),
            ),
        };
        Some((field.identifier, value))
    });
    let label = Label {
        name: entity.identifier.clone(),
        class: entity.identifier,
        tags: entity.tags.into_iter().map(Arc::from).collect(),
        properties: Properties::new(fields.collect()),
        form: Form::Rectangle,
        size,
        ..Label::default()
    };
    // A pivot on the far edge belongs to the cell inside that edge, as in the editor.
    let inward = |share: f32| if share == 1.0 { 0.5 } else { 0.0 };
    Thing {
        label: Arc::new(label),
        tile: None,
        frame: Frame::IDENTITY.shifted(place - Point::new(size.x * pivot.x, size.y * pivot.y)),
        role: Role::Entity(place - Point::new(inward(pivot.x), inward(pivot.y))),
        count: 1,
    }
}
