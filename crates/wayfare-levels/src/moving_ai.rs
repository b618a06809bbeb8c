//! The Moving AI benchmark formats: maps, and scenarios of starts and goals on them.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use wayfare::Cell;

use crate::error::{Error, Result};
use crate::text::{Legend, TextLevel};
use crate::{Level, files, limits};

/// Whether a text starts as a Moving AI map does.
pub(crate) fn is_map(text: &str) -> bool {
    let mut words = files::without_mark(text).split_whitespace();
    words.next() == Some("type") && words.next() == Some("octile")
}

pub(crate) fn read_map(text: String) -> Result<TextLevel> {
    let (width, height, header_lines) = read_header(&text)?;
    limits::cells(width as u64, height as u64)?;
    let body = TextLevel::new(text, Legend::MovingAi, header_lines)?;
    for (line, row) in body.rows() {
        let length = row.trim_end().chars().count();
        if length != width {
            let cause = format!("this row has {length} cells, but the header says {width}");
            return Err(Error::malformed(cause).on_line(line));
        }
    }
    match body.size() {
        (_, rows) if rows == height => Ok(body),
        (_, rows) => Err(Error::malformed(format!(
            "the map has {rows} rows, but its header says {height}"
        ))),
    }
}

/// The width, the height and the number of lines up to the first row.
fn read_header(text: &str) -> Result<(usize, usize, usize)> {
    let (mut width, mut height) = (None, None);
    for (line, content) in (1..).zip(files::lines(text)) {
        let mut words = content.split_whitespace();
        let side = |word: Option<&str>| {
            number(word.unwrap_or_default(), "a number of cells").map_err(|e| e.on_line(line))
        };
        match (words.next(), width.zip(height)) {
            (None | Some("type"), _) => {}
            (Some("width"), _) => width = Some(side(words.next())?),
            (Some("height"), _) => height = Some(side(words.next())?),
            (Some("map"), Some((width, height))) => return Ok((width, height, line)),
            _ => break,
        }
    }
    Err(Error::malformed(
        "a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`",
    ))
}

fn number<T: FromStr>(word: &str, meaning: &str) -> Result<T> {
    let refusal = |_| Error::malformed(format!("{word:?} is not {meaning}"));
    word.parse().map_err(refusal)
}

/// A Moving AI scenario file: starts and goals on one map.
///
/// ```
/// use wayfare_levels::Scenario;
///
/// let scenario = Scenario::from_text("version 1\n0 room.map 8 8 1 1 4 5 5.24264069")?;
/// assert_eq!(scenario.rows[0].goal, (4, 5).into());
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The rows, in the file's order.
    pub rows: Vec<ScenarioRow>,
    file: PathBuf,
}

/// One query of a [`Scenario`], or one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScenarioRow {
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The file's figure for the shortest path: 8-way, with no corner cut.
    pub length: f64,
    line: usize,
}

impl Scenario {
    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let file = path.as_ref().to_owned();
        let scenario = files::load(&file, limits::MAX_FILE_BYTES, Self::from_text)?;
        Ok(Self { file, ..scenario })
    }

    /// Reads a scenario from memory.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut lines = (1..)
            .zip(files::lines(text).map(str::trim))
            .filter(|(_, content)| !content.is_empty())
            .peekable();
        if lines.peek().is_none() {
            return Err(Error::malformed("the scenario is empty"));
        }
        lines.next_if(|(_, content)| content.to_lowercase().starts_with("version"));
        let rows = lines.map(|(line, row)| read_row(row, line).map_err(|e| e.on_line(line)));
        Ok(Self {
            rows: rows.collect::<Result<_>>()?,
            file: PathBuf::new(),
        })
    }

    /// Refuses the first row whose start or goal is off a level's map.
    pub fn check(&self, level: &Level) -> Result<()> {
        self.rows.iter().try_for_each(|row| {
            let on_map = level
                .check_on_map(row.start)
                .and(level.check_on_map(row.goal));
            on_map.map_err(|error| error.on_line(row.line).in_file(&self.file))
        })
    }
}

fn read_row(row: &str, line: usize) -> Result<ScenarioRow> {
    // A map's name may hold spaces, so the columns are counted from the end.
    let words: Vec<_> = row.split_whitespace().rev().take(9).collect();
    let [
        length,
        goal_y,
        goal_x,
        start_y,
        start_x,
        height,
        width,
        _,
        _,
    ] = words[..]
    else {
        return Err(Error::malformed(
            "a scenario row has nine columns: bucket, map, width, height, \
             start x, start y, goal x, goal y and length",
        ));
    };
    number::<u32>(width, "the map's width")?;
    number::<u32>(height, "the map's height")?;
    let cell = |x, y| Ok(Cell::new(number(x, "a column")?, number(y, "a row")?));
    Ok(ScenarioRow {
        start: cell(start_x, start_y)?,
        goal: cell(goal_x, goal_y)?,
        length: number(length, "a length")?,
        line,
    })
}
