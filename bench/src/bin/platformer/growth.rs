//! Bakes and edits levels of many kinds, each at one size and at ten times that.

use wayfare::platformer::{Character, JumpGraph, Material, Mover, Terrain, Tile};
use wayfare::{Cell, Point, Random, Rect};
use wayfare_bench::timed;

use crate::data::{character, levels};
use crate::speed::median;

const BUDGET: usize = 10_000;

/// A floor, and over it the tile for each column and height.
fn floored(width: u32, height: u32, mut tile: impl FnMut(i32, i32) -> Tile) -> Terrain {
    let tile = |cell: Cell| match height as i32 - 1 - cell.y {
        0 => Tile::SOLID,
        up => tile(cell.x, up),
    };
    Terrain::from_fn(width, height, 16.0, tile).expect("within limits")
}

/// A level ten times over, end to end.
fn tenfold(short: &Terrain) -> Terrain {
    let repeated = |cell: Cell| short.tile((cell.x % short.width() as i32, cell.y));
    Terrain::from_fn(
        10 * short.width(),
        short.height(),
        short.tile_size(),
        repeated,
    )
    .expect("within limits")
}

fn kinds(scale: u32) -> [(&'static str, Terrain); 6] {
    let mut random = Random::new(1);
    let mario = levels("smb/").swap_remove(0).1;
    let ledges = floored(256 * scale, 64, |x, up| {
        match up % 3 == 0 && (x + up * 7 / 3) % 9 < 5 {
            true => Tile::ONE_WAY,
            false => Tile::EMPTY,
        }
    });
    let noise = floored(32 * scale, 32, |_, _| random.chance(0.3).into());
    let ladders = floored(16, 200 * scale, |x, up| match x % 8 {
        3 => Tile::LADDER,
        column => (up % 6 == 0 && (4..7).contains(&column)).into(),
    });
    let [mut movers, mut shapes] = [(); 2].map(|()| floored(200 * scale, 20, |_, _| Tile::EMPTY));
    for index in 0..20 * scale {
        let rect = Rect::new(160.0 * index as f32, 260.0, 32.0, 8.0);
        movers.add_mover(Mover::new(rect, &[Point::new(80.0, -20.0)], 40.0).expect("a track"));
    }
    for _ in 0..130 * scale {
        let at = Point::new(
            random.fraction() * shapes.bounds().width(),
            random.fraction() * 320.0,
        );
        let corners = [
            at,
            at + Point::new(30.0, -10.0 * random.fraction()),
            at + Point::new(15.0, 12.0),
        ];
        shapes
            .add_polygon(&corners, Material::Solid)
            .expect("a triangle");
    }
    [
        (
            "Super Mario Bros 1-1",
            if scale == 1 { mario } else { tenfold(&mario) },
        ),
        ("Ledges", ledges),
        ("30% noise", noise),
        ("Long ladders", ladders),
        ("Moving platforms", movers),
        ("Triangles", shapes),
    ]
}

/// The seconds of each call to `work` that finishes a bake.
fn slices(graph: &mut JumpGraph) -> Vec<f64> {
    std::iter::from_fn(|| (!graph.is_baked()).then(|| timed(|| graph.work(BUDGET)).1)).collect()
}

fn row(kind: &str, terrain: Terrain, character: Character) {
    let (width, height, mut random) = (terrain.width(), terrain.height(), Random::new(2));
    let mut baked = None;
    let heap = allocation_counter::measure(|| {
        let (graph, start) = timed(|| JumpGraph::unbaked(terrain, character));
        let mut graph = graph.expect("within limits");
        baked = Some((slices(&mut graph), start, graph));
    });
    let (bake, start, mut graph) = baked.expect("a bake");
    let links = graph.links().len();
    let edit = |_| {
        let cell = (
            random.below(width as usize) as i32,
            random.below(height as usize) as i32,
        );
        let is_solid = graph.terrain().tile(cell) == Tile::SOLID;
        let call = timed(|| graph.edit_later(|terrain| terrain.set_tile(cell, !is_solid))).1;
        (call, slices(&mut graph).iter().sum::<f64>())
    };
    let (calls, rests) = (0..21).map(edit).unzip();
    println!(
        "| {kind} | {width} x {height} | {links} | {:.1} | {:.0} | {:.1} | {:.1} | {:.2} | {:.1} |",
        start * 1e3,
        bake.iter().sum::<f64>() * 1e3,
        bake.iter().copied().fold(0.0, f64::max) * 1e3,
        heap.bytes_max as f64 / 1e6,
        median(calls) * 1e3,
        median(rests) * 1e3,
    );
}

/// Takes the first of the characters.
pub fn report(names: &[&str]) {
    println!(
        "| Level | Tiles | Links | `unbaked` | Bake | Worst `work({BUDGET})` | Peak MB | `edit_later` | Baking it again |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for ((kind, once), (_, tenfold)) in kinds(1).into_iter().zip(kinds(10)) {
        row(kind, once, character(names[0]));
        row("", tenfold, character(names[0]));
    }
}
