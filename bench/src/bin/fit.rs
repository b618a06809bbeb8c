//! Fitting random characters from recordings of random play: how near, and how long it takes.

#[path = "../../../crates/wayfare/tests/recordings/mod.rs"]
mod recordings;

use recordings::{base_keys, presses, random_character, record, round};
use wayfare::fit::Fit;
use wayfare_bench::timed;

const CHARACTERS: u64 = 40;

fn main() {
    println!(
        "| Positions | Frames | Keys determined | Of those, within 1% | Worst | Never part | Mean time |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let cases = [
        ("Exact", None, 1200),
        ("Two decimals", Some(100.0), 1200),
        ("Whole pixels", Some(1.0), 2400),
    ];
    for (name, per_pixel, frames) in cases {
        let (mut keys, mut errors, mut together, mut seconds) = (0, Vec::new(), 0, 0.0);
        for seed in 5000..5000 + CHARACTERS {
            let truth = random_character(seed);
            let mut samples = record(&truth, presses(seed).take(frames));
            if let Some(per_pixel) = per_pixel {
                round(&mut samples, per_pixel);
            }
            let (fit, time) = timed(|| Fit::new(&samples).unwrap());
            seconds += time;
            together += u32::from(fit.parts_at.is_none());
            for ((key, found), (_, real)) in
                base_keys(&fit.character).into_iter().zip(base_keys(&truth))
            {
                keys += 1;
                if !fit.undetermined.contains(&key) {
                    let ratio = found
                        .zip(real)
                        .map_or(f32::INFINITY, |(found, real)| found / real);
                    errors.push(100.0 * (ratio - 1.0).abs());
                }
            }
        }
        let near = errors.iter().filter(|&&error| error <= 1.0).count();
        let (claimed, worst) = (errors.len(), errors.into_iter().fold(0.0, f32::max));
        let mean = seconds / CHARACTERS as f64;
        println!(
            "| {name} | {frames} | {claimed} of {keys} | {near} | {worst:.2}% | {together} of {CHARACTERS} | {mean:.2} s |"
        );
    }
}
