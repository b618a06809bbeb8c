//! Random sequences of calls, with every tick checked.

use wayfare::crowd::Event;

use crate::chaos::Chaos;

#[test]
fn random_calls_never_break_a_rule() {
    let mut kinds = std::collections::HashSet::<std::mem::Discriminant<Event>>::new();
    for seed in 0..120 {
        let mut chaos = Chaos::new(seed);
        for tick in 0..250 {
            // Quiet spells let jams form and come to a head.
            if tick % 125 < 70 {
                chaos.meddle();
            }
            kinds.extend(chaos.tick().iter().map(std::mem::discriminant));
        }
    }
    assert_eq!(kinds.len(), 10, "every kind of event should have come up");
}

/// Runs a game twice, doing something to the second that should make no difference.
fn assert_makes_no_difference(seeds: std::ops::Range<u64>, disturb: impl Fn(&mut Chaos)) {
    for seed in seeds {
        let (mut plain, mut disturbed) = (Chaos::new(seed), Chaos::new(seed));
        for tick in 0..200 {
            if tick % 100 < 60 {
                assert_eq!(
                    plain.meddle(),
                    disturbed.meddle(),
                    "seed {seed}, tick {tick}"
                );
            }
            if (tick + seed) % 7 < 2 {
                disturb(&mut disturbed);
            }
            assert_eq!(plain.tick(), disturbed.tick(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_clone_goes_on_identically() {
    assert_makes_no_difference(200..210, |chaos| chaos.crowd = chaos.crowd.clone());
}

/// A restored crowd has no routes, so this also shows that a warm cache changes no move.
#[cfg(feature = "serde")]
#[test]
fn a_restored_game_goes_on_identically() {
    assert_makes_no_difference(300..360, |chaos| {
        let saved = serde_json::to_string(&(&chaos.grid, &chaos.crowd)).unwrap();
        (chaos.grid, chaos.crowd) = serde_json::from_str(&saved).unwrap();
        crate::chaos::set_prices(&mut chaos.crowd);
    });
}
