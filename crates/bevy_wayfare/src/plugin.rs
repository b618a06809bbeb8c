use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::{LevelSpace, Refused, grid, platformer};

/// Runs [`GridAgent`](crate::GridAgent)s, and [`PlatformerAgent`](crate::PlatformerAgent)s of the
/// built-in controller. It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins`
/// both hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct WayfarePlugin;

/// The stages of the plugin's work, for ordering a game's systems around them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WayfareSystems {
    /// In `FixedUpdate`: takes in new agents, intents and teleports, and bakes.
    Prepare,
    /// In `FixedUpdate`, next: agents step and pilots choose their buttons.
    Move,
    /// In `RunFixedMainLoop`, once a frame after the fixed ticks: writes each `Transform`.
    Show,
}

impl Plugin for WayfarePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<LevelSpace>()
            .add_message::<Refused>()
            .configure_sets(
                FixedUpdate,
                (WayfareSystems::Prepare, WayfareSystems::Move).chain(),
            )
            .configure_sets(
                RunFixedMainLoop,
                WayfareSystems::Show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_plugins((grid::plugin, platformer::plugin));
    }
}
