//! Plans the way to the next food along the [streets](super::streets), or the way onto them.

use super::beam::{Beam, Errand};
use super::streets::{Overlay, Place, Streets};
use crate::Direction;
use crate::snake::{Board, Snake};

/// With no food to make for, plans are this many steps long.
const IDLE_STEPS: u32 = 32;
/// About how many words of its trails' sets one search may copy, which takes a few milliseconds.
const COPY_BUDGET: usize = 1 << 22;
/// On 30 x 30, no more trails than this ever have one length.
const WIDEST_BEAM: usize = 256;
/// A snake off the streets tries to join them at every step, so each try must be cheap.
const JOINING_BEAM: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Tour {
    streets: Streets,
    beam: Beam,
    until: Vec<u32>,
    food: Vec<bool>,
    body: Vec<Place>,
}

impl Tour {
    /// Fills an empty plan with steps, last first, unless the streets are of no use here, and
    /// tells whether it ends on food. For a `starving` snake it does, however long that takes.
    pub fn plan(
        &mut self,
        board: &Board,
        snake: &Snake,
        starving: bool,
        plan: &mut Vec<Direction>,
    ) -> bool {
        let alone = board.snakes().len() == 1;
        let Some(overlays) = alone.then(|| Overlay::all(board, snake.head())).flatten() else {
            return false;
        };
        if self.streets.size != overlays[0].size {
            self.streets = Streets::new(overlays[0].size);
        }
        for joining in [false, true] {
            for overlay in overlays {
                if self.survey(board, snake, overlay) || joining {
                    let errand = errand(
                        &self.streets,
                        board,
                        snake,
                        overlay,
                        &self.until,
                        &self.food,
                    );
                    let errand = if joining {
                        let horizon =
                            errand.until[errand.head as usize].min(self.food.len() as u32 - 1);
                        Errand {
                            joining,
                            horizon,
                            width: errand.width.min(JOINING_BEAM),
                            ..errand
                        }
                    } else if board.food().is_empty() {
                        Errand {
                            horizon: IDLE_STEPS.min(self.food.len() as u32 - 1),
                            ..errand
                        }
                    } else if starving {
                        // One trail never crosses itself and is never stuck, so it must meet food.
                        Errand {
                            width: 1,
                            budget: usize::MAX,
                            ..errand
                        }
                    } else {
                        errand
                    };
                    let mut places = self.beam.search(&self.streets, errand);
                    let Some(last) = places.next() else { continue };
                    let on_board = |place| overlay.cell(self.streets.cell(place));
                    let mut to = on_board(last);
                    for from in places.map(on_board) {
                        plan.extend(Direction::toward(from, to));
                        to = from;
                    }
                    return self.food[last as usize];
                }
            }
        }
        false
    }

    /// Notes where the food is and when each place comes free, and tells whether the body keeps to
    /// the streets' rules.
    fn survey(&mut self, board: &Board, snake: &Snake, overlay: Overlay) -> bool {
        self.food.clear();
        self.food.resize(self.streets.junctions.len(), false);
        for &cell in board.food() {
            self.food[overlay.place(cell) as usize] = true;
        }
        self.body.clear();
        self.body
            .extend(snake.cells().map(|cell| overlay.place(cell)));
        self.until.clear();
        self.until.resize(self.streets.places, 0);
        // A step across the seam of a board that wraps is in no street, and so is caught too.
        let (mut lawful, mut behind) = (true, None);
        for (until, &cell) in (snake.growth() + 1..).zip(self.body.iter().rev()) {
            if lawful && let Some(behind) = behind {
                let steps = self
                    .streets
                    .steps(behind, |place| self.until[place as usize] > 0);
                lawful = steps.into_iter().flatten().any(|(next, _)| next == cell);
            }
            for place in self.streets.touched(cell) {
                self.until[place as usize] = until;
            }
            behind = Some(cell);
        }
        lawful
    }
}

/// The usual search: for food, as widely as the size of the board allows.
fn errand<'a>(
    streets: &Streets,
    board: &Board,
    snake: &Snake,
    overlay: Overlay,
    until: &'a [u32],
    food: &'a [bool],
) -> Errand<'a> {
    let head = snake.head();
    let nearest = board
        .food()
        .iter()
        .min_by_key(|cell| cell.distance_squared(head));
    let budget = (COPY_BUDGET / streets.words()).max(64);
    Errand {
        head: overlay.place(head),
        until,
        joining: false,
        food,
        lure: streets.cell(overlay.place(*nearest.unwrap_or(&head))),
        horizon: u32::MAX,
        width: (budget / 64).clamp(4, WIDEST_BEAM),
        budget,
    }
}
