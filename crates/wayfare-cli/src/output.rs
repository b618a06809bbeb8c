//! What a command tells its caller: text for a person or JSON for a script, a picture, progress.

use std::cell::LazyCell;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use wayfare_scenes::Picture;

pub use crate::picture::Animation;
use crate::picture::PictureFile;
use crate::terminal::Page;

#[derive(clap::Args)]
pub struct Output {
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
    /// Draw the result in an .svg, .png or animated .gif file
    #[arg(long, value_name = "FILE")]
    picture: Option<PictureFile>,
    /// Fix chance: the same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Output {
    /// Writes the picture file, then prints `json`, or else `summary` under the drawing if a
    /// drawing of `size` cells fits the terminal. `draw` runs only if it is needed.
    pub fn report(
        &self,
        json: &impl Serialize,
        summary: &str,
        size: (u32, u32),
        draw: impl FnOnce() -> Picture,
    ) -> Result<()> {
        let picture = LazyCell::new(draw);
        if let Some(file) = &self.picture {
            file.save(&picture)?;
        }
        self.print(json, summary, size, &picture)
    }

    /// As [`Self::report`], but a GIF file gets the animation.
    pub fn report_animated(
        &self,
        json: &impl Serialize,
        summary: &str,
        size: (u32, u32),
        draw: impl FnOnce() -> Picture,
        animation: Animation,
    ) -> Result<()> {
        match &self.picture {
            Some(file) if file.is_animated() && animation.frames > 0 => {
                file.save_animation(animation)?;
                self.print(json, summary, size, &LazyCell::new(draw))
            }
            _ => self.report(json, summary, size, draw),
        }
    }

    fn print(
        &self,
        json: &impl Serialize,
        summary: &str,
        size: (u32, u32),
        picture: &LazyCell<Picture, impl FnOnce() -> Picture>,
    ) -> Result<()> {
        print(|out| {
            if self.json {
                serde_json::to_writer(&mut *out, json)?;
                return writeln!(out);
            }
            if let Some(page) = Page::fitting(size) {
                page.print(picture, out)?;
            }
            writeln!(out, "{}", printable(summary.trim_end()))
        })
    }
}

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes an error or a warning to standard error.
pub fn complain(kind: &str, message: impl Display) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

/// Names come from users' files, and must not reach a terminal as escape sequences.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && letter != '\n',
        "\u{fffd}",
    )
}

/// A bar on standard error, if that is a terminal, which clears itself when dropped.
pub fn progress(label: &'static str, total: u64) -> ProgressBar {
    styled(
        ProgressBar::new(total),
        label,
        "{msg} {wide_bar} {pos}/{len}",
    )
}

/// As [`progress`], for work of unknown length.
pub fn spinner(label: &'static str) -> ProgressBar {
    let spinner = styled(
        ProgressBar::new_spinner(),
        label,
        "{msg} {spinner} {elapsed}",
    );
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

fn styled(bar: ProgressBar, label: &'static str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    bar.with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// The result of some work, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64())
}

/// A number with its noun: "1 cell", "3 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Seconds in the unit that suits them: "1.2 ms".
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        1e-3..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
