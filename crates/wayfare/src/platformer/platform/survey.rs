//! Finds the platforms: every line that feet can rest on, less where the body would not fit.

use super::{End, Platform, PlatformKind};
use crate::platformer::gait::Gait;
use crate::platformer::profile::Profile;
use crate::platformer::terrain::{grown, where_negative};
use crate::platformer::{Body, Edge, Material, Mover, MoverId, Piece, SKIN, Terrain, Tile};
use crate::{Cell, Point, Rect};

/// How far feet can be off a flat platform: other engines leave a gap, or let a body sink in.
const PLAY: f32 = 1.0;

/// A straight run of places for the feet.
#[derive(Clone, Copy)]
struct Segment {
    from: Point,
    to: Point,
    ends: [End; 2],
    material: Material,
}

impl Segment {
    fn y_at(&self, x: f32) -> f32 {
        if self.from.y == self.to.y {
            return self.from.y;
        }
        self.from.y + (self.to.y - self.from.y) * (x - self.from.x) / (self.to.x - self.from.x)
    }
}

/// A range to take out of a run, and what then ends it.
type Cut = (f32, f32, End);

pub(super) fn survey(terrain: &Terrain, profile: &Profile) -> Vec<Platform> {
    let body = profile.body;
    let (footings, ladders) = gather(terrain, profile);
    let mut segments = Vec::new();
    let mut cuts = Vec::new();
    for segment in footings.iter().flat_map(|footing| widen(footing, body)) {
        cuts.clear();
        let swept = body.at(segment.from).union(body.at(segment.to));
        terrain.pieces(grown(swept, SKIN), |piece| {
            cut_segment(&segment, piece, body, &mut cuts)
        });
        segments.extend(remains((segment.from.x, segment.to.x), &mut cuts).map(
            |(left, right, ends)| Segment {
                from: Point::new(left, segment.y_at(left)),
                to: Point::new(right, segment.y_at(right)),
                ends,
                ..segment
            },
        ));
    }
    let mut platforms = chain(segments, body);
    platforms.extend(
        ladders
            .iter()
            .flat_map(|&ladder| fit_ladder(terrain, ladder, body)),
    );
    platforms.extend(
        terrain
            .movers()
            .filter_map(|(id, mover)| fit_mover(terrain, id, mover, body)),
    );
    platforms
}

/// The lines that can be stood on and the boxes of the ladders, with neighbours joined up.
fn gather(terrain: &Terrain, profile: &Profile) -> (Vec<Piece>, Vec<Rect>) {
    let (mut footings, mut ladders) = (Vec::<Piece>::new(), Vec::new());
    let mut note = |piece: &Piece| match piece.material {
        Material::Ladder if profile.ladder != Gait::NONE => ladders.push(piece.bounds()),
        Material::Rope if profile.rope == Gait::NONE => {}
        _ => match (piece.footing(), footings.last_mut()) {
            (Some(next), Some(last))
                if (next.left, next.top, next.material)
                    == (last.right, last.top, last.material)
                    && next.slope() == 0.0 =>
            {
                last.right = next.right;
            }
            (next, _) => footings.extend(next),
        },
    };
    for y in 0..terrain.height() as i32 {
        for x in 0..terrain.width() as i32 {
            let tile = terrain.tile((x, y));
            if tile != Tile::EMPTY
                && !(tile == Tile::SOLID && terrain.tile((x, y - 1)) == Tile::SOLID)
            {
                terrain.tile_pieces(Cell::new(x, y), &mut note);
            }
        }
    }
    terrain
        .shapes()
        .flat_map(|(_, pieces)| pieces)
        .for_each(&mut note);
    if terrain.edges().bottom == Edge::Wall {
        let Point { x, y } = terrain.bounds().max;
        note(&Piece::of_rect(Rect::new(0.0, y, x, 0.0), Material::Solid));
    }

    ladders.sort_by(|a, b| (a.min.x.total_cmp(&b.min.x)).then(a.min.y.total_cmp(&b.min.y)));
    ladders.dedup_by(|next, last| {
        let joins =
            (next.min.x, next.max.x) == (last.min.x, last.max.x) && next.min.y <= last.max.y + SKIN;
        if joins {
            *last = last.union(*next);
        }
        joins
    });
    (footings, ladders)
}

/// Where the feet of a box can be while it rests on a line: on a slope it rests on its uphill
/// corner, and then on the peak.
fn widen(line: &Piece, body: Body) -> impl Iterator<Item = Segment> + use<> {
    let (half, overhang) = (body.width / 2.0, body.width / 2.0 - 2.0 * SKIN);
    let ([left_y, right_y], material) = (line.top, line.material);
    let segment = |from: (f32, f32), to: (f32, f32)| Segment {
        from: from.into(),
        to: to.into(),
        ends: [End::Drop; 2],
        material,
    };
    let level =
        |left: f32, right: f32, y: f32| segment((left - overhang, y), (right + overhang, y));
    let (flat, sloped) = if left_y == right_y {
        (level(line.left, line.right, left_y), None)
    } else {
        let (peak, y, shift) = if right_y < left_y {
            (line.right, right_y, -half)
        } else {
            (line.left, left_y, half)
        };
        let sloped = segment((line.left + shift, left_y), (line.right + shift, right_y));
        (
            level(peak, peak, y),
            (line.slope().abs() <= body.max_slope + SKIN).then_some(sloped),
        )
    };
    [flat].into_iter().chain(sloped)
}

