//! Where files come from: the disk or memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// Files held in memory: a level, and the tilesets, templates or level files that it refers to.
///
/// A reference is looked up by its path and then by its last part alone, so files that were
/// dropped on a web page without their folders still find each other.
///
/// ```
/// use wayfare_levels::{Document, Files};
///
/// let mut files = Files::new();
/// files.insert("room.txt", "S.G");
/// let level = Document::from_memory("room.txt", &files)?.level(None, None)?;
/// assert_eq!(level.width(), 3);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any other with that path.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.0.insert(tidy(path.as_ref()), contents.into());
    }

    fn get(&self, path: &Path) -> Result<&[u8]> {
        if let Some(contents) = self.0.get(&tidy(path)) {
            return Ok(contents);
        }
        let mut namesakes = self
            .0
            .iter()
            .filter(|(other, _)| other.file_name() == path.file_name());
        match (namesakes.next(), namesakes.next()) {
            (Some((_, contents)), None) => Ok(contents),
            _ => Err(unreadable("it is not among the files given")),
        }
    }
}

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(entries: I) -> Self {
        let mut files = Self::new();
        for (path, contents) in entries {
            files.insert(path, contents);
        }
        files
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Disk,
    Memory(&'a Files),
}

impl Source<'_> {
    /// The text of a file of at most `limit` bytes.
    pub fn read(self, path: &Path, limit: usize) -> Result<String> {
        let within_limit = |bytes: &[u8]| {
            limits::check(bytes.len(), limit, "bytes in such a file")?;
            Ok(decode(bytes))
        };
        match self {
            Self::Disk => read_from_disk(path, limit).and_then(|bytes| within_limit(&bytes)),
            Self::Memory(files) => files.get(path).and_then(within_limit),
        }
        .map_err(|error| error.in_file(path))
    }
}

/// Reads a file from disk and parses it, naming the file in any error.
pub(crate) fn load<T>(path: &Path, limit: usize, parse: fn(&str) -> Result<T>) -> Result<T> {
    parse(&Source::Disk.read(path, limit)?).map_err(|error| error.in_file(path))
}

pub(crate) fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    limits::check(
        text.len(),
        limits::MAX_SETTINGS_BYTES,
        "bytes in such a file",
    )?;
    toml::from_str(text).map_err(|error| {
        let refusal = Error::malformed(error.message().trim_end());
        match error.span().filter(|span| span.end > 0) {
            Some(span) => refusal.at_byte(text, span.start),
            None => refusal,
        }
    })
}

pub(crate) fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(without_mark(text)).map_err(|error| {
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the file is cut short",
            Some((cause, _)) => cause,
            None => &message,
        };
        Error::malformed(cause).at(error.line(), error.column().max(1))
    })
}

/// The text in a file's bytes: UTF-8, or whatever its byte-order mark says.
///
/// ```
/// assert_eq!(wayfare_levels::decode(b"\xFF\xFEh\0i\0"), "hi");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The lines of a text, however they end, and without the mark that `include_str!` leaves in.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    without_mark(text).lines().flat_map(|line| line.split('\r'))
}

pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn read_from_disk(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    limits::check(size, limit, "bytes in such a file")?;
    // A pipe has no size, so the reading is bounded too.
    let mut bytes = Vec::with_capacity(size);
    let read = file.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.map_err(unreadable)?;
    Ok(bytes)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, format!("cannot be read: {cause}"))
}

/// The path without `.`, and without `..` wherever there is a folder before it to cancel.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(part),
        }
    }
    tidied
}
