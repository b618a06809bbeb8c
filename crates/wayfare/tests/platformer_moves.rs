//! Small levels that each need one kind of move. Each is shown to be impossible without it.

mod side_view;

use side_view::oracle::standing_times;
use side_view::{drive, has_arrived, named, replay, sprinter, trips};
use wayfare::platformer::{
    Actor, Character, Dash, Goal, JumpGraph, Material, Mover, Moves, NoRoute, Pilot, Preferences,
    Router, Status, Terrain, Tile,
};
use wayfare::{Cell, Point, Rect};

struct Course {
    terrain: Terrain,
    start: Point,
    goal: Cell,
}

fn course(rows: &[&str]) -> Course {
    let find = |letter| {
        rows.iter()
            .zip(0..)
            .find_map(|(row, y)| Some(Cell::new(row.find(letter)? as i32, y)))
            .unwrap()
    };
    let terrain = Terrain::from_rows(rows).unwrap();
    Course {
        start: terrain.feet_in(find('S')),
        goal: find('G'),
        terrain,
    }
}

impl Course {
    fn bake(&self, character: Character) -> JumpGraph {
        JumpGraph::bake(self.terrain.clone(), character).unwrap()
    }

    /// Checks that the character gets there, as does every other route, and returns the moves used.
    #[track_caller]
    fn passes(&self, character: Character) -> Moves {
        let graph = self.bake(character);
        let route = graph.route(self.start, Goal::Cell(self.goal)).unwrap();
        let run = replay(&graph, &character, self.start, Goal::Cell(self.goal));
        assert_eq!(
            (run.status, self.terrain.cell_at(run.end)),
            (Status::Arrived, self.goal),
            "{run:?}"
        );
        for (from, to) in trips(&graph, 30, 1) {
            let run = replay(&graph, &character, from, to);
            assert!(has_arrived(&graph, run, to), "{from} to {to}: {run:?}");
        }
        route.links().iter().fold(Moves::NONE, |all, &id| {
            all | graph.link(id).unwrap().moves()
        })
    }

    #[track_caller]
    fn stops(&self, character: Character) {
        assert_eq!(
            self.bake(character)
                .route(self.start, Goal::Cell(self.goal)),
            Err(NoRoute::Unreachable)
        );
    }

    #[track_caller]
    fn finds_all_places(&self, character: Character) {
        let cells = self
            .bake(character)
            .reach(self.start, &Preferences::default())
            .unwrap()
            .cells();
        let missed: Vec<_> = standing_times(&self.terrain, &character, self.start)
            .into_keys()
            .filter(|cell| !cells.contains(cell))
            .collect();
        assert_eq!(missed, []);
    }

    /// Checks that a level needs one ability, whether it is left out of the bake or of the query.
    #[track_caller]
    fn needs(&self, ability: Moves, character: Character) {
        self.stops(named("hero"));
        assert!(self.passes(character).has(ability));
        self.finds_all_places(character);
        self.passes(named("ninja"));
        let graph = self.bake(character);
        let without = Preferences::default().forbid(ability);
        assert_eq!(
            Router::new().route(&graph, self.start, &[Goal::Cell(self.goal)], &without),
            Err(NoRoute::Unreachable)
        );
    }
}

#[test]
fn a_long_gap_needs_a_run_up() {
    let wide = course(&["S..............G", "#######.......##"]);
    wide.passes(sprinter());
    let graph = wide.bake(sprinter());
    let from_the_brink = Point::new(115.0, 16.0);
    assert_eq!(
        replay(&graph, &sprinter(), from_the_brink, Goal::Cell(wide.goal)).status,
        Status::Arrived
    );
    course(&["......#S.......G", "########.......#"]).stops(Character {
        jump_speed: 330.0,
        ..sprinter()
    });
}

#[test]
fn hops_under_a_low_ceiling() {
    let level = course(&[
        "^^^^^^^^^^^^",
        "............",
        "............",
        "S..........G",
        "#####..#####",
    ]);
    level.passes(sprinter());
    level.stops(Character {
        jump_cut: None,
        ..sprinter()
    });
}

