//! Clear map after map of wanderers and followers, by bumping into them.

mod dungeon;
mod floor;

use std::collections::VecDeque;

use wayfare::field::Field;
use wayfare::{Cell, Direction, Grid, Point, Random};
use wayfare_levels::Level;

use super::{Digest, Input, Kind, Play, Result, cell_at, ground};
use crate::{Picture, middle};
use floor::{Floor, MOVEMENT, PLAYER_ENERGY};

pub(super) const KIND: Kind = Kind {
    name: "rogue",
    help: "arrows, hjklyubn or 1-9 step and fight | space wait | click travel | x auto",
    ticks_per_second: 20,
    scripted_ticks: 400,
    start,
};

/// Keys that can wait for their turn. More would let a held key run on after it is let go.
const QUEUED_STEPS: usize = 3;

/// What takes the player's turns when no key does.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    None,
    /// Walk there, but stop for a monster.
    Travel(Cell),
    /// Fight what is in view, or else explore.
    Hunt,
}

struct Rogue {
    /// The user's level and its start, which then serve for every map.
    own: Option<(Grid, Cell)>,
    floor: Floor,
    random: Random,
    depth: u32,
    /// `None` waits a turn.
    steps: VecDeque<Option<Direction>>,
    errand: Errand,
    field: Field,
    story: String,
}

fn start(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>> {
    let mut random = Random::new(seed);
    let own = level
        .map(|level| ground::playable(level, MOVEMENT, &mut random))
        .transpose()?;
    Ok(Box::new(Rogue {
        floor: next_floor(own.clone(), &mut random)?,
        own,
        random,
        depth: 1,
        steps: VecDeque::new(),
        errand: Errand::None,
        field: Field::default(),
        story: "Green monsters wander. Red ones are coming for you.".into(),
    }))
}

fn next_floor(own: Option<(Grid, Cell)>, random: &mut Random) -> Result<Floor> {
    let (grid, start) = own.map_or_else(|| dungeon::generate(random), Ok)?;
    Floor::new(grid, start, random)
}

/// The step for a key of the roguelike tradition or the number pad.
fn step_of(input: Input) -> Option<Direction> {
    let by_letter = || {
        ["kulnjbhy", "89632147"]
            .into_iter()
            .find_map(|keys| keys.find(input.letter()?))
    };
    input.arrow().or_else(|| Some(Direction::ALL[by_letter()?]))
}

impl Rogue {
    fn errand_step(&mut self) -> Result<Option<Direction>> {
        let floor = &self.floor;
        let in_view = floor.monsters_in_view().map(|(cell, _)| cell).collect();
        let choices: Vec<Vec<Cell>> = match self.errand {
            Errand::None => Vec::new(),
            Errand::Travel(cell) => vec![vec![cell]],
            Errand::Hunt => vec![
                in_view,
                floor.explored.frontier().collect(),
                floor.monster_cells().map(|(cell, _)| cell).collect(),
            ],
        };
        for goals in choices {
            self.field.set_goals(goals);
            if let Some(step) = self
                .field
                .spread(&floor.grid, MOVEMENT)?
                .next_step(floor.here())
            {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

impl Play for Rogue {
    fn input(&mut self, input: Input) -> Result<()> {
        let step = step_of(input);
        if step.is_some() || matches!(input.letter(), Some(' ' | '5')) {
            self.errand = Errand::None;
            self.steps.truncate(QUEUED_STEPS - 1);
            self.steps.push_back(step);
        } else if input.letter() == Some('x') {
            self.errand = if self.errand == Errand::Hunt {
                Errand::None
            } else {
                Errand::Hunt
            };
        } else if let Input::Click(point) = input
            && self.floor.explored.contains(cell_at(point))
        {
            self.errand = Errand::Travel(cell_at(point));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        if self.floor.energy == 0 {
            return Ok(());
        }
        let step = match self.steps.pop_front() {
            Some(step) => step,
            None => match self.errand_step()? {
                None => return Ok(()),
                step => step,
            },
        };
        let story = self.floor.turn(step, &mut self.random)?;
        if !story.is_empty() {
            self.story = story;
        }
        if let Errand::Travel(goal) = self.errand
            && (goal == self.floor.here() || self.floor.monsters_in_view().next().is_some())
        {
            self.errand = Errand::None;
        }
        if self.floor.monsters.is_empty() {
            self.floor = next_floor(self.own.clone(), &mut self.random)?;
            self.depth += 1;
            self.steps.clear();
            self.story = "No monster is left. You rest, and go deeper.".into();
        } else if self.floor.energy == 0 {
            self.story = "Your energy has run out. Press r.".into();
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        let mut picture = self.floor.picture();
        let (energy, monsters) = (self.floor.energy, self.floor.monsters.len());
        let status = format!(
            "Map {}  Energy {energy} of {PLAYER_ENERGY}  Monsters {monsters}",
            self.depth
        );
        picture.caption = vec![status, self.story.clone()];
        picture
    }

    fn focus(&self) -> Point {
        middle(self.floor.here())
    }

    fn script(&self, tick: u32) -> Vec<Input> {
        match tick {
            0..3 => vec![Input::typed('l')],
            3 => vec![Input::typed('x')],
            _ => Vec::new(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.depth);
        digest.number(self.floor.energy);
        digest.cell(self.floor.here());
        for (cell, monster) in self.floor.monster_cells() {
            digest.cell(cell);
            digest.number(monster.energy);
        }
        self.floor
            .explored
            .cells()
            .for_each(|cell| digest.cell(cell));
    }
}
