//! Feeds the `tiled` crate a map and the files that it refers to.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiled::{ResourceCache, ResourceReader, Template, Tileset};

use super::json;
use super::screen::{Aside, screen};
use crate::error::{Error, Result};
use crate::files::{Source, tidy, without_mark};
use crate::limits::{self, Usage};

pub(super) fn load(
    text: String,
    file: &Path,
    source: Source,
) -> Result<(tiled::Map, Aside, Usage)> {
    let mut usage = Usage::new();
    let (copy, aside) = prepare(&text, &mut usage)?;
    drop(text);
    let library = RefCell::new(Library {
        source,
        usage,
        map: Some(copy),
        open: Vec::new(),
        costs: HashMap::new(),
        tilesets: HashMap::new(),
        templates: HashMap::new(),
    });
    // `tiled` wants a folder for every file, even one from memory that has no name.
    let path = if file.parent().is_some() {
        file
    } else {
        Path::new("map")
    };
    let loaded =
        tiled::Loader::with_cache_and_reader(Desk(&library), Desk(&library)).load_tmx_map(path);
    let Library { usage, open, .. } = library.into_inner();
    match loaded {
        Ok(map) => Ok((map, aside, usage)),
        Err(tiled::Error::ResourceLoadingError { err, .. }) => {
            Err(err.downcast().map_or_else(Error::malformed, |ours| *ours))
        }
        Err(cause) => {
            Err(Error::malformed(cause).in_file(open.last().map_or(file, PathBuf::as_path)))
        }
    }
}

fn prepare(text: &str, usage: &mut Usage) -> Result<(Vec<u8>, Aside)> {
    let text = without_mark(text);
    usage.bytes.spend(text.len())?;
    if text.trim_start().starts_with('{') {
        screen(&json::to_tmx(text)?, usage).map_err(|(error, _)| error)
    } else {
        screen(text, usage).map_err(|(error, offset)| error.at_byte(text, offset))
    }
}

/// The files of one map. Paths are tidied, so that each file has one name.
struct Library<'a> {
    source: Source<'a>,
    usage: Usage,
    /// The map itself, until `tiled` asks for it.
    map: Option<Vec<u8>>,
    /// The files that are being read, each of which refers to the next.
    open: Vec<PathBuf>,
    /// The bytes and parts in each file.
    costs: HashMap<PathBuf, (usize, usize)>,
    tilesets: HashMap<PathBuf, Arc<Tileset>>,
    templates: HashMap<PathBuf, Arc<Template>>,
}

impl Library<'_> {
    fn fetch(&mut self, path: &Path) -> Result<Vec<u8>> {
        let name = tidy(path);
        if self.open.contains(&name) {
            return Err(Error::malformed(
                "it refers to itself, in a cycle of templates",
            ));
        }
        limits::check(
            self.open.len(),
            limits::MAX_DEPTH / 4,
            "files that each refer to the next",
        )?;
        let text = self.source.read(path, limits::MAX_PROJECT_BYTES)?;
        let parts = self.usage.parts.spent();
        let (copy, _) = prepare(&text, &mut self.usage)?;
        let cost = (copy.len(), self.usage.parts.spent() - parts);
        self.costs.insert(name.clone(), cost);
        self.open.push(name);
        Ok(copy)
    }
}

/// The reader and the cache that `tiled` is given, which are two ways into one library.
struct Desk<'a, 'source>(&'a RefCell<Library<'source>>);

impl ResourceReader for Desk<'_, '_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        let mut library = self.0.borrow_mut();
        let copy = library.map.take().map_or_else(|| library.fetch(path), Ok);
        copy.map(Cursor::new).map_err(|error| error.in_file(path))
    }
}

impl ResourceCache for Desk<'_, '_> {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<Tileset>> {
        self.0.borrow().tilesets.get(&tidy(path.as_ref())).cloned()
    }

    fn insert_tileset(&mut self, _: impl AsRef<Path>, tileset: Arc<Tileset>) {
        let mut library = self.0.borrow_mut();
        if let Some(name) = library.open.pop() {
            library.tilesets.insert(name, tileset);
        }
    }

    fn get_template(&self, path: impl AsRef<Path>) -> Option<Arc<Template>> {
        let (mut library, name) = (self.0.borrow_mut(), tidy(path.as_ref()));
        let template = library.templates.get(&name)?.clone();
        // Each use copies the template. Past a limit, a miss makes `tiled` ask for the file again,
        // which is where the refusal can be given.
        let (bytes, parts) = *library.costs.get(&name)?;
        library.usage.bytes.spend(bytes).ok()?;
        library.usage.parts.spend(parts.saturating_sub(2)).ok()?;
        Some(template)
    }

    fn insert_template(&mut self, _: impl AsRef<Path>, template: Arc<Template>) {
        let mut library = self.0.borrow_mut();
        if let Some(name) = library.open.pop() {
            library.templates.insert(name, template);
        }
    }
}
