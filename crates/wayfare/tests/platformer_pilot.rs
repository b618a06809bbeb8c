//! The pilot's orders, and how it copes when things go wrong.

mod side_view;

use side_view::skater::Skater;
use side_view::{drive, has_arrived, named, replay, scattered, sprinter, trips};
use wayfare::platformer::{
    Actor, Buttons, Character, Contact, Controller, Goal, JumpGraph, Material, Mover, Moves,
    NoRoute, Observed, Pilot, Preferences, Router, Status, Terrain, Tile, View,
};
use wayfare::{Point, Random, Rect};

const TICK: f32 = 1.0 / 60.0;
const WEST: Point = Point::new(24.0, 128.0);
const EAST: Point = Point::new(456.0, 128.0);

fn yard(character: Character) -> JumpGraph {
    let rows = [
        "..............................",
        "..............................",
        "...........######.............",
        "..............................",
        "..............................",
        "......###...........###.......",
        "..............................",
        "..............................",
        "###########...################",
    ];
    JumpGraph::bake(Terrain::from_rows(&rows).unwrap(), character).unwrap()
}

fn actor(graph: &JumpGraph, feet: Point) -> Actor {
    Actor::new(graph.controller(), graph.terrain(), feet)
}

fn tick(graph: &JumpGraph, pilot: &mut Pilot, actor: &mut Actor) -> Buttons {
    let buttons = pilot.tick(graph, actor.observed(), TICK);
    actor.step(graph.controller(), graph.terrain(), buttons);
    assert_ne!(actor.observed().contact, Contact::Dead);
    buttons
}

fn going_to(goal: Point) -> Pilot {
    let mut pilot = Pilot::new();
    pilot.go_to(goal);
    pilot
}

#[test]
fn starts_in_the_air_and_ends_below_a_floating_goal() {
    let graph = yard(named("hero"));
    // Dropping straight down from here would be fatal.
    let run = replay(
        &graph,
        graph.controller(),
        Point::new(196.0, 80.0),
        (344.0, 20.0),
    );
    assert_eq!(run.status, Status::Arrived);
    assert!(run.end.distance(Point::new(344.0, 80.0)) < 1.0);
}

#[test]
fn bad_ends_say_what_is_wrong() {
    let graph = yard(named("hero"));
    let (wall, pit, beyond) = (
        Point::new(40.0, 142.0),
        Point::new(200.0, 120.0),
        Point::new(900.0, 10.0),
    );
    assert_eq!(graph.route(WEST, wall), Err(NoRoute::GoalBlocked(wall)));
    assert_eq!(graph.route(WEST, pit), Err(NoRoute::GoalBlocked(pit)));
    assert_eq!(graph.route(WEST, beyond), Err(NoRoute::GoalOutside(beyond)));
    assert_eq!(
        graph.route((200.0, 46.0 + 4.0), EAST),
        Err(NoRoute::StartBlocked(Point::new(200.0, 50.0)))
    );
    assert_eq!(
        graph.route((200.0, 150.0), EAST),
        Err(NoRoute::NoLanding(Point::new(200.0, 150.0)))
    );
    for odd in [f32::NAN, f32::INFINITY, f32::MAX, -1e30] {
        for point in [Point::new(odd, 10.0), Point::new(10.0, odd)] {
            let _ = (
                graph.route(point, EAST),
                graph.route(WEST, point),
                graph.platform_below(point),
            );
            let seen = Observed {
                position: WEST,
                velocity: point,
                ..Observed::default()
            };
            going_to(point).tick(&graph, seen, odd);
            going_to(EAST).tick(&graph, seen, TICK);
        }
    }
    assert_eq!(graph.route((f32::NAN, 0.0), EAST), Err(NoRoute::NotFinite));
}

