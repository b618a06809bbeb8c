use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::aim::fingerprint;
use super::{AgentId, CrowdError};
use crate::{Cell, Direction};

/// What an agent does on each tick. Most have a constructor that also takes tuples for cells.
///
/// ```
/// use wayfare::crowd::Behaviour;
///
/// let guard = Behaviour::patrol([(2, 2), (12, 2), (12, 8)]);
/// let creep = Behaviour::go_to((39, 12));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Behaviour {
    /// Stands wherever it is, or is pushed to.
    Idle,
    /// Stands where it is, and comes back after making way.
    Hold,
    /// Moves only when the game steers or places it, and is never pushed: the player.
    Manual,
    /// Takes a cheapest path to a cell, and stays there.
    GoTo(Cell),
    /// The same, to whichever cell is cheapest to reach.
    GoToAny(Cells),
    /// Takes a cheapest path until it touches an agent, or stands on a cell.
    Chase(Target),
    /// Chases without a search, by taking the first free step in a fixed order.
    Greedy {
        /// Whom or what it chases.
        target: Target,
        /// The order in which it tries steps.
        order: Order,
        /// Whether it takes a real path once it is stuck going round in circles.
        fall_back: bool,
    },
    /// Runs for open ground, even past the threat, until it is out of range.
    Flee {
        /// Whom or what it flees.
        threat: Target,
        /// The cost of walking from the threat at which it feels safe.
        range: u32,
    },
    /// Backs away or closes in to stay within a band, counted in steps over open ground.
    KeepDistance {
        /// Whom or what it keeps its distance from.
        target: Target,
        /// The least distance. Neighbours are at 1.
        near: u32,
        /// The greatest distance.
        far: u32,
    },
    /// Walks to a random cell that it can reach, then to another.
    Wander {
        /// How far those cells may be from where it began, on each axis.
        radius: Option<u32>,
    },
    /// Steps -1, 0 or 1 on each axis at random, where that is allowed.
    Drift,
    /// Visits cells in turn, for ever.
    Patrol(Cells),
}

impl Behaviour {
    /// [`Behaviour::GoTo`] a cell.
    pub fn go_to(cell: impl Into<Cell>) -> Self {
        Self::GoTo(cell.into())
    }

    /// [`Behaviour::GoToAny`] of some cells.
    pub fn go_to_any(cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        Self::GoToAny(cells.into_iter().collect())
    }

    /// [`Behaviour::Chase`] an agent or a cell.
    pub fn chase(target: impl Into<Target>) -> Self {
        Self::Chase(target.into())
    }

    /// A [`Behaviour::Greedy`] chase that does not fall back on a real path.
    pub fn greedy(target: impl Into<Target>, order: Order) -> Self {
        Self::Greedy {
            target: target.into(),
            order,
            fall_back: false,
        }
    }

    /// [`Behaviour::Flee`] an agent or a cell.
    pub fn flee(threat: impl Into<Target>, range: u32) -> Self {
        let threat = threat.into();
        Self::Flee { threat, range }
    }

    /// [`Behaviour::KeepDistance`] from an agent or a cell.
    pub fn keep_distance(target: impl Into<Target>, near: u32, far: u32) -> Self {
        let target = target.into();
        Self::KeepDistance { target, near, far }
    }

    /// [`Behaviour::Wander`] the whole map.
    pub fn wander() -> Self {
        Self::Wander { radius: None }
    }

    /// [`Behaviour::Wander`] near where it begins.
    pub fn wander_within(radius: u32) -> Self {
        let radius = Some(radius);
        Self::Wander { radius }
    }

    /// [`Behaviour::Patrol`] some cells.
    pub fn patrol(cells: impl IntoIterator<Item: Into<Cell>>) -> Self {
        Self::Patrol(cells.into_iter().collect())
    }

    /// Whom or what it chases, flees or keeps its distance from.
    #[inline]
    pub fn target(&self) -> Option<Target> {
        match *self {
            Self::Chase(target)
            | Self::Greedy { target, .. }
            | Self::Flee { threat: target, .. }
            | Self::KeepDistance { target, .. } => Some(target),
            _ => None,
        }
    }

    pub(super) fn check(&self) -> Result<(), CrowdError> {
        match self {
            Self::GoToAny(cells) | Self::Patrol(cells) if cells.is_empty() => {
                Err(CrowdError::NoCells)
            }
            &Self::KeepDistance { near, far, .. } if near > far => {
                Err(CrowdError::EmptyBand { near, far })
            }
            _ => Ok(()),
        }
    }
}

/// An agent or a cell. Either converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Target {
    /// An agent of the same crowd, wherever it goes.
    Agent(AgentId),
    /// A fixed cell.
    Cell(Cell),
}

impl From<AgentId> for Target {
    fn from(id: AgentId) -> Self {
        Self::Agent(id)
    }
}

impl<C: Into<Cell>> From<C> for Target {
    fn from(cell: C) -> Self {
        Self::Cell(cell.into())
    }
}

/// The order in which a greedy chaser tries its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Order {
    /// Straight on, then left and right by growing angles.
    #[default]
    Turn,
    /// The textbook's, which drops or mirrors one axis at a time. With the target in line, where
    /// that would repeat steps and miss others, it is the same as `Turn`.
    Mirror,
}

impl Order {
    /// All eight directions, for a target that lies toward `heading`.
    pub(super) fn directions(self, heading: Direction) -> [Direction; 8] {
        if self == Self::Turn || !heading.is_diagonal() {
            return [0, -1, 1, -2, 2, -3, 3, 4].map(|eighths| heading.turned(eighths));
        }
        let Cell { x, y } = heading.offset();
        let offsets = [
            (x, y),
            (x, 0),
            (0, y),
            (-x, y),
            (x, -y),
            (0, -y),
            (-x, 0),
            (-x, -y),
        ];
        offsets.map(|offset| Direction::toward(Cell::default(), offset.into()).unwrap_or(heading))
    }
}

/// A list of cells that any number of agents can share. Collect one from cells or tuples.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<Cell>", into = "Vec<Cell>"))]
pub struct Cells(Arc<List>);

struct List {
    given: Vec<Cell>,
    sorted: Vec<Cell>,
    fingerprint: u64,
}

impl Cells {
    /// Whether a cell is in the list.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.0.sorted.binary_search(&cell.into()).is_ok()
    }

    /// The same for lists that hold the same cells in any order.
    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }
}

impl From<Vec<Cell>> for Cells {
    fn from(given: Vec<Cell>) -> Self {
        let mut sorted = given.clone();
        sorted.sort_unstable();
        let fingerprint = sorted
            .iter()
            .fold(u64::MAX, |seed, &cell| fingerprint(seed, cell));
        Self(Arc::new(List {
            given,
            sorted,
            fingerprint,
        }))
    }
}

impl From<Cells> for Vec<Cell> {
    fn from(cells: Cells) -> Self {
        cells.to_vec()
    }
}

impl<C: Into<Cell>> FromIterator<C> for Cells {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        Vec::from_iter(cells.into_iter().map(Into::into)).into()
    }
}

impl Deref for Cells {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.0.given
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl Eq for Cells {}

impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.given.fmt(formatter)
    }
}