/// How a piece ends a platform that runs into it, and how much room it is given.
fn obstacle(piece: &Piece) -> Option<(End, f32)> {
    match piece.material {
        Material::Solid => Some((End::Wall, -SKIN / 2.0)),
        Material::Hazard
        | Material::Spring { .. }
        | Material::Door {
            automatic: true, ..
        } => Some((End::Danger, SKIN)),
        _ => None,
    }
}

fn cut_segment(segment: &Segment, piece: &Piece, body: Body, cuts: &mut Vec<Cut>) {
    let half = body.width / 2.0;
    let is_rope = segment.material == Material::Rope;
    let (end, room) = obstacle(piece).unwrap_or((End::Drop, -SKIN / 2.0));
    // A walker steps up onto a one-way platform that is low enough, and a floor beats a rope.
    let lifts =
        piece.material == Material::OneWay || (is_rope && piece.material == Material::Solid);
    if end == End::Drop && !lifts {
        return;
    }
    let (first, last) = (
        (piece.left - half - room).max(segment.from.x),
        (piece.right + half + room).min(segment.to.x),
    );
    if first > last {
        return;
    }
    // Between these, the heights of the piece over the box change steadily.
    let mut kinks = [
        first,
        (piece.left + half).clamp(first, last),
        (piece.right - half).clamp(first, last),
        last,
    ];
    kinks.sort_by(f32::total_cmp);
    for pair in kinks.windows(2) {
        let (range, xs) = ((pair[0], pair[1]), [pair[0], pair[1]]);
        let sunk = xs.map(|x| segment.y_at(x) - piece.top_between(x - half, x + half));
        let mut cut = |a: [f32; 2], b: [f32; 2], end| {
            if let Some((a, b)) = where_negative(range, a).zip(where_negative(range, b))
                && a.0.max(b.0) < a.1.min(b.1)
            {
                cuts.push((a.0.max(b.0), a.1.min(b.1), end));
            }
        };
        if end != End::Drop {
            let clear = xs.map(|x| {
                segment.y_at(x) - body.height + SKIN - piece.bottom_between(x - half, x + half)
            });
            cut(sunk.map(|depth| SKIN - depth), clear, end);
        }
        if lifts {
            let least = if is_rope { -SKIN } else { SKIN };
            cut(
                sunk.map(|depth| least - depth),
                sunk.map(|depth| depth - body.step_height - SKIN),
                End::Drop,
            );
        }
    }
}

/// What is left of a range after cuts, with the ends of each part.
fn remains(
    (first, last): (f32, f32),
    cuts: &mut Vec<Cut>,
) -> impl Iterator<Item = (f32, f32, [End; 2])> {
    cuts.retain(|cut| cut.0 < last);
    cuts.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.2 as u8).cmp(&(b.2 as u8))));
    cuts.push((last, f32::INFINITY, End::Drop));
    let mut open = (first, End::Drop);
    cuts.iter().filter_map(move |&(from, to, end)| {
        let part = (from > open.0).then_some((open.0, from, [open.1, end]));
        if to > open.0 {
            open = (to, end);
        }
        part
    })
}

/// Joins segments that can be walked from one to the next.
fn chain(mut segments: Vec<Segment>, body: Body) -> Vec<Platform> {
    let order = |a: Point, b: Point| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    segments.sort_by(|a, b| order(a.from, b.from).then(order(b.to, a.to)));
    let (mut chains, mut open) = (Vec::<Vec<Segment>>::new(), Vec::<usize>::new());
    let is_rope = |segment: &Segment| segment.material == Material::Rope;
    let close = SKIN * (2.0 + 4.0 * body.max_slope);
    for segment in segments {
        let last = |index: usize| chains[index][chains[index].len() - 1];
        open.retain(|&index| last(index).to.x >= segment.from.x - 3.0 * SKIN);
        let meets = |index: &usize| {
            let last = last(*index);
            let x = last.to.x.min(segment.to.x).max(segment.from.x);
            let lip = if last.to.x - segment.from.x <= 4.0 * SKIN {
                body.step_height
            } else {
                0.0
            };
            is_rope(&last) == is_rope(&segment)
                && (last.y_at(x.min(last.to.x)) - segment.y_at(x)).abs() <= lip + close
        };
        match open.iter().copied().find(meets) {
            Some(index) if segment.to.x > last(index).to.x => chains[index].push(segment),
            Some(index) if segment.material == Material::OneWay => {
                chains[index][0].material = Material::OneWay
            }
            Some(_) => {}
            None => {
                open.push(chains.len());
                chains.push(vec![segment]);
            }
        }
    }
    chains
        .iter()
        .filter_map(|chain| join(chain, body))
        .collect()
}

