//! Collect the coins while unlike characters roam or hunt you, and send a walker where you like.

mod figure;
mod pad;
mod survey;

use wayfare::platformer::{
    Character, Contact, Goal, JumpGraph, PlatformId, PlatformKind, Preferences, Status, Tile,
};
use wayfare::{Cell, Point, Random, Rect};
use wayfare_levels::Level;

use super::{Digest, Input, Kind, Play, Result};
use crate::{Colour, Picture, draw, middle, palette};
use figure::Figure;
use pad::Pad;

pub(super) const KIND: Kind = Kind {
    name: "platformer",
    help: "arrows, space | click or s: pick platform | again or g: send W | h hunt | a auto",
    ticks_per_second: 60,
    scripted_ticks: 720,
    start,
};

const COINS: usize = 8;
/// Ticks for which the player cannot be caught after starting again.
const GRACE: u32 = 2 * KIND.ticks_per_second;
/// Simulated ticks of baking that each rival gets in a tick of the game, until its graph is whole.
const BAKE_BUDGET: usize = 20_000;
/// Each rival's character, the marker that it starts on, and its colour.
const RIVALS: [(&str, char, Colour); 2] = [
    ("heavy", 'B', palette::ORANGE),
    ("ninja", 'N', palette::PURPLE),
];

struct Rival {
    graph: JumpGraph,
    figure: Figure,
    letter: char,
    colour: Colour,
}

struct Platformer {
    backdrop: Picture,
    /// For the player and the walker, who move alike.
    graph: JumpGraph,
    player: Figure,
    walker: Figure,
    rivals: Vec<Rival>,
    pad: Pad,
    random: Random,
    coins: Vec<Cell>,
    /// The platform that is lit up, and the point on it that was picked.
    picked: Option<(PlatformId, Point)>,
    walker_is_sent: bool,
    hunting: bool,
    piloted: bool,
    grace: u32,
    falls: u32,
    ticks: u32,
}

fn start(seed: u64, level: Option<&Level>) -> Result<Box<dyn Play>> {
    let built_in = Level::from_text(include_str!("level.txt"))?;
    let level = level.unwrap_or(&built_in);
    let (terrain, mut random) = (level.terrain()?, Random::new(seed));
    let sized = |name| {
        Character::named(name)
            .unwrap_or_default()
            .scaled(level.tile_size() / 16.0)
    };
    let mut figure = |graph: &JumpGraph, marker: char| {
        let floors = graph
            .platforms()
            .filter(|(_, platform)| platform.kind() == PlatformKind::Floor);
        let floors: Vec<Point> = floors.map(|(_, floor)| floor.point_at(0.5)).collect();
        let marked = level
            .marker(&marker.to_string())
            .first()
            .map(|&cell| terrain.feet_in(cell));
        Some(Figure::new(
            graph,
            marked.or(random.pick(&floors).copied())?,
        ))
    };

    let graph = JumpGraph::bake(terrain.clone(), sized("hero"))?;
    let player = figure(&graph, 'S').ok_or("the level has nowhere to stand")?;
    let walker = figure(&graph, 'W').unwrap_or_else(|| Figure::new(&graph, player.feet()));
    let mut rivals = Vec::new();
    for (name, letter, colour) in RIVALS {
        let graph = JumpGraph::unbaked(terrain.clone(), sized(name))?;
        rivals.extend(figure(&graph, letter).map(|figure| Rival {
            graph,
            figure,
            letter,
            colour,
        }));
    }
    let mut coins = graph
        .reach(player.feet(), &Preferences::default().dependable_only())?
        .cells();
    coins.retain(|&cell| cell != terrain.cell_at(player.feet()));
    if coins.is_empty() {
        return Err("the player can reach no other cell of the level".into());
    }
    random.shuffle(&mut coins);
    coins.truncate(COINS);
    Ok(Box::new(Platformer {
        backdrop: draw::from_side(level),
        graph,
        player,
        walker,
        rivals,
        pad: Pad::default(),
        random,
        coins,
        picked: None,
        walker_is_sent: false,
        hunting: false,
        piloted: false,
        grace: GRACE,
        falls: 0,
        ticks: 0,
    }))
}

impl Platformer {
    fn tile_size(&self) -> f32 {
        self.graph.terrain().tile_size()
    }

    /// The platform below a point of the picture, or the one whose ground was clicked.
    fn platform_at(&self, point: Point) -> Option<(PlatformId, Point)> {
        let lifted = [1.0, 0.0].map(|lift| (point - Point::new(0.0, lift)) * self.tile_size());
        lifted
            .into_iter()
            .find_map(|point| Some((self.graph.platform_below(point)?, point)))
    }

    fn pick_next(&mut self) {
        let next = self.picked.map_or(0, |(id, _)| id.index() + 1);
        self.picked = self
            .graph
            .platforms()
            .nth(next)
            .map(|(id, platform)| (id, platform.point_at(0.5)));
    }

    fn send_walker(&mut self) {
        if let Some((_, point)) = self.picked.take() {
            self.walker.pilot.go_to(point);
            self.walker_is_sent = true;
        }
    }

