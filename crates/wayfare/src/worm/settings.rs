use super::WormError;
use crate::Point;

/// A worm's size and habits. The default is the classic wandering worm.
///
/// ```
/// use wayfare::worm::Settings;
///
/// // A long, smooth eel.
/// let eel = Settings { length: 120, dot_size: 4.0, bearings: 32, turns: vec![-1, 0, 1], ..Settings::default() };
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Settings {
    /// The most dots, the head included: 40. It starts as one, and grows as it travels.
    pub length: u32,
    /// Pixels across a dot: 12, and from 0.25 to 4,096. Also the spacing of the dots, and the
    /// distance from one turn to the next.
    pub dot_size: f32,
    /// The number of ways that it can face, clockwise from north: 8, and from 2 to 360.
    pub bearings: u32,
    /// Changes of bearing, of which it draws one at each turn: `0 0 0 1 1 2 -1 -1 -2`. The largest
    /// is also the sharpest that it turns toward a goal.
    pub turns: Vec<i32>,
    /// Changes of bearing to try in order if that way is blocked: `-2 2 -4`. After them it tries
    /// every other bearing, gentlest first.
    pub escapes: Vec<i32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            length: 40,
            dot_size: 12.0,
            bearings: 8,
            turns: vec![0, 0, 0, 1, 1, 2, -1, -1, -2],
            escapes: vec![-2, 2, -4],
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), WormError> {
        let within_a_circle = |turns: &[i32]| turns.iter().all(|turn| turn.unsigned_abs() <= 360);
        let checks = [
            ("length", "at least 1", self.length > 0),
            (
                "dot_size",
                "from 0.25 to 4096 pixels",
                (0.25..=4096.0).contains(&self.dot_size),
            ),
            (
                "bearings",
                "from 2 to 360",
                (2..=360).contains(&self.bearings),
            ),
            (
                "turns",
                "one or more numbers from -360 to 360",
                !self.turns.is_empty() && within_a_circle(&self.turns),
            ),
            (
                "escapes",
                "numbers from -360 to 360",
                within_a_circle(&self.escapes),
            ),
        ];
        match checks.into_iter().find(|&(_, _, sound)| !sound) {
            Some((name, range, _)) => Err(WormError::Setting { name, range }),
            None => Ok(()),
        }
    }

    /// A bearing after a turn.
    pub(super) fn turned(&self, bearing: u32, turn: i32) -> u32 {
        (bearing as i32 + turn).rem_euclid(self.bearings as i32) as u32
    }

    /// The bearing nearest to an offset's direction.
    pub(super) fn bearing_of(&self, offset: Point) -> u32 {
        let share = libm::atan2f(offset.x, -offset.y) / std::f32::consts::TAU;
        self.turned(0, (share * self.bearings as f32).round() as i32)
    }

    /// For each bearing, its direction as an offset of length 1.
    pub(super) fn headings(&self) -> Vec<Point> {
        // The axes must be exact, or a worm that runs along a wall would drift into it.
        let tidy = |value: f64| {
            if value.abs() < 1e-9 {
                0.0
            } else {
                value as f32
            }
        };
        let heading = |bearing| {
            let angle = f64::from(bearing) / f64::from(self.bearings) * std::f64::consts::TAU;
            Point::new(tidy(libm::sin(angle)), tidy(-libm::cos(angle)))
        };
        (0..self.bearings).map(heading).collect()
    }
}