fn join(chain: &[Segment], body: Body) -> Option<Platform> {
    let (first, last) = (chain.first()?, chain.last()?);
    let ends = [first.ends[0], last.ends[1]];
    if last.to.x - first.from.x < 8.0 * SKIN && ends != [End::Wall; 2] {
        return None;
    }
    let mut points = vec![first.from];
    let mut play = PLAY;
    for segment in chain {
        let before = points[points.len() - 1];
        let x = segment.from.x.max(before.x);
        let start = Point::new(x, segment.y_at(x));
        // Some controllers stand on a slope with the middle of their feet, and so lower.
        let slope =
            (segment.to.y - segment.from.y).abs() / (segment.to.x - segment.from.x).max(SKIN);
        play = play
            .max(PLAY + (start.y - before.y).abs())
            .max(PLAY + slope * body.width / 2.0);
        for point in [start, segment.to] {
            match points[..] {
                [.., a, b] if a.y == b.y && b.y == point.y => *points.last_mut()? = point,
                [.., b] if b == point => {}
                _ => points.push(point),
            }
        }
    }
    let kind = if first.material == Material::Rope {
        PlatformKind::Rope
    } else {
        PlatformKind::Floor
    };
    let is_thin = chain
        .iter()
        .any(|segment| segment.material != Material::Solid);
    (points.len() > 1).then(|| Platform::new(kind, points, ends, is_thin, play))
}

fn fit_ladder(terrain: &Terrain, ladder: Rect, body: Body) -> Vec<Platform> {
    let half = body.width / 2.0;
    let parts_at = |x: f32| {
        let (top, bottom) = (
            Point::new(x, ladder.min.y + SKIN),
            Point::new(x, ladder.max.y - SKIN),
        );
        let mut cuts = Vec::new();
        terrain.pieces(body.at(top).union(body.at(bottom)), |piece| {
            if obstacle(piece).is_some()
                && piece.left < x + half - SKIN
                && piece.right > x - half + SKIN
            {
                let lowest = piece.bottom_between(x - half, x + half);
                cuts.push((
                    piece.top_between(x - half, x + half) - SKIN,
                    lowest + body.height,
                    End::Drop,
                ));
            }
        });
        let line = |(from, to, ends)| {
            let points = vec![Point::new(x, from), Point::new(x, to)];
            Platform::new(
                PlatformKind::Ladder,
                points,
                ends,
                true,
                ladder.width() / 2.0 + (x - ladder.centre().x).abs(),
            )
        };
        remains((top.y, bottom.y), &mut cuts)
            .filter(|part| part.1 - part.0 > 1.0)
            .map(line)
            .collect::<Vec<_>>()
    };
    // A body wider than the ladder may fit only when flush with one of its sides.
    let middle = parts_at(ladder.centre().x);
    let flush = [ladder.min.x + half, ladder.max.x - half]
        .into_iter()
        .filter(|x| body.width > ladder.width() && (ladder.min.x..ladder.max.x).contains(x));
    let length = |parts: &[Platform]| parts.iter().map(|part| part.bounds.height()).sum::<f32>();
    flush.map(parts_at).fold(middle, |best, parts| {
        if length(&parts) > length(&best) {
            parts
        } else {
            best
        }
    })
}

/// The longest part of a moving platform on which a rider meets nothing all the way round.
fn fit_mover(terrain: &Terrain, id: MoverId, mover: &Mover, body: Body) -> Option<Platform> {
    // Its overhangs are left out, as they may lie over a floor that it comes alongside.
    let Rect { min, max } = mover.rect_at(0.0);
    let top = Segment {
        from: min,
        to: Point::new(max.x, min.y),
        ends: [End::Drop; 2],
        material: Material::OneWay,
    };
    let mut cuts = Vec::new();
    for time in mover.times_every(body.width.min(body.height) / 4.0) {
        let offset = mover.offset_at(f64::from(time));
        let segment = Segment {
            from: top.from + offset,
            to: top.to + offset,
            ..top
        };
        let known = cuts.len();
        terrain.pieces(body.at(segment.from).union(body.at(segment.to)), |piece| {
            if obstacle(piece).is_some() {
                cut_segment(&segment, piece, body, &mut cuts);
            }
        });
        for cut in &mut cuts[known..] {
            *cut = (
                cut.0 - offset.x - SKIN,
                cut.1 - offset.x + SKIN,
                End::Danger,
            );
        }
    }
    let (left, right, ends) = remains((top.from.x, top.to.x), &mut cuts)
        .max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))?;
    let points = vec![Point::new(left, top.from.y), Point::new(right, top.from.y)];
    Some(Platform {
        overhang: body.width / 2.0,
        ..Platform::new(PlatformKind::Moving(id), points, ends, true, 2.0 * PLAY)
    })
}
