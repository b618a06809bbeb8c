use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use wayfare_scenes::games::Game;

use crate::Outcome;
use crate::arguments::load_level;
use crate::output::{print, spinner};
use crate::picture::{Animation, PictureFile};
use crate::terminal;

/// Play one of five small games in the terminal
#[derive(clap::Args)]
pub struct Arguments {
    /// Which game
    #[arg(value_parser = PossibleValuesParser::new(Game::names()))]
    game: String,
    /// A level of your own to play on
    #[arg(value_name = "LEVEL")]
    file: Option<PathBuf>,
    /// A TOML file that says what the level's layers, tiles and characters mean
    #[arg(long, value_name = "FILE", requires = "file")]
    rules: Option<PathBuf>,
    /// Which of a project's levels to use
    #[arg(long, value_name = "NAME", requires = "file")]
    level: Option<String>,
    /// Fix chance; without it, each game in a terminal is a new one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let a script play, with no screen, into an animated .gif, or its end into .svg or .png
    #[arg(long, value_name = "FILE")]
    picture: Option<PictureFile>,
    /// Let a script play for so many ticks, with no screen
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    ticks: Option<u32>,
}

impl Arguments {
    fn start(&self, seed: u64) -> Result<Game> {
        let Some(file) = &self.file else {
            return Ok(Game::new(&self.game, seed)?);
        };
        let level = load_level(file, self.rules.as_deref(), self.level.as_deref())?;
        let _preparing = spinner("Preparing the level");
        Game::with_level(&self.game, seed, level).with_context(|| file.display().to_string())
    }
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    if arguments.picture.is_some() || arguments.ticks.is_some() {
        record(&arguments)?;
    } else {
        let by_the_clock = || {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .subsec_micros()
                .into()
        };
        let seed = arguments.seed.unwrap_or_else(by_the_clock);
        let game = arguments.start(seed)?;
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "playing needs a terminal; to record a game without one, add --picture {}.gif",
            arguments.game
        );
        terminal::play(game, seed)?;
    }
    Ok(Outcome::Done)
}

fn record(arguments: &Arguments) -> Result<()> {
    let mut game = arguments.start(arguments.seed.unwrap_or(1))?;
    let ticks = arguments.ticks.unwrap_or(game.scripted_ticks()) as usize;
    let seconds_per_frame = 1.0 / game.ticks_per_second() as f32;
    let (mut played, mut result) = (0, Ok(()));
    let mut frame = |tick| {
        while played < tick && result.is_ok() {
            (played, result) = (played + 1, game.autoplay());
        }
        game.picture()
    };
    if let Some(file) = &arguments.picture {
        file.save_animation(Animation {
            frames: ticks + 1,
            seconds_per_frame,
            frame: &mut frame,
        })?;
    }
    let status = frame(ticks).caption.join("\n");
    result?;
    print(|out| {
        writeln!(
            out,
            "{}\nState after {ticks} ticks: {:016x}",
            status.trim_end(),
            game.hash()
        )
    })
}
