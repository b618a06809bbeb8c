use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;
use wayfare::Cell;
use wayfare_levels::{Document, Inventory, Level, Rules, Value};
use wayfare_scenes::draw;

use crate::Outcome;
use crate::arguments::{LevelArguments, load_document};
use crate::output::{Output, count};
use crate::picture;

/// How many names or places a line shows before it gives a count of the rest.
const SHOWN: usize = 30;

/// Show a level as Wayfare understands it, or list what it holds and propose rules for it
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelArguments,
    /// Write the proposed rules to a new file, to check and edit
    #[arg(long, value_name = "FILE", conflicts_with = "rules")]
    save_rules: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report<'a> {
    width: u32,
    height: u32,
    tile_size: serde_json::Value,
    rows: Vec<String>,
    markers: &'a BTreeMap<String, Vec<Cell>>,
    origin: Cell,
    levels: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inventory: Option<&'a Inventory>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proposed_rules: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let Arguments {
        level: source,
        save_rules,
        output,
    } = arguments;
    let (document, rules) = load_document(&source.file, source.rules.as_deref())?;
    let name = source.name.as_deref();
    let proposes = save_rules.is_some() || (rules.is_none() && document.needs_rules());
    let inventory = proposes.then(|| document.inventory());

    // A guess is drawn, under a caption that says so, but never reported as what the level means.
    let proposal = inventory.as_ref().map(Inventory::proposal);
    let drawn = document.level(name, proposal.as_ref().or(rules.as_ref()))?;
    let unruled = output.json && proposes && document.needs_rules();
    let bare = unruled
        .then(|| document.level(name, Some(&Rules::default())))
        .transpose()?;
    let level = bare.as_ref().unwrap_or(&drawn);

    let mut summary = describe(&drawn, &document, name);
    if let Some(inventory) = &inventory {
        summary += &list(inventory);
        summary += &match &save_rules {
            Some(file) => save(inventory, file)?,
            None => format!("\n{}\n{TO_SAVE}", inventory.proposal().to_toml()),
        };
    }
    let report = Report {
        width: level.width(),
        height: level.height(),
        tile_size: match level.tile_size() {
            size if size.fract() == 0.0 => (size as u32).into(),
            size => size.into(),
        },
        rows: if output.json {
            level.rows()
        } else {
            Vec::new()
        },
        markers: level.markers(),
        origin: level.origin(),
        levels: document.level_names(),
        inventory: inventory.as_ref(),
        proposed_rules: inventory.as_ref().map(Inventory::proposal_toml),
    };
    output.report(&report, &summary, (drawn.width(), drawn.height()), || {
        let mut picture = draw::from_side(&drawn);
        draw::markers(&mut picture, &drawn);
        if proposes {
            picture
                .caption
                .push("Drawn under the proposed rules, which are guesses".to_owned());
        }
        picture
    })?;
    Ok(Outcome::Done)
}

const TO_SAVE: &str = "\
# These rules are guessed from names, and names mislead: nothing uses them until you say so.
# Add `--save-rules rules.toml` to write them down, check them, then pass `--rules rules.toml`.";

fn save(inventory: &Inventory, file: &Path) -> Result<String> {
    let name = file.display();
    if file.exists() {
        bail!("{name} is already there, and may hold your edits; remove it or choose another name");
    }
    picture::save(file, inventory.proposal_toml().as_bytes())?;
    Ok(format!(
        "\nWrote {name}. Its rules are guessed from names: check them, then pass `--rules {name}`."
    ))
}

fn describe(level: &Level, document: &Document, name: Option<&str>) -> String {
    let (width, height, size) = (level.width(), level.height(), level.tile_size());
    let mut text = format!("{width} x {height} cells of {size} px");
    for (number, noun) in [
        (level.shapes().len(), "shape"),
        (level.movers().len(), "moving platform"),
    ] {
        if number > 0 {
            let _ = write!(text, ", {}", count(number, noun));
        }
    }
    if level.origin() != Cell::default() {
        let _ = write!(text, "\nCell 0,0 is the editor's {}", level.origin());
    }
    if let names @ [first, _, ..] = document.level_names().as_slice() {
        let (shown, all) = (
            name.unwrap_or(first),
            joined(names.iter().map(ToString::to_string)),
        );
        let _ = write!(text, "\nThis is {shown}. --level takes: {all}");
    }
    if !level.markers().is_empty() {
        let marker = |(name, cells): (&String, &Vec<Cell>)| match cells.as_slice() {
            [cell] => format!("{name} at {cell}"),
            _ => format!("{name} x{}", cells.len()),
        };
        let _ = write!(
            text,
            "\nMarkers: {}",
            joined(level.markers().iter().map(marker))
        );
    }
    text + "\n"
}

fn joined(items: impl ExactSizeIterator<Item = String>) -> String {
    let rest = items.len().saturating_sub(SHOWN);
    let more = (rest > 0).then(|| format!("and {rest} more"));
    items.take(SHOWN).chain(more).collect::<Vec<_>>().join("; ")
}

/// The inventory as a table.
fn list(inventory: &Inventory) -> String {
    let mut text =
        "\nWhat rules can match in this file, and how many tiles or objects have it:\n".to_owned();
    for entry in &inventory.entries {
        let topic = format!("{:?}", entry.topic).to_lowercase();
        // As a rule would spell it.
        let name = match (&entry.rule.value, &entry.rule.layer) {
            (Some(Value::Text(value)), Some(layer)) => format!("{value:?} in layer {layer:?}"),
            (Some(value), Some(layer)) => format!("{value} in layer {layer:?}"),
            _ => format!("{:?}", entry.name),
        };
        let values = entry.values.join(", ").replace('\n', " ");
        let line = format!("  {topic:<9} {name:<36} {:>7}  {values}", entry.count);
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text
}
