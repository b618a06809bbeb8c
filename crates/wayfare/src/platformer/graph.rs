//! The baked graph: a level and a kind of character, and everywhere that the one can go in the other.

use super::bake::{Bake, Level, check_terrain, check_ways};
use super::fingerprint::Fingerprint;
use super::physics::Physics;
use super::platform::Platforms;
use super::profile::Profile;
use super::{BakeError, Character, Controller, Link, LinkId, Moves, Platform, PlatformId, Terrain};
use crate::Point;

/// The platforms of a level and the links between them, for one kind of character.
///
/// It owns the terrain and the controller, and any number of [`Pilot`](super::Pilot)s share it.
///
/// ```
/// use wayfare::platformer::{Character, JumpGraph, Terrain, Tile};
///
/// let terrain = Terrain::from_rows(&["............", "####....####"])?;
/// let mut graph = JumpGraph::bake(terrain, Character::default())?;
/// assert_eq!(graph.platforms().len(), 2);
/// assert_eq!(graph.route((8.0, 16.0), (184.0, 16.0))?.links().len(), 1);
///
/// // With the gap bridged, it is one floor.
/// graph.edit(|terrain| (4..8).try_for_each(|x| terrain.set_tile((x, 1), Tile::SOLID)))?;
/// assert_eq!(graph.platforms().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct JumpGraph<C = Character> {
    pub(crate) terrain: Terrain,
    pub(crate) physics: Physics<C>,
    pub(crate) platforms: Platforms,
    /// In the order of the platforms that they leave, and then of their take-offs along it.
    pub(crate) links: Vec<Link>,
    /// Where each platform's links begin, and then their total.
    starts: Vec<u32>,
    /// No route covers x faster than this.
    pub(crate) top_speed: f32,
    /// Tells a pilot whether this is still the graph that it planned on.
    pub(crate) stamp: Fingerprint,
    bake: Bake,
    is_baked: bool,
    /// How many edits there have been.
    edits: u64,
}

impl<C: Controller> JumpGraph<C> {
    /// Works out everywhere that a controller can go in a terrain. [`BakeError`] has the limits.
    pub fn bake(terrain: Terrain, controller: C) -> Result<Self, BakeError> {
        let mut graph = Self::unbaked(terrain, controller)?;
        graph.work(usize::MAX);
        Ok(graph)
    }

    /// A graph with its platforms but no links yet, for [`JumpGraph::work`] to bake over many frames.
    pub fn unbaked(terrain: Terrain, controller: C) -> Result<Self, BakeError> {
        controller.check()?;
        check_terrain(&terrain, controller.body())?;
        let physics = Physics::new(controller, terrain.tile_size())?;
        let platforms = Platforms::of(&terrain, &physics.profile);
        check_ways(&Level {
            terrain: &terrain,
            physics: &physics,
            platforms: &platforms,
        })?;
        let mut graph = Self {
            bake: Bake::new(physics.profile.abilities, &platforms),
            platforms,
            terrain,
            physics,
            links: Vec::new(),
            starts: Vec::new(),
            top_speed: 0.0,
            stamp: Fingerprint::default(),
            is_baked: false,
            edits: 0,
        };
        graph.list_links(false, Some);
        Ok(graph)
    }

    /// Bakes on for about `budget` simulated ticks, and says whether the graph is whole. One call
    /// can go over by a job: usually under a thousand ticks, and at most about 20,000.
    pub fn work(&mut self, budget: usize) -> bool {
        let level = Level {
            terrain: &self.terrain,
            physics: &self.physics,
            platforms: &self.platforms,
        };
        if !self.is_baked && self.bake.advance(&level, budget) {
            self.list_links(true, Some);
        }
        self.is_baked
    }

    /// Whether no baking is left to do.
    pub fn is_baked(&self) -> bool {
        self.is_baked
    }

    /// Roughly how much of the bake is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.bake.progress()
    }

    /// The work spent on this graph so far, in the units of a budget.
    pub fn work_done(&self) -> u64 {
        self.bake.work
    }

    /// Changes the terrain, and bakes again what the change touched. Pilots notice by themselves.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> T {
        let result = self.edit_later(change);
        self.work(usize::MAX);
        result
    }

    /// The same, but leaves the baking to [`JumpGraph::work`]. Until that is done, the graph lacks
    /// the links that the change touched, so every route that it gives is still true.
    pub fn edit_later<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> T {
        self.edits += 1;
        let (result, changes) = self.terrain.watch(self.stamp.with(self.edits), change);
        let (terrain, profile) = (&self.terrain, &self.physics.profile);
        match changes {
            Some(changes) if changes.is_empty() => {}
            Some(changes) => {
                let update = self.platforms.update(terrain, profile, &changes);
                self.bake.forget(&changes, &update, &self.platforms);
                self.list_links(false, |id| update.renumbered(id));
            }
            None => {
                self.platforms = Platforms::of(terrain, profile);
                let work = self.bake.work;
                self.bake = Bake::new(profile.abilities, &self.platforms);
                self.bake.work = work;
                self.list_links(false, |_| None);
            }
        }
        result
    }

    /// Takes up the links that the bake has, given what has become of each platform's id.
    fn list_links(
        &mut self,
        is_baked: bool,
        renumbered: impl Fn(PlatformId) -> Option<PlatformId>,
    ) {
        self.bake.list(&mut self.links, &self.platforms, renumbered);
        self.is_baked = is_baked;
        self.top_speed = self.profile().ground.speed.max(self.profile().rope.speed);
        self.stamp = Fingerprint::default().with(is_baked.into());
        self.starts.clear();
        let mut start = 0;
        for summary in self.bake.summaries() {
            self.starts.push(start);
            start += summary.count;
            self.top_speed = self.top_speed.max(summary.top_speed);
            self.stamp = self.stamp.with(summary.fingerprint.bits());
        }
        self.starts.push(start);
    }

    /// The level.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The controller that it was baked for.
    pub fn controller(&self) -> &C {
        &self.physics.controller
    }

    /// Which of air jump, wall jump and dash the controller was found to have.
    pub fn abilities(&self) -> Moves {
        self.profile().abilities
    }

    /// Every platform, with its id.
    pub fn platforms(&self) -> impl ExactSizeIterator<Item = (PlatformId, &Platform)> {
        self.platforms
            .all
            .iter()
            .enumerate()
            .map(|(index, platform)| (PlatformId(index as u32), platform))
    }

    /// One platform.
    pub fn platform(&self, id: PlatformId) -> Option<&Platform> {
        self.platforms.all.get(id.index())
    }

    /// The platform that a point is on or straight above, with moving platforms as at time 0.
    pub fn platform_below(&self, point: impl Into<Point>) -> Option<PlatformId> {
        Some(
            self.platforms
                .below(&self.terrain, self.profile(), point.into(), 0.0)?
                .0,
        )
    }

    /// Every link.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// One link.
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.links.get(id.index())
    }

    /// The links that leave a platform.
    pub fn links_from(&self, id: PlatformId) -> &[Link] {
        if id.index() < self.platforms.all.len() {
            &self.links[self.range_from(id)]
        } else {
            &[]
        }
    }

    #[inline]
    pub(crate) fn range_from(&self, id: PlatformId) -> std::ops::Range<usize> {
        self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize
    }

    #[inline]
    pub(crate) fn profile(&self) -> &Profile {
        &self.physics.profile
    }
}
