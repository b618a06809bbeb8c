use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use wayfare::Cell;
use wayfare::platformer::Moves;
use wayfare_scenes::{Access, Picture, Survey, draw, palette};

use super::route::setting::{Setting, SettingArguments, describe};
use crate::Outcome;
use crate::arguments::Place;
use crate::output::{Output, count};

/// The most places of one kind that are listed for a person.
const MOST_LISTED: usize = 12;

/// Show everywhere that a platformer character can get to, and check that a level can be finished
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    setting: SettingArguments,
    /// Where to start: a cell X,Y or a marker's name
    #[arg(
        long,
        value_name = "PLACE",
        default_value = "S",
        allow_hyphen_values = true
    )]
    from: Place,
    /// Exit with 1 unless it can stand in this cell, or in every marker of this name; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    require: Vec<Place>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    reachable: &'a [Cell],
    /// Why nothing is reachable, if the start is no good.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    fragile: &'a [Cell],
    needs: &'a BTreeMap<&'static str, Vec<Cell>>,
    traps: &'a [Vec<Cell>],
    required: Vec<Required>,
    bake_seconds: f64,
}

#[derive(Serialize)]
struct Required {
    place: String,
    cell: Cell,
    reachable: bool,
    /// If not, the nearest cell that is.
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Cell>,
    /// The least sets of abilities that get there. Empty if it takes none.
    needs: Vec<Moves>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let level = arguments.setting.load_level()?;
    let start = arguments.from.start(&level)?;
    let (mut places, mut cells) = (Vec::new(), Vec::new());
    for place in &arguments.require {
        cells.extend(place.goals(&level)?);
        places.resize(cells.len(), place.to_string());
    }
    let setting = arguments.setting.bake(level)?;
    let (graph, preferences) = (&setting.graph, &setting.preferences);
    let survey = Survey::new(graph, start, preferences);
    let reason = survey.as_ref().err().copied();
    if let Some(reason) = reason {
        setting.check_start(start, reason)?;
    }
    let survey = survey.unwrap_or_default();
    let needs = Survey::abilities_needed(graph, start, preferences, &cells);
    let required = places.into_iter().zip(cells).zip(needs);
    let required = required.map(|((place, cell), needs)| {
        let reached = survey.reachable.iter().copied();
        let closest = reached.min_by_key(|other| other.distance_squared(cell));
        Required {
            place,
            cell,
            reachable: closest == Some(cell),
            closest: closest.filter(|&closest| closest != cell),
            needs,
        }
    });
    let report = Report {
        reachable: &survey.reachable,
        reason: reason.map(|reason| reason.to_string()),
        fragile: &survey.fragile,
        needs: &survey.needs,
        traps: &survey.traps,
        required: required.collect(),
        bake_seconds: setting.bake_seconds,
    };

    let summary = report.summary(&setting, start);
    let draw = || picture(&setting, start, &survey, &report.required);
    (arguments.output).report(&report, &summary, setting.size(), draw)?;
    let has_all = report.required.iter().all(|place| place.reachable);
    Ok(Outcome::done_if(reason.is_none() && has_all))
}

fn picture(setting: &Setting, start: Cell, survey: &Survey, required: &[Required]) -> Picture {
    /// For each kind of access, its colour's name and its letter in a terminal.
    const KEY: [(&str, char); 4] = [
        ("green", '+'),
        ("purple", '%'),
        ("yellow", '?'),
        ("orange", '!'),
    ];
    let (mut picture, access) = (setting.picture(0.0), survey.access());
    let inks = Access::ALL.map(|kind| kind.colour().faded(0.4).glyph(KEY[kind as usize].1));
    picture.tiles(&inks, |cell| access.get(&cell).map(|&kind| kind as usize));
    let legend = (Access::ALL.into_iter().zip(KEY))
        .filter(|(kind, _)| access.values().any(|shown| shown == kind))
        .map(|(kind, (colour, letter))| format!("{colour} {letter} {}", kind.words()));
    picture.caption.push(Vec::from_iter(legend).join(", "));
    draw::markers(&mut picture, &setting.level);
    picture.pin(start, 'S', palette::START);
    for place in required {
        if place.reachable {
            let initial = place
                .place
                .chars()
                .next()
                .filter(|first| first.is_alphabetic());
            picture.pin(place.cell, initial.unwrap_or('G'), palette::GOAL);
        } else {
            picture.pin(place.cell, 'X', palette::RED);
        }
    }
    picture
}

impl Report<'_> {
    fn summary(&self, setting: &Setting, start: Cell) -> String {
        let mut lines = vec![setting.summary()];
        lines.push(match &self.reason {
            Some(reason) => format!("Nothing can be reached from {start}: {reason}."),
            None => format!(
                "From {start} it can come to stand in {}.",
                count(self.reachable.len(), "cell")
            ),
        });
        let limits = self
            .needs
            .iter()
            .map(|(name, cells)| (*name, cells.as_slice()))
            .chain([("fragile links", self.fragile)]);
        for (what, cells) in limits.filter(|(_, cells)| !cells.is_empty()) {
            lines.push(format!("Only with {what}: {}.", region(cells)));
        }
        lines.extend(
            self.traps
                .iter()
                .take(MOST_LISTED)
                .map(|trap| format!("Can be entered but never left: {}.", region(trap))),
        );
        if self.traps.len() > MOST_LISTED {
            lines.push(format!(
                "So can {}.",
                count(self.traps.len() - MOST_LISTED, "more place")
            ));
        }
        lines.extend(self.required.iter().map(Required::verdict));
        lines.join("\n")
    }
}

impl Required {
    fn verdict(&self) -> String {
        let Self { place, cell, .. } = self;
        let name = if *place == cell.to_string() {
            place.clone()
        } else {
            format!("{place} at {cell}")
        };
        let needs = Vec::from_iter(self.needs.iter().copied().map(describe)).join(" or ");
        match self.closest {
            Some(closest) => {
                format!("FAILED: {name} is out of reach. The closest it gets is {closest}.")
            }
            None if !self.reachable => format!("FAILED: {name} is out of reach."),
            None if needs.is_empty() => format!("{name} is reachable."),
            None => format!("{name} is reachable, and needs {needs}."),
        }
    }
}

/// Some cells in words: how many, and the corners of the box round them.
fn region(cells: &[Cell]) -> String {
    let corner = |pick: fn(i32, i32) -> i32| {
        cells
            .iter()
            .copied()
            .reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)))
            .unwrap_or_default()
    };
    format!(
        "{} from {} to {}",
        count(cells.len(), "cell"),
        corner(i32::min),
        corner(i32::max)
    )
}
