use rustc_hash::FxHashMap;

use super::board::{Board, NONE, Square};
use super::script::{Cue, Scripts};
use super::solver::{Solver, Verdict};
use crate::crowd::progress::Progress;
use crate::crowd::resolver::{Guide, Mover, Resolver, Role, State};
use crate::crowd::roster::Roster;
use crate::crowd::{Agent, Stuck};
use crate::grid::Steps;
use crate::{Cell, Direction};

/// The most agents in one puzzle.
const MOST_PIECES: usize = 96;
/// With more agents that share its aim than this round it, an agent is only queueing.
const MOST_MATES: usize = 8;
/// How many stalled agents are looked at in a tick. At most one has its puzzle solved.
const LOOKS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Rescuer {
    /// The slots of the agents that have stalled for long enough.
    due: Vec<u32>,
    board: Board,
    numbers: FxHashMap<Cell, Square>,
    /// By piece: its agent's slot, and where it should end up. The stalled agent is first.
    slots: Vec<usize>,
    targets: Vec<Square>,
    solver: Solver,
}

/// How hard to try, which doubles with each attempt.
#[derive(Clone, Copy)]
struct Effort {
    squares: usize,
    /// With more agents than these, or more on the move, it is traffic that will clear by itself.
    pieces: usize,
    travellers: usize,
    arrangements: usize,
}

impl Effort {
    fn of(attempt: u8) -> Self {
        let (scale, is_last) = (1 << attempt.min(5), attempt > 5);
        Self {
            squares: 32 * scale,
            pieces: if is_last { usize::MAX } else { 6 * scale },
            travellers: if is_last {
                usize::MAX
            } else {
                3 * (1 + usize::from(attempt))
            },
            arrangements: 1000 * scale,
        }
    }
}

impl Rescuer {
    /// Takes note of a traveller, if it has stalled for long enough.
    #[inline(always)]
    pub(in crate::crowd) fn watch(&mut self, index: usize, progress: &Progress) {
        if progress.needs_rescue() {
            self.due.push(index as u32);
        }
    }

    pub(in crate::crowd) fn make_room(&mut self, slots: usize) {
        self.due.clear();
        self.due.reserve(slots);
    }

    /// Writes a script for one of the agents that are due, and says whether it did.
    pub(in crate::crowd) fn attend(
        &mut self,
        scripts: &mut Scripts,
        roster: &mut Roster,
        resolver: &Resolver,
        guide: &mut Guide,
    ) -> bool {
        self.due.retain(|&index| {
            let mover = &resolver.movers[index as usize];
            mover.role == Role::Travel && mover.route.is_some() && can_take_part(mover)
        });
        for look in 0..self.due.len().min(LOOKS) {
            let index = self.due[look] as usize;
            let Some(attempt) = roster.members[index]
                .as_mut()
                .map(|member| member.progress.attempt_rescue())
            else {
                continue;
            };
            let effort = Effort::of(attempt);
            if !self.lay_out(index, effort, roster, resolver, guide) {
                continue;
            }
            // It is best to bring all to their goals, but that may be impossible for some.
            let mut solve = |is_for_all| match self.choose_targets(is_for_all, resolver, guide) {
                true => self
                    .solver
                    .solve(&mut self.board, &self.targets, effort.arrangements),
                false => Verdict::Unknown,
            };
            let verdict = solve(true);
            let is_solved = verdict == Verdict::Solved || solve(false) == Verdict::Solved;
            if is_solved {
                self.write(scripts, guide.world.tick);
            }
            if let Some(member) = roster.members[index]
                .as_mut()
                .filter(|_| attempt >= 2 && verdict != Verdict::Solved)
            {
                member.progress.stuck = Some(Stuck::Jammed);
                member.progress.resigned = verdict == Verdict::Impossible;
            }
            return is_solved;
        }
        false
    }

