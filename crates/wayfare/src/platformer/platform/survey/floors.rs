//! Floors and ropes.

use super::segment::{Segment, cut_segment, remains};
use super::{PLAY, rank};
use crate::Point;
use crate::platformer::platform::{End, Platform, PlatformKind};
use crate::platformer::terrain::grown;
use crate::platformer::{Body, Material, Piece, SKIN, Terrain};

/// The platforms that some lines to stand on make, whatever their order.
pub(super) fn floors(mut lines: Vec<Piece>, terrain: &Terrain, body: Body) -> Vec<Platform> {
    tiny_sort::stable::sort_by(&mut lines, |a, b| {
        (a.top[0].total_cmp(&b.top[0]))
            .then(a.top[1].total_cmp(&b.top[1]))
            .then(rank(a).cmp(&rank(b)))
            .then(a.left.total_cmp(&b.left))
            .then(a.right.total_cmp(&b.right))
    });
    lines.dedup();
    lines.dedup_by(|next, last| {
        let joins = (next.left, next.top, next.material) == (last.right, last.top, last.material)
            && next.slope() == 0.0;
        if joins {
            last.right = next.right;
        }
        joins
    });
    let (mut segments, mut cuts) = (Vec::new(), Vec::new());
    for segment in lines.iter().flat_map(|line| widen(line, body)) {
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
    chain(segments, body)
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

/// Joins segments that can be walked from one to the next.
fn chain(mut segments: Vec<Segment>, body: Body) -> Vec<Platform> {
    let order = |a: Point, b: Point| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    tiny_sort::stable::sort_by(&mut segments, |a, b| {
        order(a.from, b.from).then(order(b.to, a.to))
    });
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
