//! Everywhere that a character can get to from one place.

use super::{NoRoute, Preferences, Router, Search, Start};
use crate::platformer::{Controller, JumpGraph, PlatformId};
use crate::{Cell, Point};

/// The places that a character can come to stand in, from one start.
///
/// ```
/// use wayfare::{Cell, platformer::{Character, JumpGraph, Preferences, Terrain}};
///
/// let terrain = Terrain::from_rows(&["......", "###...", "######"])?;
/// let graph = JumpGraph::bake(terrain, Character::named("walker").unwrap())?;
/// let reach = graph.reach((8.0, 16.0), &Preferences::default())?;
/// assert!(reach.cells().contains(&Cell::new(5, 1)));
/// assert_eq!(reach.traps().len(), 1); // it cannot get back up
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reach<'a, C> {
    graph: &'a JumpGraph<C>,
    has_platform: Vec<bool>,
    has_link: Vec<bool>,
    origins: Vec<PlatformId>,
}

impl<C: Controller> JumpGraph<C> {
    /// Everywhere that a route from a start can end.
    pub fn reach(
        &self,
        from: impl Into<Start>,
        preferences: &Preferences,
    ) -> Result<Reach<'_, C>, NoRoute> {
        if !self.is_baked() {
            return Err(NoRoute::StillBaking);
        }
        let (mut router, seen) = (Router::new(), from.into().0);
        self.origins(&seen, &mut router.origins, &mut router.budget)?;
        Search::new(self, &seen, preferences, &[], &[], |_| 0.0).run(
            &router.origins,
            &mut router.labels,
            &mut router.budget,
        );
        Ok(Reach {
            graph: self,
            has_platform: router.labels.has_platforms().collect(),
            has_link: router.labels.has_nodes().collect(),
            origins: router
                .origins
                .iter()
                .map(|origin| origin.platform)
                .collect(),
        })
    }

    /// The cells of the level that a character can stand in on a fixed platform.
    pub fn cells_of(&self, id: PlatformId) -> Vec<Cell> {
        let mut cells = Vec::new();
        for pair in self
            .platform(id)
            .map_or(&[][..], |platform| platform.points())
            .windows(2)
        {
            let (a, b) = (self.terrain.cell_at(pair[0]), self.terrain.cell_at(pair[1]));
            let columns = a.x.min(b.x).max(0)..=a.x.max(b.x).min(self.terrain.width() as i32 - 1);
            let rows = a.y.min(b.y).max(0)..=a.y.max(b.y).min(self.terrain.height() as i32 - 1);
            cells.extend(rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))));
        }
        tiny_sort::unstable::sort(&mut cells);
        cells.dedup();
        cells.retain(|&cell| self.spot_in(id, cell).is_some());
        cells
    }
}

impl<C: Controller> Reach<'_, C> {
    /// Whether it can come to rest on a platform.
    pub fn contains(&self, platform: PlatformId) -> bool {
        self.has_platform.get(platform.index()) == Some(&true)
    }

    /// The platforms that it can come to rest on.
    pub fn platforms(&self) -> impl Iterator<Item = PlatformId> {
        self.graph.platforms.ids().filter(|&id| self.contains(id))
    }

    /// The cells that it can come to stand in, row by row. A body can stand with its middle past a
    /// ledge, so the cell beside each ledge is among them.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self
            .platforms()
            .flat_map(|id| self.graph.cells_of(id))
            .collect();
        tiny_sort::unstable::sort_by_key(&mut cells, |cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    /// The place that it can stand in that is nearest to a point.
    pub fn nearest(&self, point: impl Into<Point>) -> Option<Point> {
        let (point, platforms) = (point.into(), &self.graph.platforms);
        let fixed = self.platforms().filter(|&id| !platforms[id].is_moving());
        let (id, (along, _)) = fixed
            .map(|id| (id, platforms[id].nearest(point)))
            .min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
        Some(platforms[id].at(self.graph.spot(id, along).along))
    }

    /// The groups of platforms that can be entered but never left, other than the start's own.
    pub fn traps(&self) -> Vec<Vec<PlatformId>> {
        let (next, count) = (self.successors(), self.has_platform.len());
        let mut previous = vec![Vec::new(); next.len()];
        for (node, successors) in next.iter().enumerate() {
            successors
                .iter()
                .for_each(|&successor| previous[successor].push(node));
        }
        // Of platforms that lead to no earlier root, a backward flood's last root leads nowhere
        // new: so the roots, taken last first, each lie in a trap unless they lead to a known one.
        let mut is_flooded = vec![false; next.len()];
        let roots: Vec<_> = self
            .platforms()
            .filter(|id| !flood(&previous, id.index(), &mut is_flooded).is_empty())
            .collect();
        let (mut leads_to_trap, mut is_taken) = (vec![false; next.len()], vec![false; next.len()]);
        let mut traps = Vec::new();
        for root in roots.into_iter().rev() {
            if !flood(&previous, root.index(), &mut leads_to_trap).is_empty() {
                let inside = flood(&next, root.index(), &mut is_taken)
                    .into_iter()
                    .filter(|&node| node < count);
                let mut trap: Vec<_> = inside.map(|node| PlatformId(node as u32)).collect();
                tiny_sort::unstable::sort(&mut trap);
                traps.push(trap);
            }
        }
        traps.retain(|trap| !self.origins.iter().any(|origin| trap.contains(origin)));
        tiny_sort::unstable::sort(&mut traps);
        traps
    }

    /// What can follow what: first being at rest on each platform, then the end of each link.
    fn successors(&self) -> Vec<Vec<usize>> {
        let (graph, count) = (self.graph, self.has_platform.len());
        let leaving = |id| graph.range_from(id).filter(|&index| self.has_link[index]);
        let from_rest = graph.platforms.ids().map(|id| {
            leaving(id)
                .filter(|&index| graph.links[index].take_off.has_room)
                .map(|index| count + index)
                .collect()
        });
        let from_landing = graph.links.iter().enumerate().map(|(index, link)| {
            let gait = graph.platforms[link.to].gait(graph.profile());
            let follows = |&next: &usize| {
                let take_off = &graph.links[next].take_off;
                !(link.arrival.settles && take_off.has_room)
                    && link.arrival.time_to(take_off, gait).is_some()
            };
            let chained = leaving(link.to).filter(follows).map(|next| count + next);
            chained
                .chain(link.arrival.settles.then_some(link.to.index()))
                .filter(|_| self.has_link[index])
                .collect()
        });
        from_rest.chain(from_landing).collect()
    }
}

/// Marks and returns the unmarked nodes that can be got to from one.
fn flood(edges: &[Vec<usize>], start: usize, is_marked: &mut [bool]) -> Vec<usize> {
    let mut found = Vec::new();
    let mut stack = vec![start];
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_marked[node], true) {
            found.push(node);
            stack.extend(&edges[node]);
        }
    }
    found
}
