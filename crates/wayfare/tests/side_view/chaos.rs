//! Pilots in a level that keeps changing, who are shoved about and given new orders at random.

use wayfare::platformer::{
    Actor, Buttons, Character, Contact, JumpGraph, Material, Mover, Observed, Pilot, Router,
    Status, Terrain, Tile, View,
};
use wayfare::{Cell, Point, Random, Rect};

const SIZE: Cell = Cell::new(24, 12);
const TILES: [Tile; 6] = [
    Tile::SOLID,
    Tile::SOLID,
    Tile::ONE_WAY,
    Tile::LADDER,
    Tile::HAZARD,
    Tile::SLOPE_UP,
];

pub struct Chaos {
    pub graph: JumpGraph,
    pub agents: Vec<(Pilot, Actor)>,
    pub random: Random,
    pub router: Router,
    /// How many times that a pilot has come to a goal, and that a character has died.
    pub arrivals: usize,
    pub deaths: usize,
}

impl Chaos {
    pub fn new(seed: u64, character: Character, agents: usize) -> Self {
        let is_floor = |cell: Cell| cell.y == SIZE.y - 1;
        let terrain = Terrain::from_fn(SIZE.x as u32, SIZE.y as u32, 16.0, is_floor).unwrap();
        let actor = Actor::new(&character, &terrain, (8.0, 0.0));
        let mut chaos = Self {
            graph: JumpGraph::bake(terrain, character).unwrap(),
            agents: vec![(Pilot::new(), actor); agents],
            random: Random::new(seed),
            router: Router::new(),
            arrivals: 0,
            deaths: 0,
        };
        (0..100).for_each(|_| chaos.edit());
        chaos.graph.work(usize::MAX);
        chaos
    }

    pub fn point(&mut self) -> Point {
        let corner = self.graph.terrain().bounds().max;
        Point::new(
            self.random.fraction() * corner.x,
            self.random.fraction() * corner.y,
        )
    }

    /// One edit, left unbaked. Things go as fast as they come, so the level stays about as full.
    pub fn edit(&mut self) {
        let (corner, exit) = (self.point(), self.point());
        let (rect, random) = (Rect::new(corner.x, corner.y, 28.0, 6.0), &mut self.random);
        let materials = [
            Material::Solid,
            Material::OneWay,
            Material::Spring {
                velocity: Point::new(0.0, -500.0),
            },
            Material::Door {
                exit,
                seconds: 0.5,
                automatic: true,
            },
        ];
        self.graph.edit_later(|terrain| {
            let shapes: Vec<_> = terrain.shapes().map(|shape| shape.0).collect();
            let (mover, cell) = (
                terrain.movers().next().map(|it| it.0),
                terrain.cell_at(corner),
            );
            match (random.below(20), mover) {
                (0 | 1, _) if shapes.len() > 2 => {
                    _ = terrain.remove_shape(*random.pick(&shapes).unwrap())
                }
                (0 | 1, _) => _ = terrain.add_rect(rect, *random.pick(&materials).unwrap()),
                (2, Some(mover)) => _ = terrain.remove_mover(mover),
                (2, None) => {
                    _ = terrain
                        .add_mover(Mover::new(rect, &[Point::new(40.0, -20.0)], 40.0).unwrap())
                }
                (3 | 4, _) => _ = terrain.set_tile(cell, *random.pick(&TILES).unwrap()),
                _ => _ = terrain.set_tile(cell, cell.y == SIZE.y - 1),
            }
        });
    }

    /// Now and then an edit, a shove or an order.
    pub fn meddle(&mut self) {
        if self.random.chance(0.005) {
            self.edit();
        }
        let (points, other) = (
            [self.point(), self.point()],
            self.random.pick(&self.agents).unwrap().1.observed(),
        );
        let (random, graph) = (&mut self.random, &self.graph);
        let index = random.below(self.agents.len());
        let (pilot, actor) = &mut self.agents[index];
        match random.below(200) {
            0 => pilot.go_to(points[0]),
            1 => pilot.patrol(points),
            2 => pilot.chase(other),
            3..=5 => pilot.roam(random.bits().into()),
            6..=15 => {
                let velocity = Point::new(random.fraction() - 0.5, -random.fraction()) * 400.0;
                let seen = Observed {
                    velocity,
                    contact: Contact::Air,
                    ..actor.observed()
                };
                *actor = Actor::seen(graph.controller(), graph.terrain(), seen);
            }
            _ => {}
        }
    }

    /// Moves everyone, and checks what each pilot does and says. The dead and the walled-in start again.
    pub fn tick(&mut self) {
        self.graph.work(5000);
        for index in 0..self.agents.len() {
            let position = self.point();
            let (graph, (pilot, actor)) = (&self.graph, &mut self.agents[index]);
            let (character, terrain) = (graph.controller(), graph.terrain());
            let (seen, before) = (actor.observed(), pilot.status());
            let buttons =
                pilot.tick_with(&mut self.router, graph, seen, character.tick_rate.recip());
            let (is_dead, status) = (seen.contact == Contact::Dead, pilot.status());
            assert!(!(buttons.has(Buttons::LEFT) && buttons.has(Buttons::RIGHT)));
            assert_eq!(status == Status::Dead, is_dead, "{seen:?}");
            assert!(
                status != Status::Arrived || seen.contact.is_standing(),
                "arrived in the air: {seen:?}"
            );
            assert!(
                pilot.links().all(|id| graph.link(id).is_some()),
                "a stale link: {seen:?}"
            );
            self.arrivals += usize::from(status == Status::Arrived && before != status);
            self.deaths += usize::from(is_dead);

            actor.step(character, terrain, buttons);
            let seen = actor.observed();
            assert!(seen.position.is_finite() && seen.velocity.is_finite());
            let heart = Rect::centred(
                seen.position - Point::new(0.0, character.height / 2.0),
                1.0,
                1.0,
            );
            if is_dead || View::new(terrain, seen.time).touches(heart, Material::Solid) {
                let fresh = Observed {
                    position,
                    time: seen.time,
                    ..Observed::default()
                };
                *actor = Actor::seen(character, terrain, fresh);
            }
        }
    }
}
