//! Reads one case of `web/bench` as JSON, runs it natively, and prints its seconds and its checksum.

use std::hint::black_box;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use serde::Deserialize;
use wayfare::crowd::{Behaviour, Crowd};
use wayfare::platformer::{Actor, Character, JumpGraph, Pilot, Router, Terrain};
use wayfare::{Cell, Grid, Movement, Point, Searcher};

#[derive(Deserialize)]
struct Map {
    width: u32,
    costs: Vec<u8>,
    trips: Vec<(Cell, Cell)>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Case {
    Paths {
        map: Map,
        moves: u8,
        prepared: bool,
        rounds: usize,
    },
    Crowd {
        map: Map,
        ticks: usize,
    },
    Pilots {
        rows: Vec<String>,
        starts: Vec<Point>,
        ticks: usize,
    },
}

fn best_of(passes: usize, mut pass: impl FnMut() -> Result<f64>) -> Result<(f64, f64)> {
    let mut best = (f64::INFINITY, 0.0);
    for _ in 0..passes {
        let start = ThreadTime::now();
        let checksum = pass()?;
        best = (best.0.min(start.elapsed().as_secs_f64()), checksum);
    }
    Ok(best)
}

fn paths(grid: &Grid, trips: &[(Cell, Cell)], movement: Movement, rounds: usize) -> Result<f64> {
    let (mut searcher, mut total) = (Searcher::new(), 0.0);
    for &(from, to) in trips.iter().cycle().take(rounds * trips.len()) {
        total += black_box(searcher.path(grid, from, to, movement)?).cost();
    }
    Ok(total)
}

fn crowd(grid: &Grid, trips: &[(Cell, Cell)], ticks: usize) -> Result<f64> {
    let (mut crowd, mut positions) = (Crowd::new(0), Vec::new());
    for &(from, to) in trips {
        crowd.spawn(grid, from, Behaviour::go_to(to))?;
    }
    for _ in 0..ticks {
        black_box(crowd.tick(grid));
        positions.clear();
        positions.extend(crowd.ids().filter_map(|id| crowd.position(id, 1.0)));
    }
    Ok(positions.iter().map(|at| f64::from(at.x)).sum())
}

fn pilots(graph: &JumpGraph, starts: &[Point], ticks: usize) -> f64 {
    let (character, terrain, mut router) = (graph.controller(), graph.terrain(), Router::new());
    let mut bodies = Vec::from_iter(starts.iter().zip(0..).map(|(&feet, seed)| {
        let mut pilot = Pilot::new();
        pilot.roam(seed);
        (pilot, Actor::new(character, terrain, feet))
    }));
    for _ in 0..ticks {
        for (pilot, actor) in &mut bodies {
            let buttons = pilot.tick_with(&mut router, graph, actor.observed(), 1.0 / 60.0);
            actor.step(character, terrain, buttons);
        }
    }
    let ends = bodies.iter().map(|(_, actor)| actor.observed().position.x);
    ends.map(f64::from).sum()
}

fn main() -> Result<()> {
    let passes = std::env::args()
        .nth(1)
        .context("give the passes")?
        .parse()?;
    let (seconds, checksum) = match serde_json::from_reader(std::io::stdin().lock())? {
        Case::Paths {
            map,
            moves,
            prepared,
            rounds,
        } => {
            let mut grid = Grid::from_slice(map.width, &map.costs)?;
            let movement = [Movement::EIGHT_WAY, Movement::FOUR_WAY][usize::from(moves == 4)];
            if prepared {
                grid.prepare(movement)?;
            }
            best_of(passes, || paths(&grid, &map.trips, movement, rounds))
        }
        Case::Crowd { map, ticks } => {
            let grid = Grid::from_slice(map.width, &map.costs)?;
            best_of(passes, || crowd(&grid, &map.trips, ticks))
        }
        Case::Pilots {
            rows,
            starts,
            ticks,
        } => {
            let terrain = Terrain::from_rows(&Vec::from_iter(rows.iter().map(String::as_str)))?;
            let graph = JumpGraph::bake(terrain, Character::default())?;
            best_of(passes, || Ok(pilots(&graph, &starts, ticks)))
        }
    }?;
    println!("[{seconds}, {checksum}]");
    Ok(())
}
