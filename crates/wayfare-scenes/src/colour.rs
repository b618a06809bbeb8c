use std::fmt;

use serde::{Serialize, Serializer};

/// An sRGB colour with opacity. It displays and serialises as CSS does: `#rrggbb` or `#rrggbbaa`.
///
/// ```
/// use wayfare_scenes::Colour;
///
/// assert_eq!(Colour::hex(0xff8000).faded(0.5).to_string(), "#ff800080");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub opacity: u8,
}

impl Colour {
    /// The opaque colour `0xrrggbb`.
    pub const fn hex(digits: u32) -> Self {
        let [_, red, green, blue] = digits.to_be_bytes();
        Self {
            red,
            green,
            blue,
            opacity: u8::MAX,
        }
    }

    /// The same colour with a `share` of its opacity, from 0 to 1.
    #[must_use]
    pub const fn faded(self, share: f32) -> Self {
        Self {
            opacity: blend(0, self.opacity, share),
            ..self
        }
    }

    /// The colour that lies a `share` of the way to another: 0 is this one and 1 the other.
    #[must_use]
    pub const fn mixed(self, other: Self, share: f32) -> Self {
        Self {
            red: blend(self.red, other.red, share),
            green: blend(self.green, other.green, share),
            blue: blend(self.blue, other.blue, share),
            opacity: blend(self.opacity, other.opacity, share),
        }
    }

    /// What shows when this colour is painted on an opaque one.
    #[must_use]
    pub const fn over(self, below: Self) -> Self {
        below.mixed(
            Self {
                opacity: u8::MAX,
                ..self
            },
            self.opacity as f32 / 255.0,
        )
    }

    /// Ink of this colour that a terminal shows as a character.
    pub const fn glyph(self, glyph: char) -> Ink {
        Ink {
            colour: self,
            glyph: Some(glyph),
        }
    }
}

const fn blend(from: u8, to: u8, share: f32) -> u8 {
    (from as f32 + (to as f32 - from as f32) * share.clamp(0.0, 1.0) + 0.5) as u8
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "#{:02x}{:02x}{:02x}",
            self.red, self.green, self.blue
        )?;
        if self.opacity < u8::MAX {
            write!(formatter, "{:02x}", self.opacity)?;
        }
        Ok(())
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a shape is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ink {
    /// The colour of the shape.
    pub colour: Colour,
    /// The character that stands for the shape in a terminal. Without one, an area only tints what
    /// it covers, and a line is left out. Screens with pixels ignore it.
    pub glyph: Option<char>,
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self {
            colour,
            glyph: None,
        }
    }
}
