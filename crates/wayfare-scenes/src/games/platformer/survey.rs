//! Shows where a platform leads, and the walker's route.

use wayfare::Point;
use wayfare::platformer::{JumpGraph, Link, LinkId, PlatformId};

use crate::{Colour, Picture, palette};

/// Lights up a platform and those that it leads to, with the quickest link to each. Gives how many.
pub(super) fn light_up(picture: &mut Picture, graph: &JumpGraph, id: PlatformId) -> usize {
    let mut links: Vec<&Link> = graph.links_from(id).iter().collect();
    links.sort_by(|one, other| {
        one.to()
            .index()
            .cmp(&other.to().index())
            .then(one.seconds().total_cmp(&other.seconds()))
    });
    links.dedup_by_key(|link| link.to());
    for link in &links {
        tint(picture, graph, link.to(), palette::GREEN);
        trace(picture, graph, link, palette::GREEN.faded(0.6));
    }
    tint(picture, graph, id, palette::YELLOW);
    links.len()
}

fn tint(picture: &mut Picture, graph: &JumpGraph, id: PlatformId, colour: Colour) {
    for cell in graph.cells_of(id) {
        picture.rect(crate::square(cell), colour.faded(0.28));
    }
}

pub(super) fn trace(picture: &mut Picture, graph: &JumpGraph, link: &Link, colour: Colour) {
    // Lifted off the ground, so that its ends fall in the cells that are stood in.
    let place = |&feet: &Point| feet / graph.terrain().tile_size() - Point::new(0.0, 0.1);
    picture.line(link.path().iter().map(place), 0.08, colour.glyph('·'));
}

/// A route in words, such as "jump to 12,7, climb to 3,6", in at most so many characters.
pub(super) fn list(graph: &JumpGraph, route: impl Iterator<Item = LinkId>, width: usize) -> String {
    let describe = |link: &Link| {
        let end = graph.terrain().cell_at(*link.path().last()?);
        Some(format!(
            "{} to {end}",
            link.moves().names().next().unwrap_or("walk")
        ))
    };
    let mut steps: Vec<String> = route.filter_map(|id| describe(graph.link(id)?)).collect();
    while steps.join("; ").chars().count() > width {
        steps.truncate(steps.len() - 2);
        steps.push("…".into());
    }
    steps.join("; ")
}
