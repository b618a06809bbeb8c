//! Tells the formats apart.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Error, ErrorKind, Result};
use crate::{files, limits, moving_ai};

pub(crate) enum Format {
    Text,
    MovingAi,
    Tiled,
    /// With its version.
    LdtkProject(String),
    LdtkLevel,
}

/// The keys at the top of a JSON file that give away its format.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Signs {
    json_version: Option<String>,
    px_wid: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
}

/// Goes by a file's contents, and by its name only where it may be too damaged to show its format.
pub(crate) fn of(text: &str, file: &Path) -> Result<Format> {
    let start = files::without_mark(text).trim_start();
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let named = |extensions: &[&str]| extensions.iter().any(|&other| extension == other);
    let opens = |bracket, then: fn(&str) -> bool| start.strip_prefix(bracket).is_some_and(then);

    if start.is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    if moving_ai::is_map(start) {
        return Ok(Format::MovingAi);
    }
    let is_json = opens('{', |rest| rest.trim_start().starts_with('"'));
    let is_xml = opens('<', |rest| {
        rest.starts_with("?xml") || rest.starts_with("map ")
    });
    if named(&["tsx", "tsj", "tx", "tj", "world"]) {
        return Err(not_a_level());
    }
    if is_xml || (!is_json && named(&["tmx"])) {
        return Ok(Format::Tiled);
    }
    if !is_json && !named(&["tmj", "json", "ldtk", "ldtkl"]) {
        return Ok(Format::Text);
    }
    limits::Usage::new().bytes.spend(text.len())?;
    let signs: Signs = files::from_json(text)?;
    match (signs.json_version, signs.px_wid, signs.layers) {
        (Some(version), ..) => Ok(Format::LdtkProject(version)),
        (_, Some(_), _) => Ok(Format::LdtkLevel),
        (.., Some(_)) => Ok(Format::Tiled),
        _ => Err(not_a_level()),
    }
}

fn not_a_level() -> Error {
    let cause = "this is not a Tiled map or an LDtk project; \
                 for a tileset, a template or a world, open a map that belongs with it";
    Error::new(ErrorKind::Unsupported, cause)
}
