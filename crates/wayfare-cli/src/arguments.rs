//! The arguments that several subcommands share.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wayfare::Cell;
use wayfare::grid::{Corners, Diagonal, Movement, Ways};
use wayfare_levels::{Document, Level, Rules};

use crate::output::complain;

#[derive(clap::Args)]
pub struct LevelArguments {
    /// A text level, Moving AI map, Tiled map or LDtk project
    #[arg(value_name = "LEVEL")]
    pub file: PathBuf,
    /// A TOML file that says what the level's layers, tiles and characters mean
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Which of a project's levels to use
    #[arg(long = "level", value_name = "NAME")]
    pub name: Option<String>,
}

impl LevelArguments {
    pub fn load(&self) -> Result<Level> {
        load_level(&self.file, self.rules.as_deref(), self.name.as_deref())
    }
}

/// Reads a level under its rules.
pub fn load_level(file: &Path, rules: Option<&Path>, name: Option<&str>) -> Result<Level> {
    let (document, rules) = load_document(file, rules)?;
    Ok(document.level(name, rules.as_ref())?)
}

/// Reads a level file and its rules, and warns of rules that match nothing.
pub fn load_document(file: &Path, rules: Option<&Path>) -> Result<(Document, Option<Rules>)> {
    let document = Document::load(file)?;
    let rules = rules.map(Rules::load).transpose()?;
    for unmatched in rules.iter().flat_map(|rules| document.unmatched(rules)) {
        complain("warning", unmatched);
    }
    Ok((document, rules))
}

/// A cell `X,Y` or a marker's name.
#[derive(Clone, Debug)]
pub struct Place(String);

impl Place {
    /// The one cell meant. A name that occurs several times is an error.
    pub fn start(&self, level: &Level) -> Result<Cell> {
        level.place(&self.0).context("--from")
    }

    /// Every cell meant: at least one.
    pub fn goals(&self, level: &Level) -> Result<Vec<Cell>> {
        let places = level.places(&self.0);
        match self.0.as_str() {
            "G" => places.context("the goal is the marker G unless you name another"),
            _ => Ok(places?),
        }
    }
}

impl From<String> for Place {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

// Hyphens are let through so that `-1,0` is refused as off the map, not as an unknown flag.
#[derive(clap::Args)]
pub struct Ends {
    /// Where to start: a cell X,Y or a marker's name
    #[arg(
        long,
        value_name = "PLACE",
        default_value = "S",
        allow_hyphen_values = true
    )]
    pub from: Place,
    /// Where to go; of several markers with this name, the nearest
    #[arg(
        long,
        value_name = "PLACE",
        default_value = "G",
        allow_hyphen_values = true
    )]
    pub to: Place,
}

#[derive(clap::Args)]
pub struct MovementArguments {
    /// How many ways a step can go
    #[arg(long, value_enum, default_value = "8")]
    moves: MovesName,
    /// When a diagonal step may pass the corner of a wall
    #[arg(long, value_enum, default_value = "never")]
    corners: CornersName,
    /// What a diagonal step costs
    #[arg(long, value_enum, value_name = "COST", default_value = "root2")]
    diagonal_cost: DiagonalName,
    /// The side of the body in cells; it is placed by its top left
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=Movement::MAX_SIZE.into()))]
    size: u8,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MovesName {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CornersName {
    Never,
    One,
    Always,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DiagonalName {
    #[value(name = "1")]
    One,
    Root2,
}

impl MovementArguments {
    pub fn movement(&self) -> Movement {
        Movement {
            moves: match self.moves {
                MovesName::Four => Ways::Four,
                MovesName::Eight => Ways::Eight,
            },
            corners: match self.corners {
                CornersName::Never => Corners::Never,
                CornersName::One => Corners::One,
                CornersName::Always => Corners::Always,
            },
            diagonal: match self.diagonal_cost {
                DiagonalName::One => Diagonal::One,
                DiagonalName::Root2 => Diagonal::Root2,
            },
            size: self.size,
        }
    }
}
