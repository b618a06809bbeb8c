//! Times field of view beside `bracket-pathfinding`. See docs/speed.md.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use wayfare::sight::Viewer;
use wayfare::{Cell, Grid, Random};
use wayfare_bench::{best_of, data, timed};
use wayfare_levels::Level;

struct Peer {
    size: Point,
    opaque: Vec<bool>,
}

impl BaseMap for Peer {
    fn is_opaque(&self, index: usize) -> bool {
        self.opaque.get(index).is_none_or(|&opaque| opaque)
    }
}

impl Algorithm2D for Peer {
    fn dimensions(&self) -> Point {
        self.size
    }
}

fn main() {
    let load = |name| {
        Level::load(data(&format!("grids/{name}.map")))
            .unwrap()
            .grid()
    };
    let pillars = |side| {
        let mut random = Random::new(1);
        Grid::from_fn(side, side, |_| !random.chance(0.02)).unwrap()
    };
    let maps = ["den520d", "16room_000", "Berlin_0_512", "random512-20-0"]
        .map(|name| (name.to_owned(), load(name)));
    let sizes = [16, 128, 8192].map(|side| (format!("{side} x {side}"), pillars(side)));

    println!("Microseconds a view, and nanoseconds a line\n");
    println!("| Map | Radius | Look | Look and list | bracket | Ratio, listed | Line |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, grid) in maps.into_iter().chain(sizes) {
        let peer = Peer {
            size: Point::new(grid.width(), grid.height()),
            opaque: grid.cells().map(|cell| grid.is_opaque(cell)).collect(),
        };
        // Spread evenly over the open cells, so that another program can take the same ones.
        let open = grid.cells().filter(|&cell| grid.is_open(cell));
        let eyes: Vec<Cell> = open.clone().step_by(open.count().div_ceil(1000)).collect();
        let each = |work: &mut dyn FnMut(Cell) -> usize| {
            let pass = || timed(|| eyes.iter().map(|&eye| work(eye)).sum::<usize>()).1;
            best_of(5, pass) * 1e6 / eyes.len() as f64
        };
        for radius in [10, 30] {
            let (mut viewer, mut cells) = (Viewer::new(), Vec::new());
            let look = each(&mut |eye| {
                viewer
                    .look(&grid, eye, radius)
                    .sees(eye + Cell::new(1, 2))
                    .into()
            });
            let listed = each(&mut |eye| {
                cells.clear();
                viewer
                    .look(&grid, eye, radius)
                    .shown()
                    .for_each(|cell| cells.push(cell));
                std::hint::black_box(&cells).len()
            });
            let bracket = [
                FieldOfViewAlg::RecursiveShadowcasting,
                FieldOfViewAlg::SymmetricShadowcasting,
            ]
            .map(|method| {
                each(&mut |eye| {
                    method
                        .field_of_view_set(Point::new(eye.x, eye.y), radius as i32, &peer)
                        .len()
                })
            });
            let bracket = bracket[0].min(bracket[1]);
            let offset = Cell::new(radius as i32, radius as i32 / 3);
            let line = each(&mut |eye| grid.sees(eye, eye + offset).into()) * 1e3;
            let ratio = bracket / listed;
            println!(
                "| {name} | {radius} | {look:.2} | {listed:.2} | {bracket:.1} | {ratio:.0}x | {line:.0} |"
            );
        }
    }
}
