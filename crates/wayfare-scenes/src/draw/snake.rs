//! Snakes and their boards.

use wayfare::snake::{Board, Occupant, Segment, Snake};
use wayfare::{Cell, Direction, Point};

use crate::{Colour, Picture, middle, palette};

/// A board with its obstacles, food and snakes.
pub fn board(board: &Board) -> Picture {
    let mut picture = Picture::new(board.width(), board.height());
    let inks = [palette::WALL.glyph('#'), palette::GROUND.glyph('.')];
    picture.tiles(&inks, |cell| {
        Some(usize::from(board.occupant(cell) != Occupant::Obstacle))
    });
    for &cell in board.food() {
        picture.disc(middle(cell), 0.36, palette::RED.glyph('●'));
    }
    for (index, body) in board.snakes().iter().enumerate() {
        snake(&mut picture, body, palette::series(index + 2));
    }
    picture
}

fn snake(picture: &mut Picture, snake: &Snake, colour: Colour) {
    let segments: Vec<Segment> = snake.segments().collect();
    // A body that wraps is drawn in pieces, each running out to the seam.
    for piece in segments.chunk_by(|ahead, behind| ahead.cell.distance_squared(behind.cell) == 1) {
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        let bends = piece
            .iter()
            .filter(|segment| segment.way_in != segment.way_out);
        let points = [middle(first.cell) + half_step(first.way_out)]
            .into_iter()
            .chain(bends.map(|segment| middle(segment.cell)))
            .chain([middle(last.cell) - half_step(last.way_in)]);
        picture.line(points, 0.66, colour);
    }
    for segment in segments {
        let joins =
            |way: Direction| segment.way_in == Some(way.opposite()) || segment.way_out == Some(way);
        if joins(Direction::East) {
            picture.glyph(middle(segment.cell) + Point::new(0.25, 0.0), '━', colour);
        }
        let glyph = match Direction::STRAIGHT.map(joins) {
            [true, true, _, _] => '┗',
            [_, true, true, _] => '┏',
            [_, _, true, true] => '┓',
            [true, _, _, true] => '┛',
            [false, _, false, _] => '━',
            _ => '┃',
        };
        picture.glyph(middle(segment.cell), glyph, colour);
    }
    let arrow = ['▲', '►', '▼', '◄'][snake.heading() as usize / 2];
    picture.disc(
        middle(snake.head()),
        0.46,
        colour.mixed(palette::TEXT, 0.6).glyph(arrow),
    );
}

fn half_step(way: Option<Direction>) -> Point {
    let Cell { x, y } = way.map_or(Cell::default(), Direction::offset);
    Point::new(x as f32, y as f32) / 2.0
}