#[test]
fn with_no_route_it_stays_put_or_goes_as_near_as_it_can() {
    let graph = yard(named("walker"));
    let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
    assert!((0..300).all(|_| tick(&graph, &mut pilot, &mut body) == Buttons::NONE));
    assert_eq!(pilot.status(), Status::NoRoute(NoRoute::Unreachable));
    pilot.set_preferences(Preferences::default().or_nearest());
    (0..400).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
    assert_eq!(pilot.status(), Status::Nearest);
    assert!((172.0..181.0).contains(&body.observed().position.x));
}

#[test]
fn never_dithers_on_the_way() {
    for character in [named("hero"), sprinter(), named("heavy")] {
        let graph = yard(character);
        let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
        let mut turns: Vec<_> = (0..600)
            .map(|_| tick(&graph, &mut pilot, &mut body).horizontal())
            .filter(|&way| way != 0.0)
            .collect();
        turns.dedup();
        assert_eq!(pilot.status(), Status::Arrived);
        assert!(turns.len() <= 3, "{turns:?}");
    }
}

#[test]
fn does_not_stop_to_take_hold_of_a_ladder() {
    let terrain =
        Terrain::from_rows(&["", "", "####H####", "....H....", "....H....", "#########"]).unwrap();
    let climber = Character {
        jump_speed: 0.0,
        ..named("heavy")
    };
    let graph = JumpGraph::bake(terrain, climber).unwrap();
    let (mut pilot, mut body) = (
        going_to(Point::new(130.0, 32.0)),
        actor(&graph, Point::new(10.0, 80.0)),
    );
    let mut speed = 0.0;
    while body.observed().contact == Contact::Floor {
        speed = body.observed().velocity.x;
        tick(&graph, &mut pilot, &mut body);
    }
    assert_eq!(
        (body.observed().contact, speed),
        (Contact::Ladder, climber.run_speed)
    );
}

/// On these levels it lands at a brink that it would creep off, or needs a run-up that is just so.
#[test]
fn a_character_that_slides_on_ice_arrives() {
    for seed in [23, 70, 82, 100, 114, 116, 130, 194, 346, 353, 446, 622] {
        let graph =
            JumpGraph::bake(scattered(&mut Random::new(seed), &[Tile::SOLID]), Skater).unwrap();
        for (from, to) in trips(&graph, 40, seed) {
            let run = replay(&graph, &Skater, from, to);
            assert!(
                has_arrived(&graph, run, to),
                "seed {seed}, {from} to {to}: {run:?}"
            );
        }
    }
}

#[test]
fn under_a_budget_pilots_set_out_in_turn_and_none_is_starved() {
    let (graph, mut router) = (yard(named("hero")), Router::new());
    let mut horde = vec![(going_to(EAST), actor(&graph, WEST)); 20];
    let mut set_out = Vec::new();
    for frame in 0..400 {
        // The least budget has room for one plan, and the first pilot asks for one on every frame.
        router.begin_frame(0);
        horde[0]
            .0
            .go_to(WEST + Point::new(frame as f32 / 10.0, 0.0));
        for (pilot, body) in &mut horde {
            let buttons = pilot.tick_with(&mut router, &graph, body.observed(), TICK);
            body.step(graph.controller(), graph.terrain(), buttons);
        }
        set_out.push(
            horde[1..]
                .iter()
                .filter(|(_, body)| body.observed().position != WEST)
                .count(),
        );
    }
    assert!(set_out.windows(2).all(|pair| pair[1] <= pair[0] + 1));
    assert_eq!(set_out[40], 19);
    assert!(
        horde[1..]
            .iter()
            .all(|(pilot, _)| pilot.status() == Status::Arrived)
    );
}

#[test]
fn a_character_in_danger_does_not_wait_for_a_budget() {
    let (graph, mut router) = (yard(named("hero")), Router::new());
    let mut horde = vec![(going_to(EAST), actor(&graph, Point::new(196.0, 80.0))); 60];
    for _ in 0..400 {
        router.begin_frame(0);
        for (pilot, body) in &mut horde {
            let buttons = pilot.tick_with(&mut router, &graph, body.observed(), TICK);
            body.step(graph.controller(), graph.terrain(), buttons);
        }
    }
    assert!(
        horde
            .iter()
            .all(|(pilot, _)| pilot.status() == Status::Arrived)
    );
}

