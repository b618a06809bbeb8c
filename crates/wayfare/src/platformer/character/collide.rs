//! Moves a box through terrain, one axis at a time. Every move is swept, so nothing is tunnelled.

use crate::platformer::{Body, Material, Piece, SKIN, View};
use crate::{Point, Rect};

/// What feet have come down on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub y: f32,
    /// Of the surface where the box touches it, so 0 on a peak.
    pub slope: f32,
    pub piece: Piece,
}

/// How far to look for ground.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// How far below the feet.
    pub drop: f32,
    /// How far the body has just moved sideways, over which a slope may have risen or fallen.
    pub travel: f32,
    /// The steepness of the ground it was walking on. A walker keeps to slopes and lips.
    pub walking: Option<f32>,
    pub one_ways: bool,
    pub ropes: bool,
}

pub(super) struct Collider<'a> {
    pub body: Body,
    pub view: &'a View<'a>,
}

impl Collider<'_> {
    #[inline]
    pub fn is_blocked(&self, feet: Point) -> bool {
        self.view.touches(self.body.at(feet), Material::Solid)
    }

    /// The x of the feet after going `distance` sideways, if a solid stops them short.
    #[inline]
    pub fn wall(&self, feet: Point, distance: f32) -> Option<f32> {
        let (rect, half) = (self.body.at(feet), self.body.width / 2.0);
        let (sign, front) = if distance > 0.0 {
            (1.0, rect.max.x)
        } else {
            (-1.0, rect.min.x)
        };
        let (back, ahead) = (front - sign * 2.0 * SKIN, front + distance);
        let strip = Rect {
            min: Point::new(back.min(ahead), rect.min.y + SKIN),
            max: Point::new(back.max(ahead), rect.max.y - SKIN),
        };
        let (mut room, mut stop) = (distance.abs(), None);
        self.view.pieces(strip, |piece| {
            if matches!(piece.material, Material::Solid)
                && let Some((left, right)) = piece.across(rect.min.y, rect.max.y)
            {
                let face = if distance > 0.0 { left } else { right };
                let gap = (face - front) * sign;
                if (-2.0 * SKIN..room).contains(&gap) {
                    (room, stop) = (gap, Some(face - sign * half));
                }
            }
        });
        stop
    }

    /// Where feet end up that go `distance` sideways and up a slope, or a lip as high as `lip`.
    pub fn mount(&self, feet: Point, distance: f32, lip: f32) -> Option<Point> {
        let rect = self.body.at(Point::new(feet.x + distance, feet.y));
        let (mut top, mut slope, mut steep) = (feet.y, 0.0f32, false);
        self.view.pieces(rect.union(self.body.at(feet)), |piece| {
            if matches!(piece.material, Material::Solid) {
                let walkable = piece.slope().abs() <= self.body.max_slope + SKIN;
                if walkable {
                    slope = slope.max(piece.slope().abs());
                }
                if piece.overlaps(rect) {
                    let y = piece.top_between(rect.min.x, rect.max.x);
                    top = top.min(y);
                    steep |= !walkable && y > piece.bounds().min.y;
                }
            }
        });
        let raised = Point::new(feet.x + distance, top);
        let low_enough = feet.y - top <= lip + slope * distance.abs() + 2.0 * SKIN;
        (top < feet.y && low_enough && !steep && !self.is_blocked(raised)).then_some(raised)
    }

    /// The y of the feet after going `distance` up, if a solid stops them short.
    #[inline]
    pub fn ceiling(&self, feet: Point, distance: f32) -> Option<f32> {
        let rect = self.body.at(feet);
        let strip = Rect {
            min: Point::new(rect.min.x + SKIN, rect.min.y - distance),
            max: Point::new(rect.max.x - SKIN, rect.min.y + SKIN),
        };
        let (mut lowest, mut stop) = (strip.min.y, None);
        self.view.pieces(strip, |piece| {
            if matches!(piece.material, Material::Solid)
                && piece.left < strip.max.x
                && piece.right > strip.min.x
            {
                let y = piece.bottom_between(rect.min.x, rect.max.x);
                let slant = (piece.bottom[1] - piece.bottom[0]).abs()
                    / (piece.right - piece.left).max(SKIN);
                if y > lowest && y <= rect.min.y + SKIN * (2.0 + slant) {
                    (lowest, stop) = (y, Some(y + self.body.height));
                }
            }
        });
        stop
    }

    /// The highest ground within a probe's range.
    #[inline]
    pub fn ground(&self, feet: Point, probe: Probe) -> Option<Ground> {
        let rect = self.body.at(feet);
        let lip = if probe.walking.is_some() {
            self.body.step_height
        } else {
            0.0
        };
        let most = lip + probe.travel * self.body.max_slope + 2.0 * SKIN;
        let strip = Rect {
            min: Point::new(rect.min.x + SKIN, feet.y - most),
            max: Point::new(
                rect.max.x - SKIN,
                feet.y + probe.drop + if probe.walking.is_some() { most } else { SKIN },
            ),
        };
        let mut best: Option<Ground> = None;
        self.view.pieces(strip, |piece| {
            let holds = match piece.material {
                Material::Solid => true,
                Material::OneWay => probe.one_ways,
                Material::Rope => probe.ropes,
                _ => false,
            };
            if !holds || piece.left >= strip.max.x || piece.right <= strip.min.x {
                return;
            }
            let Some(line) = piece.footing() else { return };
            let y = line.top_between(rect.min.x, rect.max.x);
            let steepness = line.slope().abs().min(self.body.max_slope);
            let play = lip + probe.travel * steepness.max(probe.walking.unwrap_or(0.0));
            let below = if probe.walking.is_some() {
                probe.drop.max(play + SKIN)
            } else {
                probe.drop
            };
            // Of two at one height, a floor is better than a rope.
            let better = best.is_none_or(|best| {
                y < best.y || (y == best.y && best.piece.material == Material::Rope)
            });
            if better
                && y >= feet.y - play - SKIN * (2.0 + line.slope().abs())
                && y <= feet.y + below
            {
                let slope = if y > line.bounds().min.y {
                    line.slope()
                } else {
                    0.0
                };
                best = Some(Ground {
                    y,
                    slope,
                    piece: line,
                });
            }
        });
        // Being lifted must not push the head into a ceiling.
        let ground = best?;
        if ground.y >= feet.y || !self.is_blocked(Point::new(feet.x, ground.y)) {
            best
        } else if ground.piece.material == Material::Solid || ground.y >= feet.y - 2.0 * SKIN {
            Some(Ground {
                y: feet.y,
                ..ground
            })
        } else {
            self.solid_ground(feet, probe)
        }
    }

    #[cold]
    fn solid_ground(&self, feet: Point, probe: Probe) -> Option<Ground> {
        self.ground(
            feet,
            Probe {
                one_ways: false,
                ropes: false,
                ..probe
            },
        )
    }

    /// The x of the middle of the nearest ladder that passes through a point.
    pub fn ladder(&self, point: Point) -> Option<f32> {
        let mut nearest: Option<f32> = None;
        self.view.pieces(
            Rect {
                min: point,
                max: point,
            },
            |piece| {
                let middle = (piece.left + piece.right) / 2.0;
                if matches!(piece.material, Material::Ladder)
                    && piece.bounds().contains(point)
                    && nearest.is_none_or(|x| (middle - point.x).abs() < (x - point.x).abs())
                {
                    nearest = Some(middle);
                }
            },
        );
        nearest
    }

    /// The nearest place, within a little, where a body that was put into a solid is free of it.
    pub fn freed(&self, feet: Point) -> Point {
        let rect = self.body.at(feet);
        let mut top = feet.y;
        self.view.pieces(rect, |piece| {
            let is_ground = piece.slope() != 0.0 || feet.y - piece.top[0] < self.view.tile_size();
            if matches!(piece.material, Material::Solid) && piece.overlaps(rect) && is_ground {
                top = top.min(piece.top_between(rect.min.x, rect.max.x));
            }
        });
        if !self.is_blocked(feet) {
            return feet;
        }
        let lifted = Point::new(feet.x, top);
        let nudges = [0.125, 0.5, 1.0]
            .into_iter()
            .flat_map(|by| [(by, 0.0), (-by, 0.0), (0.0, by)]);
        let nudged = nudges.map(|nudge| feet + nudge.into());
        let mut places = (feet.y - top <= 1.0)
            .then_some(lifted)
            .into_iter()
            .chain(nudged)
            .chain([lifted]);
        places
            .find(|&place| !self.is_blocked(place))
            .unwrap_or(feet)
    }
}
