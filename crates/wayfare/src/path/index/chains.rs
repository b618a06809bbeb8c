use rustc_hash::FxHashMap;

/// The empty chain, and the number of no item.
pub(super) const NONE: u32 = u32::MAX;

/// Linked lists of numbers, in which equal lists are the same list.
#[derive(Default)]
pub(super) struct Chains {
    /// An item and the chain after it.
    links: Vec<(u32, u32)>,
    known: FxHashMap<(u32, u32), u32>,
    /// The chain last asked for, which along a row is mostly asked for again.
    latest: u32,
}

impl Chains {
    pub(super) const WORK_PER_LINK: usize = 50;

    /// How many chains there are. Each is a number below this.
    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    /// The chain that is `item` and then `rest`, or just `rest` if there is no item.
    #[inline]
    pub(super) fn prepend(&mut self, item: u32, rest: u32) -> u32 {
        if item == NONE {
            return rest;
        }
        if self.links.get(self.latest as usize) != Some(&(item, rest)) {
            self.latest = *self.known.entry((item, rest)).or_insert_with(|| {
                self.links.push((item, rest));
                self.links.len() as u32 - 1
            });
        }
        self.latest
    }

    pub(super) fn items(&self, chain: u32) -> impl Iterator<Item = u32> {
        let link = |chain: u32| self.links.get(chain as usize);
        std::iter::successors(link(chain), move |previous| link(previous.1)).map(|link| link.0)
    }
}