#[test]
fn dashes_along_a_floor_unless_that_is_forbidden() {
    let terrain = Terrain::from_fn(60, 2, 16.0, |cell| cell.y == 1).unwrap();
    let (graph, brink) = (
        JumpGraph::bake(terrain, named("ninja")).unwrap(),
        Point::new(950.0, 16.0),
    );
    let [dashing, running] = [Moves::NONE, Moves::DASH].map(|forbidden| {
        let (mut pilot, mut body) = (going_to(brink), actor(&graph, Point::new(8.0, 16.0)));
        pilot.set_preferences(Preferences::default().forbid(forbidden));
        let run = drive(&graph, graph.controller(), &mut pilot, &mut body);
        assert!(has_arrived(&graph, run, brink));
        run.seconds
    });
    assert!(dashing < 3.5 && running > 7.0, "{dashing} and {running}");
}

#[test]
fn keeps_to_a_slope_that_a_rope_crosses_and_clear_of_spikes_beside_a_ladder() {
    let cases: [(&[&str], _, _); 2] = [
        (
            &["", ".--...", "../###", "######"],
            (70.0, 32.0),
            (31.0, 44.0),
        ),
        (
            &["", ".....H", ".^^^^H", ".....H", "#####H"],
            (38.4, 64.0),
            (88.0, 21.0),
        ),
    ];
    for (rows, from, to) in cases {
        let graph = JumpGraph::bake(Terrain::from_rows(rows).unwrap(), named("walker")).unwrap();
        let run = replay(&graph, graph.controller(), from.into(), to);
        assert!(has_arrived(&graph, run, to.into()), "{run:?}");
    }
}

#[test]
fn waits_for_a_moving_platform_to_get_out_of_the_way() {
    let mut terrain = Terrain::from_rows(&["", "###", "", "", "############"]).unwrap();
    let lift = Mover::new(
        Rect::new(40.0, 30.0, 60.0, 4.0),
        &[Point::new(90.0, 0.0)],
        15.0,
    );
    terrain.add_mover(lift.unwrap());
    let graph = JumpGraph::bake(terrain, named("walker")).unwrap();
    let mut pilot = going_to(Point::new(20.0, 64.0));
    pilot.set_preferences(Preferences::default().forbid(Moves::RIDE));
    let run = drive(
        &graph,
        graph.controller(),
        &mut pilot,
        &mut actor(&graph, Point::new(40.0, 16.0)),
    );
    assert!(
        run.status == Status::Arrived && run.seconds > 1.5,
        "{run:?}"
    );
}

#[test]
fn the_smallest_body_is_not_taken_to_be_off_course() {
    let graph = yard(Character {
        width: 1.0,
        height: 1.0,
        step_height: 0.0,
        ..named("hero")
    });
    let run = replay(&graph, graph.controller(), WEST, EAST);
    assert!(has_arrived(&graph, run, EAST), "{run:?}");
}

#[test]
fn goals_and_frames_have_limits() {
    let (graph, goals) = (
        yard(named("hero")),
        [Goal::from(EAST); Router::MAX_GOALS + 1],
    );
    let (mut pilot, mut body) = (Pilot::new(), actor(&graph, WEST));
    for (goals, status) in [
        (&goals[..], Status::NoRoute(NoRoute::TooManyGoals)),
        (&goals[1..], Status::Arrived),
    ] {
        pilot.go_to_any(goals);
        assert_eq!(
            drive(&graph, graph.controller(), &mut pilot, &mut body).status,
            status
        );
    }
    let after = |seconds| {
        let (mut state, view) = (*body.state(), View::new(graph.terrain(), 0.0));
        graph
            .controller()
            .advance(&mut state, Buttons::LEFT, &view, seconds);
        state
    };
    assert_eq!([0.0, -1.0, f32::NAN].map(after), [*body.state(); 3]);
    assert_eq!(after(f32::INFINITY), after(0.25));
}

