//! Respells Tiled's JSON as its TMX, so that one reader gives both their meaning.
//!
//! Values stay as raw text until they are wanted: a tree of them would be many times the file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quick_xml::escape::escape;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::{files, limits};

#[derive(Default, Deserialize)]
#[serde(transparent)]
struct Node<'a>(#[serde(borrow)] BTreeMap<Cow<'a, str>, &'a RawValue>);

/// A map, tileset or template as TMX.
pub(super) fn to_tmx(text: &str) -> Result<String> {
    // These bound the size of the lists and tables below. No part needs more than a few of either.
    let count = |mark| text.bytes().filter(|&byte| byte == mark).count();
    limits::check(count(b'{'), 2 * limits::MAX_PARTS, "JSON objects")?;
    limits::check(count(b':'), 8 * limits::MAX_PARTS, "JSON keys")?;

    let root: Node = files::from_json(text)?;
    let mut tmx = Tmx(String::new());
    if root.has("layers") {
        tmx.map(&root)?;
    } else if root.has("object") {
        tmx.template(&root)?;
    } else {
        tmx.tileset(&root)?;
    }
    Ok(tmx.0)
}

impl<'a> Node<'a> {
    fn raw(&self, key: &str) -> Option<&'a str> {
        self.0
            .get(key)
            .map(|raw| raw.get())
            .filter(|&raw| raw != "null")
    }

    fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    fn get<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T> {
        let parsed = self.raw(key).map(serde_json::from_str).transpose();
        let refusal = |_| Error::malformed(format!("{key:?} holds the wrong sort of value"));
        parsed.map(Option::unwrap_or_default).map_err(refusal)
    }

    fn list(&self, key: &str) -> Result<Vec<Self>> {
        self.get(key)
    }

    fn is_table(&self, key: &str) -> bool {
        self.raw(key).is_some_and(|raw| raw.starts_with('{'))
    }

    /// A string's contents, or any other value as it is written.
    fn text(&self, key: &str) -> Result<Option<Cow<'a, str>>> {
        match self.raw(key) {
            Some(raw) if raw.starts_with('"') => Ok(Some(self.get::<String>(key)?.into())),
            raw => Ok(raw.map(Cow::from)),
        }
    }
}

struct Tmx(String);

impl Tmx {
    /// Writes an element whose attributes are those of `keys` that the node has.
    fn element(
        &mut self,
        name: &str,
        node: &Node,
        keys: &str,
        contents: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.0.extend(["<", name]);
        for key in keys.split_whitespace() {
            if let Some(value) = node.text(key)? {
                let attribute = key.strip_prefix("image").unwrap_or(key);
                self.0
                    .extend([" ", attribute, "=\"", &escape(&value), "\""]);
            }
        }
        self.0.push('>');
        contents(self)?;
        self.0.extend(["</", name, ">"]);
        Ok(())
    }

    fn map(&mut self, map: &Node) -> Result<()> {
        let keys = "orientation infinite width height tilewidth tileheight";
        self.element("map", map, keys, |tmx| {
            map.list("tilesets")?
                .iter()
                .try_for_each(|set| tmx.tileset(set))?;
            map.list("layers")?
                .iter()
                .try_for_each(|layer| tmx.layer(layer, 0))
        })
    }

    fn template(&mut self, template: &Node) -> Result<()> {
        self.element("template", template, "", |tmx| {
            if template.has("tileset") {
                tmx.tileset(&template.get("tileset")?)?;
            }
            tmx.object(&template.get("object")?)
        })
    }

    fn tileset(&mut self, tileset: &Node) -> Result<()> {
        let keys =
            "firstgid source name tilewidth tileheight objectalignment tilerendersize fillmode";
        self.element("tileset", tileset, keys, |tmx| {
            if tileset.has("tileoffset") {
                tmx.element("tileoffset", &tileset.get("tileoffset")?, "x y", |_| Ok(()))?;
            }
            if tileset.has("tiles") && !tileset.is_table("tiles") {
                return tileset
                    .list("tiles")?
                    .iter()
                    .try_for_each(|tile| tmx.tile(tile));
            }
            // Before Tiled 1.2, tiles and their properties were two tables with ids for keys.
            let mut tiles: BTreeMap<u32, Node> = tileset.get("tiles")?;
            let tables: BTreeMap<u32, &RawValue> = tileset.get("tileproperties")?;
            for (id, table) in tables {
                tiles
                    .entry(id)
                    .or_default()
                    .0
                    .insert("properties".into(), table);
            }
            tiles.into_iter().try_for_each(|(id, tile)| {
                let id = serde_json::value::to_raw_value(&id).map_err(Error::malformed)?;
                let mut tile: Node = tile;
                tile.0.insert("id".into(), &id);
                tmx.tile(&tile)
            })
        })
    }

