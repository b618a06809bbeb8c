//! Recordings of a character, as CSV.

use std::path::Path;

use csv::StringRecord;
use wayfare::Point;
use wayfare::fit::{Fit, Sample};
use wayfare::platformer::Buttons;

use crate::error::{Error, Result};
use crate::{files, limits};

/// Reads a recording from a file. See [`recording_from_csv`].
pub fn load_recording(path: impl AsRef<Path>) -> Result<Vec<Sample>> {
    files::load(
        path.as_ref(),
        limits::MAX_RECORDING_BYTES,
        recording_from_csv,
    )
}

/// Reads a recording for [`Fit`]. Its columns are `time`, `x`, `y`, and either `buttons` or one
/// column a button. They may come in any order, among others.
///
/// ```
/// use wayfare::platformer::Buttons;
///
/// let listed = wayfare_levels::recording_from_csv("time,x,y,buttons\n0,8,32,right jump")?;
/// let flagged = wayfare_levels::recording_from_csv("Time;X;Y;Right;Jump\n0;8;32;1;true")?;
/// assert_eq!(listed, flagged);
/// assert_eq!(listed[0].buttons, Buttons::RIGHT | Buttons::JUMP);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
pub fn recording_from_csv(text: &str) -> Result<Vec<Sample>> {
    limits::check(
        text.len(),
        limits::MAX_RECORDING_BYTES,
        "bytes in such a file",
    )?;
    let text = files::lines(text).collect::<Vec<_>>().join("\n");
    let columns = [b',', b';', b'\t'].into_iter().find_map(|separator| {
        // Engines print other things before a log starts, so the header is the first row that is one.
        let mut first = rows(&text, separator).take(50);
        first.find_map(|(line, row)| Some((line, Columns::named(&row, separator)?)))
    });
    let Some((header, columns)) = columns else {
        return Err(Error::malformed(
            "no line names the columns: a recording needs `time`, `x`, `y`, and either `buttons` \
             or a column for each of `left`, `right` and `jump`",
        ));
    };
    let mut samples = Vec::new();
    for (line, row) in rows(&text, columns.separator).filter(|(line, _)| *line > header) {
        if row.iter().any(|field| !field.is_empty()) && !row[0].starts_with("# ") {
            limits::check(samples.len() + 1, Fit::MAX_SAMPLES, "frames")?;
            samples.push(columns.sample(&row).map_err(|error| error.on_line(line))?);
        }
    }
    Ok(samples)
}

/// Each row with its line number.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    // Text in memory, with rows of any length, leaves the reader nothing to fail at.
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    records.map(|row| (row.position().map_or(0, |at| at.line() as usize), row))
}

struct Columns {
    separator: u8,
    count: usize,
    /// Time, x and y.
    numbers: [usize; 3],
    list: Option<usize>,
    flags: Vec<(usize, Buttons)>,
}

impl Columns {
    fn named(header: &StringRecord, separator: u8) -> Option<Self> {
        // A unit may follow a name, as in `time (s)`.
        let name = |field: &str| {
            field
                .trim_start_matches(['#', ' '])
                .split([' ', '(', '['])
                .next()
                .map(str::to_lowercase)
        };
        let names: Vec<_> = header.iter().filter_map(name).collect();
        let find = |wanted: &[&str]| {
            names
                .iter()
                .position(|name| wanted.contains(&name.as_str()))
        };
        let flag = |(place, name): (usize, &String)| Some((place, Buttons::named(name)?));
        let columns = Self {
            separator,
            count: names.len(),
            numbers: [
                find(&["time", "t", "seconds"])?,
                find(&["x"])?,
                find(&["y"])?,
            ],
            list: find(&["buttons"]),
            flags: names.iter().enumerate().filter_map(flag).collect(),
        };
        (columns.list.is_some() || !columns.flags.is_empty()).then_some(columns)
    }

    fn sample(&self, record: &StringRecord) -> Result<Sample> {
        let field = |place| record.get(place).unwrap_or_default();
        // A list of buttons at the end of a row may itself be written with the separator.
        let spills = self.list == Some(self.count - 1);
        let spilt = record
            .iter()
            .skip(self.count)
            .filter(|field| !field.is_empty());
        if !spills && spilt.clone().next().is_some() {
            return Err(Error::malformed(
                "this row has more columns than the header",
            ));
        }
        let number = |place, name: &str| {
            // Where commas do not separate columns, they are decimal points.
            let text = field(place);
            let parsed = text
                .replacen(',', ".", usize::from(self.separator != b','))
                .parse::<f64>();
            let refusal = || Error::malformed(format!("the {name} {text:?} is not a number"));
            parsed
                .ok()
                .filter(|number| number.is_finite())
                .ok_or_else(refusal)
        };
        let [time, x, y] = self.numbers;
        let mut sample = Sample {
            time: number(time, "time")?,
            position: Point::new(number(x, "x")? as f32, number(y, "y")? as f32),
            buttons: Buttons::NONE,
        };
        for list in self.list.map(field).into_iter().chain(spilt) {
            sample.buttons |= listed(list)?;
        }
        for &(place, button) in &self.flags {
            sample.buttons |= button.when(is_held(field(place))?);
        }
        Ok(sample)
    }
}

/// The buttons named in a field, whatever comes between the names.
fn listed(field: &str) -> Result<Buttons> {
    let lowered = field.to_lowercase();
    let words = lowered.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !matches!(*word, "" | "none"))
        .try_fold(Buttons::NONE, |all, word| {
            let known = || Buttons::ALL.names().collect::<Vec<_>>().join(", ");
            let refusal = || Error::malformed(format!("{word:?} is not a button ({})", known()));
            Ok(all | Buttons::named(word).ok_or_else(refusal)?)
        })
}

fn is_held(field: &str) -> Result<bool> {
    match (
        field.to_lowercase().as_str(),
        field.replace(',', ".").parse::<f32>(),
    ) {
        ("true" | "yes", _) | (_, Ok(1.0)) => Ok(true),
        ("false" | "no" | "", _) | (_, Ok(0.0)) => Ok(false),
        _ => Err(Error::malformed(format!(
            "a button's column holds 1 or 0, or true or false, not {field:?}"
        ))),
    }
}
