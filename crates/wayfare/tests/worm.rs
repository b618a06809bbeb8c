//! Worms: the classic's habits, and its faults that must not come back.

use wayfare::worm::{Arena, Edges, Outcome, Settings, Touch, Worm, WormError};
use wayfare::{Point, Random, Rect};

fn classic(arena: &Arena, seed: u64) -> Worm {
    Worm::new(arena, Settings::default(), seed).unwrap()
}

/// Whether a 12 px dot overlaps a box or any of its copies across the seams, by brute force.
fn overlaps(arena: &Arena, centre: Point, rect: Rect) -> bool {
    let laps = if arena.edges() == Edges::Wrap {
        -1..=1
    } else {
        0..=0
    };
    let shifts = laps.clone().flat_map(|x| {
        laps.clone()
            .map(move |y| Point::new(x as f32 * arena.width(), y as f32 * arena.height()))
    });
    shifts
        .into_iter()
        .any(|shift| Rect::centred(centre + shift, 12.0, 12.0).overlaps(rect))
}

#[test]
fn it_turns_as_often_as_its_table_says_and_every_step_is_one_dot() {
    let arena = Arena::new(600.0, 400.0, Edges::Wrap).unwrap();
    let mut worm = classic(&arena, 3);
    assert_eq!(worm.head().centre, Point::new(300.0, 200.0));
    let mut counts = [0; 8];
    for step in 1..=90_000 {
        assert_eq!(worm.dots().count(), step.min(40));
        let (bearing, from) = (worm.bearing(), worm.head().centre);
        worm.step(&arena).unwrap();
        counts[(8 + worm.bearing() - bearing) as usize % 8] += 1;
        let to = worm.head().centre;
        assert!((0.0..600.0).contains(&to.x) && (0.0..400.0).contains(&to.y));
        let short = |gap: f32, side: f32| gap.abs().min(side - gap.abs());
        let length = Point::new(short(to.x - from.x, 600.0), short(to.y - from.y, 400.0)).length();
        assert!((length - 12.0).abs() < 1e-3, "{from} to {to}");
    }
    for (count, expected) in counts
        .into_iter()
        .zip([30_000, 20_000, 10_000, 0, 0, 0, 10_000, 20_000])
    {
        assert!(
            i32::abs_diff(count, expected) <= expected as u32 / 30,
            "{counts:?}"
        );
    }
}

#[test]
fn a_million_steps_among_boxes_overlap_none() {
    for (seed, edges) in (0..10).zip([Edges::Wrap, Edges::Wall].into_iter().cycle()) {
        let mut random = Random::new(seed);
        let mut arena = Arena::new(211.0, 173.5, edges).unwrap();
        let mut worm = classic(&arena, seed);
        let mut moved = 0;
        for step in 0..100_000 {
            if step % 50 == 0 {
                let centre = Point::new(random.fraction() * 211.0, random.fraction() * 173.5);
                let rect = Rect::centred(
                    centre,
                    0.5 + 30.0 * random.fraction(),
                    0.5 + 12.0 * random.fraction(),
                );
                assert_eq!(
                    worm.overlaps(rect),
                    worm.dots().any(|dot| overlaps(&arena, dot.centre, rect))
                );
                if !worm.overlaps(rect) {
                    arena.add_obstacle(rect).unwrap();
                }
                if arena.obstacles().len() > 14 {
                    let (oldest, rect) = arena.obstacles().next().unwrap();
                    assert_eq!(arena.remove_obstacle(oldest), Some(rect));
                }
            }
            let distance = if seed < 5 {
                12.0
            } else {
                20.0 * random.fraction()
            };
            moved += usize::from(worm.advance(&arena, distance).unwrap() == Outcome::Moved);
            let between = worm.dots_between(random.fraction()).next().unwrap();
            for centre in [worm.head().centre, between.centre] {
                assert!(
                    !arena
                        .obstacles()
                        .any(|(_, rect)| overlaps(&arena, centre, rect)),
                    "seed {seed}, step {step}"
                );
                assert!(
                    edges == Edges::Wrap || Rect::new(5.99, 5.99, 199.02, 161.52).contains(centre)
                );
            }
        }
        assert!(moved > 99_000, "seed {seed} moved {moved} times");
    }
}

