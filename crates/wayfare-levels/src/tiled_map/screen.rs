//! Prepares a TMX, TSX or TX file for the `tiled` crate.
//!
//! That crate trusts the sizes and nesting that a file declares, and insists on details that only
//! matter for drawing. It is handed a copy that is within the limits and holds only what we use.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use wayfare::Cell;

use super::data;
use crate::drawing::Patch;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{self, Usage};

/// No element of the format has half as many attributes, and checking them takes quadratic time.
const MAX_ATTRIBUTES: usize = 64;

/// What is taken out of a map, or cannot be had back from the `tiled` crate.
#[derive(Default)]
pub(super) struct Aside {
    pub infinite: bool,
    /// The global id of each tileset's first tile.
    pub first_ids: Vec<u32>,
    /// The data of each tile layer.
    pub patches: Vec<Vec<Patch>>,
}

/// The copy to hand on, and what was set aside. An error comes with its offset in the text.
pub(super) fn screen(
    text: &str,
    usage: &mut Usage,
) -> std::result::Result<(Vec<u8>, Aside), (Error, usize)> {
    let mut screen = Screen {
        reader: Reader::from_str(text),
        usage,
        copy: Vec::with_capacity(text.len()),
        aside: Aside::default(),
        layer: (String::new(), 0, 0),
    };
    match screen.children("", 0) {
        Ok(()) => Ok((screen.copy, screen.aside)),
        Err(error) => Err((error, screen.reader.buffer_position())),
    }
}

/// The elements that matter within another.
fn kept_in(parent: &str) -> &'static [&'static str] {
    match parent {
        "" => &["map", "tileset", "template"],
        "map" => &["tileset", "layer", "objectgroup", "group"],
        "group" => &["properties", "layer", "objectgroup", "group"],
        "layer" => &["properties", "data"],
        "objectgroup" => &["object", "properties"],
        "object" => &[
            "properties",
            "polygon",
            "polyline",
            "point",
            "ellipse",
            "capsule",
            "text",
        ],
        "tileset" => &["tile", "tileoffset"],
        "tile" => &["properties", "objectgroup", "image"],
        "template" => &["tileset", "object"],
        "properties" => &["property"],
        "property" => &["properties"],
        _ => &[],
    }
}

struct Screen<'a> {
    reader: Reader<&'a [u8]>,
    usage: &'a mut Usage,
    copy: Vec<u8>,
    aside: Aside,
    /// The name, width and height of the latest tile layer.
    layer: (String, u32, u32),
}

/// An opening tag.
struct Tag<'a> {
    start: BytesStart<'a>,
    has_contents: bool,
}

impl<'a> Screen<'a> {
    /// The next tag within the current element, after passing any text to `text`.
    fn next(
        &mut self,
        parent: &str,
        mut text: impl FnMut(&mut Self, Event<'a>),
    ) -> Result<Option<Tag<'a>>> {
        loop {
            let (start, has_contents) = match self.reader.read_event().map_err(Error::malformed)? {
                Event::Start(start) => (start, true),
                Event::Empty(start) => (start, false),
                Event::End(_) => return Ok(None),
                Event::Eof if parent.is_empty() => return Ok(None),
                Event::Eof => {
                    let cause = format!("the file is cut short: <{parent}> is never closed");
                    return Err(Error::malformed(cause));
                }
                event @ (Event::Text(_) | Event::CData(_)) => {
                    text(self, event);
                    continue;
                }
                _ => continue,
            };
            let mut attributes = start.attributes();
            if start.len() > 1024 && attributes.with_checks(false).nth(MAX_ATTRIBUTES).is_some() {
                limits::check(usize::MAX, MAX_ATTRIBUTES, "attributes in an element")?;
            }
            return Ok(Some(Tag {
                start,
                has_contents,
            }));
        }
    }

