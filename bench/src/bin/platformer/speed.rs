//! Times the bake, a query, an edit and the pilot on the Super Mario Bros levels.

use wayfare::platformer::{
    Actor, Character, Goal, JumpGraph, Pilot, Preferences, Router, Terrain, Tile,
};
use wayfare::{Cell, Movement, Point, Random};
use wayfare_bench::{best_of, data, timed};
use wayfare_levels::{Level, Scenario};

use crate::data::side_view::trips;
use crate::data::{character, entrance, levels};
use crate::peer::Peer;

/// One search of the best per-frame planner takes as long as this many `pathfinding` queries.
const QUERIES_A_SEARCH: f64 = 11.0;
const AGENTS: usize = 1000;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn bake(terrain: &Terrain, character: Character) -> (JumpGraph, f64) {
    let once = || timed(|| JumpGraph::bake(terrain.clone(), character).expect("a sound character"));
    (once().0, best_of(2, || once().1))
}

/// The seconds of one search by the per-frame planner, on this machine.
fn yardstick() -> f64 {
    let grid = Level::load(data("grids/battleground.map"))
        .expect("a public map")
        .grid();
    let rows = Scenario::load(data("grids/battleground.map.scen"))
        .expect("its scenario")
        .rows;
    let (peer, count) = (Peer::new(&grid, Movement::default()), rows.len().min(500));
    let spaced = || (0..count).map(|row| &rows[row * rows.len() / count]);
    let seconds = best_of(3, || {
        timed(|| {
            spaced()
                .filter_map(|row| peer.path(row.start, row.goal))
                .count()
        })
        .1
    });
    QUERIES_A_SEARCH * seconds / count as f64
}

/// From the entrance to the furthest place to the right that can be reached.
fn query(graph: &JumpGraph) -> f64 {
    let (start, preferences) = (entrance(graph).expect("a floor"), Preferences::default());
    let cells = graph
        .reach(start, &preferences)
        .expect("a start on a floor")
        .cells();
    let goal = [Goal::Cell(
        cells.into_iter().max().expect("somewhere to stand"),
    )];
    let mut router = Router::new();
    best_of(3, || {
        timed(|| {
            (0..50)
                .filter(|_| router.route(graph, start, &goal, &preferences).is_ok())
                .count()
        })
        .1 / 50.0
    })
}

/// The seconds to break one of the level's blocks, and to put a block anywhere.
fn edits(graph: &JumpGraph) -> [Vec<f64>; 2] {
    let (mut graph, mut random) = (graph.clone(), Random::new(1));
    let (width, height) = (
        graph.terrain().width() as usize,
        graph.terrain().height() as usize,
    );
    [Tile::SOLID, Tile::EMPTY].map(|old| {
        let mut times = Vec::new();
        while times.len() < 15 {
            let cell = Cell::new(random.below(width) as i32, random.below(height) as i32);
            if graph.terrain().tile(cell) == old {
                times.push(
                    timed(|| graph.edit(|terrain| terrain.set_tile(cell, old == Tile::EMPTY))).1,
                );
                graph
                    .edit(|terrain| terrain.set_tile(cell, old))
                    .expect("a cell of the level");
            }
        }
        times
    })
}

/// The time of pilots that roam over that of their physics, and their worst tick over the mean.
fn pilots(graph: &JumpGraph) -> (f64, f64, f64) {
    let (controller, terrain, mut router) = (graph.controller(), graph.terrain(), Router::new());
    let starts: Vec<Point> = trips(graph, AGENTS, 1)
        .into_iter()
        .map(|trip| trip.0)
        .collect();
    let mut actors: Vec<_> = starts
        .iter()
        .map(|&feet| Actor::new(controller, terrain, feet))
        .collect();
    let mut pilots = vec![Pilot::new(); actors.len()];
    pilots
        .iter_mut()
        .zip(0..)
        .for_each(|(pilot, seed)| pilot.roam(seed));
    let (mut thinking, mut moving, mut buttons) = (Vec::new(), 0.0, Vec::new());
    for _ in 0..1200 {
        router.begin_frame(Router::USUAL_BUDGET);
        buttons.clear();
        let tick = |(pilot, actor): (&mut Pilot, &Actor)| {
            pilot.tick_with(
                &mut router,
                graph,
                actor.observed(),
                controller.tick_rate.recip(),
            )
        };
        thinking.push(timed(|| buttons.extend(pilots.iter_mut().zip(&actors).map(tick))).1);
        moving += timed(|| {
            actors
                .iter_mut()
                .zip(&buttons)
                .for_each(|(actor, &held)| actor.step(controller, terrain, held))
        })
        .1;
    }
    (
        thinking.iter().sum::<f64>() / moving,
        thinking[0],
        thinking[1..].iter().copied().fold(0.0, f64::max),
    )
}

pub fn report(names: &[&str]) {
    let (levels, search) = (levels("smb/"), yardstick());
    println!("One per-frame search: {:.1} ms\n", search * 1e3);
    println!(
        "| Character | Links | Bake, median | In searches | Bake, worst | Query | Faster than a search | Break a block | Add a block |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for &name in names {
        let baked: Vec<_> = levels
            .iter()
            .map(|(_, terrain)| bake(terrain, character(name)))
            .collect();
        let each = |measure: &dyn Fn(&(JumpGraph, f64)) -> f64| {
            median(baked.iter().map(measure).collect())
        };
        let (bake, query) = (each(&|level| level.1), each(&|level| query(&level.0)));
        let mut shares = [Vec::new(), Vec::new()];
        for (graph, seconds) in &baked {
            shares
                .iter_mut()
                .zip(edits(graph))
                .for_each(|(shares, times)| shares.extend(times.iter().map(|time| time / seconds)));
        }
        let [broken, added] = shares.map(|shares| median(shares).recip());
        println!(
            "| {name} | {} | {:.1} ms | {:.1} | {:.0} ms | {:.1} µs | {:.0}x | 1/{broken:.0} | 1/{added:.0} |",
            each(&|level| level.0.links().len() as f64),
            bake * 1e3,
            bake / search,
            baked.iter().map(|level| level.1).fold(0.0, f64::max) * 1e3,
            query * 1e6,
            search / query,
        );
    }

    println!("\n| Character | 1,000 pilots over their physics | First tick | Worst later tick |");
    println!("| --- | --- | --- | --- |");
    for &name in names {
        let (ratio, first, worst) = pilots(&bake(&levels[0].1, character(name)).0);
        println!(
            "| {name} | {ratio:.1}x | {:.1} ms | {:.2} ms |",
            first * 1e3,
            worst * 1e3
        );
    }
}
