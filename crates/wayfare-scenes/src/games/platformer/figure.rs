use wayfare::platformer::{Actor, Buttons, Contact, Controller, JumpGraph, Observed, Pilot};
use wayfare::{Point, Rect};

use crate::{Colour, Picture, in_cells, palette};

/// One character in the level.
pub(super) struct Figure {
    pub actor: Actor,
    pub pilot: Pilot,
    home: Point,
}

impl Figure {
    pub fn new(graph: &JumpGraph, home: Point) -> Self {
        Self {
            actor: Actor::new(graph.controller(), graph.terrain(), home),
            pilot: Pilot::new(),
            home,
        }
    }

    pub fn feet(&self) -> Point {
        self.actor.observed().position
    }

    pub fn bounds(&self, graph: &JumpGraph) -> Rect {
        graph.controller().body().at(self.feet())
    }

    /// What its pilot would press.
    pub fn advice(&mut self, graph: &JumpGraph) -> Buttons {
        self.pilot.tick(
            graph,
            self.actor.observed(),
            graph.controller().tick_rate.recip(),
        )
    }

    /// Runs one tick, and tells whether it lived through it.
    pub fn step(&mut self, graph: &JumpGraph, buttons: Buttons) -> bool {
        self.actor
            .step(graph.controller(), graph.terrain(), buttons);
        let lives = self.actor.observed().contact != Contact::Dead;
        if !lives {
            self.go_home(graph);
        }
        lives
    }

    /// The clock runs on, since moving platforms keep to it.
    pub fn go_home(&mut self, graph: &JumpGraph) {
        let at_home = Observed {
            position: self.home,
            time: self.actor.observed().time,
            ..Default::default()
        };
        self.actor = Actor::seen(graph.controller(), graph.terrain(), at_home);
    }

    pub fn draw(&self, picture: &mut Picture, graph: &JumpGraph, letter: char, colour: Colour) {
        let bounds = in_cells(self.bounds(graph), graph.terrain().tile_size());
        picture.rect(bounds, colour);
        picture.text(bounds.centre(), 0.75, letter, palette::BACKGROUND);
    }
}
