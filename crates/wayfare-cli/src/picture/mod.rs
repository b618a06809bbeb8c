//! Pictures as files.

mod font;
mod gif;
mod layout;
mod raster;
mod svg;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use wayfare_scenes::Picture;

use layout::Layout;

/// Pictures of one size, to be shown in turn.
pub struct Animation<'a> {
    /// How many there are.
    pub frames: usize,
    /// How long each is shown.
    pub seconds_per_frame: f32,
    /// Draws one. Indices rise and end with the last, but a long or fast animation skips some.
    pub frame: &'a mut dyn FnMut(usize) -> Picture,
}

/// Where a picture is to go. Its name gives the format.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Svg,
    Png,
    Gif,
}

impl FromStr for PictureFile {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let path = PathBuf::from(name);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            Some("gif") => Format::Gif,
            _ => bail!("a picture's name must end in .svg, .png or .gif"),
        };
        Ok(Self { path, format })
    }
}

impl PictureFile {
    pub fn is_animated(&self) -> bool {
        self.format == Format::Gif
    }

    pub fn save(&self, picture: &Picture) -> Result<()> {
        match self.format {
            Format::Svg => save(&self.path, svg::encode(picture).as_bytes()),
            Format::Png => save(
                &self.path,
                &raster::paint(picture, &Layout::raster(picture)).encode_png()?,
            ),
            Format::Gif => self.save_animation(Animation {
                frames: 1,
                seconds_per_frame: 1.0,
                frame: &mut |_| picture.clone(),
            }),
        }
    }

    /// Saves an animation of at least one frame. Formats that cannot move get the last.
    pub fn save_animation(&self, animation: Animation) -> Result<()> {
        match self.format {
            Format::Gif => save(&self.path, &gif::encode(animation)?),
            Format::Svg | Format::Png => self.save(&(animation.frame)(animation.frames - 1)),
        }
    }
}

/// Writes a file so that, whatever fails, an existing one is either replaced or left whole.
pub fn save(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    // A symbolic link is written through, not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().context("it is not a file")?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Made by `File`, the draft has the permissions of any new file, not a temporary one's.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(existing) = fs::metadata(&path) {
        ensure!(existing.is_file(), "it is not a file");
        ensure!(!existing.permissions().readonly(), "it is read-only");
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}
