//! Runs the `wayfare` command as a user would.
#![allow(dead_code, reason = "each test file uses its own share")]

use std::process::Command;

/// What a run of the command left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The one JSON object that was printed.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    /// Asserts that the input was refused with a message that holds `cause`.
    #[track_caller]
    pub fn refused(&self, cause: &str) {
        assert_eq!(self.status, 2, "{self:?}");
        assert!(self.stdout.is_empty(), "{self:?}");
        assert!(self.stderr.contains(cause), "no {cause:?} in {self:?}");
    }
}

/// The command, ready to be started.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfare"));
    command.args(arguments);
    command
}

/// Runs the command to its end.
pub fn wayfare(arguments: &[&str]) -> Run {
    let output = command(arguments).output().unwrap();
    Run {
        status: output.status.code().expect("no signal ends the command"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A folder for one test's files, removed when the test ends.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The path that a file of this name would have.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::write(&path, contents).unwrap();
        path
    }
}

/// The path of one of the project's own files in `levels/`.
pub fn sample(name: &str) -> String {
    format!("{}/../../levels/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The path of a file of public data.
pub fn data(name: &str) -> String {
    let folder =
        std::env::var("WAYFARE_DATA").expect("WAYFARE_DATA names the folder of public data");
    format!("{folder}/{name}")
}
