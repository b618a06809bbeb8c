//! What `route` and `reach` share: a level, a character, and the graph baked from the two.

use std::path::PathBuf;

use anyhow::{Result, bail};
use wayfare::Cell;
use wayfare::platformer::{Character, JumpGraph, Moves, NoRoute, Preferences, Tile};
use wayfare_levels::{Level, load_character};
use wayfare_scenes::{Picture, draw};

use crate::arguments::LevelArguments;
use crate::output::{count, duration, progress, timed};

/// The work between updates of the progress bar: about a twentieth of a second.
const BUDGET: usize = 1_000_000;

#[derive(clap::Args)]
pub struct SettingArguments {
    #[command(flatten)]
    level: LevelArguments,
    /// A TOML file, or one of hero, walker, heavy and ninja, which are scaled to the level's tiles
    #[arg(long, value_name = "CHARACTER", default_value = "hero")]
    character: PathBuf,
    /// Kinds of link to do without: jump, fall, drop, climb, air-jump, wall-jump, dash, spring, door, ride
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = parse_move)]
    forbid: Vec<Moves>,
    /// Do without fragile links, which need the physics to be exactly as described
    #[arg(long)]
    dependable: bool,
    /// Also draw every platform and link
    #[arg(long)]
    graph: bool,
}

fn parse_move(name: &str) -> Result<Moves, String> {
    Moves::named(name).ok_or_else(|| {
        format!(
            "the moves are {}",
            Vec::from_iter(Moves::ALL.names()).join(", ")
        )
    })
}

pub struct Setting {
    pub level: Level,
    pub graph: JumpGraph,
    pub preferences: Preferences,
    pub bake_seconds: f64,
    shows_graph: bool,
}

impl SettingArguments {
    pub fn load_level(&self) -> Result<Level> {
        self.level.load()
    }

    pub fn bake(&self, level: Level) -> Result<Setting> {
        let terrain = level.terrain()?;
        let character = match self.character.to_str().and_then(Character::named) {
            Some(built_in) => built_in.scaled(terrain.tile_size() / 16.0),
            None => load_character(&self.character)?,
        };
        let (graph, mut bake_seconds) = timed(|| JumpGraph::unbaked(terrain, character));
        let (mut graph, bar) = (graph?, progress("Baking", 100));
        while !graph.is_baked() {
            bake_seconds += timed(|| graph.work(BUDGET)).1;
            bar.set_position((graph.progress() * 100.0) as u64);
        }
        let preferences = self
            .forbid
            .iter()
            .fold(Preferences::default(), |all, &moves| all.forbid(moves));
        let preferences = if self.dependable {
            preferences.dependable_only()
        } else {
            preferences
        };
        Ok(Setting {
            level,
            graph,
            preferences,
            bake_seconds,
            shows_graph: self.graph,
        })
    }
}

impl Setting {
    pub fn size(&self) -> (u32, u32) {
        (self.level.width(), self.level.height())
    }

    /// A start in an open cell that the body does not fit is a fault of the character, and so bad
    /// input. A start in a wall is only a blocked end.
    pub fn check_start(&self, start: Cell, reason: NoRoute) -> Result<()> {
        if matches!(reason, NoRoute::StartBlocked(_))
            && !self
                .graph
                .terrain()
                .tile(start)
                .has(Tile::SOLID | Tile::HAZARD)
        {
            let character = self.graph.controller();
            bail!(
                "a character of `width` {} and `height` {} is too big for its start, {start}",
                character.width,
                character.height
            );
        }
        Ok(())
    }

    /// The level at a time, with the graph if that was asked for.
    pub fn picture(&self, time: f64) -> Picture {
        let mut picture = draw::from_side(&self.level);
        draw::movers(&mut picture, self.graph.terrain(), time);
        if self.shows_graph {
            draw::platformer::graph(&mut picture, &self.graph);
            let kinds = draw::platformer::LINK_COLOURS
                .iter()
                .rev()
                .map(|(.., words)| *words);
            picture
                .caption
                .push(format!("{}, red fragile", Vec::from_iter(kinds).join(", ")));
        }
        picture
    }

    pub fn summary(&self) -> String {
        let (platforms, links) = (
            count(self.graph.platforms().len(), "platform"),
            count(self.graph.links().len(), "link"),
        );
        format!(
            "Baked {platforms} and {links} in {}.",
            duration(self.bake_seconds)
        )
    }
}

/// Moves in words: "jump + dash".
pub fn describe(moves: Moves) -> String {
    Vec::from_iter(moves.names()).join(" + ")
}
