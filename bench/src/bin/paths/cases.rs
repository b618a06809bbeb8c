//! The maps, queries and rules that are timed.

use wayfare::{Cell, Corners, Diagonal, Grid, Movement, Random};
use wayfare_bench::data;
use wayfare_levels::{Level, Scenario};

/// Maps that are shown beside the mean. The last is generated.
pub const OTHERS: [&str; 3] = ["random512-20-0", "TheFrozenSea", "20x20"];
const ROWS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// One new searcher answers all rows.
    Live,
    /// The same, with a random cell toggled before each.
    Edited,
    Prepared,
    /// `Grid::path`, which keeps nothing between rows.
    OneCall,
    /// Live, with a price that changes no cost.
    Priced,
}

pub struct Case {
    pub name: &'static str,
    pub movement: Movement,
    pub setting: Setting,
    /// The side of the squares that each have a cost from 1 to 5, if costs differ.
    pub patches: Option<i32>,
}

pub fn cases() -> Vec<Case> {
    let usual = Movement::default();
    let case = |name, movement, setting| Case {
        name,
        movement,
        setting,
        patches: None,
    };
    let live = |name, movement| case(name, movement, Setting::Live);
    let with_corners = |corners| Movement { corners, ..usual };
    let diagonal = Diagonal::One;
    let weighted = |name, setting, side| Case {
        patches: Some(side),
        ..case(name, usual, setting)
    };
    vec![
        live("live", usual),
        case("edited", usual, Setting::Edited),
        case("prepared", usual, Setting::Prepared),
        case("one-call", usual, Setting::OneCall),
        case("priced", usual, Setting::Priced),
        live("4-way", Movement::FOUR_WAY),
        case("4-way-prepared", Movement::FOUR_WAY, Setting::Prepared),
        live("diagonal-1", Movement { diagonal, ..usual }),
        live("corners-one", with_corners(Corners::One)),
        live("corners-always", with_corners(Corners::Always)),
        live("size-2", Movement { size: 2, ..usual }),
        weighted("cost-patches", Setting::Live, 16),
        weighted("cost-patches-prepared", Setting::Prepared, 16),
        weighted("cost-noise", Setting::Live, 1),
        weighted("cost-noise-prepared", Setting::Prepared, 1),
    ]
}

/// A start, a goal, and the cell to toggle beforehand, if any.
pub type Row = (Cell, Cell, Option<Cell>);

impl Case {
    /// The grid and its rows. Rows with no path are left out, since the peer floods the map on
    /// those and we do not.
    pub fn load(&self, map: &str) -> (Grid, Vec<Row>) {
        let (mut grid, ends) = read(map);
        if let Some(side) = self.patches {
            let cost = |cell: Cell| {
                let square = (cell.x / side) as u64 | ((cell.y / side) as u64) << 32;
                u8::from(grid.is_open(cell)) * (1 + Random::new(square).below(5) as u8)
            };
            grid = Grid::from_fn(grid.width(), grid.height(), cost).expect("the same size");
        }
        let (mut edited, mut random) = (grid.clone(), Random::new(1));
        let rows = ends.into_iter().filter_map(|(from, to)| {
            let cell = (self.setting == Setting::Edited).then(|| any_cell(&grid, &mut random));
            toggle(&mut edited, cell);
            let is_kept = edited.connected(from, to, self.movement);
            toggle(&mut edited, cell.filter(|_| !is_kept));
            is_kept.then_some((from, to, cell))
        });
        let rows = rows.collect();
        (grid, rows)
    }
}

#[inline]
pub fn toggle(grid: &mut Grid, cell: Option<Cell>) {
    if let Some(cell) = cell {
        grid.set(cell, !grid.is_open(cell))
            .expect("a cell of the map");
    }
}

fn any_cell(grid: &Grid, random: &mut Random) -> Cell {
    let [x, y] = [grid.width(), grid.height()].map(|side| random.below(side as usize) as i32);
    Cell::new(x, y)
}

fn read(map: &str) -> (Grid, Vec<(Cell, Cell)>) {
    if map == "20x20" {
        let mut random = Random::new(20);
        let grid = Grid::from_fn(20, 20, |_| !random.chance(0.15)).expect("a small grid");
        let mut any = || any_cell(&grid, &mut random);
        let ends = (0..ROWS).map(|_| (any(), any())).collect();
        return (grid, ends);
    }
    let level = Level::load(data(&format!("grids/{map}.map"))).expect("a public map");
    let rows = Scenario::load(data(&format!("grids/{map}.map.scen")))
        .expect("its scenario")
        .rows;
    let count = ROWS.min(rows.len());
    let spaced = (0..count).map(|row| &rows[row * rows.len() / count]);
    (
        level.grid(),
        spaced.map(|row| (row.start, row.goal)).collect(),
    )
}
