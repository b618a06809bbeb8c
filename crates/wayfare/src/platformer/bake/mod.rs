//! Finds the links, in passes of growing effort, a job at a time.
//!
//! After an edit the passes simply run again, and every job whose reading the edit missed is
//! answered from memory. So an edited graph is the same as a fresh one by construction.

mod families;
mod job;
mod planner;
mod search;
mod trial;

use std::collections::BTreeMap;

use families::Families;
use job::{Effort, Job, Pass, Way};
use planner::{Planner, snapshots};
use search::{Distances, search};
use trial::{ABILITIES, Trial};

use super::fingerprint::Fingerprint;
use super::physics::Physics;
use super::platform::Platforms;
use super::{Controller, Link, Moves, Platform, PlatformId, Terrain, View};
use crate::Rect;

/// What listing and looking up a job costs, in ticks of simulation.
const JOB_WORK: usize = 8;
/// How many platforms a detour may pass before a direct link is worth looking hard for.
const DETOUR: usize = 64;
/// The same for a quick look with abilities, which would otherwise link everything in sight.
const SHORT_DETOUR: usize = 8;

/// What a job found, and boxes round the terrain that it read.
#[derive(Clone, Debug)]
struct Memory {
    links: Vec<Link>,
    reads: Box<[Rect]>,
    is_wanted: bool,
}

/// What a bake works on.
pub(crate) struct Level<'a, C> {
    pub terrain: &'a Terrain,
    pub physics: &'a Physics<C>,
    pub platforms: &'a Platforms,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bake {
    passes: Vec<Pass>,
    memories: BTreeMap<Fingerprint, Memory>,
    /// How many platforms have been taken up, counting through all the passes.
    turn: usize,
    /// The jobs left for the present platform, last first.
    jobs: Vec<Job>,
    /// The links so far, by the platform that they leave.
    links: Vec<Vec<Link>>,
    known: Known,
    /// Ticks simulated since the graph was made.
    pub work: u64,
}

/// The platforms that are known to be reachable from the present one. It is worked out only as far
/// as it is asked about.
#[derive(Clone, Debug, Default)]
struct Known {
    found: Vec<PlatformId>,
    expanded: usize,
    is_found: Vec<bool>,
}

impl Known {
    fn restart(&mut self, source: PlatformId) {
        self.found
            .drain(..)
            .for_each(|id| self.is_found[id.index()] = false);
        self.found.push(source);
        (self.is_found[source.index()], self.expanded) = (true, 0);
    }

    /// Whether a pass has no need to look for a link to a platform.
    fn covers(&mut self, target: PlatformId, pass: Pass, links: &[Vec<Link>]) -> bool {
        let barred = (ABILITIES[0] | ABILITIES[1] | ABILITIES[2]) - pass.allowed;
        let direct = &links[self.found[0].index()];
        let (most, dependably) = match pass.effort {
            Effort::Quick if pass.allowed == Moves::NONE => return false,
            Effort::Quick => (SHORT_DETOUR, true),
            Effort::Stretch | Effort::Search => (DETOUR, false),
            Effort::Thorough
                if direct
                    .iter()
                    .any(|link| link.to == target && !link.moves.has(barred)) =>
            {
                (DETOUR, true)
            }
            Effort::Thorough => return true,
        };
        while !self.is_found[target.index()] && self.expanded < self.found.len().min(most) {
            for link in &links[self.found[self.expanded].index()] {
                let serves = link.stands_alone()
                    && (link.is_dependable || !dependably)
                    && !link.moves.has(barred);
                if serves && !std::mem::replace(&mut self.is_found[link.to.index()], true) {
                    self.found.push(link.to);
                }
            }
            self.expanded += 1;
        }
        self.is_found[target.index()]
    }
}

impl Bake {
    /// Plain moves come first, then each ability alone, then all together. So whichever of them a
    /// query forbids, the links that do without have been looked for.
    pub fn new(abilities: Moves) -> Self {
        let mut sets: Vec<_> = [Moves::NONE]
            .into_iter()
            .chain(ABILITIES.into_iter().filter(|&one| abilities.has(one)))
            .chain([abilities])
            .collect();
        sets.dedup();
        let passes = sets.into_iter().flat_map(|allowed| {
            let efforts = [
                Effort::Quick,
                Effort::Stretch,
                Effort::Search,
                Effort::Thorough,
            ]
            .into_iter();
            // No family of inputs has wall jumps in it.
            efforts
                .filter(move |&effort| effort == Effort::Search || allowed != Moves::WALL_JUMP)
                .map(move |effort| Pass { effort, allowed })
        });
        Self {
            passes: passes.collect(),
            ..Self::default()
        }
    }

    /// Forgets what the changes may have spoilt.
    pub fn forget(&mut self, changes: &[Rect]) {
        self.memories.retain(|_, memory| {
            !changes
                .iter()
                .any(|change| memory.reads.iter().any(|&read| change.overlaps(read)))
        });
    }

    pub fn forget_all(&mut self) {
        self.memories.clear();
    }

