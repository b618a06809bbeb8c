//! Fitting recovers the characters that made recordings.

mod recordings;

use recordings::{HALL, base_keys, presses, random_character, record, round, runner};
use wayfare::fit::{Fit, FitError, Sample};
use wayfare::platformer::{Buttons, Character, Controller, Motion, Terrain, View};
use wayfare::{Point, Random};

/// Checks each key that the fit claims to know, and that it leaves at most `doubts` of them open.
#[track_caller]
fn assert_recovers(fit: &Fit, truth: &Character, share: f32, doubts: usize) {
    for ((key, found), (_, real)) in base_keys(&fit.character).into_iter().zip(base_keys(truth)) {
        let is_near = found.zip(real).map_or(found == real, |(found, real)| {
            (found - real).abs() <= share * real
        });
        assert!(
            is_near || fit.undetermined.contains(&key),
            "{key} of {truth:?}\nin {fit:?}"
        );
    }
    assert!(
        fit.undetermined.len() <= 2 + doubts,
        "{truth:?}\nin {fit:?}"
    );
}

#[test]
fn known_characters_are_recovered_among_walls_and_ceilings() {
    let knight = Character {
        tick_rate: 50.0,
        acceleration: None,
        air_acceleration: None,
        jump_cut: None,
        ..runner()
    };
    let committed = Character {
        air_acceleration: Some(0.0),
        jump_cut: Some(0.0),
        air_jumps: 1,
        ..runner()
    };
    let named = ["hero", "heavy"].map(|name| Character::named(name).unwrap());
    for (seed, truth) in (0..).zip([runner(), knight, committed].iter().chain(&named)) {
        let fit = Fit::new(&record(truth, presses(seed).take(900))).unwrap();
        assert_recovers(&fit, truth, 0.01, 1);
        assert_eq!(fit.character.air_jumps, truth.air_jumps);
    }
}

#[test]
fn random_characters_are_recovered_from_positions_with_two_decimals() {
    for seed in 0..2 {
        let truth = random_character(seed);
        let mut samples = record(&truth, presses(seed).take(900));
        round(&mut samples, 100.0);
        assert_recovers(&Fit::new(&samples).unwrap(), &truth, 0.01, 1);
    }
}

#[test]
fn whole_pixels_determine_fewer_keys_but_as_closely() {
    let mut samples = record(&runner(), presses(7).take(2400));
    round(&mut samples, 1.0);
    assert_recovers(&Fit::new(&samples).unwrap(), &runner(), 0.01, 2);
}

#[test]
fn other_habits_of_logging_are_noticed() {
    let presses = || presses(3).take(900);
    let mut samples = record(&runner(), presses());
    for (sample, earlier) in samples[1..].iter_mut().zip(presses()) {
        sample.buttons = earlier;
    }
    for sample in &mut samples {
        (sample.time, sample.position.y) = (sample.time + 1.7e9, 500.0 - sample.position.y);
    }
    let fit = Fit::new(&samples).unwrap();
    assert!(fit.y_up && fit.logged_after_step);
    assert_recovers(&fit, &runner(), 0.01, 0);
}

#[test]
fn a_varying_frame_time_leaves_only_the_tick_rate_open() {
    let (terrain, truth, mut random) =
        (Terrain::from_rows(&HALL).unwrap(), runner(), Random::new(1));
    let view = View::new(&terrain, 0.0);
    let start = Motion {
        position: terrain.feet_in((5, 3)),
        ..Motion::default()
    };
    let (mut state, mut time) = (truth.state(start, &view), 0.0);
    let frame = |buttons| {
        let sample = Sample {
            time,
            position: state.motion.position,
            buttons,
        };
        let seconds = 1.0 / (30.0 + 114.0 * random.fraction());
        truth.advance(&mut state, buttons, &view, seconds);
        time += f64::from(seconds);
        sample
    };
    let fit = Fit::new(&presses(1).take(900).map(frame).collect::<Vec<_>>()).unwrap();
    assert_eq!(fit.undetermined, ["tick_rate", "width", "height"]);
    assert_recovers(&fit, &truth, 0.01, 1);
}