/// A worm that only goes straight, heading north at (100, 100).
fn northbound(arena: &Arena) -> Worm {
    let mut worm = Worm::at(
        arena,
        (100.0, 101.0),
        Settings {
            turns: vec![0],
            ..Settings::default()
        },
        0,
    )
    .unwrap();
    worm.lead(arena, (100.0, 100.0)).unwrap();
    worm
}

#[test]
fn it_tries_its_escapes_in_order_then_the_other_bearings_then_reports_blocked() {
    let mut arena = Arena::new(200.0, 200.0, Edges::Wall).unwrap();
    let start = northbound(&arena);
    // Each pebble blocks one bearing, and the worm is expected to take the next.
    for (pebble, bearing) in [
        ((0.0, -17.0), 6),
        ((-17.0, 0.0), 2),
        ((17.0, 0.0), 4),
        ((0.0, 17.0), 7),
        ((-14.0, -14.0), 1),
    ] {
        arena
            .add_obstacle(Rect::centred(
                Point::new(100.0, 100.0) + pebble.into(),
                1.0,
                1.0,
            ))
            .unwrap();
        let mut worm = start.clone();
        assert_eq!(
            (worm.step(&arena), worm.bearing()),
            (Ok(Outcome::Moved), bearing)
        );
    }
    for pebble in [(114.0, 86.0), (114.0, 114.0), (86.0, 114.0)] {
        arena.add_obstacle(Rect::centred(pebble, 1.0, 1.0)).unwrap();
    }
    let mut worm = start.clone();
    assert_eq!(
        (worm.step(&arena), worm.head()),
        (Ok(Outcome::Blocked), start.head())
    );
}

#[test]
fn it_never_spawns_in_a_box() {
    let mut arena = Arena::new(200.0, 200.0, Edges::Wall).unwrap();
    let rock = Rect::new(60.0, 80.0, 80.0, 100.0);
    arena.add_obstacle(rock).unwrap();
    assert_eq!(classic(&arena, 0).head().centre, Point::new(100.0, 70.0));
    assert_eq!(
        Worm::at(&arena, (58.0, 100.0), Settings::default(), 0).err(),
        Some(WormError::NoRoom)
    );
    arena
        .add_obstacle(Rect::new(0.0, 0.0, 200.0, 200.0))
        .unwrap();
    assert_eq!(
        Worm::new(&arena, Settings::default(), 0).err(),
        Some(WormError::NoRoom)
    );
}

#[test]
fn hit_tests_work_across_the_seam() {
    let arena = Arena::new(200.0, 200.0, Edges::Wrap).unwrap();
    let mut worm = Worm::at(&arena, (2.0, 1.0), Settings::default(), 0).unwrap();
    assert_eq!(
        (worm.touch((190.0, 189.0)), worm.touch((189.0, 1.0))),
        (Some(Touch::Head), None)
    );
    worm.lead(&arena, (38.0, 1.0)).unwrap();
    assert_eq!(
        (worm.touch((196.0, 195.0)), worm.touch((195.0, 1.0))),
        (Some(Touch::Body(3)), None)
    );
    assert_eq!(worm.touch((f32::NAN, 1.0)), None);
}

#[test]
fn spacing_and_course_do_not_depend_on_speed() {
    let arena = Arena::new(30_000.0, 30_000.0, Edges::Wrap).unwrap();
    let (mut steady, mut jerky) = (classic(&arena, 5), classic(&arena, 5));
    for _ in 0..100 {
        steady.advance(&arena, 36.0).unwrap();
        for distance in [0.25, 7.0, 0.0, 28.75] {
            jerky.advance(&arena, distance).unwrap();
        }
        assert!(steady.dots().eq(jerky.dots()));
    }
}