#[test]
fn with_no_route_it_looks_again_once_it_has_been_moved() {
    let graph = yard(named("walker"));
    let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
    (0..100).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
    body = actor(&graph, Point::new(400.0, 128.0));
    (0..100).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
    assert_eq!(pilot.status(), Status::Arrived);
}

/// A priced area, even a free one far away, makes a search try every link from every landing.
#[test]
fn the_short_cuts_of_a_search_along_a_long_floor_lose_nothing() {
    let thorough = Preferences::default().price_area(Rect::new(0.0, -900.0, 1.0, 1.0), 0.0);
    let mut random = Random::new(4);
    let ledges: Vec<_> = (0..60)
        .map(|_| (7 + random.below(3) as i32, random.below(3) as i32))
        .collect();
    let tile = |cell: wayfare::Cell| {
        let (y, end) = ledges[cell.x as usize / 5];
        cell.y == 11 || (cell.y == y && cell.x % 5 <= end)
    };
    let graph =
        JumpGraph::bake(Terrain::from_fn(300, 12, 16.0, tile).unwrap(), sprinter()).unwrap();
    assert!(
        graph
            .platforms()
            .any(|(id, _)| graph.links_from(id).len() > 60)
    );
    let mut router = Router::new();
    for (from, to) in trips(&graph, 100, 1) {
        let best = router
            .route(&graph, from, &[to.into()], &thorough)
            .unwrap()
            .seconds();
        let found = graph.route(from, to).unwrap().seconds();
        assert!(
            (found - best).abs() < 0.02,
            "{from} to {to}: {found} for {best}"
        );
    }
}

#[test]
fn recovers_from_a_shove_at_any_moment() {
    let graph = yard(named("hero"));
    let goal = Point::new(220.0, 32.0);
    for moment in 0..140 {
        for shove in [Point::new(-200.0, -150.0), Point::new(150.0, -250.0)] {
            let (mut pilot, mut body) = (going_to(goal), actor(&graph, WEST));
            (0..moment).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
            let shoved = Observed {
                velocity: shove,
                contact: Contact::Air,
                ..body.observed()
            };
            let mut body = Actor::seen(graph.controller(), graph.terrain(), shoved);
            let run = drive(&graph, graph.controller(), &mut pilot, &mut body);
            assert_eq!(run.status, Status::Arrived, "{shoved:?}");
        }
    }
}

#[test]
fn gives_up_on_links_that_keep_failing() {
    let terrain = Terrain::from_rows(&["", "...###...", "", "", "#########"]).unwrap();
    let graph = JumpGraph::bake(terrain, named("hero")).unwrap();
    let lame = Character {
        jump_speed: 120.0,
        ..named("hero")
    };
    let run = replay(&graph, &lame, Point::new(10.0, 64.0), (70.0, 16.0));
    assert_eq!(run.status, Status::Stuck);
    assert!(run.seconds < 120.0);
}

#[test]
fn chases_and_follows_a_target_that_keeps_jumping() {
    let graph = yard(named("hero"));
    for distance in [0.0, 40.0] {
        let (mut quarry, mut hare) = (going_to(Point::new(220.0, 32.0)), actor(&graph, EAST));
        let (mut pilot, mut hound) = (Pilot::new(), actor(&graph, WEST));
        for frame in 0..900 {
            if frame < 300 {
                tick(&graph, &mut quarry, &mut hare);
            } else {
                hare.step(
                    graph.controller(),
                    graph.terrain(),
                    Buttons::JUMP.when(frame % 40 < 3),
                );
            }
            pilot.follow(hare.observed(), distance);
            tick(&graph, &mut pilot, &mut hound);
        }
        let gap = (hound.observed().position - Point::new(220.0, 32.0)).length();
        assert_eq!(pilot.status(), Status::Arrived);
        assert!(gap <= distance + 2.0 && gap >= distance / 8.0, "{gap}");
    }
}

