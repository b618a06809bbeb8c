//! Crowds.

use wayfare::crowd::{AgentId, Behaviour, Crowd, Status};
use wayfare::{Cell, Point, Rect};

use crate::{Colour, Picture, middle, palette};

/// Marks the cells that agents are going to: in the agent's colour if it has one to itself.
pub fn goals(picture: &mut Picture, crowd: &Crowd) {
    let mut shared: &[Cell] = &[];
    for id in crowd.ids() {
        match crowd.agent(id).map(|agent| &agent.behaviour) {
            Some(&Behaviour::GoTo(goal)) => {
                picture.rect(square(middle(goal), 0.16), colour(id).faded(0.7).glyph('x'));
            }
            Some(Behaviour::GoToAny(goals)) if **goals != *shared => {
                shared = goals;
                for &goal in shared {
                    picture.rect(square(middle(goal), 0.5), palette::GOAL.glyph('G'));
                }
            }
            _ => {}
        }
    }
}

/// Draws each agent a `share` of the way to the next tick: a disc while it travels, a square at
/// rest, and red if it is stuck. Without colour those are `o`, `O` and `!`.
pub fn agents(picture: &mut Picture, crowd: &Crowd, share: f32) {
    for id in crowd.ids() {
        let (Some(centre), Some(agent)) = (crowd.position(id, share), crowd.agent(id)) else {
            continue;
        };
        let radius = f32::from(agent.movement.size) / 2.0 - 0.1;
        match crowd.status(id) {
            Some(Status::Stuck(_)) => picture.disc(centre, radius, palette::HAZARD.glyph('!')),
            Some(Status::Arrived | Status::Settled | Status::Caught) => {
                picture.rect(square(centre, radius - 0.05), colour(id).glyph('O'));
            }
            _ => picture.disc(centre, radius, colour(id).glyph('o')),
        }
    }
}

fn colour(id: AgentId) -> Colour {
    use palette::{BLUE, GREEN, ORANGE, PURPLE, TEAL, YELLOW};
    [BLUE, YELLOW, GREEN, PURPLE, ORANGE, TEAL][id.index() % 6]
}

fn square(centre: Point, half: f32) -> Rect {
    Rect::centred(centre, 2.0 * half, 2.0 * half)
}
