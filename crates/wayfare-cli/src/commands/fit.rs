use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use wayfare::fit::{Fit, Sample};
use wayfare::platformer::Character;
use wayfare_levels::{character_to_toml, load_character, load_recording};

use crate::output::{print, spinner, timed};
use crate::{Outcome, picture};

/// Write the character file that best matches a recording from your game
#[derive(clap::Args)]
pub struct Arguments {
    /// A CSV file with a row a frame: time, x, y and buttons
    #[arg(value_name = "TRACE")]
    recording: PathBuf,
    /// Take the size, the abilities and whatever the recording leaves open from this character
    #[arg(long, value_name = "NAME|FILE")]
    character: Option<PathBuf>,
    /// Write the character to this file instead of printing it
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    character: Character,
    undetermined: &'a [&'static str],
    error: f32,
    parts_at: Option<usize>,
    frames: usize,
    y_up: bool,
    logged_after_step: bool,
    seconds: f64,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let samples = load_recording(&arguments.recording)?;
    let base = arguments.character.map(load_character).transpose()?;
    let (fit, seconds) = {
        let _spinner = spinner("Fitting");
        timed(|| {
            base.map_or_else(
                || Fit::new(&samples),
                |base| Fit::starting_from(&samples, base),
            )
        })
    };
    let fit = fit.with_context(|| arguments.recording.display().to_string())?;

    // The findings are comments, so that what is printed is itself a character file.
    let findings = describe(&fit, &samples);
    let file = format!("{findings}{}", character_to_toml(&fit.character));
    if let Some(path) = &arguments.output {
        picture::save(path, file.as_bytes())?;
    }
    let report = Report {
        character: fit.character,
        undetermined: &fit.undetermined,
        error: fit.error,
        parts_at: fit.parts_at,
        frames: samples.len(),
        y_up: fit.y_up,
        logged_after_step: fit.logged_after_step,
        seconds,
    };
    print(|out| match &arguments.output {
        _ if arguments.json => writeln!(out, "{}", serde_json::to_string(&report)?),
        Some(path) => writeln!(
            out,
            "{}Wrote {}.",
            findings.replace("# ", ""),
            path.display()
        ),
        None => write!(out, "{file}"),
    })?;
    Ok(Outcome::Done)
}

fn describe(fit: &Fit, samples: &[Sample]) -> String {
    let (frames, error) = (samples.len(), fit.error);
    let mut text = format!(
        "# Matched to {frames} frames, with an error of {error:.2} px (root mean square).\n"
    );
    let _ = match fit.parts_at {
        Some(frame) => {
            let Sample { time, position, .. } = samples[frame];
            writeln!(
                text,
                "# The two first part at frame {frame} (time {time}), at {position}."
            )
        }
        None => writeln!(text, "# The two never part."),
    };
    if fit.y_up {
        text += "# The recording's y was read as pointing up.\n";
    }
    if fit.logged_after_step {
        text += "# Each row's buttons were read as the ones that produced that row.\n";
    }
    text + &format!(
        "# Not determined by the recording, so check: {}.\n",
        fit.undetermined.join(", ")
    )
}
