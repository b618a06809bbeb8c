//! One tick, stage by stage.

mod commit;
mod intend;
mod remedy;
mod report;
mod routine;
mod think;
mod wish;

use self::routine::Lead;
use super::queue::Queue;
use super::rescue::Rescuer;
use super::resolver::{Guide, Mover, Resolver};
use super::roster::Roster;
use super::routes::Budget;
use super::world::World;
use super::{Crowd, Event, Events};
use crate::random::mix;
use crate::{Grid, Random};

/// The parts of a crowd that the stages work on.
struct Tick<'a> {
    random: &'a mut Random,
    roster: &'a mut Roster,
    queue: &'a mut Queue,
    budget: Option<&'a mut Budget>,
    resolver: &'a mut Resolver,
    guide: Guide<'a>,
    rescuer: &'a mut Rescuer,
    events: Vec<Event>,
    /// The latest that a plain chaser has given.
    lead: Option<Lead>,
}

impl Crowd {
    /// Has every agent that acts take at most one step, all at the same time.
    ///
    /// No two agents ever share a cell, swap places or cross on a diagonal.
    pub fn tick(&mut self, grid: &Grid) -> Events {
        let is_map_same = self.routes.is_for(grid);
        self.prepare(grid);
        let world = &World {
            tick: self.ticks,
            grid,
            is_even: grid.footing(1).one_cost().is_some() && self.prices.is_empty(),
            prices: &self.prices,
            anchors: &self.anchors,
        };
        let mut tick = Tick {
            random: &mut self.random,
            roster: &mut self.roster,
            queue: &mut self.queue,
            budget: self.budget.as_mut(),
            resolver: &mut self.resolver,
            guide: Guide {
                routes: &mut self.routes,
                world,
            },
            rescuer: &mut self.rescuer,
            events: self.events.recycle(),
            lead: None,
        };
        tick.events.reserve(3 * tick.roster.len());

        tick.steer(&mut self.steered);
        tick.intend(is_map_same);
        tick.resolver.find_pack();
        self.scripts.play(tick.resolver, &mut tick.guide);
        self.settler
            .settle(tick.resolver, tick.roster, &mut tick.guide);
        if tick.rescuer.attend(
            &mut self.scripts,
            tick.roster,
            tick.resolver,
            &mut tick.guide,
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
        if std::mem::take(&mut self.has_lost_routes) {
            self.routes.honour(self.roster.members.iter_mut().flatten());
        }
        self.routes.sweep();
        self.routes.follow(grid);
        if self.any_wary {
            self.anchors
                .update(&self.roster, self.resolver.floor.size());
        }
        let slots = self.roster.members.len();
        self.queue.make_room(slots);
        self.rescuer.make_room(slots);
        self.resolver.movers.resize(slots, Mover::default());
        self.resolver.has_pack = false;
        self.resolver.salt = mix(self.random.bits().into());
    }
}
