//! The saved forms of arenas and worms.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::bounds::Bounds;
use super::trail::Trail;
use super::{Arena, Dot, ObstacleId, Settings, Worm};
use crate::saved::Version;
use crate::{Point, Random, Rect};

/// Further than this many pixels, distances would be too coarse to space dots by.
const MAX_TRAVELLED: f64 = 1e14;

#[derive(Serialize, Deserialize)]
struct SavedArena {
    version: Version<1>,
    bounds: Bounds,
    obstacles: Vec<(ObstacleId, Rect)>,
    next_id: u32,
}

impl Serialize for Arena {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (bounds, obstacles, next_id) = (self.bounds, self.obstacles.clone(), self.next_id);
        SavedArena {
            version: Version,
            bounds,
            obstacles,
            next_id,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Arena {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedArena {
            bounds,
            obstacles,
            next_id,
            ..
        } = SavedArena::deserialize(deserializer)?;
        let ids = obstacles.iter().map(|(id, _)| id.0).chain([next_id]);
        if !ids.is_sorted_by(|one, next| one < next) {
            return Err(de::Error::custom(
                "the obstacles' ids must rise, and stay under `next_id`",
            ));
        }
        let mut arena =
            Self::new(bounds.size.x, bounds.size.y, bounds.edges).map_err(de::Error::custom)?;
        for (id, rect) in obstacles {
            arena.next_id = id.0;
            arena.add_obstacle(rect).map_err(de::Error::custom)?;
        }
        arena.next_id = next_id;
        Ok(arena)
    }
}

#[derive(Serialize, Deserialize)]
struct SavedWorm {
    version: Version<1>,
    settings: Settings,
    bounds: Bounds,
    random: Random,
    trail: Trail,
    bearing: u32,
    stride: f32,
    #[serde(rename = "target")]
    goal: Option<Point>,
}

impl Serialize for Worm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            settings,
            bounds,
            random,
            trail,
            bearing,
            stride,
            goal,
            headings: _,
        } = self.clone();
        SavedWorm {
            version: Version,
            settings,
            bounds,
            random,
            trail,
            bearing,
            stride,
            goal,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Worm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedWorm {
            settings,
            bounds,
            random,
            trail,
            bearing,
            stride,
            goal,
            ..
        } = SavedWorm::deserialize(deserializer)?;
        settings.check().map_err(de::Error::custom)?;
        Bounds::new(bounds.size, bounds.edges).map_err(de::Error::custom)?;
        if bearing >= settings.bearings
            || !(0.0..=settings.dot_size).contains(&stride)
            || !goal.is_none_or(Point::is_finite)
        {
            return Err(de::Error::custom(
                "the worm's bearing, stride or goal is out of range",
            ));
        }
        if !is_sound(&trail, bounds) {
            return Err(de::Error::custom(
                "the worm's trail is empty, out of order or outside its arena",
            ));
        }
        let headings = settings.headings();
        Ok(Self {
            settings,
            bounds,
            random,
            trail,
            bearing,
            stride,
            goal,
            headings,
        })
    }
}

fn is_sound(trail: &Trail, bounds: Bounds) -> bool {
    let field = Rect {
        min: Point::ZERO,
        max: bounds.size,
    };
    let is_dot = |dot: Dot| field.contains(dot.centre) && (dot.heading.length() - 1.0).abs() < 1e-3;
    let distances = trail.legs.iter().map(|leg| leg.from);
    trail
        .legs
        .front()
        .is_some_and(|first| [0.0, first.from, trail.before, trail.travelled].is_sorted())
        && distances
            .chain([trail.travelled, MAX_TRAVELLED])
            .is_sorted()
        && trail
            .legs
            .iter()
            .map(|leg| leg.start)
            .chain([trail.head])
            .all(is_dot)
}
