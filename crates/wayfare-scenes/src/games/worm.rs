//! Catch the wandering worm by its head. Each miss drops a box, which may hem it in.

use wayfare::worm::{Arena, Edges, Settings, Touch, Worm};
use wayfare::{Point, Rect};
use wayfare_levels::Level;

use super::cursor::Cursor;
use super::{Digest, Input, Kind, Play, Result};
use crate::{Colour, Picture, middle, palette};

pub(super) const KIND: Kind = Kind {
    name: "worm",
    help: "click the red head, or aim with arrows and press space | misses drop boxes",
    ticks_per_second: 20,
    scripted_ticks: 115,
    start,
};

/// Pixels across a dot, a box and a cell of the picture.
const DOT: f32 = 12.0;
/// Pixels a second.
const SPEED: f32 = 9.0 * DOT;
/// The classic worm is black, so its field is light.
const SAND: Colour = Colour::hex(0xe9e0c9);

struct WormGame {
    arena: Arena,
    worm: Worm,
    cursor: Cursor,
    /// The empty field, with the level's walls.
    field: Picture,
    boxes: Vec<Rect>,
    ticks: u32,
    news: &'static str,
    caught: bool,
}

fn start(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>> {
    let (width, height) = level.map_or((40, 26), |level| (level.width(), level.height()));
    let mut arena = Arena::new(width as f32 * DOT, height as f32 * DOT, Edges::Wrap)?;
    let mut field = Picture {
        background: SAND,
        ..Picture::new(width, height)
    };
    if let Some(grid) = level.map(Level::grid) {
        field.tiles(&[palette::WALL.glyph('#')], |cell| {
            (!grid.is_open(cell)).then_some(0)
        });
        for wall in grid.cells().filter(|&cell| !grid.is_open(cell)) {
            arena.add_obstacle(Rect::centred(middle(wall) * DOT, DOT, DOT))?;
        }
    }
    let worm = Worm::new(&arena, Settings::default(), seed)?;
    let cursor = Cursor::new(width, height);
    Ok(Box::new(WormGame {
        arena,
        worm,
        cursor,
        field,
        boxes: Vec::new(),
        ticks: 0,
        news: "",
        caught: false,
    }))
}

impl WormGame {
    /// A point of the picture, and its copies across any seam that it is within a cell of.
    fn copies(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let along = |value: f32, side: f32| {
            [value, value - side, value + side]
                .into_iter()
                .filter(move |copy| (-0.5..side + 0.5).contains(copy))
        };
        let (width, height) = (self.field.width as f32, self.field.height as f32);
        along(point.x, width)
            .flat_map(move |x| along(point.y, height).map(move |y| Point::new(x, y)))
    }
}

impl Play for WormGame {
    fn input(&mut self, input: Input) -> Result<()> {
        let field = Rect::new(0.0, 0.0, self.field.width as f32, self.field.height as f32);
        let Some(point) = self
            .cursor
            .click(input)
            .filter(|&point| field.contains(point) && !self.caught)
        else {
            return Ok(());
        };
        let dropped = Rect::centred(point * DOT, DOT, DOT);
        self.news = match self.worm.touch(point * DOT) {
            Some(Touch::Head) => {
                self.caught = true;
                "Caught it! Press r."
            }
            Some(Touch::Body(_)) => "That is only its body.",
            None if self.worm.overlaps(dropped)
                || self.arena.blocks(Rect::centred(point * DOT, 1.0, 1.0)) =>
            {
                "No room for a box there."
            }
            None => {
                self.arena.add_obstacle(dropped)?;
                self.boxes.push(dropped);
                "Missed."
            }
        };
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        if !self.caught {
            self.ticks += 1;
            self.worm
                .advance(&self.arena, SPEED / KIND.ticks_per_second as f32)?;
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        let mut picture = self.field.clone();
        for centre in self
            .boxes
            .iter()
            .flat_map(|rect| self.copies(rect.centre() / DOT))
        {
            picture.rect(
                Rect::centred(centre, 1.0, 1.0),
                palette::BLUE.mixed(palette::WALL, 0.5),
            );
            picture.glyph(centre, '#', palette::CLEAR);
        }
        let dots: Vec<Point> = self.worm.dots().map(|dot| dot.centre / DOT).collect();
        for (index, &dot) in dots.iter().enumerate().rev() {
            let (colour, glyph) = if index == 0 {
                (Colour::hex(0xe02a3c), '@')
            } else {
                (palette::BACKGROUND, 'o')
            };
            for centre in self.copies(dot) {
                picture.disc(centre, 0.5, colour);
                picture.glyph(centre, glyph, palette::CLEAR);
            }
        }
        if self.caught {
            picture.disc(self.worm.head().centre / DOT, 1.6, palette::RED.faded(0.35));
        }
        self.cursor.draw(&mut picture, Colour::hex(0x1560d4));
        let seconds = self.ticks / KIND.ticks_per_second;
        picture.caption.push(format!(
            "Time {seconds} s  Boxes {}  {}",
            self.boxes.len(),
            self.news
        ));
        picture
    }

    fn focus(&self) -> Point {
        self.cursor
            .cell
            .map_or(self.worm.head().centre / DOT, middle)
    }

    fn script(&self, tick: u32) -> Vec<Input> {
        let head = self.worm.head();
        match tick {
            112 => vec![Input::Click(head.centre / DOT)],
            _ if tick % 15 == 14 => vec![Input::Click(head.centre / DOT + head.heading * 4.0)],
            _ => Vec::new(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.caught);
        let points = self
            .worm
            .dots()
            .map(|dot| dot.centre)
            .chain(self.boxes.iter().map(|rect| rect.min));
        points.for_each(|point| digest.point(point));
    }
}
