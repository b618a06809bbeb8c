use std::path::{Path, PathBuf};

use crate::drawing::Room;
use crate::error::{Error, ErrorKind, Result};
use crate::files::Source;
use crate::format::{self, Format};
use crate::rules::{unmatched_in_rooms, unmatched_in_text};
use crate::text::{Legend, TextLevel};
use crate::{
    Files, Inventory, Level, Rules, Unmatched, ldtk, limits, moving_ai, names, paint, tiled_map,
};

/// A level file as it was saved, before rules give it meaning.
///
/// Read it once, then make any of its levels under any rules.
///
/// ```
/// use wayfare_levels::{Document, Rules};
///
/// let document = Document::from_text("--?-\nXXXX")?;
/// let rules = Rules::from_toml("[[rule]]\nchars = 'X?'\nis = 'solid'")?;
/// assert_eq!(document.level(None, Some(&rules))?.rows(), ["..#.", "####"]);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    file: PathBuf,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    Text(TextLevel),
    /// At least one.
    Rooms(Vec<Room>),
}

impl Document {
    /// Reads a file from disk, with the files that it refers to. Images are never opened.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path.as_ref(), Source::Disk)
    }

    /// Reads one of `files`, with the others that it refers to.
    pub fn from_memory(path: impl AsRef<Path>, files: &Files) -> Result<Self> {
        Self::read(path.as_ref(), Source::Memory(files))
    }

    /// Reads the text of a file that refers to no other.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::parse(
            text.to_owned(),
            Path::new(""),
            Source::Memory(&Files::new()),
        )
    }

    fn read(file: &Path, source: Source) -> Result<Self> {
        let text = source.read(file, limits::MAX_FILE_BYTES)?;
        Self::parse(text, file, source).map_err(|error| error.wanted_by(file).in_file(file))
    }

    fn parse(text: String, file: &Path, source: Source) -> Result<Self> {
        let contents = match format::of(&text, file)? {
            Format::Text => Contents::Text(TextLevel::new(text, Legend::Standard, 0)?),
            Format::MovingAi => Contents::Text(moving_ai::read_map(text)?),
            Format::Tiled => Contents::Rooms(vec![tiled_map::read(text, file, source)?]),
            Format::LdtkLevel => Contents::Rooms(vec![ldtk::read_level(&text)?]),
            Format::LdtkProject(version) => {
                Contents::Rooms(ldtk::read_project(&text, &version, file, source)?)
            }
        };
        let file = file.to_owned();
        Ok(Self { file, contents })
    }

    /// Whether its contents mean nothing without rules, as a Tiled or LDtk file's do.
    pub fn needs_rules(&self) -> bool {
        matches!(self.contents, Contents::Rooms(_))
    }

    /// The names of an LDtk project's levels, as `World/Level` if it has several worlds. Other
    /// files hold one level, which has no name.
    pub fn level_names(&self) -> Vec<&str> {
        let rooms = match &self.contents {
            Contents::Text(_) => &[],
            Contents::Rooms(rooms) => rooms.as_slice(),
        };
        let names = rooms.iter().map(|room| room.name.as_str());
        names.filter(|name| !name.is_empty()).collect()
    }

    /// The level with this name, or else the first, as the rules understand it.
    pub fn level(&self, name: Option<&str>, rules: Option<&Rules>) -> Result<Level> {
        self.build(name, rules)
            .map_err(|error| error.in_file(&self.file))
    }

    fn build(&self, name: Option<&str>, rules: Option<&Rules>) -> Result<Level> {
        rules.map_or(Ok(()), Rules::check)?;
        let place = name.map_or(Ok(0), |name| self.find(name))?;
        match (&self.contents, rules) {
            (Contents::Text(text), _) => text.level(rules.unwrap_or(&Rules::default())),
            (Contents::Rooms(rooms), Some(rules)) => paint::level(&rooms[place], rules),
            (Contents::Rooms(_), None) => Err(Error::new(
                ErrorKind::NeedsRules,
                "nothing says which of its layers and objects are solid. \
                 `wayfare inspect FILE --save-rules rules.toml` lists them and proposes rules; \
                 then add `--rules rules.toml`",
            )),
        }
    }

    /// The place of a level in the file. Its world may be left out where that leaves no doubt.
    fn find(&self, name: &str) -> Result<usize> {
        let all = self.level_names();
        let called = |other: &str| other == name || other.rsplit('/').next() == Some(name);
        let mut found = (0..all.len()).filter(|&place| called(all[place]));
        let cause = match (found.next(), found.next()) {
            (Some(place), None) => return Ok(place),
            (Some(first), Some(second)) => format!(
                "several levels are called {name:?}; say which, as in {:?} or {:?}",
                all[first], all[second]
            ),
            _ if all.is_empty() => {
                format!("there is no level {name:?}: the file's one level has no name")
            }
            _ => format!(
                "there is no level {name:?} ({})",
                names::hint(&names::nearest(name, all))
            ),
        };
        Err(Error::new(ErrorKind::NotFound, cause))
    }

    /// The rules that match nothing anywhere in the file, which are likely to be misspelt.
    pub fn unmatched(&self, rules: &Rules) -> Vec<Unmatched> {
        match &self.contents {
            Contents::Text(text) => unmatched_in_text(rules, &text.counts()),
            Contents::Rooms(rooms) => unmatched_in_rooms(rules, rooms),
        }
    }

    /// All that rules can match anywhere in the file, with a guess at what each thing means.
    pub fn inventory(&self) -> Inventory {
        match &self.contents {
            Contents::Text(text) => Inventory::of_text(&text.counts()),
            Contents::Rooms(rooms) => Inventory::of_rooms(rooms),
        }
    }
}
