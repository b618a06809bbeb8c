//! A route under any rule: a distance field, boiled down to a byte a cell.

use super::quest::Quest;
use crate::Cell;
use crate::crowd::aim::Aim;
use crate::crowd::world::World;
use crate::field::Field;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    corner: Cell,
    width: u32,
    height: u32,
    /// The best steps from each cell of a box, or none where the field had not got to.
    steps: Vec<u8>,
    pub(super) is_complete: bool,
    /// The work that it took.
    pub(super) work: u64,
}

impl Table {
    /// The best steps from a cell, perhaps with diagonals that the corner rule forbids.
    #[inline]
    pub(super) fn best(&self, cell: Cell) -> u8 {
        let Cell { x, y } = cell - self.corner;
        if (x as u32) < self.width && (y as u32) < self.height {
            self.steps[y as usize * self.width as usize + x as usize]
        } else {
            0
        }
    }

    /// Whether an edit of a cell could change what has been found for a body of some size.
    pub(super) fn borders(&self, cell: Cell, size: u8) -> bool {
        let Cell { x, y } = cell - self.corner;
        let is_near = |offset, side: u32| (-1..=side as i32 + i32::from(size)).contains(&offset);
        is_near(x, self.width) && is_near(y, self.height)
    }
}

/// The field from which a table is being made.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    field: Field,
    begun_at: u64,
    /// The work at which it stops, once it has come to the cell asked about.
    enough: Option<u64>,
}

impl Survey {
    /// It spreads in slices of this much work, so it stops at the same point however it is paused.
    const SLICE: usize = 128;
    const SMALL_MAP: usize = 4096;

    pub(super) fn start(&mut self, quest: &Quest, world: &World) {
        let on_map = |cell: &Cell| world.grid.contains(*cell);
        let (field, size) = (&mut self.field, quest.movement.size);
        field.set_range(f64::INFINITY);
        match &quest.aim {
            Aim::Nothing => field.set_goals(None::<Cell>),
            Aim::Cell(cell) => field.set_goals(Some(*cell).filter(on_map)),
            Aim::Any(cells) => field.set_goals(cells.iter().copied().filter(on_map)),
            Aim::Touch(body) => {
                let touches = |cell: &Cell| quest.aim.is_reached(*cell, quest.rule(), world);
                field.set_goals(body.surroundings(size, 1).filter(on_map).filter(touches));
            }
            &Aim::Away(body, range) => {
                // A threat that stands where this body does not fit still threatens those beside it.
                let fits =
                    |cell: Cell| quest.with_planner(world, |walker| world.grid.fits(cell, walker));
                let margin = u8::from(!body.surroundings(size, 0).any(fits));
                field.set_threats(body.surroundings(size, margin).filter(on_map));
                field.set_range(range.into());
            }
        }
        (self.begun_at, self.enough) = (field.work_done(), None);
    }

    /// Has the next run spread further.
    pub(super) fn resume(&mut self) {
        self.enough = None;
    }

    pub(super) fn work_done(&self) -> u64 {
        self.field.work_done() - self.begun_at
    }

    /// Spreads some way past `cell`, and for at least `least` work, then fills the table. Returns
    /// false instead if its work comes to `limit` first.
    pub(super) fn run(
        &mut self,
        quest: &Quest,
        world: &World,
        cell: Cell,
        (least, limit): (u64, u64),
        table: &mut Table,
    ) -> bool {
        quest.with_planner(world, |walker| {
            while self.work_done() < limit {
                let is_last = self.enough.is_some_and(|enough| self.work_done() >= enough);
                let Ok(distances) = self.field.work(world.grid, walker, Self::SLICE) else {
                    *table = Table {
                        is_complete: true,
                        ..Table::default()
                    };
                    return true;
                };
                if is_last || distances.is_complete() {
                    // On a small map it takes room for any route, and so never has to grow.
                    let cells = world.grid.width() as usize * world.grid.height() as usize;
                    table.steps.clear();
                    table
                        .steps
                        .reserve(if cells <= Self::SMALL_MAP { cells } else { 0 });
                    let (corner, width) = distances.best_steps(&mut table.steps);
                    (table.corner, table.width) = (corner, width as u32);
                    table.height = (table.steps.len() / width.max(1)) as u32;
                    (table.is_complete, table.work) = (distances.is_complete(), self.work_done());
                    return true;
                }
                if self.enough.is_none() && distances.rank(cell).is_some() {
                    // The margin is for an agent that is pushed back.
                    self.enough = Some(least.max(self.work_done() + self.work_done() / 8));
                }
            }
            false
        })
    }
}
