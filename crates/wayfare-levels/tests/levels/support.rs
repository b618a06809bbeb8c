use std::fmt::Debug;
use std::path::{Path, PathBuf};

use base64::Engine;
use wayfare::Cell;
use wayfare_levels::{Document, Error, ErrorKind, Files, Level, Rules};

pub const ALL_SOLID: &str = "[[rule]]\nlayer = 'L'\nis = 'solid'";

pub fn beside_tests(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

pub fn sample(name: &str) -> PathBuf {
    beside_tests("samples").join(name)
}

/// Every file in a folder and the folders below it, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let open = |path: PathBuf| {
        if path.is_dir() {
            files_under(&path)
        } else {
            vec![path]
        }
    };
    paths.into_iter().flat_map(open).collect()
}

/// The samples' paths within their folder, with their text.
pub fn samples() -> Vec<(String, String)> {
    let read = |path: PathBuf| {
        let name = path.strip_prefix(sample("")).unwrap().to_str().unwrap();
        (
            name.replace('\\', "/"),
            std::fs::read_to_string(&path).unwrap(),
        )
    };
    files_under(&sample("")).into_iter().map(read).collect()
}

/// A map of 16 px tiles around some elements.
pub fn map(width: u32, height: u32, contents: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">{contents}</map>"#
    )
}

/// A tile layer called `L`.
pub fn layer(width: u32, height: u32, csv: &str) -> String {
    format!(
        r#"<layer name="L" width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#
    )
}

/// An object layer called `L`.
pub fn objects(contents: &str) -> String {
    format!(r#"<objectgroup name="L">{contents}</objectgroup>"#)
}

/// Bytes as a layer's data would hold them.
pub fn packed(bytes: &[u8], compression: &str) -> String {
    use flate2::{Compression, read};
    let read_all = |mut source: Box<dyn std::io::Read + '_>| {
        let mut all = Vec::new();
        source.read_to_end(&mut all).unwrap();
        all
    };
    base64::prelude::BASE64_STANDARD.encode(match compression {
        "zlib" => read_all(Box::new(read::ZlibEncoder::new(bytes, Compression::fast()))),
        "gzip" => read_all(Box::new(read::GzEncoder::new(bytes, Compression::fast()))),
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.to_vec(),
    })
}

pub fn try_level(text: &str, rules: &str) -> Result<Level, Error> {
    Document::from_text(text)?.level(None, Some(&Rules::from_toml(rules)?))
}

#[track_caller]
pub fn level(text: &str, rules: &str) -> Level {
    try_level(text, rules).unwrap()
}

/// Reads the first of some files.
pub fn open(files: &[(&str, &str)]) -> Result<Document, Error> {
    Document::from_memory(files[0].0, &Files::from_iter(files.iter().copied()))
}

#[track_caller]
pub fn refused<T: Debug>(result: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let error = result.expect_err(cause);
    assert!(
        error.to_string().contains(cause),
        "no {cause:?} in: {error}"
    );
    assert_eq!(error.kind(), kind, "{error}");
}

pub fn cells<const N: usize>(pairs: [(i32, i32); N]) -> [Cell; N] {
    pairs.map(Cell::from)
}

/// The same text as editors and systems save it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        format!("{text}\n\n  \n").into(),
        text.replace('\n', "  \n").into(),
        text.trim_end().into(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
        marked.clone().into(),
    ]
}