    /// Makes a board of the cells nearest to an agent. Returns false if it is only in traffic.
    fn lay_out(
        &mut self,
        index: usize,
        effort: Effort,
        roster: &Roster,
        resolver: &Resolver,
        guide: &Guide,
    ) -> bool {
        let agent = |index: usize| roster.members[index].as_ref().map(|member| &member.agent);
        let steps = |index: usize, cell: Cell| {
            Steps(agent(index).map_or(0, |agent| guide.world.footing(cell, agent.rule()).1))
        };
        let is_able = |index: usize| {
            can_take_part(&resolver.movers[index]) && agent(index).is_some_and(Agent::ever_acts)
        };

        let board = &mut self.board;
        board.cells.clear();
        board.cells.push(resolver.movers[index].body.cell);
        self.numbers.clear();
        self.numbers.insert(board.cells[0], 0);
        self.slots.clear();
        self.slots.push(index);
        let (mut next, mut travellers) = (0, 1);
        while next < board.cells.len()
            && board.cells.len() < effort.squares
            && self.slots.len() < MOST_PIECES
        {
            let from = board.cells[next];
            next += 1;
            for cell in steps(index, from).map(|step| from.step(step)) {
                let occupant = resolver.floor.at(cell);
                if occupant.is_none_or(is_able) && !self.numbers.contains_key(&cell) {
                    self.numbers.insert(cell, board.cells.len() as Square);
                    board.cells.push(cell);
                    self.slots.extend(occupant);
                    travellers += usize::from(
                        occupant.is_some_and(|other| resolver.movers[other].role == Role::Travel),
                    );
                }
            }
            if travellers > effort.travellers || self.slots.len() > effort.pieces {
                return false;
            }
        }

        let is_mate = |slot: &&usize| resolver.movers[index].is_mate_of(&resolver.movers[**slot]);
        if self.slots.iter().filter(is_mate).count() > MOST_MATES {
            return false;
        }

        board.links.clear();
        board.links.extend(board.cells.iter().map(|cell| {
            Direction::ALL.map(|step| *self.numbers.get(&cell.step(step)).unwrap_or(&NONE))
        }));
        // Any piece may end up taking any link, so a link must be open to all of them.
        let rule = |index: usize| agent(index).map(Agent::rule);
        for (piece, &slot) in self.slots.iter().enumerate() {
            if self.slots[..piece]
                .iter()
                .any(|&earlier| rule(earlier) == rule(slot))
            {
                continue;
            }
            for (square, &cell) in board.cells.iter().enumerate() {
                for step in Steps(!steps(slot, cell).0) {
                    let near = std::mem::replace(&mut board.links[square][step as usize], NONE);
                    if let Some(links) = board.links.get_mut(usize::from(near)) {
                        links[step.opposite() as usize] = NONE;
                    }
                }
            }
        }

        self.targets.clear();
        self.targets.extend(
            self.slots
                .iter()
                .map(|&slot| self.numbers[&resolver.movers[slot].body.cell]),
        );
        board.slides.clear();
        board.squares.clear();
        board.pieces.clear();
        board.pieces.resize(board.cells.len(), NONE);
        board.arrange(&self.targets);
        true
    }

    /// Sends the stalled agent as far as the board lets it go, and keeps on their goals those that
    /// are there, and perhaps those that can get there. Returns whether that is anything new.
    fn choose_targets(&mut self, is_for_all: bool, resolver: &Resolver, guide: &mut Guide) -> bool {
        let movers = self.slots.iter().map(|&slot| &resolver.movers[slot]);
        let had = self
            .targets
            .iter()
            .filter(|&&target| target != NONE)
            .count();
        self.targets.clear();
        let places = movers.clone().zip(&self.board.squares);
        self.targets.extend(places.map(|(mover, &square)| {
            if mover.role == Role::There {
                square
            } else {
                NONE
            }
        }));
        for (piece, mover) in movers.enumerate().rev() {
            let Some(route) = mover
                .route
                .filter(|_| mover.role == Role::Travel && (is_for_all || piece == 0))
            else {
                continue;
            };
            let (mut square, mut target) = (self.board.squares[piece], NONE);
            let is_goal = loop {
                let best = Steps(guide.best(route, self.board.cells[usize::from(square)]));
                let links = self.board.links[usize::from(square)];
                match best
                    .map(|step| links[step as usize])
                    .find(|&next| next != NONE)
                {
                    Some(next) => square = next,
                    None => break best.is_empty(),
                }
                if !self.targets.contains(&square) {
                    target = square;
                }
            };
            if piece == 0 || (is_goal && target == square) {
                self.targets[piece] = target;
            }
        }
        let has = self
            .targets
            .iter()
            .filter(|&&target| target != NONE)
            .count();
        self.targets[0] != NONE && (is_for_all || has < had)
    }

    fn write(&mut self, scripts: &mut Scripts, tick: u64) {
        // The board is at the end of the solution, so the steps are read off backward.
        let first = scripts.cues.len();
        while let Some(&(from, to)) = self.board.slides.last() {
            let (piece, cells) = (
                self.board.piece(to),
                [from, to].map(|square| self.board.cells[usize::from(square)]),
            );
            if let Some((piece, step)) = piece.zip(Direction::toward(cells[0], cells[1])) {
                scripts.cues.push(Cue {
                    script: tick,
                    slot: self.slots[piece] as u32,
                    from: cells[0],
                    step,
                    failures: 0,
                });
            }
            self.board.rewind(self.board.slides.len() - 1);
        }
        scripts.cues[first..].reverse();
    }
}

/// An immovable agent takes part only while it wants to get somewhere itself.
fn can_take_part(mover: &Mover) -> bool {
    let is_willing = mover.pushable || (mover.role == Role::Travel && mover.route.is_some());
    let is_engaged = mover.scripted || mover.steered || matches!(mover.state, State::Moves(_));
    is_willing && mover.body.size == 1 && !is_engaged
}
