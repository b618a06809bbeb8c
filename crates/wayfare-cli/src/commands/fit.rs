use crate::Outcome;

/// Not built yet
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> anyhow::Result<Outcome> {
    anyhow::bail!("`fit` is not built yet")
}
