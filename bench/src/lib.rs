//! What the benchmarks share: the clock, the public data and the arithmetic of ratios.

use std::path::PathBuf;

use cpu_time::ThreadTime;

/// The public maps that figures for paths are averaged over.
pub const THE_SEVEN: [&str; 7] = [
    "den312d",
    "brc202d",
    "AR0011SR",
    "battleground",
    "Berlin_0_512",
    "16room_000",
    "maze512-8-0",
];

/// The result of some work, and the seconds of processor time that this thread spent on it.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The least of several passes, each of which returns its own seconds.
pub fn best_of(passes: usize, pass: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(pass)
        .take(passes)
        .fold(f64::INFINITY, f64::min)
}

/// The geometric mean, which is the fair average of ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// A file in the folder of public data that `WAYFARE_DATA` names.
pub fn data(file: &str) -> PathBuf {
    let Some(folder) = std::env::var_os("WAYFARE_DATA") else {
        eprintln!("Set WAYFARE_DATA to the folder of public data: see docs/speed.md.");
        std::process::exit(2);
    };
    PathBuf::from(folder).join(file)
}
