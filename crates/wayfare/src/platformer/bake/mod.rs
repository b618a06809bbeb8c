//! Finds the links, in passes of growing effort. In each pass every platform has a turn, in which
//! its jobs are listed and run.
//!
//! A turn notes all that it depended on. An edit makes the turns that it touches stale, and they
//! are taken again in their old order, with every job whose reading the edit missed answered from
//! memory. So an edited graph is the same as a fresh one.

mod detours;
mod families;
mod job;
mod limits;
mod links;
mod planner;
mod record;
mod search;
mod trial;

use std::collections::BTreeMap;

use detours::Detours;
use job::{Effort, Job, Outcome, Pass};
pub use limits::BakeError;
pub(crate) use limits::{check_terrain, check_ways};
use links::Staged;
use planner::Planner;
use record::{Memory, Record};

use super::fingerprint::Fingerprint;
use super::physics::Physics;
use super::platform::{Platforms, Update};
use super::terrain::grown;
use super::{Controller, Moves, PlatformId, Terrain};
use crate::Rect;

/// What listing and looking up a job costs, in ticks of simulation.
const JOB_WORK: usize = 4;
/// What beginning a turn costs.
const TURN_WORK: usize = 24;
/// The least work that a search does at a time, as going on after a pause has a cost.
const LEAST_SEARCH: usize = 4_000;
/// How many records or hops can be looked through in the time of a tick.
const GLANCES_A_TICK: usize = 32;

/// What a bake works on.
pub(crate) struct Level<'a, C> {
    pub terrain: &'a Terrain,
    pub physics: &'a Physics<C>,
    pub platforms: &'a Platforms,
}

#[derive(Clone, Debug)]
pub(crate) struct Bake {
    passes: Vec<Pass>,
    /// One for each platform.
    records: Vec<Record>,
    /// The pass and the platform that it has got to. No earlier turn is stale.
    pass: usize,
    source: usize,
    turn: Option<OpenTurn>,
    /// A job that a budget has cut short. It outlasts the edits that it has not read.
    paused: Option<(Fingerprint, Outcome)>,
    detours: Detours,
    staged: Staged,
    /// Ticks simulated since the graph was made.
    pub work: u64,
}

/// The turn that is under way.
#[derive(Clone, Debug)]
struct OpenTurn {
    /// The jobs left, last first.
    jobs: Vec<Job>,
    /// What is remembered from the last time, and has not been asked for yet.
    spare: BTreeMap<Fingerprint, Memory>,
    /// The box round all that it has looked at this time.
    looked: Rect,
}

impl Bake {
    pub fn new(abilities: Moves, platforms: &Platforms) -> Self {
        Self {
            passes: Pass::all(abilities),
            records: vec![Record::new(); platforms.all.len()],
            pass: 0,
            source: 0,
            turn: None,
            paused: None,
            detours: Detours::default(),
            staged: Staged::default(),
            work: 0,
        }
    }

    /// The share of the turns that it has got past.
    pub fn progress(&self) -> f32 {
        (self.pass as f32 + self.source as f32 / (self.records.len() + 1) as f32)
            / self.passes.len() as f32
    }

    /// Forgets what some changes to the terrain may have spoilt, given what they did to the platforms.
    pub fn forget(&mut self, changes: &[Rect], update: &Update, platforms: &Platforms) {
        if let Some(turn) = self.turn.take() {
            let memories = &mut self.records[self.source].turns[self.pass].memories;
            memories.extend(turn.spare.into_values());
        }
        let is_changed = |read: &Rect| changes.iter().any(|change| change.overlaps(*read));
        (self.paused).take_if(|(_, outcome)| outcome.reads.iter().any(is_changed));
        (self.pass, self.source, self.staged) = Default::default();
        record::forget(&mut self.records, changes, update, platforms);
    }

