use super::TerrainError;
use super::shapes::check_points;
use crate::{Point, Rect};

/// A platform that goes round a track for ever. It carries what stands on it, and like a one-way
/// platform it can be jumped up through and dropped down through.
///
/// ```
/// use wayfare::{Point, Rect, platformer::Mover};
///
/// // To and fro over 96 px, at 48 px a second.
/// let ferry = Mover::new(Rect::new(32.0, 80.0, 32.0, 8.0), &[Point::new(96.0, 0.0)], 48.0)?;
/// assert_eq!(ferry.period(), 4.0);
/// assert_eq!(ferry.rect_at(1.0).min.x, 80.0);
/// # Ok::<(), wayfare::platformer::TerrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mover {
    rect: Rect,
    offsets: Vec<Point>,
    speed: f32,
    pause: f32,
    /// Offsets from `rect`, each with the time of getting there. The first and last are zero.
    stops: Vec<(f32, Point)>,
    swept: Rect,
}

impl Mover {
    /// A platform that fills `rect` at time 0, visits each of the `offsets` from there in turn at
    /// `speed` pixels a second, and comes back.
    pub fn new(rect: Rect, offsets: &[Point], speed: f32) -> Result<Self, TerrainError> {
        check_points(&[rect.min, rect.max], 2)?;
        check_points(offsets, 1)?;
        let mut stops = vec![(0.0, Point::ZERO)];
        let mut swept = rect;
        for &offset in offsets.iter().chain([&Point::ZERO]) {
            let (time, last) = stops[stops.len() - 1];
            if offset != last {
                stops.push((time + last.distance(offset) / speed, offset));
                swept = swept.union(shifted(rect, offset));
            }
        }
        let mover = Self {
            rect,
            offsets: offsets.to_vec(),
            speed,
            pause: 0.0,
            stops,
            swept,
        };
        if rect.width() > 0.0 && mover.period() > 0.0 && mover.period().is_finite() {
            Ok(mover)
        } else {
            Err(TerrainError::Track)
        }
    }

    /// The same, but resting for some seconds on getting to each offset and back to the start.
    #[must_use]
    pub fn with_pause(mut self, seconds: f32) -> Self {
        if seconds > 0.0 && seconds.is_finite() {
            self = Self::new(self.rect, &self.offsets, self.speed).unwrap_or(self);
            self.pause = seconds;
            let later = |(index, &(time, offset)): (usize, &(f32, Point))| {
                [index, index + 1].map(|pauses| (time + pauses as f32 * seconds, offset))
            };
            let rest = self.stops[1..].iter().enumerate().flat_map(later);
            self.stops = [self.stops[0]].into_iter().chain(rest).collect();
        }
        self
    }

    /// The offsets that it visits.
    pub fn offsets(&self) -> impl Iterator<Item = Point> {
        self.offsets.iter().copied()
    }

    /// Pixels a second.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The seconds that it rests at each stop.
    pub fn pause(&self) -> f32 {
        self.pause
    }

    /// The seconds that one round takes.
    pub fn period(&self) -> f32 {
        self.stops[self.stops.len() - 1].0
    }

    /// How far it is from its starting place at a time.
    pub fn offset_at(&self, time: f64) -> Point {
        let phase = time.rem_euclid(f64::from(self.period())) as f32;
        let next = self
            .stops
            .partition_point(|stop| stop.0 <= phase)
            .clamp(1, self.stops.len() - 1);
        let ((start, from), (end, to)) = (self.stops[next - 1], self.stops[next]);
        from.lerp(to, (phase - start) / (end - start).max(f32::MIN_POSITIVE))
    }

    /// Where it is at a time.
    pub fn rect_at(&self, time: f64) -> Rect {
        shifted(self.rect, self.offset_at(time))
    }

    /// Times through one round: at each stop, and about `spacing` pixels apart in between.
    pub(crate) fn times_every(&self, spacing: f32) -> impl Iterator<Item = f32> {
        self.stops.windows(2).flat_map(move |pair| {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            let count = (from.distance(to) / spacing).ceil().clamp(1.0, 4096.0);
            (0..count as u32).map(move |index| start + (end - start) * index as f32 / count)
        })
    }

    /// The box round everywhere that it goes.
    pub fn swept(&self) -> Rect {
        self.swept
    }
}

fn shifted(rect: Rect, offset: Point) -> Rect {
    Rect {
        min: rect.min + offset,
        max: rect.max + offset,
    }
}