#[test]
fn keys_that_were_never_exercised_are_named_and_kept_from_the_base() {
    let pacing = (0..200)
        .map(|frame| [Buttons::RIGHT, Buttons::LEFT, Buttons::LEFT, Buttons::RIGHT][frame / 8 % 4]);
    let base = Character::named("heavy").unwrap();
    let fit = Fit::starting_from(&record(&runner(), pacing), base).unwrap();
    let open = [
        "width",
        "height",
        "run_speed",
        "air_acceleration",
        "jump_speed",
        "gravity",
        "max_fall_speed",
        "jump_cut",
    ];
    assert_eq!(fit.undetermined, open);
    assert_eq!(
        fit.character,
        Character {
            acceleration: Some(410.0),
            ..base
        }
    );
}

/// These have landings that last one frame, and flights that begin and end on slopes.
#[test]
fn brushes_with_the_level_are_not_partings() {
    for seed in [5004, 5009, 5010, 5027] {
        let samples = record(&random_character(seed), presses(seed).take(750));
        assert_eq!(Fit::new(&samples).unwrap().parts_at, None, "seed {seed}");
    }
}

#[test]
fn a_shove_is_where_the_two_part() {
    let mut samples = record(&runner(), presses(5).take(900));
    let clean = Fit::new(&samples).unwrap();
    assert!(clean.parts_at.is_none() && clean.error < 0.25, "{clean:?}");

    for (frame, sample) in samples.iter_mut().enumerate().skip(400) {
        sample.position.x += 3.0 * (frame - 399).min(10) as f32;
    }
    let shoved = Fit::new(&samples).unwrap();
    assert_eq!(shoved.parts_at, Some(400));
    assert!(shoved.error > 1.0);
    assert_recovers(&shoved, &runner(), 0.01, 0);
}

#[test]
fn recordings_that_cannot_be_used_are_refused() {
    let good = record(&runner(), presses(5).take(100));
    let changed = |change: fn(usize, &mut Sample)| {
        let mut samples = good.clone();
        samples
            .iter_mut()
            .enumerate()
            .for_each(|(frame, sample)| change(frame, sample));
        Fit::new(&samples).unwrap_err()
    };
    let endless = vec![good[0]; Fit::MAX_SAMPLES + 1];
    assert_eq!(Fit::new(&endless), Err(FitError::Length(endless.len())));
    assert_eq!(Fit::new(&good[..3]), Err(FitError::Length(3)));
    assert_eq!(
        changed(|frame, sample| sample.position.x /= (frame as f32 - 7.0).abs().min(1.0)),
        FitError::Number(7)
    );
    assert_eq!(
        changed(|frame, sample| sample.time = (frame % 50) as f64),
        FitError::Backward(50)
    );
    assert!(matches!(
        changed(|_, sample| sample.time *= 1000.0),
        FitError::Rate(_)
    ));
    assert_eq!(
        changed(|_, sample| sample.buttons = Buttons::NONE),
        FitError::Idle
    );
}

#[test]
fn noise_gives_a_character_or_an_error_but_never_a_panic() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let reach = [0.01, 1.0, 100.0, 1e8][seed as usize % 4];
        let (mut time, mut position) = (0.0, Point::ZERO);
        let frame = |_| {
            time += [0.0, 0.016, 0.02, 0.05][random.below(4)];
            position +=
                Point::new(random.below(3) as f32 - 1.0, random.below(3) as f32 - 1.0) * reach;
            Sample {
                time,
                position,
                buttons: Buttons::from_bits(random.bits() as u8),
            }
        };
        if let Ok(fit) = Fit::new(&(0..10 + seed).map(frame).collect::<Vec<_>>()) {
            assert!(fit.character.check().is_ok() && fit.error.is_finite());
        }
    }
}
