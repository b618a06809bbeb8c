//! [Wayfare](wayfare) for Bevy: crowds on grids, and platformer characters that find their own way.
//!
//! Add the [`WayfarePlugin`] and a level. Put a [`GridAgent`] or a [`PlatformerAgent`] on an
//! entity, and give it an [`Intent`].
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_math::prelude::*, bevy_time::*, bevy_transform::prelude::*};
//! use bevy_wayfare::prelude::*;
//! use bevy_wayfare::wayfare::Grid;
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, WayfarePlugin))
//!     .insert_resource(GridLevel(Grid::from_fn(20, 10, |cell| cell.x != 10 || cell.y == 8)?));
//!
//! let goal = Vec2::new(280.0, -40.0);
//! let orc = (GridAgent::default(), Transform::from_xyz(8.0, -8.0, 0.0), Intent::go_to(goal));
//! let orc = app.world_mut().spawn(orc).id();
//!
//! # app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! for _ in 0..300 {
//!     app.update();
//! }
//! assert_eq!(app.world().get::<Transform>(orc).unwrap().translation.xy(), goal);
//! # Ok::<(), bevy_wayfare::wayfare::GridError>(())
//! ```

#![expect(
    clippy::type_complexity,
    reason = "a system's queries are its signature"
)]

mod grid;
mod intent;
mod places;
mod platformer;
mod plugin;
mod refusal;
mod space;

pub use grid::{GridAgent, GridCrowd, GridLevel, GridMessage, GridState};
pub use intent::{Intent, Target};
pub use platformer::{
    BakeBudget, Baked, ControllerPlugin, Controls, Feet, PilotMessage, PlanBudget, PlatformerAgent,
    PlatformerLevel, PlatformerMotion,
};
pub use plugin::{WayfarePlugin, WayfareSystems};
pub use refusal::{Refusal, Refused};
pub use space::LevelSpace;
pub use wayfare;

/// The plugin's items, and those of the library that they hold, under names that Bevy's prelude
/// does not use.
pub mod prelude {
    pub use wayfare::crowd::{Agent, Behaviour, Event as GridEvent, Status as GridStatus};
    pub use wayfare::platformer::{Buttons, Character, Contact, Status as PilotStatus};

    pub use crate::{
        BakeBudget, Baked, ControllerPlugin, Controls, Feet, GridAgent, GridCrowd, GridLevel,
        GridMessage, GridState, Intent, LevelSpace, PilotMessage, PlanBudget, PlatformerAgent,
        PlatformerLevel, PlatformerMotion, Refusal, Refused, Target, WayfarePlugin, WayfareSystems,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