#[test]
fn a_follower_is_not_content_with_the_far_side_of_a_wall_or_a_floor() {
    let follow = |rows: &[&str], start: Point, target: Point| {
        let graph = JumpGraph::bake(Terrain::from_rows(rows).unwrap(), named("hero")).unwrap();
        let (mut pilot, mut body) = (Pilot::new(), actor(&graph, start));
        pilot.follow(actor(&graph, target).observed(), 56.0);
        drive(&graph, graph.controller(), &mut pilot, &mut body)
    };
    let sealed = follow(
        &["##########", ".....#....", "##########"],
        Point::new(8.0, 32.0),
        Point::new(104.0, 32.0),
    );
    assert_eq!(sealed.status, Status::Nearest);
    let round = follow(
        &["", "", "#######...", "", "##########"],
        Point::new(8.0, 64.0),
        Point::new(8.0, 32.0),
    );
    assert_eq!((round.status, round.end.y), (Status::Arrived, 32.0));
}

#[test]
fn touches_every_coin_that_it_has_a_route_to() {
    for character in [named("hero"), named("heavy"), named("ninja"), sprinter()] {
        let (graph, mut fetched, mut over_the_pit) = (yard(character), 0, 0);
        for (x, y) in (0..24u8).flat_map(|x| (0..12u8).map(move |y| (x, y))) {
            let coin = Rect::new(f32::from(x) * 20.0, f32::from(y) * 15.0 - 50.0, 8.0, 8.0);
            let goals = [
                Goal::Touch(Rect::new(20.0, -200.0, 8.0, 8.0)),
                Goal::Touch(coin),
            ];
            if graph.route(WEST, goals[1]).is_err() {
                continue;
            }
            let (mut pilot, mut body, mut has_touched) = (Pilot::new(), actor(&graph, WEST), false);
            pilot.go_to_any(&goals);
            while pilot.status() == Status::Moving && body.observed().time < 60.0 {
                has_touched |= graph
                    .controller()
                    .body()
                    .at(body.observed().position)
                    .overlaps(coin);
                tick(&graph, &mut pilot, &mut body);
            }
            assert_eq!(
                (pilot.status(), has_touched, pilot.goal()),
                (Status::Arrived, true, Some(goals[1])),
                "{coin:?} for {character:?}"
            );
            fetched += 1;
            over_the_pit += usize::from(x == 10 && y > 6);
        }
        assert!(
            fetched > 150 && over_the_pit > 0,
            "{fetched}, {over_the_pit}"
        );
    }
}

#[test]
fn a_fall_is_reported_once_and_a_respawn_keeps_the_clock() {
    let graph = yard(named("walker"));
    let (mut pilot, mut body, mut statuses) = (
        going_to(WEST),
        actor(&graph, Point::new(200.0, 134.0)),
        Vec::new(),
    );
    for _ in 0..60 {
        body.step(
            graph.controller(),
            graph.terrain(),
            pilot.tick(&graph, body.observed(), TICK),
        );
        statuses.push(pilot.status());
    }
    statuses.dedup();
    assert!(matches!(
        statuses[..],
        [Status::NoRoute(NoRoute::NoLanding(_)), Status::Dead]
    ));
    body.place(graph.controller(), graph.terrain(), WEST);
    tick(&graph, &mut pilot, &mut body);
    assert!(pilot.status() == Status::Arrived && body.observed().time > 1.0);
}

#[test]
fn a_chaser_out_of_reach_waits_at_the_brink() {
    let graph = yard(Character {
        jump_speed: 0.0,
        ..sprinter()
    });
    let (mut pilot, mut hound, mut random) = (Pilot::new(), actor(&graph, WEST), Random::new(3));
    let mut hare = actor(&graph, Point::new(350.0, 128.0));
    for _ in 0..900 {
        hare.step(
            graph.controller(),
            graph.terrain(),
            Buttons::toward(random.fraction() - 0.45),
        );
        pilot.chase(hare.observed());
        tick(&graph, &mut pilot, &mut hound);
    }
    assert!(hound.observed().position.x > 170.0);
}

