//! The baked graph: a level and a kind of character, and everywhere that the one can go in the other.

use super::bake::{Bake, Level};
use super::fingerprint::Fingerprint;
use super::physics::Physics;
use super::platform::Platforms;
use super::profile::Profile;
use super::{
    Character, CharacterError, Controller, Link, LinkId, Moves, Platform, PlatformId, Terrain,
};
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
    /// In the order of the platforms that they leave.
    pub(crate) links: Vec<Link>,
    /// Where each platform's links begin, and then their total.
    starts: Vec<u32>,
    /// No route covers x faster than this.
    pub(crate) top_speed: f32,
    /// Tells a pilot whether this is still the graph that it planned on.
    pub(crate) stamp: Fingerprint,
    bake: Bake,
    is_baked: bool,
}

impl<C: Controller> JumpGraph<C> {
    /// Works out everywhere that a controller can go in a terrain.
    pub fn bake(terrain: Terrain, controller: C) -> Result<Self, CharacterError> {
        let mut graph = Self::unbaked(terrain, controller)?;
        graph.work(usize::MAX);
        Ok(graph)
    }

    /// A graph with its platforms but no links yet, for [`JumpGraph::work`] to bake over many frames.
    pub fn unbaked(terrain: Terrain, controller: C) -> Result<Self, CharacterError> {
        let physics = Physics::new(controller, terrain.tile_size())?;
        let mut graph = Self {
            platforms: Platforms::of(&terrain, &physics.profile),
            bake: Bake::new(physics.profile.abilities),
            terrain,
            physics,
            links: Vec::new(),
            starts: Vec::new(),
            top_speed: 0.0,
            stamp: Fingerprint::default(),
            is_baked: false,
        };
        graph.use_remembered();
        Ok(graph)
    }

    /// Bakes on for about `budget` simulated ticks, and says whether the graph is whole. It stops
    /// only between jobs, so one call can go over by a job.
    pub fn work(&mut self, budget: usize) -> bool {
        let level = Level {
            terrain: &self.terrain,
            physics: &self.physics,
            platforms: &self.platforms,
        };
        if !self.is_baked
            && let Some(links) = self.bake.advance(&level, budget)
        {
            self.is_baked = true;
            self.install(links);
        }
        self.is_baked
    }

    /// Whether no baking is left to do.
    pub fn is_baked(&self) -> bool {
        self.is_baked
    }

    /// Roughly how much of the bake is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_baked {
            1.0
        } else {
            self.bake.progress()
        }
    }

    /// The work spent on this graph so far, in the units of a budget.
    pub fn work_done(&self) -> u64 {
        self.bake.work
    }

    /// Changes the terrain, and bakes again what the change touched. Pilots notice by themselves.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> T {
        let (result, _) = self.apply(change);
        self.work(usize::MAX);
        result
    }

    /// The same, but leaves the baking to [`JumpGraph::work`]. Until that is done, the graph lacks
    /// the links that the change touched, so every route that it gives is still true.
    pub fn edit_later<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> T {
        let (result, has_changed) = self.apply(change);
        if has_changed {
            self.use_remembered();
        }
        result
    }

    fn apply<T>(&mut self, change: impl FnOnce(&mut Terrain) -> T) -> (T, bool) {
        self.terrain.changes = Some(Vec::new());
        let result = change(&mut self.terrain);
        match self.terrain.changes.take() {
            Some(changes) if changes.is_empty() => return (result, false),
            Some(changes) => self.bake.forget(&changes),
            // The terrain was replaced by another.
            None => self.bake.forget_all(),
        }
        self.platforms = Platforms::of(&self.terrain, &self.physics.profile);
        self.bake.restart(&self.platforms);
        self.is_baked = false;
        (result, true)
    }

    fn use_remembered(&mut self) {
        let links = self.bake.remembered(&Level {
            terrain: &self.terrain,
            physics: &self.physics,
            platforms: &self.platforms,
        });
        self.install(links);
    }

    fn install(&mut self, links: Vec<Link>) {
        let count = self.platforms.all.len() as u32;
        self.starts = (0..=count)
            .map(|id| links.partition_point(|link| link.from.0 < id) as u32)
            .collect();
        let profile = self.profile();
        let across = |link: &Link| {
            let [from, to] = [
                (link.from, link.take_off.along),
                (link.to, link.arrival.along),
            ]
            .map(|(id, along)| self.platforms[id].at(along).x);
            (to - from).abs() / link.seconds
        };
        self.top_speed = links
            .iter()
            .map(across)
            .fold(profile.ground.speed.max(profile.rope.speed), f32::max);
        let platforms = self.platforms.all.iter().map(Platform::fingerprint);
        let prints = platforms.chain(links.iter().map(|link| link.detail.fingerprint));
        self.stamp = prints.fold(
            Fingerprint::default().with(self.is_baked.into()),
            |stamp, print| stamp.with(print.bits()),
        );
        self.links = links;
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
