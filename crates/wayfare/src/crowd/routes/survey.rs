//! Spreads the field from which a table is made.

use super::quest::Quest;
use super::scout::Scout;
use super::table::Draft;
use crate::crowd::aim::Aim;
use crate::crowd::body::Body;
use crate::crowd::world::World;
use crate::field::Field;
use crate::{Cell, Path};

/// The field spreads in slices of this much work, so it stops at one point however it is paused.
const SLICE: usize = 128;
/// How many steps longer than the cheapest a way may be, and yet be in a lone traveller's table.
const SLACK: f64 = 8.0;
/// Up to this many steps over open ground, the cost of the way is not worth learning beforehand.
const SHORT_TRIP: u32 = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    field: Field,
    goals: Vec<Cell>,
    is_drafting: bool,
    breadth: Breadth,
    /// The work so far, the least to do, and where to stop once the field has come to the start.
    pub(super) work: u64,
    least: u64,
    enough: Option<u64>,
    /// Whether the draft has the steps from every cell that has any.
    pub(super) is_complete: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Breadth {
    /// The field spreads evenly, and stops some way past the start.
    #[default]
    Even,
    /// It keeps to what one traveller needs.
    Narrow,
    /// The same, but it may be too narrow to come to that traveller.
    Guessed,
}

impl Survey {
    /// Begins a field that spreads evenly, for many travellers.
    pub(super) fn start(&mut self, quest: &Quest, world: &World) {
        let on_map = |cell: &Cell| world.grid.contains(*cell);
        let (goals, size) = (&mut self.goals, quest.movement.size);
        goals.clear();
        match &quest.aim {
            Aim::Nothing => {}
            Aim::Cell(cell) => goals.push(*cell),
            Aim::Any(cells) => goals.extend_from_slice(cells),
            &Aim::Touch(body) => goals.extend(quest.touching(body, world)),
            &Aim::Away(body, _) => {
                // A threat that stands where this body does not fit still threatens those beside it.
                let fits = |cell| quest.fits(cell, world);
                let margin = u8::from(!body.surroundings(size, 0).any(fits));
                goals.extend(body.surroundings(size, margin));
            }
        }
        goals.retain(on_map);
        if let Aim::Away(_, range) = quest.aim {
            self.field.set_threats(goals.iter().copied());
            self.field.set_range(range.into());
        } else {
            self.field.set_goals(goals.iter().copied());
            self.field.set_range(f64::INFINITY);
        }
        self.field.set_focus(None);
        (self.work, self.breadth) = (0, Breadth::Even);
        self.go_on(0);
    }

    /// Keeps a field that has just begun to what a traveller on `start` needs, if that can be
    /// done. Each earlier attempt, which it has strayed from, doubles the slack.
    pub(super) fn narrow(
        &mut self,
        quest: &Quest,
        world: &World,
        (start, attempts): (Cell, u8),
        scout: &mut Scout,
    ) {
        let cheapest = f64::from(world.grid.footing(1).cost_range().0);
        let slack = SLACK * f64::from(1 << attempts.min(16)) * cheapest;
        let (breadth, range, slack) = match (&quest.aim, quest.even_cost(world), quest.aim.body(1))
        {
            (Aim::Away(..), ..) => return,
            // The field finds the cost of the way by itself, and its steps cost more than the least.
            (_, None, _) => (Breadth::Narrow, f64::INFINITY, 2.0 * slack),
            (_, Some(each), Some(Body { cell: goal, .. })) if Scout::suits(quest, world) => {
                let (across, down) = (start.x.abs_diff(goal.x), start.y.abs_diff(goal.y));
                if across.max(down) <= SHORT_TRIP {
                    let steps = f64::from(across.max(down) + across.min(down) / 4);
                    (Breadth::Guessed, steps * f64::from(each) + slack, slack)
                } else if let Some(cost) =
                    scout.read((start, goal), quest, world, &mut self.work, Path::cost)
                {
                    (Breadth::Narrow, cost + slack, slack)
                } else {
                    return;
                }
            }
            _ => return,
        };
        self.breadth = breadth;
        self.field.set_range(range);
        self.field.set_focus(Some((start, slack)));
    }

    /// Whether it could go on to cover more.
    pub(super) fn can_go_on(&self) -> bool {
        self.breadth == Breadth::Even
    }

    /// Has the next run spread until the work from the beginning is at least this.
    pub(super) fn go_on(&mut self, least: u64) {
        (self.least, self.enough, self.is_drafting) = (least, None, false);
    }

    /// Spreads some way past `start`, and drafts a table. Returns false instead if its work comes
    /// to `limit` first.
    pub(super) fn run(
        &mut self,
        quest: &Quest,
        world: &World,
        start: Cell,
        limit: u64,
        draft: &mut Draft,
    ) -> bool {
        quest.with_planner(world, |walker| {
            while self.work < limit {
                let before = self.field.work_done();
                let slice = if self.is_drafting { 0 } else { SLICE };
                let Ok(distances) = self.field.work(world.grid, walker, slice) else {
                    draft.start(&[]);
                    self.is_complete = true;
                    return true;
                };
                if self.is_drafting {
                    let best_steps = |corner| distances.best_steps(corner);
                    return draft.read(best_steps, &mut self.work, limit);
                }
                let (is_complete, has_come) = (distances.is_complete(), distances.has(start));
                self.work += self.field.work_done() - before;
                if is_complete && !has_come && self.breadth == Breadth::Guessed {
                    self.field.set_range(f64::INFINITY);
                    self.field.set_focus(None);
                    self.breadth = Breadth::Even;
                    continue;
                }
                // A flee field comes last to the cells that matter most, so it is always finished.
                if has_come && self.can_go_on() && !matches!(quest.aim, Aim::Away(..)) {
                    // The margin is for an agent that is pushed back.
                    let enough = self.least.max(self.work + self.work / 8);
                    self.enough.get_or_insert(enough);
                }
                if is_complete || self.enough.is_some_and(|enough| self.work > enough) {
                    self.is_complete = is_complete && (self.can_go_on() || !has_come);
                    draft.start(&self.goals);
                    self.is_drafting = true;
                }
            }
            false
        })
    }
}