    fn children(&mut self, parent: &str, depth: usize) -> Result<()> {
        limits::check(depth, limits::MAX_DEPTH, "levels of nesting")?;
        let keep_text = |screen: &mut Self, event| match (parent, event) {
            ("property", Event::Text(text)) => screen.write([&text]),
            ("property", Event::CData(text)) => screen.write([b"<![CDATA[", &text, b"]]>"]),
            _ => {}
        };
        while let Some(tag) = self.next(parent, keep_text)? {
            let found = tag.start.local_name();
            match kept_in(parent)
                .iter()
                .find(|name| name.as_bytes() == found.as_ref())
            {
                Some(&"data") => self
                    .data(&tag)
                    .map_err(|error| error.within("layer", &self.layer.0))?,
                Some(name) => self.element(name, &tag, parent, depth)?,
                None => self.skip(&tag)?,
            }
            // Whatever follows the root element is no part of the file.
            if parent.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn element(&mut self, name: &str, tag: &Tag, parent: &str, depth: usize) -> Result<()> {
        self.usage.parts.spend(1)?;
        if name == "image" && (tag.get("width")?.is_none() || tag.get("height")?.is_none()) {
            return self.skip(tag);
        }
        self.write([b"<", name.as_bytes()]);
        let mut has_contents = tag.has_contents;
        match name {
            "map" => self.map(tag)?,
            "tileset" => {
                if parent == "map" {
                    self.aside.first_ids.push(tag.number("firstgid")?);
                }
                has_contents &= tag.get("source")?.is_none();
                self.attributes(tag, |key, _| !matches!(key, b"tilecount" | b"columns"))?;
                self.write([br#" tilecount="0" columns="0""#]);
            }
            "layer" | "objectgroup" | "group" => self.layer(name, tag)?,
            "image" => {
                self.attributes(tag, |key, _| matches!(key, b"width" | b"height"))?;
                self.write([br#" source="""#]);
            }
            "property" if tag.mentions(b"type") => {
                self.attributes(tag, |key, value| key != b"type" || value == b"class")?;
            }
            // `tiled` lets a template's `type` override an instance's `class`, Tiled 1.9's word.
            "object" if parent == "objectgroup" && tag.mentions(b"class") => {
                self.attributes(tag, |_, _| true)?;
            }
            "text" => {}
            _ => self.write([tag.start.attributes_raw()]),
        }
        if !has_contents {
            self.write([b"/>"]);
            return self.skip(tag);
        }
        self.write([b">"]);
        self.children(name, depth + 1)?;
        self.write([b"</", name.as_bytes(), b">"]);
        Ok(())
    }

    fn map(&mut self, tag: &Tag) -> Result<()> {
        if let Some(name) = tag.get("orientation")?.filter(|name| name != "orthogonal") {
            let cause = format!("the map is {name}, and only orthogonal maps are covered");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        self.aside.infinite = matches!(tag.get("infinite")?.as_deref(), Some("1" | "true"));
        if !self.aside.infinite {
            limits::cells(tag.number("width")?, tag.number("height")?)?;
        }
        self.write([br#" version="1" orientation="orthogonal""#]);
        self.attributes(tag, |key, _| {
            matches!(key, b"width" | b"height" | b"tilewidth" | b"tileheight")
        })
    }

    fn layer(&mut self, element: &str, tag: &Tag) -> Result<()> {
        if element == "layer" {
            let name = tag.get("name")?.unwrap_or_default().into_owned();
            self.layer = (name, tag.number("width")?, tag.number("height")?);
            self.aside.patches.push(Vec::new());
            self.write([br#" width="0" height="0""#]);
        }
        self.attributes(tag, |key, _| {
            matches!(key, b"name" | b"offsetx" | b"offsety")
        })
    }

    /// Copies the attributes that pass a test, with `class` under its other name.
    fn attributes(&mut self, tag: &Tag, keep: impl Fn(&[u8], &[u8]) -> bool) -> Result<()> {
        let renames = tag.start.local_name().as_ref() == b"object" && tag.get("type")?.is_none();
        for attribute in tag.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Error::malformed)?;
            let (key, value) = (attribute.key.into_inner(), attribute.value.as_ref());
            if keep(key, value) {
                let key = if renames && key == b"class" {
                    b"type"
                } else {
                    key
                };
                let quote = if value.contains(&b'"') { b"'" } else { b"\"" };
                self.write([b" ", key, b"=", quote, value, quote]);
            }
        }
        Ok(())
    }

    fn data(&mut self, tag: &Tag) -> Result<()> {
        let (_, width, height) = self.layer;
        let mut patches = Vec::new();
        if !self.aside.infinite {
            patches.push(self.patch(tag, tag, Cell::default(), width, height)?);
        }
        while self.aside.infinite
            && tag.has_contents
            && let Some(chunk) = self.next("data", |_, _| {})?
        {
            self.usage.parts.spend(1)?;
            let corner = Cell::new(chunk.number("x")?, chunk.number("y")?);
            let (width, height) = (chunk.number("width")?, chunk.number("height")?);
            patches.push(self.patch(tag, &chunk, corner, width, height)?);
        }
        if let Some(layer) = self.aside.patches.last_mut() {
            *layer = patches;
        }
        Ok(())
    }

    /// Reads the tiles in `holder`, which is the `<data>` element or one of its chunks.
    fn patch(
        &mut self,
        data: &Tag,
        holder: &Tag,
        corner: Cell,
        width: u32,
        height: u32,
    ) -> Result<Patch> {
        let count = self.usage.block(width, height)?;
        let (mut text, mut listed) = (Vec::new(), Vec::new());
        while holder.has_contents
            && let Some(tile) = self.next("data", |_, event| text.extend_from_slice(&event))?
        {
            listed.push(tile.get("gid")?.map_or(Ok(0), |id| data::tile_id(&id))?);
            self.skip(&tile)?;
        }
        let cells = match data.get("encoding")? {
            Some(encoding) => {
                let text = str::from_utf8(&text).map_err(Error::malformed)?;
                let text = quick_xml::escape::unescape(text).map_err(Error::malformed)?;
                let compression = data.get("compression")?.unwrap_or_default();
                data::decode(&text, &encoding, &compression, count)?
            }
            None => data::whole(listed, count)?,
        };
        Ok(Patch {
            corner,
            width,
            cells,
        })
    }

    fn skip(&mut self, tag: &Tag) -> Result<()> {
        let mut open = usize::from(tag.has_contents);
        let name = String::from_utf8_lossy(tag.start.name().into_inner());
        while open > 0 {
            limits::check(open, limits::MAX_DEPTH, "levels of nesting")?;
            match self.next(&name, |_, _| {})? {
                Some(inner) => open += usize::from(inner.has_contents),
                None => open -= 1,
            }
        }
        Ok(())
    }

    fn write<const N: usize>(&mut self, parts: [&[u8]; N]) {
        for part in parts {
            self.copy.extend_from_slice(part);
        }
    }
}

impl Tag<'_> {
    fn get(&self, key: &str) -> Result<Option<Cow<'_, str>>> {
        let attribute = self.start.try_get_attribute(key);
        let value =
            attribute.and_then(|found| found.map(|found| found.unescape_value()).transpose());
        value.map_err(Error::malformed)
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let element = String::from_utf8_lossy(self.start.name().into_inner());
        let cause = match self.get(key)? {
            Some(text) => match text.parse() {
                Ok(number) => return Ok(number),
                Err(_) => format!("the {key} of a {element} cannot be {text:?}"),
            },
            None => format!("a {element} has no {key}"),
        };
        Err(Error::malformed(cause))
    }

    /// A quick test that spares most tags from being taken apart.
    fn mentions<const N: usize>(&self, word: &[u8; N]) -> bool {
        self.start.array_windows().any(|window| window == word)
    }
}
