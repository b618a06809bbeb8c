use crate::Cell;

/// Blocks of a map that are made when first written, so that a route takes memory in proportion
/// to what it covers. A block's place is its column and row.
#[derive(Clone, Debug, Default)]
pub(super) struct Sparse<T> {
    /// The top left and size of a box that holds every block.
    first: Cell,
    across: u32,
    down: u32,
    /// For each place in the box, its block's index plus 1, or else 0.
    numbers: Vec<u32>,
    blocks: Vec<T>,
}

impl<T: Default> Sparse<T> {
    /// With room for this many blocks, a short trip or a small map never calls for more.
    const LEAST_ROOM: usize = 16;

    /// Drops all blocks, and makes room for `count` in the box that two places span.
    pub(super) fn reset(&mut self, (one, other): (Cell, Cell), count: usize) {
        self.numbers.clear();
        self.numbers.reserve(4 * Self::LEAST_ROOM);
        self.blocks.clear();
        self.blocks.reserve(count.max(Self::LEAST_ROOM));
        (self.first, self.across, self.down) = (one, 0, 0);
        self.take_in(span((one, one), other));
    }

    #[inline(always)]
    fn index(&self, place: Cell) -> Option<usize> {
        let Cell { x, y } = place - self.first;
        let is_inside = (x as u32) < self.across && (y as u32) < self.down;
        is_inside.then(|| y as usize * self.across as usize + x as usize)
    }

    #[inline(always)]
    pub(super) fn get(&self, place: Cell) -> Option<&T> {
        let number = self.numbers[self.index(place)?];
        self.blocks.get((number as usize).wrapping_sub(1))
    }

    /// The block at a place, made if need be.
    #[inline(always)]
    pub(super) fn entry(&mut self, place: Cell) -> &mut T {
        let index = self.index(place).unwrap_or_else(|| self.grow_to(place));
        let number = &mut self.numbers[index];
        if *number == 0 {
            self.blocks.push(T::default());
            *number = self.blocks.len() as u32;
        }
        &mut self.blocks[*number as usize - 1]
    }

    /// Grows the box to hold a place, with some to spare, and gives the index of that place.
    #[cold]
    fn grow_to(&mut self, place: Cell) -> usize {
        let last = self.first + Cell::new(self.across as i32 - 1, self.down as i32 - 1);
        let past = |at: i32, first: i32, last: i32| match at {
            _ if at < first => at - (last - first) / 2,
            _ if at > last => at + (last - first) / 2,
            _ => at,
        };
        let x = past(place.x, self.first.x, last.x).max(place.x.min(0));
        let y = past(place.y, self.first.y, last.y).max(place.y.min(0));
        self.take_in(span((self.first, last), Cell::new(x, y)));
        self.index(place).unwrap_or(0)
    }

    /// Lays the numbers out again, in a box that holds the present one.
    fn take_in(&mut self, (first, last): (Cell, Cell)) {
        let (shift, old_across, old_down) = (self.first - first, self.across, self.down);
        let size = last - first + Cell::new(1, 1);
        (self.first, self.across, self.down) = (first, size.x as u32, size.y as u32);
        self.numbers.resize(size.x as usize * size.y as usize, 0);
        for y in (0..old_down).rev() {
            for x in (0..old_across).rev() {
                let number = std::mem::take(&mut self.numbers[(y * old_across + x) as usize]);
                let index = (y + shift.y as u32) * self.across + x + shift.x as u32;
                self.numbers[index as usize] = number;
            }
        }
    }
}

/// The first and last places of a box that is stretched to hold one more.
#[inline]
pub(super) fn span((first, last): (Cell, Cell), place: Cell) -> (Cell, Cell) {
    (
        Cell::new(first.x.min(place.x), first.y.min(place.y)),
        Cell::new(last.x.max(place.x), last.y.max(place.y)),
    )
}
