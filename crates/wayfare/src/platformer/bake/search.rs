//! A bounded search over inputs, for the links that no family finds: wall jumps, chains over
//! platforms too short to stop on, flights that thread between things.
//!
//! Each node holds a few puppets that get the same buttons from slightly different starts, so what
//! is found does not hang on hitting one exact spot.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::trial::{Launch, Proof, Trial, Upset};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::physics::{Puppet, can_stop};
use crate::platformer::program::{Press, Program};
use crate::platformer::{Buttons, Contact, Controller, Link, Material, Moves, Tile};
use crate::{Cell, Point, Rect};

/// The most ticks that one search simulates for each puppet.
const BUDGET: usize = 12_000;
/// The ticks after which the first search, for any flight at all, gives up if it has got no nearer.
const PATIENCE: usize = 3_000;
/// Seconds between changes of buttons.
const STRIDE: f32 = 0.05;
/// The most cells in a map of distances. Beyond it, tiles are taken several at a time.
const MOST_CELLS: f32 = 8192.0;

/// Steps to the target through the open tiles of a window, ignoring gravity.
pub(super) struct Distances {
    window: Rect,
    size: f32,
    columns: usize,
    steps: Vec<u16>,
    /// Whether anything here can throw a falling body back up.
    has_springs: bool,
}

impl Distances {
    /// The map for a trial, unless solid tiles seal its two platforms off from each other.
    pub fn of<C: Controller>(trial: &mut Trial<C>, may_chain: bool) -> Option<Self> {
        let (profile, tile) = (trial.profile, trial.terrain.tile_size());
        let both = trial.from.bounds.union(trial.to.bounds);
        let rise = profile.rise(trial.allowed);
        let loops = Point::new(3.0 * profile.unit, 2.0 * profile.unit);
        let mut window = Rect {
            min: Point::new(
                both.min.x - loops.x,
                (trial.from.bounds.min.y - rise).min(both.min.y) - 1.0,
            ),
            max: Point::new(
                both.max.x + loops.x,
                both.max.y + rise - profile.rise(Moves::NONE),
            ),
        };
        let has_springs = trial
            .terrain
            .fixtures_near(window)
            .iter()
            .any(|(_, piece)| matches!(piece.material, Material::Spring { .. }));
        if has_springs || trial.allowed.has(Moves::WALL_JUMP) {
            window = Rect {
                min: window.min - loops * 2.0,
                max: window.max + loops * 2.0,
            };
        }
        let coarseness = (window.width() * window.height() / (tile * tile) / MOST_CELLS)
            .sqrt()
            .ceil()
            .max(1.0);
        let size = tile * coarseness;
        let corner = Cell::new(
            (window.min.x / size).floor() as i32,
            (window.min.y / size).floor() as i32,
        );
        window.min = Point::new(corner.x as f32, corner.y as f32) * size;
        let (columns, rows) = (
            (window.width() / size) as usize + 1,
            (window.height() / size) as usize + 1,
        );
        let mut map = Self {
            window,
            size,
            columns,
            steps: vec![u16::MAX; columns * rows],
            has_springs,
        };
        trial.view.note(window);
        trial.work += map.steps.len() / 4;

        let tall = (profile.body.height / tile - 0.01).ceil() as i32;
        let is_open = |index: usize| {
            let cell = corner + Cell::new((index % columns) as i32, (index / columns) as i32);
            coarseness > 1.0
                || (0..tall).all(|up| {
                    !trial
                        .view
                        .tile((cell.x, cell.y - up))
                        .has(Tile::SOLID | Tile::HAZARD)
                })
        };
        let mut queue: VecDeque<_> = map.cells_of(trial.to).collect();
        queue.iter().for_each(|&index| map.steps[index] = 0);
        while let Some(index) = queue.pop_front() {
            let beside = [
                (index % columns > 0).then(|| index - 1),
                (index % columns + 1 < columns).then_some(index + 1),
            ];
            for next in beside
                .into_iter()
                .chain([index.checked_sub(columns), Some(index + columns)])
                .flatten()
            {
                if map.steps.get(next) == Some(&u16::MAX) && is_open(next) {
                    map.steps[next] = map.steps[index] + 1;
                    queue.push_back(next);
                }
            }
        }
        let is_joined = map
            .cells_of(trial.from)
            .any(|index| map.steps[index] < u16::MAX);
        let may_climb = has_springs || may_chain || trial.allowed.has(Moves::WALL_JUMP);
        (is_joined && (may_climb || map.admits_flight(trial))).then_some(map)
    }

