//! What the saved forms of grids, crowds, pilots, snakes and worms have in common.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The first field of every saved form. It is written as its number and refuses any other, so
/// a save from a later release fails by name instead of being misread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version<const NUMBER: u32>;

impl<const NUMBER: u32> Serialize for Version<NUMBER> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NUMBER)
    }
}

impl<'de, const NUMBER: u32> Deserialize<'de> for Version<NUMBER> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            found if found == NUMBER => Ok(Self),
            found => Err(de::Error::custom(format_args!(
                "this save has format version {found}, but this release of Wayfare reads version {NUMBER}"
            ))),
        }
    }
}
