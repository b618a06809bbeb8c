//! Times the whole command, on generated files of three sizes and at and past its limits. Each run
//! is under a cap of 1 GiB, set by a Unix shell. Name `sizes` or `limits` to run only that part.

mod inputs;

use std::path::Path;
use std::process::{Command, Stdio};

use wait4::Wait4;

/// Each `{}` is filled with a tiny size, a usual one, and one with ten times as much to do.
const JOBS: [(&str, [&str; 3]); 15] = [
    ("path rooms-{}.txt", SIDES),
    ("path noise-{}.txt", SIDES),
    ("path costs-{}.txt", SIDES),
    ("path rooms-{}.txt --prepare", SIDES),
    ("path costs-{}.txt --prepare", SIDES),
    ("path rooms-{}.txt --picture out.png", SIDES),
    ("field rooms-{}.txt --json", SIDES),
    ("inspect noise-{}.txt --json", SIDES),
    (
        "crowd rooms-512.txt --chase G --ticks 200 --agents {}",
        ["10", "1000", "10000"],
    ),
    ("route ledges-{}.txt", WIDTHS),
    ("route ledges-{}.txt --picture out.gif", WIDTHS),
    ("reach ledges-{}.txt --character ninja --require G", WIDTHS),
    ("fit recording-{}.csv", ["120", "1200", "12000"]),
    ("snake --board 20x20 --games {}", ["1", "10", "100"]),
    (
        "play rogue --picture out.gif --ticks {}",
        ["3", "40", "400"],
    ),
];
const SIDES: [&str; 3] = ["16", "512", "1620"];
const WIDTHS: [&str; 3] = ["32", "208", "2080"];

const AT_LIMITS: [&str; 7] = [
    "path rooms-8192.txt",
    "path noise-8192.txt",
    "path costs-8192.txt",
    "field rooms-8192.txt",
    "inspect layers-1.tmx --rules solid.toml",
    "inspect objects-499000.tmx --rules solid.toml",
    "route ledges-208.txt --character rate-1000.toml",
];

const PAST_LIMITS: [&str; 13] = [
    "path rooms-8193.txt",
    "path gigabytes-4.txt",
    "path rooms-512.txt --size 33",
    "crowd rooms-1620.txt --chase G --agents 2000000",
    "route rooms-8192.txt",
    "route ledges-208.txt --character rate-100000.toml",
    "route ledges-208.txt --character width-1000000.toml",
    "fit gigabytes-4.csv",
    "inspect bomb.tmx",
    "inspect layers-50.tmx",
    "inspect nested-1000000.tmx",
    "inspect objects-600000.tmx",
    "inspect coats-1000.tmx --rules solid.toml",
];

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_wanted = |part| named.is_empty() || named.iter().any(|name| name == part);
    if is_wanted("sizes") {
        println!("| Command | N | Tiny | Usual | Ten times |\n| --- | --- | --- | --- | --- |");
        for (job, sizes) in JOBS {
            let figures = sizes.map(|size| {
                let line = job.replace("{}", size);
                let runs = (0..3).map(|_| run(folder.path(), &line, 0));
                let (seconds, megabytes) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a run");
                format!("{:.0} ({megabytes})", seconds * 1e3)
            });
            let (job, sizes) = (job.replace("{}", "N"), sizes.join(", "));
            println!("| `{job}` | {sizes} | {} |", figures.join(" | "));
        }
    }
    if is_wanted("limits") {
        println!("\n| Command | Outcome | Seconds | MB |\n| --- | --- | --- | --- |");
        for (lines, status, outcome) in [(&AT_LIMITS[..], 0, "Done"), (&PAST_LIMITS, 2, "Refused")]
        {
            for line in lines {
                let (seconds, megabytes) = run(folder.path(), line, status);
                println!("| `{line}` | {outcome} | {seconds:.2} | {megabytes} |");
            }
        }
    }
}

/// The processor time and peak megabytes of one run, which must end with this exit status.
fn run(folder: &Path, line: &str, status: i32) -> (f64, u64) {
    let is_input = |word: &&str| word.contains('.') && !word.starts_with("out.");
    for name in line.split(' ').filter(is_input) {
        let path = folder.join(name);
        if !path.exists() {
            inputs::write(name, &path).expect("room for the file");
        }
    }
    let script = format!("ulimit -v 1048576; exec \"$0\" {line} 2>errors");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_wayfare")]);
    let child = command.current_dir(folder).stdout(Stdio::null()).spawn();
    let ended = child.and_then(Wait4::wait4).expect("a shell");
    let errors = std::fs::read_to_string(folder.join("errors")).unwrap_or_default();
    assert_eq!(ended.status.code(), Some(status), "{line}: {errors}");
    let usage = ended.rusage;
    (
        (usage.utime + usage.stime).as_secs_f64(),
        usage.maxrss / 1_000_000,
    )
}
