use serde_json::json;
use wayfare_scenes::draw;

use crate::Outcome;
use crate::arguments::LevelArguments;
use crate::output::Output;

/// Show a level as Wayfare understands it
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelArguments,
    #[command(flatten)]
    output: Output,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Outcome> {
    let level = arguments.level.load()?;
    let (width, height) = (level.width(), level.height());
    let json = json!({ "width": width, "height": height, "rows": level.rows() });
    let summary = format!("{width} x {height} cells");
    arguments
        .output
        .report(&json, &summary, (width, height), || {
            let mut picture = draw::from_side(&level);
            draw::markers(&mut picture, &level);
            picture
        })?;
    Ok(Outcome::Done)
}