#[test]
fn between_ticks_it_runs_from_where_it_was_to_where_it_is() {
    let arena = Arena::new(200.0, 200.0, Edges::Wall).unwrap();
    let mut worm = northbound(&arena);
    worm.lead(&arena, (100.0, 70.0)).unwrap();
    let before: Vec<_> = worm.dots().collect();
    worm.lead(&arena, (108.0, 70.0)).unwrap();
    assert!(worm.dots_between(0.0).eq(before));
    let halfway: Vec<_> = worm
        .dots_between(0.5)
        .map(|dot| (dot.centre.into(), dot.angle().to_degrees()))
        .collect();
    assert_eq!(
        halfway,
        [
            ((104.0, 70.0), 90.0),
            ((100.0, 78.0), 0.0),
            ((100.0, 90.0), 0.0)
        ]
    );
}

#[test]
fn it_reaches_any_goal_however_wide_it_turns() {
    let mut random = Random::new(9);
    let mut arena = Arena::new(900.0, 900.0, Edges::Wrap).unwrap();
    for x in 0..6 {
        arena
            .add_obstacle(Rect::new(x as f32 * 150.0, 600.0, 12.0, 12.0))
            .unwrap();
    }
    for (bearings, turns) in [
        (8, vec![2]),
        (8, vec![0]),
        (4, vec![1]),
        (32, vec![-1, 1]),
        (90, vec![1]),
    ] {
        let mut worm = Worm::new(
            &arena,
            Settings {
                bearings,
                turns,
                ..Settings::default()
            },
            0,
        )
        .unwrap();
        for _ in 0..300 {
            let range = *random.pick(&[80.0, 900.0]).unwrap();
            let goal = worm.head().centre
                + Point::new(random.fraction() - 0.5, random.fraction() - 0.5) * range;
            worm.set_goal(Some(goal)).unwrap();
            if !arena.blocks(Rect::centred(goal, 24.0, 24.0)) {
                assert_eq!(
                    worm.advance(&arena, 5000.0),
                    Ok(Outcome::Arrived),
                    "{bearings} bearings"
                );
                assert_eq!(worm.touch(goal), Some(Touch::Head));
            }
        }
    }
}

#[test]
fn it_cannot_be_led_through_a_box_and_gets_out_of_one_dropped_on_it() {
    let mut arena = Arena::new(200.0, 200.0, Edges::Wall).unwrap();
    let mut worm = northbound(&arena);
    arena
        .add_obstacle(Rect::new(150.0, 0.0, 1.0, 200.0))
        .unwrap();
    assert_eq!(worm.lead(&arena, (180.0, 100.0)), Ok(Outcome::Blocked));
    assert_eq!(worm.lead(&arena, (1e38, -1e38)), Ok(Outcome::Blocked));
    arena
        .add_obstacle(Rect::centred((100.0, 100.0), 12.0, 12.0))
        .unwrap();
    assert_eq!(worm.advance(&arena, 24.0), Ok(Outcome::Moved));
}

#[test]
fn bad_numbers_are_refused() {
    assert!(Arena::new(f32::NAN, 5.0, Edges::Wall).is_err());
    let mut arena = Arena::new(200.0, 200.0, Edges::Wrap).unwrap();
    assert!(
        arena
            .add_obstacle(Rect::new(0.0, 0.0, f32::INFINITY, 1.0))
            .is_err()
    );
    assert!(arena.add_obstacle(Rect::new(0.0, 0.0, -1.0, 1.0)).is_err());
    let error = Worm::new(
        &arena,
        Settings {
            dot_size: 0.0,
            ..Settings::default()
        },
        0,
    )
    .unwrap_err();
    assert!(error.to_string().contains("`dot_size`"));
    let mut worm = classic(&arena, 0);
    for distance in [-1.0, f32::NAN, 1e30] {
        assert!(worm.advance(&arena, distance).is_err());
    }
    assert!(worm.lead(&arena, (f32::NAN, 0.0)).is_err());
    assert_eq!(
        worm.step(&Arena::new(50.0, 50.0, Edges::Wrap).unwrap()),
        Err(WormError::OtherArena)
    );
}
