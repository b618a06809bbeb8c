//! One module a subcommand. The comment on each one's `Arguments` is its help.

mod crowd;
mod field;
mod fit;
mod inspect;
mod path;
mod play;
mod reach;
mod route;
mod snake;

use crate::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Path(path::Arguments),
    Field(field::Arguments),
    Crowd(crowd::Arguments),
    Route(route::Arguments),
    Reach(reach::Arguments),
    Fit(fit::Arguments),
    Inspect(inspect::Arguments),
    Snake(snake::Arguments),
    Play(play::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Outcome> {
        match self {
            Self::Path(arguments) => path::run(arguments),
            Self::Field(arguments) => field::run(arguments),
            Self::Crowd(arguments) => crowd::run(arguments),
            Self::Route(arguments) => route::run(arguments),
            Self::Reach(arguments) => reach::run(arguments),
            Self::Fit(arguments) => fit::run(arguments),
            Self::Inspect(arguments) => inspect::run(arguments),
            Self::Snake(arguments) => snake::run(arguments),
            Self::Play(arguments) => play::run(arguments),
        }
    }
}
