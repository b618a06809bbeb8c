use anyhow::{Context, Result, ensure};
use serde_json::json;
use wayfare::snake::{Board, Edges, Opposite, Pilot, Rules, SnakeId, Tail};
use wayfare::{Direction, Random};
use wayfare_scenes::{Picture, draw};

use crate::Outcome;
use crate::output::{Animation, Output, count, duration, progress, timed};

/// The strict rules under which snake players are usually compared.
const RULES: Rules = Rules {
    edges: Edges::Wall,
    tail: Tail::Solid,
    opposite: Opposite::Collide,
};
/// A game on this many cells takes minutes, and the time grows faster than the square.
const MAX_CELLS: u64 = 128 * 128;

/// Let the snake's pilot play whole games, and count its steps
#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the board, of at most 16,384 cells
    #[arg(long, value_name = "WxH", default_value = "30x30", value_parser = parse_size)]
    board: (u32, u32),
    /// How many games to play; the picture shows the first
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    #[command(flatten)]
    output: Output,
}

fn parse_size(text: &str) -> Result<(u32, u32)> {
    let parse =
        |(width, height): (&str, &str)| width.trim().parse().ok().zip(height.trim().parse().ok());
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .and_then(parse)
        .context("expected a size such as 30x30")?;
    let cells = u64::from(width) * u64::from(height);
    ensure!(
        (1..=MAX_CELLS).contains(&cells),
        "a board must have from 1 to {MAX_CELLS} cells"
    );
    Ok((width, height))
}

#[derive(Clone)]
struct Game {
    board: Board,
    snake: SnakeId,
    pilot: Pilot,
    random: Random,
    steps: usize,
    /// Steps since the last meal.
    hunger: u32,
}

impl Game {
    fn new((width, height): (u32, u32), seed: u64) -> Result<Self> {
        let (mut board, mut random) = (Board::new(width, height, RULES)?, Random::new(seed));
        let start = board.random_free_cell(&mut random).unwrap_or_default();
        let snake = board.spawn(start, Direction::East, 1)?;
        board.scatter_food(&mut random);
        Ok(Self {
            board,
            snake,
            pilot: Pilot::new(),
            random,
            steps: 0,
            hunger: 0,
        })
    }

    fn is_won(&self) -> bool {
        self.board.food().is_empty()
    }

    /// Plays until it has taken so many steps in all, or has won, or is trapped or starved.
    fn play_to(&mut self, steps: usize) {
        // On a board of odd size, the last food can stay out of safe reach for ever.
        let starved = 10 * self.board.width() * self.board.height();
        while self.steps < steps
            && !self.is_won()
            && self.hunger < starved
            && let Ok(Some(way)) = self.pilot.choose(&self.board, self.snake)
            && self.board.step(self.snake, way).is_ok()
        {
            (self.steps, self.hunger) = (self.steps + 1, self.hunger + 1);
            if self.board.food().is_empty() {
                self.hunger = 0;
                self.board.scatter_food(&mut self.random);
            }
        }
    }

    fn picture(&self) -> Picture {
        let mut picture = draw::snake::board(&self.board);
        picture.caption.push(count(self.steps, "step"));
        picture
    }
}

pub fn run(
    Arguments {
        board,
        games,
        output,
    }: Arguments,
) -> Result<Outcome> {
    // Each game's seed is drawn, so that runs with neighbouring seeds share no games.
    let mut seeds = Random::new(output.seed);
    let (mut steps, mut lost, mut seconds, mut first) = (Vec::new(), 0, 0.0, None);
    for _ in progress("Playing", games.into()).wrap_iter(0..games) {
        let start = Game::new(board, seeds.bits().into())?;
        let mut game = start.clone();
        seconds += timed(|| game.play_to(usize::MAX)).1;
        steps.push(game.steps);
        lost += usize::from(!game.is_won());
        first.get_or_insert((start, game));
    }
    let (mut replay, end) = first.context("no game was played")?;
    let total = steps.iter().sum::<usize>() as f64;
    let summary = format!(
        "{} on {} x {}: {:.0} steps on average, {lost} lost\n{} in all, {} a step",
        count(steps.len(), "game"),
        board.0,
        board.1,
        total / f64::from(games),
        duration(seconds),
        duration(seconds / total.max(1.0)),
    );
    let animation = Animation {
        frames: end.steps + 1,
        seconds_per_frame: 0.05,
        frame: &mut |steps| {
            replay.play_to(steps);
            replay.picture()
        },
    };
    let json = json!({ "steps": steps, "lost": lost, "seconds": seconds });
    output.report_animated(&json, &summary, board, || end.picture(), animation)?;
    Ok(Outcome::done_if(lost == 0))
}
