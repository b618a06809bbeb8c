use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::{Serialize, Serializer};
use wayfare::crowd::{Agent, Behaviour, Crowd, Event, Status, Stuck};
use wayfare::{Cell, Grid};
use wayfare_levels::{Level, Scenario};
use wayfare_scenes::{Picture, draw};

use crate::Outcome;
use crate::arguments::{LevelArguments, MovementArguments, Place};
use crate::output::{Animation, Output, count, duration, progress, timed};

/// A crowd takes up to 30 bytes for each cell here, as the run is kept for replay, so this many
/// fit in a gigabyte.
const MAX_CELLS: u64 = 4096 * 4096;
/// The most different goals times open cells, as the route to each may take a byte for every one.
const MAX_ROUTE_CELLS: u64 = 1 << 30;

/// Move many agents at once, to goals of their own or to one that they share
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("goals").required(true))]
pub struct Arguments {
    #[command(flatten)]
    level: LevelArguments,
    /// A Moving AI scenario, whose rows give each agent a start and a goal
    #[arg(long, value_name = "FILE", group = "goals")]
    scen: Option<PathBuf>,
    /// Scatter the agents at random, and have them gather at this place
    #[arg(
        long,
        value_name = "PLACE",
        group = "goals",
        requires = "agents",
        allow_hyphen_values = true
    )]
    chase: Option<Place>,
    /// How many agents [default: every row of the scenario]
    #[arg(long, value_name = "N")]
    agents: Option<usize>,
    /// Stop after this many ticks at most
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    ticks: u64,
    /// With --json, list where every agent is on every tick
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    movement: MovementArguments,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    ticks: u64,
    arrived: usize,
    settled: usize,
    stuck: usize,
    sum_of_costs: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Replay<'a>>,
}

/// A run played again from its start, so that a long one is never held in memory.
#[derive(Clone)]
struct Replay<'a> {
    grid: &'a Grid,
    crowd: Crowd,
    ticks: u64,
}

impl Replay<'_> {
    fn at(&mut self, tick: u64) -> &Crowd {
        while self.crowd.ticks() < tick {
            self.crowd.tick(self.grid);
        }
        &self.crowd
    }
}

impl Serialize for Replay<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut replay = self.clone();
        serializer.collect_seq((0..=self.ticks).map(|tick| {
            let crowd = replay.at(tick);
            Vec::from_iter(crowd.ids().map(|id| crowd.cell(id)))
        }))
    }
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let level = arguments.level.load()?;
    let grid = level.grid();
    let (start, set_up) = arguments.spawn(&level, &grid)?;
    let mut crowd = start.clone();
    let (last_steps, stepping) = timed(|| play(&mut crowd, &grid, arguments.ticks));

    let arrived = Vec::from_iter(crowd.ids().filter(|&id| is_on_goal(&crowd, id)));
    let statuses = crowd.ids().filter_map(|id| crowd.status(id));
    let mut replay = Replay {
        grid: &grid,
        crowd: start,
        ticks: crowd.ticks(),
    };
    let report = Report {
        ticks: crowd.ticks(),
        arrived: arrived.len(),
        settled: statuses
            .clone()
            .filter(|&status| status == Status::Settled)
            .count(),
        stuck: statuses
            .filter(|status| matches!(status, Status::Stuck(_)))
            .count(),
        sum_of_costs: arrived.iter().map(|id| last_steps[id.index()]).sum(),
        seconds: set_up + stepping,
        positions: arguments.trace.then(|| replay.clone()),
    };

    // A short run is drawn gliding, with several frames to a tick.
    let frames_per_tick = (240 / report.ticks.max(1)).clamp(1, 4);
    let mut frame = |index: usize| {
        let tick = (index as u64).div_ceil(frames_per_tick);
        let ahead = tick * frames_per_tick - index as u64;
        picture(
            &level,
            replay.at(tick),
            1.0 - ahead as f32 / frames_per_tick as f32,
        )
    };
    arguments.output.report_animated(
        &report,
        &summary(&report, &crowd),
        (grid.width(), grid.height()),
        || picture(&level, &crowd, 1.0),
        Animation {
            frames: (report.ticks * frames_per_tick) as usize + 1,
            seconds_per_frame: 0.05,
            frame: &mut frame,
        },
    )?;
    Ok(Outcome::done_if(
        arguments.chase.is_some() || report.arrived == crowd.len(),
    ))
}

