use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::Serialize;
use wayfare::Cell;
use wayfare::platformer::{Moves, Preferences, Reach};
use wayfare_scenes::{Picture, palette};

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

#[derive(Default, Serialize)]
struct Report {
    reachable: Vec<Cell>,
    /// Why nothing is reachable, if the start is no good.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The reachable cells that only fragile links lead to.
    fragile: Vec<Cell>,
    /// For each ability, the reachable cells that would not be without it.
    needs: BTreeMap<String, Vec<Cell>>,
    /// The cells of each place that can be entered but never left.
    traps: Vec<Vec<Cell>>,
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
    let mut required = Vec::new();
    for place in &arguments.require {
        required.extend(
            place
                .goals(&level)?
                .into_iter()
                .map(|cell| (place.to_string(), cell)),
        );
    }
    let setting = arguments.setting.bake(level)?;
    let reach = setting
        .graph
        .reach(setting.graph.terrain().feet_in(start), &setting.preferences);
    let mut report = Report {
        bake_seconds: setting.bake_seconds,
        ..Report::default()
    };
    match &reach {
        Ok(reach) => report.survey(&setting, start, reach),
        Err(reason) => {
            setting.check_start(start, *reason)?;
            report.reason = Some(reason.to_string());
        }
    }
    report.check(&setting, start, required);

    let draw = || report.picture(&setting, start);
    arguments.output.report(
        &report,
        &report.summary(&setting, start),
        setting.size(),
        draw,
    )?;
    Ok(Outcome::done_if(
        reach.is_ok() && report.required.iter().all(|place| place.reachable),
    ))
}

fn cells(setting: &Setting, start: Cell, preferences: Preferences) -> BTreeSet<Cell> {
    let reach = setting
        .graph
        .reach(setting.graph.terrain().feet_in(start), &preferences);
    reach.iter().flat_map(Reach::cells).collect()
}

impl Report {
    fn survey(
        &mut self,
        setting: &Setting,
        start: Cell,
        reach: &Reach<wayfare::platformer::Character>,
    ) {
        self.reachable = reach.cells();
        let lost_under = |preferences| {
            let kept = cells(setting, start, preferences);
            Vec::from_iter(
                self.reachable
                    .iter()
                    .copied()
                    .filter(|cell| !kept.contains(cell)),
            )
        };
        self.fragile = lost_under(setting.preferences.clone().dependable_only());
        for name in setting.graph.abilities().names() {
            let without = setting
                .preferences
                .clone()
                .forbid(Moves::named(name).unwrap_or_default());
            self.needs.insert(name.into(), lost_under(without));
        }
        let traps = reach.traps().into_iter().map(|trap| {
            BTreeSet::from_iter(trap.into_iter().flat_map(|id| setting.graph.cells_of(id)))
        });
        self.traps = traps
            .filter(|trap| !trap.is_empty())
            .map(Vec::from_iter)
            .collect();
    }

    fn check(&mut self, setting: &Setting, start: Cell, required: Vec<(String, Cell)>) {
        let abilities = setting.graph.abilities();
        let sets = (0..=abilities.bits())
            .map(Moves::from_bits)
            .filter(|&set| set - abilities == Moves::NONE && !required.is_empty());
        let by_set: Vec<_> = sets
            .map(|set| {
                (
                    set,
                    cells(
                        setting,
                        start,
                        setting.preferences.clone().forbid(abilities - set),
                    ),
                )
            })
            .collect();
        for (place, cell) in required {
            let enough: Vec<_> = by_set
                .iter()
                .filter(|(_, cells)| cells.contains(&cell))
                .map(|(set, _)| *set)
                .collect();
            let is_least = |set: &Moves| {
                *set != Moves::NONE
                    && !enough
                        .iter()
                        .any(|other| other != set && *other - *set == Moves::NONE)
            };
            let closest = self
                .reachable
                .iter()
                .copied()
                .min_by_key(|other| other.distance_squared(cell));
            self.required.push(Required {
                place,
                cell,
                reachable: closest == Some(cell),
                closest: closest.filter(|&closest| closest != cell),
                needs: enough.iter().copied().filter(is_least).collect(),
            });
        }
    }

    fn picture(&self, setting: &Setting, start: Cell) -> Picture {
        let mut picture = setting.picture(0.0);
        let kinds = [
            (
                self.reachable.clone(),
                palette::GREEN,
                '+',
                "green + reachable",
            ),
            (
                self.needs.values().flatten().copied().collect(),
                palette::PURPLE,
                '%',
                "purple % needs an ability",
            ),
            (
                self.fragile.clone(),
                palette::YELLOW,
                '?',
                "yellow ? only by fragile links",
            ),
            (
                self.traps.concat(),
                palette::ORANGE,
                '!',
                "orange ! no way back",
            ),
        ];
        let kind_of: BTreeMap<_, _> = kinds
            .iter()
            .enumerate()
            .flat_map(|(index, kind)| kind.0.iter().map(move |&cell| (cell, index)))
            .collect();
        picture.tiles(
            &kinds.each_ref().map(|kind| kind.1.faded(0.4).glyph(kind.2)),
            |cell| kind_of.get(&cell).copied(),
        );
        picture.caption.push(
            Vec::from_iter(
                kinds
                    .iter()
                    .filter(|kind| !kind.0.is_empty())
                    .map(|kind| kind.3),
            )
            .join(", "),
        );
        picture.pin(start, 'S', palette::START);
        for place in &self.required {
            let (letter, colour) = if place.reachable {
                ('G', palette::GOAL)
            } else {
                ('X', palette::RED)
            };
            picture.pin(place.cell, letter, colour);
        }
        picture
    }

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
            .map(|(name, cells)| (name.as_str(), cells))
            .chain([("fragile links", &self.fragile)]);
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
        for Required {
            place,
            cell,
            reachable,
            closest,
            needs,
        } in &self.required
        {
            let name = if *place == cell.to_string() {
                place.clone()
            } else {
                format!("{place} at {cell}")
            };
            lines.push(match closest {
                Some(closest) => {
                    format!("FAILED: {name} is out of reach. The closest it gets is {closest}.")
                }
                None if !reachable => format!("FAILED: {name} is out of reach."),
                None if needs.is_empty() => format!("{name} is reachable."),
                None => format!(
                    "{name} is reachable, and needs {}.",
                    Vec::from_iter(needs.iter().copied().map(describe)).join(" or ")
                ),
            });
        }
        lines.join("\n")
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
