//! The places where a body can stay put: the nodes of the graph.

mod index;
mod survey;
mod update;

use std::cmp::Ordering;

pub(crate) use index::{PlatformKey, Platforms};
pub(crate) use update::Update;

use super::fingerprint::Fingerprint;
use super::gait::Gait;
use super::profile::Profile;
use super::terrain::around;
use super::{Buttons, Contact, Mover, MoverId, Observed, Terrain};
use crate::{Point, Rect};

/// A platform's place in [`JumpGraph::platforms`](super::JumpGraph::platforms). An edit renumbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PlatformId(pub(crate) u32);

impl PlatformId {
    /// The place in the list.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a platform is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlatformKind {
    /// Ground, slopes and one-way platforms that can be walked from end to end.
    Floor,
    /// A ladder.
    Ladder,
    /// A rope.
    Rope,
    /// The top of a moving platform.
    Moving(MoverId),
}

/// What a body meets that goes on past the end of a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Wall,
    Drop,
    /// A hazard, a spring or a door that needs only a touch.
    Danger,
}

/// A stretch where the whole body fits and can stay put, given as the line of its feet.
///
/// The line of a floor runs past each ledge by half the body's width, and stops as far short of
/// each wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub(crate) kind: PlatformKind,
    points: Vec<Point>,
    pub(crate) ends: [End; 2],
    /// Whether some of it can be passed through.
    pub(crate) is_thin: bool,
    pub(crate) bounds: Rect,
    /// How far off the line feet can be and still be on it.
    play: f32,
    /// How far past the ends they can be.
    overhang: f32,
}

impl Platform {
    fn new(
        kind: PlatformKind,
        points: Vec<Point>,
        ends: [End; 2],
        is_thin: bool,
        play: f32,
    ) -> Self {
        let bounds = around(&points);
        Self {
            kind,
            points,
            ends,
            is_thin,
            bounds,
            play,
            overhang: 1.0,
        }
    }

    /// What it is.
    pub fn kind(&self) -> PlatformKind {
        self.kind
    }

    /// The line of the feet, from left to right or from top to bottom. A moving platform's is
    /// where it is at time 0.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The point on the line that lies a `share`, from 0 to 1, of the way along.
    pub fn point_at(&self, share: f32) -> Point {
        let (first, last) = self.range();
        self.at(first + (last - first) * share)
    }

