//! The public side-view levels, and the platformer's measures on them. The tests take a sample,
//! and the benchmark takes them all.

#![allow(dead_code, reason = "each user needs a different part")]

#[path = "../../../wayfare/tests/side_view/mod.rs"]
pub mod side_view;

use std::path::PathBuf;

use side_view::oracle::standing_times;
use side_view::{has_arrived, replay, trips};
use wayfare::platformer::{
    Character, Controller, Goal, JumpGraph, PlatformKind, Preferences, Status, Terrain,
};
use wayfare::{Point, Random};
use wayfare_levels::{Document, Rules, load_character};

fn data() -> PathBuf {
    std::env::var_os("WAYFARE_DATA")
        .expect("WAYFARE_DATA names the folder of public data")
        .into()
}

/// The levels whose `game/file` contains some text.
pub fn levels(filter: &str) -> Vec<(String, Terrain)> {
    let mut levels = Vec::new();
    for game in ["smb", "kid-icarus", "lode-runner"] {
        let folder = data().join("side-view").join(game);
        let rules = Rules::load(folder.join("rules.toml")).expect("the game's rules");
        let mut files: Vec<_> = folder
            .read_dir()
            .expect("the game's folder")
            .map(|entry| entry.expect("a file").path())
            .collect();
        files.sort();
        for file in files {
            let name = format!("{game}/{}", file.file_name().unwrap_or_default().display());
            if name.ends_with(".txt") && name.contains(filter) {
                let level =
                    Document::load(&file).and_then(|document| document.level(None, Some(&rules)));
                levels.push((
                    name,
                    level
                        .and_then(|level| level.terrain())
                        .expect("a public level"),
                ));
            }
        }
    }
    assert!(!levels.is_empty(), "no level matches {filter:?}");
    levels
}

pub const CHARACTERS: [&str; 6] = ["runner", "knight", "hero", "walker", "heavy", "ninja"];

/// A built-in character, or one of those that come with the project's sample levels.
pub fn character(name: &str) -> Character {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|folder| folder.join("levels/characters").is_dir());
    let file = root
        .expect("the project's root")
        .join(format!("levels/characters/{name}.toml"));
    Character::named(name).unwrap_or_else(|| {
        load_character(file.to_str().expect("a plain path")).expect("a sample character")
    })
}

/// How many of some tries went well, and a line for each that did not.
#[derive(Default)]
pub struct Tally {
    pub tries: usize,
    pub faults: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, went_well: bool, fault: impl FnOnce() -> String) {
        self.tries += 1;
        self.faults.extend((!went_well).then(fault));
    }

    pub fn share(&self) -> f64 {
        1.0 - self.faults.len() as f64 / self.tries as f64
    }
}

#[derive(Default)]
pub struct Measures {
    /// Routes between random points that arrive.
    pub arrived: Tally,
    /// Of those routes, the ones called dependable.
    pub dependable: Tally,
    /// Of those, the ones that arrive when the real physics are off.
    pub survived: Tally,
    /// The oracle's standing places that the graph has.
    pub found: Tally,
    /// The graph's standing places with a route that replays.
    pub claimed: Tally,
    /// Travel times, over the oracle's.
    pub ratios: Vec<f32>,
}

impl Measures {
    pub fn routes<C: Controller>(
        &mut self,
        name: &str,
        graph: &JumpGraph<C>,
        count: usize,
        seed: u64,
    ) {
        let mut random = Random::new(seed);
        for (from, to) in trips(graph, count, seed) {
            let run = replay(graph, graph.controller(), from, to);
            self.arrived.add(has_arrived(graph, run, to), || {
                format!("{name}: {from} to {to}: {run:?}")
            });
            let is_dependable = graph
                .route(from, to)
                .is_ok_and(|route| route.is_dependable());
            self.dependable
                .add(is_dependable, || format!("{name}: {from} to {to}"));
            // Half of the errors are the largest allowed, and the rest anywhere between.
            let is_extreme = random.chance(0.5);
            let [gravity, speed] = [random.fraction() - 0.5, random.fraction() - 0.5].map(|draw| {
                1.0 + if is_extreme {
                    0.05 * draw.signum()
                } else {
                    0.1 * draw
                }
            });
            if let Some(real) = graph
                .controller()
                .varied(gravity, speed)
                .filter(|_| is_dependable)
            {
                let run = replay(graph, &real, from, to);
                self.survived.add(has_arrived(graph, run, to), || {
                    format!(
                        "{name}: {from} to {to} with gravity x{gravity}, speed x{speed}: {run:?}"
                    )
                });
            }
        }
    }

    /// Compares with the oracle from one start.
    pub fn places<C: Controller>(&mut self, name: &str, graph: &JumpGraph<C>, start: Point) {
        let best = standing_times(graph.terrain(), graph.controller(), start);
        let cells = graph
            .reach(start, &Preferences::default())
            .expect("a start on a floor")
            .cells();
        for cell in best.keys() {
            self.found.add(cells.contains(cell), || {
                format!("{name}: from {start}, {cell}")
            });
        }
        for cell in cells {
            let run = replay(graph, graph.controller(), start, Goal::Cell(cell));
            let is_there =
                run.status == Status::Arrived && graph.terrain().cell_at(run.end) == cell;
            self.claimed.add(is_there, || {
                format!("{name}: from {start} to {cell}: {run:?}")
            });
            self.ratios.extend(
                best.get(&cell)
                    .filter(|&&seconds| seconds > 0.5)
                    .map(|seconds| run.seconds / seconds),
            );
        }
    }

    pub fn median_ratio(&mut self) -> f32 {
        self.ratios.sort_by(f32::total_cmp);
        self.ratios
            .get(self.ratios.len() / 2)
            .copied()
            .unwrap_or(f32::NAN)
    }
}

/// Where a player would start: on the first roomy floor from the bottom left.
pub fn entrance<C: Controller>(graph: &JumpGraph<C>) -> Option<Point> {
    let floors = graph
        .platforms()
        .filter(|(_, platform)| platform.kind() == PlatformKind::Floor);
    let roomy = floors
        .map(|(_, floor)| (floor.point_at(0.0), floor.point_at(1.0)))
        .filter(|(left, right)| right.x - left.x > 32.0);
    roomy
        .map(|(left, _)| left + Point::new(17.0, 0.0))
        .min_by(|a, b| (a.x - 4.0 * a.y).total_cmp(&(b.x - 4.0 * b.y)))
}