#[test]
fn curls_round_a_ledge() {
    let level = course(&["G.......", "###.....", "........", "S.......", "###....."]);
    for character in [named("hero"), sprinter()] {
        level.passes(character);
        level.finds_all_places(character);
    }
    course(&[
        "S.......", "###.....", "", "", "", "", "", "G.......", "##......",
    ])
    .passes(named("hero"));
}

#[test]
fn chains_over_platforms_too_short_to_stop_on() {
    let skater = Character {
        acceleration: Some(120.0),
        air_acceleration: Some(0.0),
        jump_cut: None,
        ..sprinter()
    };
    let level = course(&[
        "S..................................................G",
        "##############......#.......#......#################",
    ]);
    level.passes(skater);
    let graph = level.bake(skater);
    assert_eq!(
        graph.route(level.start, Goal::Cell(Cell::new(28, 0))),
        Err(NoRoute::Unreachable)
    );
}

#[test]
fn goes_up_and_down_through_one_way_platforms() {
    let rows = [
        "#.G.#", "#===#", "#...#", "#...#", "#===#", "#...#", "#.S.#", "#####",
    ];
    course(&rows).passes(sprinter());
    let down = rows.map(|row| row.replace('G', "s").replace('S', "G").replace('s', "S"));
    assert_eq!(
        course(&down.each_ref().map(String::as_str)).passes(named("walker")),
        Moves::DROP
    );
}

#[test]
fn climbs_ladders_and_ropes_without_jumping() {
    let level = course(&[
        "....------......",
        "##H#......#H####",
        "..H.......#H....",
        "..H.......#H###.",
        "S.H.......#H#G..",
        "####^^^^^^######",
    ]);
    assert!(level.passes(named("walker")).has(Moves::CLIMB));
    level.finds_all_places(named("walker"));
    level.passes(named("hero"));
    level.stops(Character {
        climb_speed: None,
        ..named("walker")
    });
}

#[test]
fn walks_over_slopes_as_one_platform() {
    let mut level = course(&["..../#\\.........", "S../###\\.......G", "################"]);
    for (x, (left, right)) in (10..).zip([(0.0, 0.5), (0.5, 1.0), (1.0, 0.25), (0.25, 0.0)]) {
        level
            .terrain
            .set_tile((x, 1), Tile::slope(left, right))
            .unwrap();
    }
    for character in [named("walker"), sprinter(), named("heavy")] {
        assert_eq!(level.bake(character).platforms().len(), 1);
        assert_eq!(level.passes(character), Moves::NONE);
        level.finds_all_places(character);
    }
}

#[test]
fn crosses_shapes_off_the_tile_grid() {
    let mut level = course(&[
        "......................G",
        "......................#",
        "",
        "",
        "",
        "S",
        "###",
    ]);
    let points = |points: &[(f32, f32)]| {
        points
            .iter()
            .map(|&point| point.into())
            .collect::<Vec<Point>>()
    };
    level
        .terrain
        .add_rect(Rect::new(71.3, 90.7, 21.9, 5.2), Material::Solid)
        .unwrap();
    let hill = points(&[
        (120.5, 100.0),
        (160.2, 71.4),
        (171.0, 80.0),
        (200.0, 66.6),
        (210.0, 110.0),
        (160.0, 95.0),
    ]);
    level.terrain.add_polygon(&hill, Material::Solid).unwrap();
    level
        .terrain
        .add_polyline(
            &points(&[(245.0, 60.1), (280.0, 48.8), (301.0, 48.8)]),
            Material::OneWay,
        )
        .unwrap();
    for character in [named("hero"), sprinter(), named("heavy")] {
        level.passes(character);
        level.finds_all_places(character);
    }
}

#[test]
fn an_air_jump_gets_higher() {
    let level = course(&[".......G", "......##", "", "", "", "", "S", "####"]);
    level.needs(
        Moves::AIR_JUMP,
        Character {
            air_jumps: 1,
            ..named("hero")
        },
    );
}

#[test]
fn a_dash_gets_further() {
    let level = course(&["S.............G", "###..........##"]);
    level.needs(
        Moves::DASH,
        Character {
            dash: Some(Dash {
                speed: 420.0,
                duration: 0.18,
            }),
            ..named("hero")
        },
    );
}