    fn tile(&mut self, tile: &Node) -> Result<()> {
        self.element("tile", tile, "id type class x y width height", |tmx| {
            tmx.properties(tile)?;
            tmx.element("image", tile, "imagewidth imageheight", |_| Ok(()))?;
            if tile.has("objectgroup") {
                tmx.objects(&tile.get("objectgroup")?)?;
            }
            Ok(())
        })
    }

    fn layer(&mut self, layer: &Node, depth: usize) -> Result<()> {
        limits::check(depth, limits::MAX_DEPTH, "levels of nesting")?;
        let keys = "name offsetx offsety width height";
        match layer.text("type")?.as_deref() {
            Some("tilelayer") => self.element("layer", layer, keys, |tmx| {
                tmx.properties(layer)?;
                tmx.data(layer)
            }),
            Some("group") => self.element("group", layer, keys, |tmx| {
                tmx.properties(layer)?;
                let members = layer.list("layers")?;
                members
                    .iter()
                    .try_for_each(|member| tmx.layer(member, depth + 1))
            }),
            Some("objectgroup") => self.objects(layer),
            Some("imagelayer") => Ok(()),
            other => Err(Error::malformed(format!(
                "a layer's type cannot be {:?}",
                other.unwrap_or_default()
            ))),
        }
    }

    fn data(&mut self, layer: &Node) -> Result<()> {
        let numbers = |tmx: &mut Self, holder: &Node| {
            let data = holder.text("data")?.unwrap_or_default();
            tmx.0.push_str(&escape(data.trim_matches(['[', ']'])));
            Ok(())
        };
        let encoding = layer.text("encoding")?.unwrap_or("csv".into());
        let compression = layer.text("compression")?.unwrap_or_default();
        self.0.extend(["<data encoding=\"", &escape(&encoding)]);
        self.0
            .extend(["\" compression=\"", &escape(&compression), "\">"]);
        numbers(self, layer)?;
        for chunk in layer.list("chunks")? {
            self.element("chunk", &chunk, "x y width height", |tmx| {
                numbers(tmx, &chunk)
            })?;
        }
        self.0.push_str("</data>");
        Ok(())
    }

    fn objects(&mut self, layer: &Node) -> Result<()> {
        self.element("objectgroup", layer, "name offsetx offsety", |tmx| {
            tmx.properties(layer)?;
            layer
                .list("objects")?
                .iter()
                .try_for_each(|object| tmx.object(object))
        })
    }

    fn object(&mut self, object: &Node) -> Result<()> {
        let keys = "name type class gid template x y width height rotation";
        self.element("object", object, keys, |tmx| {
            for shape in ["ellipse", "capsule", "point", "text"] {
                if object.raw(shape).is_some_and(|raw| raw != "false") {
                    tmx.0.extend(["<", shape, "/>"]);
                }
            }
            for shape in ["polygon", "polyline"]
                .into_iter()
                .filter(|&shape| object.has(shape))
            {
                let pair = |point: &Node| {
                    Ok(format!(
                        "{},{}",
                        point.get::<f64>("x")?,
                        point.get::<f64>("y")?
                    ))
                };
                let pairs: Vec<_> = object
                    .list(shape)?
                    .iter()
                    .map(pair)
                    .collect::<Result<_>>()?;
                tmx.0
                    .extend(["<", shape, " points=\"", &pairs.join(" "), "\"/>"]);
            }
            tmx.properties(object)
        })
    }

    fn properties(&mut self, owner: &Node) -> Result<()> {
        // Before Tiled 1.2, properties were a table, as the members of a class still are.
        if owner.is_table("properties") {
            return self.members(&owner.get("properties")?, 0);
        }
        if !owner.has("properties") {
            return Ok(());
        }
        self.element("properties", owner, "", |tmx| {
            owner.list("properties")?.iter().try_for_each(|property| {
                let name = property.text("name")?.unwrap_or_default();
                tmx.property(&name, property, "value", 0)
            })
        })
    }

    fn members(&mut self, table: &Node, depth: usize) -> Result<()> {
        limits::check(depth, limits::MAX_DEPTH, "levels of nesting")?;
        self.element("properties", table, "", |tmx| {
            table
                .0
                .keys()
                .try_for_each(|name| tmx.property(name, table, name, depth))
        })
    }

    /// Writes the property whose value is at `key` in `holder`.
    fn property(&mut self, name: &str, holder: &Node, key: &str, depth: usize) -> Result<()> {
        self.0.extend(["<property name=\"", &escape(name), "\" "]);
        if holder.is_table(key) {
            self.0.push_str("type=\"class\">");
            self.members(&holder.get(key)?, depth + 1)?;
        } else {
            let is_list = holder.raw(key).is_some_and(|raw| raw.starts_with('['));
            let value = holder.text(key)?.filter(|_| !is_list).unwrap_or_default();
            self.0.extend(["value=\"", &escape(&value), "\">"]);
        }
        self.0.push_str("</property>");
        Ok(())
    }
}
