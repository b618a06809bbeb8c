//! Eat, grow and do not crash. The opposite key swaps head and tail.

use std::collections::VecDeque;

use wayfare::snake::{Board, Event, Hit, Opposite, Pilot, Rules, SnakeId};
use wayfare::{Cell, Direction, Movement, Point, Random};
use wayfare_levels::Level;

use super::{Digest, Input, Key, Kind, Play, Result, ground};
use crate::{Picture, draw, middle, palette};

pub(super) const KIND: Kind = Kind {
    name: "snake",
    help: "arrows or clicks steer | the opposite arrow reverses | a autopilot",
    ticks_per_second: 10,
    scripted_ticks: 400,
    start,
};

/// Cells gained for each food, which makes a lively game of a large board.
const GROWTH: u32 = 3;
/// Turns that can wait for their tick, so that a quick U-turn is not lost.
const QUEUED_TURNS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Steered,
    Piloted,
    Crashed(Hit),
    Won,
}

struct SnakeGame {
    board: Board,
    snake: SnakeId,
    pilot: Pilot,
    random: Random,
    turns: VecDeque<Direction>,
    score: u32,
    stage: Stage,
}

fn start(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>> {
    let rules = Rules {
        opposite: Opposite::Reverse,
        ..Rules::default()
    };
    let mut random = Random::new(seed);
    let (mut board, head) = match level {
        None => (Board::new(30, 20, rules)?, Cell::new(8, 10)),
        Some(level) => {
            let (grid, head) = ground::playable(level, Movement::FOUR_WAY, &mut random)?;
            (Board::from_grid(&grid, rules)?, head)
        }
    };
    let snake = board.spawn(head, Direction::East, 1)?;
    board.grow(snake, GROWTH)?;
    board
        .scatter_food(&mut random)
        .ok_or("the level has no room for food")?;
    let (pilot, turns) = (Pilot::new(), VecDeque::new());
    Ok(Box::new(SnakeGame {
        board,
        snake,
        pilot,
        random,
        turns,
        score: 0,
        stage: Stage::Waiting,
    }))
}

impl SnakeGame {
    /// The turn to one side that brings the head nearer to a point.
    fn turn_toward(&self, point: Point) -> Result<Direction> {
        let offset = point - self.focus();
        Ok(match self.board.snake(self.snake)?.heading() {
            Direction::East | Direction::West if offset.y < 0.0 => Direction::North,
            Direction::East | Direction::West => Direction::South,
            _ if offset.x < 0.0 => Direction::West,
            _ => Direction::East,
        })
    }
}

impl Play for SnakeGame {
    fn input(&mut self, input: Input) -> Result<()> {
        let turn = match input {
            Input::Click(point) => Some(self.turn_toward(point)?),
            _ => input.arrow(),
        };
        match (self.stage, turn, input.letter()) {
            (Stage::Crashed(_) | Stage::Won, ..) => {}
            (_, Some(turn), _) => {
                self.stage = Stage::Steered;
                if self.turns.len() < QUEUED_TURNS && self.turns.back() != Some(&turn) {
                    self.turns.push_back(turn);
                }
            }
            (Stage::Piloted, _, Some('a')) => self.stage = Stage::Steered,
            (_, _, Some('a')) => (self.stage, self.turns) = (Stage::Piloted, VecDeque::new()),
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let turn = match self.stage {
            Stage::Steered => self.turns.pop_front(),
            Stage::Piloted => self.pilot.choose(&self.board, self.snake)?,
            _ => return Ok(()),
        };
        if let Some(turn) = turn {
            self.board.steer(self.snake, turn)?;
        }
        match self.board.tick() {
            &[Event::Collided { hit, .. }] => self.stage = Stage::Crashed(hit),
            [Event::Ate { .. }] => {
                self.score += 1;
                self.board.grow(self.snake, GROWTH - 1)?;
                self.board.scatter_food(&mut self.random);
            }
            _ => {}
        }
        if self.board.food().is_empty() {
            self.stage = Stage::Won;
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        let mut picture = draw::snake::board(&self.board);
        if let Stage::Crashed(_) = self.stage {
            picture.disc(self.focus(), 0.5, palette::RED.glyph('X'));
        }
        let news = match self.stage {
            Stage::Waiting => "Press an arrow key to start.",
            Stage::Steered => "",
            Stage::Piloted => "The pilot is steering.",
            Stage::Crashed(Hit::Itself) => "You bit yourself. Press r.",
            Stage::Crashed(_) => "You hit a wall. Press r.",
            Stage::Won => "The board is full. You win!",
        };
        picture
            .caption
            .push(format!("Score {}  {news}", self.score));
        picture
    }

    fn focus(&self) -> Point {
        middle(self.board.snakes()[0].head())
    }

    fn script(&self, tick: u32) -> Vec<Input> {
        match tick {
            0 => vec![Input::Tap(Key::Right)],
            6 => vec![Input::Tap(Key::Up)],
            8 => vec![Input::Tap(Key::Down)],
            12 => vec![Input::typed('a')],
            _ => Vec::new(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.score);
        let cells = self.board.snakes()[0]
            .cells()
            .chain(self.board.food().iter().copied());
        cells.for_each(|cell| digest.cell(cell));
    }
}