#[test]
fn wall_jumps_climb_a_shaft() {
    let mut rows = vec!["#.....G", "#...###"];
    rows.extend(["#...###"; 14]);
    rows.extend(["#.S.###", "#######"]);
    course(&rows).needs(
        Moves::WALL_JUMP,
        Character {
            air_jumps: 0,
            dash: None,
            ..named("ninja")
        },
    );
}

#[test]
fn a_spring_throws_a_character_that_cannot_jump() {
    let mut level = course(&[".......G", "......##", "", "", "", "", "", "S", "######"]);
    level.stops(named("hero"));
    let velocity = Point::new(0.0, -560.0);
    level
        .terrain
        .add_rect(
            Rect::new(48.0, 124.0, 16.0, 4.0),
            Material::Spring { velocity },
        )
        .unwrap();
    for character in [named("hero"), named("walker"), sprinter()] {
        assert!(level.passes(character).has(Moves::SPRING));
        level.finds_all_places(character);
    }
}

#[test]
fn doors_and_teleporters_are_links() {
    for automatic in [false, true] {
        let mut level = course(&["......#......", "S.....#.....G", "#############"]);
        level.stops(named("walker"));
        let door = Material::Door {
            exit: Point::new(136.0, 20.0),
            seconds: 0.0,
            automatic,
        };
        let id = level
            .terrain
            .add_rect(Rect::new(64.0, 8.0, 16.0, 24.0), door)
            .unwrap();
        assert_eq!(level.passes(named("walker")), Moves::DOOR);
        level.passes(Character {
            jump_speed: 0.0,
            ..sprinter()
        });
        assert_eq!(level.bake(named("walker")).links()[0].door(), Some(id));
    }
}

#[test]
fn takes_the_long_way_down_when_the_drop_would_kill() {
    let level = course(&[
        "...S....", "..###...", "", "", "##......", "", "", "...##...", "", "", ".......G",
        "########",
    ]);
    let frail = Character {
        safe_fall: Some(70.0),
        ..named("walker")
    };
    level.passes(frail);
    let links = |character| {
        level
            .bake(character)
            .route(level.start, Goal::Cell(level.goal))
            .unwrap()
            .links()
            .len()
    };
    assert_eq!((links(named("walker")), links(frail)), (1, 3));
}

#[test]
fn waits_for_a_ferry_and_a_lift() {
    let mut level = course(&[
        ".............................G",
        "...........................###",
        "",
        "",
        "",
        "",
        "",
        "",
        "",
        "S",
        "###..................###",
    ]);
    level.stops(named("hero"));
    let ferry = Mover::new(
        Rect::new(52.0, 160.0, 40.0, 8.0),
        &[Point::new(240.0, 0.0)],
        60.0,
    )
    .unwrap();
    let lift = Mover::new(
        Rect::new(388.0, 160.0, 40.0, 8.0),
        &[Point::new(0.0, -144.0)],
        45.0,
    )
    .unwrap();
    level.terrain.add_mover(ferry.with_pause(0.5));
    level.terrain.add_mover(lift.with_pause(0.5));
    for character in [named("hero"), sprinter(), named("walker"), named("heavy")] {
        assert!(level.passes(character).has(Moves::RIDE));
        let graph = level.bake(character);
        for late in 1..12 {
            let seen = Actor::new(&character, &level.terrain, level.start)
                .observed()
                .motion()
                .at(f64::from(late) * 0.83);
            let mut pilot = Pilot::new();
            pilot.go_to(Goal::Cell(level.goal));
            let run = drive(
                &graph,
                &character,
                &mut pilot,
                &mut Actor::seen(&character, &level.terrain, seen),
            );
            assert!(
                run.status == Status::Arrived && run.seconds < 30.0,
                "{run:?} from {seen:?}"
            );
        }
    }
}

#[test]
fn changes_from_one_moving_platform_to_another() {
    let mut level = course(&[
        "",
        "",
        "S..................................G",
        "##................................##",
    ]);
    for (left, way, speed) in [(40.0, 180.0, 60.0), (500.0, -180.0, 40.0)] {
        level.terrain.add_mover(
            Mover::new(
                Rect::new(left, 48.0, 36.0, 8.0),
                &[Point::new(way, 0.0)],
                speed,
            )
            .unwrap(),
        );
    }
    level.passes(named("hero"));
}