    pub fn restart(&mut self, platforms: &Platforms) {
        let count = platforms.all.len();
        (self.turn, self.links) = (0, vec![Vec::new(); count]);
        self.known = Known {
            is_found: vec![false; count],
            ..Known::default()
        };
        self.jobs.clear();
        self.memories
            .values_mut()
            .for_each(|memory| memory.is_wanted = false);
    }

    /// The share of the passes that is done.
    pub fn progress(&self) -> f32 {
        self.turn as f32 / (self.passes.len() * self.links.len() + 1) as f32
    }

    /// Works until the budget is spent, or all is done and the links are returned.
    pub fn advance<C: Controller>(&mut self, level: &Level<C>, budget: usize) -> Option<Vec<Link>> {
        let links = self.sweep(level, budget, true)?;
        self.memories.retain(|_, memory| memory.is_wanted);
        Some(links)
    }

    /// The links that are remembered, with no simulating.
    pub fn remembered<C: Controller>(&mut self, level: &Level<C>) -> Vec<Link> {
        self.restart(level.platforms);
        let links = if self.memories.is_empty() {
            None
        } else {
            self.sweep(level, usize::MAX, false)
        };
        self.restart(level.platforms);
        links.unwrap_or_default()
    }

    fn sweep<C: Controller>(
        &mut self,
        level: &Level<C>,
        budget: usize,
        simulates: bool,
    ) -> Option<Vec<Link>> {
        let count = self.links.len();
        let limit = self.work.saturating_add(budget.max(1) as u64);
        while self.work < limit {
            self.work += JOB_WORK as u64;
            if let Some(job) = self.jobs.pop() {
                let (pass, source) = (
                    self.passes[(self.turn - 1) / count],
                    PlatformId(((self.turn - 1) % count) as u32),
                );
                if pass.effort == Effort::Quick || !self.known.covers(job.to, pass, &self.links) {
                    self.settle(level, pass, source, &job, simulates);
                }
            } else if self.turn < self.passes.len() * count {
                let (pass, source) = (
                    self.passes[self.turn / count],
                    PlatformId((self.turn % count) as u32),
                );
                self.turn += 1;
                self.known.restart(source);
                let planner = Planner {
                    terrain: level.terrain,
                    profile: &level.physics.profile,
                    platforms: level.platforms,
                    pass,
                };
                self.jobs = planner.jobs(source, |target| {
                    !self.known.covers(target, pass, &self.links)
                });
                self.jobs.reverse();
            } else {
                return Some(
                    std::mem::take(&mut self.links)
                        .into_iter()
                        .flatten()
                        .collect(),
                );
            }
        }
        None
    }

    /// Adds a job's links, from memory if it can.
    fn settle<C: Controller>(
        &mut self,
        level: &Level<C>,
        pass: Pass,
        source: PlatformId,
        job: &Job,
        simulates: bool,
    ) {
        let (from, to) = (
            level.platforms[source].clipped(job.clips[0]),
            level.platforms[job.to].clipped(job.clips[1]),
        );
        let key = job.fingerprint(pass, [&from, &to]);
        if simulates && !self.memories.contains_key(&key) {
            let (memory, work) = run(level, pass, job, [&from, &to]);
            self.work += work as u64;

            self.memories.insert(key, memory);
        }
        let Some(memory) = self.memories.get_mut(&key) else {
            return;
        };
        memory.is_wanted = true;
        let links = &mut self.links[source.index()];
        for link in &memory.links {
            if !links
                .iter()
                .rev()
                .take(16)
                .any(|known| known.detail.fingerprint == link.detail.fingerprint)
            {
                links.push(Link {
                    from: source,
                    to: job.to,
                    ..link.clone()
                });
            }
        }
        if !memory.links.is_empty() && pass.effort != Effort::Quick {
            self.known.restart(source);
        }
    }
}

/// Simulates one job. Returns what it found, and the work that it took.
fn run<C: Controller>(
    level: &Level<C>,
    pass: Pass,
    job: &Job,
    [from, to]: [&Platform; 2],
) -> (Memory, usize) {
    let (terrain, profile) = (level.terrain, &level.physics.profile);
    let mut view = View::new(terrain, 0.0);
    view.shows_movers = job.timetable.is_some();
    let mut trial = Trial {
        physics: level.physics,
        profile,
        terrain,
        view,
        from,
        to,
        timetable: job.timetable,
        door: if let Way::Door { id, .. } = job.way {
            Some(id)
        } else {
            None
        },
        allowed: pass.allowed,
        work: 0,
        path: Vec::new(),
        reads: Vec::new(),
    };

    let links = if let Way::Search { is_far, wall, .. } = job.way {
        Distances::of(&mut trial, is_far)
            .and_then(|map| search(&mut trial, &map, wall))
            .into_iter()
            .collect()
    } else {
        let stills = job
            .timetable
            .map(|timetable| snapshots(terrain, profile, [from, to], timetable));
        let [from, to] = stills
            .as_ref()
            .map_or([from, to], |stills| stills.each_ref());
        let mut families = Families {
            trial: &mut trial,
            from,
            to,
            effort: pass.effort,
            links: Vec::new(),
        };
        families.explore(job.way);
        families.links
    };
    trial.file_reads();
    (
        Memory {
            links,
            reads: trial.reads.iter().map(|read| read.1).collect(),
            is_wanted: true,
        },
        trial.work,
    )
}
