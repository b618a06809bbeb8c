//! One tick, stage by stage.

mod commit;
mod intend;
mod remedy;
mod wish;

use super::queue::Queue;
use super::rescue::Rescuer;
use super::resolver::{Guide, Mover, Resolver};
use super::roster::Roster;
use super::routes::{Budget, Desk};
use super::world::World;
use super::{Crowd, Event, Events};
use crate::{Grid, Random};

/// The parts of a crowd that the stages work on.
struct Tick<'a> {
    number: u64,
    random: &'a mut Random,
    roster: &'a mut Roster,
    queue: &'a mut Queue,
    budget: Option<&'a mut Budget>,
    desk: &'a mut Desk,
    resolver: &'a mut Resolver,
    guide: Guide<'a>,
    rescuer: &'a mut Rescuer,
    events: Vec<Event>,
}

impl Crowd {
    /// Has every agent that acts take at most one step, all at the same time.
    ///
    /// No two agents ever share a cell, swap places or cross on a diagonal.
    pub fn tick(&mut self, grid: &Grid) -> Events {
        self.prepare(grid);
        let world = &World {
            grid,
            prices: &self.prices,
            anchors: &self.anchors,
        };
        let mut tick = Tick {
            number: self.ticks,
            random: &mut self.random,
            roster: &mut self.roster,
            queue: &mut self.queue,
            budget: self.budget.as_mut(),
            desk: &mut self.desk,
            resolver: &mut self.resolver,
            guide: Guide {
                routes: &mut self.routes,
                world,
            },
            rescuer: &mut self.rescuer,
            events: self.events.recycle(),
        };
        tick.events.reserve(3 * tick.roster.len());

        tick.steer(&mut self.steered);
        tick.intend();
        self.scripts.play(tick.resolver, &mut tick.guide);
        self.settler
            .settle(tick.resolver, tick.roster, &mut tick.guide);
        if tick.rescuer.attend(
            &mut self.scripts,
            tick.roster,
            tick.resolver,
            &mut tick.guide,
            tick.number,
        ) {
            self.scripts.play(tick.resolver, &mut tick.guide);
        }
        for index in tick.queue.iter() {
            tick.resolver.resolve(index, &mut tick.guide);
        }
        self.any_wary = tick.commit();
        self.events.publish(tick.events)
    }

    /// Catches up with what the game has done since the last tick.
    fn prepare(&mut self, grid: &Grid) {
        self.ticks = self.ticks.wrapping_add(1).max(1);
        self.fit_floor(grid);
        self.routes.follow(grid);
        if let Some(budget) = &mut self.budget {
            budget.follow(grid);
        }
        if self.any_wary {
            self.anchors
                .update(&self.roster, self.resolver.floor.size());
        }
        let slots = self.roster.members.len();
        self.queue.make_room(slots);
        self.rescuer.make_room(slots);
        self.resolver.movers.resize(slots, Mover::default());
        self.resolver.salt = u64::from(self.random.bits()) << 32;
    }
}