#[test]
fn patrols_in_order_and_skips_what_it_cannot_reach() {
    let graph = yard(sprinter());
    let (mut pilot, mut body, mut visits) = (Pilot::new(), actor(&graph, WEST), Vec::new());
    for _ in 0..3000 {
        pilot.patrol([
            EAST,
            Point::new(200.0, 120.0),
            Point::new(220.0, 32.0),
            WEST,
        ]);
        tick(&graph, &mut pilot, &mut body);
        visits.extend(
            (pilot.status() == Status::Arrived).then(|| body.observed().position.x.round()),
        );
    }
    assert_eq!(visits[..6], [456.0, 220.0, 24.0, 456.0, 220.0, 24.0]);
}

#[test]
fn roams_everywhere_but_into_a_trap() {
    let mut rows = vec!["", "...###....###", "", "", "########..######"];
    rows.extend([""; 8]);
    rows.push("################");
    let graph = JumpGraph::bake(Terrain::from_rows(&rows).unwrap(), named("hero")).unwrap();
    let (mut pilot, mut body, mut visited) = (
        Pilot::new(),
        actor(&graph, Point::new(20.0, 64.0)),
        Vec::new(),
    );
    pilot.roam(5);
    for _ in 0..6000 {
        tick(&graph, &mut pilot, &mut body);
        visited.extend(
            graph
                .platform_below(body.observed().position)
                .filter(|_| pilot.status() == Status::Arrived),
        );
    }
    visited.sort();
    visited.dedup();
    assert_eq!((visited.len(), graph.platforms().len()), (4, 5));
    assert!(body.observed().position.y <= 64.0);
}

#[test]
fn stops_safely_whenever_it_is_told_to() {
    let graph = yard(sprinter());
    for moment in (0..200).step_by(2) {
        let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
        (0..moment).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
        pilot.stop();
        (0..200).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
        assert_eq!(
            (pilot.status(), body.observed().velocity),
            (Status::Idle, Point::ZERO)
        );
    }
}

#[test]
fn queries_forbid_and_price_areas_and_moves() {
    let graph = yard(named("hero"));
    let over_the_pit = Rect::new(176.0, 60.0, 48.0, 100.0);
    let route = |preferences| {
        Router::new()
            .route(&graph, WEST, &[Goal::from(EAST)], &preferences)
            .map(|route| route.links().len())
    };
    assert_eq!(
        route(
            Preferences::default()
                .price_area(over_the_pit, 0.0)
                .price(Moves::JUMP, 1.0)
        ),
        Ok(1)
    );
    assert!(route(Preferences::default().price_area(over_the_pit, 30.0)).unwrap() > 1);
    assert_eq!(
        route(Preferences::default().forbid_area(Rect::new(190.0, -200.0, 10.0, 400.0))),
        Err(NoRoute::Unreachable)
    );

    let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
    pilot.set_preferences(Preferences::default().forbid_area(over_the_pit));
    for _ in 0..600 {
        tick(&graph, &mut pilot, &mut body);
        assert!(!over_the_pit.contains(body.observed().position));
    }
    assert_eq!(pilot.status(), Status::Arrived);
}

#[test]
fn waits_for_the_game_to_take_it_through_a_door() {
    let plain = Terrain::from_rows(&[["......#......"; 9].as_slice(), &["#############"]].concat())
        .unwrap();
    let (mut terrain, exit) = (plain.clone(), Point::new(136.0, 144.0));
    let door = terrain
        .add_rect(
            Rect::new(64.0, 120.0, 16.0, 24.0),
            Material::Door {
                exit,
                seconds: 1.0,
                automatic: false,
            },
        )
        .unwrap();
    let graph = JumpGraph::bake(terrain, named("hero")).unwrap();
    let (mut pilot, mut body, mut waited) = (
        going_to(Point::new(190.0, 144.0)),
        actor(&graph, Point::new(20.0, 144.0)),
        0,
    );
    for _ in 0..300 {
        // The game's own physics know nothing of the door.
        body.step(
            graph.controller(),
            &plain,
            pilot.tick(&graph, body.observed(), TICK),
        );
        waited += usize::from(pilot.status() == Status::AtDoor(door));
        if waited == 60 && pilot.status() != Status::Arrived && body.observed().position.x < 100.0 {
            body = actor(&graph, exit);
        }
    }
    assert_eq!((pilot.status(), waited), (Status::Arrived, 60));
}

