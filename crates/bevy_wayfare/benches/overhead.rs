//! What the plugin adds to a tick, over the same work done with the bare library.

use std::hint::black_box;

use bevy_app::prelude::*;
use bevy_math::Vec2;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_wayfare::prelude::*;
use cpu_time::ThreadTime;
use wayfare::crowd::Crowd;
use wayfare::platformer::{Actor, JumpGraph, Pilot, Router, Terrain, Tile};
use wayfare::{Grid, Random};

const RATE: f64 = 60.0;
const TICKS: usize = 600;
const PASSES: usize = 5;

/// The microseconds of each tick. Every pass does the same work, so a tick's least time is its own
/// and not that of another process.
fn measure<T: FnMut()>(mut begin: impl FnMut() -> T) -> Vec<f64> {
    let mut times = vec![f64::INFINITY; TICKS];
    for _ in 0..PASSES {
        let mut tick = begin();
        for time in &mut times {
            let start = ThreadTime::now();
            tick();
            *time = time.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    times
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn worst(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

/// An app that runs one fixed tick a frame, and has built its schedules.
fn app(plugins: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        .insert_resource(Time::<Fixed>::from_hz(RATE))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    plugins(&mut app);
    app.update();
    app.update();
    app
}

fn wayfare_app() -> App {
    app(|app| _ = app.add_plugins(WayfarePlugin))
}

fn at(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(0.0))
}

/// Bare beside Bevy. The first tick stands apart, since every agent plans in it.
fn row(name: &str, count: usize, bare: &[f64], plugin: &[f64]) {
    let both = |figure: fn(&[f64]) -> f64| format!("{:.1} / {:.1}", figure(bare), figure(plugin));
    let added = (mean(&plugin[1..]) - mean(&bare[1..])) * 1e3 / count as f64;
    println!(
        "| {name} | {count} | {} | {} | {} | {added:.0} |",
        both(|times| mean(&times[1..])),
        both(|times| worst(&times[1..])),
        both(|times| times[0] / 1e3),
    );
}

/// Agents that cross a map of pillars to one of four goals, a step on every `period`th tick.
fn crowd(count: usize, period: u32) {
    let (mut random, space) = (Random::new(1), LevelSpace::default());
    let side = if count > 10_000 { 1024 } else { 512 };
    let is_pillar = |x, y| x % 7 == 3 && y % 5 == 2;
    let grid = Grid::from_fn(side, side, |cell| !is_pillar(cell.x, cell.y)).unwrap();
    let mut cells = Vec::from_iter(grid.cells().filter(|&cell| grid.is_open(cell)));
    random.shuffle(&mut cells);
    let trips = || (0..count).map(|index| (cells[4 + index], cells[index % 4]));

    let bare = measure(|| {
        let (grid, mut crowd, mut ticks) = (grid.clone(), Crowd::new(0), 0..);
        let mut places = vec![Vec2::ZERO; count];
        let mut arrivals = Some(trips());
        move || {
            for (from, to) in arrivals.take().into_iter().flatten() {
                crowd.spawn(&grid, from, Behaviour::go_to(to)).unwrap();
            }
            let phase = ticks.next().unwrap() % period;
            if phase == 0 {
                black_box(crowd.tick(&grid));
            }
            for (id, place) in crowd.ids().zip(&mut places) {
                let cells = crowd.position(id, phase as f32 / period as f32).unwrap();
                *place = space.to_world(cells * space.tile_size);
            }
            black_box(&places);
        }
    });
    let plugin = measure(|| {
        let mut app = wayfare_app();
        let mut crowd = GridCrowd::new(0);
        crowd.tick_rate = RATE as f32 / period as f32;
        app.insert_resource(GridLevel(grid.clone()))
            .insert_resource(crowd);
        app.world_mut().spawn_batch(trips().map(|(from, to)| {
            let intent = Intent::go_to(space.centre_of(to));
            (GridAgent::default(), at(space.centre_of(from)), intent)
        }));
        move || app.update()
    });
    let name = format!("Crowd, {} steps a second", RATE / f64::from(period));
    row(&name, count, &bare, &plugin);
}

/// Storeys of ledges, three tiles apart, over a floor.
fn tower(width: u32, height: u32) -> Terrain {
    let ledges = |cell: wayfare::Cell| match height as i32 - 1 - cell.y {
        0 => Tile::SOLID,
        up if up % 3 == 0 && (cell.x + up * 7 / 3) % 9 < 5 => Tile::ONE_WAY,
        _ => Tile::EMPTY,
    };
    Terrain::from_fn(width, height, 16.0, ledges).unwrap()
}

/// Characters that patrol between random ledges.
fn pilots(count: usize) {
    let (mut random, space) = (Random::new(2), LevelSpace::default());
    let graph = JumpGraph::bake(tower(64, 32), Character::default()).unwrap();
    let ledges = Vec::from_iter(
        graph
            .platforms()
            .map(|(_, platform)| platform.point_at(0.5)),
    );
    let mut ledge = || ledges[random.below(ledges.len())];
    let beats = Vec::from_iter((0..count).map(|_| [ledge(), ledge()]));

    let bare = measure(|| {
        let (graph, mut router) = (&graph, Router::new());
        let mut bodies = Vec::from_iter(beats.iter().map(|&beat| {
            let mut pilot = Pilot::new();
            pilot.patrol(beat);
            (
                pilot,
                Actor::new(graph.controller(), graph.terrain(), beat[1]),
            )
        }));
        move || {
            for (pilot, actor) in &mut bodies {
                let buttons =
                    pilot.tick_with(&mut router, graph, actor.observed(), 1.0 / RATE as f32);
                actor.step(graph.controller(), graph.terrain(), buttons);
            }
        }
    });
    let plugin = measure(|| {
        let mut app = wayfare_app();
        let level = app
            .world_mut()
            .spawn(PlatformerLevel::from(graph.clone()))
            .id();
        app.world_mut().spawn_batch(beats.iter().map(|beat| {
            let beat = beat.map(|point| space.to_world(point));
            (
                PlatformerAgent::new(level),
                at(beat[1]),
                Intent::patrol(beat),
            )
        }));
        move || app.update()
    });
    row("Pilots and bodies", count, &bare, &plugin);
}

fn bake(width: u32, height: u32) {
    let milliseconds = |start: ThreadTime| start.elapsed().as_secs_f64() * 1e3;
    let (terrain, start) = (tower(width, height), ThreadTime::now());
    let level = PlatformerLevel::new(terrain, Character::default()).unwrap();
    let new = milliseconds(start);

    let mut app = wayfare_app();
    let level = app.world_mut().spawn(level).id();
    let mut times = Vec::new();
    while !app
        .world()
        .get::<PlatformerLevel>(level)
        .unwrap()
        .is_baked()
    {
        let start = ThreadTime::now();
        app.update();
        times.push(milliseconds(start));
    }

    let mut level = app.world_mut().get_mut::<PlatformerLevel>(level).unwrap();
    let start = ThreadTime::now();
    level
        .edit(|terrain| terrain.set_tile((9, 9), Tile::SOLID))
        .unwrap();
    let (edit, ticks) = (milliseconds(start), times.len());
    let (mean, worst) = (mean(&times), worst(&times));
    println!("| {width} x {height} | {new:.2} | {ticks} | {mean:.2} | {worst:.2} | {edit:.2} |");
}

fn main() {
    let idle = |build: fn() -> App| {
        mean(&measure(|| {
            let mut app = build();
            move || app.update()
        }))
    };
    let (without, with) = (idle(|| app(|_| ())), idle(wayfare_app));
    println!("An empty app takes {without:.1} us a frame, and {with:.1} with the plugin.\n");

    println!("| Work | Agents | Mean, us | Worst, us | First, ms | Added ns an agent |");
    for count in [10, 1_000, 10_000, 100_000] {
        crowd(count, 8);
    }
    crowd(10_000, 1);
    for count in [10, 100, 1_000] {
        pilots(count);
    }

    println!("\n| Level | New | Ticks | Mean tick | Worst tick | Edit |");
    for (width, height) in [(64, 32), (256, 64)] {
        bake(width, height);
    }
}
