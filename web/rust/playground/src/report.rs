//! Where a character can get to from its start, in figures and as a picture.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use wayfare::platformer::{JumpGraph, PlatformKind, Preferences};
use wayfare::{Cell, Point};
use wayfare_levels::Level;
use wayfare_scenes::{Access, Colour, Picture, Survey, draw, palette, square};

/// Markers whose names hold one of these are tried first as the start.
const START_NAMES: [&str; 4] = ["player", "start", "spawn", "hero"];
/// The most floors that are tried as the start of a level that marks none.
const FLOORS_TRIED: usize = 16;

#[derive(Serialize)]
pub struct Report {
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

impl Report {
    pub fn new(level: &Level, graph: &JumpGraph, start: Cell, shows_links: bool) -> Self {
        let survey = Survey::new(graph, start, &Preferences::default());
        let access = survey.as_ref().map(Survey::access).unwrap_or_default();
        let colour = |kind: Option<Access>| kind.map_or(palette::RED, Access::colour);
        let mut picture = Picture::new(level.width(), level.height());
        let cells = BTreeSet::from_iter(graph.platforms().flat_map(|(id, _)| graph.cells_of(id)));
        for &cell in &cells {
            picture.rect(square(cell), colour(access.get(&cell).copied()).faded(0.13));
        }
        // A platform shares its end cells with its neighbours, so its middle speaks for it. The
        // roof of a closed level is above the map and has no cells.
        let platforms = BTreeMap::from_iter(graph.platforms().filter_map(|(id, _)| {
            let cells = graph.cells_of(id);
            Some((id, access.get(cells.get(cells.len() / 2)?).copied()))
        }));
        for link in graph.links().iter().filter(|_| shows_links) {
            let is_used = matches!(platforms.get(&link.from()), Some(Some(_)));
            let opacity = if is_used { 0.4 } else { 0.1 };
            draw::platformer::link(&mut picture, graph.terrain(), link, opacity);
        }
        for (&id, &kind) in &platforms {
            draw::platformer::platform(&mut picture, graph, id, colour(kind));
        }
        picture.pin(start, 'S', palette::START);

        let ground = Access::ALL.map(Some).into_iter().chain([None]).map(|kind| {
            let count = cells
                .iter()
                .filter(|cell| access.get(cell).copied() == kind);
            (
                kind.map_or("out of reach", Access::words),
                colour(kind),
                count.count(),
            )
        });
        let markers = level.markers().iter().map(|(name, cells)| {
            let within = cells.iter().filter(|cell| access.contains_key(cell));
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
            problem: survey.as_ref().err().map(ToString::to_string),
            platforms: graph.platforms().len(),
            links: graph.links().len(),
            ground: ground.collect(),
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
