//! Seeded sequences of calls, with arguments that are often absurd, on grids, snakes and worms.
//! None may panic or hang. Crowds and pilots have tests of their own for this.
//! `WAYFARE_FUZZ=1000000` runs that many sequences in place of the usual 300.

use wayfare::field::{Field, Goal};
use wayfare::path::{Budget, Query};
use wayfare::sight::{Explored, Viewer};
use wayfare::snake::{Board, Edges, Occupant, Opposite, Pilot, Rules, Tail};
use wayfare::worm::{Arena, Settings, Worm};
use wayfare::{Cell, Corners, Cost, Direction, Grid, Movement, Point, Random, Rect, Searcher};

struct Dice(Random);

impl Dice {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.0.pick(items).unwrap()
    }

    /// Mostly a number below `usual`, and otherwise one of the others.
    fn mostly<T: Copy + From<u8>>(&mut self, usual: usize, others: &[T]) -> T {
        if self.0.chance(0.85) {
            (self.0.below(usual) as u8).into()
        } else {
            self.pick(others)
        }
    }

    fn cell(&mut self) -> Cell {
        let others = [-1, 64, 32_767, 65_536, -65_536, i32::MIN, i32::MAX];
        Cell::new(self.mostly(12, &others), self.mostly(12, &others))
    }

    fn count(&mut self) -> u32 {
        self.mostly(12, &[0, 255, 1 << 31, u32::MAX])
    }

    fn real(&mut self) -> f32 {
        let huge = [
            f32::NAN,
            f32::INFINITY,
            f32::NEG_INFINITY,
            f32::MAX,
            f32::MIN,
        ];
        self.mostly(200, &[huge, [-1.0, -0.0, 1e-30, 0.01, 1e7]].concat())
    }

    fn point(&mut self) -> Point {
        Point::new(self.real(), self.real())
    }

    fn rect(&mut self) -> Rect {
        Rect::new(
            self.real(),
            self.real(),
            self.real() / 8.0,
            self.real() / 8.0,
        )
    }

    fn movement(&mut self) -> Movement {
        Movement {
            corners: self.pick(&[Corners::Never, Corners::One, Corners::Always]),
            size: self.pick(&[1, 1, 1, 1, 2, 3, 0, 32, 255]),
            ..self.pick(&[Movement::EIGHT_WAY, Movement::FOUR_WAY, Movement::ROGUELIKE])
        }
    }
}

fn for_each_seed(run: fn(&mut Dice)) {
    for seed in 0..std::env::var("WAYFARE_FUZZ").map_or(300, |count| count.parse().unwrap()) {
        let outcome = std::panic::catch_unwind(|| run(&mut Dice(Random::new(seed))));
        assert!(outcome.is_ok(), "seed {seed}");
    }
}

#[test]
fn grids_paths_fields_and_sight() {
    for_each_seed(|dice| {
        // One searcher, field and viewer serve two grids of different sizes.
        let mut grids = [(); 2].map(|()| {
            let [width, height] = [(); 2].map(|()| dice.pick(&[1, 2, 12, 12, 64]));
            Grid::from_fn(width, height, |_| dice.0.chance(0.8)).unwrap()
        });
        let (mut searcher, mut viewer) = (Searcher::new(), Viewer::new());
        let (mut field, mut explored) = (Field::toward([dice.cell()]), Explored::new(&grids[0]));
        for _ in 0..60 {
            let [grid, other] = &mut grids;
            let (cell, goals, movement) =
                (dice.cell(), [dice.cell(), dice.cell()], dice.movement());
            let opens_walls = |_, cost: Cost| cost.plus(200);
            let walker = dice.pick(&[movement.into(), movement.priced(&opens_walls)]);
            match dice.0.below(14) {
                0 => _ = grid.set(cell, dice.pick(&[0, 1, 1, 255])),
                1 => _ = grid.set_opaque(cell, dice.0.chance(0.5)),
                2 => std::mem::swap(grid, other),
                3 => {
                    let [work, bytes] = [(); 2].map(|()| dice.pick(&[0, 50_000, u64::MAX]));
                    _ = grid.prepare_within(movement, Budget { work, bytes });
                }
                4 => {
                    _ = (
                        grid.fits(cell, walker),
                        grid.steps(cell, walker),
                        grid.cost(cell),
                    )
                }
                5 => _ = grid.connected(cell, goals[0], movement),
                6 | 7 => {
                    let query = Query::to_any(cell, &goals[..dice.0.below(3)]).walker(walker);
                    let query = dice.pick(&[query, query.or_nearest()]);
                    let query = dice.pick(&[query, query.budget(0), query.budget(usize::MAX)]);
                    if let Some(path) = searcher.search(grid, query).path() {
                        assert!(path.cells().all(|cell| grid.fits(cell, walker)));
                        // Even on the wrong grid and for the wrong body.
                        assert!(path.smoothed(other, dice.movement()).count() > 0);
                    }
                }
                8 => field.set_goals(goals.map(|goal| Goal::weighted(goal, dice.real().into()))),
                9 => field.set_threats(goals),
                10 if dice.0.chance(0.5) => field.set_range(dice.real().into()),
                10 => field.set_boldness((dice.real() / 50.0).into()),
                11 | 12 => {
                    _ = field.work_until(grid, walker, cell, dice.count() as usize);
                    _ = field.read(other).map(|distances| distances.get(cell));
                    if let Ok(distances) = field.work(grid, walker, dice.count() as usize * 20) {
                        _ = (distances.get(cell), distances.next_step(cell));
                        _ = distances.path(cell).map(Iterator::count);
                    }
                }
                _ => {
                    let visible = viewer.look(grid, cell, dice.count());
                    assert!(!visible.sees(goals[0]) || grid.sees(goals[0], cell));
                    explored.extend(visible.shown().chain(goals));
                    _ = (explored.frontier().count(), explored.contains(cell));
                }
            }
        }
    });
}

