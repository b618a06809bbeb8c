//! Dashing along floors, which needs no link.

use super::Preferences;
use crate::platformer::profile::Profile;
use crate::platformer::{Moves, Platform, PlatformKind};

/// A dash that is quicker than running, and that a query allows.
#[derive(Clone, Copy)]
pub(crate) struct FloorDash {
    pub seconds: f32,
    length: f32,
    /// The least distance that holds a dash and the room to stop after it.
    pub room: f32,
    /// The seconds that it takes, and that it saves, for each pixel.
    pub pace: f32,
    saving: f32,
}

impl FloorDash {
    #[inline]
    pub fn of(profile: &Profile, preferences: &Preferences) -> Option<Self> {
        let ((seconds, length), gait) = (profile.dash, &profile.ground);
        let is_used =
            length > 1.2 * seconds * gait.speed && preferences.toll_for_moves(Moves::DASH) == 0.0;
        is_used.then(|| Self {
            seconds,
            length,
            room: 1.1 * length + gait.slide(gait.speed) + 2.0 * profile.unit,
            pace: seconds / length,
            saving: gait.speed.recip() - seconds / length,
        })
    }

    /// A dash is level flight, so it would leave a slope.
    #[inline]
    pub fn suits(platform: &Platform) -> bool {
        platform.kind == PlatformKind::Floor && platform.bounds.height() == 0.0
    }

    /// About how many seconds it saves over a distance.
    #[inline]
    pub fn saves(self, distance: f32) -> f32 {
        let dashed = distance.abs() - self.room;
        if dashed > 0.0 {
            (dashed + self.length / 2.0) * self.saving
        } else {
            0.0
        }
    }
}
