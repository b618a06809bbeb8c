use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;
use wayfare::path::{Outcome as Found, Query};
use wayfare::{Cell, Grid, Movement, Path, Searcher};
use wayfare_levels::{Level, Scenario};
use wayfare_scenes::draw;

use crate::Outcome;
use crate::arguments::{Ends, LevelArguments, MovementArguments};
use crate::output::{Output, count, duration, progress, spinner, timed};

/// Find the cheapest path across a level seen from above
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelArguments,
    #[command(flatten)]
    ends: Ends,
    /// Answer every row of a Moving AI scenario instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    #[command(flatten)]
    movement: MovementArguments,
    /// Build an index first, which pays off over many queries
    #[arg(long)]
    prepare: bool,
    /// Also give waypoints that are joined by lines at any angle
    #[arg(long)]
    smooth: bool,
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    cost: Option<f64>,
    cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let level = arguments.level.load()?;
    match &arguments.scen {
        None => arguments.one_path(&level),
        Some(file) => {
            let scenario = Scenario::load(file)?;
            scenario
                .check(&level)
                .with_context(|| format!("{} does not fit the level", file.display()))?;
            arguments.every_row(&level, &scenario)
        }
    }
}

impl Arguments {
    fn one_path(&self, level: &Level) -> Result<Outcome> {
        let (start, goals) = (self.ends.from.start(level)?, self.ends.to.goals(level)?);
        let ((grid, _), movement) = (self.grid(level)?, self.movement.movement());
        let mut searcher = Searcher::new();
        let found = searcher.search(&grid, self.refined(Query::to_any(start, &goals), movement));
        let path = found.path();
        let smoothed = || {
            path.iter()
                .flat_map(|path| path.smoothed(&grid, movement))
                .collect()
        };
        let report = Report {
            status: match found {
                Found::Complete(_) => "complete",
                Found::Nearest(_) => "nearest",
                Found::Working | Found::Failed(_) => "unreachable",
            },
            cost: path.map(Path::cost),
            cells: path.iter().flat_map(|path| path.cells()).collect(),
            waypoints: self.smooth.then(smoothed),
            reason: match found {
                Found::Failed(cause) => Some(cause.to_string()),
                _ => None,
            },
        };
        let size = (level.width(), level.height());
        self.output.report(&report, &report.summary(), size, || {
            let mut picture = draw::from_above(level);
            if let Some(path) = path {
                draw::path::path(
                    &mut picture,
                    path,
                    report.waypoints.as_deref(),
                    movement.size,
                );
            }
            draw::path::ends(&mut picture, start, &goals);
            picture
        })?;
        Ok(Outcome::done_if(matches!(found, Found::Complete(_))))
    }

    fn every_row(&self, level: &Level, scenario: &Scenario) -> Result<Outcome> {
        const ROWS_BETWEEN_PROGRESS: usize = 64;
        const MOST_ROWS_DRAWN: usize = 100;
        let ((grid, prepare_seconds), movement) = (self.grid(level)?, self.movement.movement());
        let queries: Vec<Query> = (scenario.rows.iter())
            .map(|row| self.refined(Query::new(row.start, row.goal), movement))
            .collect();
        let mut searcher = Searcher::new();
        let (mut costs, mut arrived, mut query_seconds) =
            (Vec::with_capacity(queries.len()), 0, 0.0);
        let bar = progress("Finding paths", queries.len() as u64);
        for queries in queries.chunks(ROWS_BETWEEN_PROGRESS) {
            let ((), seconds) = timed(|| {
                for &query in queries {
                    let found = searcher.search(&grid, query);
                    if let Some(path) = found.path().filter(|_| self.smooth) {
                        std::hint::black_box(path.smoothed(&grid, movement).last());
                    }
                    arrived += usize::from(matches!(found, Found::Complete(_)));
                    costs.push(found.path().map(Path::cost));
                }
            });
            query_seconds += seconds;
            bar.inc(queries.len() as u64);
        }
        drop(bar);

        let mut summary = format!(
            "Found {} for {} in {}, {} each.",
            count(arrived, "path"),
            count(queries.len(), "row"),
            duration(query_seconds),
            duration(query_seconds / queries.len().max(1) as f64),
        );
        if self.prepare {
            summary += &format!("\nPreparing took {}.", duration(prepare_seconds));
        }
        let report = json!({ "costs": costs, "query_seconds": query_seconds, "prepare_seconds": prepare_seconds });
        self.output
            .report(&report, &summary, (level.width(), level.height()), || {
                let mut picture = draw::from_above(level);
                for &query in queries.iter().step_by(queries.len() / MOST_ROWS_DRAWN + 1) {
                    if let Some(path) = searcher.search(&grid, query).path() {
                        draw::path::path(&mut picture, path, None, movement.size);
                    }
                }
                picture
            })?;
        Ok(Outcome::done_if(arrived == queries.len()))
    }

    /// The level's grid, and the seconds spent on preparing it.
    fn grid(&self, level: &Level) -> Result<(Grid, f64)> {
        let mut grid = level.grid();
        if !self.prepare {
            return Ok((grid, 0.0));
        }
        let _spinner = spinner("Preparing");
        let (prepared, seconds) = timed(|| grid.prepare(self.movement.movement()));
        prepared?;
        Ok((grid, seconds))
    }

    fn refined<'a>(&self, query: Query<'a>, movement: Movement) -> Query<'a> {
        let query = query.walker(movement);
        if self.nearest {
            query.or_nearest()
        } else {
            query
        }
    }
}

impl Report {
    fn summary(&self) -> String {
        let (Some(cost), Some(start), Some(end)) =
            (self.cost, self.cells.first(), self.cells.last())
        else {
            return format!("No path: {}.", self.reason.as_deref().unwrap_or_default());
        };
        let steps = count(self.cells.len() - 1, "step");
        let mut summary = format!("From {start} to {end}: {steps}, costing {cost:.2}.");
        if self.status == "nearest" {
            summary += "\nThe goal cannot be reached, and this is as near as it gets.";
        }
        if let Some(waypoints) = &self.waypoints {
            let waypoints: Vec<String> = waypoints.iter().map(Cell::to_string).collect();
            summary += &format!("\nSmoothed: {}", waypoints.join(" "));
        }
        summary
    }
}
