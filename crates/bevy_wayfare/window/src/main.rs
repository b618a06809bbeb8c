//! A crowd above and a platformer below. Click in either to move its target, and right-click to
//! build or clear a wall.

#![expect(
    clippy::type_complexity,
    reason = "a system's queries are its signature"
)]

mod draw;

use bevy::prelude::*;
use bevy_wayfare::prelude::*;
use bevy_wayfare::wayfare::platformer::{Terrain, Tile};
use bevy_wayfare::wayfare::{Cell, Grid};

const WIDTH: u32 = 48;
const HEIGHT: u32 = 27;
/// The rows at the top that are seen from above.
const MAZE_ROWS: u32 = 13;
const SIDE_VIEW: [&str; 13] = [
    "................................................",
    "................................................",
    "................................................",
    "...........................####...###...########",
    ".....................####.......................",
    "....#####H###...###.............................",
    ".........H......................................",
    ".........H..................====................",
    ".........H............................###.......",
    ".........H.............====.....................",
    ".........H...................................###",
    ".........H....../###\\................./###...###",
    "######################...#####^^##########...###",
];

/// What the crowd runs for.
#[derive(Component)]
struct Lure;

/// What the platformer characters run for.
#[derive(Component)]
struct Flag;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, WayfarePlugin, draw::plugin))
        .insert_resource(LevelSpace::centred(WIDTH, HEIGHT, 16.0))
        .add_systems(Startup, (spawn_camera, spawn_crowd, spawn_platformer))
        .add_systems(Update, (click, log_refusals))
        .run()
}

fn at(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(0.0))
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_scale(Vec3::splat(0.625))));
}

fn spawn_crowd(mut commands: Commands, space: Res<LevelSpace>) -> Result {
    let is_open = |Cell { x, y }| x % 8 != 7 || (y + x / 8 * 5) % 13 < 3;
    commands.insert_resource(GridLevel(Grid::from_fn(WIDTH, MAZE_ROWS, is_open)?));
    let lure = commands.spawn((Lure, at(space.centre_of((43, 6))))).id();
    for index in 0..52 {
        let place = at(space.centre_of((index % 4, index / 4)));
        commands.spawn((GridAgent::default(), place, Intent::go_to(lure)));
    }
    Ok(())
}

fn spawn_platformer(mut commands: Commands, space: Res<LevelSpace>) -> Result {
    let mut rows = vec![""; HEIGHT as usize - SIDE_VIEW.len()];
    rows.extend(SIDE_VIEW);
    let terrain = Terrain::from_rows(&rows)?;
    let [start, goal] = [(2, 25), (45, 16)].map(|cell| at(space.to_world(terrain.feet_in(cell))));

    let level = PlatformerLevel::new(terrain, Character::default())?;
    let level = commands.spawn(level).id();
    let flag = commands.spawn((Flag, goal)).id();
    let hero = (PlatformerAgent::new(level), start, Intent::go_to(flag));
    let hero = commands.spawn(hero).id();
    commands.spawn((
        PlatformerAgent::new(level),
        start,
        Intent::follow(hero, 32.0),
    ));
    Ok(())
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    space: Res<LevelSpace>,
    mut grid: ResMut<GridLevel>,
    mut level: Single<&mut PlatformerLevel>,
    mut lure: Single<&mut Transform, (With<Lure>, Without<Flag>)>,
    mut flag: Single<&mut Transform, With<Flag>>,
) {
    let (camera, view) = *camera;
    let Some(Ok(position)) = window
        .cursor_position()
        .map(|cursor| camera.viewport_to_world_2d(view, cursor))
    else {
        return;
    };
    let cell = space.cell_at(position);
    if mouse.just_pressed(MouseButton::Left) {
        if grid.contains(cell) {
            **lure = at(space.centre_of(cell));
        } else {
            **flag = at(position);
        }
    }
    if mouse.just_pressed(MouseButton::Right) {
        // Each refuses only a cell that is not its own.
        let is_open = grid.is_open(cell);
        if grid.set(cell, !is_open).is_err() {
            _ = level.edit(|terrain| terrain.set_tile(cell, terrain.tile(cell) == Tile::EMPTY));
        }
    }
}

fn log_refusals(mut refusals: MessageReader<Refused>) {
    for Refused { entity, reason } in refusals.read() {
        warn!("{entity}: {reason}");
    }
}