#[test]
fn snakes() {
    for_each_seed(|dice| {
        let rules = Rules {
            edges: dice.pick(&[Edges::Wall, Edges::Wrap]),
            tail: dice.pick(&[Tail::Free, Tail::Solid]),
            opposite: dice.pick(&[Opposite::Ignore, Opposite::Reverse, Opposite::Collide]),
        };
        let Ok(mut board) = Board::new(dice.count(), dice.count(), rules) else {
            return;
        };
        let (mut ids, mut pilot) = (Vec::new(), Pilot::new());
        for _ in 0..100 {
            let (cell, way, count) = (dice.cell(), dice.pick(&Direction::ALL), dice.count());
            match (dice.0.below(14), dice.0.pick(&ids).copied()) {
                (0, _) | (_, None) => ids.extend(board.spawn(cell, way, count)),
                (1, _) => ids.extend(board.spawn_along(cell, [way, way.turned(2), way.turned(6)])),
                (2, _) => _ = (board.add_food(cell), board.scatter_food(&mut dice.0)),
                (3, _) if dice.0.chance(0.3) => _ = board.add_obstacle(cell),
                (3, _) => board.clear(cell),
                (4, Some(id)) if dice.0.chance(0.3) => _ = board.remove(id),
                (5, Some(id)) => _ = board.grow(id, count),
                (6, Some(id)) => _ = board.shrink(id, count),
                (7, Some(id)) => _ = board.reverse(id),
                (8, Some(id)) => {
                    _ = (
                        board.steer(id, way),
                        board.probe(id, way),
                        board.free_in(cell),
                    )
                }
                (9, _) => _ = board.tick(),
                (10, Some(id)) => _ = pilot.safe_moves(&board, id),
                (_, Some(id)) => {
                    let chosen = pilot.choose(&board, id).ok().flatten();
                    _ = board.step(id, chosen.unwrap_or(way));
                }
            }
            for snake in board.snakes() {
                let own = Occupant::Snake(snake.id());
                assert!(snake.cells().all(|cell| board.occupant(cell) == own));
            }
        }
    });
}

#[test]
fn worms() {
    for_each_seed(|dice| {
        let edges = dice.pick(&[Edges::Wall, Edges::Wrap]);
        let Ok(mut arena) = Arena::new(dice.real(), dice.real(), edges) else {
            return;
        };
        let settings = Settings {
            length: dice.count(),
            dot_size: dice.real() / 16.0,
            bearings: dice.count(),
            turns: vec![dice.cell().x, 0, -1],
            escapes: vec![dice.cell().x, 2],
        };
        let worm = Worm::new(&arena, settings, 1).or(Worm::new(&arena, Settings::default(), 1));
        let Ok(mut worm) = worm else {
            return;
        };
        let mut ids = Vec::new();
        for _ in 0..60 {
            match dice.0.below(9) {
                0 => ids.extend(arena.add_obstacle(dice.rect())),
                1 => _ = dice.0.pick(&ids).map(|&id| arena.remove_obstacle(id)),
                2 => worm.set_length(dice.count()),
                3 => _ = worm.set_goal(dice.0.chance(0.7).then(|| dice.point())),
                4 => _ = worm.advance(&arena, dice.real()),
                5 => _ = worm.lead(&arena, dice.point()),
                6 => _ = (worm.touch(dice.point()), worm.overlaps(dice.rect())),
                7 => {
                    _ = (
                        arena.blocks(dice.rect()),
                        worm.dots_between(dice.real()).count(),
                    )
                }
                _ => _ = worm.step(&arena),
            }
            assert!(worm.dots().all(|dot| dot.centre.is_finite()));
        }
    });
}
