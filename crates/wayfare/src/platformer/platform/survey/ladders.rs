//! Ladders.

use super::segment::{obstacle, remains};
use crate::platformer::platform::{End, Platform, PlatformKind};
use crate::platformer::{Body, Piece, SKIN, Terrain};
use crate::{Point, Rect};

/// The platforms that some pieces of ladder make, whatever their order.
pub(super) fn ladders(pieces: &[Piece], terrain: &Terrain, body: Body) -> Vec<Platform> {
    let mut ladders: Vec<_> = pieces.iter().map(Piece::bounds).collect();
    tiny_sort::stable::sort_by(&mut ladders, |a, b| {
        (a.min.x.total_cmp(&b.min.x))
            .then(a.max.x.total_cmp(&b.max.x))
            .then(a.min.y.total_cmp(&b.min.y))
    });
    ladders.dedup_by(|next, last| {
        let joins =
            (next.min.x, next.max.x) == (last.min.x, last.max.x) && next.min.y <= last.max.y + SKIN;
        if joins {
            *last = last.union(*next);
        }
        joins
    });
    let fitted = |ladder| fit_ladder(terrain, ladder, body);
    ladders.into_iter().flat_map(fitted).collect()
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
