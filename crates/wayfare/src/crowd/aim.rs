//! Where an agent is making for at the moment. Behaviours differ only in how they choose this.

use super::Cells;
use super::body::Body;
use super::world::{Rule, World};
use crate::grid::Steps;
use crate::random::mix;
use crate::{Cell, Direction, Grid, Movement, Walker};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(super) enum Aim {
    #[default]
    Nothing,
    Cell(Cell),
    Any(Cells),
    /// Any place that touches a body.
    Touch(Body),
    /// Away from a body, to a range.
    Away(Body, u32),
}

impl Aim {
    /// Equal for equal aims, and 0 for none.
    #[inline(always)]
    pub(super) fn fingerprint(&self) -> u64 {
        match self {
            Self::Nothing => 0,
            Self::Cell(cell) => fingerprint(0, *cell),
            Self::Any(cells) => cells.fingerprint(),
            Self::Touch(body) => fingerprint(u64::from(body.size), body.cell),
            Self::Away(body, range) => fingerprint(
                (u64::from(*range) + 1) << 8 | u64::from(body.size),
                body.cell,
            ),
        }
    }

    /// Whether a walker that stands on a cell has got there.
    #[inline(always)]
    pub(super) fn is_reached(&self, cell: Cell, (movement, price): Rule, world: &World) -> bool {
        match self {
            Self::Nothing | Self::Away(..) => false,
            Self::Cell(goal) => cell == *goal,
            Self::Any(goals) => goals.contains(cell),
            Self::Touch(other) => touches(cell, *other, (movement, price), world),
        }
    }

    /// A cell at or near which its ways end.
    #[inline]
    pub(super) fn landmark(&self) -> Cell {
        match self {
            Self::Nothing => Cell::default(),
            Self::Cell(cell) => *cell,
            Self::Any(cells) => cells.first().copied().unwrap_or_default(),
            Self::Touch(body) | Self::Away(body, _) => body.cell,
        }
    }

    /// The one place aimed at, if there is one.
    #[inline]
    pub(super) fn body(&self, size: u8) -> Option<Body> {
        match *self {
            Self::Cell(cell) => Some(Body::new(cell, size)),
            Self::Touch(body) => Some(body),
            _ => None,
        }
    }
}

/// Whether a walker that stands on a cell could step onto another body.
#[inline(always)]
pub(super) fn touches(cell: Cell, other: Body, (movement, price): Rule, world: &World) -> bool {
    let apart = cell.x.abs_diff(other.cell.x) | cell.y.abs_diff(other.cell.y);
    apart < 2 * u32::from(movement.size | other.size)
        && touches_nearby(
            Body::new(cell, movement.size),
            (other.cell, other.size),
            (movement, price),
            world,
        )
}

#[inline(never)]
fn touches_nearby(body: Body, other: (Cell, u8), (movement, price): Rule, world: &World) -> bool {
    let other = Body::new(other.0, other.1);
    let (across, down) = body.gaps(other);
    across | down <= 1
        && (across & down == 0
            || reaches_round_corner(body, other, world.grid, world.walker((movement, price))))
}

/// Whether the movement rule would allow a step between the corners at which two bodies meet.
#[inline(never)]
fn reaches_round_corner(body: Body, other: Body, grid: &Grid, mut walker: Walker) -> bool {
    let Some(direction) = body.toward(other) else {
        return true;
    };
    let far_side = |sign: i32| i32::from(sign > 0) * i32::from(body.size - 1);
    let Cell { x, y } = direction.offset();
    let corner = body.cell + Cell::new(far_side(x), far_side(y));
    walker.movement = Movement {
        size: 1,
        ..walker.movement
    };
    let is_open = |side: &Direction| grid.fits(corner.step(*side), walker);
    let sides = [direction.turned(-1), direction.turned(1)]
        .into_iter()
        .filter(is_open);
    let open: Steps = sides.chain([direction]).collect();
    walker.movement.allowed(open).contains(direction)
}

/// Folds a cell into a fingerprint.
#[inline]
pub(super) fn fingerprint(seed: u64, cell: Cell) -> u64 {
    mix(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ (u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)))
}
