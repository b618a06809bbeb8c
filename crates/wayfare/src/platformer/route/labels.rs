//! What a search has found so far, in memory that the next one reuses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The best way found to a node: the end of one link, or an origin.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Label {
    /// The search that wrote it, so that nothing needs clearing.
    pub search: u32,
    pub parent: u32,
    pub cost: f32,
    pub seconds: f32,
    /// The least cost of walking to this link's take-off from far off, with the sign of that walk.
    pub walked: f32,
}

/// The first arrival on a platform that could stop there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visit {
    pub search: u32,
    pub along: f32,
    pub cost: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub search: u32,
    /// One for each link, and then one for each origin.
    pub nodes: Vec<Label>,
    pub visits: Vec<Visit>,
    /// The bits of an estimate, which order as it does, above a node.
    open: BinaryHeap<Reverse<u64>>,
}

impl Labels {
    pub fn begin(&mut self, nodes: usize, platforms: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        self.search += 1;
        self.nodes
            .resize(nodes.max(self.nodes.len()), Label::default());
        self.visits
            .resize(platforms.max(self.visits.len()), Visit::default());
        self.open.clear();
    }

    #[inline]
    pub fn of(&mut self, node: usize) -> &mut Label {
        let label = &mut self.nodes[node];
        if label.search != self.search {
            (label.search, label.cost, label.walked) = (self.search, f32::INFINITY, f32::INFINITY);
        }
        label
    }

    #[inline]
    pub fn push(&mut self, node: usize, estimate: f32) {
        self.open
            .push(Reverse(u64::from(estimate.to_bits()) << 32 | node as u64));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(usize, f32)> {
        let Reverse(bits) = self.open.pop()?;
        Some((bits as u32 as usize, f32::from_bits((bits >> 32) as u32)))
    }

    pub fn parent(&self, node: usize) -> usize {
        self.nodes[node].parent as usize
    }

    /// For each platform, whether the last search could stop on it.
    pub fn has_platforms(&self) -> impl Iterator<Item = bool> {
        self.visits.iter().map(|visit| visit.search == self.search)
    }

    /// For each node, whether the last search got to it.
    pub fn has_nodes(&self) -> impl Iterator<Item = bool> {
        let is_reached = |label: &Label| label.search == self.search && label.cost.is_finite();
        self.nodes.iter().map(is_reached)
    }
}