    /// Works until the budget is spent, and says whether all is done and the links are ready to list.
    pub fn advance<C: Controller>(&mut self, level: &Level<C>, budget: usize) -> bool {
        let limit = self.work.saturating_add(budget.max(1) as u64);
        while self.work < limit {
            let work = match self.turn.take() {
                None if self.pass == self.passes.len() => {
                    if self.staged.is_whole(&self.records) {
                        return true;
                    }
                    self.staged.advance(&self.records, level.platforms)
                }
                None => self.begin_turn(level),
                Some(mut turn) => match turn.jobs.pop() {
                    Some(job) => {
                        let work = self.settle(level, job, &mut turn, (limit - self.work) as usize);
                        self.turn = Some(turn);
                        work
                    }
                    None => self.end_turn(level.platforms, turn.looked),
                },
            };
            self.work += (work + self.detours.take_glances() / GLANCES_A_TICK) as u64;
        }
        false
    }

    /// Lists the jobs of this pass's next stale turn, or else goes on to the next pass. Like the
    /// other steps, it returns the work that it took.
    fn begin_turn<C: Controller>(&mut self, level: &Level<C>) -> usize {
        let ahead = &self.records[self.source..];
        let Some(skipped) = ahead.iter().position(|record| record.is_stale(self.pass)) else {
            (self.pass, self.source) = (self.pass + 1, 0);
            return ahead.len() / GLANCES_A_TICK;
        };
        self.source += skipped;
        let (source, pass) = (PlatformId(self.source as u32), self.passes[self.pass]);
        let memories = self.records[self.source].reopen(self.pass, self.passes.len());
        self.detours.begin(source, self.pass, pass, level.platforms);
        let planner = Planner::new(level, pass);
        let mut jobs = planner.jobs(source, |target| {
            !self.detours.covers(target, &self.records, level.platforms)
        });
        jobs.reverse();
        let looked = planner.looked();
        self.records[self.source].watch(self.pass, looked);
        let work = TURN_WORK + jobs.len() + skipped / GLANCES_A_TICK;
        self.turn = Some(OpenTurn {
            jobs,
            spare: (memories.into_iter().map(|memory| (memory.job, memory))).collect(),
            looked,
        });
        work
    }

    /// Adds a job's links, from memory if it can, unless the turn's earlier jobs have made it needless.
    fn settle<C: Controller>(
        &mut self,
        level: &Level<C>,
        job: Job,
        turn: &mut OpenTurn,
        budget: usize,
    ) -> usize {
        let (pass, platforms) = (self.passes[self.pass], level.platforms);
        let is_quick = pass.effort == Effort::Quick;
        if !is_quick && self.detours.covers(job.to, &self.records, platforms) {
            return 1;
        }
        let ends = [
            &platforms.all[self.source].clipped(job.clips[0]),
            &platforms[job.to].clipped(job.clips[1]),
        ];
        let (print, mut work) = (job.fingerprint(pass, ends), JOB_WORK);
        let to = platforms.key(job.to);
        let memory = match turn.spare.remove(&print) {
            Some(memory) => Memory { to, ..memory },
            None => {
                let paused = self.paused.take_if(|(known, _)| *known == print);
                let mut outcome = paused.map_or_else(Outcome::default, |paused| paused.1);
                work += job.run(level, pass, ends, budget.max(LEAST_SEARCH), &mut outcome);
                if outcome.search.is_some() {
                    self.paused = Some((print, outcome));
                    turn.jobs.push(job);
                    return work;
                }
                Memory::new(print, to, job.clips, outcome)
            }
        };
        if !is_quick && !memory.links.is_empty() {
            self.detours.restart();
        }
        turn.looked = turn.looked.union(memory.bounds);
        self.records[self.source].remember(self.pass, memory);
        work
    }

    /// If the turn now leads elsewhere than it did, later turns that counted on it become stale.
    fn end_turn(&mut self, platforms: &Platforms, looked: Rect) -> usize {
        let (pass, source) = (self.pass, self.source);
        if !self.records[source].close(pass, looked, self.detours.consulted()) {
            return 1;
        }
        let place = grown(platforms.swept(PlatformId(source as u32)), 1.0);
        for (index, record) in self.records.iter_mut().enumerate() {
            record.doubt_detours(pass + usize::from(index <= source), place);
        }
        self.records.len() / GLANCES_A_TICK
    }
}
