//! Draw a maze while chasers run in it, greedily or by true shortest paths.

use std::collections::BTreeSet;

use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event, Order, Status};
use wayfare::field::Field;
use wayfare::{Cell, Direction, Grid, Movement, Point, Random};
use wayfare_levels::Level;

use super::cursor::Cursor;
use super::{Digest, Input, Kind, Play, Result, cell_at, ground};
use crate::{Ink, Picture, draw, middle, palette};

pub(super) const KIND: Kind = Kind {
    name: "chase",
    help: "drag, or arrows + space: walls | m method | t ring/target | w wave | c clear",
    ticks_per_second: 8,
    scripted_ticks: 200,
    start,
};

/// Diagonals count 1 and may cut corners.
const MOVEMENT: Movement = Movement::ROGUELIKE;
/// Of the game's own level, which fills 80 columns with square cells.
const WIDTH: u32 = 40;
const RING: usize = 4;
/// Cells of trail that are drawn behind a runner.
const TRAIL: usize = 10;
/// Each way of chasing, and its greedy order unless it searches.
const METHODS: [(&str, Option<Order>); 3] = [
    ("greedy, by turning", Some(Order::Turn)),
    ("greedy, by mirroring", Some(Order::Mirror)),
    ("shortest paths", None),
];

struct Runner {
    id: AgentId,
    /// Ends where it is.
    trail: Vec<Cell>,
}

impl Runner {
    fn cell(&self) -> Cell {
        self.trail[self.trail.len() - 1]
    }
}

struct Chase {
    grid: Grid,
    crowd: Crowd,
    random: Random,
    /// Each chases the next. Of two, the second only drifts.
    runners: Vec<Runner>,
    method: usize,
    shows_wave: bool,
    catches: u32,
    cursor: Cursor,
    /// Where the pointer last drew, and whether it is opening cells.
    pen: Option<(Point, bool)>,
}

fn start(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>> {
    let mut random = Random::new(seed);
    let grid = match level {
        Some(level) => level.grid(),
        None => Grid::from_fn(WIDTH, 26, |_| random.chance(0.9))?,
    };
    let cursor = Cursor::new(grid.width(), grid.height());
    let (crowd, runners) = (Crowd::new(seed), Vec::new());
    let mut chase = Chase {
        grid,
        crowd,
        random,
        runners,
        method: 0,
        shows_wave: false,
        catches: 0,
        cursor,
        pen: None,
    };
    chase.cast(RING)?;
    Ok(Box::new(chase))
}

impl Chase {
    /// Replaces the runners with so many new ones, unless there is no room for them.
    fn cast(&mut self, count: usize) -> Result<()> {
        let mut crowd = Crowd::new(self.random.bits().into());
        let ids = crowd.scatter(
            &self.grid,
            count,
            Agent::new(Behaviour::Drift).movement(MOVEMENT),
        )?;
        self.runners = ids
            .into_iter()
            .map(|id| Runner {
                id,
                trail: Vec::from_iter(crowd.cell(id)),
            })
            .collect();
        self.crowd = crowd;
        self.give_orders()
    }

    fn chasers(&self) -> &[Runner] {
        &self.runners[..if self.runners.len() == RING { RING } else { 1 }]
    }

    fn give_orders(&mut self) -> Result<()> {
        for index in 0..self.chasers().len() {
            let target = self.runners[(index + 1) % self.runners.len()].id;
            let order = METHODS[self.method].1;
            let behaviour = order.map_or(Behaviour::chase(target), |order| {
                Behaviour::greedy(target, order)
            });
            self.crowd
                .set_behaviour(self.runners[index].id, behaviour)?;
        }
        Ok(())
    }

    /// Opens or walls every cell under a stroke of the pointer.
    fn stroke(&mut self, from: Point, to: Point, open: bool) -> Result<()> {
        let steps = (2.0 * from.distance(to)).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let cell = cell_at(from.lerp(to, step as f32 / steps));
            if self.crowd.occupant(cell).is_none() {
                self.grid.set(cell, open)?;
            }
        }
        self.pen = Some((to, open));
        Ok(())
    }

    /// Whoever is caught starts again somewhere else.
    fn send_away(&mut self, id: AgentId) -> Result<()> {
        let mut free = ground::open_cells(&self.grid);
        free.retain(|&cell| self.crowd.occupant(cell).is_none());
        if let Some(&cell) = self.random.pick(&free) {
            self.crowd.place(&self.grid, id, cell)?;
            self.runners
                .iter_mut()
                .filter(|runner| runner.id == id)
                .for_each(|runner| runner.trail = vec![cell]);
        }
        Ok(())
    }

    /// Labels each cell with its steps from the first chaser, and reads the path back from its
    /// target. Gives that path's length, if there is one.
    fn draw_wave(&self, picture: &mut Picture) -> Option<usize> {
        let mut field = Field::toward([self.runners[0].cell()]);
        let wave = field.spread(&self.grid, MOVEMENT).ok()?;
        let furthest = wave.cells().fold(1.0, |most, (_, steps)| steps.max(most));
        let shade = |index: u8| {
            palette::heat(f32::from(index) / 15.0)
                .mixed(palette::GROUND, 0.55)
                .into()
        };
        let inks: Vec<Ink> = (0..16).map(shade).collect();
        picture.tiles(&inks, |cell| {
            Some((wave.get(cell)? / furthest * 15.0) as usize)
        });
        let path: BTreeSet<Cell> = wave
            .path(self.runners[1].cell())
            .into_iter()
            .flatten()
            .collect();
        for &cell in &path {
            picture.disc(middle(cell), 0.5, palette::PATH);
        }
        for (cell, steps) in wave.cells().map(|(cell, steps)| (cell, steps as u32)) {
            // Neighbouring labels touch in a terminal, so their shades alternate.
            let colour = match cell.x % 2 {
                _ if path.contains(&cell) => palette::BACKGROUND,
                0 => palette::TEXT,
                _ => palette::MUTED.mixed(palette::TEXT, 0.3),
            };
            // On a wider level a terminal may have room for only the last digit.
            let glyph = char::from_digit(steps % 10, 10).filter(|_| picture.width > WIDTH);
            picture.text(
                middle(cell),
                0.55,
                (steps % 100).to_string(),
                Ink { colour, glyph },
            );
        }
        path.len().checked_sub(1)
    }
}

