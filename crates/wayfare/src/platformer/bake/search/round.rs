//! One round of a search: best first, for a flight that has some proof.
//!
//! Each node has a few puppets that get the same buttons from slightly different starts, so what
//! is found does not hang on hitting one exact spot.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::distances::Distances;
use crate::Point;
use crate::platformer::bake::trial::{Launch, Proof, Trial, Upset};
use crate::platformer::fingerprint::Fingerprint;
use crate::platformer::physics::{Puppet, can_stop};
use crate::platformer::program::{Press, Program};
use crate::platformer::{Buttons, Contact, Controller, Link, Moves};

/// The most ticks that one round simulates for each puppet.
const MOST_WORK: usize = 12_000;
/// The same after it last got nearer to the target.
const PATIENCE: usize = 3_500;
/// Seconds between changes of buttons.
const STRIDE: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: Option<u32>,
    buttons: Buttons,
    /// Where the first of its ancestors stood.
    along: f32,
    /// Which puppets have landed, a bit each.
    landed: u8,
}

/// How far a round has got.
#[derive(Clone, Debug)]
pub(super) struct Frontier {
    pub proof: Proof,
    pub has_landed: bool,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    seen: HashSet<u64>,
    /// How many nodes each cell of the map has had.
    crowding: Vec<u32>,
    /// Its work, less what pauses have made it do again.
    work: usize,
    /// The fewest steps from the target that a node has been, and the work done by then.
    nearest: (u16, usize),
}

impl Frontier {
    pub fn new(proof: Proof, map: &Distances) -> Self {
        Self {
            proof,
            has_landed: false,
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            seen: HashSet::new(),
            crowding: vec![0; map.steps.len()],
            work: 0,
            nearest: (u16::MAX, 0),
        }
    }

    /// The buttons of each stride that leads to a node.
    fn presses(&self, last: Node) -> Vec<Buttons> {
        let parent = |node: &Node| Some(self.nodes[node.parent? as usize]);
        let strides =
            std::iter::successors(Some(last), parent).filter(|node| node.parent.is_some());
        let mut held: Vec<_> = strides.map(|node| node.buttons).collect();
        held.reverse();
        held
    }
}

pub(super) struct Round<'a, 'b, C: Controller> {
    trial: &'b mut Trial<'a, C>,
    map: &'b Distances,
    wall: Option<f32>,
    frontier: &'b mut Frontier,
    upsets: Vec<Upset>,
    /// Ticks between changes of buttons.
    stride: usize,
    /// Where each node's puppets begin in the list, unless they were lost in a pause.
    starts: Vec<Option<u32>>,
    puppets: Vec<Puppet<'a, C>>,
}

impl<'a, 'b, C: Controller> Round<'a, 'b, C> {
    pub fn resume(
        trial: &'b mut Trial<'a, C>,
        map: &'b Distances,
        wall: Option<f32>,
        frontier: &'b mut Frontier,
    ) -> Self {
        let heading = trial.to.bounds.centre().x - trial.from.bounds.centre().x;
        let others = trial.upsets(0.0, heading, frontier.proof);
        let others = others.take(if frontier.proof == Proof::Fragile {
            2
        } else {
            4
        });
        Self {
            upsets: [Upset::NONE].into_iter().chain(others).collect(),
            stride: ((STRIDE / trial.profile.tick).round() as usize).max(1),
            starts: vec![None; frontier.nodes.len()],
            puppets: Vec::new(),
            trial,
            map,
            wall,
            frontier,
        }
    }

    /// What it found, or `None` if the trial's work has reached a budget first.
    pub fn run(mut self, budget: usize) -> Option<Option<Link>> {
        if self.frontier.nodes.is_empty() {
            self.set_off();
        }
        let (mut parents, mut children) = (Vec::new(), Vec::new());
        while self.trial.work < budget {
            let Frontier { work, nearest, .. } = *self.frontier;
            let most = MOST_WORK * self.upsets.len();
            let is_spent = work >= most.min(nearest.1 + PATIENCE * self.upsets.len());
            let Some(Reverse((_, index))) = self.frontier.open.pop().filter(|_| !is_spent) else {
                return Some(None);
            };
            let parent = self.frontier.nodes[index as usize];
            self.recall(index, &mut parents);
            let before = self.trial.work;
            for buttons in self.choices(parent.buttons, &parents[0]) {
                children.clone_from(&parents);
                let Some(landed) = self.stride(&mut children, buttons, parent.landed) else {
                    continue;
                };
                let node = Node {
                    parent: Some(index),
                    buttons,
                    landed,
                    ..parent
                };
                if (landed.count_ones() as usize) < children.len() {
                    self.keep(node, &mut children);
                } else if let Some(link) = self.link(node, children[0].seen.position) {
                    return Some(Some(link));
                }
            }
            self.frontier.work += self.trial.work - before;
        }
        None
    }

    /// Queues a node at rest for each of a row of places.
    fn set_off(&mut self) {
        let (profile, proof) = (self.trial.profile, self.frontier.proof);
        let (first, last) =
            (self.trial.from).inset(self.trial.margin(0.0, proof.max(Proof::Fragile)) + 0.01);
        let count = ((last - first) * 2.0 / profile.unit)
            .ceil()
            .clamp(1.0, 64.0);
        let (step, mut puppets) = (profile.ground.speed * profile.tick, Vec::new());
        for index in 0..=count as usize {
            let along = (first + (last - first) * index as f32 / count).min(last);
            let along =
                (self.wall).map_or(along, |wall| wall + ((along - wall) / step).trunc() * step);
            self.stand(along, &mut puppets);
            let node = Node {
                parent: None,
                buttons: Buttons::NONE,
                along,
                landed: 0,
            };
            self.keep(node, &mut puppets);
        }
    }

