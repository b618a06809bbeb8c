//! One map, and the turns taken on it.

use std::collections::BTreeMap;

use wayfare::crowd::{Agent, AgentId, Behaviour, Crowd, Event};
use wayfare::sight::{Explored, Viewer};
use wayfare::{Cell, Direction, Grid, Movement, Random};

use crate::games::{Result, ground};
use crate::{Colour, Picture, middle, palette};

pub(super) const MOVEMENT: Movement = Movement::ROGUELIKE;
pub(super) const PLAYER_ENERGY: i32 = 30;
const MONSTER_ENERGY: i32 = 10;
const SIGHT: u32 = 12;

pub(super) struct Monster {
    pub follows: bool,
    pub energy: i32,
}

pub(super) struct Floor {
    pub grid: Grid,
    crowd: Crowd,
    player: AgentId,
    pub energy: i32,
    pub monsters: BTreeMap<AgentId, Monster>,
    viewer: Viewer,
    /// The cells in view.
    lit: Explored,
    pub explored: Explored,
}

impl Floor {
    pub fn new(grid: Grid, start: Cell, random: &mut Random) -> Result<Self> {
        let mut crowd = Crowd::new(random.bits().into());
        let player = crowd.spawn(
            &grid,
            start,
            Agent::new(Behaviour::Manual).movement(MOVEMENT),
        )?;
        let room = ground::open_cells(&grid).len() - 1;
        let mut monsters = BTreeMap::new();
        for _ in 0..(2 + random.below(19)).min(room.max(1)) {
            let follows = random.chance(0.5);
            let behaviour = if follows {
                Behaviour::chase(player)
            } else {
                Behaviour::wander()
            };
            let ids = crowd.scatter(
                &grid,
                1,
                Agent::new(behaviour).movement(MOVEMENT).chance(0.6),
            )?;
            monsters.insert(
                ids[0],
                Monster {
                    follows,
                    energy: MONSTER_ENERGY,
                },
            );
        }
        let (viewer, lit, explored) = (Viewer::new(), Explored::new(&grid), Explored::new(&grid));
        let mut floor = Self {
            grid,
            crowd,
            player,
            energy: PLAYER_ENERGY,
            monsters,
            viewer,
            lit,
            explored,
        };
        floor.look();
        Ok(floor)
    }

    /// Where the player stands.
    pub fn here(&self) -> Cell {
        self.crowd.cell(self.player).unwrap_or_default()
    }

    pub fn monster_cells(&self) -> impl Iterator<Item = (Cell, &Monster)> {
        self.monsters
            .iter()
            .filter_map(|(&id, monster)| Some((self.crowd.cell(id)?, monster)))
    }

    pub fn monsters_in_view(&self) -> impl Iterator<Item = (Cell, &Monster)> {
        self.monster_cells()
            .filter(|&(cell, _)| self.lit.contains(cell))
    }

    fn look(&mut self) {
        let here = self.here();
        self.lit = Explored::new(&self.grid);
        self.lit
            .extend(self.viewer.look(&self.grid, here, SIGHT).shown());
        self.explored.extend(self.lit.cells());
    }

    /// The player steps or waits, and the monsters answer. Gives the story of the turn.
    pub fn turn(&mut self, step: Option<Direction>, random: &mut Random) -> Result<String> {
        if let Some(step) = step {
            self.crowd.steer(self.player, step)?;
        }
        let (mut story, mut bites) = (String::new(), 0);
        for event in self.crowd.tick(&self.grid) {
            match event {
                Event::Bumped { agent, other } if agent == self.player => {
                    story = self.strike(other, 3 + random.below(4) as i32)
                }
                Event::Bumped { other, .. } if other == self.player => bites += 1,
                _ => {}
            }
        }
        self.energy = (self.energy - bites).max(0);
        if bites > 0 {
            story += &format!("Bites cost you {bites}.");
        }
        self.look();
        Ok(story)
    }

    fn strike(&mut self, id: AgentId, damage: i32) -> String {
        let Some(monster) = self.monsters.get_mut(&id) else {
            return String::new();
        };
        monster.energy -= damage;
        let name = if monster.follows {
            "follower"
        } else {
            "wanderer"
        };
        if monster.energy > 0 {
            return format!("You hit the {name}: it has {} left. ", monster.energy);
        }
        self.monsters.remove(&id);
        self.crowd.remove(id);
        format!("The {name} falls. ")
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.grid.width(), self.grid.height());
        let torch = |colour: Colour, share| colour.mixed(palette::YELLOW, share);
        let inks = [
            palette::WALL.mixed(palette::BACKGROUND, 0.3).glyph('#'),
            palette::GROUND.mixed(palette::WALL, 0.15).glyph(' '),
            torch(palette::WALL, 0.4).glyph('#'),
            torch(palette::GROUND, 0.14).glyph('.'),
        ];
        picture.tiles(&inks, |cell| {
            let ink =
                usize::from(self.grid.is_open(cell)) + 2 * usize::from(self.lit.contains(cell));
            self.explored.contains(cell).then_some(ink)
        });
        for (cell, monster) in self.monsters_in_view() {
            picture.text(
                middle(cell),
                1.3,
                "$",
                if monster.follows {
                    palette::RED
                } else {
                    palette::GREEN
                },
            );
        }
        picture.text(
            middle(self.here()),
            1.3,
            "@",
            if self.energy > 0 {
                palette::TEXT
            } else {
                palette::RED
            },
        );
        picture
    }
}
