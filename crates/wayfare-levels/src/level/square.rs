use crate::Kind;

/// What one cell of a [`Level`](crate::Level) holds, once its layers are combined.
///
/// ```
/// use wayfare_levels::{Kind, Level};
///
/// let level = Level::from_text("H3#")?;
/// assert!(level.square((0, 0)).is(Kind::Ladder));
/// assert_eq!(level.square((1, 0)).cost(), 3);
/// assert!(level.square((2, 0)).blocks());
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    flags: u8,
    cost: u8,
}

/// The text legend, in the order in which one kind hides another. A kind's flag is its place here.
const LEGEND: [(Kind, char); 7] = [
    (Kind::Solid, '#'),
    (Kind::SlopeUp, '/'),
    (Kind::SlopeDown, '\\'),
    (Kind::Hazard, '^'),
    (Kind::OneWay, '='),
    (Kind::Ladder, 'H'),
    (Kind::Rope, '-'),
];
const OPAQUE: u8 = 1 << LEGEND.len();

#[inline]
fn flag(kind: Kind) -> u8 {
    let place = LEGEND.iter().position(|&(other, _)| other == kind);
    place.map_or(0, |place| 1 << place)
}

impl Square {
    /// Open ground of cost 1.
    pub const EMPTY: Self = Self { flags: 0, cost: 1 };

    pub(crate) fn new(kind: Kind, cost: Option<u8>, opaque: Option<bool>) -> Self {
        let walls = matches!(kind, Kind::Solid | Kind::SlopeUp | Kind::SlopeDown);
        Self {
            flags: flag(kind) | if opaque.unwrap_or(walls) { OPAQUE } else { 0 },
            cost: cost.unwrap_or(1),
        }
    }

    /// The square that a character of the text legend stands for.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' | ' ' => Some(Self::EMPTY),
            '1'..='9' => Some(Self::new(Kind::Empty, Some(symbol as u8 - b'0'), None)),
            _ => LEGEND
                .iter()
                .find(|&&(_, other)| other == symbol)
                .map(|&(kind, _)| Self::new(kind, None, None)),
        }
    }

    /// This square with another laid over it. Solid beats slope beats one-way, the rest add up, and
    /// the higher cost wins.
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        let slopes = flag(Kind::SlopeUp) | flag(Kind::SlopeDown);
        let replaced = if other.flags & slopes != 0 { slopes } else { 0 };
        let mut flags = (self.flags & !replaced) | other.flags;
        if flags & flag(Kind::Solid) != 0 {
            flags &= !(slopes | flag(Kind::OneWay));
        } else if flags & slopes != 0 {
            flags &= !flag(Kind::OneWay);
        }
        let cost = self.cost.max(other.cost);
        Self { flags, cost }
    }

    pub(crate) fn kinds(self) -> impl Iterator<Item = Kind> {
        let kinds = LEGEND.into_iter().map(|(kind, _)| kind);
        kinds.filter(move |&kind| self.is(kind))
    }

    /// The legend's character for each kind that it holds.
    pub(crate) fn symbols(self) -> impl Iterator<Item = char> {
        self.kinds()
            .map(|kind| Self::new(kind, None, None).symbol())
    }

    /// Whether it holds this kind of thing. A ladder, a rope and a hazard can share a square with
    /// each other and with one of solid, slope and one-way.
    #[inline]
    pub fn is(self, kind: Kind) -> bool {
        match kind {
            Kind::Empty => self.flags & !OPAQUE == 0,
            _ => self.flags & flag(kind) != 0,
        }
    }

    /// Whether it cannot be entered, seen from above: a solid, a slope or a hazard.
    #[inline]
    pub fn blocks(self) -> bool {
        let blocking = [Kind::Solid, Kind::SlopeUp, Kind::SlopeDown, Kind::Hazard];
        blocking.into_iter().any(|kind| self.is(kind))
    }

    /// Whether it blocks sight.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.flags & OPAQUE != 0
    }

    /// What entering it costs, seen from above: 1 to 255.
    #[inline]
    pub fn cost(self) -> u8 {
        self.cost
    }

    /// Its character in the text legend. Costs above 9 show as `9`.
    #[inline]
    pub fn symbol(self) -> char {
        match LEGEND.get(self.flags.trailing_zeros() as usize) {
            Some(&(_, symbol)) => symbol,
            None if self.cost > 1 => char::from(b'0' + self.cost.min(9)),
            None => '.',
        }
    }
}
