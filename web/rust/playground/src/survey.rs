//! Where a character can get to from its start, in figures and as a picture.

use std::collections::BTreeSet;

use serde::Serialize;
use wayfare::platformer::{JumpGraph, PlatformKind, Preferences, Reach};
use wayfare::{Cell, Point};
use wayfare_levels::Level;
use wayfare_scenes::{Colour, Picture, draw, palette, square};

/// Markers whose names hold one of these are tried first as the start.
const START_NAMES: [&str; 4] = ["player", "start", "spawn", "hero"];
/// The most floors that are tried as the start of a level that marks none.
const FLOORS_TRIED: usize = 16;

/// The kinds of ground, by their places in [`Survey::ground`].
const REACHABLE: usize = 0;
const FRAGILE: usize = 1;
const TRAP: usize = 2;
const OUT_OF_REACH: usize = 3;

#[derive(Serialize)]
pub struct Survey {
    picture: Picture,
    /// Why nothing can be reached, if the start is no good.
    problem: Option<String>,
    platforms: usize,
    links: usize,
    /// The kinds of ground, each with its colour and number of cells.
    ground: Vec<(&'static str, Colour, usize)>,
    /// Each marker's name, how many of them it can stand at, and how many there are.
    markers: Vec<(String, usize, usize)>,
    /// The kinds of link that are drawn, each with its colour.
    legend: Vec<(&'static str, Colour)>,
}

impl Survey {
    pub fn new(level: &Level, graph: &JumpGraph, start: Cell, shows_links: bool) -> Self {
        let (terrain, usual) = (graph.terrain(), Preferences::default());
        let reach = graph.reach(terrain.feet_in(start), &usual);
        let surely = graph.reach(terrain.feet_in(start), &usual.clone().dependable_only());
        let traps = BTreeSet::from_iter(reach.iter().flat_map(Reach::traps).flatten());
        let mut ground = vec![
            ("reachable", palette::GREEN, 0),
            ("only by fragile moves", palette::YELLOW, 0),
            ("no way back", palette::ORANGE, 0),
            ("out of reach", palette::RED, 0),
        ];
        let kind_of = |id| {
            if !reach.iter().any(|reach| reach.contains(id)) {
                OUT_OF_REACH
            } else if traps.contains(&id) {
                TRAP
            } else if surely.iter().any(|reach| reach.contains(id)) {
                REACHABLE
            } else {
                FRAGILE
            }
        };
        let mut platforms = Vec::from_iter(graph.platforms().map(|(id, _)| (kind_of(id), id)));
        // The roof of a closed level is above the map, and no news to anyone.
        platforms.retain(|&(kind, id)| kind != OUT_OF_REACH || !graph.cells_of(id).is_empty());
        // Where two platforms share a cell, the better kind has it.
        platforms.sort();

        let mut picture = Picture::new(level.width(), level.height());
        let mut counted = BTreeSet::new();
        for &(kind, id) in &platforms {
            let (_, colour, cells) = &mut ground[kind];
            for cell in graph.cells_of(id) {
                if counted.insert(cell) {
                    *cells += 1;
                    picture.rect(square(cell), colour.faded(0.13));
                }
            }
        }
        for link in graph.links().iter().filter(|_| shows_links) {
            let is_used = reach.iter().any(|reach| reach.contains(link.from()));
            draw::platformer::link(&mut picture, terrain, link, if is_used { 0.4 } else { 0.1 });
        }
        for &(kind, id) in &platforms {
            draw::platformer::platform(&mut picture, graph, id, ground[kind].1);
        }
        picture.pin(start, 'S', palette::START);

        let reached = BTreeSet::from_iter(reach.iter().flat_map(Reach::cells));
        let markers = level.markers().iter().map(|(name, cells)| {
            let within = cells.iter().filter(|cell| reached.contains(cell));
            (name.clone(), within.count(), cells.len())
        });
        let kinds = draw::platformer::LINK_COLOURS.iter().rev();
        let kinds = kinds.filter(|(moves, ..)| {
            let mut links = graph.links().iter();
            links.any(|link| link.moves().has(*moves))
        });
        // Each description begins with the name of its colour, which the page shows instead.
        let kinds =
            kinds.filter_map(|(_, colour, words)| Some((words.split_once(' ')?.1, *colour)));
        let legend = kinds.chain([("fragile", palette::RED)]);
        Self {
            legend: legend.filter(|_| shows_links).collect(),
            picture,
            problem: reach.as_ref().err().map(ToString::to_string),
            platforms: graph.platforms().len(),
            links: graph.links().len(),
            ground,
            markers: markers.collect(),
        }
    }
}

/// The marker that looks like the player's, or else the long floor from which most is reached.
pub fn guess_start(level: &Level, graph: &JumpGraph) -> Cell {
    let terrain = graph.terrain();
    let reached = |cell: &Cell| {
        let reach = graph.reach(terrain.feet_in(*cell), &Preferences::default());
        reach.map_or(0, |reach| reach.platforms().count())
    };
    let marked = level.markers().iter().filter(|(name, _)| {
        let lower = name.to_lowercase();
        *name == "S" || *name == "@" || START_NAMES.iter().any(|word| lower.contains(word))
    });
    let mut marked = marked.filter_map(|(_, cells)| cells.first().copied());
    marked.find(|cell| reached(cell) > 0).unwrap_or_else(|| {
        let floors = graph.platforms().map(|(_, platform)| platform);
        let mut floors = Vec::from_iter(floors.filter(|it| it.kind() == PlatformKind::Floor));
        let length = |line: &[Point]| (line[line.len() - 1].x - line[0].x) as i32;
        floors.sort_by_key(|floor| -length(floor.points()));
        let middles = floors.iter().take(FLOORS_TRIED).rev();
        let cells = middles.map(|floor| terrain.cell_at(floor.point_at(0.5)));
        cells.max_by_key(reached).unwrap_or_default()
    })
}