#[test]
fn adapts_when_a_way_shuts_and_another_opens() {
    for moment in (0..60).step_by(5) {
        let mut graph = yard(named("hero"));
        let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
        (0..moment).for_each(|_| _ = tick(&graph, &mut pilot, &mut body));
        let gate = graph
            .edit_later(|terrain| {
                terrain.add_rect(Rect::new(400.0, -200.0, 8.0, 328.0), Material::Solid)
            })
            .unwrap();
        for _ in 0..200 {
            graph.work(500);
            tick(&graph, &mut pilot, &mut body);
        }
        assert_eq!(pilot.status(), Status::NoRoute(NoRoute::Unreachable));
        graph.edit(|terrain| {
            terrain.remove_shape(gate) && terrain.set_tile((15, 8), Tile::EMPTY).is_ok()
        });
        assert_eq!(
            drive(&graph, graph.controller(), &mut pilot, &mut body).status,
            Status::Arrived
        );
    }
}

#[test]
fn graphs_and_pilots_can_be_shared_between_threads() {
    let graph = yard(named("hero"));
    let mut pilot = going_to(EAST);
    let run = std::thread::scope(|scope| {
        scope
            .spawn(|| {
                drive(
                    &graph,
                    graph.controller(),
                    &mut pilot,
                    &mut actor(&graph, WEST),
                )
            })
            .join()
    });
    assert_eq!(run.unwrap().status, Status::Arrived);
}

#[cfg(feature = "serde")]
mod saved {
    use super::*;

    #[test]
    fn a_pilot_saved_at_every_tick_goes_on_identically() {
        let (graph, rebaked) = (yard(named("ninja")), yard(named("ninja")));
        let mut kept = (Pilot::new(), actor(&graph, Point::new(196.0, 80.0)));
        kept.0.set_preferences(
            Preferences::default()
                .forbid(Moves::DASH)
                .price_area(Rect::new(0.0, 0.0, 9.0, 9.0), 2.0),
        );
        kept.0.roam(9);
        let mut restored = kept.clone();
        for _ in 0..1500 {
            restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
            assert_eq!(
                tick(&graph, &mut kept.0, &mut kept.1),
                tick(&rebaked, &mut restored.0, &mut restored.1)
            );
        }
        assert_eq!(kept.1.observed(), restored.1.observed());
    }

    /// The fixture was saved in mid-jump. A release that bakes other links plans again from there.
    #[test]
    fn the_first_release_s_save_still_opens() {
        let (text, graph) = (
            include_str!("fixtures/platformer-pilot-v1.json"),
            yard(named("hero")),
        );
        let (mut pilot, mut body): (Pilot, Actor) = serde_json::from_str(text).unwrap();
        let run = drive(&graph, graph.controller(), &mut pilot, &mut body);
        assert!(run.status == Status::Arrived && run.end.distance(EAST) < 1.0);
        let later = serde_json::from_str::<(Pilot, Actor)>(
            &text.replace("\"version\": 1", "\"version\": 2"),
        );
        assert!(later.unwrap_err().to_string().contains("version 2"));
    }

    #[test]
    fn a_save_that_does_not_match_its_graph_is_planned_again() {
        let graph = yard(named("hero"));
        let (mut pilot, mut body) = (going_to(EAST), actor(&graph, WEST));
        tick(&graph, &mut pilot, &mut body);
        let mut save = serde_json::to_value(&pilot).unwrap();
        (save["links"], save["spot"]["platform"]) = (serde_json::json!([7, 99_999]), 99_999.into());
        let mut pilot = serde_json::from_value(save).unwrap();
        assert_eq!(
            drive(&graph, graph.controller(), &mut pilot, &mut body).status,
            Status::Arrived
        );
    }
}