    /// Whether the tiles leave a way that goes up and then down, and only so far sideways in each
    /// row. Nothing that fails this can be flown, and most hopeless jobs do.
    fn admits_flight<C: Controller>(&self, trial: &Trial<C>) -> bool {
        let (profile, columns) = (trial.profile, self.columns);
        let in_row = profile.ground.speed
            * ((2.0 * self.size / profile.gravity).sqrt() + profile.coyote.unwrap_or(0.0));
        let dashed = if trial.allowed.has(Moves::DASH) {
            profile.dash.1
        } else {
            0.0
        };
        let sideways = ((in_row + dashed) / self.size).ceil() as usize;
        let mut is_reached = vec![false; self.steps.len()];
        self.cells_of(trial.from)
            .for_each(|index| is_reached[index] = true);
        let rows = self.steps.len() / columns;
        let top = trial.from.bounds.min.y - profile.rise(trial.allowed) - 0.5 - self.window.min.y;
        let highest = ((top / self.size) as usize).min(rows);
        let flights = 1 + if trial.allowed.has(Moves::AIR_JUMP) {
            profile.air_jumps
        } else {
            0
        };
        for _ in 0..flights {
            let rising = (highest..rows).rev().map(|row| (row, row + 1));
            for (row, before) in rising.chain((highest..rows).map(|row| (row, row.wrapping_sub(1))))
            {
                let cells = row * columns..(row + 1) * columns;
                for index in cells.clone().filter(|_| before < rows) {
                    is_reached[index] |= is_reached[before * columns + index % columns]
                        && self.steps[index] < u16::MAX;
                }
                let mut spread = |indices: &mut dyn Iterator<Item = usize>| {
                    let mut left = 0;
                    for index in indices {
                        left = if is_reached[index] {
                            sideways + 1
                        } else if self.steps[index] < u16::MAX {
                            left.max(1) - 1
                        } else {
                            0
                        };
                        is_reached[index] = left > 0;
                    }
                };
                spread(&mut cells.clone());
                spread(&mut cells.rev());
            }
        }
        self.cells_of(trial.to).any(|index| is_reached[index])
    }

    fn cells_of(&self, platform: &crate::platformer::Platform) -> impl Iterator<Item = usize> {
        let count =
            ((platform.bounds.width() + platform.bounds.height()) * 2.0 / self.size) as usize + 1;
        (0..=count)
            .filter_map(move |index| self.index(platform.point_at(index as f32 / count as f32)))
    }

    fn index(&self, feet: Point) -> Option<usize> {
        let inside = feet - Point::new(0.0, 0.5) - self.window.min;
        let (column, row) = (
            (inside.x / self.size) as usize,
            (inside.y.max(0.0) / self.size) as usize,
        );
        Some(row * self.columns + column)
            .filter(|&index| inside.x >= 0.0 && column < self.columns && index < self.steps.len())
    }
}

struct Node {
    parent: u32,
    buttons: Buttons,
    /// Where the first of its ancestors stood.
    along: f32,
    /// Which puppets have landed, a bit each.
    landed: u8,
}

/// Looks for any flight at all, and then for the best proof that can be had of one.
pub(super) fn search<C: Controller>(
    trial: &mut Trial<C>,
    map: &Distances,
    wall: Option<f32>,
) -> Option<Link> {
    let mut best: Option<Link> = None;
    for proof in [Proof::Exact, Proof::Dependable, Proof::Fragile] {
        let is_settled = best.as_ref().is_some_and(|link| {
            link.is_dependable || (proof == Proof::Fragile && link.margin() > 0.0)
        });
        if is_settled {
            break;
        }
        let mut search = Search::new(trial, map, proof, wall);
        best = search.run().or(best);
        if proof == Proof::Exact && !search.has_landed {
            break;
        }
    }
    best
}

struct Search<'a, 'b, C: Controller> {
    trial: &'b mut Trial<'a, C>,
    map: &'b Distances,
    proof: Proof,
    wall: Option<f32>,
    has_landed: bool,
    upsets: Vec<Upset>,
    nodes: Vec<Node>,
    /// A run of them for each node, one for each upset.
    puppets: Vec<Puppet<'a, C>>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    seen: HashSet<u64>,
    /// How many nodes each cell of the map has had.
    crowding: Vec<u32>,
    stride: usize,
    /// The fewest steps from the target that a node has been, and the work done by then.
    nearest: (u16, usize),
}

