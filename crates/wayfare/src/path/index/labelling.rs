//! Pruned hub labels (Akiba, Iwata and Yoshida, 2013).
//!
//! Corners take turns as the hub. Each labels only the corners to which no earlier hub already
//! gives a shortest path, so labels stay short if the busiest corners go first. Those are found
//! by sampling trees of the paths that are still uncovered (after Delling and others, 2014).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Budget;
use crate::path::area::Spot;
use crate::path::legs::Leg;
use crate::path::metric::Length;

/// A length and a number below 2^20 in one word, ordered by length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tagged(u64);

impl Tagged {
    const TAG_BITS: u32 = 20;
    pub(super) const TAGS: usize = 1 << Self::TAG_BITS;
    /// Over 200,000 steps, with room to add a leg.
    const LONGEST: Length = 1 << 43;

    #[inline]
    fn new(length: Length, tag: u32) -> Self {
        Self(length << Self::TAG_BITS | u64::from(tag))
    }

    #[inline]
    pub(super) fn length(self) -> Length {
        self.0 >> Self::TAG_BITS
    }

    #[inline]
    pub(super) fn tag(self) -> usize {
        self.0 as usize % Self::TAGS
    }
}

/// A leg between two corners.
#[derive(Clone, Copy)]
pub(super) struct Road {
    pub(super) to: u32,
    pub(super) length: Length,
    pub(super) diagonal_first: bool,
}

/// A corner on the way to a hub.
#[derive(Clone, Copy)]
pub(super) struct Signpost {
    pub(super) spot: Spot,
    /// The next signpost, doubled, plus 1 if the leg there is diagonal-first.
    onward: u32,
}

impl Signpost {
    const AT_HUB: u32 = u32::MAX;

    /// The next signpost and the leg to it, unless this is the hub.
    #[inline]
    pub(super) fn next(self, signposts: &[Self]) -> Option<(Self, Leg)> {
        let next = *signposts.get(self.onward as usize >> 1)?;
        Some((
            next,
            Leg {
                to: next.spot,
                diagonal_first: self.onward & 1 == 1,
            },
        ))
    }
}

/// One corner's hubs by rank: the distance to each, and its first signpost.
#[derive(Clone, Default)]
pub(super) struct Label {
    pub(super) hubs: Vec<Tagged>,
    pub(super) signposts: Vec<u32>,
}

/// What each hub in each label adds to the index.
pub(super) const BYTES_PER_ENTRY: usize = size_of::<(Tagged, Signpost)>() + size_of::<u32>();

pub(super) fn label(
    spots: &[Spot],
    roads: &[Vec<Road>],
    budget: &mut Budget,
) -> Option<(Vec<Label>, Vec<Signpost>)> {
    let count = spots.len();
    let mut grower = Grower {
        roads,
        labels: vec![Label::default(); count],
        from_root: vec![FAR; count],
        reached: vec![(FAR, 0); count],
        touched: Vec::new(),
        heap: BinaryHeap::new(),
    };
    let (mut signposts, mut tree) = (Vec::new(), Vec::new());
    let mut waiting: Vec<u32> = (0..count as u32).collect();
    let mut is_hub = vec![false; count];
    let mut random = crate::Random::new(0);
    let (mut rank, mut outset) = (0, None);
    while !waiting.is_empty() {
        random.shuffle(&mut waiting);
        let mut sample = Vec::new();
        for &root in &waiting {
            if sample.len() >= SAMPLE_PER_CORNER * count {
                break;
            }
            grower.grow(root, &mut sample, budget)?;
        }
        budget.spend(sample.len() * WORK_PER_SAMPLE + count, 0)?;

        let roots = sample.iter().filter(|node| node.parent().is_none()).count();
        let stand = Stand {
            tree_size: sample.len() as f32 / roots as f32,
            work_left: budget.work,
        };
        stand
            .may_finish(*outset.get_or_insert(stand))
            .then_some(())?;

        for hub in busiest(&sample, roots, count) {
            tree.clear();
            grower.grow(hub, &mut tree, budget)?;
            budget.spend(tree.len() * WORK_PER_SAMPLE, tree.len() * BYTES_PER_ENTRY)?;
            let first = signposts.len() as u32;
            for node in &tree {
                let label = &mut grower.labels[node.corner as usize];
                label.hubs.push(Tagged::new(node.length, rank));
                label.signposts.push(signposts.len() as u32);
                let onward = node
                    .parent()
                    .map_or(Signpost::AT_HUB, |_| node.onward + first * 2);
                signposts.push(Signpost {
                    spot: spots[node.corner as usize],
                    onward,
                });
            }
            is_hub[hub as usize] = true;
            rank += 1;
        }
        waiting.retain(|&corner| !is_hub[corner as usize]);
    }
    Some((grower.labels, signposts))
}

const FAR: Length = Length::MAX / 4;
const SAMPLE_PER_CORNER: usize = 12;
const WORK_PER_SAMPLE: usize = 15;
const WORK_PER_CORNER: usize = 40;
const WORK_PER_ROAD: usize = 3;

/// How labelling stands: it ends when the trees of uncovered paths have shrunk to nothing.
#[derive(Clone, Copy)]
struct Stand {
    tree_size: f32,
    work_left: u64,
}

impl Stand {
    /// Each halving of the trees takes at least as much work as those before, down to the last
    /// few. So a map that is too intricate shows early, and need not use up the budget.
    fn may_finish(self, outset: Self) -> bool {
        let halvings_done = libm::log2f(outset.tree_size / self.tree_size);
        let halvings_left = libm::log2f(self.tree_size / 4.0);
        let spent = (outset.work_left - self.work_left) as f32;
        halvings_done < 1.0 || spent / halvings_done * halvings_left <= self.work_left as f32
    }
}