    fn move_player(&mut self) {
        let (observed, terrain) = (self.player.actor.observed(), self.graph.terrain());
        let buttons = if self.piloted {
            let coins: Vec<_> = self.coins.iter().map(|&coin| Goal::Cell(coin)).collect();
            self.player.pilot.go_to_any(&coins);
            self.player.advice(&self.graph)
        } else {
            let at_ladder = terrain
                .tile(terrain.cell_at(observed.position))
                .has(Tile::LADDER);
            self.pad.buttons(
                observed.contact,
                at_ladder || observed.contact == Contact::Ladder,
            )
        };
        let lives = self.player.step(&self.graph, buttons);
        let (body, tile) = (self.player.bounds(&self.graph), self.tile_size());
        self.coins
            .retain(|&coin| !body.overlaps(Rect::centred(middle(coin) * tile, tile, tile)));
        self.grace = self.grace.saturating_sub(1);
        let touches = |rival: &Rival| rival.figure.bounds(&rival.graph).overlaps(body);
        if !lives || self.hunting && self.grace == 0 && self.rivals.iter().any(touches) {
            self.player.go_home(&self.graph);
            (self.falls, self.grace) = (self.falls + 1, GRACE);
            if lives {
                // Hunters that stayed would catch the player at the start again and again.
                self.rivals
                    .iter_mut()
                    .for_each(|rival| rival.figure.go_home(&rival.graph));
            }
        }
    }

    fn move_others(&mut self) {
        let seed = u64::from(self.random.bits());
        for (Rival { graph, figure, .. }, seed) in self.rivals.iter_mut().zip(seed + 1..) {
            graph.work(BAKE_BUDGET);
            if self.hunting {
                figure.pilot.chase(self.player.actor.observed());
            } else {
                figure.pilot.roam(seed);
            }
            let buttons = figure.advice(graph);
            figure.step(graph, buttons);
        }
        if !self.walker_is_sent {
            self.walker.pilot.roam(seed);
        }
        let buttons = self.walker.advice(&self.graph);
        self.walker.step(&self.graph, buttons);
    }

    fn walker_news(&self) -> String {
        let pilot = &self.walker.pilot;
        match pilot.status() {
            Status::Arrived if self.walker_is_sent => {
                "W has arrived. Press g to let it roam.".into()
            }
            Status::NoRoute(cause) => format!("W stays: {cause}."),
            Status::Stuck => "W is stuck.".into(),
            _ if pilot.links().len() == 0 => "W: walk".into(),
            _ => format!("W: {}", survey::list(&self.graph, pilot.links(), 76)),
        }
    }
}

impl Play for Platformer {
    fn input(&mut self, input: Input) -> Result<()> {
        self.pad.input(input);
        self.piloted &= input.arrow().is_none();
        match (input, input.letter()) {
            (Input::Click(point), _) => {
                let before = self.picked.map(|(id, _)| id);
                self.picked = self.platform_at(point);
                if self.picked.map(|(id, _)| id) == before {
                    self.send_walker();
                }
            }
            (_, Some('s')) => self.pick_next(),
            (_, Some('g')) if self.picked.is_none() => self.walker_is_sent = false,
            (_, Some('g')) => self.send_walker(),
            (_, Some('h')) => self.hunting = !self.hunting,
            (_, Some('a')) => self.piloted = !self.piloted,
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.ticks += u32::from(!self.coins.is_empty());
        self.hunting &= !self.coins.is_empty();
        self.move_player();
        self.move_others();
        Ok(())
    }

    fn picture(&self) -> Picture {
        let mut picture = self.backdrop.clone();
        draw::movers(
            &mut picture,
            self.graph.terrain(),
            self.player.actor.observed().time,
        );
        let leads = self
            .picked
            .map(|(id, _)| survey::light_up(&mut picture, &self.graph, id));
        for link in self
            .walker
            .pilot
            .links()
            .filter_map(|id| self.graph.link(id))
            .filter(|_| self.walker_is_sent)
        {
            survey::trace(&mut picture, &self.graph, link, palette::BLUE);
        }
        for &coin in &self.coins {
            picture.disc(middle(coin), 0.28, palette::YELLOW.glyph('●'));
        }
        for Rival {
            graph,
            figure,
            letter,
            colour,
        } in &self.rivals
        {
            figure.draw(
                &mut picture,
                graph,
                *letter,
                if self.hunting { palette::RED } else { *colour },
            );
        }
        self.walker
            .draw(&mut picture, &self.graph, 'W', palette::BLUE);
        self.player.draw(
            &mut picture,
            &self.graph,
            '@',
            if self.grace % 20 < 10 {
                palette::TEXT
            } else {
                palette::MUTED
            },
        );

        let seconds = self.ticks / KIND.ticks_per_second;
        let news = match self.coins.len() {
            0 => "You have every coin!",
            _ if self.hunting => "The brute and the ninja hunt you.",
            _ => "The brute and the ninja roam.",
        };
        picture.caption = vec![
            format!(
                "Coins left {}  Lives lost {}  Time {seconds} s  {news}",
                self.coins.len(),
                self.falls
            ),
            self.walker_news(),
            leads.map_or(String::new(), |leads| {
                format!(
                    "The lit platform leads to {leads} more. Click it again, or press g, to send W."
                )
            }),
        ];
        picture
    }

    fn focus(&self) -> Point {
        self.player.bounds(&self.graph).centre() / self.tile_size()
    }

    fn script(&self, tick: u32) -> Vec<Input> {
        let (width, height) = (self.backdrop.width as f32, self.backdrop.height as f32);
        match tick {
            0 => vec![Input::typed('a')],
            60 | 180 => vec![Input::Click(Point::new(0.66 * width, 0.33 * height))],
            360 => vec![Input::typed('h')],
            _ => Vec::new(),
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.number(self.falls);
        self.coins.iter().for_each(|&coin| digest.cell(coin));
        for figure in [&self.player, &self.walker]
            .into_iter()
            .chain(self.rivals.iter().map(|rival| &rival.figure))
        {
            digest.point(figure.feet());
            digest.point(figure.actor.observed().velocity);
        }
    }
}
