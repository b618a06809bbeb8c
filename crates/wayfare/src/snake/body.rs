use std::collections::VecDeque;
use std::fmt;

use super::tiles::Extent;
use crate::{Cell, Direction};

/// Names a snake on its [`Board`](super::Board). A board never gives out an id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SnakeId(pub(super) u32);

impl From<SnakeId> for u32 {
    fn from(id: SnakeId) -> Self {
        id.0
    }
}

impl From<u32> for SnakeId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl fmt::Display for SnakeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// One cell of a snake, with what is needed to choose its sprite. The ways are the directions in
/// which the head travelled, so they differ only at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where it is.
    pub cell: Cell,
    /// The direction from the segment behind to this one. The tail has none.
    pub way_in: Option<Direction>,
    /// The direction from this segment to the one ahead. The head has none.
    pub way_out: Option<Direction>,
}

/// A body on a [`Board`](super::Board): two ends and the corners between them.
///
/// ```
/// use wayfare::Direction::{East, South};
/// use wayfare::snake::{Board, Rules};
///
/// let mut board = Board::new(9, 9, Rules::default())?;
/// let id = board.spawn_along((1, 1), [East, East, South])?;
/// let snake = board.snake(id)?;
/// assert_eq!((snake.head(), snake.length()), ((3, 2).into(), 4));
/// assert_eq!(snake.corners().len(), 1);
/// # Ok::<(), wayfare::snake::SnakeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snake {
    id: SnakeId,
    extent: Extent,
    // Nothing below knows head from tail but `front`, so reversing only flips that.
    ends: [End; 2],
    /// In order from end 0 to end 1.
    corners: VecDeque<Corner>,
    /// Which end is the head.
    front: usize,
    pub(super) growth: u32,
    pub(super) course: Direction,
}

#[derive(Clone, Copy, Debug)]
struct End {
    cell: Cell,
    /// Straight on, away from the body.
    outward: Direction,
    /// The cells of a body are numbered, rising by one from end 0 to end 1 and wrapping.
    stamp: u32,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    cell: Cell,
    /// The way along the body to each end.
    toward: [Direction; 2],
}

impl Snake {
    /// A snake of one cell.
    pub(super) fn new(id: SnakeId, extent: Extent, cell: Cell, heading: Direction) -> Self {
        let ends = [heading.opposite(), heading].map(|outward| End {
            cell,
            outward,
            stamp: 0,
        });
        Self {
            id,
            extent,
            ends,
            corners: VecDeque::new(),
            front: 1,
            growth: 0,
            course: heading,
        }
    }

    /// Its name on the board.
    #[inline]
    pub fn id(&self) -> SnakeId {
        self.id
    }

    /// The cell of its head.
    #[inline]
    pub fn head(&self) -> Cell {
        self.ends[self.front].cell
    }

    /// The cell of its tail's tip.
    #[inline]
    pub fn tail(&self) -> Cell {
        self.ends[1 - self.front].cell
    }

    /// The way that its head faces.
    #[inline]
    pub fn heading(&self) -> Direction {
        self.ends[self.front].outward
    }

    /// The way that its next step will go.
    #[inline]
    pub fn course(&self) -> Direction {
        self.course
    }

    /// The number of cells that it covers.
    #[inline]
    pub fn length(&self) -> u32 {
        self.ends[1].stamp.wrapping_sub(self.ends[0].stamp) + 1
    }

    /// The number of cells that it has yet to grow, at one a step.
    #[inline]
    pub fn growth(&self) -> u32 {
        self.growth
    }

    /// The segments at which it bends, from head to tail.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Segment> {
        (0..self.corners.len()).map(|from_head| {
            let index = [from_head, self.corners.len() - 1 - from_head][self.front];
            let Corner { cell, toward } = self.corners[index];
            Segment {
                cell,
                way_in: Some(toward[1 - self.front].opposite()),
                way_out: Some(toward[self.front]),
            }
        })
    }

    /// Every segment, from head to tail.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> {
        let mut corners = self.corners().peekable();
        let (mut cell, mut way, mut way_out) = (self.head(), self.heading(), None);
        (0..self.length()).rev().map(move |behind| {
            if let Some(corner) = corners.next_if(|corner| corner.cell == cell) {
                way = corner.way_in.unwrap_or(way);
            }
            let segment = Segment {
                cell,
                way_in: (behind > 0).then_some(way),
                way_out,
            };
            (cell, way_out) = (self.extent.step(cell, way.opposite()), Some(way));
            segment
        })
    }

    /// Every cell, from head to tail.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.segments().map(|segment| segment.cell)
    }

    /// Whether a step this way would go into its own neck.
    #[inline]
    pub(super) fn is_backward(&self, direction: Direction) -> bool {
        direction == self.heading().opposite() && self.length() > 1
    }

    /// The cell next to its head.
    #[inline]
    pub(super) fn ahead(&self, direction: Direction) -> Cell {
        self.extent.step(self.head(), direction)
    }

    /// The number of steps after which it will have left the cell with this stamp, if it eats nothing.
    #[inline]
    pub(super) fn steps_to_leave(&self, stamp: u32) -> u32 {
        let from_tail = (stamp.wrapping_sub(self.ends[1 - self.front].stamp) as i32).unsigned_abs();
        self.growth.saturating_add(from_tail + 1)
    }

    /// Adds a cell in front of the head, and gives its stamp.
    #[inline]
    pub(super) fn extend(&mut self, direction: Direction) -> u32 {
        let End {
            cell,
            outward,
            stamp,
        } = self.ends[self.front];
        if self.length() == 1 {
            self.ends[1 - self.front].outward = direction.opposite();
        } else if direction != outward {
            let back = outward.opposite();
            match self.front {
                0 => self.corners.push_front(Corner {
                    cell,
                    toward: [direction, back],
                }),
                _ => self.corners.push_back(Corner {
                    cell,
                    toward: [back, direction],
                }),
            }
        }
        let stamp = stamp.wrapping_add_signed(self.forward());
        self.ends[self.front] = End {
            cell: self.ahead(direction),
            outward: direction,
            stamp,
        };
        self.course = direction;
        stamp
    }

    /// Takes the tail's cell off a body of two or more.
    #[inline]
    pub(super) fn retract(&mut self) {
        let forward = self.forward();
        let tail = &mut self.ends[1 - self.front];
        tail.cell = self.extent.step(tail.cell, tail.outward.opposite());
        tail.stamp = tail.stamp.wrapping_add_signed(forward);
        let reached = |corner: &mut Corner| corner.cell == tail.cell;
        let corner = match self.front {
            0 => self.corners.pop_back_if(reached),
            _ => self.corners.pop_front_if(reached),
        };
        if let Some(corner) = corner {
            tail.outward = corner.toward[self.front].opposite();
        }
    }

    pub(super) fn reverse(&mut self) {
        self.front = 1 - self.front;
        self.course = self.heading();
    }

    /// The change of stamp from one cell to the next toward the head.
    #[inline]
    fn forward(&self) -> i32 {
        [-1, 1][self.front]
    }
}
