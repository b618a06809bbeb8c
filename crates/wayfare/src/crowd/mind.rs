//! Turns a behaviour into an aim, one tick at a time.

use super::aim::Aim;
use super::body::Body;
use super::roster::Member;
use super::world::World;
use super::{Behaviour, Order, Status, Stuck, Target};
use crate::{Cell, Direction, Grid, Random};

/// How many places a chaser looks in after the one where it last saw its target.
const SEARCH_STOPS: u32 = 3;
/// How far those places lie from it.
const SEARCH_RADIUS: u32 = 5;
/// The stall at which an agent gives up a stop that it only chose by chance.
const WHIM: u16 = 32;

/// What a behaviour remembers.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mind {
    pub(super) aim: Aim,
    /// Where a wanderer began, or where a target was last seen.
    landmark: Option<Cell>,
    /// The stop of a patrol, or how many stops a search has left.
    stop: u32,
    /// Whether its target was in sight on the last tick.
    pub(super) sees: bool,
}

impl Mind {
    /// Aims to touch a target that is in sight.
    #[inline(always)]
    pub(super) fn track(&mut self, target: Body) {
        (self.aim, self.landmark) = (Aim::Touch(target), Some(target.cell));
    }
}

/// How an agent means to spend a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    Idle,
    Fail(Stuck),
    /// One step, if it is free.
    Step(Direction),
    /// To its aim, without a route.
    Greedy(Order),
    /// To its aim, by a route.
    Follow,
}

impl Member {
    /// Updates the aim, and says how to pursue it. The `target` is where its target is, if it has
    /// one that still exists.
    #[inline(always)]
    pub(super) fn think(
        &mut self,
        target: Option<Body>,
        world: &World,
        random: &mut Random,
    ) -> Intent {
        match &self.agent.behaviour {
            Behaviour::Idle | Behaviour::Manual => Intent::Idle,
            Behaviour::Drift => {
                let draw = Direction::ALL.get(random.below(9));
                draw.map_or(Intent::Idle, |&direction| Intent::Step(direction))
            }
            Behaviour::Hold | Behaviour::GoTo(_) | Behaviour::GoToAny(_)
                if !matches!(self.mind.aim, Aim::Nothing) =>
            {
                Intent::Follow
            }
            Behaviour::Hold => self.set_out(Aim::Cell(self.cell)),
            Behaviour::GoTo(cell) => self.set_out(Aim::Cell(*cell)),
            Behaviour::GoToAny(cells) => self.set_out(Aim::Any(cells.clone())),
            Behaviour::Patrol(stops) => {
                let has_begun = !matches!(self.mind.aim, Aim::Nothing);
                if has_begun && self.keeps_aim() {
                    return Intent::Follow;
                }
                let stop =
                    (self.mind.stop as usize % stops.len() + usize::from(has_begun)) % stops.len();
                self.mind.stop = stop as u32;
                self.set_out(Aim::Cell(stops[stop]))
            }
            &Behaviour::Wander { radius } => {
                if self.keeps_aim() {
                    return Intent::Follow;
                }
                let home = *self.mind.landmark.get_or_insert(self.cell);
                self.stroll(home, radius.unwrap_or(u32::MAX), world, random)
            }
            Behaviour::Chase(_)
            | Behaviour::Greedy { .. }
            | Behaviour::Flee { .. }
            | Behaviour::KeepDistance { .. } => self.watch(target, world, random),
        }
    }

    /// Whether it goes on making for the same cell, rather than for another stop.
    #[inline(always)]
    pub(super) fn keeps_aim(&self) -> bool {
        match &self.agent.behaviour {
            Behaviour::Patrol(stops) => !self.has_finished() || stops.len() == 1,
            Behaviour::Wander { .. } => !self.wants_new_stop(),
            _ => true,
        }
    }

    /// Whether its present aim is a stop that it chose by chance, and can drop without fuss.
    pub(super) fn is_strolling(&self) -> bool {
        let is_searching = self.agent.behaviour.target().is_some() && !self.mind.sees;
        is_searching || matches!(self.agent.behaviour, Behaviour::Wander { .. })
    }

    fn set_out(&mut self, aim: Aim) -> Intent {
        self.mind.aim = aim;
        self.progress = Default::default();
        // One that was stuck stays so until it moves, and does not say it again at every stop.
        if !matches!(self.status, Status::Stuck(_)) {
            self.status = Status::Planning;
        }
        Intent::Follow
    }

    fn idle(&mut self) -> Intent {
        self.mind.aim = Aim::Nothing;
        Intent::Idle
    }

    fn has_finished(&self) -> bool {
        !matches!(self.status, Status::Planning | Status::Moving)
    }

    fn wants_new_stop(&self) -> bool {
        matches!(self.mind.aim, Aim::Nothing) || self.has_finished() || self.progress.stall >= WHIM
    }

