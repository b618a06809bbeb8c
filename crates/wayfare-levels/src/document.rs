use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::files::Source;
use crate::text::{Legend, TextLevel};
use crate::{Files, Level, Rules, Unmatched, limits, moving_ai};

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
    contents: TextLevel,
}

impl Document {
    /// Reads a file from disk, with the files that it refers to.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(path.as_ref(), Source::Disk)
    }

    /// Reads one of `files`, with the others that it refers to.
    pub fn from_memory(path: impl AsRef<Path>, files: &Files) -> Result<Self> {
        Self::read(path.as_ref(), Source::Memory(files))
    }

    /// Reads the text of a file that refers to no other.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::parse(text.to_owned(), Path::new(""))
    }

    fn read(file: &Path, source: Source) -> Result<Self> {
        let text = source.read(file, limits::MAX_FILE_BYTES)?;
        Self::parse(text, file).map_err(|error| error.in_file(file))
    }

    fn parse(text: String, file: &Path) -> Result<Self> {
        let contents = if moving_ai::is_map(&text) {
            moving_ai::read_map(text)?
        } else {
            TextLevel::new(text, Legend::Standard, 0)?
        };
        let file = file.to_owned();
        Ok(Self { file, contents })
    }

    /// The level with this name, or else the first, as the rules understand it.
    pub fn level(&self, name: Option<&str>, rules: Option<&Rules>) -> Result<Level> {
        match name {
            Some(name) => Err(Error::new(
                ErrorKind::NotFound,
                format!("there is no level {name:?}: this file holds one level, without a name"),
            )),
            None => self.contents.level(rules.unwrap_or(&Rules::default())),
        }
        .map_err(|error| error.in_file(&self.file))
    }

    /// The rules that match nothing anywhere in the file, which are likely to be misspelt.
    pub fn unmatched(&self, rules: &Rules) -> Vec<Unmatched> {
        let counts = self.contents.counts();
        let present: Vec<String> = counts.keys().map(char::to_string).collect();
        let numbered = (1..).zip(&rules.rules);
        numbered
            .filter_map(|(number, rule)| {
                let chars = rule.chars.as_ref()?;
                let missing = !chars.chars().any(|symbol| counts.contains_key(&symbol));
                missing.then(|| Unmatched::new(number, "chars", chars, &present))
            })
            .collect()
    }
}