    #[inline]
    pub(crate) fn is_ladder(&self) -> bool {
        matches!(self.kind, PlatformKind::Ladder)
    }

    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        matches!(self.kind, PlatformKind::Moving(_))
    }

    /// The coordinate that places are counted by: y on a ladder, and x elsewhere.
    #[inline]
    pub(crate) fn along(&self, point: Point) -> f32 {
        if self.is_ladder() { point.y } else { point.x }
    }

    #[inline]
    pub(crate) fn range(&self) -> (f32, f32) {
        (self.along(self.bounds.min), self.along(self.bounds.max))
    }

    /// The range less a margin at each end that is not a wall. If none is left, the safest place.
    pub(crate) fn inset(&self, margin: f32) -> (f32, f32) {
        let (first, last) = self.range();
        let [before, after] = self
            .ends
            .map(|end| if end == End::Wall { 0.0 } else { margin });
        if first + before <= last - after {
            return (first + before, last - after);
        }
        let safest = first + (last - first) * before / (before + after);
        (safest, safest)
    }

    /// Whether a body that tries to be between two places stays on, or is held on by a wall.
    #[inline]
    pub(crate) fn keeps(&self, from: f32, to: f32) -> bool {
        let (first, last) = self.range();
        (from >= first || self.ends[0] == End::Wall) && (to <= last || self.ends[1] == End::Wall)
    }

    /// The point of the line nearest to a place along it.
    #[inline]
    pub(crate) fn at(&self, along: f32) -> Point {
        let Rect { min, max } = self.bounds;
        if self.is_ladder() {
            return Point::new(min.x, along.max(min.y).min(max.y));
        }
        let x = along.max(min.x).min(max.x);
        if min.y == max.y {
            return Point::new(x, min.y);
        }
        let next = self
            .points
            .partition_point(|point| point.x < x)
            .clamp(1, self.points.len() - 1);
        let (a, b) = (self.points[next - 1], self.points[next]);
        Point::new(
            x,
            if b.x > a.x {
                a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)
            } else {
                a.y.min(b.y)
            },
        )
    }

    /// The point of the line that is straight above or below a point, or level with it on a ladder.
    #[inline]
    pub(crate) fn abreast(&self, point: Point) -> Point {
        self.at(self.along(point))
    }

    /// The place along it that is nearest to a point, and how far that is.
    pub(crate) fn nearest(&self, point: Point) -> (f32, f32) {
        let closest = |pair: &[Point]| {
            let (line, offset) = (pair[1] - pair[0], point - pair[0]);
            let share = (line.x * offset.x + line.y * offset.y)
                / (line.x * line.x + line.y * line.y).max(1e-6);
            let closest = pair[0].lerp(pair[1], share.clamp(0.0, 1.0));
            (self.along(closest), closest.distance(point))
        };
        self.points
            .windows(2)
            .map(closest)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
    }

    #[inline]
    pub(crate) fn mover<'a>(&self, terrain: &'a Terrain) -> Option<&'a Mover> {
        match self.kind {
            PlatformKind::Moving(id) => terrain.mover(id),
            _ => None,
        }
    }

    /// How far a moving platform is from where its points say.
    #[inline]
    pub(crate) fn offset(&self, terrain: &Terrain, time: f64) -> Point {
        (self.mover(terrain)).map_or(Point::ZERO, |mover| mover.offset_at(time))
    }

    #[inline]
    pub(crate) fn contact(&self) -> Contact {
        match self.kind {
            PlatformKind::Ladder => Contact::Ladder,
            PlatformKind::Rope => Contact::Rope,
            _ => Contact::Floor,
        }
    }

    #[inline]
    pub(crate) fn gait<'a>(&self, profile: &'a Profile) -> &'a Gait {
        profile.sideways(self.contact())
    }

    /// The buttons that push along it, for a sign.
    #[inline]
    pub(crate) fn push(&self, sign: f32) -> Buttons {
        if self.is_ladder() {
            Buttons::UP.when(sign < 0.0) | Buttons::DOWN.when(sign > 0.0)
        } else {
            Buttons::toward(sign)
        }
    }

    /// The place along it of feet that are on the line, whatever they are in touch with.
    #[inline]
    pub(crate) fn place_of(&self, terrain: &Terrain, seen: &Observed) -> Option<f32> {
        let feet = seen.position - self.offset(terrain, seen.time);
        let off = feet - self.abreast(feet);
        let (lengthways, sideways) = if self.is_ladder() {
            (off.y, off.x)
        } else {
            (off.x, off.y)
        };
        // Past an end there may be a step down, which is other ground.
        let play = if lengthways == 0.0 || self.is_ladder() || self.is_moving() {
            self.play
        } else {
            self.play.min(1.5)
        };
        (lengthways.abs() <= self.overhang && sideways.abs() <= play).then(|| self.along(feet))
    }

    /// The place along it of a character that it holds up.
    #[inline]
    pub(crate) fn holding(&self, terrain: &Terrain, seen: &Observed) -> Option<f32> {
        if seen.contact == self.contact() {
            self.place_of(terrain, seen)
        } else {
            None
        }
    }

    /// The part between two places. Where it is cut short, a body that went on would not be helped.
    pub(crate) fn clipped(&self, (left, right): (f32, f32)) -> Self {
        if self.is_moving() {
            return self.clone();
        }
        let (first, last) = self.range();
        let start = (self.points).partition_point(|&point| self.along(point) <= left.max(first));
        let inner = self.points[start..].iter().copied();
        let inner = inner.take_while(|&point| self.along(point) < right.min(last));
        let points = [self.at(left)]
            .into_iter()
            .chain(inner)
            .chain([self.at(right)])
            .collect();
        let ends = [(0, left <= first), (1, right >= last)]
            .map(|(side, is_real)| if is_real { self.ends[side] } else { End::Drop });
        Self::new(self.kind, points, ends, self.is_thin, self.play)
    }

    /// A moving platform as if it stood still at an offset.
    pub(crate) fn shifted(&self, offset: Point) -> Self {
        let points = self.points.iter().map(|&point| point + offset).collect();
        Self::new(self.kind, points, self.ends, self.is_thin, self.play)
    }

    /// The order of a graph's list: floors and ropes, ladders, and then moving platforms.
    fn order(&self, other: &Self) -> Ordering {
        let group = |platform: &Self| match platform.kind {
            PlatformKind::Moving(id) => (Some(id), false),
            _ => (None, platform.is_ladder()),
        };
        let (start, other_start) = (self.points[0], other.points[0]);
        (group(self).cmp(&group(other)))
            .then(start.x.total_cmp(&other_start.x))
            .then(start.y.total_cmp(&other_start.y))
            .then_with(|| self.fingerprint().cmp(&other.fingerprint()))
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let traits = [
            self.contact() as u8,
            self.is_moving().into(),
            self.ends[0] as u8,
            self.ends[1] as u8,
            self.is_thin.into(),
            0,
            0,
            0,
        ];
        let start = Fingerprint::default()
            .with(u64::from_le_bytes(traits))
            .with_pair(self.play, 0.0);
        self.points
            .iter()
            .fold(start, |print, &point| print.with_point(point))
    }
}
