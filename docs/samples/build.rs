//! Lists the manual's pages, so that a new page is tested without being registered.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Its samples need Bevy, so `bevy_wayfare` tests them.
const TESTED_ELSEWHERE: &str = "docs/bevy.md";
/// A page that says this is tested as a whole, not a sample at a time.
const ONE_PROGRAM: &str = "<!-- The samples on this page are one program. -->";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=docs");
    let mut pages = vec![PathBuf::from("README.md")];
    for entry in fs::read_dir("docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|page| {
        page.extension().is_some_and(|ending| ending == "md") && page != Path::new(TESTED_ELSEWHERE)
    });
    let mut modules = String::new();
    for page in pages {
        let name = page
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('-', "_")
            .to_lowercase();
        let text = fs::read_to_string(&page)?;
        let doc = if text.contains(ONE_PROGRAM) {
            format!("{:?}", joined(&text))
        } else {
            format!("include_str!({:?})", std::path::absolute(&page)?)
        };
        writeln!(modules, "#[doc = {doc}] mod {name} {{}}")?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("pages.rs"),
        modules,
    )?)
}

/// The Rust samples of a page as one.
fn joined(page: &str) -> String {
    let blocks = page.split("```rust").skip(1);
    let code: String = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    format!("```rust{code}```")
}
