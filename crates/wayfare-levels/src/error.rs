use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use wayfare::Point;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why a file or a place was refused. It prints as `file:line:column: cause`.
///
/// ```
/// use wayfare_levels::{ErrorKind, Level};
///
/// let error = Level::from_text("###\n#?#").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Malformed);
/// assert!(error.to_string().starts_with("line 2, column 2: '?'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    file: Option<PathBuf>,
    position: Option<(usize, Option<usize>)>,
}

/// The sorts of [`Error`], for callers that can do something about one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file, or one that it refers to, is missing or cannot be read.
    Unreadable,
    /// The contents break the format's rules.
    Malformed,
    /// The contents go past one of the [`limits`](crate::limits).
    TooLarge,
    /// The file is sound, but of a sort that Wayfare does not cover.
    Unsupported,
    /// The file's contents have no meaning until [`Rules`](crate::Rules) give them one.
    NeedsRules,
    /// No such level or place, or several where one is needed.
    NotFound,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, which may be a tileset or template of the one that was opened.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Self {
            kind,
            cause: cause.to_string(),
            file: None,
            position: None,
        }
    }

    pub(crate) fn malformed(cause: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn too_large(cause: impl Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn line(&self) -> Option<usize> {
        Some(self.position?.0)
    }

    /// Gives a better cause for the same place.
    pub(crate) fn because(mut self, cause: impl Display) -> Self {
        self.cause = cause.to_string();
        self
    }

    /// Names the file that needs one which cannot be read.
    pub(crate) fn wanted_by(mut self, file: &Path) -> Self {
        if self.kind == ErrorKind::Unreadable {
            self.cause = format!("{}; {} needs it", self.cause, file.display());
        }
        self
    }

    /// Says which layer or level the fault is in.
    pub(crate) fn within(mut self, noun: &str, name: &str) -> Self {
        self.cause = format!("{noun} {name:?}: {}", self.cause);
        self
    }

    /// Says where in a level the fault is.
    pub(crate) fn near(mut self, pixel: Point) -> Self {
        self.cause = format!("at pixel {pixel}: {}", self.cause);
        self
    }

    /// Names the file, unless one nearer to the fault is named already.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        if !file.as_os_str().is_empty() {
            self.file.get_or_insert_with(|| file.to_owned());
        }
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.position = Some((line, None));
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.position = Some((line, Some(column)));
        self
    }

    pub(crate) fn at_byte(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        self.at(before.matches('\n').count() + 1, column + 1)
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_deref().map(Path::display), self.position) {
            (Some(file), Some((line, Some(column)))) => {
                write!(formatter, "{file}:{line}:{column}: ")?;
            }
            (Some(file), Some((line, None))) => write!(formatter, "{file}:{line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, Some((line, Some(column)))) => {
                write!(formatter, "line {line}, column {column}: ")?;
            }
            (None, Some((line, None))) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.cause)
    }
}
