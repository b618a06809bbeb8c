use anyhow::{Result, bail};
use serde::{Serialize, Serializer};
use wayfare::field::{Distances, Field, Goal, NoWay};
use wayfare::{Cell, Grid};
use wayfare_levels::Level;
use wayfare_scenes::{draw, middle, palette};

use crate::Outcome;
use crate::arguments::{LevelArguments, MovementArguments, Place};
use crate::output::{Animation, Output, count, duration, spinner, timed};

/// Measure the way from every cell to the nearest goal, or away from threats
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelArguments,
    /// A cell X,Y, or every marker of a name; repeat it for more goals
    #[arg(
        long,
        value_name = "PLACE",
        default_value = "G",
        allow_hyphen_values = true
    )]
    goal: Vec<Place>,
    /// How much further away a goal counts as; give one for each --goal, in order
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    weight: Vec<f64>,
    /// Leave out the cells that are further than this from every goal
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    range: Option<f64>,
    /// Treat the goals as threats, and lead away from them
    #[arg(long)]
    flee: bool,
    /// How readily to run past a threat, from 1 to 4 [default: 1.5]
    #[arg(long, value_name = "N", requires = "flee")]
    boldness: Option<f64>,
    /// Also follow the field from this place
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<Place>,
    #[command(flatten)]
    movement: MovementArguments,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    distances: Rows<'a>,
    /// With `--from`: the path, or `null` if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Option<&'a [Cell]>>,
    seconds: f64,
}

/// Written a row at a time, so that a huge map is never held twice.
struct Rows<'a>(&'a Grid, Distances<'a>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(grid, distances) = self;
        let row = |y| Vec::from_iter((0..grid.width() as i32).map(|x| distances.get((x, y))));
        serializer.collect_seq((0..grid.height() as i32).map(row))
    }
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    const FRAMES: usize = 40;
    let level = arguments.level.load()?;
    let (grid, movement) = (level.grid(), arguments.movement.movement());
    let goals = arguments.goals(&level)?;
    let start = arguments
        .from
        .as_ref()
        .map(|from| from.start(&level))
        .transpose()?;

    let mut field = arguments.field(&goals);
    let (distances, seconds) = {
        let _spinner = spinner("Spreading");
        timed(|| field.spread(&grid, movement))
    };
    let distances = distances?;
    let path = start.map(|start| distances.path(start).map(Vec::from_iter));
    let cells = path.as_ref().map(|path| path.as_deref().ok());

    let draw = |share: f64| {
        let mut picture = draw::from_above(&level);
        draw::field::heat(&mut picture, distances, share);
        if share >= 1.0 {
            draw::field::arrows(&mut picture, distances);
            if let Some(cells) = cells.flatten() {
                picture.line(
                    cells.iter().copied().map(middle),
                    0.25,
                    palette::START.glyph('*'),
                );
            }
        }
        let (letter, colour) = if arguments.flee {
            ('!', palette::HAZARD)
        } else {
            ('G', palette::GOAL)
        };
        for goal in &goals {
            picture.pin(goal.cell, letter, colour);
        }
        if let Some(start) = start {
            picture.pin(start, 'S', palette::START);
        }
        picture
    };
    let mut summary = arguments.summary(distances, goals.len(), seconds);
    summary.extend(path.as_ref().map(describe));
    arguments.output.report_animated(
        &Report {
            distances: Rows(&grid, distances),
            cells,
            seconds,
        },
        &summary.join("\n"),
        (grid.width(), grid.height()),
        || draw(1.0),
        Animation {
            frames: FRAMES + 1,
            seconds_per_frame: 0.06,
            frame: &mut |index| draw(index as f64 / FRAMES as f64),
        },
    )?;
    Ok(Outcome::done_if(
        distances.blocked_goals() < goals.len() && cells != Some(None),
    ))
}

impl Arguments {
    fn goals(&self, level: &Level) -> Result<Vec<Goal>> {
        if !self.weight.is_empty() && self.weight.len() != self.goal.len() {
            let (weights, goals) = (
                count(self.weight.len(), "weight"),
                count(self.goal.len(), "goal"),
            );
            bail!("{weights} for {goals}: give one --weight for each --goal, or none");
        }
        let mut goals = Vec::new();
        for (index, place) in self.goal.iter().enumerate() {
            let weight = self.weight.get(index).copied().unwrap_or(0.0);
            goals.extend(
                place
                    .goals(level)?
                    .into_iter()
                    .map(|cell| Goal { cell, weight }),
            );
        }
        Ok(goals)
    }

    fn field(&self, goals: &[Goal]) -> Field {
        let goals = goals.iter().copied();
        let mut field = if self.flee {
            Field::away_from(goals)
        } else {
            Field::toward(goals)
        };
        if let Some(boldness) = self.boldness {
            field.set_boldness(boldness);
        }
        field.within(self.range.unwrap_or(f64::INFINITY))
    }

    fn summary(&self, distances: Distances, goals: usize, seconds: f64) -> Vec<String> {
        let (noun, measure) = if self.flee {
            ("threat", "Danger runs")
        } else {
            ("goal", "Distances run")
        };
        let cells = count(distances.cells().count(), "cell");
        let mut lines = vec![format!(
            "Measured {cells} from {} in {}.",
            count(goals, noun),
            duration(seconds)
        )];
        if let Some((least, most)) = draw::field::extremes(distances) {
            lines.push(format!(
                "{measure} from {least:.2} (light, or 0) to {most:.2} (dark, or 9)."
            ));
        }
        if let blocked @ 1.. = distances.blocked_goals() {
            lines.push(format!(
                "Left out {} where the body does not fit.",
                count(blocked, noun)
            ));
        }
        lines
    }
}

fn describe(path: &Result<Vec<Cell>, NoWay>) -> String {
    match path {
        Ok(cells) => {
            let steps = cells.len() - 1;
            format!(
                "From {} it leads to {} in {}.",
                cells[0],
                cells[steps],
                count(steps, "step")
            )
        }
        Err(reason) => format!("No path: {reason}."),
    }
}
