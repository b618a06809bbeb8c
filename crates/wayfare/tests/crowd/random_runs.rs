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
fn assert_makes_no_difference(seeds: impl Iterator<Item = u64>, disturb: impl Fn(&mut Chaos)) {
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
    // In the last, a budget is set in mid-journey.
    assert_makes_no_difference((300..360).chain([487]), |chaos| {
        let saved = serde_json::to_string(&(&chaos.grid, &chaos.crowd)).unwrap();
        (chaos.grid, chaos.crowd) = serde_json::from_str(&saved).unwrap();
        crate::chaos::set_prices(&mut chaos.crowd);
    });
}

/// Quiet games of plain agents take short cuts that a crowd which has just been loaded cannot.
#[cfg(feature = "serde")]
#[test]
fn a_quiet_game_goes_the_same_if_it_is_restored_on_every_tick() {
    use wayfare::crowd::{Agent, Behaviour, Crowd};
    use wayfare::{Direction, Grid, Movement, Random};

    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut grid = Grid::from_fn(70, 30, |_| !random.chance(0.15)).unwrap();
        let rule = [Movement::FOUR_WAY, Movement::EIGHT_WAY][seed as usize % 2];
        let agent = |behaviour| Agent::new(behaviour).movement(rule);
        let mut plain = Crowd::new(seed);
        plain.set_budget([None, Some(400), Some(3000)][seed as usize % 3]);
        let player = plain.scatter(&grid, 1, Behaviour::Manual).unwrap()[0];
        let chaser = agent(Behaviour::chase(player));
        plain.scatter(&grid, 20, chaser.clone()).unwrap();
        plain.scatter(&grid, 20, chaser.speed(0.7)).unwrap();
        for _ in 0..seed / 6 * 5 {
            let mut draw = || (random.below(70) as i32, random.below(30) as i32);
            let (go_to, patrol) = (
                Behaviour::go_to(draw()),
                Behaviour::patrol([draw(), draw()]),
            );
            for behaviour in [go_to, patrol, Behaviour::wander()] {
                plain
                    .scatter(&grid, 1, agent(behaviour).chance(0.9))
                    .unwrap();
            }
        }
        let mut restored = plain.clone();
        for tick in 0..70 {
            if tick % 16 == 15 {
                grid.set((random.below(70) as i32, 15), false).unwrap();
            }
            restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
            let step = Direction::ALL[random.below(8)];
            let [one, other] = [&mut plain, &mut restored].map(|crowd| {
                crowd.steer(player, step).unwrap();
                crowd.tick(&grid)
            });
            assert_eq!(one, other, "seed {seed}, tick {tick}");
        }
    }
}
