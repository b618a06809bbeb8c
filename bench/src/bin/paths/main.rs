//! Times paths beside the `pathfinding` crate, and checks that the two agree on every cost.
//!
//! Arguments pick cases or maps by name. Any map of the public data may be named.

mod cases;
mod peer;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use cases::{Case, OTHERS, Row, Setting, cases, toggle};
use peer::Peer;
use wayfare::{Grid, Movement, Searcher, Walker};
use wayfare_bench::{THE_SEVEN, best_of, geometric_mean, timed};

fn main() {
    let (named_cases, named_maps): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|name| cases().iter().any(|case| case.name == name));
    let mut peers = BTreeMap::new();
    for case in cases() {
        if !named_cases.is_empty() && !named_cases.iter().any(|name| name == case.name) {
            continue;
        }
        println!(
            "\n{:<22}{:>10}{:>10}{:>10}{:>9}",
            case.name, "mean us", "worst us", "peer us", "times"
        );
        let mut maps: Vec<&str> = named_maps.iter().map(String::as_str).collect();
        if maps.is_empty() {
            maps.extend(THE_SEVEN);
            let is_usual = case.movement == Movement::default()
                && case.patches.is_none()
                && matches!(
                    case.setting,
                    Setting::Live | Setting::Prepared | Setting::OneCall
                );
            maps.extend(OTHERS.iter().filter(|_| is_usual));
        }
        let ratios: Vec<f64> = maps
            .iter()
            .map(|map| compare(&case, map, &mut peers))
            .collect();
        if maps.starts_with(&THE_SEVEN) {
            println!(
                "{:<52}{:>9.1}",
                "the seven",
                geometric_mean(&ratios[..THE_SEVEN.len()])
            );
        }
    }
}

/// The peer's costs and seconds, kept for the cases that ask it the same.
type Peers = BTreeMap<(String, Movement, Option<i32>, bool), (Vec<f64>, f64)>;

/// Prints one line, and returns how many times faster than the peer we were.
fn compare(case: &Case, map: &str, peers: &mut Peers) -> f64 {
    let (mut grid, rows) = case.load(map);
    let is_edited = case.setting == Setting::Edited;
    let key = (map.to_owned(), case.movement, case.patches, is_edited);
    let (peer_costs, peer_seconds) = peers
        .entry(key)
        .or_insert_with(|| time_peer(case, &grid, &rows));

    let mut note = String::new();
    if case.setting == Setting::Prepared {
        let (prepared, seconds) = timed(|| grid.prepare(case.movement).expect("a sound rule"));
        note = format!(
            "  {:?}, {:.0} ms, {:.1} MB",
            prepared.method,
            seconds * 1e3,
            prepared.bytes as f64 / 1e6
        );
    }
    let passes = if case.patches.is_some() || case.setting == Setting::Priced {
        2
    } else {
        7
    };
    let mut costs = Vec::with_capacity(rows.len());
    let seconds = best_of(passes, || {
        // An edit needs a copy, and so does a large body, whose footing is part of what is timed.
        let mut grid = grid.clone();
        costs.clear();
        timed(|| answer(case, &mut grid, &rows, |cost| costs.push(cost))).1
    });
    for (ours, theirs) in costs.iter().zip(peer_costs.iter()) {
        assert!(
            (ours - theirs).abs() <= 1e-6 * theirs,
            "{map}: we say {ours}, the peer {theirs}"
        );
    }

    // Each row's least time over the passes, so that a hiccup of the machine is not counted.
    let mut slowest = vec![f64::INFINITY; rows.len()];
    for _ in 0..passes.min(3) {
        let (mut grid, mut slots) = (grid.clone(), slowest.iter_mut());
        let mut since = Instant::now();
        answer(case, &mut grid, &rows, |_| {
            let slot = slots.next().expect("a slot a row");
            *slot = slot.min(since.elapsed().as_secs_f64());
            since = Instant::now();
        });
    }
    let worst = slowest.into_iter().fold(0.0, f64::max) * 1e6;
    let [mean, peer_mean] = [seconds, *peer_seconds].map(|total| total * 1e6 / rows.len() as f64);
    println!(
        "{map:<22}{mean:>10.2}{worst:>10.1}{peer_mean:>10.1}{:>9.1}{note}",
        peer_mean / mean
    );
    peer_mean / mean
}

fn answer(case: &Case, grid: &mut Grid, rows: &[Row], mut answered: impl FnMut(f64)) {
    let same = |_, cost| cost;
    let walker: Walker = match case.setting {
        Setting::Priced => case.movement.priced(&same),
        _ => case.movement.into(),
    };
    let mut searcher = Searcher::new();
    for &(from, to, toggled) in rows {
        toggle(grid, toggled);
        answered(match case.setting {
            Setting::OneCall => black_box(grid.path(from, to)).expect("a path").cost(),
            _ => black_box(searcher.path(grid, from, to, walker))
                .expect("a path")
                .cost(),
        });
    }
}

fn time_peer(case: &Case, grid: &Grid, rows: &[Row]) -> (Vec<f64>, f64) {
    let pass = || {
        let (mut peer, mut grid) = (Peer::new(grid, case.movement), grid.clone());
        let answers = rows.iter().map(move |&(from, to, toggled)| {
            toggle(&mut grid, toggled);
            toggled.inspect(|&cell| peer.set(cell, grid.cost(cell).get()));
            peer.path(from, to).expect("a path")
        });
        timed(|| answers.collect())
    };
    let (costs, seconds): (Vec<f64>, f64) = pass();
    let more_passes = if seconds < 0.2 { 3 } else { 0 };
    (costs, seconds.min(best_of(more_passes, || pass().1)))
}