impl<'a, 'b, C: Controller> Search<'a, 'b, C> {
    fn new(
        trial: &'b mut Trial<'a, C>,
        map: &'b Distances,
        proof: Proof,
        wall: Option<f32>,
    ) -> Self {
        let heading = trial.to.bounds.centre().x - trial.from.bounds.centre().x;
        let others = trial
            .upsets(0.0, heading, proof)
            .take(if proof == Proof::Fragile { 2 } else { 4 });
        Self {
            upsets: [Upset::NONE].into_iter().chain(others).collect(),
            stride: ((STRIDE / trial.profile.tick).round() as usize).max(1),
            crowding: vec![0; map.steps.len()],
            nearest: (u16::MAX, trial.work),
            nodes: Vec::new(),
            puppets: Vec::new(),
            open: BinaryHeap::new(),
            seen: HashSet::new(),
            trial,
            map,
            proof,
            wall,
            has_landed: false,
        }
    }

    fn run(&mut self) -> Option<Link> {
        let (first, last) = self
            .trial
            .from
            .inset(self.trial.margin(0.0, self.proof.max(Proof::Fragile)) + 0.01);
        let count = ((last - first) * 2.0 / self.trial.profile.unit)
            .ceil()
            .clamp(1.0, 64.0);
        for index in 0..=count as usize {
            let along = (first + (last - first) * index as f32 / count).min(last);
            let stride = self.trial.profile.ground.speed * self.trial.profile.tick;
            let along = self.wall.map_or(along, |wall| {
                wall + ((along - wall) / stride).trunc() * stride
            });
            for index in 0..self.upsets.len() {
                self.puppets.push(
                    self.trial
                        .puppet(Launch { along, run: 0.0 }, self.upsets[index]),
                );
            }
            self.keep(Node {
                parent: u32::MAX,
                buttons: Buttons::NONE,
                along,
                landed: 0,
            });
        }
        let limit = self.trial.work + BUDGET * self.upsets.len();
        while let Some(Reverse((_, parent))) = self.open.pop()
            && self.trial.work < limit
            && (self.proof > Proof::Exact || self.trial.work < self.nearest.1 + PATIENCE)
        {
            for buttons in self.choices(parent as usize) {
                let Some(node) = self.advance(parent, buttons) else {
                    self.puppets.truncate(self.nodes.len() * self.upsets.len());
                    continue;
                };
                if node.landed.count_ones() as usize == self.upsets.len() {
                    if let Some(link) = self.link(&node) {
                        return Some(link);
                    }
                    self.puppets.truncate(self.nodes.len() * self.upsets.len());
                } else {
                    self.keep(node);
                }
            }
        }
        None
    }

    fn choices(&self, parent: usize) -> impl Iterator<Item = Buttons> + use<C> {
        let (profile, allowed, held) = (
            self.trial.profile,
            self.trial.allowed,
            self.nodes[parent].buttons,
        );
        let puppet = &self.puppets[parent * self.upsets.len()];
        let (contact, is_rising) = (puppet.seen.contact, puppet.seen.velocity.y < 0.0);
        let may_jump = if held.has(Buttons::JUMP) {
            is_rising && profile.jumps.len() > 1
        } else {
            contact.is_standing()
                || allowed.has(Moves::AIR_JUMP | Moves::WALL_JUMP)
                || (profile.coyote.is_some() && puppet.moves == Moves::NONE)
        };
        let extras = [
            Some(Buttons::NONE),
            (may_jump && profile.buttons.has(Buttons::JUMP)).then_some(Buttons::JUMP),
            (allowed.has(Moves::DASH) && !held.has(Buttons::DASH)).then_some(Buttons::DASH),
            (self.trial.to.is_ladder() || contact == Contact::Ladder).then_some(Buttons::UP),
            (contact.is_standing() && self.trial.from.is_thin).then_some(Buttons::DOWN),
        ];
        extras.into_iter().flatten().flat_map(|extra| {
            [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE].map(|side| side | extra)
        })
    }

    /// Runs a node's puppets on for a stride, onto the end of the list.
    fn advance(&mut self, parent: u32, buttons: Buttons) -> Option<Node> {
        let Node {
            along, mut landed, ..
        } = self.nodes[parent as usize];
        let trial = &mut *self.trial;
        for member in 0..self.upsets.len() {
            let mut puppet = self.puppets[parent as usize * self.upsets.len() + member].clone();
            for _ in 0..if landed & 1 << member == 0 {
                self.stride
            } else {
                0
            } {
                puppet.step(buttons, &mut trial.view, trial.profile.tick);
                trial.work += 1;
                if puppet.seen.contact == Contact::Dead || trial.is_forbidden(puppet.moves) {
                    return None;
                }
                if let Some(place) = trial.to.holding(trial.terrain, &puppet.seen) {
                    let spare = if self.proof == Proof::Dependable {
                        trial.profile.unit / 8.0
                    } else {
                        0.0
                    };
                    can_stop(
                        trial.to,
                        trial.profile,
                        place,
                        trial.to.along(puppet.seen.velocity),
                        spare,
                    )
                    .then_some(())?;
                    landed |= 1 << member;
                    break;
                }
            }
            self.puppets.push(puppet);
        }
        Some(Node {
            parent,
            buttons,
            along,
            landed,
        })
    }

