//! The `wayfare` command.

mod arguments;
mod commands;
mod output;
mod picture;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Movement AI for 2D games: try paths, crowds and platformer routes on your own levels.
#[derive(Parser)]
#[command(
    name = "wayfare",
    version,
    after_help = "Exit status: 0 done, 1 did not get there, 2 bad input."
)]
struct CommandLine {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a command that understood its input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    /// Exit status 0.
    Done,
    /// Exit status 1: whatever was to move did not get there.
    FellShort,
}

impl Outcome {
    fn done_if(got_there: bool) -> Self {
        if got_there {
            Self::Done
        } else {
            Self::FellShort
        }
    }
}

fn main() -> ExitCode {
    match CommandLine::parse().command.run() {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::FellShort) => ExitCode::from(1),
        Err(error) => {
            output::complain("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
