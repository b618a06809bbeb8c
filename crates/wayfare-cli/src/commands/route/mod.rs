pub(super) mod setting;

use anyhow::Result;
use serde::Serialize;
use setting::{Setting, SettingArguments, describe};
use wayfare::platformer::{
    Actor, Buttons, Controller, Goal, Moves, NoRoute, Pilot, Route, Router, Status,
};
use wayfare::{Cell, Point};
use wayfare_scenes::{draw, palette};

use crate::Outcome;
use crate::arguments::Ends;
use crate::output::{Animation, Output, count, duration, timed};

/// The most links that are listed for a person.
const MOST_LISTED: usize = 12;
/// Seconds of the run between frames of an animation.
const FRAME: f32 = 0.04;

/// Drive a platformer character from one place to another, by its buttons alone
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    setting: SettingArguments,
    #[command(flatten)]
    ends: Ends,
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    /// Why it did not arrive.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    dependable: bool,
    links: Vec<Leg>,
    frames: &'a [Frame],
    tick_rate: f32,
    bake_seconds: f64,
    query_seconds: f64,
}

#[derive(Serialize)]
struct Leg {
    from: Cell,
    to: Cell,
    moves: Moves,
    dependable: bool,
}

#[derive(Serialize)]
struct Frame {
    x: f32,
    y: f32,
    buttons: Buttons,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let level = arguments.setting.load_level()?;
    let (start, goal_cells) = (
        arguments.ends.from.start(&level)?,
        arguments.ends.to.goals(&level)?,
    );
    let mut setting = arguments.setting.bake(level)?;
    if arguments.nearest {
        setting.preferences = setting.preferences.or_nearest();
    }
    let (graph, terrain) = (&setting.graph, setting.graph.terrain());
    let goals: Vec<_> = goal_cells.iter().copied().map(Goal::Cell).collect();
    let actor = Actor::new(graph.controller(), terrain, terrain.feet_in(start));
    let mut router = Router::new();
    let (route, query_seconds) =
        timed(|| router.route(graph, actor.observed(), &goals, &setting.preferences));
    if let Err(reason) = route {
        setting.check_start(start, reason)?;
    }

    let (frames, status) = fly(&setting, actor, &goals, route);
    let feet: Vec<_> = frames
        .iter()
        .map(|frame| Point::new(frame.x, frame.y))
        .collect();
    let (status, reason) = match (route, status) {
        (Err(reason), _) => ("unreachable", Some(reason.to_string())),
        (_, Status::Arrived) => ("arrived", None),
        (_, Status::Nearest) => ("nearest", Some(NoRoute::Unreachable.to_string())),
        (_, Status::Dead) => ("failed", Some("the character died".into())),
        _ => (
            "failed",
            Some("the pilot could not follow the route".into()),
        ),
    };
    let report = Report {
        status,
        reason,
        dependable: route.is_ok_and(Route::is_dependable),
        links: route.map_or(Vec::new(), |route| legs(&setting, route)),
        frames: &frames,
        tick_rate: graph.controller().tick_rate,
        bake_seconds: setting.bake_seconds,
        query_seconds,
    };

    let draw = |tick: usize| {
        let (mut picture, body) = (
            setting.picture(tick as f64 / f64::from(report.tick_rate)),
            graph.controller().body(),
        );
        draw::platformer::trail(&mut picture, terrain, body, &feet[..=tick]);
        draw::platformer::body(&mut picture, terrain, body, feet[tick], palette::TEXT);
        picture.pin(start, 'S', palette::START);
        for &goal in &goal_cells {
            picture.pin(goal, 'G', palette::GOAL);
        }
        picture
    };
    let (last, stride) = (
        frames.len() - 1,
        ((FRAME * report.tick_rate).round() as usize).max(1),
    );
    let animation = Animation {
        frames: last.div_ceil(stride) + 1,
        seconds_per_frame: stride as f32 / report.tick_rate,
        frame: &mut |index| {
            let tick = (index * stride).min(last);
            let mut picture = draw(tick);
            picture.caption.push(format!(
                "Buttons: {}",
                Vec::from_iter(frames[tick].buttons.names()).join(" + ")
            ));
            picture
        },
    };
    let summary = summary(&setting, &report, terrain.cell_at(feet[last]));
    arguments.output.report_animated(
        &report,
        &summary,
        setting.size(),
        || draw(last),
        animation,
    )?;
    Ok(Outcome::done_if(status == "arrived"))
}

/// Runs a pilot until it is no longer under way. With no route, the start is the only frame.
fn fly(
    setting: &Setting,
    mut actor: Actor,
    goals: &[Goal],
    route: Result<&Route, NoRoute>,
) -> (Vec<Frame>, Status) {
    let (graph, character) = (&setting.graph, setting.graph.controller());
    let limit = route.map_or(0.0, |route| f64::from(4.0 * route.seconds() + 60.0));
    let mut pilot = Pilot::new();
    pilot.set_preferences(setting.preferences.clone());
    pilot.go_to_any(goals);
    let mut frames = Vec::new();
    loop {
        let seen = actor.observed();
        let buttons = pilot.tick(graph, seen, character.tick_rate.recip());
        let goes_on =
            matches!(pilot.status(), Status::Moving | Status::AtDoor(_)) && seen.time < limit;
        frames.push(Frame {
            x: seen.position.x,
            y: seen.position.y,
            buttons: buttons.when(goes_on),
        });
        if !goes_on {
            return (frames, pilot.status());
        }
        actor.step(character, graph.terrain(), buttons);
    }
}

fn legs(setting: &Setting, route: &Route) -> Vec<Leg> {
    let links = route
        .links()
        .iter()
        .filter_map(|&id| setting.graph.link(id));
    links
        .map(|link| {
            let [from, to] = [0, link.path().len() - 1]
                .map(|index| setting.graph.terrain().cell_at(link.path()[index]));
            Leg {
                from,
                to,
                moves: link.moves(),
                dependable: link.is_dependable(),
            }
        })
        .collect()
}

fn summary(setting: &Setting, report: &Report, end: Cell) -> String {
    let mut lines = Vec::new();
    for leg in report.links.iter().take(MOST_LISTED) {
        let warning = if leg.dependable { "" } else { " (fragile)" };
        lines.push(format!(
            "  {} to {}: {}{warning}",
            leg.from,
            leg.to,
            describe(leg.moves)
        ));
    }
    if report.links.len() > MOST_LISTED {
        lines.push(format!("  and {} more", report.links.len() - MOST_LISTED));
    }
    let seconds = (report.frames.len() - 1) as f32 / report.tick_rate;
    let run = format!(
        "{end} after {seconds:.2} s, by {}",
        count(report.links.len(), "link")
    );
    lines.push(match (report.status, &report.reason) {
        ("unreachable", Some(reason)) => {
            format!("Unreachable: {reason}. `wayfare reach` shows where it can go.")
        }
        (_, Some(reason)) => format!("Stopped at {run}: {reason}."),
        (_, None) if report.dependable => format!("Arrived at {run}."),
        (_, None) => format!("Arrived at {run}, not all of them dependable."),
    });
    lines.push(format!(
        "{} Planned in {}.",
        setting.summary(),
        duration(report.query_seconds)
    ));
    lines.join("\n")
}