    /// Queues a node whose puppets end the list, unless it is hopeless or much like an earlier one.
    fn keep(&mut self, node: Node) {
        let base = self.nodes.len() * self.upsets.len();
        let puppet = &self.puppets[base + node.landed.trailing_ones() as usize];
        let (profile, Point { x, y }, velocity) = (
            self.trial.profile,
            puppet.seen.position,
            puppet.seen.velocity,
        );
        let (fine, brisk) = (4.0 / profile.unit, 5.0 / profile.ground.speed);
        let sideways = if profile.air.is_instant() {
            0.0
        } else {
            (velocity.x * brisk).round() + 0.0
        };
        let key = (Fingerprint::default().with_pair((x * fine).floor(), (y * fine).floor()))
            .with_pair(
                sideways,
                (velocity.y / (profile.gravity * STRIDE)).round() + 0.0,
            )
            .with(
                u64::from(puppet.key()) << 32
                    | u64::from(node.landed) << 16
                    | (puppet.seen.contact as u64) << 8
                    | u64::from((node.buttons & Buttons::JUMP).bits()),
            );
        let cell = self
            .map
            .index(puppet.seen.position)
            .filter(|&cell| self.map.steps[cell] < u16::MAX);
        match cell {
            Some(cell) if !self.is_hopeless(puppet) && self.seen.insert(key.bits()) => {
                // Nearness draws the search on, and crowding pushes it out of dead ends.
                self.crowding[cell] += 1;
                self.nearest = self.nearest.min((self.map.steps[cell], self.trial.work));
                let priority = 6 * u32::from(self.map.steps[cell]) + self.crowding[cell];
                self.open.push(Reverse((
                    if node.landed == 0 { priority } else { 0 },
                    self.nodes.len() as u32,
                )));
                self.nodes.push(node);
            }
            _ => self.puppets.truncate(base),
        }
    }

    /// Whether a puppet with no way back up has dropped below the target.
    fn is_hopeless(&self, puppet: &Puppet<C>) -> bool {
        let (profile, seen) = (self.trial.profile, &puppet.seen);
        if self.map.has_springs
            || self.trial.allowed.has(Moves::WALL_JUMP | Moves::AIR_JUMP)
            || seen.contact.is_standing()
        {
            return false;
        }
        let may_yet_jump = profile.coyote.is_some()
            && seen.position.y < self.trial.from.bounds.max.y + profile.unit
            && !puppet.moves.has(Moves::JUMP);
        seen.velocity.y > 0.0 && seen.position.y > self.trial.to.bounds.max.y + 1.0 && !may_yet_jump
    }

    fn link(&mut self, last: &Node) -> Option<Link> {
        let seconds = self.stride as f32 * self.trial.profile.tick;
        let ancestors =
            std::iter::successors(Some(last), |node| self.nodes.get(node.parent as usize));
        let mut held: Vec<_> = ancestors
            .filter(|node| node.parent != u32::MAX)
            .map(|node| node.buttons)
            .collect();
        held.reverse();
        let presses = held
            .chunk_by(|a, b| a == b)
            .map(|run| Press::exactly(run[0], seconds * run.len() as f32))
            .collect();
        let landing = self.puppets[self.nodes.len() * self.upsets.len()]
            .seen
            .position;
        let (first, end) = self.trial.to.inset(self.trial.profile.unit);
        let aim = self
            .trial
            .to
            .at(self.trial.to.along(landing).clamp(first, end))
            .x;
        let program = Program {
            presses,
            via: None,
            aim,
            grab: Buttons::UP.when(self.trial.to.is_ladder()),
            is_chain: true,
        };
        let candidate = self
            .trial
            .attempt(
                &program,
                Launch {
                    along: last.along,
                    run: 0.0,
                },
                true,
            )
            .ok()?;
        self.has_landed = true;
        let will_do =
            |proof: &Proof| *proof >= self.proof && (*proof > Proof::Exact || self.wall.is_some());
        [Proof::Dependable, Proof::Fragile, Proof::Exact]
            .iter()
            .filter(|proof| will_do(proof))
            .find_map(|&proof| self.trial.prove(&program, &candidate, proof, true))
    }
}
