//! Character files.

use std::path::Path;

use wayfare::platformer::Character;

use crate::error::{Error, ErrorKind, Result};
use crate::{files, limits};

/// The built-in character with this name, or else the one in the file at this path.
///
/// ```
/// assert_eq!(wayfare_levels::load_character("walker")?.jump_speed, 0.0);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
pub fn load_character(name_or_path: impl AsRef<Path>) -> Result<Character> {
    let path = name_or_path.as_ref();
    if let Some(character) = path.to_str().and_then(Character::named) {
        return Ok(character);
    }
    if path.extension().is_none() && !path.exists() {
        let (name, known) = (path.display(), Character::NAMES.join(", "));
        let cause = format!("\"{name}\" is neither a file nor a built-in character ({known})");
        return Err(Error::new(ErrorKind::NotFound, cause));
    }
    files::load(path, limits::MAX_SETTINGS_BYTES, character_from_toml)
}

/// Reads a character from memory.
///
/// ```
/// let text = "width = 12\nheight = 15\nrun_speed = 90\ngravity = 900";
/// assert_eq!(wayfare_levels::character_from_toml(text)?.run_speed, 90.0);
/// # Ok::<(), wayfare_levels::Error>(())
/// ```
pub fn character_from_toml(text: &str) -> Result<Character> {
    files::from_toml(text)
}

/// A character as a file.
pub fn character_to_toml(character: &Character) -> String {
    toml::to_string(character).expect("a character holds nothing that TOML cannot")
}