/// A corner in a tree of shortest paths. Parents are listed before their children.
#[derive(Clone, Copy)]
struct Node {
    corner: u32,
    /// As in a [`Signpost`].
    onward: u32,
    length: Length,
}

impl Node {
    fn parent(self) -> Option<usize> {
        (self.onward != Signpost::AT_HUB).then_some(self.onward as usize >> 1)
    }
}

struct Grower<'a> {
    roads: &'a [Vec<Road>],
    labels: Vec<Label>,
    /// The root's distance to each of its hubs, by rank.
    from_root: Vec<Length>,
    /// Each corner's length and way back so far.
    reached: Vec<(Length, u32)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<Tagged>>,
}

impl Grower<'_> {
    /// Appends the tree of shortest paths from a root that no hub so far covers.
    fn grow(&mut self, root: u32, tree: &mut Vec<Node>, budget: &mut Budget) -> Option<()> {
        for hub in &self.labels[root as usize].hubs {
            self.from_root[hub.tag()] = hub.length();
        }
        self.reached[root as usize] = (0, Signpost::AT_HUB);
        self.touched.push(root);
        self.heap.push(Reverse(Tagged::new(0, root)));
        while let Some(Reverse(top)) = self.heap.pop() {
            let (corner, (length, onward)) = (top.tag(), self.reached[top.tag()]);
            if length != top.length() {
                continue;
            }
            let hubs = &self.labels[corner].hubs;
            budget.spend(WORK_PER_CORNER + hubs.len(), 0)?;
            // The latest hubs are the likeliest to lie between.
            if hubs
                .iter()
                .rev()
                .any(|hub| self.from_root[hub.tag()] + hub.length() <= length)
            {
                continue;
            }
            (length < Tagged::LONGEST).then_some(())?;
            budget.spend(self.roads[corner].len() * WORK_PER_ROAD, 0)?;
            for road in &self.roads[corner] {
                let next = &mut self.reached[road.to as usize];
                if length + road.length < next.0 {
                    // Walked backwards, a leg has its two lines in the other order.
                    *next = (
                        length + road.length,
                        tree.len() as u32 * 2 + u32::from(!road.diagonal_first),
                    );
                    self.touched.push(road.to);
                    self.heap.push(Reverse(Tagged::new(next.0, road.to)));
                }
            }
            tree.push(Node {
                corner: corner as u32,
                onward,
                length,
            });
        }
        for corner in self.touched.drain(..) {
            self.reached[corner as usize].0 = FAR;
        }
        for hub in &self.labels[root as usize].hubs {
            self.from_root[hub.tag()] = FAR;
        }
        Some(())
    }
}

/// The corners that greedily cover most of the sampled paths, busiest first.
fn busiest(sample: &[Node], roots: usize, corners: usize) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    // For each node: how many uncovered paths pass through it, and where its relatives are.
    let mut paths = vec![1_u32; sample.len()];
    let [mut first_child, mut next_sibling, mut next_twin] =
        [(); 3].map(|()| vec![NONE; sample.len()]);
    let mut first_twin = vec![NONE; corners];
    let mut scores = vec![0; corners];
    // A root is on every path of its own tree, which says nothing about how busy it is.
    let most = if roots > 64 {
        u32::MAX
    } else {
        sample.len() as u32 / roots as u32 / 2 + 1
    };
    let worth = |paths: u32| paths.min(most);
    for (index, node) in sample.iter().enumerate().rev() {
        let corner = node.corner as usize;
        next_twin[index] = std::mem::replace(&mut first_twin[corner], index as u32);
        scores[corner] += worth(paths[index]);
        if let Some(parent) = node.parent() {
            paths[parent] += paths[index];
            next_sibling[index] = std::mem::replace(&mut first_child[parent], index as u32);
        }
    }
    let chain = |first: u32, next: &[u32], visit: &mut dyn FnMut(usize)| {
        let mut index = first;
        while index != NONE {
            visit(index as usize);
            index = next[index as usize];
        }
    };

    let mut heap: BinaryHeap<_> = (0..corners)
        .map(|corner| (scores[corner], corner))
        .filter(|top| top.0 > 0)
        .collect();
    let (mut chosen, mut stack) = (Vec::new(), Vec::new());
    let mut uncovered = sample.len();
    // What is left of a sample soon says little, so stop halfway and let the caller draw anew.
    while let Some((score, corner)) = heap.pop().filter(|_| uncovered > sample.len() / 2) {
        if score != scores[corner] {
            heap.extend((scores[corner] > 0).then_some((scores[corner], corner)));
            continue;
        }
        chosen.push(corner as u32);
        chain(first_twin[corner], &next_twin, &mut |twin| {
            let covered = paths[twin];
            uncovered -= covered as usize;
            let mut above = sample[twin].parent().filter(|_| covered > 0);
            while let Some(index) = above {
                scores[sample[index].corner as usize] -=
                    worth(paths[index]) - worth(paths[index] - covered);
                paths[index] -= covered;
                above = sample[index].parent();
            }
            stack.push(twin);
            while let Some(index) = stack.pop() {
                if paths[index] > 0 {
                    scores[sample[index].corner as usize] -=
                        worth(std::mem::take(&mut paths[index]));
                    chain(first_child[index], &next_sibling, &mut |child| {
                        stack.push(child)
                    });
                }
            }
        });
    }
    chosen
}