    /// Sets out for a random cell near `centre`. After some misses it looks ever closer to
    /// itself, so that one shut in a small room of a large map still finds somewhere to go.
    #[inline(never)]
    fn stroll(&mut self, centre: Cell, radius: u32, world: &World, random: &mut Random) -> Intent {
        let (grid, walker) = (world.grid, world.walker(self.agent.rule()));
        for attempt in 0..32u32 {
            let reach = Grid::MAX_SIDE.min(grid.width().max(grid.height()) * 2)
                >> attempt.saturating_sub(16);
            let mut draw = |centre: i32, own: i32, side: u32| {
                let (centre, own) = (i64::from(centre), i64::from(own));
                let (radius, reach) = (i64::from(radius), i64::from(reach.max(1)));
                let first = (centre - radius).max(own - reach).max(0);
                let last = (centre + radius).min(own + reach).min(i64::from(side) - 1);
                (first + random.below((last - first + 1).max(0) as usize) as i64) as i32
            };
            let x = draw(centre.x, self.cell.x, grid.width());
            let cell = Cell::new(x, draw(centre.y, self.cell.y, grid.height()));
            // Regions know nothing of prices, or of the way out of a wall. There the route tells.
            let is_apart = || {
                walker.price.is_none()
                    && grid.fits(self.cell, walker)
                    && !grid.connected(self.cell, cell, walker.movement)
            };
            if cell != self.cell && grid.fits(cell, walker) && !is_apart() {
                return self.set_out(Aim::Cell(cell));
            }
        }
        self.idle()
    }

    /// Thinks for a behaviour with a target.
    #[inline(always)]
    fn watch(&mut self, target: Option<Body>, world: &World, random: &mut Random) -> Intent {
        let is_fleeing = matches!(self.agent.behaviour, Behaviour::Flee { .. });
        let Some(target) = target else {
            self.idle();
            return if is_fleeing {
                Intent::Idle
            } else {
                Intent::Fail(Stuck::TargetGone)
            };
        };
        let sees = self.agent.sight.is_none_or(|radius| {
            let (eye, seen) = (self.body().middle(), target.middle());
            eye.distance_squared(seen) <= u64::from(radius).pow(2) && world.grid.sees(eye, seen)
        });
        let saw = std::mem::replace(&mut self.mind.sees, sees);
        if sees {
            if !saw {
                self.set_out(Aim::Nothing);
            }
            self.mind.landmark = Some(target.cell);
            return self.react(target, world.grid);
        }
        match self.mind.landmark.filter(|_| !is_fleeing) {
            Some(last_seen) if saw => {
                self.mind.stop = SEARCH_STOPS;
                self.search_first(last_seen, world)
            }
            Some(_) if !self.wants_new_stop() => Intent::Follow,
            Some(last_seen) if self.mind.stop > 0 => {
                self.mind.stop -= 1;
                self.stroll(last_seen, SEARCH_RADIUS, world, random)
            }
            _ => self.idle(),
        }
    }

    /// Makes for where the target was last seen, or as near as its own body fits.
    #[inline(never)]
    fn search_first(&mut self, last_seen: Cell, world: &World) -> Intent {
        let places = Body::new(last_seen, 1).surroundings(self.agent.movement.size, 1);
        let fitting = places.filter(|&cell| world.grid.fits(cell, world.walker(self.agent.rule())));
        let nearest = fitting.min_by_key(|cell| cell.distance_squared(last_seen));
        self.set_out(Aim::Cell(nearest.unwrap_or(last_seen)))
    }

    /// Aims at or away from a target that it can see.
    #[inline(always)]
    fn react(&mut self, target: Body, grid: &Grid) -> Intent {
        match self.agent.behaviour {
            Behaviour::Flee { range, .. } => self.mind.aim = Aim::Away(target, range),
            Behaviour::KeepDistance { near, far, .. } => {
                let distance = self.body().steps_to(target, self.agent.movement);
                if (near..=far).contains(&distance) {
                    return self.idle();
                }
                // Far enough on any ground to end up outside the band's inner edge.
                let dearest = grid.footing(1).cost_range().1;
                let range = near
                    .saturating_add(1)
                    .saturating_mul(2 * u32::from(dearest));
                self.mind.aim = if distance < near {
                    Aim::Away(target, range)
                } else {
                    Aim::Touch(target)
                };
            }
            ref chase if matches!(chase.target(), Some(Target::Cell(_))) => {
                self.mind.aim = Aim::Cell(target.cell)
            }
            _ => self.mind.aim = Aim::Touch(target),
        }
        match self.agent.behaviour {
            Behaviour::Greedy { order, .. } if !self.progress.routed => Intent::Greedy(order),
            _ => Intent::Follow,
        }
    }
}