impl Arguments {
    /// The crowd before its first tick, and the seconds that the library took to make it.
    fn spawn(&self, level: &Level, grid: &Grid) -> Result<(Crowd, f64)> {
        let (width, height) = (grid.width(), grid.height());
        if u64::from(width) * u64::from(height) > MAX_CELLS {
            let file = self.level.file.display();
            bail!("{file}: a crowd's level may have {MAX_CELLS} cells, not {width} x {height}");
        }
        let mut crowd = Crowd::new(self.output.seed);
        // There is no frame to keep to, and waiting for a route would count toward the costs.
        crowd.set_budget(None);
        let agent = |behaviour| Agent::new(behaviour).movement(self.movement.movement());
        if let Some(place) = &self.chase {
            let behaviour = match place.goals(level)?[..] {
                [goal] => Behaviour::GoTo(goal),
                ref goals => Behaviour::go_to_any(goals.iter().copied()),
            };
            let (ids, seconds) =
                timed(|| crowd.scatter(grid, self.agents.unwrap_or(0), agent(behaviour)));
            ids.with_context(|| self.level.file.display().to_string())?;
            return Ok((crowd, seconds));
        }

        let file = self.scen.as_ref().context("give --scen or --chase")?;
        let mut scenario = Scenario::load(file)?;
        if let Some(agents) = self.agents.filter(|&agents| agents > scenario.rows.len()) {
            bail!(
                "{}: {} cannot give {}",
                file.display(),
                count(scenario.rows.len(), "row"),
                count(agents, "agent")
            );
        }
        scenario.rows.truncate(self.agents.unwrap_or(usize::MAX));
        scenario.check(level)?;
        let goals = BTreeSet::from_iter(scenario.rows.iter().map(|row| row.goal)).len();
        let open = grid.cells().filter(|&cell| grid.is_open(cell)).count();
        let most = MAX_ROUTE_CELLS / open.max(1) as u64;
        if goals as u64 > most {
            bail!(
                "{}: a level of this size may have {most} different goals, not {goals}: lower --agents",
                file.display()
            );
        }
        let (spawned, seconds) = timed(|| {
            scenario
                .rows
                .iter()
                .enumerate()
                .try_for_each(|(index, row)| {
                    let id = crowd.spawn(grid, row.start, agent(Behaviour::GoTo(row.goal)));
                    id.map(drop)
                        .with_context(|| format!("{}: agent {index} cannot start", file.display()))
                })
        });
        spawned.map(|()| (crowd, seconds))
    }
}

/// Ticks until nobody has anywhere to go. Returns the tick of each agent's last step.
fn play(crowd: &mut Crowd, grid: &Grid, most: u64) -> Vec<u64> {
    let bar = progress("Ticks", most);
    let mut last_steps = vec![0; crowd.len()];
    let mut is_calm = false;
    while crowd.ticks() < most && !is_calm && !crowd.ids().all(|id| is_on_goal(crowd, id)) {
        is_calm = true;
        for event in &crowd.tick(grid) {
            if let Event::Moved { agent, .. } = event {
                (last_steps[agent.index()], is_calm) = (crowd.ticks(), false);
            }
        }
        let is_trying = |id| {
            matches!(
                crowd.status(id),
                Some(Status::Moving | Status::Stuck(Stuck::Jammed))
            )
        };
        is_calm = is_calm && !crowd.ids().any(is_trying);
        bar.inc(1);
    }
    last_steps
}

fn is_on_goal(crowd: &Crowd, id: wayfare::crowd::AgentId) -> bool {
    let is_goal = |cell: Cell| match crowd.agent(id).map(|agent| &agent.behaviour) {
        Some(Behaviour::GoTo(goal)) => cell == *goal,
        Some(Behaviour::GoToAny(goals)) => goals.contains(cell),
        _ => false,
    };
    crowd.cell(id).is_some_and(is_goal)
}

fn picture(level: &Level, crowd: &Crowd, share: f32) -> Picture {
    let mut picture = draw::from_above(level);
    draw::crowd::goals(&mut picture, crowd);
    draw::crowd::agents(&mut picture, crowd, share);
    let arrived = crowd.ids().filter(|&id| is_on_goal(crowd, id)).count();
    picture.caption.push(format!(
        "Tick {}: {arrived} of {} on a goal",
        crowd.ticks(),
        crowd.len()
    ));
    picture
}

fn summary(report: &Report, crowd: &Crowd) -> String {
    let mut lines = vec![format!(
        "{} of {} arrived in {}, with a sum of costs of {} ({}).",
        report.arrived,
        count(crowd.len(), "agent"),
        count(report.ticks as usize, "tick"),
        report.sum_of_costs,
        duration(report.seconds)
    )];
    if report.settled > 0 {
        lines.push(format!("{} settled round the goal.", report.settled));
    }
    let mut reasons = BTreeMap::new();
    for id in crowd.ids() {
        if let Some((Status::Stuck(reason), cell)) = crowd.status(id).zip(crowd.cell(id)) {
            reasons.entry(reason.to_string()).or_insert((0, id, cell)).0 += 1;
        }
    }
    for (reason, (number, id, cell)) in reasons {
        let others = if number > 1 {
            format!(", and {} more alike", number - 1)
        } else {
            String::new()
        };
        lines.push(format!("Stuck: {id} at {cell}, as {reason}{others}."));
    }
    let travelling = crowd
        .len()
        .saturating_sub(report.arrived + report.settled + report.stuck);
    if travelling > 0 {
        lines.push(format!(
            "{travelling} still had a way to go: raise --ticks."
        ));
    }
    lines.join("\n")
}
