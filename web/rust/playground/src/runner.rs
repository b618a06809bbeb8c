//! The character that a designer sends about the level.

use wayfare::Point;
use wayfare::platformer::{Actor, Controller, JumpGraph, Pilot, Preferences, Status};
use wayfare_scenes::{Picture, draw, palette};

/// The ticks for which its track is drawn.
const TRAIL: usize = 90;

pub struct Runner {
    actor: Actor,
    pilot: Pilot,
    start: Point,
    goal: Option<Point>,
    trail: Vec<Point>,
}

impl Runner {
    pub fn new(graph: &JumpGraph, start: Point) -> Self {
        let mut pilot = Pilot::new();
        pilot.set_preferences(Preferences::default().or_nearest());
        Self {
            actor: Actor::new(graph.controller(), graph.terrain(), start),
            pilot,
            start,
            goal: None,
            trail: Vec::new(),
        }
    }

    pub fn send(&mut self, goal: Point) {
        self.goal = Some(goal);
        self.pilot.go_to(goal);
    }

    /// Carries on from where it is, as the character of another graph.
    pub fn refit(&mut self, graph: &JumpGraph) {
        let (seen, goal) = (self.actor.observed(), self.goal);
        *self = Self::new(graph, self.start);
        self.actor = Actor::seen(graph.controller(), graph.terrain(), seen);
        if let Some(goal) = goal {
            self.send(goal);
        }
    }

    pub fn tick(&mut self, graph: &JumpGraph) {
        let (character, seen) = (graph.controller(), self.actor.observed());
        let buttons = self.pilot.tick(graph, seen, character.tick_rate.recip());
        self.actor.step(character, graph.terrain(), buttons);
        self.trail.push(self.actor.observed().position);
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
        if self.pilot.status() == Status::Dead {
            *self = Self::new(graph, self.start);
        }
    }

    /// Adds it to a picture, with what it is doing as the caption.
    pub fn draw(&self, picture: &mut Picture, graph: &JumpGraph) {
        let (terrain, body) = (graph.terrain(), graph.controller().body());
        let seen = self.actor.observed();
        draw::movers(picture, terrain, seen.time);
        for link in self.pilot.links().filter_map(|id| graph.link(id)) {
            let points = link.path().iter().map(|&feet| feet / terrain.tile_size());
            picture.line(points, 0.1, palette::TEXT);
        }
        if let Some(goal) = self.goal {
            picture.disc(goal / terrain.tile_size(), 0.5, palette::GOAL.faded(0.25));
            picture.disc(goal / terrain.tile_size(), 0.2, palette::GOAL);
        }
        draw::platformer::trail(picture, terrain, body, &self.trail);
        draw::platformer::body(picture, terrain, body, seen.position, palette::YELLOW);
        picture.caption.push(match self.pilot.status() {
            Status::Moving => "On its way".into(),
            Status::Arrived => "Arrived".into(),
            Status::Nearest => "Out of reach: this is as near as it gets".into(),
            Status::NoRoute(reason) => format!("No route: {reason}"),
            Status::Stuck => "Stuck".into(),
            _ => String::new(),
        });
    }
}