    fn stand(&mut self, along: f32, puppets: &mut Vec<Puppet<'a, C>>) {
        puppets.clear();
        let launch = Launch { along, run: 0.0 };
        puppets.extend((self.upsets.iter()).map(|&upset| self.trial.puppet(launch, upset)));
    }

    /// Fetches a node's puppets, or runs them again from those of its nearest ancestor.
    fn recall(&mut self, index: u32, puppets: &mut Vec<Puppet<'a, C>>) {
        if let Some(start) = self.starts[index as usize] {
            return self.puppets[start as usize..][..self.upsets.len()].clone_into(puppets);
        }
        let node = self.frontier.nodes[index as usize];
        match node.parent {
            Some(parent) => {
                self.recall(parent, puppets);
                self.stride(
                    puppets,
                    node.buttons,
                    self.frontier.nodes[parent as usize].landed,
                );
            }
            None => self.stand(node.along, puppets),
        }
        self.starts[index as usize] = Some(self.puppets.len() as u32);
        self.puppets.extend_from_slice(puppets);
    }

    fn choices(&self, held: Buttons, puppet: &Puppet<C>) -> impl Iterator<Item = Buttons> + use<C> {
        let (profile, allowed) = (self.trial.profile, self.trial.allowed);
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

    /// Runs on those puppets that have not landed. Returns which now have, unless one came to grief.
    fn stride(
        &mut self,
        puppets: &mut [Puppet<'a, C>],
        buttons: Buttons,
        mut landed: u8,
    ) -> Option<u8> {
        let trial = &mut *self.trial;
        let spare = trial.spare(self.frontier.proof);
        for (member, puppet) in puppets.iter_mut().enumerate() {
            for _ in 0..self.stride {
                if landed & 1 << member != 0 {
                    break;
                }
                puppet.step(buttons, &mut trial.view, trial.profile.tick);
                trial.work += 1;
                if puppet.seen.contact == Contact::Dead || trial.is_forbidden(puppet.moves) {
                    return None;
                }
                if let Some(place) = trial.to.holding(trial.terrain, &puppet.seen) {
                    let speed = trial.to.along(puppet.seen.velocity);
                    if !can_stop(trial.to, trial.profile, place, speed, spare) {
                        return None;
                    }
                    landed |= 1 << member;
                }
            }
        }
        Some(landed)
    }

    /// Queues a node and takes its puppets, unless it is hopeless or much like an earlier one.
    fn keep(&mut self, node: Node, puppets: &mut Vec<Puppet<'a, C>>) {
        let puppet = &puppets[node.landed.trailing_ones() as usize];
        let Some(cell) = self.map.index(puppet.seen.position) else {
            return;
        };
        let steps = self.map.steps[cell];
        if steps == u16::MAX
            || self.is_hopeless(puppet)
            || !self.frontier.seen.insert(self.likeness(node, puppet))
        {
            return;
        }
        // Nearness draws the search on, and crowding pushes it out of dead ends.
        let frontier = &mut *self.frontier;
        frontier.crowding[cell] += 1;
        frontier.nearest = frontier.nearest.min((steps, frontier.work));
        let priority = if node.landed == 0 {
            6 * u32::from(steps) + frontier.crowding[cell]
        } else {
            0
        };
        (frontier.open).push(Reverse((priority, frontier.nodes.len() as u32)));
        frontier.nodes.push(node);
        self.starts.push(Some(self.puppets.len() as u32));
        self.puppets.append(puppets);
    }

    /// A number that is the same for nodes that are much alike.
    fn likeness(&self, node: Node, puppet: &Puppet<C>) -> u64 {
        let (profile, seen) = (self.trial.profile, &puppet.seen);
        let place = seen.position * (4.0 / profile.unit);
        let brisk = if profile.air.is_instant() {
            0.0
        } else {
            5.0 / profile.ground.speed
        };
        // Adding zero makes a negative zero positive.
        let [across, down] = [
            seen.velocity.x * brisk,
            seen.velocity.y / (profile.gravity * STRIDE),
        ]
        .map(|speed| speed.round() + 0.0);
        let rest = u64::from(puppet.key()) << 32
            | u64::from(node.landed) << 16
            | (seen.contact as u64) << 8
            | u64::from((node.buttons & Buttons::JUMP).bits());
        let print = Fingerprint::default().with_pair(place.x.floor(), place.y.floor());
        print.with_pair(across, down).with(rest).bits()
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

    fn link(&mut self, last: Node, landing: Point) -> Option<Link> {
        let (profile, to) = (self.trial.profile, self.trial.to);
        let seconds = self.stride as f32 * profile.tick;
        let (first, end) = to.inset(profile.unit);
        let program = Program {
            presses: (self.frontier.presses(last).chunk_by(|a, b| a == b))
                .map(|run| Press::exactly(run[0], seconds * run.len() as f32))
                .collect(),
            via: None,
            aim: to.at(to.along(landing).clamp(first, end)).x,
            grab: Buttons::UP.when(to.is_ladder()),
            is_chain: true,
        };
        let launch = Launch {
            along: last.along,
            run: 0.0,
        };
        let candidate = self.trial.attempt(&program, launch, true).ok()?;
        self.frontier.has_landed = true;
        [Proof::Dependable, Proof::Fragile, Proof::Exact]
            .into_iter()
            .filter(|&proof| {
                proof >= self.frontier.proof && (proof > Proof::Exact || self.wall.is_some())
            })
            .find_map(|proof| self.trial.prove(&program, &candidate, proof, true))
    }
}
