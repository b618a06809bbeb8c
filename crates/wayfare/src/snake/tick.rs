//! Moving: first decide who gets where, then move those that do.

use super::board::straight;
use super::{Board, Event, Hit, Occupant, Snake, SnakeError, SnakeId, Tail};
use crate::{Cell, Direction};

/// One snake's part in a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    target: Cell,
    hit: Option<Hit>,
    /// The snake that counts on this one's tail leaving.
    follower: Option<usize>,
}

impl Board {
    /// What a snake would run into if it alone stepped this way.
    #[inline]
    pub fn probe(&self, id: SnakeId, direction: Direction) -> Result<Option<Hit>, SnakeError> {
        Ok(self.hit(self.snake(id)?, straight(direction)?))
    }

    /// Steers one snake and moves it a cell while the others stand still, as when speeds differ.
    #[inline]
    pub fn step(&mut self, id: SnakeId, direction: Direction) -> Result<Option<Event>, SnakeError> {
        self.steer(id, direction)?;
        let slot = self.slot(id)?;
        let snake = &self.snakes[slot];
        let cell = snake.ahead(snake.course);
        Ok(match self.hit(snake, snake.course) {
            Some(hit) => Some(Event::Collided {
                snake: id,
                cell,
                hit,
            }),
            None => self.advance(slot, cell),
        })
    }

    /// Moves every snake a cell along its course, all at once, so that their order gives none an
    /// advantage. A snake that collides stays where it is, and so does its tail.
    pub fn tick(&mut self) -> &[Event] {
        self.propose();
        self.find_head_ons();
        self.follow_tails();
        self.events.clear();
        for slot in 0..self.moves.len() {
            let Move {
                target: cell, hit, ..
            } = self.moves[slot];
            let event = match hit {
                Some(hit) => Some(Event::Collided {
                    snake: self.snakes[slot].id(),
                    cell,
                    hit,
                }),
                None => self.advance(slot, cell),
            };
            self.events.extend(event);
        }
        &self.events
    }

    #[inline]
    pub(super) fn hit(&self, snake: &Snake, direction: Direction) -> Option<Hit> {
        let target = snake.ahead(direction);
        match self.occupant(target) {
            Occupant::Free | Occupant::Food => None,
            Occupant::Obstacle if self.tiles.extent.index(target).is_none() => Some(Hit::Edge),
            Occupant::Obstacle => Some(Hit::Obstacle),
            Occupant::Snake(other) if other != snake.id() => Some(Hit::Snake(other)),
            Occupant::Snake(_) if self.leaves(snake, target) && !snake.is_backward(direction) => {
                None
            }
            Occupant::Snake(_) => Some(Hit::Itself),
        }
    }

    /// Whether a cell counts as free in a step in which this snake moves and does not eat.
    #[inline]
    fn leaves(&self, snake: &Snake, cell: Cell) -> bool {
        self.rules.tail == Tail::Free && snake.growth == 0 && snake.tail() == cell
    }

    fn propose(&mut self) {
        self.moves.clear();
        for snake in &self.snakes {
            let (target, hit) = (snake.ahead(snake.course), self.hit(snake, snake.course));
            self.moves.push(Move {
                target,
                hit,
                follower: None,
            });
        }
    }

    fn find_head_ons(&mut self) {
        self.claims.clear();
        for (slot, snake) in self.snakes.iter().enumerate() {
            let Move { target, hit, .. } = self.moves[slot];
            match (hit, self.victim(hit)) {
                (_, Some(other))
                    if self.snakes[other].head() == target
                        && self.moves[other].target == snake.head() =>
                {
                    self.moves[slot].hit = Some(Hit::HeadOn(self.snakes[other].id()));
                }
                (_, Some(other))
                    if self.leaves(&self.snakes[other], target)
                        && self.occupant(self.moves[other].target) != Occupant::Food =>
                {
                    self.claims.push((target, slot));
                }
                (None, _) => self.claims.push((target, slot)),
                _ => {}
            }
        }
        self.claims.sort_unstable();
        for rivals in self.claims.chunk_by(|one, other| one.0 == other.0) {
            for (place, &(_, slot)) in rivals.iter().enumerate() {
                match rivals.get(usize::from(place == 0)) {
                    Some(&(_, rival)) => {
                        self.moves[slot].hit = Some(Hit::HeadOn(self.snakes[rival].id()))
                    }
                    None => {
                        if let Some(leader) = self.victim(self.moves[slot].hit) {
                            self.moves[leader].follower = Some(slot);
                            self.moves[slot].hit = None;
                        }
                    }
                }
            }
        }
    }

    /// A snake that stays stops the one that follows its tail, and so on down the line.
    fn follow_tails(&mut self) {
        for first in 0..self.moves.len() {
            let mut leader = first;
            while self.moves[leader].hit.is_some()
                && let Some(follower) = self.moves[leader].follower.take()
            {
                self.moves[follower].hit = Some(Hit::Snake(self.snakes[leader].id()));
                leader = follower;
            }
        }
    }

    fn victim(&self, hit: Option<Hit>) -> Option<usize> {
        match hit {
            Some(Hit::Snake(other)) => self.slot(other).ok(),
            _ => None,
        }
    }

    #[inline]
    fn advance(&mut self, slot: usize, target: Cell) -> Option<Event> {
        let eats = self.occupant(target) == Occupant::Food;
        if eats {
            self.clear(target);
        }
        let snake = &mut self.snakes[slot];
        let (own, stamp) = (Occupant::Snake(snake.id()), snake.extend(snake.course));
        if !eats && snake.growth > 0 {
            snake.growth -= 1;
        } else if !eats {
            // A follower may have moved in already.
            if self.tiles.get(snake.tail()).occupant == own {
                self.tiles.set(snake.tail(), Occupant::Free, 0);
            }
            snake.retract();
        }
        self.tiles.set(target, own, stamp);
        eats.then_some(Event::Ate {
            snake: snake.id(),
            cell: target,
        })
    }
}