impl Play for Chase {
    fn input(&mut self, input: Input) -> Result<()> {
        let is_inside = |point: &Point| self.grid.contains(cell_at(*point));
        match (self.cursor.click(input).filter(is_inside), input, self.pen) {
            (Some(point), ..) => {
                return self.stroke(point, point, !self.grid.is_open(cell_at(point)));
            }
            (_, Input::Drag(to), Some((from, open))) => {
                let last = middle((self.grid.width() as i32 - 1, self.grid.height() as i32 - 1));
                let to = Point::new(to.x.clamp(0.5, last.x), to.y.clamp(0.5, last.y));
                return self.stroke(from, to, open);
            }
            _ => {}
        }
        match input.letter() {
            Some('m') => {
                self.method = (self.method + 1) % METHODS.len();
                self.give_orders()?;
            }
            Some('t') if self.runners.len() == RING => self.cast(2)?,
            Some('t') if ground::open_cells(&self.grid).len() >= RING => self.cast(RING)?,
            Some('w') => self.shows_wave = !self.shows_wave,
            Some('c') => {
                self.grid = Grid::from_fn(self.grid.width(), self.grid.height(), |_| true)?
            }
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let events = self.crowd.tick(&self.grid);
        for runner in &mut self.runners {
            runner.trail.extend(self.crowd.cell(runner.id));
            runner
                .trail
                .drain(..runner.trail.len().saturating_sub(TRAIL));
        }
        for event in events {
            if let Event::Caught { target, .. } = event {
                self.catches += 1;
                self.send_away(target)?;
            }
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        let mut picture = draw::grid(&self.grid);
        let stuck = self.chasers().iter().zip('A'..).find_map(|(runner, name)| {
            match self.crowd.status(runner.id)? {
                Status::Stuck(reason) => Some(format!("{name} is stuck: {reason}.")),
                _ => None,
            }
        });
        let wave = self.shows_wave.then(|| match self.draw_wave(&mut picture) {
            Some(steps) => format!("From A to B: {steps} steps."),
            None => "No path leads from A to B.".into(),
        });
        for (index, runner) in self.runners.iter().enumerate().filter(|_| !self.shows_wave) {
            let ink = palette::series(index).faded(0.5).glyph('·');
            picture.line(runner.trail.iter().copied().map(middle), 0.25, ink);
        }
        for (index, (runner, name)) in self.runners.iter().zip('A'..).enumerate() {
            picture.pin(runner.cell(), name, palette::series(index));
        }
        self.cursor.draw(&mut picture, palette::TEXT);
        let cast = if self.runners.len() == RING {
            "Each chases the next"
        } else {
            "A chases B, who drifts"
        };
        picture.caption.push(format!(
            "{cast}: {}. Catches {}",
            METHODS[self.method].0, self.catches
        ));
        picture
            .caption
            .push(wave.into_iter().chain(stuck).collect::<Vec<_>>().join(" "));
        picture
    }

    fn focus(&self) -> Point {
        middle(self.cursor.cell.unwrap_or(self.runners[0].cell()))
    }

    fn script(&self, tick: u32) -> Vec<Input> {
        // Draws a cup, which traps greedy chasers, and then lets them search.
        let sides = [
            (Direction::East, 12),
            (Direction::South, 15),
            (Direction::West, 12),
        ];
        let ways = sides
            .into_iter()
            .flat_map(|(way, steps)| std::iter::repeat_n(way, steps));
        let pen = middle(ways.take(tick as usize).fold(Cell::new(14, 5), Cell::step));
        match tick {
            0 if !self.grid.is_open(cell_at(pen)) => vec![Input::Click(pen); 2],
            0 => vec![Input::Click(pen)],
            1..40 => vec![Input::Drag(pen)],
            70 | 100 => vec![Input::typed('m')],
            140 => vec![Input::typed('t')],
            199 => vec![Input::typed('w')],
            _ => Vec::new(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.catches);
        self.runners
            .iter()
            .flat_map(|runner| &runner.trail)
            .for_each(|&cell| digest.cell(cell));
        self.grid
            .cells()
            .for_each(|cell| digest.number(self.grid.is_open(cell)));
    }
}
